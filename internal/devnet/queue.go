package devnet

import (
	"context"
	"errors"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/clock"
)

// A queue is Nitro's intake: first come, first served, with no pool. A send returns once its
// transaction is in a block or has been refused.
type queue struct {
	ledger   *ledger
	options  NitroOptions
	arrivals chan *submission

	// The rest belongs to the sequencer's goroutine.
	retry    []*submission // did not fit the last block, and go first in the next
	gathered []*submission
	bytes    uint64 // of gathered
	parked   map[senderNonce]*submission
	included []*submission
}

type senderNonce struct {
	sender common.Address
	nonce  uint64
}

// A submission is a transaction whose sender waits for the answer.
type submission struct {
	senderNonce
	tx       *types.Transaction
	ctx      context.Context // ends at the queue's deadline, or when the sender hangs up
	queuedAt time.Time
	gap      error // why it is parked
	answer   chan error
}

func newQueue(l *ledger, options NitroOptions) *queue {
	return &queue{
		ledger:   l,
		options:  options,
		arrivals: make(chan *submission, options.QueueSize),
		parked:   map[senderNonce]*submission{},
	}
}

func (q *queue) admit(ctx context.Context, tx *types.Transaction) error {
	sender, err := q.ledger.check(tx)
	if err != nil {
		return err
	}
	if controller := q.options.ExpressLane; controller != (common.Address{}) && sender != controller {
		if err := clock.Sleep(ctx, q.options.ExpressLaneAdvantage); err != nil {
			return err
		}
	}
	deadline, cancel := context.WithTimeout(ctx, q.options.QueueTimeout)
	defer cancel()
	s := &submission{senderNonce: senderNonce{sender, tx.Nonce()}, tx: tx, ctx: deadline, queuedAt: time.Now(), answer: make(chan error, 1)}
	select {
	case q.arrivals <- s:
	case <-deadline.Done():
		return deadline.Err()
	}
	// Once queued, the verdict is the sequencer's: past the deadline, tx may be inside a block.
	select {
	case err := <-s.answer:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (q *queue) nextNonce(sender common.Address) (uint64, error) { return q.ledger.nonce(sender) }

func (q *queue) pooled(common.Hash) *types.Transaction { return nil }

// gather waits for a first transaction, then takes more until the fill window closes or the
// block's bytes are spent.
func (q *queue) gather(ctx context.Context) {
	q.gathered, q.bytes = nil, 0
	q.expireParked()
	for len(q.retry) > 0 {
		if !q.take(q.retry[0]) {
			return
		}
		q.retry = q.retry[1:]
	}
	for len(q.gathered) == 0 {
		select {
		case s := <-q.arrivals:
			q.take(s) // a lone transaction always fits
		case <-q.expireParked():
		case <-ctx.Done():
			return
		}
	}
	window := time.After(q.options.ReadFromTxQueueTimeout)
	for {
		s := q.arrivalWithin(window)
		if s == nil {
			return
		}
		if !q.take(s) {
			q.retry = append(q.retry, s)
			return
		}
	}
}

// arrivalWithin prefers a waiting transaction to a closed window, so that a busy machine does
// not make smaller blocks.
func (q *queue) arrivalWithin(window <-chan time.Time) *submission {
	if len(q.arrivals) > 0 {
		return <-q.arrivals
	}
	select {
	case s := <-q.arrivals:
		return s
	case <-window:
		return nil
	}
}

// take gathers s, or refuses it if its deadline has passed. It reports false if s must wait for
// a block with more bytes to spare.
func (q *queue) take(s *submission) bool {
	switch {
	case s.ctx.Err() != nil:
		s.answer <- s.ctx.Err()
	case q.bytes+s.tx.Size() > q.options.MaxTxDataSize:
		return false
	default:
		q.gathered, q.bytes = append(q.gathered, s), q.bytes+s.tx.Size()
	}
	return true
}

func (q *queue) fill(d *draft) {
	for len(q.gathered) > 0 {
		s := q.gathered[0]
		err := d.apply(s.tx)
		if errors.Is(err, core.ErrGasLimitReached) {
			q.retry = append(q.gathered, q.retry...)
			return
		}
		q.gathered = q.gathered[1:]
		switch {
		case err == nil:
			q.included = append(q.included, s)
			q.revive(senderNonce{s.sender, s.nonce + 1})
		case errors.Is(err, core.ErrNonceTooHigh):
			q.park(s, err)
		default:
			s.answer <- err
		}
	}
}

func (q *queue) sealed(*types.Block) error {
	for _, s := range q.included {
		s.answer <- nil
	}
	q.included = nil
	return nil
}

// park keeps a transaction whose nonce is too high, in case its predecessor is just behind it.
func (q *queue) park(s *submission, gap error) {
	if q.parked[s.senderNonce] != nil || len(q.parked) >= q.options.NonceFailureCacheSize || q.parkingLeft(s) <= 0 {
		s.answer <- gap
		return
	}
	s.gap, q.parked[s.senderNonce] = gap, s
}

func (q *queue) parkingLeft(s *submission) time.Duration {
	return q.options.NonceFailureCacheExpiry - time.Since(s.queuedAt)
}

// revive lets a parked transaction follow its predecessor: in this block if the bytes allow.
func (q *queue) revive(at senderNonce) {
	s := q.parked[at]
	if s == nil {
		return
	}
	delete(q.parked, at)
	if !q.take(s) {
		q.retry = append(q.retry, s)
	}
}

// expireParked refuses what has been parked for too long. Its result fires at the next expiry.
func (q *queue) expireParked() <-chan time.Time {
	var next time.Duration
	for at, s := range q.parked {
		left := q.parkingLeft(s)
		if left <= 0 {
			delete(q.parked, at)
			s.answer <- s.gap
		} else if next == 0 || left < next {
			next = left
		}
	}
	if next == 0 {
		return nil
	}
	return time.After(next)
}

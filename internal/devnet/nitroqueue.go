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

// A nitroQueue is Nitro's txSource: first come, first served, with no mempool. A send returns once
// its transaction is in a block or has been refused.
type nitroQueue struct {
	store    *blockStore
	options  NitroOptions
	arrivals chan *submission

	// Only the sequencer's goroutine uses the fields below.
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

func newNitroQueue(store *blockStore, options NitroOptions) *nitroQueue {
	return &nitroQueue{
		store:    store,
		options:  options,
		arrivals: make(chan *submission, options.QueueSize),
		parked:   map[senderNonce]*submission{},
	}
}

func (q *nitroQueue) admit(ctx context.Context, tx *types.Transaction) error {
	sender, err := q.store.check(tx)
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
	// Once tx is queued, wait for the sequencer's answer even past the deadline, because tx may
	// already be in a block.
	select {
	case err := <-s.answer:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (q *nitroQueue) nextNonce(sender common.Address) (uint64, error) { return q.store.nonce(sender) }

func (q *nitroQueue) pooled(common.Hash) *types.Transaction { return nil }

// gather waits for a first transaction, then takes more until the fill window closes or the block's
// size limit is reached.
func (q *nitroQueue) gather(ctx context.Context) {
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

// arrivalWithin returns the next transaction, or nil once the window has closed. It takes one that
// is already waiting even then, so that a busy machine does not make smaller blocks.
func (q *nitroQueue) arrivalWithin(window <-chan time.Time) *submission {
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

// take adds s to the next block, or refuses it if its deadline has passed. It reports false if s
// does not fit and must wait for a later block.
func (q *nitroQueue) take(s *submission) bool {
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

func (q *nitroQueue) fill(b *blockBuilder) {
	for len(q.gathered) > 0 {
		s := q.gathered[0]
		err := b.apply(s.tx)
		if errors.Is(err, core.ErrGasLimitReached) {
			q.retry = append(q.gathered, q.retry...)
			return
		}
		q.gathered = q.gathered[1:]
		switch {
		case err == nil:
			q.included = append(q.included, s)
			q.unpark(senderNonce{s.sender, s.nonce + 1})
		case errors.Is(err, core.ErrNonceTooHigh):
			q.park(s, err)
		default:
			s.answer <- err
		}
	}
}

func (q *nitroQueue) sealed(*types.Block) error {
	for _, s := range q.included {
		s.answer <- nil
	}
	q.included = nil
	return nil
}

// park keeps a transaction whose nonce is too high, in case its predecessor is just behind it.
func (q *nitroQueue) park(s *submission, gap error) {
	if q.parked[s.senderNonce] != nil || len(q.parked) >= q.options.NonceFailureCacheSize || q.parkingLeft(s) <= 0 {
		s.answer <- gap
		return
	}
	s.gap, q.parked[s.senderNonce] = gap, s
}

func (q *nitroQueue) parkingLeft(s *submission) time.Duration {
	return q.options.NonceFailureCacheExpiry - time.Since(s.queuedAt)
}

// unpark releases a parked transaction once its predecessor has run. It joins the same block if it
// fits.
func (q *nitroQueue) unpark(at senderNonce) {
	s := q.parked[at]
	if s == nil {
		return
	}
	delete(q.parked, at)
	if !q.take(s) {
		q.retry = append(q.retry, s)
	}
}

// expireParked refuses transactions that have been parked for too long. The channel that it returns
// fires at the next expiry.
func (q *nitroQueue) expireParked() <-chan time.Time {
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

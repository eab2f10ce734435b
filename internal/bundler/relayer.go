package bundler

import (
	"context"
	"math/big"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/signer"
)

// relayer is a gas-only account with one nonce in use at a time.
type relayer struct {
	signer.Signer
	trips chan *trip

	// nonce moves on only when a final block has used it.
	nonce   uint64
	balance *big.Int
	// Any transaction signed at nonce may be the one that lands.
	signed  []signedTx
	highest *price
	bumps   int

	trip      *trip
	setbacks  int // trips given up in a row
	restUntil time.Time
	bundles   int
}

type signedTx struct {
	hash common.Hash
	gas  uint64 // expected
}

// trip is one relayer's attempt to land a set of operations at its nonce.
type trip struct {
	ops   []*operation
	cost  bundleCost
	vet   bool // simulate the signed bundle before sending it
	nonce uint64
	gas   uint64
	price price
	raw   []byte
	began time.Time

	over    chan struct{}
	sending bool // its relayer has nothing to finish before it can arrive
	ended   bool
	landed  bool // its nonce was used
}

func (t *trip) end() {
	if !t.ended {
		t.ended = true
		close(t.over)
	}
}

// depart prices a trip and hands it to a relayer.
func (e *Engine) depart(r *relayer, t *trip, tile tile) {
	t.gas = min(tile.gasLimit(t.cost), tile.gasCap)
	limit := tile.highestFeeCap(t.gas, t.cost.size())
	t.price = tile.market.opening(limit)
	if r.highest != nil && r.highest.feeCap.Cmp(tile.market.base) < 0 {
		// What the market has left behind may still hold the nonce in a pool, whatever bumps are left.
		t.price, _ = tile.market.replacement(*r.highest, tile.bumpPercent, limit, false)
	}
	r.start(t)
}

func (r *relayer) start(t *trip) {
	t.nonce, t.over, t.began = r.nonce, make(chan struct{}), time.Now()
	r.trip = t
	r.trips <- t // never blocks: the relayer had no trip
}

// moveTo sets a relayer's nonce from a final block.
func (r *relayer) moveTo(nonce uint64) {
	r.nonce, r.signed, r.highest, r.bumps = nonce, nil, nil, 0
	if r.trip != nil {
		r.trip.landed = true
		r.trip.end()
	}
}

// relay is a relayer's goroutine.
func (e *Engine) relay(ctx context.Context, r *relayer) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case t := <-r.trips:
			if err := e.carry(ctx, r, t); err != nil {
				return err
			}
			e.update(func() { e.arrive(r, t) })
		}
	}
}

// arrive frees a relayer, and looses the operations that its trip did not settle.
func (e *Engine) arrive(r *relayer, t *trip) {
	r.trip = nil
	for _, op := range t.ops {
		if op.settled {
			continue
		}
		e.loose = append(e.loose, op)
		if t.landed {
			// The bundle reverted, or another took its nonce, or the node withheld the logs.
			op.doubted = true
			op.strike("its bundle kept reverting", time.Now())
			e.auditSoon.ring()
		}
	}
	slices.SortFunc(e.loose, byLane)
}

func (e *Engine) carry(ctx context.Context, r *relayer, t *trip) error {
	writes, err := e.signOperations(ctx, t)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(writes, func(w write) bool { return w.void != nil }) {
		t.raw = nil // the recovered bytes carry what is now to be voided
	}
	if t.vet {
		if err := e.writeAhead(ctx, r, t, writes, nil); err != nil {
			return err
		}
		writes = nil
		if valid, err := e.vet(ctx, r, t); !valid {
			return err
		}
	}
	for {
		if t.raw == nil {
			tx, err := e.signBundle(ctx, r, t, writes)
			if err != nil {
				return err
			}
			if err := e.writeAhead(ctx, r, t, writes, tx); err != nil {
				return err
			}
			writes = nil
		}
		if e.deliver(ctx, r, t) != reprice {
			return ctx.Err()
		}
		t.raw = nil
	}
}

// deliver sends one signed transaction until its trip is over or another move is called for.
// A send that is slow to answer is left running beside the next, since on Nitro it holds a place
// in the queue.
func (e *Engine) deliver(ctx context.Context, r *relayer, t *trip) move {
	ctx, cancel := context.WithCancel(ctx)
	var sends sync.WaitGroup
	defer sends.Wait()
	defer cancel()

	var d delivery
	answers, unanswered, raw := make(chan error), 0, t.raw
	timer := time.NewTimer(0)
	defer timer.Stop()
	for first := true; ctx.Err() == nil; {
		select {
		case <-ctx.Done():
		case <-t.over:
			return giveUp
		case err := <-answers:
			unanswered--
			timer.Reset(d.answered(err, time.Now(), e.resendAfter()))
			e.heard(ctx, r, t, &d)
		case <-timer.C:
			if next := e.nextMove(r, t, &d, first); next != resend {
				return next
			}
			first = false
			timer.Reset(e.resendAfter() << min(unanswered, 3))
			unanswered++
			sends.Go(func() {
				select {
				case answers <- e.cfg.Chain.Send(ctx, raw):
				case <-ctx.Done():
				}
			})
		}
	}
	return giveUp
}

func (e *Engine) resendAfter() time.Duration {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.pace.resendAfter()
}

func (e *Engine) heard(ctx context.Context, r *relayer, t *trip, d *delivery) {
	switch {
	case d.refusal == nil:
		// Some chains have made the block by now.
		e.pollSoon.ring()
	case d.refusal.Class != chain.NonceUsed:
		e.cfg.Logger.DebugContext(ctx, "send failed", "relayer", r.Address(), "nonce", t.nonce, "cause", d.refusal)
		if d.refusals > 2 || refusedForGood(d.refusal.Class) {
			e.trouble(ctx, "send from relayer "+r.Address().Hex(), d.refusal)
		}
	}
}

// nextMove decides how a trip goes on, and prepares for that.
func (e *Engine) nextMove(r *relayer, t *trip, d *delivery, first bool) (next move) {
	e.update(func() {
		now := time.Now()
		if t.ended || !e.delegated || slices.ContainsFunc(t.ops, func(op *operation) bool { return op.settled || op.voidStale }) {
			next = giveUp // the bundle would revert, or carries something that is no longer wanted
			return
		}
		if t.sending, e.totals.Sent = true, true; first {
			return
		}
		f := e.flow()
		limit := f.tileFor(r.balance).highestFeeCap(t.gas, t.cost.size())
		tries := e.cfg.Tuning.MaxAttempts - 1
		higher, possible := f.market.replacement(*r.highest, e.cfg.Tuning.BumpPercent, limit, r.bumps+1 == tries)
		patience := e.cfg.Tuning.ReceiptTimeout
		if patience == 0 {
			patience = max(12*time.Second, e.pace.blockTime*time.Duration(e.pace.cycle(e.confirmations)+3))
		}
		switch next = d.next(now, outlook{
			belowBase:    t.price.feeCap.Cmp(f.market.base) < 0,
			aboveCeiling: f.market.rate().Cmp(f.ceiling) > 0,
			canReprice:   possible && r.bumps < tries,
			patience:     patience,
		}); next {
		case reprice:
			t.price, t.sending = higher, false
			r.bumps++
		case giveUp:
			e.setBack(r, t, d.refusal, now)
		case resend:
		}
	})
	return next
}

// setBack rests a relayer that could not deliver.
func (e *Engine) setBack(r *relayer, t *trip, refusal *chain.SendError, now time.Time) {
	e.auditSoon.ring()
	class := chain.AlreadyKnown
	if refusal != nil {
		class = refusal.Class
	}
	// Any relayer would be told the same of a bundle's size. Words that we do not know may be about either.
	aboutSize := class == chain.GasTooLow || class == chain.OverLimit
	if aboutSize || class == chain.Unrecognised {
		for _, op := range t.ops {
			op.strike("the node refused its bundle: "+refusal.Message, now)
		}
	}
	if !aboutSize {
		r.setbacks++
		r.restUntil = now.Add(2 * retryPause << min(r.setbacks, 5))
	}
}

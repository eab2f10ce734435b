package bundler

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
)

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
		if t.ended || !e.delegated || slices.ContainsFunc(t.ops, func(op *operation) bool { return op.isSettled() || op.needsVoidRecord() }) {
			next = giveUp // the bundle would revert, or carries something that is no longer wanted
			return
		}
		if t.sending, e.totals.Sent = true, true; first {
			return
		}
		f := e.flow()
		limit := f.BudgetFor(r.balance).HighestFeeCap(t.gas, t.cost.Size())
		tries := e.cfg.Tuning.MaxAttempts - 1
		higher, possible := f.Market.Replacement(*r.highest, e.cfg.Tuning.BumpPercent, limit, r.bumps+1 == tries)
		patience := e.cfg.Tuning.ReceiptTimeout
		if patience == 0 {
			patience = max(12*time.Second, e.pace.blockTime*time.Duration(e.pace.cycle(e.confirmations)+3))
		}
		room, lead := e.pace.room(f.Limits.BlockGas), t.ops[0]
		couldShrink := len(t.ops) > 1 || lead.canBeSplit() || lead.strikes > 0 && lead.fitsAloneIn(room)
		overdue := now.Sub(lead.draftedAt) >= e.pace.blockTime*time.Duration(e.pace.cycle(e.confirmations)+4)
		switch next = d.next(now, outlook{
			tooBig:       t.gas > room && couldShrink && overdue,
			belowBase:    t.price.Cap.Cmp(f.Market.BaseFee) < 0,
			aboveCeiling: f.Market.Rate().Cmp(f.Ceiling) > 0,
			canReprice:   possible && r.bumps < tries,
			patience:     patience,
		}); next {
		case reprice:
			t.price, t.sending = higher, false
			r.bumps++
		case split:
			r.crowdedOut = true
			for _, op := range t.ops {
				op.handleSetback(setback{kind: crowdedOut, room: room, bundleOps: len(t.ops)}, now)
			}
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
	// Any relayer would be told the same of a bundle's size. Words that we do not know may be about
	// either, unless the operations have failed before.
	aboutBundle := class == chain.GasTooLow || class == chain.OverLimit || class == chain.Unrecognised && t.ops[0].strikes > 0
	if aboutBundle || class == chain.Unrecognised {
		for _, op := range t.ops {
			op.handleSetback(setback{kind: bundleFailed, reason: "the node refused its bundle: " + refusal.Message}, now)
		}
	}
	if !aboutBundle {
		r.setbacks++
		r.restUntil = now.Add(2 * retryPause << min(r.setbacks, 5))
	}
}

package bundler

import (
	"context"
	"sync"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
)

// deliver sends one signed transaction until its trip is over or another move is called for.
// A send that is slow to answer is left running beside the next, since on Nitro it holds a place
// in the queue.
func (e *Engine) deliver(ctx context.Context, r *relayer, t *bundleAttempt) move {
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
		case <-t.done:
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
	return e.view.pace.resendAfter()
}

func (e *Engine) heard(ctx context.Context, r *relayer, t *bundleAttempt, d *delivery) {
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
func (e *Engine) nextMove(r *relayer, t *bundleAttempt, d *delivery, first bool) (next move) {
	e.update(func() {
		now := time.Now()
		if !e.view.funds.delegated || t.obsolete() {
			next = giveUp // the bundle would revert, or carries something that is no longer wanted
			return
		}
		if t.broadcasting, e.totals.Sent = true, true; first {
			return
		}
		f := e.flow()
		limit := f.BudgetFor(r.balance).HighestFeeCap(t.gas, t.cost.Size())
		tries := e.cfg.Tuning.MaxAttempts - 1
		higher, possible := f.Market.Replacement(*r.atNonce.highest, e.cfg.Tuning.BumpPercent, limit, r.atNonce.bumps+1 == tries)
		patience := e.cfg.Tuning.ReceiptTimeout
		if patience == 0 {
			patience = max(12*time.Second, e.view.cyclePlus(3))
		}
		room := e.view.pace.room(f.Limits.BlockGas)
		switch next = d.next(now, prospects{
			crowdedOut:   isCrowdedOut(t, room, e.view.cyclePlus(4), now),
			belowBaseFee: t.price.Cap.Cmp(f.Market.BaseFee) < 0,
			aboveCeiling: f.Market.Rate().Cmp(f.Ceiling) > 0,
			canReprice:   possible && r.atNonce.bumps < tries,
			patience:     patience,
		}); next {
		case reprice:
			r.reprice(higher)
		case split:
			r.crowdedOut(room, now)
		case giveUp:
			e.auditSoon.ring()
			r.gaveUp(d.refusal, now)
		case resend:
		}
	})
	return next
}

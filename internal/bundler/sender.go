package bundler

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
)

// relay is a relayer's goroutine. It carries one attempt at a time.
func (e *Engine) relay(ctx context.Context, r *relayer) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case attempt := <-r.attempts:
			sender := sender{Engine: e, relayer: r, attempt: attempt, raw: attempt.recovered}
			if err := sender.carry(ctx); err != nil {
				return err
			}
			e.store.update(func(s *state, now time.Time) { s.finishAttempt(r, now) })
		}
	}
}

// sender does the I/O of one attempt: it signs, journals and sends.
type sender struct {
	*Engine
	relayer *relayer
	attempt *bundleAttempt
	// raw is the transaction to send. It is set only once it is in the journal.
	raw []byte
}

// carry returns when the attempt has ended or been given up. An error stops the engine.
func (snd *sender) carry(ctx context.Context) error {
	unwritten, err := snd.signOperations(ctx)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(unwritten, func(u unwrittenOp) bool { return u.void != nil }) {
		snd.raw = nil // a recovered transaction carries an operation that is now being voided
	}
	if snd.attempt.simulateFirst {
		// A simulation shows the signatures to the node, so they must be durable first.
		if err := snd.writeAhead(ctx, unwritten, nil); err != nil {
			return err
		}
		unwritten = nil
		if valid, err := snd.simulateBundle(ctx); !valid {
			return err
		}
	}
	for {
		if snd.raw == nil {
			tx, err := snd.signBundle(ctx, unwritten)
			if err != nil {
				return err
			}
			if err := snd.writeAhead(ctx, unwritten, tx); err != nil {
				return err
			}
			unwritten = nil
		}
		if snd.deliver(ctx) != reprice {
			return ctx.Err()
		}
		snd.raw = nil
	}
}

// deliver sends one transaction again and again, until the attempt ends or needs another move. A send
// that is slow to answer is left running beside the next, because on Nitro it holds a place in the queue.
func (snd *sender) deliver(ctx context.Context) move {
	ctx, cancel := context.WithCancel(ctx)
	var sends sync.WaitGroup
	defer sends.Wait()
	defer cancel()

	var d delivery
	answers, unanswered, raw := make(chan error), 0, snd.raw
	timer := time.NewTimer(0)
	defer timer.Stop()
	for first := true; ctx.Err() == nil; {
		select {
		case <-ctx.Done():
		case <-snd.attempt.done:
			return giveUp
		case err := <-answers:
			unanswered--
			timer.Reset(d.answered(err, time.Now(), snd.resendAfter()))
			snd.reportAnswer(ctx, &d)
		case <-timer.C:
			var next move
			snd.store.update(func(s *state, now time.Time) { next = s.nextMove(snd.relayer, &d, first, now) })
			if next != resend {
				return next
			}
			first = false
			timer.Reset(snd.resendAfter() << min(unanswered, 3))
			unanswered++
			sends.Go(func() {
				select {
				case answers <- snd.cfg.Chain.Send(ctx, raw):
				case <-ctx.Done():
				}
			})
		}
	}
	return giveUp
}

func (snd *sender) resendAfter() (d time.Duration) {
	snd.store.locked(func(s *state, _ time.Time) { d = s.view.pace.resendAfter() })
	return d
}

func (snd *sender) reportAnswer(ctx context.Context, d *delivery) {
	switch {
	case d.refusal == nil:
		snd.store.locked(func(s *state, now time.Time) { s.view.pace.timetable.sent(now) })
		snd.pollSoon.signal()
	case d.refusal.Class != chain.NonceUsed:
		snd.cfg.Logger.DebugContext(ctx, "send failed", "relayer", snd.relayer.Address(), "nonce", snd.attempt.nonce, "cause", d.refusal)
		if d.refusals > 2 || refusedForGood(d.refusal.Class) {
			snd.noteTrouble(ctx, "send from relayer "+snd.relayer.Address().Hex(), d.refusal)
		}
	}
}

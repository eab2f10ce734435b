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
func (s *sender) carry(ctx context.Context) error {
	unwritten, err := s.signOperations(ctx)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(unwritten, func(u unwrittenOp) bool { return u.void != nil }) {
		s.raw = nil // a recovered transaction carries an operation that is now being voided
	}
	if s.attempt.simulateFirst {
		// A simulation shows the signatures to the node, so they must be durable first.
		if err := s.writeAhead(ctx, unwritten, nil); err != nil {
			return err
		}
		unwritten = nil
		if valid, err := s.simulateBundle(ctx); !valid {
			return err
		}
	}
	for {
		if s.raw == nil {
			tx, err := s.signBundle(ctx, unwritten)
			if err != nil {
				return err
			}
			if err := s.writeAhead(ctx, unwritten, tx); err != nil {
				return err
			}
			unwritten = nil
		}
		if s.deliver(ctx) != reprice {
			return ctx.Err()
		}
		s.raw = nil
	}
}

// deliver sends one transaction again and again, until the attempt ends or needs another move. A send
// that is slow to answer is left running beside the next, because on Nitro it holds a place in the queue.
func (s *sender) deliver(ctx context.Context) move {
	ctx, cancel := context.WithCancel(ctx)
	var sends sync.WaitGroup
	defer sends.Wait()
	defer cancel()

	var d delivery
	answers, unanswered, raw := make(chan error), 0, s.raw
	timer := time.NewTimer(0)
	defer timer.Stop()
	for first := true; ctx.Err() == nil; {
		select {
		case <-ctx.Done():
		case <-s.attempt.done:
			return giveUp
		case err := <-answers:
			unanswered--
			timer.Reset(d.answered(err, time.Now(), s.resendAfter()))
			s.reportAnswer(ctx, &d)
		case <-timer.C:
			var next move
			s.store.update(func(st *state, now time.Time) { next = st.nextMove(s.relayer, &d, first, now) })
			if next != resend {
				return next
			}
			first = false
			timer.Reset(s.resendAfter() << min(unanswered, 3))
			unanswered++
			sends.Go(func() {
				select {
				case answers <- s.cfg.Chain.Send(ctx, raw):
				case <-ctx.Done():
				}
			})
		}
	}
	return giveUp
}

func (s *sender) resendAfter() (d time.Duration) {
	s.store.locked(func(st *state, _ time.Time) { d = st.view.pace.resendAfter() })
	return d
}

func (s *sender) reportAnswer(ctx context.Context, d *delivery) {
	switch {
	case d.refusal == nil:
		// Some chains have already made the block.
		s.pollSoon.signal()
	case d.refusal.Class != chain.NonceUsed:
		s.cfg.Logger.DebugContext(ctx, "send failed", "relayer", s.relayer.Address(), "nonce", s.attempt.nonce, "cause", d.refusal)
		if d.refusals > 2 || refusedForGood(d.refusal.Class) {
			s.noteTrouble(ctx, "send from relayer "+s.relayer.Address().Hex(), d.refusal)
		}
	}
}

package bundler

import (
	"cmp"
	"context"
	"errors"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/recovery"
)

// errSurprised ends the engine's goroutines when the chain shows something that the state cannot account
// for, such as a reorganisation or another writer's operation, or when an idle engine has lost sight of the
// chain. Run then reloads, and goes on.
var errSurprised = errors.New("the chain is not as the engine expected")

// reload replaces the state with one made as Open makes it, which takes over the calls of the old one. So
// whatever can be mended when an engine starts is mended in the same way while it runs.
func (e *Engine) reload(ctx context.Context) error {
	for {
		cancelled, err := e.tryReload(ctx)
		failed, retry := errors.AsType[*retryableError](err)
		switch {
		case err == nil:
			return e.Cancel(ctx, cancelled...)
		case !retry:
			return err
		}
		if err := cmp.Or(ctx.Err(), e.cfg.Journal.Hold(ctx)); err != nil {
			return err
		}
		e.noteTrouble(ctx, "compare the journal with the chain", failed.error)
		sleep(ctx, retryPause, nil)
	}
}

// tryReload returns the calls whose cancellation was under way.
func (e *Engine) tryReload(ctx context.Context) (cancelled []journal.Key, err error) {
	var head chain.Header
	e.store.locked(func(s *state, now time.Time) {
		if s.view.outOfDate && s.view.headIsFresh(now) {
			head = s.view.head
		}
	})
	// The head is read before commits are shut out, so that calls can be cancelled while the node is down.
	if head.Number == 0 {
		if head, err = e.cfg.Chain.Header(ctx, chain.Latest); err != nil {
			return nil, retryable(err)
		}
	}
	err = e.store.exclusively(ctx, func() (err error) {
		cancelled, err = e.replaceState(ctx, head)
		return err
	})
	return cancelled, err
}

func (e *Engine) replaceState(ctx context.Context, head chain.Header) (cancelled []journal.Key, _ error) {
	var w writer
	comparison := recovery.Comparison{Head: head}
	e.store.locked(func(s *state, _ time.Time) { comparison.Lanes, w = s.ops.lanesToKnow(), s.writer })
	var quoting errgroup.Group
	quoting.Go(func() error { return auditor{e}.readFees(ctx) })
	found, err := e.snapshot(ctx, comparison)
	_ = quoting.Wait() // the old quote will do until the next audit
	if w.takingOver {
		err = unlessForeign(err)
	}
	if err != nil {
		return nil, retryable(err)
	}
	fresh, err := e.newState(ctx, found, w)
	if err != nil {
		return nil, err
	}
	recorded := e.cfg.Journal.State()
	e.store.replace(func(old *state, now time.Time) *state {
		fresh.draining, fresh.progress, fresh.view.pace = old.draining, old.progress, old.view.pace
		fresh.view.quote, fresh.calls.arrivals = old.view.quote, old.calls.arrivals
		fresh.paused, fresh.view.outOfDate = old.paused, fresh.ceiling != e.ceiling.Load()
		fresh.relayers.keepCounts(old.relayers)
		// The calls that wait in the journal are not taken: the old state has all that it was given.
		calls := append(old.calls.unfinished(), storedCalls(e.cfg.Resume, recorded.Carried)...)
		for _, c := range calls {
			if c.cancelled {
				cancelled = append(cancelled, c.Key)
			}
			if fresh.gasPrices != old.gasPrices {
				c.Strikes, c.RanOutOf = 0, 0 // a try that a fork may have spoiled does not count
			}
		}
		err = fresh.restore(recorded, found.Sequences, calls, now)
		return fresh
	})
	return cancelled, err
}

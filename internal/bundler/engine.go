package bundler

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/recovery"
	"github.com/sei-lanes/lanes/internal/userop"
)

// retryPause is the shortest wait before something that failed is tried again.
const retryPause = 500 * time.Millisecond

// Engine sends the calls of one account. Its methods are safe for concurrent use.
//
// Its fields never change after Open, except the ceiling. Everything else that changes is in the store.
type Engine struct {
	cfg           Config
	domain        userop.Domain
	reader        chainReader
	reconciler    recovery.Reconciler
	simulator     packing.Simulator
	loggingTokens *userop.LoggingTokens
	store         *store
	ceiling       atomic.Pointer[big.Int] // that the next state is made with
	// Each of these has a goroutine think again about when its next work is due.
	pollSoon, auditSoon, cutoffSoon wakeup
}

// Run works until ctx ends, which is not an error, or until going on would be unsafe.
// It may be called only once.
func (e *Engine) Run(ctx context.Context) error {
	tasks, running := errgroup.WithContext(ctx)
	tasks.Go(func() error { return e.enforceCutoffs(running) })
	tasks.Go(func() error {
		err := e.work(running)
		for errors.Is(err, errSurprised) {
			if err = e.reload(running); err == nil {
				err = e.work(running)
			}
		}
		return err
	})
	err := tasks.Wait()
	if ctx.Err() != nil && (errors.Is(err, context.Cause(ctx)) || errors.Is(err, ctx.Err())) {
		e.store.end(ErrStopped)
		return nil
	}
	e.store.end(err)
	return err
}

// work runs the engine's goroutines until one fails or the context ends, and returns the cause.
func (e *Engine) work(parent context.Context) error {
	ctx, stop := context.WithCancelCause(parent)
	defer stop(nil)
	var tasks sync.WaitGroup
	spawn := func(task func(context.Context) error) {
		tasks.Go(func() {
			if err := task(ctx); err != nil {
				stop(err)
			}
		})
	}
	e.store.begin(func(w work) { e.start(w, spawn) }, func(s *state) {
		spawn(follower{e}.run)
		spawn(auditor{e}.run)
		for _, r := range s.relayers {
			spawn(func(ctx context.Context) error { return e.relay(ctx, r) })
		}
	})
	<-ctx.Done()
	e.store.stopScheduling()
	tasks.Wait()
	return context.Cause(ctx)
}

// start starts the work that the scheduler asked for. It runs under the lock, so it must not block.
func (e *Engine) start(w work, spawn func(func(context.Context) error)) {
	for _, sim := range w.simulations {
		spawn(func(ctx context.Context) error { return e.simulate(ctx, sim) })
	}
	if w.audit {
		e.auditSoon.signal()
	}
	if w.hasCutoffs {
		e.cutoffSoon.signal()
	}
}

// Add queues calls. Groups take turns, and the calls of one group go roughly in the order added.
// A key that the engine already holds is ignored.
func (e *Engine) Add(group uint64, items []Item) {
	e.store.update(func(s *state, now time.Time) {
		if !s.busy() {
			s.progress.made(now)
			s.wake(now)
			e.pollSoon.signal()
		}
		for _, item := range items {
			s.calls.add(newPendingCall(group, item), !s.paused && s.progress.obstacle == NoObstacle, now)
		}
	})
	e.cutoffSoon.signal() // the scheduler does not run while the engine reloads
}

// Pause stops the signing of new calls, or with false lets it go on. What is already signed settles meanwhile.
func (e *Engine) Pause(paused bool) {
	e.store.update(func(s *state, now time.Time) {
		s.paused = paused
		s.progress.made(now)
	})
}

// SetCeiling replaces the fee ceiling, which must have passed CheckCeiling. The engine reloads, and so treats what
// it has signed as it would after a restart.
func (e *Engine) SetCeiling(ceiling *big.Int) {
	if e.ceiling.Load().Cmp(ceiling) != 0 {
		e.ceiling.Store(ceiling)
		e.store.update(func(s *state, _ time.Time) { s.view.outOfDate = true })
		e.pollSoon.signal()
	}
}

// Drain stops the signing of new calls. What is already signed goes on to settle.
func (e *Engine) Drain() { e.store.update(func(s *state, _ time.Time) { s.draining = true }) }

// Cancel withdraws calls. An unsigned call is durably cancelled when Cancel returns. A signed one stays
// pending while a void competes for its slot, and may still run.
func (e *Engine) Cancel(ctx context.Context, keys ...journal.Key) error {
	return e.withdraw(ctx, func(s *state, now time.Time) []*pendingCall { return s.requestCancel(keys, now) },
		func(*pendingCall) call.Result { return call.Result{Status: call.Cancelled, Reason: CancelledOnRequest} })
}

// withdraw journals outcomes for some unsigned calls. Choose must hold them back, or they could be packed meanwhile.
func (e *Engine) withdraw(ctx context.Context, choose func(*state, time.Time) []*pendingCall, outcome func(*pendingCall) call.Result) error {
	var withdrawn []*pendingCall
	return e.store.holdAndCommit(ctx, func(s *state, now time.Time) { withdrawn = choose(s, now) }, func(*state, time.Time) (c change) {
		for _, pending := range withdrawn {
			c.finishUnpacked(pending, outcome(pending))
		}
		return c
	})
}

// CancelRun has every signed operation of a run voided. Call it before Run, so that none of them is
// sent again first.
func (e *Engine) CancelRun(run uint64) {
	e.store.update(func(s *state, now time.Time) { s.requestCancel(s.calls.keysOfRun(run), now) })
}

// Stats returns the engine's present state.
func (e *Engine) Stats() (stats Stats) {
	e.store.locked(func(s *state, now time.Time) { stats = s.stats(now) })
	return stats
}

// Wait returns once the condition holds. It fails when Run has ended, when ctx ends, and with a
// StalledError when calls have made no progress for the timeout.
func (e *Engine) Wait(ctx context.Context, holds func(Stats) bool) error {
	for {
		var (
			stats    Stats
			deadline time.Time
		)
		changed, stopped := e.store.watch(func(s *state, now time.Time) { stats, deadline = s.stats(now), s.stallsAt(now) })
		switch {
		case holds(stats):
			return nil
		case stopped != nil:
			return stopped
		case ctx.Err() != nil:
			return ctx.Err()
		case !time.Now().Before(deadline):
			return &StalledError{After: e.cfg.Tuning.Timeout, Waiting: stats.Waiting}
		}
		sleep(ctx, time.Until(deadline), changed)
	}
}

// Await is Wait, except that it fails at once under a changed delegate. Only the user can mend that,
// so there is no point in waiting for the timeout.
func (e *Engine) Await(ctx context.Context, holds func(Stats) bool) error {
	var suspended error
	err := e.Wait(ctx, func(stats Stats) bool {
		done := holds(stats)
		if !done && stats.Obstacle == DelegateChanged {
			suspended = stats.Waiting
		}
		return done || suspended != nil
	})
	return cmp.Or(err, suspended)
}

// noteTrouble notes a failure that will be tried again. It is logged once, for as long as failures keep coming.
func (e *Engine) noteTrouble(ctx context.Context, doing string, err error) {
	if ctx.Err() != nil {
		return
	}
	// The cause is kept as text. It is being retried, so nobody who waits should act on its type.
	trouble := errors.New("cannot " + doing + ": " + err.Error())
	var isNew bool
	e.store.update(func(s *state, now time.Time) { isNew = s.progress.sawTrouble(trouble, now) })
	if isNew {
		e.cfg.Logger.WarnContext(ctx, "trying again", "cause", trouble)
	}
}

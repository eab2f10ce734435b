package bundler

import (
	"context"
	"sync"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// store guards the engine's state, and keeps it in step with the journal. The state is reached only
// through a function that the store calls under its lock, with the present time. Such a function must
// not block, log or do I/O. A goroutine may keep a pointer to a call, an operation or its own attempt, and
// read outside the lock the fields that never change or that only it changes.
type store struct {
	cfg Config

	// commitLock is held from deciding on a change until it is applied, so that the engine's changes
	// come in the journal's order. It is a channel so that a waiter can leave when its context ends.
	commitLock chan struct{}
	// commitErr is why a change was not journaled. No later change may be made. commitLock guards it.
	commitErr error

	mu      sync.Mutex
	state   *state
	start   func(work)    // set while the engine runs
	stopped error         // set once it has stopped
	changed chan struct{} // closed at the next update, if anyone is watching
}

// step reads or changes the state.
type step func(s *state, now time.Time)

// change is a decision that takes effect only once its records are durable.
type change struct {
	records []journal.Record
	// finished lists the calls to which the records give outcomes.
	finished []*pendingCall
	apply    step // may be nil
}

// finishUnpacked gives an outcome to a call that is in no operation. All such outcomes share one record.
func (c *change) finishUnpacked(pending *pendingCall, result call.Result) {
	if len(c.records) == 0 {
		c.records = make([]journal.Record, 1)
	}
	c.records[0].Finished = append(c.records[0].Finished, journal.Entry{Ref: pending.Ref, Result: result, Payment: pending.Call.Payment()})
	c.finished = append(c.finished, pending)
}

func newStore(cfg Config, s *state) *store {
	return &store{cfg: cfg, state: s, commitLock: make(chan struct{}, 1)}
}

// locked runs a step that makes no new work possible, such as a read.
func (st *store) locked(do step) {
	st.mu.Lock()
	defer st.mu.Unlock()
	do(st.state, time.Now())
}

// update runs a step that needs no record, then starts whatever work has become possible.
func (st *store) update(do step) { st.report(st.updateAndCollect(do)) }

// findings are what an update has to tell, once no lock is held.
type findings struct{ obstacle, violation error }

func (st *store) updateAndCollect(do step) (found findings) {
	st.locked(func(s *state, now time.Time) {
		s.view.limits = st.cfg.Chain.Limits() // a copy of what the client has learned, and no request
		do(s, now)
		if st.start != nil {
			next := s.schedule(now)
			st.start(next)
			found.obstacle = next.newObstacle
		}
		if st.cfg.OnViolation != nil {
			found.violation = s.checkInvariants()
		}
		if st.changed != nil {
			close(st.changed)
			st.changed = nil
		}
	})
	return found
}

func (st *store) report(found findings) {
	if found.obstacle != nil {
		st.cfg.Logger.Warn("waiting", "cause", found.obstacle)
	}
	if found.violation != nil {
		st.cfg.OnViolation(found.violation)
	}
}

// commit journals the change that decide returns, and only then applies it. The decide function must
// leave the state as it is. Updates may come between the two, and other commits may not.
func (st *store) commit(ctx context.Context, decide func(s *state, now time.Time) change) error {
	return st.holdAndCommit(ctx, func(*state, time.Time) {}, decide)
}

// commitDecided is commit for a change that does not depend on the state.
func (st *store) commitDecided(ctx context.Context, c change) error {
	return st.commit(ctx, func(*state, time.Time) change { return c })
}

// holdAndCommit is commit for a change that an update in between could spoil. The hold step runs just
// before decide, and marks what the scheduler must leave alone.
func (st *store) holdAndCommit(ctx context.Context, hold step, decide func(s *state, now time.Time) change) error {
	var found findings
	defer func() { st.report(found) }()
	return st.exclusively(ctx, func() (err error) {
		found, err = st.commitExclusively(ctx, hold, decide)
		return err
	})
}

// exclusively keeps every commit waiting while it does some work.
func (st *store) exclusively(ctx context.Context, work func() error) error {
	if err := ctx.Err(); err != nil { // with both ready, the select would choose at random
		return err
	}
	select {
	case st.commitLock <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-st.commitLock }()
	if st.commitErr != nil {
		return st.commitErr
	}
	return work()
}

func (st *store) commitExclusively(ctx context.Context, hold step, decide func(s *state, now time.Time) change) (findings, error) {
	var c change
	st.locked(func(s *state, now time.Time) {
		hold(s, now)
		c = decide(s, now)
	})

	var outcomes []journal.Entry
	if len(c.records) > 0 {
		// From here the caller cannot leave, since that would strand whatever is being held.
		if outcomes, st.commitErr = st.cfg.Journal.Commit(context.WithoutCancel(ctx), c.records...); st.commitErr != nil {
			return findings{}, st.commitErr
		}
	}
	st.locked(func(s *state, _ time.Time) { s.calls.finish(c.finished) })
	if len(outcomes) > 0 && st.cfg.OnFinished != nil {
		st.cfg.OnFinished(outcomes)
	}
	return st.updateAndCollect(func(s *state, now time.Time) {
		s.calls.reported()
		if len(outcomes) > 0 {
			s.progress.made(now)
		}
		if c.apply != nil {
			c.apply(s, now)
		}
	}), nil
}

// replace swaps the state for another. None of the engine's goroutines may be running.
func (st *store) replace(next func(old *state, now time.Time) *state) {
	st.locked(func(s *state, now time.Time) { st.state = next(s, now) })
}

// watch is locked for a reader who will wait. It returns a channel that the next update closes, and
// why the engine has stopped, if it has.
func (st *store) watch(read step) (changed <-chan struct{}, stopped error) {
	st.locked(func(s *state, now time.Time) {
		read(s, now)
		if st.changed == nil {
			st.changed = make(chan struct{})
		}
		changed, stopped = st.changed, st.stopped
	})
	return changed, stopped
}

// begin starts the engine's goroutines with launch, and from then on passes new work to start.
func (st *store) begin(start func(work), launch func(*state)) {
	st.update(func(s *state, now time.Time) {
		st.start = start
		if s.progress.madeAt.IsZero() {
			s.progress.made(now)
		}
		launch(s)
	})
}

// stopScheduling makes sure that no more work is started.
func (st *store) stopScheduling() { st.update(func(*state, time.Time) { st.start = nil }) }

// end tells watchers why the engine has stopped.
func (st *store) end(cause error) { st.update(func(*state, time.Time) { st.stopped = cause }) }

package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"time"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/clock"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/journal"
)

// finalWrites is how long the journal writes in progress get when a leader stops.
const finalWrites = 2 * time.Second

// finalDeliveries is how long the subscriber of a stopping leader gets for the last outcomes.
const finalDeliveries = 3 * time.Second

// leader is one term of holding the journal, from taking the lead until losing it or stopping.
type leader struct {
	service *Service
	journal *journal.Journal
	engine  *engine
	queue   *queue
	intake  *Intake
	topUps  *topUps
	guest   atomic.Pointer[guest] // nil unless a file is being sent

	draining atomic.Bool
	pulse    atomic.Pointer[time.Time] // when the engine last answered; nil until it runs
}

func (s *Service) newLeader(ctx context.Context, history *journal.Journal, takeover job.Takeover) (_ *leader, err error) {
	l := &leader{service: s, journal: history, queue: newQueue()}
	if err := s.serving.Subscriber.Enrol(ctx, &Feed{history, &s.changes}); err != nil {
		return nil, err
	}
	options := engineOptions{shape: s.configuredShape(), ceiling: s.currentTerms().ceiling(nil), resume: true, onFinished: l.finished}
	if l.engine, err = s.openAdopting(ctx, history, options, takeover); err != nil {
		return nil, err
	}
	l.engine.Pause(history.Paused())
	// The queue starts from the journal as it is now, whatever opening the engine has reported.
	state := history.State()
	l.queue = newQueue()
	l.intake = newIntake(history, l.engine, l.queue, s.cfg, s.serving.Capacity)
	l.intake.since, l.intake.onFinished, l.intake.window = s.serving.Since, l.finished, cmp.Or(s.serving.Window, defaultWindow)
	l.topUps = newTopUps(l)

	// The engine has resumed the calls that earlier leaders accepted, so the queue must hold them too.
	accepted := slices.DeleteFunc(slices.Concat(state.Carried, state.Waiting), func(e journal.Entry) bool { return e.Call == nil })
	for _, entry := range accepted {
		queued := l.queue.add(entry, acceptance{at: entry.Time})
		if entry.Batch == journal.TopUpBatch {
			l.topUps.track(queued, entry.Call)
		}
	}
	// This comes before the engine starts, which would sign the superseded calls that it has resumed.
	if err := l.intake.finishSuperseding(ctx); err != nil {
		return nil, fmt.Errorf("reading the waiting calls: %w", err)
	}
	if calls := l.queue.load().Calls; calls > 0 {
		s.cfg.Logger.Info("resuming accepted calls", "calls", calls)
	}
	return l, nil
}

// finished runs inside the engine, so it touches only memory.
func (l *leader) finished(outcomes []journal.Entry) {
	now := time.Now()
	for i := range outcomes {
		outcome := &outcomes[i]
		if outcome.Status == call.Pending { // a reorganisation has undone it
			l.queue.add(*outcome, acceptance{at: now})
			continue
		}
		accepted, wasQueued := l.queue.finish(outcome)
		if !wasQueued || outcome.Batch == journal.TopUpBatch {
			continue
		}
		l.service.serving.Observer.CallFinished(outcome.Status, now.Sub(accepted.at))
		if accepted.onFinished != nil {
			accepted.onFinished(resultOf(outcome), accepted.at)
		}
	}
	if g := l.guest.Load(); g != nil {
		g.finished(outcomes)
	}
	l.service.changes.announce()
}

// run works until the journal or the engine fails, or until ctx has ended and the draining is over.
func (l *leader) run(ctx context.Context) error {
	log := &outcomeLog{journal: l.journal, log: l.service.cfg.Logger, abis: l.service.serving.ABIs, after: l.journal.Serial()}
	l.engine.Start(ctx)
	l.engine.spawn(l.watch)
	l.engine.spawn(l.takePulse)
	l.engine.spawn(l.feed)
	drained := make(chan struct{})
	l.engine.spawn(func(ctx context.Context) error { return l.service.serving.Subscriber.Follow(ctx, drained) })
	l.engine.spawn(func(ctx context.Context) error { l.topUps.run(ctx); return nil })
	l.engine.spawn(func(ctx context.Context) error { log.follow(ctx, &l.service.changes); return nil })

	var err error
	select {
	case <-l.engine.life.Done():
		l.draining.Store(true)
		err = context.Cause(l.engine.life)
	case <-ctx.Done():
		l.draining.Store(true)
		err = l.drain()
		close(drained)
		_ = clock.Sleep(l.engine.life, finalDeliveries) // the subscriber ends that life as it returns
	}

	// A write to an unreachable database ends only when the journal is closed.
	forceClose := time.AfterFunc(finalWrites, func() { _ = l.journal.Close() })
	defer forceClose.Stop()
	l.engine.Stop()
	close(l.intake.stopped)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), finalWrites)
	defer cancel()
	l.topUps.collect(ctx)
	log.catchUp(ctx)
	return err
}

func (l *leader) drain() error {
	l.engine.Drain(l.service.serving.DrainTime)
	stats := l.engine.Stats()
	if stats.InFlight > 0 {
		return fmt.Errorf("%d signed calls have not settled; the next start settles them", stats.InFlight)
	}
	l.service.cfg.Logger.Info("stopped with nothing signed left open", "waiting", l.queue.load().Calls)
	return nil
}

// watch notices a lost lease, which an idle engine would not. It also measures the time for which
// gas costs more than the ceiling.
func (l *leader) watch(ctx context.Context) error {
	for last := time.Now(); clock.Sleep(ctx, watchInterval) == nil; last = time.Now() {
		if err := l.journal.Held(); err != nil && !errors.Is(err, journal.ErrLapsed) {
			return err
		}
		if l.engine.Stats().Obstacle == bundler.AboveCeiling {
			l.service.serving.Observer.AboveCeiling(time.Since(last))
		}
	}
	return nil
}

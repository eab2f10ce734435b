package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/big"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/clock"
	"github.com/sei-lanes/lanes/internal/journal"
)

// AdoptError refuses to serve an account whose earlier calls the journal cannot tell from new ones.
type AdoptError struct{ Finding string }

func (e *AdoptError) Error() string {
	return "the account's lanes were used without this journal, so a repeated id could be sent twice: " + e.Finding
}

// Hint names the ways on.
func (e *AdoptError) Hint() string {
	return "use the journal that sent them (LANES_STATE_DIR or JOURNAL_URL), or make sure that no client repeats an old call and add --adopt"
}

// leader is one spell of holding the journal.
type leader struct {
	server  *Server
	journal *journal.Journal
	engine  *bundler.Engine
	ceiling *big.Int
	queue   *queue
	intake  *intake
	topUps  *topUps

	draining atomic.Bool
	ended    chan struct{} // closed once the engine has stopped
}

func (s *Server) newLeader(ctx context.Context, opened *journal.Journal, adopt bool) (*leader, error) {
	l := &leader{server: s, journal: opened, queue: newQueue(), ended: make(chan struct{})}
	setup := s.Setup
	setup.Journal = opened
	config := setup.EngineConfig(nil)
	config.Adopt, config.Resume, config.OnFinished = adopt, true, l.finished
	if err := setup.AfreshIfRewound(ctx, func() (err error) {
		l.engine, err = bundler.Open(ctx, config)
		return err
	}); err != nil {
		return nil, err
	}
	state := opened.State()
	if state.Foreign != "" {
		return nil, &AdoptError{state.Foreign}
	}
	l.ceiling = config.Ceiling
	l.intake = newIntake(opened, l.engine, l.queue, s.Policy, s.Capacity)
	l.topUps = newTopUps(l)

	accepted := slices.DeleteFunc(slices.Concat(state.Carried, state.Waiting), func(e journal.Entry) bool { return e.Call == nil })
	slices.SortStableFunc(accepted, func(a, b journal.Entry) int { return a.Time.Compare(b.Time) })
	for _, entry := range accepted {
		queued := l.queue.add(entry, origin{accepted: entry.Time})
		if entry.Batch == topUpBatch {
			l.topUps.await(entry.Call, queued)
		}
	}
	if len(accepted) > 0 {
		s.log.Info("resuming accepted calls", "calls", len(accepted))
	}
	return l, nil
}

// finished runs inside the engine, so it touches only memory.
func (l *leader) finished(outcomes []journal.Entry) {
	now := time.Now()
	for i := range outcomes {
		outcome := &outcomes[i]
		if from, ours := l.queue.finish(outcome); ours && outcome.Batch == userBatch {
			l.server.metrics.observe(outcome.Status, now.Sub(from.accepted))
			l.server.traceCall(from, outcome)
		}
	}
	l.server.news.announce()
}

// run works until the journal or the engine fails, or until ctx has ended and the draining is over.
func (l *leader) run(ctx context.Context) error {
	life, end := context.WithCancelCause(context.WithoutCancel(ctx))
	var tasks sync.WaitGroup
	logged := l.journal.Serial()
	tasks.Go(func() { end(l.engine.Run(life)) })
	tasks.Go(func() { end(l.watch(life)) })
	tasks.Go(func() { l.topUps.run(life) })
	tasks.Go(func() { logged = l.keepLogging(life, logged) })

	var err error
	select {
	case <-life.Done():
		err = context.Cause(life)
	case <-ctx.Done():
		err = l.drain(life)
	}
	l.draining.Store(true)
	end(nil)

	// A write to a database that is away ends only when the journal is closed.
	impatience := time.AfterFunc(lastWords, func() { _ = l.journal.Close() })
	defer impatience.Stop()
	tasks.Wait()
	close(l.ended)
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastWords)
	defer cancel()
	l.topUps.collect(ctx)
	l.logOutcomes(ctx, logged)
	return err
}

func (l *leader) drain(life context.Context) error {
	l.draining.Store(true)
	l.engine.Drain()
	grace, cancel := context.WithTimeout(life, l.server.DrainTime)
	defer cancel()
	_ = l.engine.Wait(grace, bundler.Stats.Settled) // whatever ended the wait, the count tells
	stats := l.engine.Stats()
	if stats.InFlight > 0 {
		return fmt.Errorf("%d signed calls have not settled; the next start settles them", stats.InFlight)
	}
	l.server.log.Info("stopped with nothing signed left open", "waiting", stats.Queued)
	return nil
}

// watch notices a lost lease, which an idle engine would not, and clocks the time at the ceiling.
func (l *leader) watch(ctx context.Context) error {
	for last := time.Now(); clock.Sleep(ctx, watchInterval) == nil; last = time.Now() {
		if err := l.journal.Held(); err != nil && !errors.Is(err, journal.ErrLapsed) {
			return err
		}
		if l.engine.Stats().Obstacle == bundler.AboveCeiling {
			l.server.metrics.atCeiling.Add(time.Since(last).Seconds())
		}
	}
	return nil
}

// keepLogging reads the journal as an event reader does, so that a slow log holds up no call.
func (l *leader) keepLogging(ctx context.Context, after uint64) uint64 {
	for {
		more := l.server.news.next()
		after = l.logOutcomes(ctx, after)
		select {
		case <-more:
		case <-ctx.Done():
			return after
		}
	}
}

func (l *leader) logOutcomes(ctx context.Context, after uint64) uint64 {
	for ctx.Err() == nil {
		outcomes, err := l.journal.Outcomes(ctx, after, outcomesPerRead)
		if err != nil || len(outcomes) == 0 {
			break
		}
		for i := range outcomes {
			logOutcome(ctx, l.server.log, &outcomes[i])
		}
		after = outcomes[len(outcomes)-1].Serial
	}
	return after
}

func logOutcome(ctx context.Context, log *slog.Logger, outcome *journal.Entry) {
	level, message := slog.LevelInfo, "call finished"
	if outcome.Batch == topUpBatch {
		message = "top-up finished"
	}
	if outcome.Status == call.Unknown {
		level = slog.LevelWarn
	}
	attrs := []slog.Attr{slog.String("id", outcome.ID), slog.String("status", outcome.Status.String())}
	if p := outcome.Placement; p != nil {
		attrs = append(attrs, slog.Uint64("lane", p.Lane), slog.String("tx", p.Tx.Hex()), slog.Uint64("block", p.Block))
	}
	if outcome.Reason != "" {
		attrs = append(attrs, slog.String("reason", outcome.Reason))
	}
	log.LogAttrs(ctx, level, message, attrs...)
}

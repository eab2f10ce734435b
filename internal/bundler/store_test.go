package bundler

import (
	"context"
	"log/slog"
	"math/big"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// slowJournal runs a function in the middle of each commit.
type slowJournal struct {
	Journal
	meanwhile func([]journal.Record)
}

func (j slowJournal) Commit(ctx context.Context, records ...journal.Record) ([]journal.Entry, error) {
	j.meanwhile(records)
	return j.Journal.Commit(ctx, records...)
}

func TestStateChangesOnlyAfterItsRecordIsDurable(t *testing.T) {
	f := newFixture(t)
	var e *Engine
	seen := map[string]bool{}
	expect := func(record string, holds bool) {
		if seen[record] = true; !holds {
			t.Errorf("the state changed before the record of %s was durable", record)
		}
	}
	e = f.open(Tuning{}, func(cfg *Config) {
		cfg.Journal = slowJournal{f.journal, func(records []journal.Record) {
			e.store.locked(func(s *state, _ time.Time) {
				for _, record := range records {
					switch {
					case record.Finished != nil:
						c := s.calls.byKey[record.Finished[0].Key]
						expect(record.Finished[0].Status.String(), c != nil && c.stage != callFinished)
					case record.Signed != nil:
						expect("signing", s.ops.on(record.Signed.Op.Slot).stage == opDrafted)
					case record.Sent != nil:
						expect("sending", len(s.relayers[0].atNonce.signed) == 0)
					case record.Settled != nil:
						op := s.ops.on(record.Settled.Slot)
						expect("settling", op != nil && op.pending[0].stage == callPacked)
					}
				}
			})
		}}
	})
	list := append(hits(0, 2), item("bad", hostileAt, hostile.PackFail("no")))
	e.Add(0, list)
	check(e.Cancel(t.Context(), list[0].Key))
	check(f.runUntil(e, Stats.Idle))
	if len(seen) != 5 {
		t.Errorf("only these were journaled: %v", seen)
	}
}

func TestCallIsNotPackedWhileItsCancellationIsBeingWritten(t *testing.T) {
	f := newFixture(t)
	var e *Engine
	e = f.open(Tuning{}, func(cfg *Config) {
		cfg.Journal = slowJournal{f.journal, func([]journal.Record) {
			e.store.update(func(s *state, now time.Time) { s.schedule(now) })
		}}
	})
	list := hits(0, 1)
	e.Add(0, list)
	var ready work
	e.store.update(func(s *state, now time.Time) { ready = s.schedule(now) })
	check(e.simulate(t.Context(), ready.simulations[0]))

	check(e.Cancel(t.Context(), list[0].Key))
	f.want(list[0].ID, call.Cancelled, CancelledOnRequest)
	if stats := e.Stats(); !stats.Idle() {
		t.Errorf("the cancelled call is in %d operations", stats.Operations)
	}
}

// stuckLog is a log whose reader has stopped reading.
type stuckLog struct {
	writing func()
	resumed chan struct{}
}

func (l stuckLog) Write(line []byte) (int, error) {
	l.writing()
	<-l.resumed
	return len(line), nil
}

func TestBlockedLogHoldsNoLock(t *testing.T) {
	f := newFixture(t)
	blocked, resumed := make(chan struct{}), make(chan struct{})
	e := f.open(Tuning{}, func(cfg *Config) {
		cfg.Ceiling = big.NewInt(1)
		cfg.Logger = slog.New(slog.NewTextHandler(stuckLog{sync.OnceFunc(func() { close(blocked) }), resumed}, nil))
	})
	list := hits(0, 1)
	e.Add(0, list)
	var running sync.WaitGroup
	running.Go(func() { _ = f.runUntil(e, Stats.Idle) })
	defer running.Wait()
	defer close(resumed)

	<-blocked
	if stats := e.Stats(); stats.Obstacle != AboveCeiling {
		t.Errorf("the engine is waiting for %v", stats.Waiting)
	}
	check(e.Cancel(t.Context(), list[0].Key))
	f.want(list[0].ID, call.Cancelled, CancelledOnRequest)
}

func TestEachPartNoticesItsOwnCorruption(t *testing.T) {
	for want, corrupt := range map[string]func(*state){
		"and is listed as packed":            func(s *state) { s.ops.all()[0].pending[0].stage = callReady },
		"active calls":                       func(s *state) { s.calls.backlog.orders["key"].active++ },
		"is cancelled, and":                  func(s *state) { s.ops.all()[0].pending[0].cancelled = true },
		"are carried or unassigned":          func(s *state) { s.ops.unassign(s.ops.all()) },
		"and is still sending at":            func(s *state) { s.relayers[0].nonce++ },
		"an outcome was read from block 900": func(s *state) { s.view.keepUnsafe(journal.Anchor{Number: 900}) },
	} {
		t.Run(want, func(t *testing.T) {
			f := newFixture(t)
			ordered := hits(0, 1)[0]
			ordered.Call.Order = "key"
			f.signAndLose(ordered)
			s := stateOf(f.open(Tuning{}))
			check(s.checkInvariants())
			corrupt(s)
			if err := s.checkInvariants(); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("the check gave %v", err)
			}
		})
	}
}

package service

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/sei-lanes/lanes/internal/abis"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/userop"
)

const outcomesPerRead = 1024

// Result is what is known of a client's call.
type Result struct {
	ID    string
	Scope call.Scope
	call.Result
}

func resultOf(entry *journal.Entry) Result {
	return Result{ID: entry.ID, Scope: call.ScopeOf(entry.Batch), Result: entry.Result}
}

// Outcome is a call's result, or with the status pending, the news that a reorganisation undid it. Serials rise in the order in which outcomes were journaled.
type Outcome struct {
	Serial uint64
	Time   time.Time // when it was journaled
	Result
	FromFile bool
}

// Result looks up a client's call. Like LatestSerial and OutcomesAfter, it works on a standby too.
func (s *Service) Result(ctx context.Context, scope call.Scope, id string) (Result, error) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	history, err := s.currentJournal(ctx)
	if err != nil {
		return Result{}, err
	}
	entry, err := lookUp(ctx, history, scope, id)
	return Result{ID: id, Scope: scope, Result: entry.Result}, err
}

// lookUp fails with ErrNotFound if the journal has no such call.
func lookUp(ctx context.Context, history *journal.Journal, scope call.Scope, id string) (journal.Entry, error) {
	found, err := history.Lookup(ctx, []string{id})
	if err != nil {
		return journal.Entry{}, err
	}
	if entry := entryIn(scope.Stored(), found[0]); entry != nil {
		return *entry, nil
	}
	return journal.Entry{}, ErrNotFound
}

// entryIn picks, among the entries under one id, the one in a batch. It may be nil.
func entryIn(batch string, entries []journal.Entry) *journal.Entry {
	if i := slices.IndexFunc(entries, func(e journal.Entry) bool { return call.SameName(e.Batch, batch) }); i >= 0 {
		return &entries[i]
	}
	return nil
}

// isClientCall leaves out top-ups, overhead, and recovered calls whose names are not known.
func isClientCall(entry *journal.Entry) bool {
	return !entry.Overhead && !call.IsPlaceholder(entry.ID) && !call.ScopeOf(entry.Batch).IsReserved()
}

// LatestSerial is the serial of the latest outcome that any leader has journaled.
func (s *Service) LatestSerial(ctx context.Context) (uint64, error) {
	history, err := s.currentJournal(ctx)
	if err != nil {
		return 0, err
	}
	return history.Serial(), nil
}

// currentJournal returns a journal that shows all that any leader has committed.
func (s *Service) currentJournal(ctx context.Context) (*journal.Journal, error) {
	current := s.role.Load()
	if current == nil {
		return nil, ErrNoJournal
	}
	return current.journal, current.catchUp(ctx)
}

// OutcomePage is one stretch of the journal's outcomes.
type OutcomePage struct {
	// Outcomes holds those of every client and file. It leaves out top-ups, and calls whose names are not known.
	Outcomes []Outcome
	// Last is the serial to read on from. If it has not moved, the reader has caught up.
	Last uint64
	// Changed is closed once there may be more to read.
	Changed <-chan struct{}
}

// OutcomesAfter returns the next outcomes after a serial, without waiting for any. Each reader goes
// through the journal at its own pace, so a slow one holds up nothing.
func (s *Service) OutcomesAfter(ctx context.Context, serial uint64) (OutcomePage, error) {
	current := s.role.Load()
	if current == nil {
		return OutcomePage{Last: serial}, ErrNoJournal
	}
	return (&Feed{current.journal, &s.changes}).OutcomesAfter(ctx, serial)
}

// outcomeLog writes a log line for each outcome. It reads them from the journal as any other reader
// does, so that a slow log holds up no call.
type outcomeLog struct {
	journal *journal.Journal
	log     *slog.Logger
	abis    *abis.Set
	after   uint64 // the serial of the last outcome that was logged
}

func (o *outcomeLog) follow(ctx context.Context, changes *broadcast) {
	for {
		changed := changes.next()
		o.catchUp(ctx)
		select {
		case <-changed:
		case <-ctx.Done():
			return
		}
	}
}

func (o *outcomeLog) catchUp(ctx context.Context) {
	for ctx.Err() == nil {
		outcomes, err := o.journal.Outcomes(ctx, o.after, outcomesPerRead)
		if err != nil || len(outcomes) == 0 {
			return
		}
		for i := range outcomes {
			if !outcomes[i].Overhead {
				o.write(ctx, &outcomes[i])
			}
		}
		o.after = outcomes[len(outcomes)-1].Serial
	}
}

func (o *outcomeLog) write(ctx context.Context, outcome *journal.Entry) {
	level, message := slog.LevelInfo, "call finished"
	if outcome.Batch == journal.TopUpBatch {
		message = "top-up finished"
	}
	if outcome.Status == call.Pending {
		message = "call undone"
	}
	if outcome.Status == call.Unknown || outcome.Status == call.Pending {
		level = slog.LevelWarn
	}
	attrs := []slog.Attr{slog.String("id", outcome.ID), slog.String("status", outcome.Status.String())}
	if scope := call.ScopeOf(outcome.Batch); scope != (call.Scope{}) && !scope.IsReserved() {
		attrs = append(attrs, slog.String("key", scope.Key), slog.String("batch", scope.Batch))
	}
	if p := outcome.Placement; p != nil {
		attrs = append(attrs, slog.Uint64("lane", p.Lane), slog.String("tx", p.Tx.Hex()), slog.Uint64("block", p.Block))
	}
	if outcome.Reason != "" {
		attrs = append(attrs, slog.String("reason", userop.Reword(outcome.Reason, o.abis)))
	}
	o.log.LogAttrs(ctx, level, message, attrs...)
}

// broadcast wakes everyone who follows the journal. It carries no data, so it never waits for them.
type broadcast struct {
	mu      sync.Mutex
	waiting chan struct{}
}

// next is closed at the next announcement. Take it before reading the journal, or one could be missed.
func (b *broadcast) next() <-chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.waiting == nil {
		b.waiting = make(chan struct{})
	}
	return b.waiting
}

func (b *broadcast) announce() {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.waiting != nil {
		close(b.waiting)
		b.waiting = nil
	}
}

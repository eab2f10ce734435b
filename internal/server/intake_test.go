package server

import (
	"errors"
	"fmt"
	"log/slog"
	"math/big"
	"slices"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/policy"
)

// addedIDs stands in for the engine. It needs no lock if intake hands over one batch at a time.
type addedIDs []string

func (a *addedIDs) Add(_ uint64, items []bundler.Item) {
	for _, item := range items {
		*a = append(*a, item.ID)
	}
}

// desk is an intake on a real journal, with the test in the engine's place.
type desk struct {
	*leader
	t     *testing.T
	added addedIDs
}

func newDesk(t *testing.T, rules *policy.Policy, calls int) *desk {
	store, err := journal.Open(t.Context(), journal.Options{Identity: journal.Identity{ChainID: 1}, StateDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	s := &Server{log: slog.New(slog.DiscardHandler)}
	s.metrics = newMetrics(s)
	d := &desk{t: t, leader: &leader{server: s, journal: store, queue: newQueue()}}
	d.intake = newIntake(store, &d.added, d.queue, rules, Load{calls, 1 << 30})
	return d
}

func payment(id, order string, wei int64) *call.Call {
	return &call.Call{ID: id, Order: order, Steps: []call.Step{{To: common.Address{1}, Value: big.NewInt(wei)}}}
}

// batch decides on requests as if they had arrived together, and returns their refusals.
func (d *desk) batch(requests ...[]*call.Call) (refusals []error) {
	d.t.Helper()
	var submissions []*submission
	for _, calls := range requests {
		submissions = append(submissions, &submission{calls: calls})
	}
	if err := d.intake.flush(submissions); err != nil {
		d.t.Fatal(err)
	}
	for _, s := range submissions {
		refusals = append(refusals, s.refusal)
	}
	return refusals
}

// conclude gives every waiting call an outcome.
func (d *desk) conclude(status call.Status) {
	d.t.Helper()
	var entries []journal.Entry
	for _, waiting := range d.journal.State().Waiting {
		entries = append(entries, journal.Entry{Ref: waiting.Ref, Result: call.Result{Status: status}})
	}
	outcomes, err := d.journal.Commit(d.t.Context(), journal.Record{Finished: entries})
	if err != nil {
		d.t.Fatal(err)
	}
	d.finished(outcomes)
}

func (d *desk) wantAdded(ids ...string) {
	d.t.Helper()
	if !slices.Equal(d.added, ids) {
		d.t.Fatalf("the engine was given %q, want %q", d.added, ids)
	}
	d.added = nil
}

func TestTheEngineGetsCallsInTheJournalsOrder(t *testing.T) {
	d := newDesk(t, nil, 1000)
	var posting sync.WaitGroup
	for i := range 400 {
		posting.Go(func() {
			if err := d.intake.submit(&submission{calls: []*call.Call{payment(fmt.Sprint(i/2), "key", 1)}}); err != nil {
				t.Error(err)
			}
		})
	}
	posting.Wait()
	var journaled []string
	for _, entry := range d.journal.State().Waiting {
		journaled = append(journaled, entry.ID)
	}
	if len(journaled) != 200 {
		t.Fatalf("%d calls were journaled, want 200", len(journaled))
	}
	d.wantAdded(journaled...)
}

func TestRequestsInOneBatchSeeEachOther(t *testing.T) {
	rules, err := policy.Parse(`{"caps":[{"asset":"native","per_day":"10"}]}`)
	if err != nil {
		t.Fatal(err)
	}
	d := newDesk(t, rules, 3)
	refusals := d.batch(
		[]*call.Call{payment("a", "", 6)},
		[]*call.Call{payment("b", "", 1), payment("a", "", 5)},
		[]*call.Call{payment("c", "", 5)},
		[]*call.Call{payment("a", "", 6), payment("b", "", 4)},
		[]*call.Call{payment("d", "", 0), payment("e", "", 0)},
		[]*call.Call{payment("e", "", 0)},
	)
	if refusals[0] != nil || !errors.As(refusals[1], new(*conflictError)) || !errors.As(refusals[2], new(*policy.ViolationError)) ||
		refusals[3] != nil || !errors.As(refusals[4], new(*fullError)) || refusals[5] != nil {
		t.Fatalf("refusals: %q", refusals)
	}
	d.wantAdded("a", "b", "e")

	d.conclude(call.Succeeded)
	if d.queue.load() != (Load{}) || len(d.queue.orders) > 0 || d.queue.longestWait() > 0 {
		t.Fatalf("the queue still holds %+v", d.queue.load())
	}
}

func TestOnlyARejectedCallThatNothingOvertookIsTriedAgain(t *testing.T) {
	first, second := []*call.Call{payment("first", "key", 1)}, []*call.Call{payment("second", "key", 1)}
	for name, c := range map[string]struct {
		status call.Status
		then   func(*desk)
		want   []string
	}{
		"rejected":                {call.Rejected, func(d *desk) { d.batch(first, first) }, []string{"first"}},
		"with its successor":      {call.Rejected, func(d *desk) { d.batch(slices.Concat(first, second)) }, []string{"first", "second"}},
		"successor in the batch":  {call.Rejected, func(d *desk) { d.batch(second, first) }, []string{"second"}},
		"successor pending":       {call.Rejected, func(d *desk) { d.batch(second); d.batch(first) }, []string{"second"}},
		"successor ran":           {call.Rejected, func(d *desk) { d.batch(second); d.conclude(call.Reverted); d.batch(first) }, []string{"second"}},
		"successor was cancelled": {call.Rejected, func(d *desk) { d.batch(second); d.conclude(call.Cancelled); d.batch(first) }, []string{"second", "first"}},
		"reverted":                {call.Reverted, func(d *desk) { d.batch(first) }, nil},
		"expired":                 {call.Expired, func(d *desk) { d.batch(first) }, nil},
		"unknown":                 {call.Unknown, func(d *desk) { d.batch(first) }, nil},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t, nil, 10)
			d.batch(first)
			d.wantAdded("first")
			d.conclude(c.status)
			c.then(d)
			d.wantAdded(c.want...)
		})
	}
}

func TestARowOfAnUnfinishedFileIsNotPromisedAnOutcome(t *testing.T) {
	d, row := newDesk(t, nil, 10), payment("row", "", 1)
	signed := &journal.Operation{Calls: []journal.SignedCall{{Ref: journal.Ref{Key: journal.Key{ID: row.ID}, Run: 1, Content: row.Content()}}}}
	if _, err := d.journal.Commit(t.Context(), journal.Record{RunStarted: &journal.Run{ID: 1}}, journal.Record{Signed: signed}); err != nil {
		t.Fatal(err)
	}
	if conflict, ok := errors.AsType[*conflictError](d.batch([]*call.Call{row})[0]); !ok || conflict.how != pendingInFile {
		t.Fatalf("got %v", conflict)
	}
}

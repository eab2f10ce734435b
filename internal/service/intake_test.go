package service

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/big"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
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

func (*addedIDs) Cancel(context.Context, ...journal.Key) error { return nil }

// intakeFixture is an intake on a real journal, with the test in the engine's place.
type intakeFixture struct {
	*leader
	t     *testing.T
	added addedIDs
}

func newIntakeFixture(t *testing.T, rules *policy.Policy, calls int) *intakeFixture {
	store, err := journal.Open(t.Context(), journal.Options{Identity: journal.Identity{ChainID: 1}, StateDir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	s := &Service{cfg: Config{Logger: slog.New(slog.DiscardHandler)}, serving: ServeOptions{Observer: noObserver{}}}
	f := &intakeFixture{t: t, leader: &leader{service: s, journal: store, queue: newQueue()}}
	f.intake = newIntake(store, &f.added, f.queue, Config{Policy: rules}, admission.Load{Calls: calls, Bytes: 1 << 30})
	return f
}

func payment(id, order string, wei int64) *call.Call {
	return &call.Call{ID: id, Order: order, Steps: []call.Step{{To: common.Address{1}, Value: big.NewInt(wei)}}}
}

// batch decides on requests as if they had arrived together, and returns their refusals.
func (f *intakeFixture) batch(requests ...[]*call.Call) (refusals []error) {
	f.t.Helper()
	var batch []*pendingRequest
	for _, calls := range requests {
		batch = append(batch, &pendingRequest{Request: Request{Calls: calls}})
	}
	if err := f.intake.flush(batch); err != nil {
		f.t.Fatal(err)
	}
	for _, s := range batch {
		refusals = append(refusals, s.refusal)
	}
	return refusals
}

// finishAll gives every waiting call an outcome.
func (f *intakeFixture) finishAll(status call.Status) {
	f.t.Helper()
	var entries []journal.Entry
	for _, waiting := range f.journal.State().Waiting {
		entries = append(entries, journal.Entry{Ref: waiting.Ref, Result: call.Result{Status: status}})
	}
	outcomes, err := f.journal.Commit(f.t.Context(), journal.Record{Finished: entries})
	if err != nil {
		f.t.Fatal(err)
	}
	f.finished(outcomes)
}

func (f *intakeFixture) wantAdded(ids ...string) {
	f.t.Helper()
	if !slices.Equal(f.added, ids) {
		f.t.Fatalf("the engine was given %q, want %q", f.added, ids)
	}
	f.added = nil
}

func TestTheEngineGetsCallsInTheJournalsOrder(t *testing.T) {
	f := newIntakeFixture(t, nil, 1000)
	var posting sync.WaitGroup
	for i := range 400 {
		posting.Go(func() {
			if _, err := f.intake.Accept(t.Context(), Request{Calls: []*call.Call{payment(fmt.Sprint(i/2), "key", 1)}}); err != nil {
				t.Error(err)
			}
		})
	}
	posting.Wait()
	var journaled []string
	for _, entry := range f.journal.State().Waiting {
		journaled = append(journaled, entry.ID)
	}
	if len(journaled) != 200 {
		t.Fatalf("%d calls were journaled, want 200", len(journaled))
	}
	f.wantAdded(journaled...)
}

func TestRequestsInOneBatchSeeEachOther(t *testing.T) {
	rules, err := policy.Parse(`{"caps":[{"asset":"native","per_day":"10"}]}`)
	if err != nil {
		t.Fatal(err)
	}
	f := newIntakeFixture(t, rules, 3)
	refusals := f.batch(
		[]*call.Call{payment("a", "", 6)},
		[]*call.Call{payment("b", "", 1), payment("a", "", 5)},
		[]*call.Call{payment("c", "", 5)},
		[]*call.Call{payment("a", "", 6), payment("b", "", 4)},
		[]*call.Call{payment("d", "", 0), payment("e", "", 0)},
		[]*call.Call{payment("e", "", 0)},
	)
	if refusals[0] != nil || !errors.As(refusals[1], new(*admission.ConflictError)) || !errors.As(refusals[2], new(*policy.ViolationError)) ||
		refusals[3] != nil || !errors.As(refusals[4], new(*admission.QueueFullError)) || refusals[5] != nil {
		t.Fatalf("refusals: %q", refusals)
	}
	f.wantAdded("a", "b", "e")

	f.finishAll(call.Succeeded)
	if f.queue.load() != (admission.Load{}) || len(f.queue.orders) > 0 || f.queue.longestWait() > 0 {
		t.Fatalf("the queue still holds %+v", f.queue.load())
	}
}

func TestOnlyARejectedCallThatNothingOvertookIsTriedAgain(t *testing.T) {
	first, second := []*call.Call{payment("first", "key", 1)}, []*call.Call{payment("second", "key", 1)}
	for name, c := range map[string]struct {
		status call.Status
		then   func(*intakeFixture)
		want   []string
	}{
		"rejected":                {call.Rejected, func(f *intakeFixture) { f.batch(first, first) }, []string{"first"}},
		"with its successor":      {call.Rejected, func(f *intakeFixture) { f.batch(slices.Concat(first, second)) }, []string{"first", "second"}},
		"successor in the batch":  {call.Rejected, func(f *intakeFixture) { f.batch(second, first) }, []string{"second"}},
		"successor pending":       {call.Rejected, func(f *intakeFixture) { f.batch(second); f.batch(first) }, []string{"second"}},
		"successor ran":           {call.Rejected, func(f *intakeFixture) { f.batch(second); f.finishAll(call.Reverted); f.batch(first) }, []string{"second"}},
		"successor was cancelled": {call.Rejected, func(f *intakeFixture) { f.batch(second); f.finishAll(call.Cancelled); f.batch(first) }, []string{"second", "first"}},
		"reverted":                {call.Reverted, func(f *intakeFixture) { f.batch(first) }, nil},
		"expired":                 {call.Expired, func(f *intakeFixture) { f.batch(first) }, nil},
		"unknown":                 {call.Unknown, func(f *intakeFixture) { f.batch(first) }, nil},
	} {
		t.Run(name, func(t *testing.T) {
			f := newIntakeFixture(t, nil, 10)
			f.batch(first)
			f.wantAdded("first")
			f.finishAll(c.status)
			c.then(f)
			f.wantAdded(c.want...)
		})
	}
}

func TestARowOfAnUnfinishedFileIsNotPromisedAnOutcome(t *testing.T) {
	f, row := newIntakeFixture(t, nil, 10), payment("row", "", 1)
	signed := &journal.Operation{Calls: []journal.SignedCall{{Ref: journal.Ref{Key: journal.Key{ID: row.ID}, Run: 1, Content: row.Content()}}}}
	if _, err := f.journal.Commit(t.Context(), journal.Record{RunStarted: &journal.Run{ID: 1}}, journal.Record{Signed: signed}); err != nil {
		t.Fatal(err)
	}
	if conflict, ok := errors.AsType[*admission.ConflictError](f.batch([]*call.Call{row})[0]); !ok || conflict.Verdict != admission.HeldByRun {
		t.Fatalf("got %v", conflict)
	}
}

func TestIntakeRefusesWhatAFrontEndLetsThrough(t *testing.T) {
	f := newIntakeFixture(t, nil, 10)
	accept := func(c *call.Call) error {
		_, err := f.intake.Accept(t.Context(), Request{Calls: []*call.Call{payment("good", "", 1), c}})
		return err
	}
	long := strings.Repeat("x", call.MaxNameBytes+1)
	for _, c := range []*call.Call{payment("", "", 1), payment("good", "", 2), payment(long, "", 1), payment("\xff", "", 1), payment("a", long, 1)} {
		if refusal, ok := errors.AsType[*admission.CallError](accept(c)); !ok || refusal.Index != 1 {
			t.Errorf("the id %.9q with the order key %.9q got %v", c.ID, c.Order, refusal)
		}
	}
	if err := accept(&call.Call{ID: "a", Steps: []call.Step{{To: contracts.EntryPointAddress}}}); !errors.Is(err, callfile.ErrEntryPoint) {
		t.Errorf("a call to the EntryPoint got %v", err)
	}
	f.wantAdded()
}

// emptyChain has no contracts.
type emptyChain struct{ callfile.Chain }

func (emptyChain) Code(_ context.Context, addresses []common.Address, _ chain.At) ([][]byte, error) {
	return make([][]byte, len(addresses)), nil
}

func TestAPendingCallOfTheSameOrderKeyMayDeployATarget(t *testing.T) {
	f := newIntakeFixture(t, nil, 10)
	f.intake.targets = callfile.NewTargets(emptyChain{}, common.Address{9})
	use := func(id, order string) (*Receipt, error) {
		c := &call.Call{ID: id, Order: order, Steps: []call.Step{{To: common.Address{2}, Data: []byte{1}}}}
		return f.intake.Accept(t.Context(), Request{Calls: []*call.Call{c}})
	}
	wantRefused := func(id, order string) {
		t.Helper()
		if _, err := use(id, order); !errors.As(err, new(*callfile.CallError)) {
			t.Fatalf("%s: got %v", id, err)
		}
	}
	wantRefused("early", "key")
	f.batch([]*call.Call{payment("deploy", "key", 1), payment("unordered", "", 1)})
	wantRefused("other key", "other")
	wantRefused("no key", "")
	if _, err := use("use", "key"); err != nil || !f.journal.State().Waiting[2].Call.Steps[0].NeedsCode {
		t.Fatalf("the call behind the deployment was not accepted as needing code: %v", err)
	}
	f.finishAll(call.Reverted)
	wantRefused("late", "key")
	if receipt, err := use("use", "key"); err != nil || receipt.Results[0].Status != call.Reverted {
		t.Fatalf("the repeat got %v, %v", receipt, err)
	}
}

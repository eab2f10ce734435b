package admission

import (
	"slices"
	"testing"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// oneRow is a Source of one call.
type oneRow struct{ row *call.Call }

func (oneRow) Len() int              { return 1 }
func (o oneRow) Call(int) *call.Call { return o.row }

func fileVerdict(t *testing.T, store *journal.Journal, presented *call.Call, c ruleCase) string {
	state := store.State()
	unfinished, err := UnfinishedRuns(state, "file")
	if err != nil {
		t.Fatal(err)
	}
	asked := Rerun{Batch: c.batch, Resume: c.resume, RetryFailed: c.retryFailed}
	submission, err := Identify(oneRow{presented}, call.Digest{}, asked, unfinished, state.LastRun)
	if err != nil {
		t.Fatal(err)
	}
	for entry, err := range store.Find(t.Context(), journal.Filter{Batch: &c.batch}) {
		if err != nil {
			t.Fatal(err)
		}
		submission.NoteBatchBegan(entry)
	}
	entries, order := lookUp(t, store, presented)
	return submission.Decide(presented, entries, order).Verdict.String()
}

func httpVerdict(t *testing.T, store *journal.Journal, presented *call.Call) string {
	entries, order := lookUp(t, store, presented)
	state := store.State()
	order.Queued = presented.Order != "" && slices.ContainsFunc(slices.Concat(state.Waiting, state.Carried), func(entry journal.Entry) bool {
		return entry.Origin() == journal.OriginService && entry.Order == presented.Order
	})
	return RequestRules(call.Scope{}).Decide(presented, entries, order).Verdict.String()
}

func lookUp(t *testing.T, store *journal.Journal, c *call.Call) ([]journal.Entry, OrderHistory) {
	entries, err := store.Lookup(t.Context(), []string{c.ID})
	if err != nil {
		t.Fatal(err)
	}
	lastRan, err := store.LastRan(t.Context(), []string{c.Order})
	if err != nil {
		t.Fatal(err)
	}
	return entries[0], OrderHistory{LastRan: lastRan[0]}
}

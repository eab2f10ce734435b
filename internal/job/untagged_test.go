package job

import (
	"context"
	"errors"
	"fmt"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// recovered enters the rows as adopting would, under placeholders if they have a batch and otherwise untagged.
func (f *fixture) recovered(text, batch string, block uint64) {
	history := f.open()
	run := history.State().LastRun + 1
	revised := &journal.Revised{Placement: call.Placement{Lane: 2, Sequence: block, OpHash: common.Hash{byte(block)}, Block: block, BlockTime: block * 86400}}
	for i, c := range sheetOf(text) {
		key := journal.Key{ID: fmt.Sprint(block, "-", i), Batch: journal.UntaggedBatch}
		if batch != "" {
			key = journal.Key{ID: call.TagOf(c.ID).Placeholder(), Batch: call.TagOf(batch).Placeholder()}
		}
		ref := journal.Ref{Key: key, Run: run, Content: c.Content()}
		revised.Entries = append(revised.Entries, journal.Entry{Ref: ref, Result: call.Result{Status: call.Succeeded}, Payment: c.Payment(), Recovered: true})
	}
	records := []journal.Record{{RunStarted: &journal.Run{ID: run}}, {RunEnded: run}, {Revised: revised}}
	if _, err := history.Commit(context.Background(), records...); err != nil {
		f.t.Fatalf("entering recovered calls: %v", err)
	}
}

func TestRecoveredCallsAreNeitherPaidAgainNorTakenForOthers(t *testing.T) {
	type attempt struct {
		rows    string
		flags   admission.Rerun
		since   uint64
		refusal admission.Verdict
		pays    int
	}
	jan, feb := admission.Rerun{Batch: "jan", Resume: true}, admission.Rerun{Batch: "feb", Resume: true}
	janIsDone, febIsDone := admission.Rerun{Batch: "jan", AssumeDone: true}, admission.Rerun{Batch: "feb", AssumeDone: true}
	for name, c := range map[string]struct {
		first, second string // what was recovered from blocks 5 and 35
		batch         string
		attempts      []attempt
	}{
		"half of a batch, untagged": {first: "a b", attempts: []attempt{
			{rows: "a b c d", flags: jan, refusal: admission.InDoubt},
			{rows: "a b c d", flags: janIsDone, pays: 2},
			{rows: "a b c d", flags: jan},
			{rows: "a b c d", flags: feb, pays: 4},
		}},
		"a corrected row of an untagged batch": {first: ":a=1 :b", attempts: []attempt{
			{rows: ":a=2 :b", flags: janIsDone, refusal: admission.Correction},
			{rows: ":a=1 :b :a=3", flags: janIsDone, pays: 1},
		}},
		"one untagged call stands for one row": {first: "x:a", attempts: []attempt{
			{rows: "x:a", flags: admission.Rerun{Resume: true}},
			{rows: "x:a y:a", flags: admission.Rerun{Resume: true}, pays: 1},
		}},
		"last month and half of this one, untagged": {first: "a b c d", second: "a b", attempts: []attempt{
			{rows: "a b c d", flags: febIsDone, refusal: admission.PaidOftener},
			{rows: "a b c d", flags: admission.Rerun{Resume: true}, refusal: admission.PaidOftener},
			{rows: "a b c d", flags: feb, since: 30, refusal: admission.InDoubt},
			{rows: "a b c d", flags: febIsDone, since: 30, pays: 2},
		}},
		"saying that calls are older holds for one run": {first: "a b", attempts: []attempt{
			{rows: "a b", flags: feb, since: 30, pays: 2},
			{rows: "a b", flags: jan, refusal: admission.InDoubt},
		}},
		"tagged": {first: "x:a b", batch: "jan", attempts: []attempt{
			{rows: "x:a b", flags: admission.Rerun{Batch: "jan"}, refusal: admission.SentBefore},
			{rows: "y:a b", flags: jan, refusal: admission.Renamed},
			{rows: "x:a y:a b", flags: jan, pays: 1},
			{rows: "x:a b", flags: feb, pays: 2},
		}},
		"a row above one that ran with its order key": {first: "b/k", batch: "jan", attempts: []attempt{
			{rows: "a/k b/k c/k d", flags: jan, pays: 2},
		}},
	} {
		f := newFixture(t)
		f.recovered(c.first, c.batch, 5)
		f.recovered(c.second, c.batch, 35)
		for i, a := range c.attempts {
			f.paid, f.since = nil, a.since
			_, err := f.submit(a.rows, a.flags)
			refusal, _ := errors.AsType[*admission.RerunError](err)
			if refused := refusal != nil && refusal.Verdict == a.refusal; len(f.paid) != a.pays || !refused && (err != nil || a.refusal.Refuses()) {
				t.Errorf("%s, attempt %d: %d were paid, want %d: %v", name, i+1, len(f.paid), a.pays, err)
			}
		}
	}
}

package server

import (
	"errors"
	"testing"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/journal"
)

func fileVerdict(t *testing.T, store *journal.Journal, presented *call.Call, c ruleCase) string {
	verdict, err := job.VerdictOf(t.Context(), store, presented, job.Rerun{Batch: c.batch, Resume: c.resume, RetryFailed: c.retryFailed})
	if err != nil {
		t.Fatal(err)
	}
	return verdict
}

func httpVerdict(t *testing.T, store *journal.Journal, presented *call.Call) string {
	state, waiting := store.State(), newQueue()
	for _, entry := range append(state.Carried, state.Waiting...) {
		if entry.Call != nil {
			waiting.add(entry, origin{})
		}
	}
	var added addedIDs
	posted := &submission{calls: []*call.Call{presented}}
	err := newIntake(store, &added, waiting, nil, Load{10, 1 << 20}).submit(posted)
	if conflict, ok := errors.AsType[*conflictError](err); ok {
		return map[string]string{otherContent: "other content", pendingInFile: "held by a run"}[conflict.how]
	}
	switch {
	case err != nil:
		return err.Error()
	case len(added) > 0:
		return "send"
	case posted.standings[0].entry.Status == call.Pending:
		return "await"
	case posted.standings[0].entry.Status == call.Rejected:
		return "superseded"
	default:
		return "keep"
	}
}

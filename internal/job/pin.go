package job

import (
	"context"
	"errors"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// VerdictOf names what would become of a file of one row, for the table that compares the rules
// for files with those for HTTP.
func VerdictOf(ctx context.Context, history *journal.Journal, row *call.Call, flags Rerun) (string, error) {
	state := history.State()
	open, err := openRuns(state, KindFile)
	if err != nil {
		return "", err
	}
	who, err := identify(Calls{row}, call.Digest{}, flags, open, state.LastRun)
	if err != nil {
		return "", err
	}
	plan, err := makePlan(ctx, history, Calls{row}, who)
	if refusal, ok := errors.AsType[*RerunError](err); ok {
		return map[verdict]string{sentBefore: "sent before", otherContent: "other content", heldByService: "held by the service"}[refusal.verdict], nil
	}
	switch {
	case err != nil:
		return "", err
	case plan.Superseded > 0:
		return "superseded", nil
	case len(plan.Send) > 0:
		return "send", nil
	case len(plan.Signed) > 0:
		return "await", nil
	default:
		return "keep", nil
	}
}

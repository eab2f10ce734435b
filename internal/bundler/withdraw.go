package bundler

import (
	"context"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/journal"
)

// Withdraw is Drain for some rows of a run. Those in no operation leave the engine with no outcome, and the rest
// are not sent again if their operation does not run them. Once it has returned, none of them can run unless the
// journal shows it as signed.
func (e *Engine) Withdraw(keys []journal.Key) {
	// No outcome may be on its way to the journal for a row that leaves. This fails only in an engine that
	// can journal nothing more, and so sends nothing new.
	leave := func(s *state, _ time.Time) { s.calls.leaveToFile(keys) }
	if e.store.holdAndCommit(context.Background(), leave, func(*state, time.Time) change { return change{} }) != nil {
		return
	}
	for {
		var signing bool
		changed, stopped := e.store.watch(func(s *state, _ time.Time) {
			signing = slices.ContainsFunc(s.ops.all(), (*operation).draftsWithdrawnRow)
		})
		if !signing || stopped != nil {
			return
		}
		<-changed
	}
}

func (op *operation) draftsWithdrawnRow() bool {
	return op.stage == opDrafted && slices.ContainsFunc(op.pending, func(c *pendingCall) bool { return c.leftToFile })
}

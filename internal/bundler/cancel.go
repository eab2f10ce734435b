package bundler

import (
	"context"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// Cancel withdraws calls. An unsigned one is durably cancelled on return. A signed one stays
// pending while an empty operation competes for its slot, and may yet run.
func (e *Engine) Cancel(ctx context.Context, keys ...journal.Key) error {
	return e.transact(ctx, func() []journal.Record {
		unsigned := e.calls.requestCancel(keys)
		e.ops.voidCancelled(time.Now())
		return e.conclude(unsigned, slices.Repeat([]call.Result{{Status: call.Cancelled, Reason: cancelledByUser}}, len(unsigned)))
	}, func() {})
}

// CancelRun has every signed operation of a run voided. Call it before Run, so that none of them
// is sent again first.
func (e *Engine) CancelRun(run uint64) {
	e.update(func() {
		e.calls.requestCancel(e.calls.keysOfRun(run))
		e.ops.voidCancelled(time.Now())
	})
}

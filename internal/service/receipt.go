package service

import (
	"context"

	"github.com/sei-lanes/lanes/internal/call"
)

// Receipt is the answer to a request that was accepted.
type Receipt struct {
	// Results has one result for each of the request's calls, as of its acceptance or the last Wait.
	Results []Result

	queued []*queuedCall // nil for a call that had its outcome already, or was spooled
	intake *Intake
}

// Wait brings Results up to date once every call has its outcome, ctx has ended, or the leader has
// stopped. It reports whether every call has its outcome.
func (r *Receipt) Wait(ctx context.Context) (complete bool) {
	defer r.watchSpooled(ctx)()
	for i, queued := range r.queued {
		if queued == nil || r.Results[i].Status != call.Pending {
			continue
		}
		select {
		case <-queued.done:
		case <-r.intake.stopped:
		case <-ctx.Done():
		}
	}
	complete = true
	for i, queued := range r.queued {
		if queued != nil && queued.isDone() {
			r.Results[i].Result = queued.outcome
		}
		complete = complete && r.Results[i].Status != call.Pending
	}
	return complete
}

// watchSpooled fills in queued for the calls that were spooled, until stop is called. They take memory only while
// somebody waits for them.
func (r *Receipt) watchSpooled(ctx context.Context) (stop func()) {
	var watched []int
	var ids []string
	for i, result := range r.Results {
		if r.queued[i] == nil && result.Status == call.Pending {
			r.queued[i] = r.intake.queue.watch(keyOf(result.Scope, result.ID))
			watched, ids = append(watched, i), append(ids, result.ID)
		}
	}
	// Some may have finished already. If the journal cannot say, they are reported as pending, which is safe.
	found, _ := r.intake.journal.Lookup(ctx, ids)
	for at, entries := range found {
		if result := &r.Results[watched[at]]; entryIn(result.Scope.Stored(), entries) != nil {
			result.Result = entryIn(result.Scope.Stored(), entries).Result
		}
	}
	return func() {
		for _, i := range watched {
			r.intake.queue.unwatch(keyOf(r.Results[i].Scope, r.Results[i].ID), r.queued[i])
			r.queued[i] = nil
		}
	}
}

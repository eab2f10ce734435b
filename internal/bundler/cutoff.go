package bundler

import (
	"container/heap"
	"context"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
)

// A call that is still unsigned at its cutoff is given up. It has one if it has a deadline, or once a later call
// has superseded it.

// Superseded is the reason of a call that a later one has cancelled.
const Superseded = "superseded by a later call with its order key"

// supersedeGrace is how long a superseded call may still be signed, if it is about to be. Without that, calls
// that came faster than they can be simulated would each lose to the next, and none would land.
const supersedeGrace = time.Second

// setDeadline lets this machine's clock expire a call that cannot be sent in time. A deadline that seems to
// have passed already is left to the chain, whose clock may be another.
func (c *pendingCall) setDeadline(now time.Time) {
	if c.cutoff.IsZero() && c.Call != nil && c.Call.Deadline > uint64(now.Unix()) && c.Call.Deadline < 1<<40 {
		c.cutoff = time.Unix(int64(c.Call.Deadline)+1, 0)
	}
}

// supersede gives a cutoff to the earlier calls of an order key. A packed one is given up only if its
// operation does not run it.
func (q *callQueue) supersede(order string, flowing bool, now time.Time) {
	for _, c := range q.backlog.takeMembers(order) {
		cutoff := now
		if flowing && (c.stage == callSimulating || c.stage == callReady) {
			cutoff = now.Add(supersedeGrace)
		}
		if c.cutoff.IsZero() || cutoff.Before(c.cutoff) {
			q.cutoffs.remove(c)
			c.cutoff, c.superseded = cutoff, true
			q.trackCutoff(c)
		}
	}
}

// trackCutoff keeps a call among the cutoffs for as long as it has one and is unsigned.
func (q *callQueue) trackCutoff(c *pendingCall) {
	if c.cutoff.IsZero() || c.stage >= callPacked {
		q.cutoffs.remove(c)
	} else if c.cutoffPlace == 0 {
		heap.Push(&q.cutoffs, c)
	}
}

// untilCutoff is not positive while a call is waiting to be given up. Nothing is simulated or packed meanwhile,
// so no call can run before it is durable that those it superseded never will.
func (q *callQueue) untilCutoff(now time.Time) time.Duration {
	if len(q.cutoffs) == 0 {
		return time.Hour
	}
	return q.cutoffs[0].cutoff.Sub(now)
}

// withdrawOverdue holds back the calls whose cutoffs have come, and returns them for their outcomes to be journaled.
func (q *callQueue) withdrawOverdue(now time.Time) (withdrawn []*pendingCall) {
	for q.untilCutoff(now) <= 0 {
		c := q.cutoffs[0]
		q.move(c, callWithdrawn)
		withdrawn = append(withdrawn, c)
	}
	return withdrawn
}

func (c *pendingCall) outcomeAtCutoff() call.Result {
	if c.superseded {
		return call.Result{Status: call.Cancelled, Reason: Superseded}
	}
	return call.Result{Status: call.Expired, Reason: "its deadline passed before it could be sent"}
}

// enforceCutoffs needs no node, so it also runs while the engine cannot reach one.
func (e *Engine) enforceCutoffs(ctx context.Context) error {
	for ctx.Err() == nil {
		var wait time.Duration
		e.store.locked(func(s *state, now time.Time) { wait = s.calls.untilCutoff(now) })
		if wait > 0 {
			sleep(ctx, wait, e.cutoffSoon)
			continue
		}
		overdue := func(s *state, now time.Time) []*pendingCall { return s.calls.withdrawOverdue(now) }
		if err := e.withdraw(ctx, overdue, (*pendingCall).outcomeAtCutoff); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// byCutoff is a heap in which each call knows its place.
type byCutoff []*pendingCall

func (h byCutoff) Len() int { return len(h) }

func (h byCutoff) Less(i, j int) bool {
	order := h[i].cutoff.Compare(h[j].cutoff)
	return order < 0 || order == 0 && h[i].arrival < h[j].arrival
}

func (h byCutoff) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].cutoffPlace, h[j].cutoffPlace = i+1, j+1
}

func (h *byCutoff) Push(c any) {
	*h = append(*h, c.(*pendingCall))
	c.(*pendingCall).cutoffPlace = len(*h)
}

func (h *byCutoff) Pop() any {
	c := (*byArrival)(h).Pop().(*pendingCall)
	c.cutoffPlace = 0
	return c
}

func (h *byCutoff) remove(c *pendingCall) {
	if c.cutoffPlace > 0 {
		heap.Remove(h, c.cutoffPlace-1)
	}
}

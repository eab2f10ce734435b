package bundler

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/packing"
)

// callQueue holds every call that has no outcome yet, and moves each from stage to stage. This file
// has how calls enter and leave. queue_simulate.go and queue_pack.go have the stages in between.
type callQueue struct {
	byKey    map[journal.Key]*pendingCall
	arrivals uint64
	packed   int // calls in that stage
	rows     int // calls of runs
	// reporting counts the finished calls that OnFinished has yet to be told of, and reportingRows those of runs.
	reporting, reportingRows int

	backlog      backlog
	awaitingSafe []*pendingCall
	simulations  []*simulation
	averageGas   uint64 // of the calls in the latest simulation
	ready        [priorities][]segment
	readyGas     uint64
	unaffordable []*pendingCall
	deferred     []deferral
	cutoffs      byCutoff
	// lastUrgent is when an urgent call last came.
	lastUrgent time.Time
	// sharesTx holds the functions whose calls have been seen to work together in one transaction.
	sharesTx map[packing.Function]bool
	// lastReturn is when a call last came back from an operation, to be sent again.
	lastReturn time.Time
	// pins holds the order keys whose last operation is in a block that is not safe yet.
	pins map[string]pin
}

func newCallQueue() callQueue {
	return callQueue{
		byKey: map[journal.Key]*pendingCall{}, backlog: newBacklog(), averageGas: packing.AssumedCallGas,
		sharesTx: map[packing.Function]bool{}, pins: map[string]pin{},
	}
}

// busy reports whether any call has yet to get its outcome.
func (q *callQueue) busy() bool { return len(q.byKey) > 0 }

// unpacked counts the calls that are in no operation. A call counts until its outcome is reported.
func (q *callQueue) unpacked() int { return len(q.byKey) - q.packed + q.reporting }

// add queues a call, unless its key is here already. Flowing says that nothing keeps the engine from sending.
func (q *callQueue) add(c *pendingCall, flowing bool, now time.Time) {
	if q.byKey[c.Key] != nil {
		return
	}
	if c.Call != nil && c.Call.Supersede {
		q.supersede(c.Order, flowing, now)
	}
	if c.urgent() {
		q.lastUrgent = now
	}
	q.register(c, now)
	q.backlog.add(c)
}

// register gives a call its place in the order of arrival. The caller puts it in a stage.
func (q *callQueue) register(c *pendingCall, now time.Time) {
	q.arrivals++
	q.rows += c.rows()
	c.arrival, c.stage, c.cutoffPlace, q.byKey[c.Key] = q.arrivals, callQueued, 0, c
	c.setDeadline(now)
	q.trackCutoff(c)
}

// forget is how a call leaves. Whichever list still holds it discards it.
func (q *callQueue) forget(c *pendingCall) {
	q.move(c, callFinished)
	q.rows -= c.rows()
	delete(q.byKey, c.Key)
}

// restorePacked registers a member of a journaled operation. Known is what the engine has under its key, or nil.
func (q *callQueue) restorePacked(signed journal.SignedCall, known *pendingCall, now time.Time) *pendingCall {
	c := known
	if c == nil || c.Content != signed.Content {
		c = newPendingCall(0, Item{Ref: signed.Ref})
	}
	c.cancelled = c.cancelled || signed.Cancelled
	q.register(c, now)
	q.backlog.markActive(c)
	q.move(c, callPacked)
	return c
}

// unfinished lists the calls that have no outcome, in the order of arrival.
func (q *callQueue) unfinished() []*pendingCall {
	return slices.SortedFunc(maps.Values(q.byKey), func(a, b *pendingCall) int { return cmp.Compare(a.arrival, b.arrival) })
}

// move is the one place where a call's stage changes. A dropped call can only finish.
func (q *callQueue) move(c *pendingCall, to callStage) {
	if c.dropped() && to != callFinished {
		return
	}
	if c.stage == callPacked {
		q.packed--
	}
	if c.stage = to; to == callPacked {
		q.packed++
	}
	q.trackCutoff(c)
}

// requeue returns calls to the backlog.
func (q *callQueue) requeue(calls ...*pendingCall) {
	for _, c := range calls {
		q.move(c, callQueued)
		q.backlog.putBack(c)
	}
}

// requeueIf returns to the backlog those of the calls that may now go, and gives back the rest.
func (q *callQueue) requeueIf(setAside []*pendingCall, mayGo func(*pendingCall) bool) []*pendingCall {
	return slices.DeleteFunc(setAside, func(c *pendingCall) bool {
		leaves := c.dropped() || mayGo(c)
		if leaves {
			q.requeue(c)
		}
		return leaves
	})
}

// discardDropped removes the dropped calls from a list, so that later calls with their order keys may go.
func (q *callQueue) discardDropped(calls []*pendingCall) []*pendingCall {
	return slices.DeleteFunc(calls, func(c *pendingCall) bool {
		if c.dropped() {
			q.backlog.release(c)
		}
		return c.dropped()
	})
}

// requestCancel marks the packed calls among keys. It holds the others back from being packed, and
// returns them for their cancellation to be journaled.
func (q *callQueue) requestCancel(keys []journal.Key) (withdrawn []*pendingCall) {
	for _, key := range keys {
		switch c := q.byKey[key]; {
		case c == nil || c.dropped():
		case c.stage == callPacked:
			c.cancelled = true
		default:
			q.move(c, callWithdrawn)
			withdrawn = append(withdrawn, c)
		}
	}
	return withdrawn
}

// leaveToFile forgets the rows among keys that are in no operation, and marks the others.
func (q *callQueue) leaveToFile(keys []journal.Key) {
	for _, key := range keys {
		switch c := q.byKey[key]; {
		case c == nil:
		case c.stage == callPacked:
			c.leftToFile = true
		default:
			q.forget(c)
		}
	}
}

// keysOfRun lists the packed calls of a run.
func (q *callQueue) keysOfRun(run uint64) (keys []journal.Key) {
	for key, c := range q.byKey {
		if c.Run == run && c.stage == callPacked {
			keys = append(keys, key)
		}
	}
	return keys
}

// finish forgets calls whose outcomes are durable. This comes before the outcomes are reported,
// because whoever hears of one may add its key again.
func (q *callQueue) finish(calls []*pendingCall) {
	for _, c := range calls {
		q.forget(c)
		q.reportingRows += c.rows()
	}
	q.reporting = len(calls)
}

// reported notes that OnFinished has been told of the calls given to finish.
func (q *callQueue) reported() { q.reporting, q.reportingRows = 0, 0 }

// unpack takes a call out of an operation that settled in a block. One with no outcome is queued again.
func (q *callQueue) unpack(c *pendingCall, outcome callOutcome, block uint64, now time.Time) {
	if outcome.Status != call.Pending {
		q.backlog.release(c)
		return
	}
	if !c.sendable() {
		// The journal keeps the row as waiting, for its file to send.
		q.forget(c)
		q.backlog.release(c)
		return
	}
	c.after, q.lastReturn = block, now
	if outcome.needsMoreGas {
		c.RanOutOf = c.Need.Allowance
	}
	if outcome.strike {
		c.Strikes++
	}
	q.requeue(c)
}

// checkInvariants checks that each call is in the one list that its stage names, and that the counts
// are right. The packed calls are in operations, so the caller lists them.
func (q *callQueue) checkInvariants(packed []*pendingCall) error {
	var (
		broken   violations
		listed   int
		readyGas uint64
		active   = map[string]int{}
	)
	visit := func(stage callStage, calls []*pendingCall, areActive bool) {
		for _, c := range calls {
			if c.Order != "" && areActive {
				active[c.Order]++
			}
			if !c.dropped() {
				listed++
			}
			if !c.dropped() && c.stage != stage {
				broken.add("call %q is %s, and is listed as %s", c.ID, c.stage, stage)
			}
			if (c.cutoffPlace > 0) != (!c.cutoff.IsZero() && c.stage < callPacked) {
				broken.add("call %q is %s, and the cutoffs disagree", c.ID, c.stage)
			}
			if (q.byKey[c.Key] == c) == (c.stage == callFinished) {
				broken.add("call %q is %s, and the index of keys disagrees", c.ID, c.stage)
			}
		}
	}
	visit(callQueued, q.backlog.urgent, true)
	for _, group := range q.backlog.groups {
		visit(callQueued, *group, true)
	}
	for _, order := range q.backlog.orders {
		visit(callQueued, order.waiting, false)
	}
	visit(callAwaitingSafe, q.awaitingSafe, true)
	for _, sim := range q.simulations {
		visit(callSimulating, sim.calls, true)
	}
	for _, segments := range q.ready {
		for _, s := range segments {
			visit(callReady, s.calls, true)
			readyGas += s.gas
		}
	}
	for _, d := range q.deferred {
		visit(callDeferred, d.calls, true)
	}
	visit(callUnaffordable, q.unaffordable, true)
	before := listed
	visit(callPacked, packed, true)

	var live, rows int
	for _, c := range q.byKey {
		if rows += c.rows(); !c.dropped() {
			live++
		}
	}
	if rows != q.rows {
		broken.add("%d calls belong to runs, and the count says %d", rows, q.rows)
	}
	if listed != live || listed-before != q.packed {
		broken.add("%d calls are listed, %d of them packed, and there should be %d and %d", listed, listed-before, live, q.packed)
	}
	if readyGas != q.readyGas {
		broken.add("the ready calls need %d gas, and the count says %d", readyGas, q.readyGas)
	}
	if len(q.backlog.turns) != len(q.backlog.groups) {
		broken.add("%d groups have calls, and %d have a turn", len(q.backlog.groups), len(q.backlog.turns))
	}
	for key, order := range q.backlog.orders {
		if order.active != active[key] || order.active == 0 {
			broken.add("order key %q has %d active calls, and the count says %d", key, active[key], order.active)
		}
	}
	return errors.Join(broken...)
}

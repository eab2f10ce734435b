package bundler

import (
	"cmp"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/packing"
)

const (
	// lookAhead is how many segments that do not fit are passed over, in search of smaller ones to
	// fill the end of a bundle.
	lookAhead = 32
	// A simulation older than staleAfter says little about the chain, so it is done again.
	staleAfter = time.Minute
)

// Ready calls are packed in this order.
const (
	priorityUrgent  = iota
	priorityOrdered // later calls with the same order key are waiting for these
	priorityLone    // a lone request should not wait behind blocks of a large one
	priorityUsual
	priorities
)

// segment is measured calls that must share an operation: some of one order key, or a single call with none.
type segment struct {
	calls      []*pendingCall
	gas        uint64
	simulation *simulation
	measuredAt time.Time
}

func (q *callQueue) makeReady(s segment) {
	for _, c := range s.calls {
		q.move(c, callReady)
		s.gas += c.BlockGas()
	}
	priority := priorityUsual
	switch {
	case slices.ContainsFunc(s.calls, (*pendingCall).urgent):
		priority = priorityUrgent
	case s.calls[0].Order != "":
		priority = priorityOrdered
	case s.calls[0].onlyInGroup:
		priority = priorityLone
	}
	q.ready[priority], q.readyGas = append(q.ready[priority], s), q.readyGas+s.gas
}

// hasReady reports whether any call is ready.
func (q *callQueue) hasReady() bool { return q.readyGas > 0 }

// worthPacking reports whether to make a bundle now, given the gas of a full one. A small bundle
// occupies a relayer for as long as a full one, so it waits for calls that are already being
// simulated. It never waits for calls that may not come.
func (q *callQueue) worthPacking(fullBundle uint64) bool {
	return q.hasUrgentReady() || q.hasReady() && (q.readyGas >= fullBundle || q.simulatingGas() < fullBundle/2)
}

// onlyOneOrderedSegment reports that one order key's calls are all there is to send for now.
func (q *callQueue) onlyOneOrderedSegment() bool {
	return len(q.ready[priorityOrdered]) == 1 && len(q.ready[priorityUrgent])+len(q.ready[priorityLone])+len(q.ready[priorityUsual])+len(q.simulations) == 0
}

// pin keeps an order key on a lane until a block is safe. If a reorganisation undoes the key's operations,
// the lane's sequence then makes them run in their order again.
type pin struct{ lane, block uint64 }

// applyPins gives the ready calls of pinned keys their lanes, and puts those of one lane side by side.
func (q *callQueue) applyPins() {
	for _, segments := range q.ready[:priorityOrdered+1] {
		for _, s := range segments {
			for _, c := range s.calls {
				c.Lane = q.pins[c.Order].lane
			}
		}
		// Calls that may take any lane come last, and so join another's operation.
		slices.SortStableFunc(segments, func(a, b segment) int { return cmp.Compare(b.lane(), a.lane()) })
	}
}

func (s segment) lane() uint64 {
	if len(s.calls) == 0 {
		return 0
	}
	return s.calls[0].Lane
}

// pack moves ready calls into a bundle, and returns them in the order added. It sets aside any call
// that no relayer could afford even alone, since that would hold up the others. It also counts the
// segments that are waiting for their lane.
func (q *callQueue) pack(bundle *packing.BundleBuilder, affordable func(*pendingCall) bool, now time.Time) (packed []*pendingCall, held int) {
	q.applyPins()
	inBundle := company{}
	for priority, ready := range q.ready {
		var passed []segment
		next := 0
		for heldBefore := held; next < len(ready) && len(passed)-(held-heldBefore) < lookAhead; next++ {
			s := ready[next]
			s.calls = q.discardDropped(s.calls)
			switch stranger := q.meetsStranger(s, inBundle); {
			case len(s.calls) == 0 || now.Sub(s.measuredAt) >= staleAfter:
			case bundle.LaneIsBusy(s.calls[0].Candidate):
				passed, held = append(passed, s), held+1
				continue
			case stranger && s.calls[0].metStranger:
				passed = append(passed, s)
				continue
			case stranger:
				// If several go back at once, they are simulated together, which shows whether they can share.
				s.calls[0].metStranger = true
			default:
				switch added := q.packSegment(bundle, s.calls); {
				case added > 0:
					inBundle.add(s)
					packed, s.calls = append(packed, s.calls[:added]...), s.calls[added:]
				case !bundle.Empty() || affordable(s.calls[0]):
					passed = append(passed, s)
					continue
				default:
					q.setAside(s.calls[0])
					s.calls = s.calls[1:]
				}
			}
			// What is left of the segment is simulated again, after the part before it has settled.
			q.readyGas -= s.gas
			q.requeue(s.calls...)
		}
		// The segments that were passed over keep their place at the front.
		front := next - len(passed)
		copy(ready[front:], passed)
		clear(ready[:front])
		q.ready[priority] = ready[front:]
	}
	return packed, held
}

// packSegment adds as many of the calls as fit in one operation, and returns their number.
func (q *callQueue) packSegment(bundle *packing.BundleBuilder, calls []*pendingCall) int {
	for i, c := range calls {
		if i > 0 && bundle.NeedsNewOp(c.Candidate) || !bundle.Add(c.Candidate) {
			return i
		}
		q.move(c, callPacked)
	}
	return len(calls)
}

// setAside keeps a call that cannot go now out of the way of the others, until an audit queues it again.
func (q *callQueue) setAside(c *pendingCall) {
	q.move(c, callUnaffordable)
	q.unaffordable = append(q.unaffordable, c)
}

// requeueAffordable queues the calls that were set aside and can now be paid for.
func (q *callQueue) requeueAffordable(affordable func(*pendingCall) bool) {
	q.unaffordable = q.requeueIf(q.unaffordable, affordable)
}

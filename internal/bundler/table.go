package bundler

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/recovery"
	"github.com/sei-lanes/lanes/internal/userop"
)

// operationTable holds the unsettled operations. One on each lane is sent and settled at a time.
type operationTable struct {
	byLane map[uint64]*operation
	// behind holds the operations that wait for the one in byLane, in order. Only a reorganisation leaves any.
	behind map[uint64][]*operation
	words  map[userop.Word]int // counts all those by their writer
	total  int
	lanes  lane.Pool
	// unassigned holds the operations that no relayer is carrying, by lane.
	unassigned []*operation
	// readingLanes counts the further lanes whose sequences the auditor is reading.
	readingLanes int
}

// newOperationTable takes the chain's next sequence of each lane, from lane 1.
func newOperationTable(sequences []uint64) operationTable {
	t := operationTable{byLane: map[uint64]*operation{}, behind: map[uint64][]*operation{}, words: map[userop.Word]int{}}
	t.lanes.Grow(sequences)
	return t
}

func compareByLane(a, b *operation) int { return cmp.Compare(a.slot().Lane, b.slot().Lane) }

func (t *operationTable) count() int { return t.total }

// all returns the first operation of each lane, in order, so that nothing depends on the order of a map.
func (t *operationTable) all() []*operation {
	return slices.SortedFunc(maps.Values(t.byLane), compareByLane)
}

// on returns the operation on a slot, or nil.
func (t *operationTable) on(slot lane.Slot) *operation {
	if op := t.byLane[slot.Lane]; op != nil && op.slot() == slot {
		return op
	}
	return nil
}

// firstUnaccounted is the lowest sequence of an operation's lane that neither the journal nor an open
// operation accounts for.
func (t *operationTable) firstUnaccounted(op *operation) uint64 {
	last := op
	if behind := t.behind[op.slot().Lane]; len(behind) > 0 {
		last = behind[len(behind)-1]
	}
	if last.stage == opDrafted {
		return last.slot().Sequence
	}
	return max(last.slot().Sequence+1, last.laneNext)
}

// isNewUse reports whether the use of a slot is unaccounted for. Slots on lanes that have not been read are
// left to the reading of those lanes.
func (t *operationTable) isNewUse(slot lane.Slot) bool {
	if op := t.byLane[slot.Lane]; op != nil {
		return slot.Sequence >= t.firstUnaccounted(op)
	}
	next, known := t.lanes.Next(slot.Lane)
	return known && slot.Sequence >= next.Sequence
}

// awaitsFormerWriter reports whether a claim, which may be nil, would be shut out because it counts on packs
// that are still open.
func (t *operationTable) awaitsFormerWriter(claim *userop.Claim) bool {
	return claim != nil && claim.Former != userop.Word{} && t.words[claim.Former] > 0
}

// newBundle starts a bundle whose operations take the table's free lanes. Each must then be added.
func (t *operationTable) newBundle(packer packing.Packer, claim *userop.Writer, budget packing.BundleBudget, deposit uint64) *packing.BundleBuilder {
	return packer.NewBundle(claim, budget, &t.lanes, deposit)
}

// add enters an operation whose lane the bundle builder has taken.
func (t *operationTable) add(op *operation) {
	t.byLane[op.slot().Lane] = op
	t.tally(op, +1)
}

func (t *operationTable) tally(op *operation, change int) {
	t.total += change
	if t.words[op.header.Word] += change; t.words[op.header.Word] == 0 {
		delete(t.words, op.header.Word)
	}
}

// restore enters an operation that took no lane from a bundle builder. Those of one lane must come in order.
// It is given its lane's next sequence on the chain.
func (t *operationTable) restore(op *operation, laneNext uint64, filler func(lane.Slot) *operation) {
	key := op.slot().Lane
	op.laneNext, t.behind[key] = laneNext, append(t.behind[key], op)
	if t.tally(op, +1); t.byLane[key] == nil {
		t.promote(key, filler)
	}
}

// promote gives a free lane to the first operation that waits for it. If there is a gap before that one,
// the lane goes to an empty operation for the gap.
func (t *operationTable) promote(key uint64, filler func(lane.Slot) *operation) *operation {
	op := t.behind[key][0]
	if next, _ := t.lanes.Next(key); next.Sequence < op.slot().Sequence {
		op = filler(next)
		t.tally(op, +1)
	} else if t.behind[key] = t.behind[key][1:]; len(t.behind[key]) == 0 {
		delete(t.behind, key)
	}
	t.lanes.Take(op.slot())
	t.byLane[key] = op
	return op
}

// ordersBehind holds the order keys of the operations that wait for one.
func (t *operationTable) ordersBehind(op *operation) map[string]bool {
	keys := map[string]bool{}
	for _, later := range t.behind[op.slot().Lane] {
		for _, key := range later.orders() {
			keys[key] = true
		}
	}
	return keys
}

// unassign makes operations available to any relayer.
func (t *operationTable) unassign(ops []*operation) {
	t.unassigned = append(t.unassigned, ops...)
	slices.SortFunc(t.unassigned, compareByLane)
}

// assign offers each unassigned operation that may be sent now, and removes those that are taken.
func (t *operationTable) assign(now time.Time, take func(*operation) bool) {
	t.unassigned = slices.DeleteFunc(t.unassigned, func(op *operation) bool {
		return !op.slotInDoubt && !now.Before(op.retryAt) && !t.awaitsFormerWriter(op.header.Claim) && take(op)
	})
}

// settle removes operations whose settlement is durable, and frees their lanes. It reports whether another
// operation was waiting for any of those.
func (t *operationTable) settle(settled []settledOp, filler func(lane.Slot) *operation) (promoted bool) {
	for _, s := range settled {
		slot := s.op.slot()
		s.op.stage = opSettled
		delete(t.byLane, slot.Lane)
		t.lanes.Advance(lane.Slot{Lane: slot.Lane, Sequence: max(slot.Sequence+1, s.op.laneNext) - 1})
		if t.tally(s.op, -1); len(t.behind[slot.Lane]) > 0 {
			t.unassign([]*operation{t.promote(slot.Lane, filler)})
			promoted = true
		}
	}
	t.unassigned = slices.DeleteFunc(t.unassigned, (*operation).isSettled)
	return promoted
}

// open lists every operation, in no order.
func (t *operationTable) open() []*operation {
	ops := slices.Collect(maps.Values(t.byLane))
	for _, behind := range t.behind {
		ops = append(ops, behind...)
	}
	return ops
}

// voidCancelled has every operation with a cancelled call voided.
func (t *operationTable) voidCancelled(now time.Time) {
	for _, op := range t.open() {
		if len(op.cancelledPositions()) > 0 {
			op.handleSetback(setback{kind: callsCancelled}, now)
		}
	}
}

// dueForCheck lists, by lane, the signed operations that are in doubt or have been open for too long.
func (t *operationTable) dueForCheck(now time.Time, tooLong time.Duration) []*operation {
	return slices.DeleteFunc(t.all(), func(op *operation) bool {
		return op.stage == opDrafted || !op.slotInDoubt && now.Sub(op.draftedAt) < tooLong
	})
}

// latestSearch is when the most recent search for a missing proof began. It is zero if none is missing.
func (t *operationTable) latestSearch() (began time.Time) {
	for _, op := range t.byLane {
		if op.proofMissingSince.After(began) {
			began = op.proofMissingSince
		}
	}
	return began
}

// hasFreeLane reports whether one of the first limit lanes has no operation.
func (t *operationTable) hasFreeLane(limit int) bool {
	_, free := t.lanes.Peek(limit)
	return free
}

// wantsMoreLanes reports whether free lanes are running out, and the limit allows more.
func (t *operationTable) wantsMoreLanes(limit int) bool {
	return t.lanes.Free() < recovery.FirstLanes/2 && t.lanes.Size() < limit && t.readingLanes == 0
}

// startReadingLanes returns the lanes to read next, which double the pool. The count is zero if no
// more are wanted.
func (t *operationTable) startReadingLanes(limit int) (first uint64, count int) {
	if !t.wantsMoreLanes(limit) {
		return 0, 0
	}
	t.readingLanes = min(t.lanes.Size(), lane.Max-t.lanes.Size())
	return uint64(t.lanes.Size() + 1), t.readingLanes
}

// endReadingLanes adds the lanes that were read. There are none if the read failed.
func (t *operationTable) endReadingLanes(sequences []uint64) {
	t.lanes.Grow(sequences)
	t.readingLanes = 0
}

// lanesToKnow counts the lanes that have been read, or are being read.
func (t *operationTable) lanesToKnow() int { return t.lanes.Size() + t.readingLanes }

// packedCalls lists the calls of every operation.
func (t *operationTable) packedCalls() (calls []*pendingCall) {
	for _, op := range t.open() {
		calls = append(calls, op.pending...)
	}
	return calls
}

// checkInvariants checks the operations against their lanes and their stages. Each must be either
// unassigned or among those that the relayers are carrying.
func (t *operationTable) checkInvariants(carried []*operation) error {
	var broken violations
	holders := slices.DeleteFunc(slices.Concat(carried, t.unassigned), (*operation).isSettled)
	if busy := t.lanes.Size() - t.lanes.Free(); busy != len(t.byLane) || len(holders) != len(t.byLane) {
		broken.add("there are %d operations, on %d lanes, and %d are carried or unassigned", len(t.byLane), busy, len(holders))
	}
	if open := len(t.open()); open != t.total {
		broken.add("%d operations are open, and the count says %d", open, t.total)
	}
	orderedIn := map[string]*operation{}
	for key, op := range t.byLane {
		switch next, _ := t.lanes.Next(key); {
		case next != op.slot():
			broken.add("the operation on %s is filed under %s", op.slot(), next)
		case !slices.Contains(holders, op):
			broken.add("the operation on %s is settled, or is neither carried nor unassigned", op.slot())
		case (op.Op.Signature != nil) != (op.stage == opSigned):
			broken.add("the operation on %s must have a signature exactly when it is in the journal", op.slot())
		case op.voiding == notVoided && op.Void != nil, op.voiding == voidJournaled && op.Void == nil:
			broken.add("the operation on %s and its void disagree", op.slot())
		}
		for i, c := range op.pending {
			switch other := orderedIn[c.Order]; {
			case c.Key != op.Calls[i].Key:
				broken.add("the operation on %s has call %q where it signs for %q", op.slot(), c.ID, op.Calls[i].ID)
			case c.cancelled && op.voiding == notVoided:
				broken.add("call %q is cancelled, and %s is not being voided", c.ID, op.slot())
			case other != nil && other != op:
				broken.add("order key %q has calls on both %s and %s", c.Order, op.slot(), other.slot())
			case c.Order != "":
				orderedIn[c.Order] = op
			}
		}
	}
	return errors.Join(broken...)
}

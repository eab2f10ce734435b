package bundler

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/userop"
)

// lanesPerRead is how many lanes are read at the start. Any other process of this tool also starts
// at lane 1, so these show whether one has been at work.
const lanesPerRead = 256

// operationTable holds the unsettled operations, at most one on each lane.
type operationTable struct {
	byLane map[uint64]*operation
	lanes  lane.Pool
	// unassigned holds the operations that no relayer is carrying, by lane.
	unassigned []*operation
	// readingLanes is set while the auditor reads the sequences of more lanes.
	readingLanes bool
}

// newOperationTable takes the chain's next sequence of each lane, from lane 1.
func newOperationTable(sequences []uint64) operationTable {
	t := operationTable{byLane: map[uint64]*operation{}}
	t.lanes.Grow(sequences)
	return t
}

func compareByLane(a, b *operation) int { return cmp.Compare(a.slot().Lane, b.slot().Lane) }

func (t *operationTable) count() int { return len(t.byLane) }

// all returns the operations by lane, so that nothing depends on the order of a map.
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

// isNewUse reports whether the use of a slot has yet to be journaled. Slots on lanes that have not
// been read are left to the reading of those lanes.
func (t *operationTable) isNewUse(slot lane.Slot) bool {
	next, known := t.lanes.Next(slot.Lane)
	op := t.byLane[slot.Lane]
	auditorFoundIt := op != nil && slot.Sequence > op.slot().Sequence && slot.Sequence < op.laneNext
	return known && slot.Sequence >= next.Sequence && !auditorFoundIt
}

// newBundle starts a bundle whose operations take the table's free lanes. Each must then be added.
func (t *operationTable) newBundle(packer packing.Packer, budget packing.BundleBudget, deposit uint64) *packing.BundleBuilder {
	return packer.NewBundle(&userop.Writer{}, budget, &t.lanes, deposit)
}

// add enters an operation whose lane the bundle builder has taken.
func (t *operationTable) add(op *operation) { t.byLane[op.slot().Lane] = op }

// restore enters an operation from the journal.
func (t *operationTable) restore(op *operation) {
	t.lanes.Take(op.slot())
	t.add(op)
}

// unassign makes operations available to any relayer.
func (t *operationTable) unassign(ops []*operation) {
	t.unassigned = append(t.unassigned, ops...)
	slices.SortFunc(t.unassigned, compareByLane)
}

// assign offers each unassigned operation that may be sent now, and removes those that are taken.
func (t *operationTable) assign(now time.Time, take func(*operation) bool) {
	t.unassigned = slices.DeleteFunc(t.unassigned, func(op *operation) bool {
		return !op.slotInDoubt && !now.Before(op.retryAt) && take(op)
	})
}

// settle removes operations whose settlement is durable, and frees their lanes.
func (t *operationTable) settle(settled []settledOp) {
	for _, s := range settled {
		slot := s.op.slot()
		s.op.stage = opSettled
		delete(t.byLane, slot.Lane)
		t.lanes.Advance(lane.Slot{Lane: slot.Lane, Sequence: max(slot.Sequence+1, s.op.laneNext) - 1})
	}
	t.unassigned = slices.DeleteFunc(t.unassigned, (*operation).isSettled)
}

// voidCancelled has every operation with a cancelled call voided.
func (t *operationTable) voidCancelled(now time.Time) {
	for _, op := range t.byLane {
		if len(op.cancelledPositions()) > 0 {
			op.handleSetback(setback{kind: callsCancelled}, now)
		}
	}
}

// doubtEverySlot is for when blocks have been skipped, since any slot may have been used in them.
func (t *operationTable) doubtEverySlot() {
	for _, op := range t.byLane {
		op.slotInDoubt = true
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
	return t.lanes.Free() < lanesPerRead/2 && t.lanes.Size() < limit && !t.readingLanes
}

// startReadingLanes returns the lanes to read next, which double the pool. The count is zero if no
// more are wanted.
func (t *operationTable) startReadingLanes(limit int) (first uint64, count int) {
	if !t.wantsMoreLanes(limit) {
		return 0, 0
	}
	t.readingLanes = true
	return uint64(t.lanes.Size() + 1), min(t.lanes.Size(), lane.Max-t.lanes.Size())
}

func (t *operationTable) addLanes(sequences []uint64) { t.lanes.Grow(sequences) }

func (t *operationTable) endReadingLanes() { t.readingLanes = false }

// tokens lists the first few tokens whose events open operations are waiting for.
func (t *operationTable) tokens() (tokens []common.Address) {
	for _, op := range t.byLane {
		tokens = append(tokens, op.wanted.tokens...)
	}
	slices.SortFunc(tokens, common.Address.Cmp)
	tokens = slices.Compact(tokens)
	return tokens[:min(len(tokens), mostTokensFollowed)]
}

// packedCalls lists the calls of every operation.
func (t *operationTable) packedCalls() (calls []*pendingCall) {
	for _, op := range t.byLane {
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

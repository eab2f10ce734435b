package bundler

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/userop"
)

const (
	// An operation that has failed this often has a bundle to itself, in case another is to blame.
	strikesBeforeAlone = 2
	// One that has failed this often is voided, and its calls are packed afresh.
	mostOpStrikes = 4
)

// operation is a slot that holds calls, from drafting until a final block shows what used it.
type operation struct {
	journal.Operation
	pending []*pendingCall
	cost    packing.OpCost
	drafted time.Time
	durable bool
	settled bool

	strikes int
	notYet  time.Time // it is left out of bundles until then
	// doubted is set while the slot may be used already. The auditor settles that before it is bundled again.
	doubted bool
	// laneNext is the highest sequence that the auditor has seen on its lane.
	laneNext     uint64
	missingSince time.Time // its slot is used, and searches since then have found no proof

	// settledElsewhere is set when another journal may have sent again the calls that it did not run.
	settledElsewhere bool

	// abandoned says why it is to be voided. voidStale is set until the journal has that wish.
	abandoned string
	voidStale bool
}

func (op *operation) slot() lane.Slot { return op.Op.Slot }

// carried is the operation that bundles take for the slot, and its hash.
func (op *operation) carried() (*userop.Op, common.Hash) {
	if op.Void != nil {
		return &op.Void.Op, op.Void.Hash
	}
	return &op.Op, op.Hash
}

// abandon has the slot voided. The operation itself may still be the one that lands.
func (op *operation) abandon(why string) {
	if op.abandoned == "" {
		op.abandoned, op.voidStale = why, true
		op.strikes, op.notYet = 0, time.Time{}
	}
}

// strike counts a failure of the operation, and gives it more gas and a pause before its next try.
func (op *operation) strike(why string, now time.Time) {
	op.strikes++
	op.notYet = now.Add(retryPause << min(op.strikes-1, 5))
	carried, _ := op.carried()
	op.cost = packing.WorstCase(carried).PlusQuarters(min(op.strikes, mostOpStrikes) - 1)
	if op.strikes >= mostOpStrikes {
		op.abandon(why)
	}
}

const crowdedOut = "other senders left no room for its operation"

// divisible reports whether voiding the operation would let its calls go in smaller ones.
func (op *operation) divisible() bool { return op.abandoned == "" && len(op.pending) > 1 }

func (op *operation) travelsAlone() bool { return op.strikes >= strikesBeforeAlone }

func (op *operation) cancelledPositions() (positions []int) {
	for i, t := range op.pending {
		if t.cancelled {
			positions = append(positions, i)
		}
	}
	return positions
}

func byLane(a, b *operation) int { return cmp.Compare(a.slot().Lane, b.slot().Lane) }

// unsettled returns the operations by lane, since nothing may depend on the order of a map.
func (e *Engine) unsettled() []*operation {
	return slices.SortedFunc(maps.Values(e.ops), byLane)
}

func (e *Engine) track(op *operation) {
	e.ops[op.slot().Lane] = op
}

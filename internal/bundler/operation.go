package bundler

import (
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/userop"
)

// opStage is how far an operation has come. It only moves forward.
type opStage uint8

const (
	opDrafted opStage = iota // it has its slot and its calls, and is not in the journal
	opSigned                 // it is in the journal, so it may be sent, and may land at any time
	opSettled                // a final block has shown what used its slot
)

// An operation that has failed this often gets a bundle to itself, in case another one was to blame.
const strikesBeforeAlone = 2

// operation binds calls to a slot, until a final block shows what used that slot.
type operation struct {
	journal.Operation
	pending   []*pendingCall // in the order of Calls
	stage     opStage
	cost      packing.OpCost
	draftedAt time.Time

	// These are what its call data holds. They never change, so they may be read without the lock.
	header userop.Header
	calls  []*call.Call

	// Only void.go changes these.
	voiding    voidStage
	voidReason voidReason
	strikes    int       // bundles that failed with it
	retryAt    time.Time // it is left out of bundles until then

	// slotInDoubt keeps it out of bundles until the auditor has seen that its slot is still unused.
	slotInDoubt bool
	// laneNext is its lane's next sequence when the journal was last compared with the chain.
	laneNext uint64
	// proofMissingSince is set while its slot is known to be used, and no log shows by what.
	proofMissingSince time.Time
}

// draftOperation binds packed calls to their slot. The slot was still unused at block after.
func draftOperation(packed packing.PackedOp, calls []*pendingCall, domain userop.Domain, after uint64, now time.Time) *operation {
	op := &operation{
		Operation: journal.Operation{Op: packed.Op, Hash: domain.Hash(&packed.Op), Delegate: domain.Delegate, After: after},
		pending:   calls, cost: packed.Cost, draftedAt: now, header: userop.HeaderOf(packed.Op.CallData),
	}
	for _, c := range calls {
		op.Calls = append(op.Calls, journal.SignedCall{Ref: c.Ref, Final: c.Need.Final, Alone: c.Alone, Delivery: c.Call.Delivery})
		op.calls = append(op.calls, c.Call)
	}
	return op
}

// restoreOperation reads a journaled operation's calls from its pack, because a file's are not stored whole.
func restoreOperation(signed journal.Operation, account common.Address, schedule chain.GasSchedule, now time.Time) *operation {
	op := &operation{
		Operation: signed, stage: opSigned, cost: packing.WorstCase(&signed.Op, schedule), draftedAt: now, slotInDoubt: true,
		header: userop.HeaderOf(signed.Op.CallData),
	}
	op.calls, _ = userop.Calls(account, signed.Op.CallData) // it is the engine's own pack
	for i, c := range op.calls {
		c.Delivery = signed.Calls[i].Delivery
	}
	return op
}

// movesCoins reports whether one of its calls sends the native coin.
func (op *operation) movesCoins() bool {
	sendsCoins := func(step call.Step) bool { return step.Value != nil && step.Value.Sign() > 0 }
	return slices.ContainsFunc(op.calls, func(c *call.Call) bool { return slices.ContainsFunc(c.Steps, sendsCoins) })
}

// orders lists its calls' order keys, perhaps more than once.
func (op *operation) orders() (keys []string) {
	for _, signed := range op.Calls {
		if signed.Order != "" {
			keys = append(keys, signed.Order)
		}
	}
	return keys
}

func (op *operation) slot() lane.Slot { return op.Op.Slot }

// carried is what bundles carry for the slot, and its hash: the void if there is one, or else the operation.
func (op *operation) carried() (*userop.Op, common.Hash) {
	if op.Void != nil {
		return &op.Void.Op, op.Void.Hash
	}
	return &op.Op, op.Hash
}

// signedAs reports whether a hash is that of the operation or of its void.
func (op *operation) signedAs(hash common.Hash) bool {
	return hash == op.Hash || op.Void != nil && hash == op.Void.Hash
}

// journaled notes that the signed form of a drafted operation is durable.
func (op *operation) journaled(signed userop.Op) { op.Op, op.stage = signed, opSigned }

func (op *operation) isSettled() bool { return op.stage == opSettled }

func (op *operation) travelsAlone() bool {
	return op.strikes >= strikesBeforeAlone || len(op.Calls) > 0 && op.Calls[0].Alone
}

// fitsAloneIn reports whether a bundle of only this operation fits in so much of a block's gas.
func (op *operation) fitsAloneIn(room uint64) bool { return op.cost.SmallestBundle().Limit() <= room }

// sawSequence notes its lane's next sequence at a final block.
func (op *operation) sawSequence(next uint64) {
	if op.slotInDoubt = next > op.slot().Sequence; !op.slotInDoubt {
		op.proofMissingSince = time.Time{}
	}
}

// proofMissingFor reports whether searches have failed to settle its used slot for this long.
func (op *operation) proofMissingFor(d time.Duration, now time.Time) bool {
	return !op.proofMissingSince.IsZero() && now.Sub(op.proofMissingSince) >= d
}

// searchedInVain notes that a search found no log of what used its slot.
func (op *operation) searchedInVain(now time.Time) {
	if op.proofMissingSince.IsZero() {
		op.proofMissingSince = now
	}
}

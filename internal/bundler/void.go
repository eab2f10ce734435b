package bundler

import (
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/userop"
)

// voidStage is how far the voiding of a slot has come. A signed operation never expires, so the only
// way to stop one is to use up its slot with an empty operation, the void. Either may land first.
type voidStage uint8

const (
	notVoided     voidStage = iota
	voidWanted              // the journal lacks the void, or its latest list of cancelled calls
	voidJournaled           // bundles carry the void in place of the operation
)

// An operation whose bundles have failed this often is voided.
const strikesBeforeVoid = 4

// CancelledOnRequest is the reason that a call is given when a user cancels it.
const CancelledOnRequest = "cancelled on request"

// voidReason is why a slot is voided.
type voidReason struct {
	text string
	// strike is set if the calls may be to blame, so that the void counts as one of their tries.
	strike bool
}

// setback is something that has gone wrong for an operation.
type setback struct {
	kind   setbackKind
	reason string // for bundleFailed, validationFailed and overtaken
	// For crowdedOut: the gas that other senders leave in a block, and how many operations the bundle had.
	room      uint64
	bundleOps int
}

type setbackKind uint8

const (
	callsCancelled        setbackKind = iota // the user cancelled some of its calls
	otherDelegate                            // it was signed for a delegate that the account no longer uses
	tooLargeToSend                           // no relayer can pay for it any more, or a firm limit rules it out
	overtaken                                // a limit that was learned after it was signed rules it out, which is no fault of its calls
	overLimit                                // the node refused its bundle as too large, and the limits have shrunk
	crowdedOut                               // other senders have long left no room for its bundle
	validationFailed                         // the EntryPoint would refuse it every time
	bundleFailed                             // its bundle reverted or was refused, which may not happen again
	slotSeemsUsed                            // the EntryPoint refused its nonce
	nonceUsedWithoutProof                    // its relayer's nonce was used, and no log settled it
)

// handleSetback is the one place that decides to void an operation. Once a void has landed, the calls
// that were not cancelled are simulated and packed again.
func (op *operation) handleSetback(s setback, now time.Time) {
	void := func(reason voidReason) {
		if op.voiding == notVoided {
			op.voiding, op.voidReason = voidWanted, reason
			op.strikes, op.retryAt = 0, time.Time{} // the void starts with a clean record
		}
	}
	switch s.kind {
	case callsCancelled:
		void(voidReason{text: CancelledOnRequest})
		if op.voiding == voidJournaled && !slices.Equal(op.cancelledPositions(), op.Void.Cancel) {
			op.voiding = voidWanted
		}
	case otherDelegate:
		void(voidReason{text: "it was signed for another delegate"})
	case tooLargeToSend:
		void(voidReason{text: "it no longer fits what a relayer can send", strike: true})
	case overtaken:
		void(voidReason{text: s.reason})
	case overLimit:
		op.retryAt = now.Add(retryPause)
	case crowdedOut:
		// An operation that fits a block needs only a smaller bundle: one without the other operations,
		// or without the extra gas that its strikes gave it.
		smallerBundleWillDo := op.fitsAloneIn(s.room) && (s.bundleOps > 1 || op.strikes > 0)
		if op.canBeSplit() && !smallerBundleWillDo {
			void(voidReason{text: "other senders left no room for its operation"})
		}
	case validationFailed:
		void(voidReason{text: s.reason, strike: true})
		op.strike(now)
	case nonceUsedWithoutProof:
		// The bundle reverted, or another transaction took its nonce, or the node withheld the logs.
		op.slotInDoubt, s.reason = true, "its bundle kept reverting"
		fallthrough
	case bundleFailed:
		if op.strike(now); op.strikes >= strikesBeforeVoid {
			void(voidReason{text: s.reason, strike: true})
		}
	case slotSeemsUsed:
		// It may have been used in a block that is not final yet. A void could not help.
		op.slotInDoubt, op.retryAt = true, now.Add(retryPause)
	}
}

// strike counts a failure, and gives the operation a pause and more gas for its next try.
func (op *operation) strike(now time.Time) {
	op.strikes++
	op.retryAt = now.Add(retryPause << min(op.strikes-1, 5))
	carried, _ := op.carried()
	op.cost = packing.WorstCase(carried, op.cost.Schedule()).PlusQuarters(min(op.strikes, strikesBeforeVoid) - 1)
}

// canBeSplit reports whether voiding the operation would let its calls go in smaller ones.
func (op *operation) canBeSplit() bool { return op.voiding == notVoided && len(op.pending) > 1 }

// needsVoidRecord reports that the operation must not be sent until its void is in the journal.
func (op *operation) needsVoidRecord() bool { return op.voiding == voidWanted }

// priceAsVoid sizes the operation as the void that is about to be signed for it.
func (op *operation) priceAsVoid(empty userop.Op) {
	op.cost = packing.WorstCase(&empty, op.cost.Schedule())
}

// voidIsJournaled notes that a void is durable.
func (op *operation) voidIsJournaled(void *journal.Void) {
	op.Void, op.voiding, op.cost = void, voidJournaled, packing.WorstCase(&void.Op, op.cost.Schedule())
}

// restoreVoiding takes up the void that the journal has for the operation, or wants one if there is cause.
// The journal does not keep a void's reason, so the calls are given no strike for it.
func (op *operation) restoreVoiding(delegate common.Address, now time.Time) {
	if op.Void != nil {
		op.voidIsJournaled(op.Void)
		op.voidReason = voidReason{text: CancelledOnRequest}
		for _, position := range op.Void.Cancel {
			op.pending[position].cancelled = true
		}
	}
	switch {
	case len(op.cancelledPositions()) > 0:
		op.handleSetback(setback{kind: callsCancelled}, now)
	case op.Delegate != delegate && len(op.Op.CallData) > 0:
		op.handleSetback(setback{kind: otherDelegate}, now)
	}
}

func (op *operation) cancelledPositions() (positions []int) {
	for i, c := range op.pending {
		if c.cancelled {
			positions = append(positions, i)
		}
	}
	return positions
}

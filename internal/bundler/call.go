package bundler

import (
	"time"

	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/userop"
)

// callStage is how far a call has come in the engine. The usual path is
//
//	queued -> simulating -> ready -> packed -> finished
//
// A call goes back to queued from any stage before withdrawn. From packed, it does so only on proof
// that its operation did not run it.
type callStage uint8

const (
	callQueued       callStage = iota // in the backlog
	callAwaitingSafe                  // set aside until no reorganisation can undo its last try
	callSimulating                    // in an eth_call
	callDeferred                      // it failed only in company, and waits for that company to settle
	callReady                         // measured, and waiting for a free relayer
	callUnaffordable                  // set aside, because no relayer can send it now, or the node will not simulate it
	callPacked                        // in an operation
	callWithdrawn                     // held back while its cancellation is being journaled
	callFinished                      // its outcome is durable, or the journal keeps it for its file to send
	callStages
)

func (s callStage) String() string {
	return [callStages]string{"queued", "awaiting a safe block", "simulating", "deferred", "ready", "unaffordable", "packed", "withdrawn", "finished"}[s]
}

// pendingCall is a call inside the engine.
type pendingCall struct {
	journal.Ref
	// The candidate's Call is nil for a file's row that was found in a journaled operation. The engine
	// settles such a call, and leaves it to its file to send again. A row that a reorganisation undid has its Call.
	packing.Candidate
	stage   callStage
	group   uint64 // groups take turns
	arrival uint64 // rises with each call that the engine is given
	after   uint64 // as in Item

	// cutoff.go explains these. The place counts from 1, and is zero outside the heap.
	cutoff      time.Time
	cutoffPlace int
	superseded  bool

	// cancelled is set on a packed call that must not be sent again if its operation does not run it.
	cancelled bool
	// leftToFile is set on a packed row whose run has stopped. If its operation does not run it, only its file sends it again.
	leftToFile bool
	// onlyInGroup is set if its group had no other call, both when it was queued and when it was taken.
	onlyInGroup bool
	// conflicts counts the simulations in which it failed only because of other calls.
	conflicts uint8
	// metStranger is set once it has been sent back to be simulated with its like.
	metStranger bool
}

func newPendingCall(group uint64, item Item) *pendingCall {
	if item.Call != nil {
		item.Order = item.Call.Order
	}
	return &pendingCall{
		Ref: item.Ref, group: group, after: item.After,
		Candidate: packing.Candidate{Call: item.Call, Label: userop.LabelOf(item.Batch, item.ID, item.Content), SendReverting: item.SendReverting},
	}
}

// sendable reports whether the engine may put the call in a new operation.
func (c *pendingCall) sendable() bool { return c.Call != nil && !c.leftToFile }

// rows is 1 for a call of a run, and 0 for one that the service accepted.
func (c *pendingCall) rows() int {
	if c.Run == journal.NoRun {
		return 0
	}
	return 1
}

// dropped reports that the call will never be packed. It is not searched for: whichever list holds it
// discards it when its turn comes.
func (c *pendingCall) dropped() bool { return c.stage >= callWithdrawn }

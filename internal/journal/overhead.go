package journal

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
)

// This file makes the costs in a journal add up to what the account paid the EntryPoint.
//
// The calls that get outcomes in an operation share its cost. What no call's latest outcome carries is
// overhead: the share of a try that a later one has replaced, and the whole of an operation that gave no
// call an outcome, such as a void or a claim. The second kind is stored among the outcomes, under its slot.
//
// Nothing that is stored is changed. A cost stops counting when a later entry has the same key and slot,
// as a correction has, and the notice of a reorganisation.

func costOf(gas uint64, fee *big.Int) *call.Cost {
	if fee == nil {
		return nil
	}
	return &call.Cost{Gas: gas, Fee: fee}
}

// overheadRef names the overhead of an operation. It is in the batch of the operation's calls, if they share one.
func overheadRef(at *call.Placement, calls []SignedCall) Ref {
	ref := Ref{Key: Key{ID: fmt.Sprintf("lanes:slot-%d-%d", at.Lane, at.Sequence)}}
	if len(calls) > 0 && !slices.ContainsFunc(calls, func(c SignedCall) bool { return c.Batch != calls[0].Batch }) {
		ref.Batch = calls[0].Batch
	}
	return ref
}

// addOverhead stores a cost that belongs to no outcome.
func (s *state) addOverhead(at *call.Placement, cost *call.Cost, calls []SignedCall) {
	reason := "an operation that ran no call, such as a takeover of the account"
	if len(calls) > 0 {
		reason = "an operation that was voided or failed, so that its calls went back to waiting"
	}
	if cost != nil {
		s.appendOutcome(Entry{Ref: overheadRef(at, calls), Result: call.Result{Reason: reason, Placement: at, Cost: cost}, Overhead: true})
	}
}

// dropOverhead says that the chain no longer has what was paid under a key on a slot.
func (s *state) dropOverhead(ref Ref, at *call.Placement) {
	s.appendOutcome(Entry{Ref: ref, Result: call.Result{Placement: at}, Overhead: true})
}

// takesOverCostOf reports whether the entry stands in for the cost of an earlier one with the same key.
func (e *Entry) takesOverCostOf(earlier *Entry) bool {
	if e.Placement == nil {
		return false
	}
	// An untagged call is forgotten on no slot, when its outcome and its cost are moved to the row that it is.
	return e.Placement.Slot() == earlier.Placement.Slot() || e.Forgotten && e.Placement.Lane == 0
}

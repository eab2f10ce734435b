package bundler

import (
	"fmt"
	"maps"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/userop"
)

// callOutcome is what the use of a slot means for one of the calls that were bound to it. The status
// pending means that the call had no effect, and is to be sent again.
type callOutcome struct {
	call.Result
	strike       bool // this try counts towards packing.MostStrikes
	needsMoreGas bool // it ran out of a measured allowance, and gets one try with a larger one
}

// outcomesOf decides what becomes of an operation's calls, given the reading of whatever used its slot.
// SignedLater holds the order keys that have calls in a later operation.
func outcomesOf(op *operation, l landing, signedLater map[string]bool) []callOutcome {
	outcomes := make([]callOutcome, len(op.Calls))
	for i, result := range l.reading.Results {
		outcomes[i].Result = result
	}
	strike := func(some []callOutcome, reason string, counts bool) {
		for i := range some {
			some[i].Reason, some[i].strike = reason, counts
		}
	}
	switch {
	case op.Void != nil && l.Hash == op.Void.Hash:
		strike(outcomes, op.voidReason.text, op.voidReason.strike)
	case l.Hash != op.Hash || l.ShutOut || len(outcomes) == 0:
		// Another writer is the cause, so the calls get no strike.
	case !l.Success:
		strike(outcomes, "its operation failed before running any call", true)
	case l.Report.Ran == 0:
		strike(outcomes[:1], "its operation had too little gas to start it", true)
	default:
		retryOutOfGas(op, l.Landing, outcomes, signedLater)
	}
	for i, c := range op.pending {
		switch outcome := &outcomes[i]; {
		case outcome.Status != call.Pending:
		case c.cancelled:
			outcome.Result = call.Result{Status: call.Cancelled, Reason: CancelledOnRequest}
		case signedLater[c.Order]:
			outcome.Result = call.Result{Status: call.Reverted, Reason: "it did not run after a reorganisation, and a later call with its order key was already signed"}
		case outcome.strike && c.Strikes+1 >= packing.MostStrikes:
			outcome.Result = call.Result{Status: call.Reverted, Reason: fmt.Sprintf("never ran in %d tries: %s", packing.MostStrikes, outcome.Reason)}
		}
	}
	return outcomes
}

// retryOutOfGas has the calls that ran out of a measured allowance tried again, unless a later call with
// their order key has run, or may.
func retryOutOfGas(op *operation, landing userop.Landing, outcomes []callOutcome, signedLater map[string]bool) {
	laterRan := maps.Clone(signedLater)
	for i, outcome := range slices.Backward(outcomes) {
		order := op.Calls[i].Order
		if landing.RanOutOfGas(i) && !op.Calls[i].Final && !laterRan[order] {
			outcomes[i] = callOutcome{needsMoreGas: true}
		}
		if order != "" && outcome.Status.Ran() {
			laterRan[order] = true
		}
	}
}

// exceptions lists the outcomes that are not successes, as the journal stores them.
func exceptions(outcomes []callOutcome) (list []journal.Exception) {
	for i, outcome := range outcomes {
		switch outcome.Status {
		case call.Succeeded:
		case call.Pending:
			list = append(list, journal.Exception{Position: i, Status: call.Pending})
		default:
			list = append(list, journal.Exception{Position: i, Status: outcome.Status, Reason: outcome.Reason})
		}
	}
	return list
}

// effectsSpans lists the outcomes' effects as the journal stores them.
func effectsSpans(outcomes []callOutcome) (spans []journal.EffectsSpan) {
	for i, outcome := range outcomes {
		switch last := len(spans) - 1; {
		case outcome.Effects == nil:
		case last >= 0 && spans[last].Effects == outcome.Effects && spans[last].Position+spans[last].Count == i:
			spans[last].Count++
		default:
			spans = append(spans, journal.EffectsSpan{Position: i, Count: 1, Effects: outcome.Effects})
		}
	}
	return spans
}

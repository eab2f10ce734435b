package bundler

import (
	"fmt"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/userop"
)

// callOutcome is what the use of a slot means for one of the calls that were bound to it. The status
// pending means that the call had no effect, and is to be sent again.
type callOutcome struct {
	status       call.Status
	reason       string
	effects      *call.Effects
	strike       bool // this try counts towards packing.MostStrikes
	needsMoreGas bool // it ran out of a measured allowance, and gets one try with a larger one
}

// outcomesOf reads what became of an operation's calls from the logs of whatever used its slot. It
// returns nil if the logs are incomplete, since they then prove nothing.
func outcomesOf(op *operation, landing userop.Landing) []callOutcome {
	var outcomes []callOutcome
	switch {
	case op.Void != nil && landing.Hash == op.Void.Hash:
		outcomes = forEachCall(op, callOutcome{reason: op.voidReason.text, strike: op.voidReason.strike})
	case landing.Hash != op.Hash:
		return forEachCall(op, callOutcome{status: call.Unknown, reason: "another operation used its slot, and may have made the same call"})
	case !landing.Success:
		outcomes = forEachCall(op, callOutcome{reason: "its operation failed before running any call", strike: true})
	case landing.ShutOut:
		outcomes = forEachCall(op, callOutcome{})
	case landing.Report == nil || landing.Report.Ran > len(op.Calls):
		return nil
	default:
		outcomes = readReport(op, landing.Report)
	}
	for i, c := range op.pending {
		switch {
		case outcomes[i].status != call.Pending:
		case op.settledElsewhere:
			outcomes[i] = callOutcome{status: call.Unknown, reason: sentElsewhere}
		case c.cancelled:
			outcomes[i] = callOutcome{status: call.Cancelled, reason: cancelledByUser}
		case outcomes[i].strike && c.Strikes+1 >= packing.MostStrikes:
			outcomes[i] = callOutcome{status: call.Reverted, reason: fmt.Sprintf("never ran in %d tries: %s", packing.MostStrikes, outcomes[i].reason)}
		}
	}
	return outcomes
}

// readReport reads the account's own logs of a pack that it ran.
func readReport(op *operation, report *userop.Report) []callOutcome {
	outcomes := make([]callOutcome, len(op.Calls))
	for i := range report.Ran {
		outcomes[i].status = call.Succeeded
	}
	if report.Ran == 0 {
		outcomes[0] = callOutcome{reason: "its operation had too little gas to start it", strike: true}
	}
	for _, failure := range report.Failures {
		outcome := callOutcome{status: call.Reverted, reason: failure.Reason()}
		switch failure.Outcome {
		case userop.Expired:
			outcome.status = call.Expired
		case userop.NotTrue, userop.Starved:
			outcome.status = call.Unknown
		case userop.OutOfGas:
			outcome.needsMoreGas = !op.Calls[failure.Position].Final
		case userop.Reverted, userop.Succeeded:
		}
		outcomes[failure.Position] = outcome
	}
	// A call that ran out of gas is tried again, unless a later call with its order key has run.
	laterRan := map[string]bool{}
	for i, outcome := range slices.Backward(outcomes) {
		order := op.Calls[i].Order
		if outcome.needsMoreGas && !laterRan[order] {
			outcomes[i].status = call.Pending
		}
		if order != "" && outcome.status.Ran() {
			laterRan[order] = true
		}
	}
	return outcomes
}

func forEachCall(op *operation, outcome callOutcome) []callOutcome {
	return slices.Repeat([]callOutcome{outcome}, len(op.Calls))
}

// exceptions lists the outcomes that are not successes, as the journal stores them.
func exceptions(outcomes []callOutcome) (list []journal.Exception) {
	for i, outcome := range outcomes {
		switch outcome.status {
		case call.Succeeded:
		case call.Pending:
			list = append(list, journal.Exception{Position: i, Status: call.Pending})
		default:
			list = append(list, journal.Exception{Position: i, Status: outcome.status, Reason: outcome.reason})
		}
	}
	return list
}

package bundler

import (
	"fmt"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/userop"
)

// fate is what a used slot means for one of its calls. The zero fate releases the call to go out again.
type fate struct {
	status  call.Status
	reason  string
	struck  bool // the release counts towards packing.MostStrikes
	starved bool // the release is its one try with more gas
}

// judge reads the fates of an operation's calls from a landing on its slot. It returns nil when the
// logs are not whole, and so prove nothing.
func judge(op *operation, landing userop.Landing) []fate {
	var fates []fate
	switch {
	case op.Void != nil && landing.Hash == op.Void.Hash:
		blameless := op.abandoned == cancelledByUser || op.abandoned == delegateWasChanged || op.abandoned == crowdedOut
		fates = slices.Repeat([]fate{{reason: op.abandoned, struck: !blameless}}, len(op.tickets))
	case landing.Hash != op.Hash:
		return unknown(op, "another operation used its slot, and may have made the same call")
	case !landing.Success:
		fates = slices.Repeat([]fate{{reason: "its operation failed before running any call", struck: true}}, len(op.tickets))
	case landing.Report == nil || landing.Report.Ran > len(op.tickets):
		return nil
	default:
		fates = readReport(op, landing.Report)
	}
	for i, t := range op.tickets {
		switch {
		case fates[i].status != call.Pending:
		case op.settledElsewhere:
			fates[i] = fate{status: call.Unknown, reason: sentElsewhere}
		case t.cancel:
			fates[i] = fate{status: call.Cancelled, reason: cancelledByUser}
		case fates[i].struck && t.Strikes+1 >= packing.MostStrikes:
			fates[i] = fate{status: call.Reverted, reason: fmt.Sprintf("never ran in %d tries: %s", packing.MostStrikes, fates[i].reason)}
		}
	}
	return fates
}

func readReport(op *operation, report *userop.Report) []fate {
	fates := make([]fate, len(op.tickets))
	for i := range report.Ran {
		fates[i].status = call.Succeeded
	}
	if report.Ran == 0 {
		fates[0] = fate{reason: "its operation had too little gas to start it", struck: true}
	}
	for _, failure := range report.Failures {
		f := fate{status: call.Reverted, reason: failure.Reason()}
		switch failure.Outcome {
		case userop.Expired:
			f.status = call.Expired
		case userop.NotTrue:
			f.status = call.Unknown
		case userop.OutOfGas:
			f.starved = !op.Calls[failure.Position].Final
		case userop.Reverted, userop.Succeeded:
		}
		fates[failure.Position] = f
	}
	// A starved call is tried again unless a successor has run.
	overtaken := map[string]bool{}
	for i, f := range slices.Backward(fates) {
		order := op.Calls[i].Order
		if f.starved && !overtaken[order] {
			fates[i].status = call.Pending
		}
		if order != "" && f.status.Ran() {
			overtaken[order] = true
		}
	}
	return fates
}

func unknown(op *operation, why string) []fate {
	return slices.Repeat([]fate{{status: call.Unknown, reason: why}}, len(op.tickets))
}

func exceptions(fates []fate) (list []journal.Exception) {
	for i, f := range fates {
		switch f.status {
		case call.Succeeded:
		case call.Pending:
			list = append(list, journal.Exception{Position: i, Status: call.Pending})
		default:
			list = append(list, journal.Exception{Position: i, Status: f.status, Reason: f.reason})
		}
	}
	return list
}

package cli

import (
	"fmt"
	"time"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain/profile"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/units"
)

func (s *session) noteResumed(plan *job.Plan) {
	if run := plan.Continues(); run != nil {
		s.io.Notef("%s", describeResumed(run))
	}
}

func describeResumed(run *journal.Run) string {
	return fmt.Sprintf("going on with run %d, begun on %s", run.ID, units.Date(run.Started))
}

func (s *session) printReport(report *job.Report, summary runSummary, results string) error {
	table := termio.NewTable(s.io.Out)
	if payoutsOf(report.Source) == nil {
		addRunRows(table, report, summary, results)
	} else {
		for _, sentence := range summarisePayouts(report, summary, profile.Of(s.settings.ChainID).Coin) {
			table.Row(sentence)
		}
		if results != "" {
			table.Row("Each row's result is in " + results + ".")
		}
		if s.verbose {
			table.Row()
			addRunRows(table, report, summary, "")
			table.Row("lanes", countLanes(report))
		}
	}
	if err := table.Flush(); err != nil {
		return err
	}
	return writeFailures(s.io.Out, report.Source, s.groupFailures(report.Source, failedRows(report.Plan)), pastFailures)
}

func countLanes(report *job.Report) int {
	lanes := map[uint64]bool{}
	for _, result := range report.Results {
		if result.Placement != nil {
			lanes[result.Placement.Lane] = true
		}
	}
	return len(lanes)
}

func addRunRows(table *termio.Table, report *job.Report, summary runSummary, results string) {
	table.Row("calls", summary.Calls)
	for _, status := range []call.Status{call.Succeeded, call.Reverted, call.Rejected, call.Expired, call.Cancelled, call.Unknown, call.Skipped, call.Pending} {
		if count := report.Count(status); count > 0 || status == call.Succeeded {
			table.Row("  "+status.String(), count)
		}
	}
	if summary.Short > 0 {
		table.Row("arrived short", summary.Short)
	}
	if summary.AlreadyDone > 0 {
		table.Row("settled by earlier runs", summary.AlreadyDone)
	}
	if summary.Operations > 0 {
		table.Row("carried in", termio.Count(summary.Operations, "operation")+", "+termio.Count(summary.Bundles, "bundle")+", "+termio.Count(summary.Blocks, "block"))
		table.Row("gas", fmt.Sprintf("%d, for a fee of %s", summary.GasUsed, account.Coins(report.Stats.Totals.Paid)))
	}
	sent := summary.Calls - summary.AlreadyDone - summary.Skipped - summary.Pending
	table.Row("time", fmt.Sprintf("%s, %.0f calls a second", report.Elapsed.Round(10*time.Millisecond), float64(sent)/report.Elapsed.Seconds()))
	table.Row("account nonce", describeNonce(report))
	if results != "" {
		table.Row("results", results)
	}
}

func describeNonce(report *job.Report) string {
	switch {
	case report.NonceAfter == nil:
		return fmt.Sprintf("%d before; not read after", report.NonceBefore)
	case *report.NonceAfter == report.NonceBefore:
		return fmt.Sprintf("%d -> %[1]d  UNCHANGED", report.NonceBefore)
	default:
		return fmt.Sprintf("%d -> %d  moved by some other transaction of the account", report.NonceBefore, *report.NonceAfter)
	}
}

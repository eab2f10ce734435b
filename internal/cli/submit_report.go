package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/units"
	"github.com/sei-lanes/lanes/internal/userop"
)

const (
	assetsListed  = 10
	reasonsListed = 20
)

// announce says what is about to be sent.
func (s *session) announce(plan *job.Plan, budget *job.Budget) {
	s.noteResumed(plan)
	if plan.AlreadyDone > 0 {
		s.io.Notef("%d of %d calls were settled before, the last on %s", plan.AlreadyDone, len(plan.Results), units.Date(plan.LastDone))
	}
	if plan.Superseded > 0 {
		s.io.Notef("%d failed calls are not tried again, because a later call with their order key has run", plan.Superseded)
	}
	if len(plan.Send) == 0 {
		s.io.Notef("nothing is left to send")
		return
	}
	if count, first := repeatsOf(plan); count > 0 {
		s.io.Notef("repeats are sent as well: %s, such as line %d, which repeats line %d", termio.Count(count, "row"), first[0].Line, first[0].First)
	}
	s.io.Notef("sending %s from %s on chain %d, for about %s in fees", termio.Count(len(plan.Send), "call"), s.account.Address(), s.settings.ChainID, account.Coins(budget.Fee))
	for _, need := range budget.Needs[:min(len(budget.Needs), assetsListed)] {
		s.io.Notef("  %s of %s, in %s%s", need.Format(need.Amount), need.Name(), termio.Count(need.Rows, "row"),
			when(need.Missing().Sign() > 0, "; the account has only "+need.Format(need.Balance)+" now"))
	}
	if more := len(budget.Needs) - assetsListed; more > 0 {
		s.io.Notef("  and %d more assets", more)
	}
	s.noteShortDeliveries(budget.Deliveries.Short)
}

func (s *session) noteShortDeliveries(accepted []job.ShortDelivery) {
	for _, short := range accepted[:min(len(accepted), assetsListed)] {
		s.io.Notef("accepting a short delivery: %s", short)
	}
	if more := len(accepted) - assetsListed; more > 0 {
		s.io.Notef("and %d more tokens deliver short", more)
	}
}

func (s *session) noteResumed(plan *job.Plan) {
	if run := plan.Continues(); run != nil {
		s.io.Notef("going on with run %d, begun on %s", run.ID, units.Date(run.Started))
	}
}

func repeatsOf(plan *job.Plan) (int, []callfile.Repeat) {
	if file, ok := plan.Source.(*callfile.File); ok {
		return file.Repeats()
	}
	return 0, nil
}

func (s *session) printReport(report *job.Report, summary runSummary, results string) error {
	table := termio.NewTable(s.io.Out)
	addRunRows(table, report, summary, results)
	if err := table.Flush(); err != nil {
		return err
	}
	return s.printFailures(report.Plan, didNotSucceed)
}

func didNotSucceed(result call.Result) bool {
	return result.Status != call.Succeeded && result.Status != call.Pending && result.Status != call.Skipped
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

// failureGroup is the rows that failed in the same way.
type failureGroup struct {
	Status call.Status `json:"status"`
	Reason string      `json:"reason"`
	Count  int         `json:"count"`
	First  []string    `json:"first"`
}

// groupFailures returns the largest groups first.
func (s *session) groupFailures(plan *job.Plan, include func(call.Result) bool) []*failureGroup {
	const rowsNamed = 3
	groups, byResult := []*failureGroup{}, map[call.Result]*failureGroup{}
	for i, result := range plan.Results {
		if !include(result) {
			continue
		}
		result = call.Result{Status: result.Status, Reason: result.Reason} // the rest differs from row to row
		group := byResult[result]
		if group == nil {
			group = &failureGroup{Status: result.Status, Reason: userop.Reword(result.Reason, s.abis)}
			groups, byResult[result] = append(groups, group), group
		}
		if group.Count++; len(group.First) < rowsNamed {
			group.First = append(group.First, admission.RowName(plan.Source, i))
		}
	}
	slices.SortStableFunc(groups, func(a, b *failureGroup) int { return cmp.Compare(b.Count, a.Count) })
	return groups
}

func (s *session) printFailures(plan *job.Plan, include func(call.Result) bool) error {
	groups := s.groupFailures(plan, include)
	if len(groups) == 0 {
		return nil
	}
	s.io.Printf("\n")
	table := termio.NewTable(s.io.Out, "calls", "status", "where", "reason")
	for _, group := range groups[:min(len(groups), reasonsListed)] {
		where := strings.Join(group.First, ", ")
		if group.Count > len(group.First) {
			where += ", ..."
		}
		table.Row(group.Count, group.Status, where, group.Reason)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	if more := len(groups) - reasonsListed; more > 0 {
		s.io.Printf("and %d other reasons\n", more)
	}
	if slices.ContainsFunc(groups, func(group *failureGroup) bool { return strings.Contains(group.Reason, "reverted with 0x") }) {
		s.io.Printf("to read an error that is shown in hex, pass its contract's ABI with --abi\n")
	}
	return nil
}

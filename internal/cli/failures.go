package cli

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/userop"
)

// A sentence names rowsNamed rows, and a list of payments that failed for one reason has paymentsListed.
const reasonsListed, rowsNamed, paymentsListed = 20, 3, 10

// failureGroup is the rows that failed in the same way.
type failureGroup struct {
	Status call.Status `json:"status"`
	Reason string      `json:"reason"`
	Count  int         `json:"count"`
	First  []string    `json:"first"`
	// Names has the person of each of First, if the file names any of them.
	Names []string `json:"names,omitempty"`

	rows []int // the first paymentsListed
}

// failedRows yields the rows of a run that ended without succeeding.
func failedRows(plan *job.Plan) iter.Seq2[int, call.Result] {
	return func(yield func(int, call.Result) bool) {
		for row, result := range plan.Results {
			failed := result.Status != call.Succeeded && result.Status != call.Pending && result.Status != call.Skipped
			if failed && !yield(row, result) {
				return
			}
		}
	}
}

// simulatedFailures yields the rows that failed in a preview's simulation.
func simulatedFailures(p *job.Preview) iter.Seq2[int, call.Result] {
	return func(yield func(int, call.Result) bool) {
		for _, failure := range p.Failures {
			if !yield(p.Send[failure.Index], call.Result{Status: failure.Status, Reason: failure.Reason}) {
				return
			}
		}
	}
}

// groupFailures returns the largest groups first.
func (s *session) groupFailures(source admission.Source, failures iter.Seq2[int, call.Result]) []*failureGroup {
	groups, byResult := []*failureGroup{}, map[call.Result]*failureGroup{}
	for row, result := range failures {
		result = call.Result{Status: result.Status, Reason: result.Reason} // the rest differs from row to row
		group := byResult[result]
		if group == nil {
			group = &failureGroup{Status: result.Status, Reason: userop.Reword(result.Reason, s.abis)}
			groups, byResult[result] = append(groups, group), group
		}
		if group.Count++; len(group.rows) < paymentsListed {
			group.rows = append(group.rows, row)
		}
	}
	for _, group := range groups {
		group.nameFirst(source)
	}
	slices.SortStableFunc(groups, func(a, b *failureGroup) int { return cmp.Compare(b.Count, a.Count) })
	return groups
}

func (g *failureGroup) nameFirst(source admission.Source) {
	file := payoutsOf(source)
	for _, row := range g.rows[:min(len(g.rows), rowsNamed)] {
		if g.First = append(g.First, admission.RowPlace(source, row)); file != nil {
			g.Names = append(g.Names, file.Name(row))
		}
	}
	if strings.Join(g.Names, "") == "" {
		g.Names = nil
	}
}

// failureWords head the counts of failed calls, and say what became of failed payments.
type failureWords struct{ calls, payments string }

var (
	foreseenFailures = failureWords{"would fail", "would fail"}
	pastFailures     = failureWords{"calls", "failed"}
)

// writeFailures writes the groups after an empty line.
func writeFailures(to io.Writer, source admission.Source, groups []*failureGroup, words failureWords) error {
	if len(groups) == 0 {
		return nil
	}
	fmt.Fprintln(to)
	table, listed := termio.NewTable(to), groups[:min(len(groups), reasonsListed)]
	if file := payoutsOf(source); file != nil {
		for _, group := range listed {
			addFailedPayments(table, file, group, words.payments)
		}
	} else {
		table.Row(words.calls, "status", "reason", "where")
		for _, group := range listed {
			table.Row(group.Count, group.Status, group.Reason, listSome(group.First, group.Count))
		}
	}
	if err := table.Flush(); err != nil {
		return err
	}
	if more := len(groups) - reasonsListed; more > 0 {
		fmt.Fprintf(to, "and %s; --results lists every row\n", termio.Count(more, "other reason"))
	}
	if slices.ContainsFunc(groups, func(group *failureGroup) bool { return strings.Contains(group.Reason, "reverted with 0x") }) {
		fmt.Fprintln(to, "to read an error that is shown in hex, pass its contract's ABI with --abi")
	}
	return nil
}

// addFailedPayments lists, under their reason, the people who are left unpaid.
func addFailedPayments(t *termio.Table, file *callfile.File, group *failureGroup, failed string) {
	if group.Status == call.Unknown {
		failed = "may or may not have arrived"
	}
	t.Row(fmt.Sprintf("%s %s (%s)%s", termio.Count(group.Count, "payment"), failed, group.Status, when(group.Reason != "", ": "+group.Reason)))
	for _, row := range group.rows {
		payout := file.Payout(row)
		t.Row("  "+admission.RowName(file, row), payout.Recipient, describeAmount(payout.Amount, payout.Asset, payout.TokenID))
	}
	if more := group.Count - len(group.rows); more > 0 {
		t.Row("  " + andMore(more) + "; --results lists every row")
	}
}

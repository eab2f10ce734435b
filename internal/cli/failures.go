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

const reasonsListed, rowsNamed = 20, 3

// failureGroup is the rows that failed in the same way.
type failureGroup struct {
	Status call.Status `json:"status"`
	Reason string      `json:"reason"`
	Count  int         `json:"count"`
	First  []string    `json:"first"`

	named []string // First, with whom each row is for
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
		if group.Count++; len(group.First) < rowsNamed {
			group.First, group.named = append(group.First, admission.RowName(source, row)), append(group.named, nameRow(source, row))
		}
	}
	slices.SortStableFunc(groups, func(a, b *failureGroup) int { return cmp.Compare(b.Count, a.Count) })
	return groups
}

// nameRow says where a row is and, if its file says, whom it is for.
func nameRow(source admission.Source, row int) string {
	if file, ok := source.(*callfile.File); ok && file.Name(row) != "" {
		return fmt.Sprintf("%s (%s)", admission.RowName(source, row), file.Name(row))
	}
	return admission.RowName(source, row)
}

// writeFailures writes a table after an empty line. Heading is that of the column of counts.
func writeFailures(to io.Writer, groups []*failureGroup, heading string) error {
	if len(groups) == 0 {
		return nil
	}
	fmt.Fprintln(to)
	table := termio.NewTable(to, heading, "status", "reason", "where")
	for _, group := range groups[:min(len(groups), reasonsListed)] {
		table.Row(group.Count, group.Status, group.Reason, listSome(group.named, group.Count))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	if more := len(groups) - reasonsListed; more > 0 {
		fmt.Fprintf(to, "and %d other reasons\n", more)
	}
	if slices.ContainsFunc(groups, func(group *failureGroup) bool { return strings.Contains(group.Reason, "reverted with 0x") }) {
		fmt.Fprintln(to, "to read an error that is shown in hex, pass its contract's ABI with --abi")
	}
	return nil
}

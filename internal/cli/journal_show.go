package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/units"
	"github.com/sei-lanes/lanes/internal/userop"
)

// callsListed is the most calls that a table shows. The JSON document has every call.
const callsListed = 200

type entryView struct {
	ID     string      `json:"id"`
	Batch  string      `json:"batch"`
	Run    uint64      `json:"run,omitempty"`
	Status call.Status `json:"status"`
	Reason string      `json:"reason"`
	*call.Placement
	Time time.Time `json:"time"`
	*callfile.Trace
}

func (s *session) viewEntry(e journal.Entry) entryView {
	return entryView{e.ID, e.Batch, e.Run, e.Status, userop.Reword(e.Reason, s.abis), e.Placement, e.Time, callfile.TraceOf(e.Result, s.abis)}
}

type unfinishedRunView struct {
	ID      uint64    `json:"id"`
	Kind    string    `json:"kind"`
	Batch   string    `json:"batch"`
	Calls   int       `json:"calls"`
	Signed  int       `json:"signed"`
	Ceiling string    `json:"fee_ceiling"`
	Started time.Time `json:"started"`
	commandView
}

// entryFilter is the journal's filter, and a run. A nil run matches all.
type entryFilter struct {
	journal.Filter
	run *uint64
}

func (f entryFilter) matches(e *journal.Entry) bool {
	return f.Matches(e) && (f.run == nil || *f.run == e.Run)
}

func newJournalShowCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "show [ID...]",
		Short: "Show what became of calls or of a batch, or else what is unfinished",
		Long: `Show what became of calls or of a batch. With no id and no flag, show what is unfinished.

The journal knows a row of a file once it is signed or rejected. It needs no node and no key, and works beside a
running engine.`,
		Example: "  lanes journal show\n  lanes journal show invoice-17\n  lanes journal show --batch 2027-01 --status reverted --json",
		Args:    cobra.ArbitraryArgs,
	}
	s.addAccountFlag(cmd)
	s.addABIFlag(cmd)
	flags := cmd.Flags()
	var f queryFlags
	f.add(cmd)
	run := flags.Uint64("run", 0, "only the calls of run `NUMBER`")
	all := flags.Bool("all", false, "every call that the journal holds")
	cmd.RunE = func(cmd *cobra.Command, ids []string) error {
		query, err := f.query()
		if err != nil {
			return err
		}
		if err := s.loadABIs(); err != nil {
			return err
		}
		j, err := s.readJournalOffline(cmd.Context())
		if err != nil {
			return err
		}
		var filter entryFilter
		if filter.Filter, err = filterFor(query, j); err != nil {
			return err
		}
		if flags.Changed("run") {
			filter.run = run
		}
		if len(ids) == 0 && filter == (entryFilter{}) && !*all {
			return s.showUnfinished(cmd.Context(), j)
		}
		entries, err := s.findEntries(cmd.Context(), j, ids, filter)
		if err != nil {
			return err
		}
		if err := s.showEntries(entries); err != nil {
			return err
		}
		if len(ids) > 0 && !s.json {
			s.printTraces(entries)
		}
		return nil
	}
	return cmd
}

func (s *session) findEntries(ctx context.Context, j *journal.Journal, ids []string, filter entryFilter) ([]entryView, error) {
	const neverSigned = "rows that were never signed, and pruned calls, are not in it; a row without an id has the one in its --results"
	views := []entryView{}
	if len(ids) == 0 {
		for entry, err := range j.Find(ctx, filter.Filter) {
			if err != nil {
				return nil, err
			}
			if filter.matches(&entry) {
				views = append(views, s.viewEntry(entry))
			}
		}
		if len(views) == 0 && filter != (entryFilter{}) && filter.Filter == (journal.Filter{Batch: filter.Batch}) {
			return nil, withHint(errors.New("the journal has no calls of that batch or run"), neverSigned)
		}
		return views, nil
	}
	found, err := j.Lookup(ctx, ids)
	if err != nil {
		return nil, err
	}
	for i, entries := range found {
		before := len(views)
		for _, entry := range entries {
			if filter.matches(&entry) {
				views = append(views, s.viewEntry(entry))
			}
		}
		if len(views) == before {
			return nil, withHint(fmt.Errorf("the journal has no such call with the id %q", ids[i]), neverSigned)
		}
	}
	return views, nil
}

func (s *session) showEntries(entries []entryView) error {
	counts := map[call.Status]int{}
	for _, entry := range entries {
		counts[entry.Status]++
	}
	return s.print(struct {
		Counts map[call.Status]int `json:"counts"`
		Calls  []entryView         `json:"calls"`
	}{counts, entries}, func() error {
		s.io.Printf("%s%s\n", termio.Count(len(entries), "call"), describeCounts(counts))
		return s.printEntries(entries)
	})
}

// describeCounts continues a sentence, as in ": 7 succeeded, 1 reverted".
func describeCounts(counts map[call.Status]int) string {
	var parts []string
	for _, status := range slices.Sorted(maps.Keys(counts)) {
		parts = append(parts, fmt.Sprint(termio.Number(counts[status]), " ", status))
	}
	return when(len(parts) > 0, ": "+strings.Join(parts, ", "))
}

func (s *session) printEntries(entries []entryView) error {
	if len(entries) == 0 {
		return nil
	}
	s.io.Printf("\n")
	table := termio.NewTable(s.io.Out, "id", "batch", "status", "when", "where", "reason")
	for _, entry := range entries[:min(len(entries), callsListed)] {
		where := "never signed"
		if at := entry.Placement; at.Landed() {
			where = fmt.Sprintf("tx %s in block %d", at.Tx, at.Block)
		} else if at != nil {
			where = fmt.Sprintf("operation %s on lane %d, sequence %d", at.OpHash, at.Lane, at.Sequence)
		}
		table.Row(entry.ID, cmp.Or(entry.Batch, "-"), entry.Status, units.Date(entry.Time), where, entry.Reason)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	if more := len(entries) - callsListed; more > 0 {
		s.io.Printf("and %d more; narrow it with --status, or list them all with --json\n", more)
	}
	return nil
}

func (s *session) printTraces(entries []entryView) {
	for _, entry := range entries {
		if entry.Trace == nil {
			continue
		}
		s.io.Printf("\n%q used %d gas%s%s\n", entry.ID, entry.Gas, when(entry.Status == call.Succeeded, ", and returned "+entry.Output.String()),
			when(entry.OutputTruncated, fmt.Sprintf("..., the first %d of %d bytes", len(entry.Output), entry.OutputSize)))
		for _, log := range entry.Logs {
			s.io.Printf("  log of %s\n", log.Address)
			if log.Args != nil {
				s.io.Printf("    event %s%s\n", log.Event, log.Args)
			}
			for _, topic := range log.Topics {
				s.io.Printf("    topic %s\n", topic)
			}
			s.io.Printf("    data  %s\n", log.Data)
		}
	}
}

func (s *session) showUnfinished(ctx context.Context, j *journal.Journal) error {
	state := j.State()
	view := struct {
		Location string `json:"location"`
		journal.Counts
		Foreign      string              `json:"foreign_use,omitempty"`
		RunList      []unfinishedRunView `json:"runs"`
		UnknownCalls []entryView         `json:"unknown_calls"`
	}{j.Location(), j.Counts(), state.Foreign, []unfinishedRunView{}, []entryView{}}
	for _, run := range state.Runs {
		view.RunList = append(view.RunList, unfinishedRunView{run.ID, run.Kind, run.Batch, run.Calls, state.SignedCalls(run.ID), run.Ceiling.String(), run.Started, viewCommand(run.Command)})
	}
	unknown, err := j.UnknownCalls(ctx)
	if err != nil {
		return err
	}
	for _, entry := range unknown {
		view.UnknownCalls = append(view.UnknownCalls, s.viewEntry(entry))
	}
	return s.print(view, func() error {
		table := termio.NewTable(s.io.Out)
		table.Row("journal", view.Location)
		table.Row("outcomes", view.Outcomes)
		table.Row("signed", termio.Count(view.Signed, "call")+" in "+termio.Count(view.Operations, "unsettled operation"))
		table.Row("waiting", view.Waiting)
		table.Row("unknown", fmt.Sprint(view.Unknown, when(view.Unknown > 0, "; record what each did with `lanes journal resolve`")))
		table.Row("unfinished runs", fmt.Sprint(view.Runs, when(view.Runs > 0, "; `lanes journal cancel` gives one up")))
		for _, run := range state.Runs {
			table.Row(fmt.Sprint("  run ", run.ID), fmt.Sprintf("%s, %d signed and unsettled", describeUnfinished(run), state.SignedCalls(run.ID)))
			table.Row("", adviseGoingOn(run))
		}
		if view.Foreign != "" {
			table.Row("used elsewhere", view.Foreign+"; files are refused until --adopt")
		}
		return cmp.Or(table.Flush(), s.printEntries(view.UnknownCalls))
	})
}

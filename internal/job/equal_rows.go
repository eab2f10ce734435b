package job

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// equalGroup is a file's rows that have one content and no id.
type equalGroup struct {
	firstRow, rows int
	unpaid         bool // some have not succeeded
}

// equalGroups finds the groups that have several rows, or a count in kept.
func (p *Plan) equalGroups(kept map[call.Digest]int) map[call.Digest]equalGroup {
	file, ok := p.Source.(comparableRows)
	if !ok {
		return nil
	}
	groups := map[call.Digest]equalGroup{}
	for row := range p.Source.Len() {
		if repeat := file.Repeat(row); (repeat > 1 || repeat == 1 && kept[file.Content(row)] > 0) && !skips(p.Source, row) {
			groups[file.Content(row)] = equalGroup{rows: repeat}
		}
	}
	for row := 0; len(groups) > 0 && row < p.Source.Len(); row++ {
		if group, found := groups[file.Content(row)]; found && file.Repeat(row) > 0 {
			if file.Repeat(row) == 1 {
				group.firstRow = row
			}
			group.unpaid = group.unpaid || p.Results[row].Status != call.Succeeded
			groups[file.Content(row)] = group
		}
	}
	return groups
}

// recordEqualRows has the journal keep the number of equal rows until all of them are paid.
func (p *Plan) recordEqualRows() []journal.Record {
	kept := p.history.EqualRows(p.Batch)
	counts := map[call.Digest]int{}
	maps.Copy(counts, kept)
	for content, group := range p.equalGroups(kept) {
		switch {
		case group.rows < kept[content]:
		case group.unpaid:
			counts[content] = group.rows
		default:
			delete(counts, content)
		}
	}
	if maps.Equal(counts, kept) {
		return nil
	}
	return []journal.Record{{EqualRows: &journal.EqualRows{Batch: p.Batch, Counts: counts}}}
}

// checkEqualRows decides on the groups that are smaller than in an earlier file.
func (p *planner) checkEqualRows(ctx context.Context) error {
	kept := p.history.EqualRows(p.Batch)
	if len(kept) == 0 {
		return nil
	}
	groups := p.equalGroups(kept)
	maps.DeleteFunc(groups, func(content call.Digest, group equalGroup) bool { return group.rows >= kept[content] })
	inFileOrder := slices.SortedFunc(maps.Keys(groups), func(a, b call.Digest) int { return groups[a].firstRow - groups[b].firstRow })
	for contents := range slices.Chunk(inFileOrder, lookupRows) {
		var ids []string
		for _, content := range contents {
			for i := range kept[content] {
				ids = append(ids, call.RowID(content, i+1))
			}
		}
		entries, err := p.history.Lookup(ctx, ids)
		if err != nil {
			return fmt.Errorf("looking for an earlier file's equal rows: %w", err)
		}
		for _, content := range contents {
			if decision := p.submission.FindSomeEqualRows(groups[content].rows, entries[:kept[content]]); decision.Verdict.Refuses() {
				p.keep(groups[content].firstRow, decision)
			}
			entries = entries[kept[content]:]
		}
	}
	return nil
}

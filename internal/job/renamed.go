package job

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/journal"
)

// payouts is a Source that may have been through a spreadsheet.
type payouts interface {
	IsPayout() bool
	ID(index int) string
	Content(index int) call.Digest
}

// refuseRenamed finds the rows that look new only because a spreadsheet changed their ids. It
// cannot tell them from a second payment of the same amount, so it neither sends nor skips them.
func (p *planner) refuseRenamed(ctx context.Context, history *journal.Journal) error {
	file, ok := p.Source.(payouts)
	if counts := history.Counts(); !ok || !file.IsPayout() || len(p.Send) == len(p.tries) || counts.Outcomes == 0 && counts.Signed == 0 {
		return nil
	}
	var refused []int
	var first journal.Entry // of the first of them
	firstRow := p.Source.Len()
	for page := range slices.Chunk(equalRows(file, p.Source.Len()), lookupRows) {
		contents := make([]call.Digest, len(page))
		for i, rows := range page {
			contents[i] = file.Content(rows[0])
		}
		effects, err := history.Effects(ctx, contents)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return fmt.Errorf("looking for earlier payments under other ids: %w", err)
		}
		for i, rows := range page {
			gone := p.missingFrom(file, rows, effects[i])
			if len(gone) == 0 {
				continue
			}
			fragile := slices.IndexFunc(gone, func(entry journal.Entry) bool { return callfile.FragileID(entry.ID) })
			for _, index := range rows {
				if _, tried := p.tries[index]; tried || !p.sends(index) || fragile < 0 && !callfile.FragileID(file.ID(index)) {
					continue
				}
				earlier := &gone[max(fragile, 0)]
				p.keep(index, earlier)
				if refused = append(refused, index); index < firstRow {
					firstRow, first = index, *earlier
				}
			}
		}
	}
	for range refused {
		p.refusal.add(renamed, RowName(p.Source, firstRow), &first)
	}
	slices.Sort(refused)
	p.Send = slices.DeleteFunc(p.Send, func(index int) bool {
		_, found := slices.BinarySearch(refused, index)
		return found
	})
	return nil
}

// missingFrom keeps the entries that count for this run, and whose ids none of the rows has.
func (p *planner) missingFrom(file payouts, rows []int, entries []journal.Entry) []journal.Entry {
	if len(entries) == 0 {
		return nil
	}
	ids := make(map[string]bool, len(rows))
	for _, index := range rows {
		ids[file.ID(index)] = true
	}
	return slices.DeleteFunc(entries, func(entry journal.Entry) bool { return ids[entry.ID] || !p.sees(&entry) })
}

// equalRows groups a file's rows by content.
func equalRows(file payouts, count int) (groups [][]int) {
	rows := make([]int, count)
	for i := range rows {
		rows[i] = i
	}
	slices.SortFunc(rows, func(a, b int) int {
		x, y := file.Content(a), file.Content(b)
		return bytes.Compare(x[:], y[:])
	})
	for start, end := 0, 1; end <= count; end++ {
		if end == count || file.Content(rows[end]) != file.Content(rows[start]) {
			groups, start = append(groups, rows[start:end]), end
		}
	}
	return groups
}

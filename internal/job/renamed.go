package job

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/journal"
)

// payouts is a source that may have been through a spreadsheet.
type payouts interface {
	IsPayout() bool
	ID(index int) string
	Content(index int) call.Digest
}

// refuseRenamed refuses the rows that may look new only because a spreadsheet changed their ids.
func (p *planner) refuseRenamed(ctx context.Context) error {
	file, ok := p.Source.(payouts)
	hasNewRows := len(p.Send) > len(p.lastTries)
	if counts := p.history.Counts(); !ok || !file.IsPayout() || !hasNewRows || counts.Outcomes == 0 && counts.Signed == 0 {
		return nil
	}
	renamed := map[int]*journal.Entry{}
	for page := range slices.Chunk(equalRows(file, p.Source.Len()), lookupRows) {
		contents := make([]call.Digest, len(page))
		for i, rows := range page {
			contents[i] = file.Content(rows[0])
		}
		effects, err := p.history.ByContent(ctx, contents)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return fmt.Errorf("looking for earlier payments under other ids: %w", err)
		}
		for i, rows := range page {
			if len(effects[i]) == 0 {
				continue
			}
			for k, earlier := range p.submission.FindRenamed(p.payments(file, rows), effects[i], callfile.FragileID) {
				if earlier != nil {
					renamed[rows[k]] = earlier
				}
			}
		}
	}
	for _, row := range slices.Sorted(maps.Keys(renamed)) {
		p.keep(row, admission.Decision{Verdict: admission.Renamed, Entry: renamed[row]})
	}
	p.Send = slices.DeleteFunc(p.Send, func(row int) bool { return renamed[row] != nil })
	return nil
}

func (p *planner) payments(file payouts, rows []int) []admission.Payment {
	payments := make([]admission.Payment, len(rows))
	for i, row := range rows {
		_, tried := p.lastTries[row]
		payments[i] = admission.Payment{ID: file.ID(row), New: !tried && p.sends(row)}
	}
	return payments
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

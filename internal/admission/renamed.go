package admission

import (
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// Payment is a row of a payout file.
type Payment struct {
	ID string
	// New is set if the row is to be sent, and has never been tried under this id.
	New bool
}

// FindRenamed finds the rows that may look new only because a spreadsheet changed their ids. Such a
// row cannot be told from a second payment of the same amount, so its verdict is Renamed.
//
// Rows are all the file's rows with one content, and effects are the journal's for that content.
// Fragile reports whether a spreadsheet could lose, change or make an id. The result has the earlier
// payment at the position of each renamed row, and is nil if no earlier payment has lost its row.
func (r Rules) FindRenamed(rows []Payment, effects []journal.Entry, fragile func(id string) bool) []*journal.Entry {
	inFile := make(map[call.Tag]bool, len(rows))
	for _, row := range rows {
		inFile[call.TagOf(row.ID)] = true
	}
	lost := slices.DeleteFunc(slices.Clone(effects), func(entry journal.Entry) bool {
		return inFile[call.TagOf(entry.ID)] || !r.castsDoubt(&entry)
	})
	if len(lost) == 0 {
		return nil
	}
	// There is no telling what a placeholder stands for.
	lostFragile := slices.IndexFunc(lost, func(entry journal.Entry) bool { return fragile(entry.ID) || call.IsPlaceholder(entry.ID) })
	earlier := make([]*journal.Entry, len(rows))
	for i, row := range rows {
		if row.New && (lostFragile >= 0 || fragile(row.ID)) {
			earlier[i] = &lost[max(lostFragile, 0)]
		}
	}
	return earlier
}

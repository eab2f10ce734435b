package admission

import (
	"fmt"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// FindSomeEqualRows decides on a file that has some, but not all, of an earlier file's equal rows without an
// id. Such rows are numbered in turn, so those that are left would pass for the first, which may be the paid
// ones. Earlier holds the entries under the id of each row that the earlier file had.
func (r Rules) FindSomeEqualRows(inFile int, earlier [][]journal.Entry) Decision {
	var paid, inDoubt int
	for _, entries := range earlier {
		switch at := slices.IndexFunc(entries, func(entry journal.Entry) bool { return r.InBatch(&entry) }); {
		case at < 0:
		case entries[at].Status == call.Succeeded:
			paid++
		case mayHaveEffect(&entries[at]):
			inDoubt++
		}
	}
	if paid == len(earlier) {
		return Decision{Verdict: Keep}
	}
	detail := fmt.Sprintf("%d of the %d equal rows that an earlier file had%s, of which %d were paid", inFile, len(earlier), inBatch(r.Batch), paid)
	if inDoubt > 0 {
		detail += fmt.Sprintf(" and %d more may have been", inDoubt)
	}
	return Decision{Verdict: SomeEqualRows, Entry: &journal.Entry{}, Detail: detail}
}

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
	paid := 0
	for _, entries := range earlier {
		if slices.ContainsFunc(entries, func(entry journal.Entry) bool { return r.InBatch(&entry) && entry.Status == call.Succeeded }) {
			paid++
		}
	}
	if paid == len(earlier) {
		return Decision{Verdict: Keep}
	}
	return Decision{Verdict: SomeEqualRows, Entry: &journal.Entry{}, Detail: fmt.Sprintf("%d of the %d equal rows that an earlier file had%s, of which %d are known to be paid",
		inFile, len(earlier), inBatch(r.Batch), paid)}
}

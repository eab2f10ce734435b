package journal

import (
	"fmt"
	"slices"
	"testing"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/lane"
)

// listAll runs between after each page.
func listAll(t *testing.T, j *Journal, filter Filter, limit int, between func()) (ids []string) {
	t.Helper()
	for at := (Position{}); !at.IsEnd(); between() {
		page, next, err := j.Newest(background, filter, at, limit)
		ok(t, err)
		for _, entry := range page {
			ids = append(ids, entry.ID)
		}
		at = next
	}
	return ids
}

func TestAListingCoversSpooledWaitingAndFinishedCalls(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		j, refs, slot := mustOpen(t, options), numberedRefs(0, 12, ""), lane.Slot{Lane: 1}
		for i := range refs {
			refs[i].Batch = call.Scope{Key: []string{"game", "games"}[i%2]}.Stored()
		}
		mustCommit(t, j, finished(call.Rejected, refs[0], refs[11]), signed(slot, refs[1:3]...), settled(slot), spooled(refs[3:5]...))
		compact(t, j)
		mustCommit(t, j, finished(call.Cancelled, refs[3]), Record{Taken: []Key{refs[4].Key}}, accepted(refs[5:8]...), spooled(refs[8:]...))
		inMemoryAndArchived(t, j, options, func(j *Journal) {
			for want, filter := range map[string]Filter{
				"[11 10 9 8 7 6 5 4 3 2 1 0]": {},
				"[10 8 6 4 2 0]":              {Key: "game"},
				"[11 9 7 5]":                  {Batch: &refs[1].Batch, Status: new(call.Pending)},
				"[0]":                         {Status: new(call.Rejected)},
				"[11]":                        {ID: "11"},
				"[]":                          {ID: "11", Key: "game"},
			} {
				for _, limit := range []int{1, 3, 100} {
					equal(t, fmt.Sprint("pages of ", limit), fmt.Sprint(listAll(t, j, filter, limit, func() {})), want)
				}
			}
		})

		waiting := refs[4:]
		listed := listAll(t, j, Filter{}, 1, func() {
			if len(waiting) > 0 {
				mustCommit(t, j, finished(call.Expired, waiting[0]))
				compact(t, j)
				waiting = waiting[1:]
			}
		})
		slices.Sort(listed)
		equal(t, "calls listed while they finish", len(slices.Compact(listed)), len(refs))
	})
}

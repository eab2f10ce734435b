package journal

import (
	"testing"

	"github.com/sei-lanes/lanes/internal/call"
)

func TestACursorIsKeptAndHoldsPruningBack(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		j := mustOpen(t, options)
		mustCommit(t, j, finished(call.Rejected, ref("a"), ref("b"), ref("c")))
		behind, parked := Cursor{Reader: "behind", After: 1, Message: "m", Through: 3}, Cursor{Reader: "parked", Parked: true}
		mustCommit(t, j, Record{Cursor: &behind}, Record{Cursor: &parked})
		_, err := j.Commit(background, Record{Cursor: &Cursor{Reader: "behind", After: 4}})
		fails(t, err, ErrInvalid, "the latest is 3")

		calls, err := j.Prune(background, endOfTime)
		ok(t, err)
		equal(t, "calls forgotten", calls, 1)
		ok(t, j.Close())
		j = mustOpen(t, options)
		equal(t, "cursors", asJSON(t, j.Cursors()), asJSON(t, []Cursor{behind, parked}))

		mustCommit(t, j, Record{Cursor: &Cursor{Reader: "behind", After: 3}})
		calls, err = j.Prune(background, endOfTime)
		ok(t, err)
		equal(t, "calls forgotten once they are read", calls, 2)
	})
}

package admission

import (
	"cmp"
	"slices"

	"github.com/sei-lanes/lanes/internal/journal"
)

// MatchUntagged decides on calls that are due a try, when the account has run an equal call whose tags
// could not be read: one of the first LaneAccount, or one sent with another mnemonic. Nothing tells whether
// such a call was one of these, so each refuses one of them, unless the user has said that they are done.
//
// Due counts the calls with one content, and effects are the journal's for that content. Those from before
// block since do not count. The decisions are for the first of the calls.
func (r Rules) MatchUntagged(due int, effects []journal.Entry, since uint64) (decisions []Decision) {
	untagged := slices.DeleteFunc(slices.Clone(effects), func(entry journal.Entry) bool {
		return entry.Batch != journal.UntaggedBatch || entry.Placement.Landed() && entry.Placement.Block < since
	})
	// The latest is the likeliest to be this file's.
	slices.SortFunc(untagged, func(a, b journal.Entry) int {
		return cmp.Or(b.When().Compare(a.When()), cmp.Compare(a.Serial, b.Serial))
	})
	verdict := InDoubt
	if r.UntaggedAreDone {
		verdict = Keep
	}
	for i := range min(due, len(untagged)) {
		decisions = append(decisions, Decision{verdict, &untagged[i]})
	}
	return decisions
}

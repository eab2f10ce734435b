package admission

import (
	"slices"

	"github.com/sei-lanes/lanes/internal/journal"
)

// MatchUntagged decides on calls that are due a try, when the account has run an equal call whose tags
// could not be read: one of the first LaneAccount, or one sent with another mnemonic. Nothing tells whether
// such a call was one of these, so each refuses one of them, unless the user has said that they are done.
//
// Due counts the calls with one content, and effects are the journal's for that content. The decisions are
// for the first of the calls.
func (r Rules) MatchUntagged(due int, effects []journal.Entry) (decisions []Decision) {
	untagged := slices.DeleteFunc(slices.Clone(effects), func(entry journal.Entry) bool { return !r.countsUntagged(&entry) })
	slices.SortFunc(untagged, func(a, b journal.Entry) int { return compareAge(&b, &a) })
	verdict := InDoubt
	switch {
	case r.UntaggedAreDone && len(untagged) > due:
		// Some were another payment's, such as last month's. So a row that has only one may not be paid either.
		verdict = PaidOftener
	case r.UntaggedAreDone:
		verdict = Keep
	}
	for i := range min(due, len(untagged)) {
		decisions = append(decisions, Decision{Verdict: verdict, Entry: &untagged[i]})
	}
	return decisions
}

// countsUntagged reports whether an entry is an untagged call that the user has not said is older.
func (r Rules) countsUntagged(entry *journal.Entry) bool {
	return entry.Batch == journal.UntaggedBatch && (!entry.Placement.Landed() || entry.Placement.Block >= r.Since)
}

package job

import (
	"cmp"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// A verdict is what the journal's entries mean for one row.
type verdict uint8

const (
	send          verdict = iota // it has had no effect, and is due a try
	keep                         // an earlier outcome stands
	await                        // it is signed, and the chain has yet to say
	sentBefore                   // refused: only a flag can say whether it is meant again
	renamed                      // refused: an earlier run made the same payment under an id that the file has lost
	otherContent                 // refused: its id named another call, which may have had an effect
	heldByService                // refused: `serve` accepted it and will send it
)

// rules are the flags of a submit, merged with those of the run that it goes on with.
type rules struct {
	run        uint64
	batch      string
	everywhere bool // no --batch: entries of every batch count
	resume     bool
	retryAll   bool // --retry-failed now
	retryOlder bool // --retry-failed when the run began, which does not cover its own failures
}

// sees reports whether an entry counts for this run.
func (r rules) sees(entry *journal.Entry) bool {
	// A later run without --batch took the row for unsent. Had this run signed it first, that
	// one would have been refused, so nobody has asked for it twice.
	overtaken := entry.Batch == "" && entry.Run > r.run && mayHaveEffect(entry)
	return r.everywhere || entry.Batch == r.batch || overtaken
}

// judge decides a row from the entries under its id. It also returns the entry that decided,
// which for a row to send is its last try, or nil.
func (r rules) judge(content call.Digest, entries []journal.Entry) (verdict, *journal.Entry) {
	var same, other *journal.Entry
	for i := range entries {
		switch entry := &entries[i]; {
		case !r.sees(entry):
		case entry.Content == content:
			same = weightier(same, entry)
		default:
			other = weightier(other, entry)
		}
	}

	switch {
	case same != nil && withService(same):
		return heldByService, same
	case other != nil && mayHaveEffect(other) && (same == nil || !mayHaveEffect(same)):
		return otherContent, other
	case same == nil:
		return send, other
	case same.Status == call.Rejected:
		return send, same
	case !r.resume:
		return sentBefore, same
	case inFlight(same):
		return await, same
	case same.Status == call.Pending:
		return send, same
	case same.Status.NoEffect() && (r.retryAll || r.retryOlder && same.Run != r.run):
		return send, same
	default:
		return keep, same
	}
}

// weightier picks the entry that most speaks against sending, and among equals the later.
func weightier(best, entry *journal.Entry) *journal.Entry {
	if best == nil || cmp.Or(cmp.Compare(weight(entry), weight(best)), cmp.Compare(entry.Serial, best.Serial)) > 0 {
		return entry
	}
	return best
}

func weight(entry *journal.Entry) int {
	switch {
	case mayHaveEffect(entry) && entry.Status == call.Pending:
		return 4
	case mayHaveEffect(entry):
		return 3
	case entry.Status == call.Pending:
		return 2
	case entry.Status != call.Rejected:
		return 1
	default:
		return 0
	}
}

// mayHaveEffect reports whether a call has had an effect, may have had one, or may yet have one
// without being submitted again.
func mayHaveEffect(entry *journal.Entry) bool {
	if entry.Status == call.Pending {
		return inFlight(entry) || withService(entry)
	}
	return !entry.Status.NoEffect()
}

// inFlight tells a signed call from one that its operation released, whose placement has a block.
func inFlight(entry *journal.Entry) bool {
	return entry.Status == call.Pending && entry.Placement != nil && entry.Placement.Block == 0
}

func withService(entry *journal.Entry) bool {
	return entry.Status == call.Pending && entry.Run == 0 && !inFlight(entry)
}

// lastOfOrder is the last row of a source that ran under some order key.
type lastOfOrder struct {
	index  int
	serial uint64 // the highest of all the rows that ran
}

// superseded reports whether a call that comes after a row has run, which rules out retrying it.
// lastRan is the journal's latest serial under the order key. If that is a row further up the same
// source, it is a predecessor whose outcome was only journaled later.
func superseded(index int, try *journal.Entry, inSource lastOfOrder, lastRan uint64) bool {
	if inSource.index > index {
		return true
	}
	return try.Status != call.Pending && lastRan > try.Serial && lastRan != inSource.serial
}

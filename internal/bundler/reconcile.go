package bundler

import (
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/lane"
)

const sentElsewhere = "lanes were used without this journal while it waited, so it may have been sent"

// agreement is how the journal is brought into line with the chain, when an engine opens.
type agreement struct {
	records []journal.Record
	anchor  journal.Anchor
	// adopting is set if the user has accepted that lanes were used without this journal. It may then be
	// an old copy of the journal that used them, and that one may have sent the calls which wait here.
	adopting bool
}

// reconcile decides what to journal about the chain as it was found. It fails if the journal records
// something that the chain lacks, unless the user adopts the chain's history.
func reconcile(recorded journal.State, found snapshot, relayers []common.Address, adopt, development bool) (agreement, error) {
	if found.disagreement != nil && (!adopt || development) {
		return agreement{}, found.disagreement
	}
	diff := compareLanes(recorded, 1, found.sequences)
	a := agreement{anchor: recorded.Anchor, adopting: adopt && !development && (diff.ahead != "" || recorded.Foreign != "")}
	if a.adopting && len(recorded.Waiting) > 0 {
		a.records = append(a.records, journal.Record{Finished: maybeSent(recorded.Waiting)})
	}
	if adopt || development {
		diff.ahead = ""
	}
	for _, signed := range recorded.Operations {
		// Only an adopted history can leave an operation ahead of its lane. Its slot may never be reached,
		// or may be reached by any other operation, so nothing will prove its outcome.
		if slot, next := signed.Op.Slot, found.sequences[signed.Op.Slot.Lane-1]; next < slot.Sequence {
			lost := withoutProof(&operation{Operation: signed}, "it was signed on a history that the chain no longer has")
			a.records = append(a.records, lost.record(journal.Anchor{}))
			diff.changed = append(diff.changed, lane.Slot{Lane: slot.Lane, Sequence: next})
		}
	}
	if len(diff.changed) > 0 || diff.ahead != "" {
		a.records = append(a.records, journal.Record{Lanes: &journal.Lanes{Next: diff.changed, Foreign: diff.ahead}})
	}
	for i, relayer := range relayers {
		if sent := recorded.Transactions[relayer]; len(sent) > 0 && sent[0].Nonce > found.relayers[i].Nonce {
			a.records = append(a.records, dropTransactions(relayer, sent[0].Nonce))
		}
	}
	if adopt && (recorded.Foreign != "" || found.disagreement != nil) {
		a.anchor = anchorAt(found.cursor)
		a.records = append(a.records, journal.Record{Adopted: &journal.Adopted{Anchor: a.anchor}})
	}
	return a, nil
}

func maybeSent(waiting []journal.Entry) []journal.Entry {
	entries := make([]journal.Entry, len(waiting))
	for i, entry := range waiting {
		entries[i] = journal.Entry{Ref: entry.Ref, Result: call.Result{Status: call.Unknown, Reason: sentElsewhere}}
	}
	return entries
}

// laneDiff is how the chain's sequences differ from the journal's.
type laneDiff struct {
	changed []lane.Slot // the lanes with no operation that differ, at the chain's sequence
	ahead   string      // describes the first lane that was used without the journal
	behind  string      // describes the first lane that lacks a use which the journal recorded
}

// compareLanes checks the chain's sequences, which start at firstLane, against the journal's.
func compareLanes(recorded journal.State, firstLane uint64, sequences []uint64) (diff laneDiff) {
	open := map[uint64]lane.Slot{}
	for _, op := range recorded.Operations {
		open[op.Op.Slot.Lane] = op.Op.Slot
	}
	for i, actual := range sequences {
		key := firstLane + uint64(i)
		least, most := recorded.Sequences[key], recorded.Sequences[key]
		if slot, busy := open[key]; busy {
			least, most = slot.Sequence, slot.Sequence+1
		} else if actual != least {
			diff.changed = append(diff.changed, lane.Slot{Lane: key, Sequence: actual})
		}
		switch {
		case actual > most && diff.ahead == "":
			diff.ahead = fmt.Sprintf("lane %d has been used %d times, and this journal knows of %d", key, actual, most)
		case actual < least && diff.behind == "":
			diff.behind = fmt.Sprintf("lane %d has been used %d times, and this journal recorded %d", key, actual, least)
		}
	}
	return diff
}

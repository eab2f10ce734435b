package bundler

import (
	"context"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/lane"
)

const sentElsewhere = "lanes were used without this journal while it waited, so it may have been sent"

// reconcile journals what the survey found, or refuses it.
func (e *Engine) reconcile(ctx context.Context, state journal.State, view snapshot) error {
	if view.disagreement != nil && (!e.cfg.Adopt || e.info.Development()) {
		return view.disagreement
	}
	c := compareLanes(state, 1, view.sequences)
	var records []journal.Record
	// This journal may be an old copy of the one that used the lanes, and sent these calls.
	e.adopting = e.cfg.Adopt && !e.info.Development() && (c.ahead != "" || state.Foreign != "")
	if e.adopting && len(state.Waiting) > 0 {
		records = append(records, journal.Record{Finished: maybeSent(state.Waiting)})
	}
	if e.cfg.Adopt || e.info.Development() {
		c.ahead = ""
	}
	for _, signed := range state.Operations {
		// Only an adopted history can have these. The slot may never be reached, or be reached by anyone.
		if slot := signed.Op.Slot; view.sequences[slot.Lane-1] < slot.Sequence {
			r := unproven(&operation{Operation: signed}, "it was signed on a history that the chain no longer has")
			records = append(records, journal.Record{Settled: &journal.Settled{Slot: slot, Placement: r.placement, Exceptions: exceptions(r.outcomes)}})
			c.changed = append(c.changed, lane.Slot{Lane: slot.Lane, Sequence: view.sequences[slot.Lane-1]})
		}
	}
	if len(c.changed) > 0 || c.ahead != "" {
		records = append(records, journal.Record{Lanes: &journal.Lanes{Next: c.changed, Foreign: c.ahead}})
	}
	for i, r := range e.relayers {
		if sent := state.Transactions[r.Address()]; len(sent) > 0 && sent[0].Nonce > view.relayers[i].Nonce {
			records = append(records, dropTransactions(r.Address(), sent[0].Nonce))
		}
	}
	e.view.anchor = state.Anchor
	if e.cfg.Adopt && (state.Foreign != "" || view.disagreement != nil) {
		e.view.anchor = journal.Anchor{Number: view.cursor.Number, Hash: view.cursor.Hash}
		records = append(records, journal.Record{Adopted: &journal.Adopted{Anchor: e.view.anchor}})
	}
	if len(records) == 0 {
		return nil
	}
	_, err := e.cfg.Journal.Commit(ctx, records...)
	return err
}

func maybeSent(waiting []journal.Entry) []journal.Entry {
	entries := make([]journal.Entry, len(waiting))
	for i, entry := range waiting {
		entries[i] = journal.Entry{Ref: entry.Ref, Result: call.Result{Status: call.Unknown, Reason: sentElsewhere}}
	}
	return entries
}

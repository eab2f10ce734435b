package recovery

import (
	"context"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/scan"
	"github.com/sei-lanes/lanes/internal/userop"
)

// lookAgainFor bounds what a proof that is lost for good adds to the start of each run.
const lookAgainFor = 10 * time.Second

const neverRan = "it was unknown, and the chain shows that it never ran"

// lacksProof reports that more of the chain's logs could settle an unknown call.
func lacksProof(entry journal.Entry) bool {
	return entry.Placement != nil && (!entry.Placement.Landed() || entry.Reason == userop.NoEventMatched)
}

// LookAgain searches for the proof of the calls that are unknown for want of it, and journals what it
// finds. It makes no request if there are none. A search that fails is no error, since the next run looks again.
func (r Reconciler) LookAgain(ctx context.Context, view View) error {
	unknown, err := r.Journal.UnknownCalls(ctx)
	if err != nil {
		return err
	}
	bySlot, search := map[lane.Slot][]journal.Entry{}, scan.Search{Near: view.Cursor.Number, Last: view.Cursor.Number}
	for _, entry := range unknown {
		if at := entry.Placement; lacksProof(entry) && view.hasUsed(at.Slot()) {
			bySlot[at.Slot()], search.Spans = append(bySlot[at.Slot()], entry), append(search.Spans, scan.SpanOf(at.Slot()))
			search.Near = min(search.Near, max(at.After, at.Block-min(at.Block, 1)))
		}
	}
	if len(bySlot) == 0 {
		return nil
	}

	var (
		records []journal.Record
		tokens  userop.LoggingTokens
	)
	searching, cancel := context.WithTimeout(ctx, lookAgainFor)
	defer cancel()
	_ = r.Scanner().Find(searching, search, func(op scan.Operation) error {
		if proven := r.prove(bySlot[op.Slot], op, &tokens); len(proven) > 0 {
			records = append(records, revision(op, proven))
		}
		return nil
	})
	return r.commit(ctx, records...)
}

func (v View) hasUsed(slot lane.Slot) bool {
	return slot.Lane <= uint64(len(v.Sequences)) && slot.Sequence < v.Sequences[slot.Lane-1]
}

// prove gives outcomes to those unknown calls of a slot that the operation which used it settles.
func (r Reconciler) prove(unknown []journal.Entry, op scan.Operation, tokens *userop.LoggingTokens) (proven []journal.Entry) {
	// The journal has kept no positions, so calls are matched by content. Equal ones are in pack order.
	calls, results, _ := op.ReadCallData(r.Account, op.CallData, tokens)
	onChain, inJournal := map[call.Digest][]call.Result{}, map[call.Digest]int{}
	for i, result := range results {
		content := calls[i].Content()
		onChain[content] = append(onChain[content], result)
	}
	for _, entry := range unknown {
		inJournal[entry.Content]++
	}
	for _, entry := range unknown {
		result, equal := call.Result{}, onChain[entry.Content]
		switch {
		case harmless(op): // it ran none of them
		case entry.Placement.OpHash != op.Hash || len(equal) == 0:
			continue
		case len(equal) == inJournal[entry.Content]:
			result, onChain[entry.Content] = equal[0], equal[1:]
			inJournal[entry.Content]--
		case slices.ContainsFunc(equal, func(other call.Result) bool { return other != equal[0] }):
			continue
		default:
			result = equal[0]
		}
		if entry.Reason == userop.NoEventMatched && result.Effects == nil {
			continue // its token is known to log transfers, so only an event will do
		}
		if result.Status == call.Pending {
			result = call.Result{Status: call.Cancelled, Reason: neverRan}
		}
		result.Cost = entry.Cost // if it has one, the operation's cost has been shared out already
		proven = append(proven, journal.Entry{Ref: entry.Ref, Result: result, Payment: entry.Payment, Recovered: entry.Recovered})
	}
	return proven
}

// revision is the record that gives calls their outcomes in an operation.
func revision(op scan.Operation, entries []journal.Entry) journal.Record {
	return journal.Record{Revised: &journal.Revised{Placement: PlacementOf(op.Landing, op.Block), Fee: op.GasCost, Gas: op.GasUsed, Entries: entries}}
}

// PlacementOf says where an operation landed.
func PlacementOf(landing userop.Landing, block chain.Header) call.Placement {
	slot, _ := lane.SlotOf(landing.Nonce)
	return call.Placement{
		Lane: slot.Lane, Sequence: slot.Sequence, OpHash: landing.Hash, Tx: landing.Tx,
		Block: block.Number, BlockHash: block.Hash, BlockTime: block.Time,
	}
}

package recovery

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/scan"
	"github.com/sei-lanes/lanes/internal/userop"
)

const (
	outcomesPerRead = 8192
	sentElsewhere   = "the account was used without this journal while it waited, so it may have been sent or cancelled"
)

// Adoption says how to read what other journals sent.
type Adoption struct {
	Secret userop.Secret
	// Since, if not zero, is the block before which the user accepts knowing nothing.
	Since uint64
}

// UnreadableError means that the endpoint gave an operation without all of its logs.
type UnreadableError struct {
	Slot lane.Slot
	Tx   common.Hash
}

func (e *UnreadableError) Error() string {
	return fmt.Sprintf("the endpoint gave too few of the logs of the operation on %s, in transaction %s", e.Slot, e.Tx)
}

// Recover enters every call that the account had run by a view's head and that the journal does not know,
// and returns their number. That block must be safe, and no other writer's pack may run after it. If the
// endpoint cannot supply all of it, the error is a *scan.MissingError or an *UnreadableError.
//
// The journal stays foreign until the last commit, and no operation is entered twice. So Recover may be
// killed at any point, and run again.
func (r Reconciler) Recover(ctx context.Context, view View, adoption Adoption) (calls int, _ error) {
	rec := &recoverer{Reconciler: r, Adoption: adoption, view: view, landed: map[common.Hash]bool{}}
	if err := rec.closeOpenOperations(ctx); err != nil {
		return 0, err
	}
	if err := r.LookAgain(ctx, view); err != nil {
		return 0, err
	}
	from := r.Journal.OnChain().KnownBefore
	stamps, err := rec.readFrom(ctx, from)
	from.Sum += stamps
	if err == nil && len(from.Sequences) > 0 && !from.Explains(view.Lock.Tally) {
		// Some pack ran on a slot that the journal thought it knew.
		from = journal.Known{}
		_, err = rec.readFrom(ctx, from)
	}
	if err != nil {
		return 0, err
	}
	return rec.entered, rec.finish(ctx, from)
}

// recoverer is one attempt to recover.
type recoverer struct {
	Reconciler
	Adoption
	view   View
	tokens userop.LoggingTokens
	landed map[common.Hash]bool // every operation that was read

	run     uint64 // that the calls are entered under; zero until there is one
	waiting []*journal.Revised
	calls   int                // in those
	last    []*journal.Revised // to be entered after all the others
	entered int
}

func (rec *recoverer) find(ctx context.Context, spans []scan.Span, visit func(scan.Operation) error) error {
	if len(spans) == 0 {
		return nil
	}
	return rec.Scanner().Find(ctx, scan.Search{Spans: spans, First: rec.Since, Last: rec.view.Head.Number, OlderAllowed: rec.Since > 0}, visit)
}

// read fails unless an operation's logs are complete. One that is not of this tool's making has no calls.
func (rec *recoverer) read(op scan.Operation) ([]*call.Call, []call.Result, error) {
	calls, results, err := op.ReadCallData(rec.Account, op.CallData, &rec.tokens)
	if errors.Is(err, userop.ErrIncompleteLogs) {
		return nil, nil, &UnreadableError{op.Slot, op.Tx}
	}
	return calls, results, nil
}

// closeOpenOperations ends the journal's own operations, which have either run or been shut out. They come
// first, because a recovered call cannot be entered while it is in one.
func (rec *recoverer) closeOpenOperations(ctx context.Context) error {
	var (
		records []journal.Record
		used    []scan.Span
		unseen  = map[lane.Slot]journal.Operation{}
	)
	for _, own := range rec.Journal.OnChain().Operations {
		slot := own.Op.Slot
		records = append(records, journal.Record{Abandoned: &slot})
		if rec.view.hasUsed(slot) && len(own.Calls) > 0 {
			used, unseen[slot] = append(used, scan.SpanOf(slot)), own
		}
	}
	err := rec.find(ctx, used, func(op scan.Operation) error {
		own := unseen[op.Slot]
		delete(unseen, op.Slot)
		if own.Hash != op.Hash {
			return nil
		}
		calls, results, err := rec.read(op)
		var entries []journal.Entry
		for i, result := range results {
			// A call that the engine would have tried again waits, as one that never ran does.
			if result.Status != call.Pending && (own.Calls[i].Final || !op.RanOutOfGas(i)) {
				entry := journal.Entry{Ref: own.Calls[i].Ref, Result: result}
				entry.SetAmounts(calls[i])
				entries = append(entries, entry)
			}
		}
		records = append(records, revision(op, entries))
		return err
	})
	if err != nil {
		return err
	}
	for _, span := range used {
		slot := lane.Slot{Lane: span.Lane, Sequence: span.From}
		if own, tooOld := unseen[slot]; tooOld {
			revised := &journal.Revised{Placement: call.Placement{Lane: slot.Lane, Sequence: slot.Sequence, OpHash: own.Hash, After: own.After}}
			calls, _ := userop.Calls(rec.Account, own.Op.CallData)
			for i, signed := range own.Calls {
				entry := journal.Entry{Ref: signed.Ref, Result: call.Result{
					Status: call.Unknown, Reason: fmt.Sprintf("its slot was used before block %d, which is as far back as was read", rec.Since),
				}}
				if i < len(calls) {
					entry.SetAmounts(calls[i])
				}
				revised.Entries = append(revised.Entries, entry)
			}
			records = append(records, journal.Record{Revised: revised})
		}
	}
	return rec.commit(ctx, records...)
}

// readFrom enters the operations that came after what was known. It returns the sum of their packs' stamps.
func (rec *recoverer) readFrom(ctx context.Context, known journal.Known) (stamps uint64, _ error) {
	journaled, err := rec.journaledAfter(ctx, known.Serial)
	if err != nil {
		return 0, err
	}
	var spans []scan.Span
	for i, next := range rec.view.Sequences {
		if key := uint64(i + 1); next > known.Sequences[key] {
			spans = append(spans, scan.Span{Lane: key, From: known.Sequences[key], To: next})
		}
	}
	err = rec.find(ctx, spans, func(op scan.Operation) error {
		rec.landed[op.Hash] = true
		if op.Report != nil {
			stamps += userop.HeaderOf(op.CallData).Stamp
		}
		// An operation that ran nothing in one block may run its calls when a reorganisation moves it to another.
		if at := journaled[op.Hash]; at.Landed() && cameFrom(at, op.Block) {
			return nil
		}
		return rec.add(ctx, op)
	})
	if err != nil {
		return 0, err
	}
	return stamps, rec.flushAll(ctx)
}

// journaledAfter tells where the journal last placed each operation that has given an outcome or a cost since a serial.
func (rec *recoverer) journaledAfter(ctx context.Context, serial uint64) (map[common.Hash]*call.Placement, error) {
	placements := map[common.Hash]*call.Placement{}
	for {
		outcomes, err := rec.Journal.Outcomes(ctx, serial, outcomesPerRead)
		if len(outcomes) == 0 {
			return placements, err
		}
		for i := range outcomes {
			if at := outcomes[i].Placement; at != nil {
				placements[at.OpHash] = at
			}
		}
		serial = outcomes[len(outcomes)-1].Serial
	}
}

// finish settles the calls that the chain did not show, and journals that the account is adopted. Every slot
// from those that were known has been read.
func (rec *recoverer) finish(ctx context.Context, known journal.Known) error {
	unknown, err := rec.Journal.UnknownCalls(ctx)
	if err != nil {
		return err
	}
	var finished []journal.Entry
	for _, entry := range unknown {
		at := entry.Placement
		if at != nil && !at.Landed() && rec.Since == 0 && at.Sequence >= known.Sequences[at.Lane] && !rec.landed[at.OpHash] {
			finished = append(finished, journal.Entry{Ref: entry.Ref, Result: call.Result{Status: call.Cancelled, Reason: neverRan}, Payment: entry.Payment})
		}
	}
	if err := rec.doubtWaiting(ctx); err != nil {
		return err
	}

	lanes, recorded := &journal.Lanes{}, rec.Journal.OnChain().Sequences
	for i, next := range rec.view.Sequences {
		if key := uint64(i + 1); next != recorded[key] {
			lanes.Next = append(lanes.Next, lane.Slot{Lane: key, Sequence: next})
		}
	}
	return rec.commit(ctx,
		journal.Record{Finished: finished},
		journal.Record{Lanes: lanes},
		journal.Record{Tally: &journal.Tally{Sum: rec.view.Lock.Tally}},
		journal.Record{Adopted: &journal.Adopted{Anchor: AnchorAt(rec.view.Head)}})
}

// doubtWaiting makes unknown the calls that the engine would send unasked. A file's rows wait for their file, and its rules.
func (rec *recoverer) doubtWaiting(ctx context.Context) error {
	for waiting, err := range rec.Journal.Waiting(ctx) {
		if err != nil {
			return err
		}
		waiting = slices.DeleteFunc(waiting, func(entry journal.Entry) bool { return entry.Call == nil })
		for i, entry := range waiting {
			waiting[i] = journal.Entry{Ref: entry.Ref, Result: call.Result{Status: call.Unknown, Reason: sentElsewhere}}
		}
		if err := rec.commit(ctx, journal.Record{Finished: waiting}); err != nil {
			return err
		}
	}
	return nil
}

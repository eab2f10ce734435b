package service

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// This file moves calls from the journal's spool to the engine.

// feedsPerWindow is how many writes fill an empty window. Each holds up the intake, so they are short.
const feedsPerWindow = 32

// feed keeps the engine's window full until ctx ends.
func (l *leader) feed(ctx context.Context) error {
	for {
		finished, spooled := l.service.changes.next(), l.intake.spooled.next()
		for more := true; more && !l.draining.Load(); {
			var err error
			if more, err = l.intake.feedOnce(ctx); err != nil {
				return fmt.Errorf("reading the waiting calls: %w", err)
			}
		}
		select {
		case <-finished:
		case <-spooled:
		case <-ctx.Done():
			return nil
		}
	}
}

// feedOnce gives the engine some spooled calls if it has room, and reports whether to go on.
func (in *Intake) feedOnce(ctx context.Context) (more bool, err error) {
	if in.queue.spoolIsEmpty() {
		return false, nil
	}
	in.deciding.Lock()
	defer in.deciding.Unlock()
	defer in.noteSpool()
	if err := in.finishSuperseding(ctx); err != nil {
		return false, err
	}
	turns, err := in.nextTurns(ctx, in.journal.Spool())
	if err != nil || len(turns) == 0 {
		return false, err
	}
	err = in.take(ctx, turns...)
	if errors.As(err, new(*journal.NotSpooledError)) { // a reorganisation has just put one back in its operation
		return true, nil
	}
	return err == nil, err
}

func (in *Intake) nextTurns(ctx context.Context, spool *journal.Spool) (turns []journal.Turn, err error) {
	if spool.Calls == 0 {
		return nil, nil
	}
	held, average := in.queue.occupancy(), max(spool.Bytes/spool.Calls, 1)
	portion := max(room(in.window, admission.Load{}, average)/feedsPerWindow, 1)
	unordered := room(in.window, held[shareUnordered], average)
	if unordered >= portion {
		if turns, err = spool.Turns(ctx, in.nextTurn, portion); err != nil {
			return nil, err
		}
	}
	if len(turns) > 0 {
		in.nextTurn = turns[len(turns)-1].Next
	}
	// A restart counts the calls without an order key as unordered, whichever turn they came in. That needs a bound too.
	if room(in.window, held[shareOrdered], average) < portion || room(in.window.Plus(in.window), held[shareUnordered], average) < portion {
		return turns, nil
	}
	ordered, err := spool.OrderedTurns(ctx, portion)
	return append(turns, ordered...), err
}

// take brings spooled calls into memory, and gives them to the engine. The caller holds deciding.
func (in *Intake) take(ctx context.Context, turns ...journal.Turn) error {
	var keys []journal.Key
	for _, turn := range turns {
		for i := range turn.Calls {
			keys = append(keys, turn.Calls[i].Key)
		}
	}
	if _, err := in.journal.Commit(ctx, journal.Record{Taken: keys}); err != nil {
		return err
	}
	for _, turn := range turns {
		items, kind := make([]bundler.Item, len(turn.Calls)), shareUnordered
		if turn.Ordered {
			kind = shareOrdered
		}
		for i, entry := range turn.Calls {
			in.queue.add(entry, acceptance{at: entry.Time, share: kind})
			items[i] = bundler.Item{Ref: entry.Ref, Call: entry.Call}
		}
		in.engine.Add(turn.Request, items)
	}
	return nil
}

// hurry is for a call that cannot wait, and was spooled behind others of its order key. It cancels those if the call
// supersedes them, and takes what is left of the key, unless that is more than a window. The caller holds deciding.
func (in *Intake) hurry(ctx context.Context, urgent journal.Entry) error {
	spool := in.journal.Spool()
	places, err := spool.PlacesOf(ctx, urgent.Order)
	if err != nil || !urgent.Call.Supersede && len(places) > in.window.Calls {
		return err
	}
	superseding := urgent.Call.Supersede
	for some := range slices.Chunk(places, cancelsPerCommit) {
		calls, err := spool.At(ctx, some)
		if err != nil {
			return err
		}
		if superseding {
			end := slices.IndexFunc(calls, func(e journal.Entry) bool { return e.Key == urgent.Key })
			if superseding = end < 0; superseding {
				end = len(calls)
			}
			if err := in.cancelSpooled(ctx, bundler.Superseded, calls[:end]...); err != nil {
				return err
			}
			calls = calls[end:]
		}
		if len(calls) > 0 {
			if err := in.take(ctx, journal.Turn{Request: calls[0].Request, Calls: calls}); err != nil {
				return err
			}
		}
	}
	return nil
}

// finishSuperseding hurries the superseding calls that a crash or an error left in the spool, since accepting one
// and cancelling those before it are separate writes. The caller holds deciding, or is alone with the intake.
func (in *Intake) finishSuperseding(ctx context.Context) error {
	spool := in.journal.Spool()
	if spool.Superseding <= 0 {
		return nil
	}
	defer in.noteSpool()
	last := map[string]journal.Entry{}
	for page, err := range spool.Pages(ctx) {
		if err != nil {
			return err
		}
		for _, entry := range page {
			if entry.Call.Supersede && entry.Order != "" {
				last[entry.Order] = entry
			}
		}
	}
	for _, entry := range last {
		if err := in.hurry(ctx, entry); err != nil {
			return err
		}
	}
	return nil
}

// cancelSpooled gives outcomes to calls that the engine has never had. The caller holds deciding.
func (in *Intake) cancelSpooled(ctx context.Context, reason string, calls ...journal.Entry) error {
	withdrawn := make([]journal.Entry, len(calls))
	for i, entry := range calls {
		withdrawn[i] = journal.Entry{Ref: entry.Ref, Result: call.Result{Status: call.Cancelled, Reason: reason}}
	}
	outcomes, err := in.journal.Commit(ctx, journal.Record{Finished: withdrawn})
	if err != nil {
		return err
	}
	for _, entry := range calls { // so that they are reported and counted as any others are
		in.queue.add(entry, acceptance{at: entry.Time})
	}
	in.onFinished(outcomes)
	return nil
}

// noteSpool tells the queue what the spool now holds. Call it once the queue has any calls that left the spool.
func (in *Intake) noteSpool() {
	spool := in.journal.Spool()
	in.queue.setSpooled(admission.Load{Calls: spool.Calls, Bytes: spool.Bytes}, spool.Since())
}

package bundler

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/recovery"
	"github.com/sei-lanes/lanes/internal/scan"
	"github.com/sei-lanes/lanes/internal/userop"
)

// An operation lands after it was signed. A reorganisation can put it in a lower block than the engine had
// reached by then: usually by a few blocks, and never by more than lie above the safe one.
const usualReorganisation, deepestReorganisation = 64, 1 << 14

// checkSlots compares open slots with the EntryPoint's sequences at the cursor. If a slot is unused, its
// operation may be bundled again. If it is used, that proves no outcome: it only means that there is a
// log to search for.
func (a auditor) checkSlots(ctx context.Context) error {
	var (
		ops    []*operation
		cursor chain.Header
	)
	a.store.locked(func(s *state, now time.Time) {
		ops, cursor = s.ops.dueForCheck(now, 2*s.view.overdueAfter()), s.view.cursor
	})
	if len(ops) == 0 {
		return nil
	}
	lowest, highest := ops[0].slot().Lane, ops[len(ops)-1].slot().Lane
	sequences, err := a.reader.sequences(ctx, lowest, int(highest-lowest+1), chain.At(cursor.Number))
	if err != nil {
		return retryable(err)
	}

	var (
		used      []*operation
		surprised bool
	)
	a.store.update(func(s *state, _ time.Time) {
		for _, op := range slices.DeleteFunc(ops, (*operation).isSettled) {
			slot, next := op.slot(), sequences[op.slot().Lane-lowest]
			if op.sawSequence(next); next > slot.Sequence {
				used = append(used, op)
			}
			// A lane starts from its sequence at a head, which the cursor has to reach first.
			behind := next < slot.Sequence && cursor.Number >= s.view.comparedAt
			surprised = surprised || behind || next > s.ops.firstUnaccounted(op)
		}
	})
	switch {
	case surprised:
		return errSurprised
	case len(used) == 0:
		return nil
	}
	if err := a.search(ctx, used, cursor); err != nil {
		return err
	}
	return a.giveUpSearching(ctx, used, cursor)
}

// search settles used slots from whatever the node has of their operations.
func (a auditor) search(ctx context.Context, ops []*operation, cursor chain.Header) error {
	search, signed := scan.Search{Last: cursor.Number, SkipCallData: true}, cursor.Number
	for _, op := range ops {
		search.Spans, signed = append(search.Spans, scan.SpanOf(op.slot())), min(signed, op.After)
	}
	search.First, search.Near = signed-min(signed, deepestReorganisation), max(signed-min(signed, usualReorganisation), 1)
	var (
		blocks   []chain.Header
		landings = map[uint64][]userop.Landing{}
	)
	failure := a.reconciler.Scanner().Find(ctx, search, func(op scan.Operation) error {
		if landings[op.Block.Number] == nil {
			blocks = append(blocks, op.Block)
		}
		landings[op.Block.Number] = append(landings[op.Block.Number], op.Landing)
		return nil
	})
	// They were found by number, so they are in the cursor's chain only if the cursor still stands.
	if err := a.checkStands(ctx, recovery.AnchorAt(cursor)); err != nil {
		return err
	}
	slices.SortFunc(blocks, func(a, b chain.Header) int { return cmp.Compare(a.Number, b.Number) })
	for _, block := range blocks {
		if err := a.settle(ctx, blockProof{block: block, landings: a.readLandings(ctx, landings[block.Number])}, false); err != nil {
			return err
		}
	}
	if errors.As(failure, new(*scan.MissingError)) {
		return nil
	}
	return retryable(failure)
}

// giveUpSearching ends as unknown the operations whose logs have been missing for the timeout.
func (a auditor) giveUpSearching(ctx context.Context, used []*operation, cursor chain.Header) error {
	return a.store.commit(ctx, func(s *state, now time.Time) change {
		found := settlement{block: cursor}
		for _, op := range used {
			if !op.isSettled() && op.proofMissingFor(s.tuning.Timeout, now) {
				found.ops = append(found.ops, withoutProof(op))
			}
		}
		c := s.changeFor(found)
		c.apply = func(s *state, now time.Time) {
			for _, op := range used {
				op.searchedInVain(now)
			}
			s.apply(found, now)
		}
		return c
	})
}

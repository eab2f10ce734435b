package bundler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/userop"
)

// checkSlots compares open slots with the EntryPoint's sequences at the cursor. If a slot is unused, its
// operation may be bundled again. If it is used, that proves no outcome: it only means that there is a
// log to search for.
func (a auditor) checkSlots(ctx context.Context) error {
	var (
		ops    []*operation
		cursor chain.Header
	)
	a.store.locked(func(s *state, now time.Time) {
		ops, cursor = s.ops.dueForCheck(now, 2*s.view.pace.resendAfter()), s.view.cursor
	})
	if len(ops) == 0 {
		return nil
	}
	lowest, highest := ops[0].slot().Lane, ops[len(ops)-1].slot().Lane
	sequences, err := a.reader.sequences(ctx, lowest, int(highest-lowest+1), chain.At(cursor.Number))
	if err != nil {
		return retryable(err)
	}
	nextOn := func(op *operation) uint64 { return sequences[op.slot().Lane-lowest] }

	var (
		used    []*operation
		foreign string
	)
	err = a.store.commit(ctx, func(s *state, _ time.Time) change {
		for _, op := range ops {
			slot, next := op.slot(), nextOn(op)
			if op.isSettled() || next <= slot.Sequence {
				continue
			}
			if used = append(used, op); next > max(slot.Sequence+1, op.laneNext) {
				foreign = fmt.Sprintf("lane %d is at sequence %d, and this journal has signed only up to %d", slot.Lane, next, slot.Sequence)
			}
		}
		return change{records: s.laneRecords(nil, foreign), apply: func(*state, time.Time) {
			for _, op := range ops {
				op.sawSequence(nextOn(op))
			}
		}}
	})
	if err := cmp.Or(err, foreignError(foreign)); err != nil || len(used) == 0 {
		return err
	}
	if err := a.searchLogs(ctx, used, cursor.Number); err != nil {
		return err
	}
	return a.giveUpSearching(ctx, used, cursor)
}

// searchLogs settles used slots from the blocks that hold their logs. An operation nearly always lands
// just after it was signed, so the search starts there with a small range, which then grows.
func (a auditor) searchLogs(ctx context.Context, ops []*operation, upTo uint64) error {
	const reorgMargin, widest = 64, 1 << 16
	from := upTo
	for _, op := range ops {
		from = min(from, op.After-min(op.After, reorgMargin))
	}
	open := true
	for span := uint64(4 * reorgMargin); from <= upTo && open; from, span = from+span, min(8*span, widest) {
		logs, err := a.cfg.Chain.Logs(ctx, from, min(from+span-1, upTo), userop.EventFilter(a.domain.Account))
		if err != nil && !errors.Is(err, chain.ErrPruned) {
			return retryable(err)
		}
		for _, height := range a.blocksWithOpenSlots(logs) {
			blocks, err := a.readProof(ctx, height)
			if err != nil && !errors.Is(err, chain.ErrPruned) {
				return retryable(err)
			}
			for _, block := range blocks {
				if err := a.settle(ctx, blockProof{Block: block}, false); err != nil {
					return err
				}
			}
		}
		a.store.locked(func(*state, time.Time) {
			open = slices.ContainsFunc(ops, func(op *operation) bool { return !op.isSettled() })
		})
	}
	return nil
}

// readProof reads one block, with the transfers of the tokens being paid if the node will give so many logs.
func (a auditor) readProof(ctx context.Context, height uint64) ([]chain.Block, error) {
	var tokens []common.Address
	a.store.locked(func(s *state, _ time.Time) { tokens = s.ops.tokens() })
	_, blocks, err := a.cfg.Chain.Blocks(ctx, height, 1, userop.ProofFilter(a.domain.Account, tokens...))
	if err != nil && len(tokens) > 0 {
		_, blocks, err = a.cfg.Chain.Blocks(ctx, height, 1, userop.ProofFilter(a.domain.Account))
	}
	return blocks, err
}

func (a auditor) blocksWithOpenSlots(logs []chain.Log) (heights []uint64) {
	a.store.locked(func(s *state, _ time.Time) {
		for _, log := range logs {
			if event, ok := userop.ParseEvent(log); ok {
				if slot, _ := lane.SlotOf(event.Nonce); s.ops.on(slot) != nil {
					heights = append(heights, log.Block)
				}
			}
		}
	})
	return slices.Compact(heights)
}

// giveUpSearching ends as unknown the operations whose logs have been missing for the timeout.
func (a auditor) giveUpSearching(ctx context.Context, used []*operation, cursor chain.Header) error {
	return a.store.commit(ctx, func(s *state, now time.Time) change {
		found := newSettlement(cursor)
		for _, op := range used {
			if !op.isSettled() && op.proofMissingFor(s.tuning.Timeout, now) {
				found.ops = append(found.ops, withoutProof(op, "its slot was used, and the node has no log of what used it"))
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

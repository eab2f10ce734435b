package bundler

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/userop"
)

// checkSlots compares open slots with the EntryPoint's sequences at the cursor. An unused slot's
// operation may be bundled again. A used one says only that there is a proof to look for.
func (e *Engine) checkSlots(ctx context.Context) error {
	e.mu.Lock()
	cursor := e.view.cursor
	ops := e.ops.dueForCheck(time.Now(), 2*e.view.pace.resendAfter())
	e.mu.Unlock()
	if len(ops) == 0 {
		return nil
	}
	lowest, highest := ops[0].slot().Lane, ops[len(ops)-1].slot().Lane
	next, err := userop.Sequences(ctx, e.cfg.Chain, e.cfg.Delegate, e.domain.Account, lowest, int(highest-lowest+1), atHeight(cursor.Number))
	if err != nil {
		return retryable(err)
	}

	var (
		used    []*operation
		foreign string
	)
	if err := e.transact(ctx, func() []journal.Record {
		for _, op := range ops {
			slot := op.slot()
			sequence := next[slot.Lane-lowest]
			if op.isSettled() || sequence <= slot.Sequence {
				continue
			}
			if sequence > max(slot.Sequence+1, op.laneNext) {
				foreign = fmt.Sprintf("lane %d is at sequence %d, and this journal has signed only up to %d", slot.Lane, sequence, slot.Sequence)
			}
			used = append(used, op)
		}
		return e.recordsOf(settlement{paid: new(big.Int), foreign: foreign})
	}, func() {
		for _, op := range ops {
			op.sawSequence(next[op.slot().Lane-lowest])
		}
	}); err != nil {
		return err
	}
	if foreign != "" {
		return &ForeignError{foreign}
	}
	if len(used) == 0 {
		return nil
	}
	if err := e.search(ctx, used, cursor.Number); err != nil {
		return err
	}
	return e.giveUpOn(ctx, used, cursor)
}

// search settles used slots from the blocks that hold their events. A proof is nearly always just
// after the signing, so the range starts small there and grows.
func (e *Engine) search(ctx context.Context, ops []*operation, upTo uint64) error {
	const reorgMargin, widest = 64, 1 << 16
	from := upTo
	for _, op := range ops {
		from = min(from, op.After-min(op.After, reorgMargin))
	}
	for span := uint64(4 * reorgMargin); from <= upTo; from, span = from+span, min(8*span, widest) {
		logs, err := e.cfg.Chain.Logs(ctx, from, min(from+span-1, upTo), userop.EventFilter(e.domain.Account))
		if err != nil && !errors.Is(err, chain.ErrPruned) {
			return retryable(err)
		}
		for _, height := range e.blocksWithProofs(logs) {
			_, blocks, err := e.cfg.Chain.Blocks(ctx, height, 1, userop.ProofFilter(e.domain.Account))
			if err != nil && !errors.Is(err, chain.ErrPruned) {
				return retryable(err)
			}
			for _, block := range blocks {
				if err := e.settle(ctx, block, false); err != nil {
					return err
				}
			}
		}
		e.mu.Lock()
		open := slices.ContainsFunc(ops, func(op *operation) bool { return !op.isSettled() })
		e.mu.Unlock()
		if !open {
			break
		}
	}
	return nil
}

func (e *Engine) blocksWithProofs(logs []chain.Log) (heights []uint64) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for _, log := range logs {
		if event, ok := userop.ParseEvent(log); ok {
			if slot, _ := lane.SlotOf(event.Nonce); e.ops.on(slot) != nil {
				heights = append(heights, log.Block)
			}
		}
	}
	return slices.Compact(heights)
}

// giveUpOn ends as unknown the operations whose proof has been searched for in vain for the timeout.
func (e *Engine) giveUpOn(ctx context.Context, used []*operation, cursor chain.Header) error {
	s := settlement{anchor: journal.Anchor{Number: cursor.Number, Hash: cursor.Hash}, paid: new(big.Int)}
	return e.transact(ctx, func() []journal.Record {
		for _, op := range used {
			switch {
			case op.isSettled():
			case op.proofMissingSince.IsZero():
			case time.Since(op.proofMissingSince) >= e.cfg.Tuning.Timeout:
				s.rulings = append(s.rulings, unproven(op, "its slot was used, and the node has no log of what used it"))
			}
		}
		return e.recordsOf(s)
	}, func() {
		for _, op := range used {
			op.searchedInVain(time.Now())
		}
		e.apply(s)
	})
}

func unproven(op *operation, why string) settledOp {
	return settledOp{op, forEachCall(op, callOutcome{status: call.Unknown, reason: why}), call.Placement{Lane: op.slot().Lane, Sequence: op.slot().Sequence, OpHash: op.Hash}}
}

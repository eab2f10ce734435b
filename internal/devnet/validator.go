package devnet

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/core/types"
)

// errBadBatch means that a batch on the parent chain does not lead to the sequencer's blocks.
var errBadBatch = errors.New("the validator rejects a batch")

// A validator rebuilds the child chain from the parent chain alone, and checks that each block has
// the hash that the sequencer published. A block that passes becomes safe. It is finalized when the
// parent block that carried it is.
type validator struct {
	parent  *blockStore
	replica *blockStore // the validator's own copy
	child   *blockStore // the sequencer's, read only for its hashes

	reached []uint64 // for each parent block read, the replica's height after it
}

func (v *validator) run(ctx context.Context) error {
	return v.parent.watch(ctx, func() error {
		final := v.parent.CurrentFinalBlock().Number.Uint64()
		for next := uint64(len(v.reached)); next <= v.parent.height(); next++ {
			if stopped(ctx) {
				return nil
			}
			if err := v.read(v.parent.GetBlockByNumber(next)); err != nil {
				return fmt.Errorf("%w in parent block %d: %w", errBadBatch, next, err)
			}
			v.reached = append(v.reached, v.replica.height())
		}
		v.child.setTags(v.replica.height(), v.reached[final])
		return nil
	})
}

// read executes the batches that the inbox accepted in one parent block.
func (v *validator) read(block *types.Block) error {
	receipts := v.parent.GetReceiptsByHash(block.Hash())
	for i, tx := range block.Transactions() {
		if tx.To() == nil || *tx.To() != Inbox || receipts[i].Status != types.ReceiptStatusSuccessful {
			continue
		}
		messages, err := decodeBatch(tx.Data())
		if err != nil {
			return fmt.Errorf("it does not decode: %w", err)
		}
		for _, m := range messages {
			if err := v.execute(m); err != nil {
				return fmt.Errorf("block %d: %w", m.Number, err)
			}
		}
	}
	return nil
}

func (v *validator) execute(m message) error {
	if next := v.replica.height() + 1; m.Number != next {
		return fmt.Errorf("block %d should come next", next)
	}
	b, err := v.replica.newBlock(time.Unix(int64(m.Time), 0))
	if err != nil {
		return err
	}
	for i, tx := range m.Txs {
		if err := b.apply(tx); err != nil {
			return fmt.Errorf("transaction %d: %w", i, err)
		}
	}
	block, err := b.seal()
	if err != nil {
		return err
	}
	if sequenced := v.child.GetCanonicalHash(m.Number); block.Hash() != sequenced {
		return fmt.Errorf("it executes to hash %s, and the sequencer's is %s", block.Hash(), sequenced)
	}
	return nil
}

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

// A validator rebuilds the child chain from the parent chain alone, and asserts that each block
// has the hash that the sequencer gave out. A block that passes is safe, and is finalized with
// the parent block that carried it.
type validator struct {
	parent  *ledger
	replica *ledger // the validator's own copy
	child   *ledger // the sequencer's, read only for its hashes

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
	d, err := v.replica.open(time.Unix(int64(m.Time), 0))
	if err != nil {
		return err
	}
	for i, tx := range m.Txs {
		if err := d.apply(tx); err != nil {
			return fmt.Errorf("transaction %d: %w", i, err)
		}
	}
	block, err := d.seal()
	if err != nil {
		return err
	}
	if sequenced := v.child.GetCanonicalHash(m.Number); block.Hash() != sequenced {
		return fmt.Errorf("it executes to hash %s, and the sequencer's is %s", block.Hash(), sequenced)
	}
	return nil
}

package devnet

import (
	"context"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/clock"
)

// An intake is a chain's admission and ordering: which transactions it takes, and in what order
// they reach a block. Any goroutine may call the first three methods; the rest are the sequencer's.
type intake interface {
	// admit answers eth_sendRawTransaction.
	admit(ctx context.Context, tx *types.Transaction) error
	// nextNonce answers eth_getTransactionCount at the pending tag.
	nextNonce(sender common.Address) (uint64, error)
	// pooled returns a transaction that the node shows as waiting, or nil.
	pooled(hash common.Hash) *types.Transaction

	// gather returns when a block should be attempted, or when ctx ends.
	gather(ctx context.Context)
	// fill applies transactions to the block.
	fill(d *draft)
	// sealed follows fill once the block is the head of the chain.
	sealed(block *types.Block) error
}

// A sequencer is the one loop that makes the blocks of every profile.
type sequencer struct {
	ledger *ledger
	intake intake
}

// run makes blocks until ctx ends. The interval counts from the start of an attempt, which
// includes its wait for a first transaction, and an attempt that makes no block costs none.
func (s *sequencer) run(ctx context.Context) error {
	for {
		started := time.Now()
		s.intake.gather(ctx)
		if stopped(ctx) {
			return nil
		}
		made, err := s.attempt()
		if err != nil {
			return fmt.Errorf("make block %d: %w", s.ledger.height()+1, err)
		}
		if made {
			_ = clock.Sleep(ctx, time.Until(started.Add(s.ledger.rules.interval))) // the next turn sees that ctx has ended
		}
	}
}

func (s *sequencer) attempt() (made bool, err error) {
	d, err := s.ledger.open(time.Now())
	if err != nil {
		return false, err
	}
	s.intake.fill(d)
	if len(d.txs) == 0 && !s.ledger.rules.emptyBlocks {
		return false, nil
	}
	block, err := d.seal()
	if err != nil {
		return false, err
	}
	return true, s.intake.sealed(block)
}

func stopped(ctx context.Context) bool { return ctx.Err() != nil }

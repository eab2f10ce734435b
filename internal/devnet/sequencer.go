package devnet

import (
	"context"
	"fmt"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/clock"
)

// A txSource decides which transactions a chain accepts, and in what order they enter a block. Any
// goroutine may call the first three methods. Only the sequencer calls the rest.
type txSource interface {
	// admit answers eth_sendRawTransaction.
	admit(ctx context.Context, tx *types.Transaction) error
	// nextNonce answers eth_getTransactionCount at the pending tag.
	nextNonce(sender common.Address) (uint64, error)
	// pooled returns a transaction that the node shows as waiting, or nil.
	pooled(hash common.Hash) *types.Transaction

	// gather returns when a block should be attempted, or when ctx ends.
	gather(ctx context.Context)
	// fill applies transactions to the block.
	fill(b *blockBuilder)
	// sealed is called after fill, once the block is the head of the chain.
	sealed(block *types.Block) error
}

// A sequencer is the one loop that makes the blocks of every profile.
type sequencer struct {
	store    *blockStore
	txSource txSource
}

// run makes blocks until ctx ends. The block interval counts from the start of an attempt, so it
// includes the wait for a first transaction. An attempt that makes no block is followed by the next
// at once.
func (s *sequencer) run(ctx context.Context) error {
	for {
		started := time.Now()
		s.txSource.gather(ctx)
		if stopped(ctx) {
			return nil
		}
		made, err := s.attempt()
		if err != nil {
			return fmt.Errorf("make block %d: %w", s.store.height()+1, err)
		}
		if made {
			_ = clock.Sleep(ctx, time.Until(started.Add(s.store.rules.interval))) // the next turn sees that ctx has ended
		}
	}
}

func (s *sequencer) attempt() (made bool, err error) {
	b, err := s.store.newBlock(time.Now().Add(time.Duration(s.store.clockAhead.Load())))
	if err != nil {
		return false, err
	}
	s.txSource.fill(b)
	if len(b.txs) == 0 && !s.store.rules.emptyBlocks {
		return false, nil
	}
	block, err := b.seal()
	if err != nil {
		return false, err
	}
	return true, s.txSource.sealed(block)
}

func stopped(ctx context.Context) bool { return ctx.Err() != nil }

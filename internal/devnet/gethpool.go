package devnet

import (
	"context"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/txpool"
	"github.com/ethereum/go-ethereum/core/txpool/txorder"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/holiman/uint256"
)

// A gethPool is go-ethereum's own mempool, mined in order of tip as geth does. Like geth --dev it
// has no minimum tip, because cast offers 1 wei on a chain with no fee history.
type gethPool struct {
	store *blockStore
	pool  *txpool.TxPool
}

func (p gethPool) admit(_ context.Context, tx *types.Transaction) error {
	return p.pool.Add([]*types.Transaction{tx}, true)[0]
}

func (p gethPool) nextNonce(sender common.Address) (uint64, error) {
	confirmed, err := p.store.nonce(sender) // the pool learns of a block a moment after readers do
	return max(confirmed, p.pool.PoolNonce(sender)), err
}

func (p gethPool) pooled(hash common.Hash) *types.Transaction { return p.pool.Get(hash) }

func (p gethPool) gather(context.Context) {}

func (p gethPool) fill(b *blockBuilder) {
	pending, _ := p.pool.Pending(txpool.PendingFilter{BaseFee: uint256.MustFromBig(b.header.BaseFee)})
	order := txorder.NewTransactionsByPriceAndNonce(p.store.signer, pending, b.header.BaseFee)
	for !order.Empty() {
		best, _ := order.Peek()
		if b.apply(best.Tx) == nil {
			order.Shift()
		} else {
			order.Pop() // this sender waits for the next block
		}
	}
}

func (p gethPool) sealed(*types.Block) error { return p.pool.Sync() }

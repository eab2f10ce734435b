package devnet

import (
	"context"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/txpool"
	"github.com/ethereum/go-ethereum/core/txpool/txorder"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/holiman/uint256"
)

// A gethPool is go-ethereum's own pool, drained by its miner's rule: best tip first. Like
// geth --dev it mines any pooled tip, because cast offers 1 wei on a chain with no fee history.
type gethPool struct {
	ledger *ledger
	pool   *txpool.TxPool
}

func (p gethPool) admit(_ context.Context, tx *types.Transaction) error {
	return p.pool.Add([]*types.Transaction{tx}, true)[0]
}

func (p gethPool) nextNonce(sender common.Address) (uint64, error) {
	confirmed, err := p.ledger.nonce(sender) // the pool learns of a block a moment after readers do
	return max(confirmed, p.pool.PoolNonce(sender)), err
}

func (p gethPool) pooled(hash common.Hash) *types.Transaction { return p.pool.Get(hash) }

func (p gethPool) gather(context.Context) {}

func (p gethPool) fill(d *draft) {
	pending, _ := p.pool.Pending(txpool.PendingFilter{BaseFee: uint256.MustFromBig(d.header.BaseFee)})
	order := txorder.NewTransactionsByPriceAndNonce(p.ledger.signer, pending, d.header.BaseFee)
	for !order.Empty() {
		best, _ := order.Peek()
		if d.apply(best.Tx) == nil {
			order.Shift()
		} else {
			order.Pop() // this sender waits for the next block
		}
	}
}

func (p gethPool) sealed(*types.Block) error { return p.pool.Sync() }

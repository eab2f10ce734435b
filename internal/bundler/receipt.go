package bundler

import (
	"context"
	"math/big"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/units"
)

const (
	// Reading receipts holds up the blocks after them for no longer than this.
	receiptsTimeout = 5 * time.Second
	// A node behind a load balancer may lack the receipt of a block that another has just given.
	receiptTries = 3
)

// receipts holds the receipts of some transactions, which may be in any block.
type receipts map[common.Hash]chain.Receipt

// in returns a transaction's receipt, if that is known and is from a block.
func (r receipts) in(block chain.Header, tx common.Hash) (chain.Receipt, bool) {
	receipt, found := r[tx]
	return receipt, found && receipt.BlockHash == block.Hash
}

// readReceipts adds the receipts of some transactions. It leaves out those that the node does not give in
// so many tries.
func (e *Engine) readReceipts(ctx context.Context, into receipts, txs []common.Hash, tries int) {
	ctx, cancel := context.WithTimeout(ctx, receiptsTimeout)
	defer cancel()
	var (
		reading sync.WaitGroup
		adding  sync.Mutex
	)
	for _, tx := range txs {
		reading.Go(func() {
			for try := range tries {
				sleep(ctx, time.Duration(try)*retryPause/4, nil)
				if receipt, err := e.cfg.Chain.Receipt(ctx, tx); err == nil {
					adding.Lock()
					defer adding.Unlock()
					into[tx] = receipt
					return
				}
			}
		})
	}
	reading.Wait()
}

// minedBundle is a relayer's transaction in a final block.
type minedBundle struct {
	relayer *relayer
	signedTx

	// These are set by account.
	receipt   chain.Receipt
	billedGas uint64   // for its operations, by the EntryPoint
	loss      *big.Int // what it cost the relayer, less what the EntryPoint repaid
}

// account works out what the bundle cost its relayer. No outcome depends on that, so if the node withholds
// the receipt or the logs, the relayer is taken to have broken even.
func (m *minedBundle) account(proof blockProof) {
	repaid := new(big.Int)
	for _, landing := range proof.landings {
		if landing.Tx == m.hash {
			repaid.Add(repaid, landing.GasCost)
			m.billedGas += landing.GasUsed
		}
	}
	var found bool
	if m.receipt, found = proof.receipts.in(proof.block, m.hash); !found {
		m.receipt = chain.Receipt{Succeeded: m.billedGas > 0, GasUsed: m.billedGas, Fee: repaid}
	}
	if m.receipt.Succeeded && m.billedGas == 0 {
		repaid = m.receipt.Fee
	}
	m.loss = units.Minus(m.receipt.Fee, repaid)
}

package devnet

import (
	"context"
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/rawdb"
	"github.com/ethereum/go-ethereum/core/state"
	"github.com/ethereum/go-ethereum/core/tracing"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/types/bal"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/holiman/uint256"
)

// A blockBuilder is a block that is being built.
type blockBuilder struct {
	store    *blockStore
	header   *types.Header
	state    *state.StateDB
	evm      *vm.EVM
	gas      *core.GasPool
	txs      types.Transactions
	receipts types.Receipts
}

// newBlock starts the next block. Blocks that fall in one second share its timestamp.
func (s *blockStore) newBlock(at time.Time) (*blockBuilder, error) {
	parent := s.CurrentBlock()
	statedb, err := s.StateAt(parent.Root, parent.Number, parent.Time)
	if err != nil {
		return nil, fmt.Errorf("open the state of block %d: %w", parent.Number, err)
	}
	header := &types.Header{
		ParentHash:       parent.Hash(),
		Number:           new(big.Int).Add(parent.Number, common.Big1),
		Time:             max(parent.Time, uint64(at.Unix())),
		GasLimit:         parent.GasLimit,
		BaseFee:          s.rules.nextBaseFee(parent),
		Difficulty:       new(big.Int),
		MixDigest:        parent.Hash(),
		BlobGasUsed:      new(uint64),
		ExcessBlobGas:    new(uint64),
		ParentBeaconRoot: new(common.Hash),
		RequestsHash:     &types.EmptyRequestsHash,
	}
	if s.Config().IsAmsterdam(header.Number, header.Time) {
		header.SlotNumber = new(header.Number.Uint64())
	}
	evm := vm.NewEVM(core.NewEVMBlockContext(header, s, &header.Coinbase), statedb, s.Config(), vm.Config{})
	evm.SetJumpDestCache(s.JumpDestCache())
	core.PreExecution(context.Background(), header.ParentBeaconRoot, parent, s.Config(), evm, header.Number, header.Time)
	return &blockBuilder{store: s, header: header, state: statedb, evm: evm, gas: core.NewGasPool(s.rules.blockGas)}, nil
}

// apply executes tx as the block's next transaction. After an error the block is unchanged.
// core.ErrGasLimitReached means that tx needs a block with more room.
func (b *blockBuilder) apply(tx *types.Transaction) error {
	message, err := core.TransactionToMessage(tx, b.store.signer, b.header.BaseFee)
	if err != nil {
		return err
	}
	// Nitro accepts any gas limit in a transaction, but executes it with no more than a block's
	// gas.
	message.GasLimit = min(message.GasLimit, b.store.rules.blockGas)
	if b.store.rules.chargesLimit && b.header.GasUsed+message.GasLimit > b.store.rules.blockGas {
		return core.ErrGasLimitReached
	}

	before, gasBefore := b.state.Snapshot(), b.gas.Snapshot()
	b.state.SetTxContext(tx.Hash(), len(b.txs), uint32(len(b.txs)+1))
	// The block's hash is not known yet. Stored receipts omit it, and reads derive it.
	receipt, _, err := core.ApplyTransactionWithEVM(context.Background(), message, b.gas, b.state,
		b.header.Number, common.Hash{}, b.header.Time, tx, b.evm)
	if err != nil {
		b.state.RevertToSnapshot(before)
		b.gas.Set(gasBefore)
		return err
	}
	if b.store.rules.chargesLimit {
		b.chargeLimit(message, receipt)
	} else {
		b.header.GasUsed = b.gas.Used()
	}
	b.txs, b.receipts = append(b.txs, tx), append(b.receipts, receipt)
	return nil
}

// chargeLimit takes back what the sender was refunded for unused gas, and counts that gas as used.
func (b *blockBuilder) chargeLimit(message *core.Message, receipt *types.Receipt) {
	refund := new(uint256.Int).Mul(uint256.NewInt(message.GasLimit-receipt.GasUsed), message.GasPrice)
	b.state.SubBalance(message.From, refund, tracing.BalanceDecreaseGasBuy)
	b.state.Finalise(b.evm.GetRules())
	b.header.GasUsed += message.GasLimit
	receipt.GasUsed, receipt.CumulativeGasUsed = message.GasLimit, b.header.GasUsed
}

// seal finishes the block and makes it the head of the chain.
func (b *blockBuilder) seal() (*types.Block, error) {
	store := b.store
	body := &types.Body{Transactions: b.txs, Withdrawals: types.Withdrawals{}}
	// No node imports these blocks, so Amsterdam's access list is left empty.
	block := core.AssembleBlock(store, b.header, b.state, body, b.receipts, bal.NewConstructionBlockAccessList())
	if _, err := b.state.Commit(b.evm.GetRules(), block.NumberU64()); err != nil {
		return nil, err
	}
	if err := store.TrieDB().Commit(block.Root(), false); err != nil {
		return nil, err
	}
	rawdb.WriteBlock(store.db, block)
	rawdb.WriteReceipts(store.db, block.Hash(), block.NumberU64(), b.receipts)
	if _, err := store.SetCanonical(block); err != nil {
		return nil, err
	}
	if head := block.NumberU64(); store.rules.finalOnParent {
		store.notifyWatchers()
	} else {
		store.setTags(head, head-min(head, store.rules.finalityLag))
	}
	return block, nil
}

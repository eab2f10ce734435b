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
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
)

// A draft is a block being built.
type draft struct {
	ledger   *ledger
	header   *types.Header
	state    *state.StateDB
	evm      *vm.EVM
	gas      *core.GasPool
	txs      types.Transactions
	receipts types.Receipts
}

// open starts the next block. Blocks that fall in one second share its timestamp.
func (l *ledger) open(at time.Time) (*draft, error) {
	parent := l.CurrentBlock()
	statedb, err := l.StateAt(parent.Root, parent.Number, parent.Time)
	if err != nil {
		return nil, fmt.Errorf("open the state of block %d: %w", parent.Number, err)
	}
	header := &types.Header{
		ParentHash:       parent.Hash(),
		Number:           new(big.Int).Add(parent.Number, common.Big1),
		Time:             max(parent.Time, uint64(at.Unix())),
		GasLimit:         parent.GasLimit,
		BaseFee:          l.rules.nextBaseFee(parent),
		Difficulty:       new(big.Int),
		MixDigest:        parent.Hash(),
		BlobGasUsed:      new(uint64),
		ExcessBlobGas:    new(uint64),
		ParentBeaconRoot: new(common.Hash),
		RequestsHash:     &types.EmptyRequestsHash,
	}
	evm := vm.NewEVM(core.NewEVMBlockContext(header, l, &header.Coinbase), statedb, l.Config(), vm.Config{})
	evm.SetJumpDestCache(l.JumpDestCache())
	core.PreExecution(context.Background(), header.ParentBeaconRoot, parent, l.Config(), evm, header.Number, header.Time)
	return &draft{ledger: l, header: header, state: statedb, evm: evm, gas: core.NewGasPool(l.rules.blockGas)}, nil
}

// apply executes tx as the block's next transaction. After an error the draft is as it was;
// core.ErrGasLimitReached means that tx needs a block with more room.
func (d *draft) apply(tx *types.Transaction) error {
	message, err := core.TransactionToMessage(tx, d.ledger.signer, d.header.BaseFee)
	if err != nil {
		return err
	}
	// Nitro's header admits any gas limit, and execution withholds what exceeds a block.
	message.GasLimit = min(message.GasLimit, d.ledger.rules.blockGas)

	before, gasBefore := d.state.Snapshot(), d.gas.Snapshot()
	d.state.SetTxContext(tx.Hash(), len(d.txs), uint32(len(d.txs)+1))
	// The block's hash is not known yet. Stored receipts omit it, and reads derive it.
	receipt, _, err := core.ApplyTransactionWithEVM(context.Background(), message, d.gas, d.state,
		d.header.Number, common.Hash{}, d.header.Time, tx, d.evm)
	if err != nil {
		d.state.RevertToSnapshot(before)
		d.gas.Set(gasBefore)
		return err
	}
	d.txs, d.receipts = append(d.txs, tx), append(d.receipts, receipt)
	return nil
}

// seal makes the draft the head of the chain.
func (d *draft) seal() (*types.Block, error) {
	l := d.ledger
	d.header.GasUsed = d.gas.Used()
	body := &types.Body{Transactions: d.txs, Withdrawals: types.Withdrawals{}}
	block := core.AssembleBlock(l, d.header, d.state, body, d.receipts, nil)
	if _, err := d.state.Commit(d.evm.GetRules(), block.NumberU64()); err != nil {
		return nil, err
	}
	if err := l.TrieDB().Commit(block.Root(), false); err != nil {
		return nil, err
	}
	rawdb.WriteBlock(l.db, block)
	rawdb.WriteReceipts(l.db, block.Hash(), block.NumberU64(), d.receipts)
	if _, err := l.SetCanonical(block); err != nil {
		return nil, err
	}
	if head := block.NumberU64(); l.rules.finalOnParent {
		l.announce()
	} else {
		l.setTags(head, head-min(head, l.rules.finalityLag))
	}
	return block, nil
}

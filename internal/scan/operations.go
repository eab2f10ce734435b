package scan

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/userop"
)

// readTransactions reads the operations that events name, from their transactions' receipts. Where a receipt
// does not show its operation, it reads the whole block.
func (f *finder) readTransactions(ctx context.Context, events []chain.Log) error {
	wanted := slices.Clone(f.missing)
	txs := slices.CompactFunc(slices.Clone(events), func(a, b chain.Log) bool { return a.Tx == b.Tx })
	err := readEach(ctx, txs, func(ctx context.Context, event chain.Log) ([]Operation, error) {
		return f.readTransaction(ctx, event, wanted)
	}, func(_ chain.Log, ops []Operation) error { return f.found(ops) })
	if err != nil {
		return err
	}
	var unread []uint64
	for _, event := range events {
		if slot, _ := f.slotOf(event); f.missing.has(slot) {
			unread = append(unread, event.Block)
		}
	}
	return f.readBlocks(ctx, slices.Compact(unread))
}

// readTransaction asks for all that it needs at once, so that it takes one round trip.
func (f *finder) readTransaction(ctx context.Context, event chain.Log, wanted slotSet) ([]Operation, error) {
	var (
		header           chain.Header
		tx               chain.Transaction
		headerErr, txErr error
		group            sync.WaitGroup
	)
	group.Go(func() { header, headerErr = f.header(ctx, event.Block) })
	if !f.SkipCallData {
		group.Go(func() { tx, txErr = f.Node.Transaction(ctx, event.Tx, event.BlockHash) })
	}
	receipt, err := f.Node.Receipt(ctx, event.Tx)
	group.Wait()
	if err := cmp.Or(headerErr, txErr, err); err != nil {
		return nil, unlessAbsent(err)
	}
	if receipt.BlockHash != header.Hash {
		return nil, nil
	}
	return f.withCallData(f.operationsIn(header, receipt.Logs, true, wanted), func(common.Hash) (chain.Transaction, error) { return tx, nil })
}

// readBlocks reads the missing operations of blocks, with no help from logs by range.
func (f *finder) readBlocks(ctx context.Context, numbers []uint64) error {
	wanted := slices.Clone(f.missing)
	return readEach(ctx, numbers, func(ctx context.Context, number uint64) ([]Operation, error) {
		return f.readBlock(ctx, number, wanted)
	}, func(_ uint64, ops []Operation) error { return f.found(ops) })
}

func (f *finder) readBlock(ctx context.Context, number uint64, wanted slotSet) ([]Operation, error) {
	header, err := f.header(ctx, number)
	if isLacking(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	logs, err := f.Node.BlockLogs(ctx, header)
	if unlessAbsent(err) != nil {
		return nil, err
	}
	ops := f.operationsIn(header, logs, true, wanted)
	if len(ops) == 0 {
		if logs, err = f.filteredLogs(ctx, header); unlessAbsent(err) != nil {
			return nil, err
		}
		ops = f.operationsIn(header, logs, false, wanted)
	}
	return f.withCallData(ops, func(tx common.Hash) (chain.Transaction, error) { return f.Node.Transaction(ctx, tx, header.Hash) })
}

// filteredLogs reads the logs that prove outcomes, with every token's transfers if the node gives so many.
func (r Reader) filteredLogs(ctx context.Context, block chain.Header) ([]chain.Log, error) {
	filter := userop.ProofFilter(r.Account)
	logs, err := r.Node.LogsIn(ctx, block, chain.Filter{Topics: filter.Topics})
	if isLacking(err) {
		return r.Node.LogsIn(ctx, block, filter)
	}
	return logs, err
}

func (r Reader) operationsIn(block chain.Header, logs []chain.Log, whole bool, wanted slotSet) (ops []Operation) {
	for _, landing := range userop.Landings(r.Account, logs) {
		if slot, ok := lane.SlotOf(landing.Nonce); ok && wanted.has(slot) {
			landing.Whole = whole
			ops = append(ops, Operation{Landing: landing, Slot: slot, Block: block})
		}
	}
	return ops
}

// withCallData adds the operations' call data, and leaves out any whose call data cannot be had.
func (f *finder) withCallData(ops []Operation, read func(tx common.Hash) (chain.Transaction, error)) (complete []Operation, err error) {
	if f.SkipCallData {
		return ops, nil
	}
	var tx chain.Transaction
	for i, op := range ops {
		if i == 0 || op.Tx != ops[i-1].Tx {
			if tx, err = read(op.Tx); unlessAbsent(err) != nil {
				return nil, err
			}
		}
		var found bool
		if op.CallData, found = f.callDataIn(tx, op.Event); found {
			complete = append(complete, op)
		}
	}
	return complete, nil
}

// unlessAbsent drops an error which only says that the endpoint does not have something.
func unlessAbsent(err error) error {
	if isLacking(err) || errors.Is(err, chain.ErrNotFound) && !errors.As(err, new(*chain.UnreachableError)) {
		return nil
	}
	return err
}

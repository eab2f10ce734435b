package chain

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
)

// Receipt is ErrNotFound until the node has the transaction in a sealed block.
func (c *Client) Receipt(ctx context.Context, tx common.Hash) (Receipt, error) {
	return readReceipt(c.readOne(ctx, receiptRequest(tx)))
}

type receiptLogs struct{ Logs []logFields }

// BlockLogs returns all the logs of a block, in order, from its receipts. It leaves out any
// transaction whose receipt the node lacks, and is ErrNotFound if that is all of them.
func (c *Client) BlockLogs(ctx context.Context, block Header) ([]Log, error) {
	if len(block.Transactions) == 0 {
		return nil, nil
	}
	receipts, _ := decode[[]receiptLogs](c.readOne(ctx, newRequest("eth_getBlockReceipts", block.Hash).asOptional().allowMissing()))
	if len(receipts) < len(block.Transactions) {
		// Whatever the reason, the node may still give the receipts one by one.
		replies, err := c.read(ctx, receiptRequests(block.Transactions)...)
		if err != nil {
			return nil, err
		}
		var singles []receiptLogs
		for _, r := range replies {
			var receipt receiptLogs
			if receipt, err = decode[receiptLogs](r); err == nil {
				singles = append(singles, receipt)
			}
		}
		if len(singles) > len(receipts) {
			receipts = singles
		}
		if len(receipts) == 0 {
			return nil, fmt.Errorf("the receipts of block %d: %w", block.Number, err)
		}
	}
	var entries []logFields
	for _, receipt := range receipts {
		entries = append(entries, receipt.Logs...)
	}
	logs := slices.DeleteFunc(sealedLogs(entries), func(l Log) bool { return l.BlockHash != block.Hash })
	orderAsIn(block, logs)
	return logs, nil
}

// Receipts is Receipt for many transactions. Those not found are nil.
func (c *Client) Receipts(ctx context.Context, txs []common.Hash) ([]*Receipt, error) {
	replies, err := c.read(ctx, receiptRequests(txs)...)
	if err != nil {
		return nil, err
	}
	receipts := make([]*Receipt, len(txs))
	for i, r := range replies {
		receipt, err := readReceipt(r)
		if err == nil {
			receipts[i] = &receipt
		} else if !errors.Is(err, ErrNotFound) {
			return nil, fmt.Errorf("the receipt of %s: %w", txs[i], err)
		}
	}
	return receipts, nil
}

func receiptRequest(tx common.Hash) request {
	return newRequest("eth_getTransactionReceipt", tx).allowMissing()
}

func receiptRequests(txs []common.Hash) []request {
	reqs := make([]request, len(txs))
	for i, tx := range txs {
		reqs[i] = receiptRequest(tx)
	}
	return reqs
}

type receiptFields struct {
	Status, BlockNumber, GasUsed *bigQuantity
	BlockHash                    *common.Hash
	From                         common.Address
	EffectiveGasPrice            *bigQuantity
	Logs                         []logFields

	// OP-stack only. The last came with Jovian, which changed the operator fee's formula.
	L1Fee, OperatorFeeScalar, OperatorFeeConstant, DAFootprintGasScalar *bigQuantity
}

func readReceipt(r reply) (Receipt, error) {
	fields, err := decode[receiptFields](r)
	if err != nil {
		return Receipt{}, err
	}
	if !sealed(fields.BlockHash) {
		return Receipt{}, ErrNotFound
	}
	return Receipt{
		From: fields.From, Succeeded: orZero(fields.Status).Sign() > 0, Block: orZero(fields.BlockNumber).Uint64(),
		BlockHash: *fields.BlockHash, GasUsed: orZero(fields.GasUsed).Uint64(), Fee: fields.fee(), Logs: sealedLogs(fields.Logs),
	}, nil
}

func (r receiptFields) fee() *big.Int {
	fee := new(big.Int).Mul(orZero(r.GasUsed), orZero(r.OperatorFeeScalar))
	if r.DAFootprintGasScalar != nil {
		fee.Mul(fee, big.NewInt(100))
	} else {
		fee.Div(fee, big.NewInt(1_000_000))
	}
	fee.Add(fee, orZero(r.OperatorFeeConstant)).Add(fee, orZero(r.L1Fee))
	return fee.Add(fee, new(big.Int).Mul(orZero(r.GasUsed), orZero(r.EffectiveGasPrice)))
}

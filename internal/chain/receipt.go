package chain

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
)

// Receipt is ErrNotFound until the node has the transaction in a sealed block.
func (c *Client) Receipt(ctx context.Context, tx common.Hash) (Receipt, error) {
	return readReceipt(c.readOne(ctx, receiptRequest(tx)))
}

// ReceiptLogs returns all the logs of a transaction. It has none until the node has it in a sealed block.
func (c *Client) ReceiptLogs(ctx context.Context, tx common.Hash) ([]Log, error) {
	receipt, err := decode[struct{ Logs []logFields }](c.readOne(ctx, receiptRequest(tx)))
	return sealedLogs(receipt.Logs), err
}

// Receipts is Receipt for many transactions. Those not found are nil.
func (c *Client) Receipts(ctx context.Context, txs []common.Hash) ([]*Receipt, error) {
	reqs := make([]request, len(txs))
	for i, tx := range txs {
		reqs[i] = receiptRequest(tx)
	}
	replies, err := c.read(ctx, reqs...)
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

type receiptFields struct {
	Status, BlockNumber, GasUsed *hexutil.Big
	BlockHash                    *common.Hash
	From                         common.Address
	EffectiveGasPrice            *hexutil.Big

	// OP-stack only. The last came with Jovian, which changed the operator fee's formula.
	L1Fee, OperatorFeeScalar, OperatorFeeConstant, DAFootprintGasScalar *hexutil.Big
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
		BlockHash: *fields.BlockHash, GasUsed: orZero(fields.GasUsed).Uint64(), Fee: fields.fee(),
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

package chain

import (
	"context"
	"errors"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
)

// transactionFields are those that every type of transaction has, on any chain.
type transactionFields struct {
	Hash  common.Hash
	To    common.Address
	Input hexutil.Bytes
}

// Transaction reads a transaction by its hash. Nodes drop old transactions from their index long before
// they drop the blocks, so it then looks in the block with the given hash, unless that is zero.
func (c *Client) Transaction(ctx context.Context, tx, block common.Hash) (Transaction, error) {
	fields, err := decode[transactionFields](c.readOne(ctx, newRequest("eth_getTransactionByHash", tx).allowMissing()))
	if !errors.Is(err, ErrNotFound) || !sealed(&block) {
		return Transaction{To: fields.To, Input: fields.Input}, err
	}
	body, err := decode[struct{ Transactions []transactionFields }](c.readOne(ctx, newRequest("eth_getBlockByHash", block, true).allowMissing()))
	if err != nil {
		return Transaction{}, err
	}
	i := slices.IndexFunc(body.Transactions, func(t transactionFields) bool { return t.Hash == tx })
	if i < 0 {
		return Transaction{}, ErrNotFound
	}
	return Transaction{To: body.Transactions[i].To, Input: body.Transactions[i].Input}, nil
}

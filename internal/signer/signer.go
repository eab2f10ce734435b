// Package signer holds keys and signs with them. Nothing here prints a secret, and only Reveal returns one.
package signer

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
)

// Signer signs for one address. It is safe for concurrent use.
type Signer interface {
	Address() common.Address
	// SignHash returns r, a low s, and a v of 0 or 1. It retries through throttling and outages until
	// ctx ends, so any other error is permanent.
	SignHash(ctx context.Context, hash common.Hash) ([]byte, error)
}

// SignTx signs a transaction for a chain.
func SignTx(ctx context.Context, by Signer, chainID uint64, data types.TxData) (*types.Transaction, error) {
	scheme := types.LatestSignerForChainID(new(big.Int).SetUint64(chainID))
	tx := types.NewTx(data)
	signature, err := by.SignHash(ctx, scheme.Hash(tx))
	if err != nil {
		return nil, err
	}
	return tx.WithSignature(scheme, signature)
}

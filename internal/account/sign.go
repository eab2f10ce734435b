package account

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/holiman/uint256"

	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/signer"
)

func (tx Tx) sign(ctx context.Context, from signer.Signer, chainID, nonce uint64, price fees.Price) (*types.Transaction, error) {
	if tx.delegate == nil {
		return signer.SignTx(ctx, from, chainID, &types.DynamicFeeTx{
			ChainID: new(big.Int).SetUint64(chainID), Nonce: nonce, GasTipCap: price.Tip, GasFeeCap: price.Cap,
			Gas: tx.gas, To: &tx.To, Value: tx.Value, Data: tx.Data,
		})
	}
	// The transaction uses its own nonce before the authorization is checked, so the authorization
	// must carry the next one.
	authorization, err := authorize(ctx, from, chainID, *tx.delegate, nonce+1)
	if err != nil {
		return nil, err
	}
	return signer.SignTx(ctx, from, chainID, &types.SetCodeTx{
		ChainID: uint256.NewInt(chainID), Nonce: nonce,
		GasTipCap: uint256.MustFromBig(price.Tip), GasFeeCap: uint256.MustFromBig(price.Cap),
		Gas: tx.gas, To: tx.To, AuthList: []types.SetCodeAuthorization{authorization},
	})
}

func authorize(ctx context.Context, authority signer.Signer, chainID uint64, delegate common.Address, nonce uint64) (types.SetCodeAuthorization, error) {
	authorization := types.SetCodeAuthorization{ChainID: *uint256.NewInt(chainID), Address: delegate, Nonce: nonce}
	signature, err := authority.SignHash(ctx, authorization.SigHash())
	if err != nil {
		return authorization, err
	}
	authorization.R.SetBytes(signature[:32])
	authorization.S.SetBytes(signature[32:64])
	authorization.V = signature[64]
	return authorization, nil
}

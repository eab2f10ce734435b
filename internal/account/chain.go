// Package account prepares an account for lanes, and undoes that again. It deploys the contracts,
// delegates the account, and funds the relayers and the deposit, all with plain transactions.
package account

import (
	"context"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/units"
)

// Reader is what inspecting an account needs of a chain.
type Reader interface {
	Info() chain.Info
	Limits() chain.Limits
	Call(ctx context.Context, message chain.Message, at chain.At) ([]byte, error)
	Code(ctx context.Context, addresses []common.Address, at chain.At) ([][]byte, error)
	Wallets(ctx context.Context, addresses []common.Address, at chain.At) ([]chain.Wallet, error)
}

// Chain is what sending plain transactions needs of a chain.
type Chain interface {
	Reader
	Fees(ctx context.Context) (chain.Fees, error)
	EstimateGas(ctx context.Context, message chain.Message) (uint64, error)
	Send(ctx context.Context, raw []byte) error
	Receipt(ctx context.Context, tx common.Hash) (chain.Receipt, error)
}

// Coins formats wei as whole native coins.
func Coins(wei *big.Int) string { return units.Format(wei, 18) }

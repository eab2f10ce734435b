// Package account sets an account up for lanes and takes it down again, with plain transactions:
// contracts, delegation, relayer gas and the deposit.
package account

import (
	"context"
	"errors"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/units"
)

// Reader is what inspecting an account needs of a chain.
type Reader interface {
	Info() chain.Info
	Call(ctx context.Context, message chain.Message, at chain.At) ([]byte, error)
	Code(ctx context.Context, addresses []common.Address, at chain.At) ([][]byte, error)
	Wallets(ctx context.Context, addresses []common.Address, at chain.At) ([]chain.Wallet, error)
}

// Chain is what sending plain transactions needs of a chain.
type Chain interface {
	Reader
	Limits() chain.Limits
	Fees(ctx context.Context) (chain.Fees, error)
	EstimateGas(ctx context.Context, message chain.Message) (uint64, error)
	Send(ctx context.Context, raw []byte) error
	Receipt(ctx context.Context, tx common.Hash) (chain.Receipt, error)
}

// ErrUnfinished marks work that timed out, was interrupted or lost the node. A transaction may
// still land; running the same command again picks up from what the chain shows.
var ErrUnfinished = errors.New("unfinished")

// ErrFailed marks a transaction that was mined and did not do its job.
var ErrFailed = errors.New("failed")

// ErrAboveCeiling refuses a measurement, which cannot wait for the price to fall.
var ErrAboveCeiling = errors.New("gas costs more than the fee ceiling; raise MAX_FEE_GWEI or try later")

// Coins writes wei as whole native coins.
func Coins(wei *big.Int) string { return units.Format(wei, 18) }

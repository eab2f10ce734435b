package bench

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/account"
)

// BalanceError means that a wallet cannot pay for its share of a baseline.
type BalanceError struct {
	Wallet        common.Address
	Txs           int
	Balance, Need *big.Int
}

func (e *BalanceError) Error() string {
	return fmt.Sprintf("%s holds %s, and %d transactions need %s", e.Wallet, account.Coins(e.Balance), e.Txs, account.Coins(e.Need))
}

// ErrNoBlocks means that a Query has neither a range nor hashes.
var ErrNoBlocks = errors.New("no blocks to report on")

// ReceiptError means that the block of one of a Query's hashes could not be read.
type ReceiptError struct {
	Tx  common.Hash
	Err error
}

func (e *ReceiptError) Error() string { return fmt.Sprintf("the receipt of %s: %v", e.Tx, e.Err) }
func (e *ReceiptError) Unwrap() error { return e.Err }

// RangeError means that a Query's range runs backwards or past the chain's head.
type RangeError struct{ First, Last, Head uint64 }

func (e *RangeError) Error() string {
	return fmt.Sprintf("blocks %d to %d are not a range within this chain's %d", e.First, e.Last, e.Head)
}

// TooManyBlocksError means that a Query's range is longer than its MaxBlocks.
type TooManyBlocksError struct{ Blocks, Limit uint64 }

func (e *TooManyBlocksError) Error() string {
	return fmt.Sprintf("the range has %d blocks and the limit is %d", e.Blocks, e.Limit)
}

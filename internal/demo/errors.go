package demo

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/contracts/dex"
)

// ErrZeroMark means that the order which is meant to revert cannot be priced.
var ErrZeroMark = errors.New("someone has set the venue's mark to 0, so no order can be priced under it")

// ErrNoLiquidity means that the pair is missing or empty.
var ErrNoLiquidity = errors.New("the WSEI/USDC pair has no liquidity")

// NoVenueError means that the contract at the venue's address, if any, is not the demo venue.
type NoVenueError struct{ Address common.Address }

func (e *NoVenueError) Error() string { return fmt.Sprintf("there is no demo venue at %s", e.Address) }

// WrongChainError refuses to swap on any chain but DragonSwap's.
type WrongChainError struct{ ChainID uint64 }

func (e *WrongChainError) Error() string {
	return fmt.Sprintf("the swaps use DragonSwap on chain %d, and this is chain %d", dex.ChainID, e.ChainID)
}

// NotDragonSwapError means that the contracts at DragonSwap's addresses are missing or not its own.
type NotDragonSwapError struct{ Finding string }

func (e *NotDragonSwapError) Error() string { return e.Finding }

// DustError means that a swap is so small that it would buy nothing.
type DustError struct{ Quote }

func (e *DustError) Error() string {
	return fmt.Sprintf("at the pair's price, %s SEI buys %s USDC and %s USDC buys %s SEI, and a swap for nothing reverts",
		account.Coins(e.SellSEI.In), USDC(e.SellSEI.Out), USDC(e.SellUSDC.In), account.Coins(e.SellUSDC.Out))
}

// CannotSeedError means that the account cannot pay the pair's first liquidity.
type CannotSeedError struct {
	NeedSEI, NeedUSDC *big.Int
	Held              Holdings
}

func (e *CannotSeedError) Error() string {
	return fmt.Sprintf("seeding the pair takes %s SEI, fees apart, and %s USDC; the account has %s SEI and %s USDC",
		account.Coins(e.NeedSEI), USDC(e.NeedUSDC), account.Coins(e.Held.Balance), USDC(e.Held.USDC))
}

// SEIBalanceError means that the account lacks the SEI that the swaps sell, or has none left for fees.
type SEIBalanceError struct{ Need, Balance *big.Int }

func (e *SEIBalanceError) Error() string {
	return fmt.Sprintf("the swaps sell %s SEI and pay fees, and the account has %s", account.Coins(e.Need), account.Coins(e.Balance))
}

// USDCBalanceError means that the account lacks the USDC that the swaps sell.
type USDCBalanceError struct{ Need, Balance *big.Int }

func (e *USDCBalanceError) Error() string {
	return fmt.Sprintf("the swaps sell %s USDC, and the account has %s", USDC(e.Need), USDC(e.Balance))
}

// AllowanceError means that the router may not take all the USDC that the swaps sell.
type AllowanceError struct{ Need, Allowance *big.Int }

func (e *AllowanceError) Error() string {
	return fmt.Sprintf("the swaps sell %s USDC, and the router may take only %s", USDC(e.Need), USDC(e.Allowance))
}

package job

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/account"
)

// ErrUnfinished marks a run that began and did not end. Submitting the same calls continues it.
// Any other error means that nothing new was sent.
var ErrUnfinished = errors.New("the run is unfinished")

const shortagesListed = 10

// AssetShortageError refuses a file that sends more of some assets than the account has.
type AssetShortageError struct {
	Account common.Address
	Short   []Need
}

func (e *AssetShortageError) Error() string {
	return listShortages("the account's balance does not cover the file:", e.Short)
}

// ShortDeliveryError refuses a file that pays tokens whose recipients would get less than is sent.
type ShortDeliveryError struct{ Short []ShortDelivery }

func (e *ShortDeliveryError) Error() string {
	return listShortages("a token delivers less than is sent:", e.Short)
}

func listShortages[T fmt.Stringer](heading string, shortages []T) string {
	lines := []string{heading}
	for _, shortage := range shortages[:min(len(shortages), shortagesListed)] {
		lines = append(lines, shortage.String())
	}
	if more := len(shortages) - shortagesListed; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return strings.Join(lines, "\n")
}

// FeeShortageError refuses a run whose fees the account could not pay to the end.
type FeeShortageError struct {
	Account common.Address
	// Spare is the part of the balance that the rows do not send.
	Fee, Deposit, Spare, Missing *big.Int
}

func (e *FeeShortageError) Error() string {
	return fmt.Sprintf("fees need about %s, and the account has %s in its deposit and %s of its balance to spare: %s is missing",
		account.Coins(e.Fee), account.Coins(e.Deposit), account.Coins(e.Spare), account.Coins(e.Missing))
}

// RelayerShortageError refuses a run when no relayer could pay for its smallest bundle.
type RelayerShortageError struct {
	Richest       account.Holder
	Cost, Missing *big.Int
}

func (e *RelayerShortageError) Error() string {
	return fmt.Sprintf("no relayer can pay for a bundle, which takes %s: the richest, %s, has %s, so %s is missing",
		account.Coins(e.Cost), e.Richest.Address, account.Coins(e.Richest.Balance), account.Coins(e.Missing))
}

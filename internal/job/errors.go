package job

import (
	"errors"
	"fmt"
	"math/big"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/termio"
)

// ErrUnfinished marks a run that began and did not end. Submitting the same calls continues it.
// Any other error means that nothing new was sent.
var ErrUnfinished = errors.New("the run is unfinished")

const shortagesListed = 10

// AssetShortageError refuses a file that sends more of some assets than the account or the holder has.
type AssetShortageError struct {
	Account common.Address // or the holder
	Short   []Need
}

func (e *AssetShortageError) Error() string {
	if len(e.Short) > 0 && e.Short[0].Allowance != nil {
		return listShortages(fmt.Sprintf("the balance of %s does not cover the file:", e.Account), e.Short)
	}
	return listShortages("the account's balance does not cover the file:", e.Short)
}

// ApprovalError refuses a file that sends more of a holder's funds than the account is allowed to.
type ApprovalError struct {
	Holder    common.Address
	Needs     []Need
	Approvals []Approval
}

func (e *ApprovalError) Error() string {
	var short []unapproved
	for _, need := range e.Needs {
		if need.Unapproved().Sign() > 0 {
			short = append(short, unapproved{need})
		}
	}
	return listShortages(fmt.Sprintf("%s has not approved enough for the account to pay the file:", e.Holder), short)
}

type unapproved struct{ Need }

func (n unapproved) String() string {
	if n.TokenID != nil {
		return n.Name() + " is not approved"
	}
	return fmt.Sprintf("%s would send %s of %s, and the allowance is %s", termio.Count(n.Rows, "row"), n.Format(n.Amount), n.Name(), n.Format(n.Allowance))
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
	// AffordablePace, if set, is another pace at which the account could pay.
	AffordablePace fees.Pace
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

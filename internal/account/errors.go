package account

import (
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/units"
)

// ErrUnfinished marks work that timed out, was interrupted or lost the node. A transaction may
// still land. Doing the same work again continues from what the chain shows.
var ErrUnfinished = errors.New("unfinished")

// ErrFailed marks a transaction that was mined and did not do its job.
var ErrFailed = errors.New("failed")

// ErrAboveCeiling means that gas is too expensive to send anything. A measurement fails with it at
// once, and a Sender waits until its timeout.
var ErrAboveCeiling = errors.New("gas costs more than the fee ceiling")

// ceilingWaitError is why a Sender makes no progress while gas is too expensive.
type ceilingWaitError struct{ ceiling *big.Int }

func (e *ceilingWaitError) Error() string {
	return fmt.Sprintf("waiting for gas to fall under the ceiling of %s gwei", units.Format(e.ceiling, units.Gwei))
}

func (e *ceilingWaitError) Unwrap() error { return ErrAboveCeiling }

// EntryPointError means that the EntryPoint is missing, or that other code is at its address.
type EntryPointError struct{ Found Contract }

func (e *EntryPointError) Error() string {
	if e.Found.Code == CodeMissing {
		return fmt.Sprintf("this chain has no EntryPoint v0.8 at %s", e.Found.Address)
	}
	return fmt.Sprintf("the code at %s is not EntryPoint v0.8", e.Found.Address)
}

const otherVersion = "is another version of LaneAccount, which cannot be trusted to run this build's packs"

// ImplementationError means that this build's LaneAccount is not at the address to delegate to.
type ImplementationError struct {
	Found    Contract
	Account  common.Address
	Delegate *Contract // the account's current delegate, or nil
}

// DelegatedElsewhere reports whether the account is delegated to some other address.
func (e *ImplementationError) DelegatedElsewhere() bool {
	return e.Delegate != nil && e.Delegate.Address != e.Found.Address
}

func (e *ImplementationError) Error() string {
	switch {
	case e.Found.Code == CodeMissing && e.DelegatedElsewhere():
		// An unexpected delegate matters more to the owner than a missing deployment.
		return (&WrongDelegateError{e.Account, *e.Delegate, e.Found.Address}).Error()
	case e.Found.Code == CodeMissing:
		return fmt.Sprintf("no LaneAccount is deployed at %s", e.Found.Address)
	case e.Found.Code == CodeFirstVersion, e.Found.Code == CodeOtherVersion:
		return fmt.Sprintf("the implementation at %s %s", e.Found.Address, otherVersion)
	}
	return fmt.Sprintf("the implementation at %s is not this build's LaneAccount", e.Found.Address)
}

// UpgradeError means that the account is still delegated to the first LaneAccount.
type UpgradeError struct {
	Account, Delegate common.Address
	Implementation    Contract // what the account was expected to be delegated to
}

func (e *UpgradeError) Error() string {
	return fmt.Sprintf("account %s needs an upgrade: it is delegated to the first version of LaneAccount (%s), and this build uses the second",
		e.Account, e.Delegate)
}

// NotDelegatedError means that the account has no delegation.
type NotDelegatedError struct {
	Account    common.Address
	IsContract bool // a contract can never be delegated
}

func (e *NotDelegatedError) Error() string {
	if e.IsContract {
		return fmt.Sprintf("%s is a contract", e.Account)
	}
	return fmt.Sprintf("account %s is not delegated", e.Account)
}

// WrongDelegateError means that the account is delegated to something other than Wanted.
type WrongDelegateError struct {
	Account  common.Address
	Delegate Contract
	Wanted   common.Address
}

func (e *WrongDelegateError) Error() string {
	delegated := fmt.Sprintf("account %s is delegated to %s", e.Account, e.Delegate.Address)
	switch e.Delegate.Code {
	case CodeExpected:
		return fmt.Sprintf("%s, another copy of LaneAccount than %s", delegated, e.Wanted)
	case CodeOtherVersion:
		return delegated + ", which " + otherVersion
	default:
		return delegated + ", which is not LaneAccount"
	}
}

// UnsafeDelegateError refuses to send coins to an account that is delegated to unknown code.
type UnsafeDelegateError struct{ Delegate common.Address }

func (e *UnsafeDelegateError) Error() string {
	return fmt.Sprintf("the account is delegated to unknown code at %s, which could take whatever is sent to it", e.Delegate)
}

// ForeignCodeError means that unexpected code is at an address that Deploy needs.
type ForeignCodeError struct{ Address common.Address }

func (e *ForeignCodeError) Error() string {
	return fmt.Sprintf("the code at %s is not what belongs at that address", e.Address)
}

// NoDeployerError means that the chain lacks the CREATE2 deployer, and that it cannot be installed.
type NoDeployerError struct {
	Address common.Address
	Reason  string // why it cannot be installed
}

func (e *NoDeployerError) Error() string {
	return fmt.Sprintf("this chain has no CREATE2 deployer at %s, and %s", e.Address, e.Reason)
}

// DeploymentGasError means that a contract takes more gas to deploy than a block holds, or than the node
// allows an estimate.
type DeploymentGasError struct {
	Name       string
	Need, Most uint64
}

func (e *DeploymentGasError) Error() string {
	return fmt.Sprintf("deploying %s takes about %d gas on this chain, and its blocks or this node allow %d", e.Name, e.Need, e.Most)
}

// RelayerCodeError means that a relayer has code or a delegation.
type RelayerCodeError struct {
	Index   int
	Address common.Address
}

func (e *RelayerCodeError) Error() string {
	return fmt.Sprintf("relayer %d (%s) has code or a delegation, which could take its gas", e.Index, e.Address)
}

// UnfundedAccountError means that the balance and the deposit together cannot pay for one operation.
type UnfundedAccountError struct {
	Account common.Address
	Need    *big.Int
}

func (e *UnfundedAccountError) Error() string {
	return fmt.Sprintf("account %s has less than the %s that one operation takes, deposit included", e.Account, Coins(e.Need))
}

// UnfundedRelayersError means that no relayer can pay for a bundle.
type UnfundedRelayersError struct {
	First common.Address // the relayer that Dispense pays from
	Need  *big.Int
}

func (e *UnfundedRelayersError) Error() string {
	return fmt.Sprintf("no relayer has gas: a bundle takes at least %s", Coins(e.Need))
}

// CannotFundError means that the account holds too little to give every relayer a bundle's gas.
type CannotFundError struct {
	Account common.Address
	Balance *big.Int
}

func (e *CannotFundError) Error() string {
	return fmt.Sprintf("account %s holds %s, too little to fund the relayers", e.Account, Coins(e.Balance))
}

// BalanceError means that a sender cannot pay for its plain transactions. None was sent.
type BalanceError struct {
	Sender        common.Address
	Balance, Need *big.Int
}

func (e *BalanceError) Error() string {
	return fmt.Sprintf("%s holds %s and needs %s", e.Sender, Coins(e.Balance), Coins(e.Need))
}

// ProbeBalanceError means that the relayer cannot pay for ProbeGap's two transactions.
type ProbeBalanceError struct{ BalanceError }

func (e *ProbeBalanceError) Error() string { return "relayer 0: " + e.BalanceError.Error() }

// NonceMovedError means that a transaction of the sender landed after the work was planned, and may
// have done that work already. Nothing was sent.
type NonceMovedError struct{ Sender common.Address }

func (e *NonceMovedError) Error() string {
	return fmt.Sprintf("another transaction of %s landed just now", e.Sender)
}

// UnsettledBundleError means that the journal holds a relayer's bundle that could still land.
type UnsettledBundleError struct {
	Relayer common.Address
	Nonce   uint64
}

func (e *UnsettledBundleError) Error() string {
	return fmt.Sprintf("relayer %s has an unsettled bundle at nonce %d", e.Relayer, e.Nonce)
}

// UnsettledOperationsError means that the journal holds signed operations with no outcome yet.
type UnsettledOperationsError struct{ Count int }

func (e *UnsettledOperationsError) Error() string {
	return fmt.Sprintf("the journal holds unsettled operations (%d)", e.Count)
}

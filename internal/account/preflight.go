package account

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"github.com/sei-lanes/lanes/internal/units"
)

// smallestBundle is the wei that a relayer, and the account, must hold to count as funded.
func (s Snapshot) smallestBundle() *big.Int {
	const gas, newSlots = 300_000, 4 // the lane, the deposit, the writer's slot and one of the call's own
	return units.Times(s.GasPrice, gas+newSlots*s.schedule.StateGas)
}

// Preflight reads a setup in one round trip. Unless the setup is ready to send, it returns the
// snapshot together with its Problem.
func Preflight(ctx context.Context, node Reader, roster Roster) (Snapshot, error) {
	snapshot, err := Inspect(ctx, node, roster)
	if err != nil {
		return Snapshot{}, err
	}
	return snapshot, snapshot.Problem()
}

// Problem returns the first thing to fix, in the order in which an account is set up, or nil. It
// checks relayers only if the roster had any.
func (s Snapshot) Problem() error {
	return cmp.Or(s.checkEntryPoint(), s.checkImplementation(), s.checkDelegation(), s.checkRelayerCode(), s.checkFunds())
}

// Funded reports whether a relayer can pay for at least a small bundle.
func (s Snapshot) Funded(relayer Holder) bool {
	return relayer.Balance.Cmp(s.smallestBundle()) >= 0
}

func (s Snapshot) checkEntryPoint() error {
	if s.EntryPoint.Code != CodeExpected {
		return &EntryPointError{s.EntryPoint}
	}
	return nil
}

func (s Snapshot) checkImplementation() error {
	if s.Implementation.Code == CodeExpected {
		return nil
	}
	return cmp.Or[error](s.checkUpgraded(), &ImplementationError{Found: s.Implementation, Account: s.Account.Address, Delegate: s.Delegate})
}

// checkUpgraded explains a wrong implementation or delegate, when the cause is that the account was
// set up with the first LaneAccount.
func (s Snapshot) checkUpgraded() error {
	if s.Delegate != nil && s.Delegate.Code == CodeFirstVersion {
		return &UpgradeError{Account: s.Account.Address, Delegate: s.Delegate.Address, Implementation: s.Implementation}
	}
	return nil
}

func (s Snapshot) checkDelegation() error {
	switch {
	case s.Delegated():
		return nil
	case s.Delegate == nil:
		return &NotDelegatedError{Account: s.Account.Address, IsContract: s.Account.HasCode}
	}
	return cmp.Or[error](s.checkUpgraded(), &WrongDelegateError{Account: s.Account.Address, Delegate: *s.Delegate, Wanted: s.Implementation.Address})
}

// checkRelayerCode refuses a relayer with code. Thieves delegate leaked keys to contracts that take
// whatever is sent to them.
func (s Snapshot) checkRelayerCode() error {
	for i, relayer := range s.Relayers {
		if relayer.HasCode {
			return &RelayerCodeError{Index: i, Address: relayer.Address}
		}
	}
	return nil
}

func (s Snapshot) checkFunds() error {
	need := s.smallestBundle()
	switch {
	case new(big.Int).Add(s.Account.Balance, s.Deposit).Cmp(need) < 0:
		return &UnfundedAccountError{Account: s.Account.Address, Need: need}
	case len(s.Relayers) > 0 && !slices.ContainsFunc(s.Relayers, s.Funded):
		return &UnfundedRelayersError{First: s.Relayers[0].Address, Need: need}
	}
	return nil
}

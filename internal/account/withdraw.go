package account

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/signer"
)

// concurrentSenders is how many relayers are emptied at once.
const concurrentSenders = 32

// Withdraw returns the relayers' balances and the deposit to the account. One relayer's failure does
// not stop the others.
func (s *Sender) Withdraw(ctx context.Context, owner signer.Signer, relayers []signer.Signer) (Change, error) {
	roster := rosterOf(owner, relayers)
	before, err := Inspect(ctx, s.Chain, roster)
	if err != nil {
		return Change{}, err
	}
	if err := before.CheckCanReceive(); err != nil {
		return Change{}, err
	}

	swept, failures := make([][]Sent, len(relayers)), make([]error, len(relayers))
	var sweeps errgroup.Group
	sweeps.SetLimit(concurrentSenders)
	if before.Account.Nonce == 0 && before.Account.Balance.Sign() == 0 {
		// The transfer that creates an account can cost far more gas. Sent together, all would offer that
		// much, and all but one would be left with the change.
		sweeps.SetLimit(1)
	}
	for i, relayer := range relayers {
		sweeps.Go(func() error {
			swept[i], _, failures[i] = s.sweep(ctx, relayer, before.Relayers[i].Wallet, roster.Account, fmt.Sprintf("empty relayer %d", i))
			return failures[i]
		})
	}
	_ = sweeps.Wait() // failures has every error, not only the first
	change := Change{Before: before, After: before, Sent: slices.Concat(swept...)}

	// The deposit goes last, since the account may need the relayers' coins to pay for taking it.
	if before.Deposit.Sign() > 0 {
		sent, err := s.Send(ctx, owner, Tx{
			Purpose: "withdraw the deposit", To: contracts.EntryPointAddress,
			Data: contracts.NewEntryPoint().PackWithdrawTo(roster.Account, before.Deposit),
		})
		change.Sent, failures = append(change.Sent, sent...), append(failures, err)
	}
	if err := errors.Join(failures...); err != nil || len(change.Sent) == 0 {
		return change, unfinishedIfSent(change.Sent, err)
	}
	change.After, err = inspectAfter(ctx, s.Chain, roster, change.Sent)
	return change, err
}

func rosterOf(owner signer.Signer, relayers []signer.Signer) Roster {
	roster := Roster{Account: owner.Address()}
	for _, relayer := range relayers {
		roster.Relayers = append(roster.Relayers, relayer.Address())
	}
	return roster
}

// CheckCanReceive refuses an account whose delegate could take the coins that are sent to it.
func (s Snapshot) CheckCanReceive() error {
	if s.Delegate != nil && s.Delegate.Code == CodeForeign {
		return &UnsafeDelegateError{s.Delegate.Address}
	}
	return nil
}

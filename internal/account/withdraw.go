package account

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/units"
)

// concurrentSenders is how many relayers are emptied at once.
const concurrentSenders = 32

// Withdraw returns the relayers' balances and the deposit to the account. A relayer keeps the part
// of its fee allowance that the transfer did not use. One relayer's failure does not stop the
// others.
func (s *Sender) Withdraw(ctx context.Context, owner signer.Signer, relayers []signer.Signer) (Change, error) {
	roster := Roster{Account: owner.Address()}
	for _, relayer := range relayers {
		roster.Relayers = append(roster.Relayers, relayer.Address())
	}
	before, err := Inspect(ctx, s.Chain, roster)
	if err != nil {
		return Change{}, err
	}
	if before.Delegate != nil && before.Delegate.Code == CodeForeign {
		return Change{}, &UnsafeDelegateError{before.Delegate.Address}
	}

	swept, failures := make([][]Sent, len(relayers)), make([]error, len(relayers))
	var sweeps errgroup.Group
	sweeps.SetLimit(concurrentSenders)
	for i, relayer := range relayers {
		sweeps.Go(func() error {
			swept[i], failures[i] = s.sweep(ctx, relayer, before.Relayers[i].Balance,
				Tx{Purpose: fmt.Sprintf("empty relayer %d", i), To: roster.Account, Value: big.NewInt(1), sweep: true})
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

// sweep sends a whole balance, unless the fee would take half of it or more.
func (s *Sender) sweep(ctx context.Context, from signer.Signer, balance *big.Int, tx Tx) (sent []Sent, err error) {
	quote := s.Chain.Info().Fees
	price, _ := fees.FirstPrice(quote, s.ceiling())
	worthwhile := func() bool { return balance.Cmp(units.Times(tx.fee(price, quote), 2)) > 0 }
	if !worthwhile() {
		return nil, nil
	}
	if tx.gas, err = s.estimateGas(ctx, from.Address(), tx); err != nil || !worthwhile() {
		return nil, err
	}
	return s.Send(ctx, from, tx)
}

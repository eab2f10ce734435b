package bundler

import (
	"bytes"
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/recovery"
	"github.com/sei-lanes/lanes/internal/userop"
)

// retryableError is a failure of the node. It is tried again, and does not stop the engine.
type retryableError struct{ error }

// retryable marks a failed read, unless it showed something that trying again cannot mend. It keeps nil.
func retryable(err error) error {
	if err == nil || errors.Is(err, chain.ErrChainChanged) || errors.Is(err, journal.ErrInvalid) ||
		errors.As(err, new(*recovery.ForeignError)) || errors.As(err, new(*recovery.RewindError)) {
		return err
	}
	return &retryableError{err}
}

// chainReader reads what concerns one account and its relayers. It keeps nothing.
type chainReader struct {
	finality
	node     Chain
	domain   userop.Domain
	relayers []common.Address
}

// balances is what everyone can pay with, at the latest block.
type balances struct {
	account  funds
	relayers []*big.Int
}

func (r chainReader) balances(ctx context.Context) (b balances, err error) {
	account := []common.Address{r.domain.Account}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		coins, err := r.node.Balances(ctx, slices.Concat(r.relayers, account), chain.Latest)
		if err == nil {
			b.relayers, b.account.balance = coins[:len(r.relayers)], coins[len(r.relayers)]
		}
		return err
	})
	group.Go(func() (err error) {
		b.account.deposit, err = userop.Deposit(ctx, r.node, r.domain.Account, chain.Latest)
		return err
	})
	group.Go(func() (err error) {
		b.account.delegated, err = r.delegated(ctx)
		return err
	})
	err = group.Wait()
	return b, err
}

// delegated reports whether the account has the delegate that operations are signed for.
func (r chainReader) delegated(ctx context.Context) (bool, error) {
	code, err := r.node.Code(ctx, []common.Address{r.domain.Account}, chain.Latest)
	return err == nil && bytes.Equal(code[0], types.AddressToEIP7702Delegation(r.domain.Delegate)), err
}

// sequences reads the next sequence of count lanes.
func (r chainReader) sequences(ctx context.Context, firstLane uint64, count int, at chain.At) ([]uint64, error) {
	return userop.Sequences(ctx, r.node, r.domain.Delegate, r.domain.Account, firstLane, count, at)
}

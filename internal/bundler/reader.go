package bundler

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/userop"
)

// When an answer could have come from a lagging node, the question is asked up to lagTries times.
const (
	lagTries = 10
	lagPause = 50 * time.Millisecond
)

// retryableError is a failure of the node. It is tried again, and does not stop the engine.
type retryableError struct{ error }

// retryable marks a failed read, unless it showed that this is not the journal's chain. It keeps nil.
func retryable(err error) error {
	if err == nil || errors.Is(err, chain.ErrChainChanged) || errors.As(err, new(*HistoryError)) {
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
	relayers []chain.Wallet
}

func (r chainReader) balances(ctx context.Context) (b balances, err error) {
	account := []common.Address{r.domain.Account}
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		wallets, err := r.node.Wallets(ctx, slices.Concat(r.relayers, account), chain.Latest)
		if err == nil {
			b.relayers, b.account.balance = wallets[:len(r.relayers)], wallets[len(r.relayers)].Balance
		}
		return err
	})
	group.Go(func() (err error) {
		b.account.deposit, err = userop.Deposit(ctx, r.node, r.domain.Account, chain.Latest)
		return err
	})
	group.Go(func() error {
		code, err := r.node.Code(ctx, account, chain.Latest)
		b.account.delegated = err == nil && bytes.Equal(code[0], types.AddressToDelegation(r.domain.Delegate))
		return err
	})
	err = group.Wait()
	return b, err
}

// sequences reads the next sequence of count lanes.
func (r chainReader) sequences(ctx context.Context, firstLane uint64, count int, at chain.At) ([]uint64, error) {
	return userop.Sequences(ctx, r.node, r.domain.Delegate, r.domain.Account, firstLane, count, at)
}

// knownHeader reads a block that is known to exist. A node behind a load balancer may not have it yet.
func (r chainReader) knownHeader(ctx context.Context, number uint64) (chain.Header, error) {
	for try := 1; ; try++ {
		header, err := r.node.Header(ctx, chain.At(number))
		if try == lagTries || !errors.Is(err, chain.ErrNotFound) {
			return header, err
		}
		sleep(ctx, lagPause, nil)
	}
}

// checkAnchor fails with a HistoryError if the block of the latest outcome is not in the chain.
func (r chainReader) checkAnchor(ctx context.Context, anchor journal.Anchor, head chain.Header) error {
	if anchor == (journal.Anchor{}) {
		return nil
	}
	if head.Number < anchor.Number {
		return &HistoryError{fmt.Sprintf("an outcome was read from block %d, and the chain ends at block %d", anchor.Number, head.Number)}
	}
	header, err := r.knownHeader(ctx, anchor.Number)
	switch {
	case errors.Is(err, chain.ErrPruned), errors.Is(err, chain.ErrNotFound) && head.Number-anchor.Number > mostBlocksBehind:
		return nil // a block that is too old for the node to keep is far too old to be reorganised
	case err != nil:
		return err
	case header.Hash != anchor.Hash:
		return &HistoryError{fmt.Sprintf("an outcome was read from block %d with hash %s, and that block now has hash %s", anchor.Number, anchor.Hash, header.Hash)}
	}
	return nil
}

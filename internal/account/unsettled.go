package account

import (
	"context"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
)

// CheckRelayersIdle refuses when the journal holds a bundle of one of the relayers that could
// still land and run an operation, since a plain transaction would compete for its nonce. A bundle
// whose operations were all settled through other relayers stays in the journal until its nonce is
// used, and holds nothing up.
func CheckRelayersIdle(ctx context.Context, node Reader, state journal.State, relayers []common.Address) error {
	open := map[common.Hash]bool{}
	for _, op := range state.Operations {
		if open[op.Hash] = true; op.Void != nil {
			open[op.Void.Hash] = true
		}
	}
	carriesOpen := func(tx journal.Transaction) bool {
		return slices.ContainsFunc(tx.Ops, func(hash common.Hash) bool { return open[hash] })
	}
	var busy []common.Address
	for _, relayer := range relayers {
		if slices.ContainsFunc(state.Transactions[relayer], carriesOpen) {
			busy = append(busy, relayer)
		}
	}
	if len(busy) == 0 {
		return nil
	}
	wallets, err := node.Wallets(ctx, busy, chain.Latest)
	if err != nil {
		return err
	}
	for i, relayer := range busy {
		if nonce := state.Transactions[relayer][0].Nonce; nonce >= wallets[i].Nonce {
			return &UnsettledBundleError{Relayer: relayer, Nonce: nonce}
		}
	}
	return nil
}

// CheckSettled refuses when the journal holds signed operations, which need gas to be settled.
func CheckSettled(state journal.State) error {
	if count := len(state.Operations); count > 0 {
		return &UnsettledOperationsError{count}
	}
	return nil
}

// Package history answers questions about what an account has sent, from its journals alone. It asks no node,
// takes no lock, and holds one page of calls in memory.
package history

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/journal"
)

// Journals is some of the journals that journal.List found, in its order.
type Journals []journal.Options

// Accounts lists their accounts.
func (all Journals) Accounts() (accounts []common.Address) {
	for _, options := range all {
		accounts = append(accounts, options.Account)
	}
	slices.SortFunc(accounts, common.Address.Cmp)
	return slices.Compact(accounts)
}

// Of keeps an account's journals on a chain, or with zero on every chain.
func (all Journals) Of(account common.Address, chainID uint64) Journals {
	return slices.DeleteFunc(slices.Clone(all), func(o journal.Options) bool {
		return o.Account != account || chainID != 0 && o.ChainID != chainID
	})
}

// Split tells the journals of real chains from those of development nodes.
func (all Journals) Split() (live, development Journals) {
	for _, options := range all {
		if options.Instance == "" {
			live = append(live, options)
		} else {
			development = append(development, options)
		}
	}
	return live, development
}

// Open opens one journal for each chain, by rising chain id. That is the first which has not been moved away,
// so of a development node's it is the latest. A move to a store that was not listed is an error.
func (all Journals) Open(ctx context.Context) (opened []*journal.Journal, err error) {
	byChain := slices.Clone(all)
	slices.SortStableFunc(byChain, func(a, b journal.Options) int { return cmp.Compare(a.ChainID, b.ChainID) })
	for i, options := range byChain {
		if len(opened) > 0 && opened[len(opened)-1].Identity().ChainID == options.ChainID {
			continue
		}
		j, err := journal.Open(ctx, options)
		listedAgain := slices.ContainsFunc(byChain[i+1:], func(o journal.Options) bool { return o.Identity == options.Identity })
		switch _, moved := errors.AsType[*journal.MovedError](err); {
		case err == nil:
			opened = append(opened, j)
		case !moved || !listedAgain:
			for _, j := range opened {
				err = errors.Join(err, j.Close())
			}
			return nil, err
		}
	}
	return opened, nil
}

// ChainOf is the chain that a journal's calls were sent on.
func ChainOf(j *journal.Journal) callfile.SentOn {
	return callfile.SentOn{ChainID: j.Identity().ChainID, Development: j.Identity().Instance != ""}
}

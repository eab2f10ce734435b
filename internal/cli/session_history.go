package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/history"
	"github.com/sei-lanes/lanes/internal/journal"
)

// findJournals lists the journals of every account, and says which account is meant. That is the one which
// --account or the key names, or else the only one that has a journal. It asks no node.
func (s *session) findJournals(ctx context.Context) (all history.Journals, account common.Address, err error) {
	where, err := s.journalPlace()
	if err != nil {
		return nil, account, err
	}
	if all, err = journal.List(ctx, where); err != nil {
		return nil, account, err
	}
	switch accounts := all.Accounts(); {
	case s.accountFlag != "" || s.settings.Trader.Configured():
		account, err = s.AccountAddress(ctx)
	case len(accounts) == 1:
		account = accounts[0]
	case len(accounts) == 0:
		err = noJournal(fmt.Sprintf("there is no journal in %s", where.StateDir))
	default:
		err = withHint(fmt.Errorf("%d accounts have journals: %v", len(accounts), accounts), "name one with --account ADDRESS")
	}
	return all, account, err
}

func noJournal(problem string) error {
	return withHint(errors.New(problem), "run this where the calls were sent, or set LANES_STATE_DIR or JOURNAL_URL as it was there")
}

// openHistory opens the account's journal on every chain, or on the one that --chain-id names. Payments on
// a development node are not real, so they are never mixed with those that are.
func (s *session) openHistory(ctx context.Context, ofDevelopment bool) ([]*journal.Journal, error) {
	all, account, err := s.findJournals(ctx)
	if err != nil {
		return nil, err
	}
	var chainID uint64
	if s.sources.ChainID != "" {
		chainID = s.settings.ChainID
	}
	chosen, development := all.Of(account, chainID).Split()
	if ofDevelopment || len(chosen) == 0 {
		chosen = development
	} else if len(development) > 0 {
		s.io.Notef("calls on development nodes are left out; --development shows them")
	}
	if len(chosen) == 0 {
		others := slices.DeleteFunc(all.Accounts(), func(other common.Address) bool { return other == account })
		return nil, noJournal(fmt.Sprintf("account %s has no journal%s%s in %s%s", account, when(ofDevelopment, " of a development node"),
			when(chainID != 0, fmt.Sprint(" for chain ", chainID)), s.settings.StateDir, when(len(others) > 0, fmt.Sprintf("; --account can name %v", others))))
	}
	return s.openListed(ctx, chosen)
}

func (s *session) openListed(ctx context.Context, listed history.Journals) ([]*journal.Journal, error) {
	opened, err := listed.Open(ctx)
	for _, j := range opened {
		s.onClose(j.Close)
	}
	return opened, err
}

// readJournalOffline is ReadJournal for a command that must work with no node.
func (s *session) readJournalOffline(ctx context.Context) (*journal.Journal, error) {
	all, account, err := s.findJournals(ctx)
	if err != nil {
		return nil, err
	}
	chainID := s.settings.ChainID
	if own := all.Of(account, 0); !s.settings.IsSet(config.VarChainID) && len(own) > 0 && len(own.Of(account, own[0].ChainID)) == len(own) {
		chainID = own[0].ChainID
	}
	live, development := all.Of(account, chainID).Split()
	if len(development) > 0 {
		// Only a development node can say which of its lives is the present one.
		if s.settings.RPCURL.IsSet() && s.nodeAnswers(ctx) {
			return s.ReadJournal(ctx)
		}
		if len(live) == 0 {
			opened, err := s.openListed(ctx, development)
			if err != nil {
				return nil, err
			}
			return opened[0], nil
		}
	}
	options, err := s.journalPlace()
	if err != nil {
		return nil, err
	}
	options.Identity, options.ReadOnly = journal.Identity{ChainID: chainID, Account: account}, true
	return s.openWith(ctx, options)
}

func (s *session) nodeAnswers(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	_, err := s.Chain(ctx)
	return err == nil
}

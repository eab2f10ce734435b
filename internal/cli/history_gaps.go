package cli

import (
	"context"
	"errors"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/history"
	"github.com/sei-lanes/lanes/internal/journal"
)

// noteGaps says what the journals are known to lack, since a missing row reads as "never paid".
func (s *session) noteGaps(ctx context.Context, journals []*journal.Journal, query history.Query) error {
	for _, j := range journals {
		chainID := j.Identity().ChainID
		if j.Counts().Runs > 0 {
			s.io.Notef("a run on chain %d is unfinished, and its rows appear only once they are signed; `lanes journal show` names it", chainID)
		}
		if j.OnChain().Foreign != "" {
			s.io.Notef("the account has sent calls on chain %d that this journal lacks; `lanes submit --adopt` reads them back", chainID)
		}
		if j.Pruned() > 0 {
			s.io.Notef("the oldest calls on chain %d have been pruned", chainID)
		}
		old, err := query.ReachesFormat1(ctx, j)
		if err != nil {
			return err
		}
		if old {
			s.io.Notef("the first release kept no recipient, amount or fee of its calls on chain %d; `lanes verify FILE` checks a file that it paid", chainID)
		}
	}
	return nil
}

// noteBaseUnits keeps 5,000,000 base units from being read as that many tokens.
func (s *session) noteBaseUnits(l *historyListing) {
	var tokens []string
	for _, total := range l.byAsset.List() {
		if total.InBaseUnits {
			tokens = append(tokens, total.Asset.String())
		}
	}
	if len(tokens) > 0 {
		s.io.Notef("the amounts of %s are in base units, not whole tokens: the journal learns a token's decimals only when a file pays it",
			listSome(tokens[:min(len(tokens), assetsListed)], len(tokens)))
	}
}

// noteUnknownBatch tells a misspelt batch from one that the other filters left empty.
func (s *session) noteUnknownBatch(ctx context.Context, journals []*journal.Journal, batch string) error {
	err := history.NoSuchBatch(ctx, batch, journals...)
	unknown, ok := errors.AsType[*history.UnknownBatchError](err)
	if !ok {
		return err
	}
	if !slices.ContainsFunc(unknown.Known, func(name string) bool { return call.SameName(name, batch) }) {
		s.io.Notef("%v", unknown)
	}
	return nil
}

package service

import (
	"context"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/history"
	"github.com/sei-lanes/lanes/internal/journal"
)

const (
	// tokenPatience is how long one page of a listing waits for the node. Without an answer, amounts are in base units.
	tokenPatience = time.Second
	tokenRetry    = time.Minute
	tokensKept    = 4096
)

// tokenCache holds what the chain says of the tokens that posted calls pay. The journal knows only those of files.
type tokenCache struct {
	mu      sync.Mutex
	answers map[common.Address]tokenAnswer
}

type tokenAnswer struct {
	asset *callfile.Asset // nil if the lookup failed
	at    time.Time
}

func (c *tokenCache) get(token common.Address) (_ *callfile.Asset, settled bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	answer := c.answers[token]
	return answer.asset, answer.asset != nil || time.Since(answer.at) < tokenRetry
}

func (c *tokenCache) put(token common.Address, asset *callfile.Asset) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.answers == nil || len(c.answers) >= tokensKept {
		c.answers = map[common.Address]tokenAnswer{}
	}
	c.answers[token] = tokenAnswer{asset, time.Now()}
}

// nameTokens tells a describer the symbols and decimals that it lacks for some entries, as far as the chain says them.
func (s *Service) nameTokens(ctx context.Context, describer *history.Describer, entries []journal.Entry) {
	ctx, cancel := context.WithTimeout(ctx, tokenPatience)
	defer cancel()
	for i := range entries {
		paid := entries[i].Payment
		if paid == nil || paid.Standard != call.ERC20 || describer.Knows(paid.Token) {
			continue
		}
		asset, settled := s.tokens.get(paid.Token)
		if !settled && ctx.Err() == nil && !s.cfg.Chain.OutOfReach() {
			asset, _ = callfile.LookUpAsset(ctx, s.cfg.Chain, s.cfg.Chain.Info().ChainID, "token", paid.Token.Hex())
			s.tokens.put(paid.Token, asset)
		}
		if asset != nil {
			describer.Learn(journal.Token{Address: paid.Token, Symbol: asset.Symbol, Decimals: asset.Decimals})
		}
	}
}

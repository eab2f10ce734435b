package service

import (
	"context"
	"math/big"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/userop"
)

// trialTimeout allows for calls that take several requests.
const trialTimeout = 10 * time.Second

// Try simulates each call by itself on the latest block, in as few requests as the node allows. It stores
// and signs nothing. A standby fails with ErrStandby, because it does not follow the price of gas.
func (s *Service) Try(ctx context.Context, calls []*call.Call) ([]userop.Trial, error) {
	l := s.leader()
	if l == nil {
		return nil, ErrStandby
	}
	ctx, cancel := context.WithTimeout(ctx, trialTimeout)
	defer cancel()
	market := fees.Market{Fees: chain.Fees{Tip: l.engine.Stats().Price}, BaseFee: new(big.Int)}
	return packing.Simulator{Node: s.cfg.Chain, Account: s.Account(), Market: market}.TryEach(ctx, calls)
}

package service

import (
	"context"
	"math/big"
	"time"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/units"
)

// Simulate says what the calls of a request would do and cost, if they were new and were sent by themselves now.
// A status is Unknown if it depends on how the other calls fare. It stores and signs nothing. It fails
// as Accept does, or with a *callfile.LookupError if the node does not answer.
func (s *Service) Simulate(ctx context.Context, request Request) ([]call.Result, error) {
	l, err := s.writingLeader()
	if err != nil {
		return nil, err
	}
	if err := l.intake.checkTargets(ctx, request.Scope, request.Calls); err != nil {
		return nil, err
	}
	caps := admission.NewDailyCaps(l.intake.reserved.Load().addedTo(l.journal.Used), time.Now())
	if err := caps.CheckRequest(admission.Request{Scope: request.Scope, Policy: request.Policy, Calls: request.Calls}, l.intake.policy.Load()); err != nil {
		return nil, err
	}

	ctx, cancel := context.WithTimeout(ctx, nodeTimeout+time.Duration(len(request.Calls))*10*time.Millisecond)
	defer cancel()
	node, err := s.presentChain(ctx)
	if err != nil {
		return nil, &callfile.LookupError{Err: err}
	}
	results, gas := make([]call.Result, len(request.Calls)), make([]uint64, len(request.Calls))
	estimate, err := packing.Forecast(ctx, packing.Proposal{
		Chain: node, Account: s.Account(), Ceiling: l.engine.Stats().Ceiling, Options: s.cfg.Tuning.Packing(), Pace: s.cfg.Tuning.Pace,
		HasSent: l.journal.OnChain().Sum != 0, Batch: request.Scope.Stored(),
		Calls: len(request.Calls), Call: func(i int) *call.Call { return request.Calls[i] },
		OnResult: func(i int, result call.Result, expected uint64) { results[i], gas[i] = result, expected },
	})
	if err != nil {
		return nil, &callfile.LookupError{Err: err}
	}
	shareCost(results, gas, estimate.Fee)
	return results, nil
}

// shareCost divides a fee among the calls that would succeed, by their gas.
func shareCost(results []call.Result, gas []uint64, fee *big.Int) {
	total := new(big.Int)
	for _, used := range gas {
		total.Add(total, new(big.Int).SetUint64(used))
	}
	for i, used := range gas {
		if used > 0 {
			share := units.Times(fee, used)
			results[i].Cost = &call.Cost{Gas: used, Fee: share.Div(share, total)}
		}
	}
}

// presentChain is a client whose Info has today's prices, and not those from when the Service began.
type presentChain struct {
	*chain.Client
	info chain.Info
}

func (c presentChain) Info() chain.Info { return c.info }

func (s *Service) presentChain(ctx context.Context) (_ presentChain, err error) {
	node := presentChain{s.cfg.Chain, s.cfg.Chain.Info()}
	node.info.DialledAt = time.Now()
	if node.info.Fees, err = node.Fees(ctx); err == nil {
		node.info.Head, err = node.Header(ctx, chain.Latest)
	}
	return node, err
}

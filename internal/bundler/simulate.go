package bundler

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/userop"
)

// simulate measures calls, journals the outcomes of those that fail, and makes the rest ready.
func (e *Engine) simulate(ctx context.Context, sim *simulation) error {
	var check errgroup.Group
	check.Go(func() error { return e.checkGasPrices(ctx, gasAgeFor(sim)) })
	at, err := e.blockToSimulateOn(ctx, sim.calls)
	timed, nodeTime := chain.WithStopwatch(ctx)
	var results []call.Result
	if err == nil {
		simulator := e.simulator
		simulator.Market = sim.market
		results, err = simulator.Measure(timed, sim.candidates, at)
	}
	if forked := check.Wait(); forked != nil {
		return forked
	}
	if err != nil {
		if errors.Is(err, userop.ErrNoPacks) {
			e.auditSoon.signal() // the delegate may have changed
		}
		e.noteTrouble(ctx, "simulate calls", err)
		sleep(ctx, retryPause, nil)
		e.store.update(func(s *state, _ time.Time) { s.calls.simulationFailed(sim, s.view.limits.BlockGas) })
		return nil
	}

	// A rejection must be durable before any later call with its order key is ready. Otherwise a restart
	// could send the rejected call after that one.
	next := sim.sort(results)
	return e.store.commit(ctx, func(*state, time.Time) change {
		c := change{apply: func(s *state, now time.Time) {
			s.calls.simulationDone(sim, next, now)
			s.sizer.sawSimulation(len(results), uint64(len(results))*s.calls.averageGas, nodeTime.Longest(), now)
		}}
		for i, failed := range next.failed {
			if !failed.dropped() { // it may have been cancelled meanwhile
				c.finishUnpacked(failed, next.failures[i])
			}
		}
		return c
	})
}

// blockToSimulateOn is the latest block, unless a call has an order key. Such a call needs a block that
// holds the calls before it, and a lagging node's latest block may not. The block must also be no older
// than the call, since its sender may have just seen a later one.
func (e *Engine) blockToSimulateOn(ctx context.Context, calls []*pendingCall) (chain.At, error) {
	if !slices.ContainsFunc(calls, func(c *pendingCall) bool { return c.Order != "" }) {
		return chain.Latest, nil
	}
	var (
		height, newest uint64
		fresh          bool
	)
	for _, c := range calls {
		newest = max(newest, c.arrival)
	}
	e.store.locked(func(s *state, now time.Time) { height, fresh = s.view.head.Number, s.view.headIsFreshFor(newest, now) })
	if !fresh {
		head, err := e.cfg.Chain.Header(ctx, chain.Latest)
		if err != nil {
			return 0, err
		}
		height = max(height, head.Number)
	}
	return chain.At(height), nil
}

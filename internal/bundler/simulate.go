package bundler

import (
	"cmp"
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
	timed, nodeTime := chain.WithStopwatch(ctx)
	results, err := e.measure(timed, sim)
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

// measure simulates on the latest block, unless a call has an order key. Such a call needs a block that
// holds the calls before it, and a lagging node's latest block may not. The block must also be no older
// than the call, since its sender may have just seen a later one.
func (e *Engine) measure(ctx context.Context, sim *simulation) ([]call.Result, error) {
	simulator := e.simulator
	simulator.Market = sim.market
	if !slices.ContainsFunc(sim.calls, func(c *pendingCall) bool { return c.Order != "" }) {
		return simulator.Measure(ctx, sim.candidates, chain.Latest)
	}
	var (
		height, newest uint64
		likely, sure   bool
	)
	for _, c := range sim.calls {
		newest = max(newest, c.arrival)
	}
	e.store.locked(func(s *state, now time.Time) {
		height, likely, sure = s.view.head.Number, s.view.headIsFresh(now), s.view.headIsFreshFor(newest, now)
	})
	if sure {
		return simulator.Measure(ctx, sim.candidates, chain.At(height))
	}

	// A head that was read just now is probably still the head, so the calls are measured while that is checked.
	var (
		guessing errgroup.Group
		results  []call.Result
	)
	guessed := slices.Clone(sim.candidates)
	if likely {
		guessing.Go(func() (err error) {
			results, err = simulator.Measure(ctx, guessed, chain.At(height))
			return err
		})
	}
	head, err := e.cfg.Chain.Header(ctx, chain.Latest)
	if err = cmp.Or(guessing.Wait(), err); err != nil {
		return nil, err
	}
	if likely && head.Number <= height {
		copy(sim.candidates, guessed)
		return results, nil
	}
	return simulator.Measure(ctx, sim.candidates, chain.At(max(height, head.Number)))
}

package bundler

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/userop"
)

// simulate measures calls, journals the rejections and makes the rest ready.
func (e *Engine) simulate(ctx context.Context, sim *simulation) error {
	at, err := e.stateFor(ctx, sim.calls)
	var results []call.Result
	if err == nil {
		results, err = e.simulator.Measure(ctx, sim.candidates, at)
	}
	if err != nil {
		if errors.Is(err, userop.ErrNoPacks) {
			e.auditSoon.ring()
		}
		e.trouble(ctx, "simulate calls", err)
		sleep(ctx, retryPause, nil)
		e.update(func() { e.calls.simulationFailed(sim, e.cfg.Chain.Limits().BlockGas) })
		return nil
	}
	next := sim.sort(results)
	// A rejection is durable before any successor can be signed, or a restart could send it after them.
	return e.transact(ctx, func() []journal.Record {
		return e.conclude(next.failed, next.failures)
	}, func() { e.calls.simulationDone(sim, next, time.Now()) })
}

// conclude returns the record that gives outcomes to calls that are in no operation.
func (e *Engine) conclude(calls []*pendingCall, results []call.Result) []journal.Record {
	var entries []journal.Entry
	for i, c := range calls {
		if c.stage != callFinished {
			entries = append(entries, journal.Entry{Ref: c.Ref, Result: results[i]})
			e.leaving = append(e.leaving, c)
		}
	}
	if len(entries) == 0 {
		return nil
	}
	return []journal.Record{{Finished: entries}}
}

// stateFor picks the block to simulate on. An ordered call needs one that holds its predecessors,
// which the latest block of a lagging node may not.
func (e *Engine) stateFor(ctx context.Context, tickets []*pendingCall) (chain.At, error) {
	if !slices.ContainsFunc(tickets, func(t *pendingCall) bool { return t.Order != "" }) {
		return chain.Latest, nil
	}
	e.mu.Lock()
	height := e.view.head.Number
	// Nor may the block be older than the call, whose sender may have just seen a later one.
	fresh := !slices.ContainsFunc(tickets, func(t *pendingCall) bool { return !e.view.headIsFreshFor(t.arrival, time.Now()) })
	e.mu.Unlock()
	if !fresh {
		head, err := e.cfg.Chain.Header(ctx, chain.Latest)
		if err != nil {
			return 0, err
		}
		height = max(height, head.Number)
	}
	return atHeight(height), nil
}

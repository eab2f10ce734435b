package job

import (
	"context"
	"fmt"
	"slices"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// Cancel gives up an unfinished run, and counts by status what became of its pending calls.
// Empty operations compete for the slots that it has signed, and either may land, so a call may
// yet succeed. The zero run stands for all that the service accepted.
func Cancel(ctx context.Context, setup Setup, run journal.Run) (map[call.Status]int, error) {
	outcomes := map[call.Status]int{}
	count := func(entries []journal.Entry) {
		for _, entry := range entries {
			if entry.Run == run.ID {
				outcomes[entry.Status]++
			}
		}
	}
	// Accepted calls go first, since that needs no delegation and stops `serve` from sending them.
	if run.ID == 0 {
		if err := cancelAccepted(ctx, setup.Journal, count); err != nil {
			return nil, err
		}
	}
	if setup.Journal.State().SignedCalls(run.ID) > 0 {
		if err := void(ctx, setup, run, count); err != nil {
			return nil, err
		}
	}
	if run.ID == 0 {
		return outcomes, nil
	}
	released, err := setup.Journal.Commit(context.WithoutCancel(ctx), journal.Record{RunEnded: run.ID})
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrUnfinished, err)
	}
	count(released)
	return outcomes, nil
}

func cancelAccepted(ctx context.Context, history *journal.Journal, onFinished func([]journal.Entry)) error {
	accepted := slices.DeleteFunc(history.State().Waiting, func(entry journal.Entry) bool { return entry.Run != 0 })
	for some := range slices.Chunk(accepted, lookupRows) {
		for i, entry := range some {
			some[i] = journal.Entry{Ref: entry.Ref, Result: call.Result{Status: call.Cancelled, Reason: "cancelled on request", Placement: entry.Placement}}
		}
		finished, err := history.Commit(ctx, journal.Record{Finished: some})
		if err != nil {
			return err
		}
		onFinished(finished)
	}
	return nil
}

func void(ctx context.Context, setup Setup, run journal.Run, onFinished func([]journal.Entry)) error {
	if _, err := account.Preflight(ctx, setup.Chain, setup.Roster); err != nil {
		return err
	}
	config := setup.EngineConfig(run.Ceiling)
	config.OnFinished = onFinished
	var engine *bundler.Engine
	err := setup.AfreshIfRewound(ctx, func() (err error) {
		engine, err = bundler.Open(ctx, config)
		return err
	})
	if err != nil {
		return err
	}
	engine.CancelRun(run.ID)
	defer background(ctx, func(ctx context.Context) {
		_ = engine.Run(ctx) // Wait returns the same error
	})()
	if err := waitFor(ctx, engine, bundler.Stats.Settled); err != nil {
		return fmt.Errorf("%w: %w", ErrUnfinished, err)
	}
	return nil
}

package job

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

const (
	// The engine is given calls a few blocks ahead of need, so that memory does not follow the file.
	windowCalls, windowBytes = 32 << 10, 32 << 20
	feedsPerWindow           = 8

	// drainTime is how long an interrupted run waits for what it has signed.
	drainTime     = 5 * time.Second
	watchInterval = 100 * time.Millisecond
)

// execute settles what the journal holds and sends the plan. If settling changed the plan, it calls
// checkFunds on the new one.
func (j *job) execute(ctx context.Context, checkFunds func(context.Context) error) (*Report, error) {
	stop := background(ctx, func(ctx context.Context) {
		_ = j.engine.Run(ctx) // Wait returns the same error
	})
	defer stop()

	if j.unsettled {
		j.Logger.Info("settling what was signed before", "operations", j.engine.Stats().Operations)
		if err := waitFor(ctx, j.engine, func(s bundler.Stats) bool { return s.Operations == 0 }); err != nil {
			return j.finish(ctx, stop, 0, err)
		}
		j.unsettled = false
		if err := j.judge(ctx); err != nil {
			return nil, err
		}
		if err := checkFunds(ctx); err != nil {
			return nil, err
		}
	}
	if j.Confirm != nil {
		if err := j.Confirm(ctx, j.plan, j.budget); err != nil {
			return nil, err
		}
	}
	run, err := j.begin(ctx)
	if err != nil {
		return nil, err
	}

	j.outcomes.results = j.plan.Results
	stopWatching := background(ctx, j.watch)
	err = j.feed(ctx)
	stopWatching()
	return j.finish(ctx, stop, run, err)
}

// background runs a task that outlives an interrupt, until stop is called. Stop waits for it.
func background(ctx context.Context, task func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	var running sync.WaitGroup
	running.Go(func() { task(ctx) })
	return func() {
		cancel()
		running.Wait()
	}
}

// waitFor does not sit out the timeout under a changed delegate, which only the user can mend.
func waitFor(ctx context.Context, engine engine, holds func(bundler.Stats) bool) error {
	var suspended error
	err := engine.Wait(ctx, func(s bundler.Stats) bool {
		done := holds(s)
		if !done && s.Obstacle == bundler.DelegateChanged {
			suspended = s.Waiting
		}
		return done || suspended != nil
	})
	return cmp.Or(err, suspended)
}

// begin journals the run together with its charges, and returns its id. A new run with nothing to
// send gets none.
func (j *job) begin(ctx context.Context) (uint64, error) {
	if j.who.goesOn == nil && len(j.plan.Send) == 0 {
		return 0, nil
	}
	records, err := j.charges()
	if err != nil {
		return 0, err
	}
	if j.who.goesOn == nil {
		recipe, err := json.Marshal(terms{
			Everywhere: j.who.everywhere, RetryFailed: j.who.retryAll,
			Sample: sampleOf(j.work.Source), Charged: j.spends, Recipe: j.work.Recipe,
		})
		if err != nil {
			return 0, err
		}
		records = append(records, journal.Record{RunStarted: &journal.Run{
			ID: j.who.run, Kind: j.Kind, Batch: j.plan.batch, Digest: j.digest, Calls: j.work.Source.Len(),
			Ceiling: j.ceiling, Started: time.Now().UTC(), Recipe: recipe,
		}})
	}
	return j.who.run, j.commit(ctx, records)
}

func (j *job) commit(ctx context.Context, records []journal.Record) error {
	if len(records) == 0 {
		return nil
	}
	_, err := j.Journal.Commit(ctx, records...)
	return err
}

// feed hands the rows to the engine and waits for their outcomes.
func (j *job) feed(ctx context.Context) error {
	for rest := j.plan.Send; len(rest) > 0; {
		var items []bundler.Item
		for size := 0; len(items) < min(len(rest), windowCalls/feedsPerWindow) && size < windowBytes/feedsPerWindow; {
			item := j.item(rest[len(items)])
			for _, step := range item.Call.Steps {
				size += len(step.Data)
			}
			items = append(items, item)
		}
		room := func(s bundler.Stats) bool { return s.Queued < len(items)*feedsPerWindow || len(items) == len(rest) }
		if err := cmp.Or(waitFor(ctx, j.engine, room), ctx.Err()); err != nil {
			return err
		}
		j.outcomes.expect(items, rest)
		j.engine.Add(j.who.run, items)
		rest = rest[len(items):]
	}
	if err := waitFor(ctx, j.engine, func(s bundler.Stats) bool { return s.Queued+s.Operations == 0 }); err != nil {
		return err
	}
	if j.nonceAfter != nil {
		go j.nonceAfter() // in the same round trip as the last receipts
	}
	return waitFor(ctx, j.engine, bundler.Stats.Idle)
}

func (j *job) item(index int) bundler.Item {
	c := j.work.Source.Call(index)
	last, tried := j.plan.tries[index]
	if !tried {
		last.batch = j.plan.batch
	}
	return bundler.Item{
		Ref:  journal.Ref{Key: journal.Key{ID: c.ID, Batch: last.batch}, Run: j.who.run, Content: c.Content(), Order: c.Order},
		Call: c, SendReverting: j.SendReverting, After: last.block,
	}
}

func (j *job) watch(ctx context.Context) {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	for last := j.Watch == nil || len(j.plan.Send) == 0; !last; {
		select {
		case <-ticker.C:
		case <-ctx.Done():
			last = true
		}
		done, failed := j.outcomes.counts()
		j.Watch(Progress{Done: done, Failed: failed, Total: len(j.plan.Send), Waiting: j.engine.Stats().Waiting})
	}
}

// finish stops the engine and saves the results. Only then does it end the run: a crash between
// the two leaves a run that goes on and saves them, where the other order would lose them.
func (j *job) finish(ctx context.Context, stopEngine func(), run uint64, stopped error) (*Report, error) {
	interrupted := ctx.Err() != nil
	ctx = context.WithoutCancel(ctx)
	if interrupted {
		j.engine.Drain()
		grace, cancel := context.WithTimeout(ctx, drainTime)
		_ = j.engine.Wait(grace, bundler.Stats.Settled) // what is left is reported as pending
		cancel()
	}
	stopEngine()

	report := &Report{Plan: j.plan, Run: run, Stats: j.engine.Stats()}
	var err error
	if stopped != nil {
		err = j.refresh(ctx)
	}
	if j.Save != nil {
		err = errors.Join(err, j.Save(report))
	}
	if pending := report.Count(call.Pending); pending > 0 || j.unsettled {
		err = errors.Join(cmp.Or(stopped, fmt.Errorf("%d calls have no outcome", pending)), err)
	}
	if err == nil {
		err = j.end(ctx, run)
	}
	if err != nil {
		return report, fmt.Errorf("%w: %w", ErrUnfinished, err)
	}
	return report, nil
}

// refresh reads from the journal how far the rows got that the engine still had when it stopped.
func (j *job) refresh(ctx context.Context) error {
	asResumed := j.who.rules
	asResumed.resume = true
	rows := slices.Concat(j.plan.Signed, j.outcomes.outstanding())
	for some := range slices.Chunk(rows, lookupRows) {
		calls, entries, err := lookup(ctx, j.Journal, j.work.Source, some)
		if err != nil {
			return err
		}
		for i, index := range some {
			j.plan.Results[index] = call.Result{}
			if verdict, entry := asResumed.judge(calls[i].Content(), entries[i]); verdict == await || verdict == keep {
				j.plan.Results[index] = entry.Result
			}
		}
	}
	return nil
}

func (j *job) end(ctx context.Context, run uint64) error {
	var records []journal.Record
	for _, id := range append(j.who.replaced(j.plan.doneIn), run) {
		if id != 0 {
			records = append(records, journal.Record{RunEnded: id})
		}
	}
	return j.commit(ctx, records)
}

package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/recovery"
)

const (
	// The engine is given calls a few blocks ahead of need, so that memory does not grow with the file.
	windowCalls, windowBytes = 32 << 10, 32 << 20
	feedsPerWindow           = 8

	// drainTime is how long an interrupted run waits for what it has signed.
	drainTime     = 5 * time.Second
	watchInterval = 100 * time.Millisecond
)

// Send settles what earlier runs signed, and then sends the plan. When ctx ends it signs nothing
// more, and gives what is signed a few seconds to settle. It returns a report unless the run was
// refused; with ErrUnfinished, some calls in the report are pending.
func (j *Job) Send(ctx context.Context) (*Report, error) {
	report, err := j.execute(ctx, j.recheckBudget)
	if report == nil {
		return nil, err
	}
	report.NonceBefore, report.NonceAfter = j.snapshot.Account.Nonce, j.readNonce(ctx)
	report.Elapsed = time.Since(j.began)
	return report, err
}

// readNonce works after an interrupt too, but does not hold up the exit for an unreachable node.
func (j *Job) readNonce(ctx context.Context) *uint64 {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
	defer cancel()
	wallets, err := j.setup.Chain.Wallets(ctx, []common.Address{j.setup.Roster.Account}, chain.Latest)
	if err != nil {
		j.setup.Logger.Warn("cannot read the account's nonce after the run", "cause", err)
		return nil
	}
	return &wallets[0].Nonce
}

// execute is the part of Send that reaches the chain only through the engine and recheckBudget,
// which it calls if settling has changed the plan.
func (j *Job) execute(ctx context.Context, recheckBudget func(context.Context) error) (*Report, error) {
	j.engine.Start(ctx)
	defer j.engine.Stop()

	if j.unsettled {
		j.setup.Logger.Info("settling what was signed before", "operations", j.engine.Stats().Operations)
		if err := j.engine.Await(ctx, bundler.Stats.Idle); err != nil {
			return j.finish(ctx, journal.NoRun, err)
		}
		j.unsettled = false
		j.outcomes.takeUndone() // the new plan has their outcomes
		signed := j.plan.Signed
		if err := j.admit(ctx); err != nil {
			return nil, err
		}
		j.plan.justSettled = signed
		if err := cmp.Or(j.compare(ctx), recheckBudget(ctx)); err != nil {
			return nil, err
		}
	}
	if j.options.Confirm != nil {
		asked := time.Now()
		if err := j.options.Confirm(ctx, j.preview()); err != nil {
			return nil, err
		}
		j.began = j.began.Add(time.Since(asked)) // a person's reading is no part of the run's time
	}
	if err := j.keepTokens(ctx); err != nil {
		return nil, err
	}
	if err := j.nameRecovered(ctx); err != nil {
		return nil, err
	}
	run, err := j.begin(ctx)
	if err != nil {
		return nil, err
	}

	j.outcomes.results = j.plan.Results
	fed := make(chan struct{})
	var watcher sync.WaitGroup
	watcher.Go(func() { j.watch(fed) })
	err = j.feed(ctx)
	close(fed)
	watcher.Wait()
	return j.finish(ctx, run, err)
}

// begin journals a new run, and returns the run's id. A new run with nothing to send gets none.
func (j *Job) begin(ctx context.Context) (uint64, error) {
	// The question may have been open for long, and a reorganisation may have reopened calls meanwhile.
	if err := j.checkCaps(); err != nil {
		return journal.NoRun, err
	}
	if j.submission.Continues != nil {
		return j.submission.Run, j.commit(ctx, j.plan.recordEqualRows())
	}
	if len(j.plan.Send) == 0 {
		return journal.NoRun, nil
	}
	terms, err := j.submission.Terms(j.work.Source, j.work.Recipe)
	if err != nil {
		return journal.NoRun, err
	}
	return j.submission.Run, j.commit(ctx, append(j.plan.recordEqualRows(), journal.Record{RunStarted: &journal.Run{
		ID: j.submission.Run, Kind: j.options.Kind, Batch: j.plan.Batch, Digest: j.digest, Calls: j.work.Source.Len(),
		Ceiling: j.ceiling, Started: time.Now().UTC(), Terms: terms, Command: j.options.Command,
	}}))
}

func (j *Job) commit(ctx context.Context, records []journal.Record) error {
	if len(records) == 0 {
		return nil
	}
	_, err := j.setup.Journal.Commit(ctx, records...)
	return err
}

// feed hands the rows to the engine and waits for their outcomes.
func (j *Job) feed(ctx context.Context) error {
	for rest := j.plan.Send; len(rest) > 0; {
		var items []bundler.Item
		for size := 0; len(items) < min(len(rest), windowCalls/feedsPerWindow) && size < windowBytes/feedsPerWindow; {
			item := j.item(rest[len(items)])
			for _, step := range item.Call.Steps {
				size += len(step.Data)
			}
			items, size = append(items, item), size+len(item.Notes)
		}
		room := func(s bundler.Stats) bool { return s.Queued < len(items)*feedsPerWindow || len(items) == len(rest) }
		if err := cmp.Or(j.engine.Await(ctx, room), ctx.Err()); err != nil {
			return err
		}
		j.outcomes.expect(items, rest)
		j.engine.Add(j.submission.Run, items)
		rest = rest[len(items):]
	}
	return j.engine.Await(ctx, bundler.Stats.Idle)
}

func (j *Job) item(index int) bundler.Item {
	c := j.callToSend(index)
	return bundler.Item{
		Ref:  journal.Ref{Key: journal.Key{ID: c.ID, Batch: j.plan.Batch}, Run: j.submission.Run, Content: c.Content(), Order: c.Order, Notes: notesOf(j.work.Source, index)},
		Call: c, SendReverting: j.options.SendReverting, After: j.plan.lastTries[index].block,
	}
}

// watch reports progress until the feeding is over, and once more then.
func (j *Job) watch(fed <-chan struct{}) {
	ticker := time.NewTicker(watchInterval)
	defer ticker.Stop()
	for last := j.options.Watch == nil || len(j.plan.Send) == 0; !last; {
		select {
		case <-ticker.C:
		case <-fed:
			last = true
		}
		done, failed := j.outcomes.counts()
		j.options.Watch(Progress{Done: done, Failed: failed, Total: len(j.plan.Send), Waiting: j.engine.Stats().Waiting})
	}
}

// finish stops the engine and saves the results. It ends the run only after that, so that a crash
// in between leaves an unfinished run, whose next attempt saves them.
func (j *Job) finish(ctx context.Context, run uint64, stopped error) (*Report, error) {
	interrupted := ctx.Err() != nil
	ctx = context.WithoutCancel(ctx)
	if interrupted {
		j.engine.Drain(drainTime) // what is left is reported as pending
	}
	j.engine.Stop()

	report := &Report{Plan: j.plan, Run: run, Stats: j.engine.Stats()}
	err := j.refresh(ctx, slices.Concat(j.plan.Signed, j.outcomes.outstanding()), false)
	err = errors.Join(err, j.refresh(ctx, j.rowsWithIDs(j.outcomes.takeUndone()), true))
	if j.options.Save != nil {
		err = errors.Join(err, j.options.Save(report))
	}
	if pending := report.Count(call.Pending); pending > 0 || j.unsettled || errors.As(stopped, new(*recovery.RewindError)) {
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

func (j *Job) rowsWithIDs(ids map[string]bool) (rows []int) {
	for row := 0; len(ids) > 0 && row < j.work.Source.Len(); row++ {
		if ids[j.work.Source.Call(row).ID] && !skips(j.work.Source, row) {
			rows = append(rows, row)
		}
	}
	return rows
}

// refresh reads from the journal how far some rows have got: those that the engine still had when it stopped,
// or those whose outcomes a reorganisation undid. A row that is due a try is pending, unless it was undone
// and has failed since.
func (j *Job) refresh(ctx context.Context, rows []int, undone bool) error {
	asResumed := j.submission.Rules
	asResumed.Resume = true
	for some := range slices.Chunk(rows, lookupRows) {
		calls, entries, err := lookup(ctx, j.setup.Journal, j.work.Source, some)
		if err != nil {
			return err
		}
		for i, index := range some {
			j.plan.Results[index] = call.Result{}
			decision := asResumed.Decide(calls[i], entries[i], admission.OrderHistory{})
			if decision.Verdict == admission.Await || decision.Verdict == admission.Keep ||
				undone && decision.Entry != nil && decision.Entry.Content == calls[i].Content() {
				j.plan.Results[index] = decision.Entry.Result
			}
		}
	}
	return nil
}

// end journals the end of the run, and of the unfinished runs that it replaces.
func (j *Job) end(ctx context.Context, run uint64) error {
	records := j.plan.recordEqualRows()
	for _, id := range append(j.submission.Replaces(), run) {
		if id != journal.NoRun {
			records = append(records, journal.Record{RunEnded: id})
		}
	}
	return j.commit(ctx, records)
}

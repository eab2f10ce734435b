package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"sync"
	"time"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/policy"
)

// prepare makes every check that can be made before the engine runs. Round trips before the first
// bundle are most of a short run, so the file, the account and the engine are read side by side.
func (j *job) prepare(ctx context.Context) error {
	state := j.Journal.State()
	open, err := openRuns(state, j.Kind)
	if err != nil {
		return err
	}
	j.unsettled = len(state.Operations) > 0
	var loadErr, preflightErr, openErr, planErr, budgetErr error
	var reads sync.WaitGroup
	reads.Go(func() { j.snapshot, preflightErr = account.Preflight(ctx, j.Chain, j.Roster) })
	start := func(kept *big.Int) {
		config := j.EngineConfig(kept)
		config.Adopt, config.OnFinished = j.Adopt, j.outcomes.take
		j.ceiling = config.Ceiling
		reads.Go(func() { j.engine, openErr = bundler.Open(ctx, config) })
	}

	// Only an unfinished run can make the ceiling depend on the file.
	if len(open) == 0 {
		start(nil)
	}
	if loadErr = j.load(ctx, open, state.LastRun); loadErr == nil {
		if len(open) > 0 {
			start(j.who.keptCeiling())
		}
		// While operations are unsettled, neither the rest of the work nor the balances are known.
		if planErr = j.judge(ctx); planErr == nil && !j.unsettled {
			j.budget, budgetErr = j.measure(ctx, j.proposal(sampledCalls))
		}
	}
	reads.Wait()

	// A journal of a lost history may be what the other checks tripped on.
	if errors.As(openErr, new(*bundler.HistoryError)) && j.work.Source != nil {
		return openErr
	}
	if err := cmp.Or(loadErr, preflightErr, openErr, j.foreign(), planErr, budgetErr); err != nil || j.unsettled {
		return err
	}
	return j.afford(ctx)
}

// load gets the calls, if it has not yet, and finds out which run they are.
func (j *job) load(ctx context.Context, open []openRun, lastRun uint64) (err error) {
	if j.work.Source == nil {
		var recipe []byte
		if j.Kind != KindFile && len(open) > 0 {
			recipe = open[0].terms.Recipe
		}
		work, err := j.Load(ctx, recipe)
		if err != nil {
			return err
		}
		if work.Source.Len() == 0 {
			return errors.New("there are no calls to send")
		}
		j.work = work
	}
	if file, ok := j.work.Source.(interface{ Digest() call.Digest }); ok {
		j.digest = file.Digest()
	}
	j.who, err = identify(j.work.Source, j.digest, j.Rerun, open, lastRun)
	return err
}

// foreign refuses a file while lanes have been used that the journal knows nothing of: its rows
// may be among them. Generated calls have fresh ids, so they cannot be.
func (j *job) foreign() error {
	if finding := j.Journal.State().Foreign; finding != "" && j.Kind == KindFile && !j.Adopt {
		return &AdoptError{Finding: finding}
	}
	return nil
}

// judge plans the run against the journal as it is now, and applies the policy to what is to go.
func (j *job) judge(ctx context.Context) (err error) {
	j.plan = nil // a large one is garbage before the next is made
	if j.plan, err = makePlan(ctx, j.Journal, j.work.Source, j.who); err != nil {
		return err
	}
	if j.Policy == nil {
		return nil
	}
	j.spends = policy.Totals{}
	var first error
	refused := 0
	for _, index := range j.plan.Send {
		if err := j.Policy.Check(j.work.Source.Call(index), j.spends); err != nil {
			if refused++; first == nil {
				first = fmt.Errorf("%s: %w", RowName(j.work.Source, index), err)
			}
		}
	}
	if first != nil {
		return fmt.Errorf("%d of %d calls are outside LANES_POLICY_FILE; the first is %w", refused, j.work.Source.Len(), first)
	}
	_, err = j.charges()
	return err
}

// charges are the records that count the run against the policy's daily caps. A run was counted
// whole when it began, so going on with it owes only what that did not cover.
func (j *job) charges() ([]journal.Record, error) {
	if j.Policy == nil {
		return nil, nil
	}
	now, due := time.Now(), j.spends
	if run := j.who.goesOn; run != nil && now.Sub(run.Started) < policy.Day && (j.who.retryOlder || !j.who.retryAll) {
		due = due.Less(run.terms.Charged)
	}
	return j.Policy.Charge(due, j.Journal, now)
}

package job

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"sync"
	"time"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// Prepare makes every check that can be made before the engine runs, and signs nothing. After a
// failure it may be called again, and does not load the calls twice.
//
// The round trips before the first bundle are most of a short run, so it reads the file, inspects
// the account and opens the engine side by side.
func (j *Job) Prepare(ctx context.Context, open OpenEngine) error {
	state := j.setup.Journal.State()
	unfinished, err := admission.UnfinishedRuns(state, j.options.Kind)
	if err != nil {
		return err
	}
	j.unsettled = len(state.Operations) > 0
	var loadErr, preflightErr, openErr, planErr, budgetErr error
	var reads sync.WaitGroup
	reads.Go(func() { j.snapshot, preflightErr = account.Preflight(ctx, j.setup.Chain, j.setup.Roster) })
	beginOpening := func(kept *big.Int) {
		j.ceiling = j.setup.Ceiling(kept)
		reads.Go(func() { j.engine, openErr = open(ctx, j.ceiling, j.outcomes.take) })
	}

	// Only an unfinished run can make the ceiling depend on the file.
	if len(unfinished) == 0 {
		beginOpening(nil)
	}
	if loadErr = j.load(ctx, unfinished, state.LastRun); loadErr == nil {
		if len(unfinished) > 0 {
			beginOpening(j.submission.KeptCeiling())
		}
		// While operations are unsettled, neither the rest of the work nor the balances are known.
		if planErr = j.admit(ctx); planErr == nil && !j.unsettled {
			j.budget, budgetErr = j.measure(ctx, j.proposal(sampledCalls))
		}
	}
	reads.Wait()

	// If the chain lacks the journal's history, that may be why other checks failed, so it comes first.
	if errors.As(openErr, new(*bundler.HistoryError)) && j.work.Source != nil {
		return openErr
	}
	if err := cmp.Or(loadErr, preflightErr, openErr, j.checkForeignUse(), planErr, budgetErr); err != nil || j.unsettled {
		return err
	}
	return j.checkBudget(ctx)
}

// load gets the calls, if it has not yet, and finds out which run they are.
func (j *Job) load(ctx context.Context, unfinished []admission.UnfinishedRun, lastRun uint64) (err error) {
	if j.work.Source == nil {
		var recipe []byte
		if j.options.Kind != KindFile && len(unfinished) > 0 {
			recipe = unfinished[0].CallRecipe()
		}
		work, err := j.options.Load(ctx, recipe)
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
	j.submission, err = admission.Identify(j.work.Source, j.digest, j.options.Rerun, unfinished, lastRun)
	return err
}

// checkForeignUse refuses a file while lanes have been used without this journal, because its rows
// may have been sent then. Generated calls have fresh ids, so they are let through.
func (j *Job) checkForeignUse() error {
	if finding := j.setup.Journal.State().Foreign; finding != "" && j.options.Kind == KindFile && !j.options.Adopt {
		return &admission.ForeignUseError{Origin: journal.OriginRun, Finding: finding}
	}
	return nil
}

// admit plans the run against the journal as it is now, and applies the policy to the rows to send.
func (j *Job) admit(ctx context.Context) (err error) {
	j.plan = nil // so that a large plan can be collected while the next is made
	if j.plan, err = makePlan(ctx, j.setup.Journal, j.work.Source, j.submission); err != nil {
		return err
	}
	if j.spends, err = admission.CheckRows(j.setup.Policy, j.work.Source, j.plan.Send); err != nil {
		return err
	}
	_, err = j.charges(time.Now())
	return err
}

// charges are the records that count the run against the policy's daily caps.
func (j *Job) charges(now time.Time) ([]journal.Record, error) {
	return admission.NewDailyCaps(j.setup.Policy, j.setup.Journal.Charged, now).Charge(j.submission.Owed(j.spends, now))
}

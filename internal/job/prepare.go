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
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// Prepare makes every check that can be made before the engine runs. It signs nothing, unless it adopts the account.
func (j *Job) Prepare(ctx context.Context, sender Sender) error {
	// This comes first, because even opening the engine may change the journal.
	if j.options.Expect != nil {
		if err := j.read(ctx, nil); err != nil {
			return err
		}
		if err := j.checkExpected(); err != nil {
			return err
		}
	}
	return j.options.Around(j.setup.Chain.Info(), func() error { return j.adopt(ctx, sender) }, func() error { return j.prepare(ctx, sender) })
}

// adopt first checks the calls and the account, so that a mistyped command shuts nobody out.
func (j *Job) adopt(ctx context.Context, sender Sender) error {
	if err := j.load(ctx, j.setup.Journal.State()); err != nil {
		return err
	}
	if _, err := account.Preflight(ctx, j.setup.Chain, j.setup.Roster); err != nil {
		return err
	}
	return sender.Adopt(ctx, j.setup.Ceiling(j.submission.KeptCeiling()))
}

// prepare reads the file, inspects the account and opens the engine side by side, because the round trips
// before the first bundle are most of a short run.
func (j *Job) prepare(ctx context.Context, sender Sender) error {
	state := j.setup.Journal.State()
	j.unsettled = len(state.Operations) > 0
	var loadErr, preflightErr, openErr, planErr error
	var reads sync.WaitGroup
	reads.Go(func() { j.snapshot, preflightErr = account.Preflight(ctx, j.setup.Chain, j.setup.Roster) })
	beginOpening := func(kept *big.Int) {
		j.ceiling = j.setup.Ceiling(kept)
		reads.Go(func() { j.engine, openErr = sender.Open(ctx, j.ceiling, j.outcomes.take) })
	}

	// Only an unfinished run can make the ceiling depend on the file.
	if len(state.Runs) == 0 {
		beginOpening(nil)
	}
	if loadErr = j.load(ctx, state); loadErr == nil {
		if len(state.Runs) > 0 {
			beginOpening(j.submission.KeptCeiling())
		}
		planErr = j.planAndMeasure(ctx)
	}
	reads.Wait()
	if err := cmp.Or(loadErr, preflightErr, openErr); err != nil {
		return err
	}
	// Opening the engine may have mended the journal under the plan. In an engine that is serving, the open
	// operations may be no run's.
	provisional := j.unsettled
	j.unsettled = !j.engine.Stats().Idle()
	if j.setup.Journal.Serial() != state.Serial || provisional && !j.unsettled {
		planErr = j.planAndMeasure(ctx)
	}
	if planErr != nil {
		return planErr
	}
	if err := j.compare(ctx); err != nil || j.unsettled {
		return err
	}
	return j.checkBudget(ctx)
}

func (j *Job) planAndMeasure(ctx context.Context) (err error) {
	// While operations are unsettled, neither the rest of the work nor the balances are known.
	if err = j.admit(ctx); err == nil && !j.unsettled {
		j.budget, err = j.measure(ctx)
	}
	return err
}

// read gets the calls, if it has not yet.
func (j *Job) read(ctx context.Context, recipe []byte) error {
	if j.work.Source != nil {
		return nil
	}
	work, err := j.options.Load(ctx, recipe)
	if err != nil {
		return err
	}
	if work.Source.Len() == 0 {
		return errors.New("there are no calls to send")
	}
	j.work = work
	return nil
}

// load reads the calls, and finds out which run they are.
func (j *Job) load(ctx context.Context, state journal.State) error {
	unfinished, err := admission.UnfinishedRuns(state, j.options.Kind)
	if err != nil {
		return err
	}
	var recipe []byte
	if j.options.Kind != KindFile && len(unfinished) > 0 {
		recipe = unfinished[0].CallRecipe()
	}
	if err := j.read(ctx, recipe); err != nil {
		return err
	}
	if file, ok := j.work.Source.(interface{ Digest() call.Digest }); ok {
		j.digest = file.Digest()
	}
	j.submission, err = admission.Identify(j.work.Source, j.digest, j.options.Rerun, unfinished, state.LastRun)
	j.submission.Since = j.options.Since
	return err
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
	if j.unsettled {
		return nil // what is signed may yet turn out to have moved nothing
	}
	return j.checkCaps()
}

// checkCaps fails unless the rows to send fit under the policy's daily caps.
func (j *Job) checkCaps() error {
	now := time.Now()
	return admission.NewDailyCaps(j.setup.Journal.Used, now).Admit(admission.Claim{Policy: j.setup.Policy, Spends: j.submission.Uncounted(j.spends, now)})
}

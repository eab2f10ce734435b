package job

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/history"
	"github.com/sei-lanes/lanes/internal/policy"
	"github.com/sei-lanes/lanes/internal/recovery"
)

// ErrNoJournal is a reviewer's refusal. The preview and the plan are right, as if no row had been sent.
var ErrNoJournal = errors.New("this machine lacks the account's journal, so it cannot tell whether any of these rows was already paid")

// DryRunReport is a complete preview, with what would stop the run.
type DryRunReport struct {
	*Preview
	// Refusal is why these calls would be refused, or nil.
	Refusal error
	// Unready is what remains to be set up before any calls could be sent, or nil.
	Unready error
}

// DryRun checks and simulates every call. It signs and journals nothing. Reconcile brings the journal
// into line with the chain, in memory, and fails as opening an engine would.
func DryRun(ctx context.Context, setup Setup, options Options, reconcile func(context.Context) error) (_ *DryRunReport, err error) {
	j := New(setup, options)
	var reads errgroup.Group
	reads.Go(func() (err error) {
		j.snapshot, err = account.Inspect(ctx, setup.Chain, setup.Roster)
		return err
	})
	if err := cmp.Or(j.load(ctx, setup.Journal.State()), reads.Wait()); err != nil {
		return nil, err
	}
	// The lanes are read through the contract, so nothing can be compared until that is deployed.
	var disagreement error
	if j.snapshot.Implementation.Code == account.CodeExpected && j.snapshot.EntryPoint.Code == account.CodeExpected {
		if disagreement = reconcile(ctx); disagreement != nil && !errors.As(disagreement, new(*recovery.ForeignError)) {
			return nil, disagreement
		}
		if err := j.load(ctx, setup.Journal.State()); err != nil {
			return nil, err
		}
	}
	refusal := j.admit(ctx)
	if refusal != nil && !errors.As(refusal, new(*admission.RerunError)) && !errors.As(refusal, new(*policy.ViolationError)) {
		return nil, refusal
	}

	// The batch to compare with is in the journal that a reviewer lacks.
	lacksJournal := options.Reviewing && disagreement != nil
	if err := j.compare(ctx); err != nil && (!lacksJournal || !errors.As(err, new(*history.UnknownBatchError))) {
		return nil, err
	}

	j.ceiling = setup.Ceiling(j.submission.KeptCeiling())
	j.notDelegated = !j.snapshot.Delegated() || j.snapshot.Delegate.Code != account.CodeExpected
	if j.budget, err = j.measure(ctx); err != nil {
		return nil, err
	}
	report := &DryRunReport{Preview: j.preview()}
	if err := report.Complete(ctx); err != nil {
		return nil, err
	}
	refusal = cmp.Or(refusal, report.checkAssets(j.snapshot), j.checkDeliveries(report.Deliveries), report.checkFees(j.snapshot))
	if lacksJournal {
		// That refusal is usual for a reviewer, so it must not hide another.
		report.Refusal = errors.Join(cmp.Or(j.checkExpected(), refusal), ErrNoJournal)
	} else {
		report.Refusal = cmp.Or(j.checkExpected(), disagreement, refusal)
	}
	if problem := j.snapshot.Problem(); problem != nil {
		report.Unready = problem
	} else if len(j.snapshot.Relayers) > 0 {
		report.Unready = report.checkRelayers(j.snapshot)
	}
	if options.Save != nil {
		if err := options.Save(report.foreseen()); err != nil {
			return nil, err
		}
	}
	return report, nil
}

// foreseen is the report of a run that has sent nothing yet, and knows which rows it would not send.
func (r *DryRunReport) foreseen() *Report {
	plan := *r.Plan
	plan.Results = slices.Clone(r.Results)
	for row := range plan.Results {
		if plan.Results[row].Status == call.Pending && !plan.Handles(row) {
			plan.Results[row] = call.Result{Status: call.Unknown, Reason: "it may have been sent before, so the file is refused"}
		}
	}
	for _, failure := range r.Failures {
		result := call.Result{Status: failure.Status, Reason: failure.Reason}
		if r.SendReverting && failure.Status == call.Rejected {
			result.Status = call.Pending
		}
		plan.Results[r.Send[failure.Index]] = result
	}
	return &Report{Plan: &plan}
}

package job

import (
	"cmp"
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/policy"
	"github.com/sei-lanes/lanes/internal/recovery"
)

// DryRunReport is a complete preview, with what would stop the run.
type DryRunReport struct {
	*Preview
	// Refusal is why these calls would be refused, or nil.
	Refusal error
	// Unready is what remains to be set up before any calls could be sent, or nil.
	Unready error
}

// DryRun checks and simulates every call. It signs nothing and writes nothing. Reconcile brings the journal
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

	j.ceiling = setup.Ceiling(j.submission.KeptCeiling())
	j.notDelegated = !j.snapshot.Delegated() || j.snapshot.Delegate.Code != account.CodeExpected
	if j.budget, err = j.measure(ctx); err != nil {
		return nil, err
	}
	report := &DryRunReport{Preview: j.preview()}
	if err := report.Complete(ctx); err != nil {
		return nil, err
	}
	report.Refusal = cmp.Or(disagreement, refusal, report.checkAssets(j.snapshot), j.checkDeliveries(report.Deliveries), report.checkFees(j.snapshot))
	if problem := j.snapshot.Problem(); problem != nil {
		report.Unready = problem
	} else if len(j.snapshot.Relayers) > 0 {
		report.Unready = report.checkRelayers(j.snapshot)
	}
	return report, nil
}

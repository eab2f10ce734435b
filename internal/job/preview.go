package job

import (
	"context"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/packing"
)

// Preview is what a run would do. Before a real run it holds only what the checks found on their way,
// which costs no time: a sample of the rows has been simulated. Complete finds out the rest.
type Preview struct {
	*Plan
	*Budget
	Account common.Address
	// SendReverting is set if rows that fail in simulation are sent all the same. Until Complete has
	// run, Failures then leaves them out.
	SendReverting bool
	// Completed is set once every row to send has been simulated.
	Completed bool
	// Digest is nil for generated calls. Until Complete has run, it is known only if a plan was expected.
	Digest *PlanDigest
	// Comparison is nil unless one was asked for.
	Comparison *Comparison

	job *Job
}

func (j *Job) preview() *Preview {
	return &Preview{
		Plan: j.plan, Budget: j.budget, Account: j.setup.Roster.Account, SendReverting: j.options.SendReverting,
		Digest: j.knownPlan, Comparison: j.comparison, job: j,
	}
}

// Complete simulates every row to send, and asks the chain which recipients are tokens.
func (p *Preview) Complete(ctx context.Context) error {
	p.Digest = p.job.planDigest()
	if len(p.Send) == 0 {
		return nil
	}
	whole := p.job.proposal(0)
	whole.SendReverting = false // or the failures would not show

	var estimate packing.Estimate
	reads, readCtx := errgroup.WithContext(ctx)
	reads.Go(func() (err error) {
		estimate, err = forecast(readCtx, whole)
		return err
	})
	reads.Go(func() error { return p.Recipients.findTokens(readCtx, whole.Simulator()) })
	if err := reads.Wait(); err != nil {
		return err
	}
	if p.SendReverting && len(estimate.Failures) > 0 {
		// The sample's fee stands, because it includes the rows that revert.
		p.Failures, p.Simulated, p.Unchecked = estimate.Failures, estimate.Simulated, estimate.Unchecked
	} else {
		p.Estimate = estimate
	}
	p.Completed = true
	return nil
}

// Failing lists the rows that failed in simulation, in input order.
func (p *Preview) Failing() []int {
	rows := make([]int, len(p.Failures))
	for i, failure := range p.Failures {
		rows[i] = p.Send[failure.Index]
	}
	return rows
}

package job

import (
	"cmp"
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/policy"
)

// Rehearsal is what a run would do. Among its results, the rows that fail in simulation have
// their verdicts, and those that pass are pending.
type Rehearsal struct {
	*Plan
	*Budget
	// Failing lists the rows that fail in simulation, in input order.
	Failing []int
	// Refusal is why these calls would be refused, or nil.
	Refusal error
	// Unready is what remains to be set up before any calls could be sent, or nil.
	Unready error
}

// DryRun checks and simulates every call. It signs nothing and writes nothing.
func DryRun(ctx context.Context, setup Setup, options Options) (*Rehearsal, error) {
	j := &job{Setup: setup, Options: options}
	state := j.Journal.State()
	open, err := openRuns(state, j.Kind)
	if err != nil {
		return nil, err
	}
	var reads errgroup.Group
	reads.Go(func() (err error) {
		j.snapshot, err = account.Inspect(ctx, j.Chain, j.Roster)
		return err
	})
	if err := cmp.Or(j.load(ctx, open, state.LastRun), reads.Wait()); err != nil {
		return nil, err
	}
	refusal := j.judge(ctx)
	if refusal != nil && !errors.As(refusal, new(*RerunError)) && !errors.As(refusal, new(*policy.ViolationError)) {
		return nil, refusal
	}

	rehearsal := &Rehearsal{Plan: j.plan}
	j.ceiling = j.EngineConfig(j.who.keptCeiling()).Ceiling
	proposal := j.proposal(0)
	if !j.snapshot.Delegated() || j.snapshot.Delegate.Code != account.CodeExpected {
		proposal.Code = map[common.Address][]byte{j.Roster.Account: contracts.LaneAccountRuntime()}
	}
	// Even with --send-reverting, the point is to learn which calls fail.
	proposal.SendReverting = false
	proposal.OnFailure = func(i int, verdict call.Result) {
		row := j.plan.Send[i]
		rehearsal.Results[row] = verdict
		rehearsal.Failing = append(rehearsal.Failing, row)
	}
	if rehearsal.Budget, err = j.measure(ctx, proposal); err != nil {
		return nil, err
	}
	rehearsal.Refusal = cmp.Or(j.foreign(), refusal, rehearsal.checkAssets(j.snapshot), rehearsal.checkFees(j.snapshot))
	if problem := j.snapshot.Problem(); problem != nil {
		rehearsal.Unready = problem
	} else if len(j.snapshot.Relayers) > 0 {
		rehearsal.Unready = rehearsal.checkRelayers(j.snapshot)
	}
	return rehearsal, nil
}

package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/units"
)

const (
	// The fee is estimated from sampledCalls, which fit one simulation. If it looks unaffordable, it
	// is estimated again from resampledCalls, because one expensive call skews a small sample.
	sampledCalls, resampledCalls = 48, 4096
	// A file of NFTs has a balance for each row. This many fit within a cap of 10M gas on a simulation.
	balancesPerRead = 256
	concurrentReads = 16
)

// Budget is what the rows to send are expected to cost, and to deliver to whom.
type Budget struct {
	packing.Estimate
	// Holder is whose funds pay the rows, and Approvals what it has yet to do for that. It is zero for the account.
	Holder     common.Address
	Approvals  []Approval
	Needs      []Need
	Deliveries Deliveries
	Recipients Recipients
	Earlier    PaidBefore
}

// Need is how much of an asset the rows send, beside what the account or the holder has.
type Need struct {
	callfile.Total
	Balance *big.Int
	// Allowance is how much of the holder's balance the account may send. It is nil if there is no holder.
	Allowance *big.Int
	// Certain is false for the tokens of JSON calls, which may mint or receive what they then send.
	Certain bool
}

// Missing is what the balance lacks, or zero.
func (n Need) Missing() *big.Int { return excess(n.Amount, n.Balance) }

// Name names the asset for a person.
func (n Need) Name() string {
	if n.TokenID != nil {
		return n.Asset.Name() + " id " + n.TokenID.String()
	}
	return n.Asset.Name()
}

// Format writes an amount of the asset for a person.
func (n Need) Format(amount *big.Int) string { return units.Readable(amount, n.Asset.Decimals) }

func (n Need) String() string {
	owner := "account"
	if n.Allowance != nil {
		owner = "holder"
	}
	return fmt.Sprintf("%s would send %s of %s, and the %s has %s: %s is missing",
		termio.Count(n.Rows, "row"), n.Format(n.Amount), n.Name(), owner, n.Format(n.Balance), n.Format(n.Missing()))
}

func (j *Job) proposal(sample int) packing.Proposal {
	plan := j.plan
	proposal := packing.Proposal{
		Chain: j.setup.Chain, Account: j.setup.Roster.Account, Ceiling: j.ceiling, Options: j.setup.Tuning.Packing(),
		Pace: j.setup.Tuning.Pace, Relayers: len(j.setup.Roster.Relayers), Confirmations: j.setup.Tuning.Confirmations,
		Batch: plan.Batch, Calls: len(plan.Send), Call: func(i int) *call.Call { return j.callToSend(plan.Send[i]) },
		SendReverting: j.options.SendReverting, Sample: sample,
	}
	if j.notDelegated {
		proposal.Code = map[common.Address][]byte{proposal.Account: contracts.LaneAccountRuntime()}
	}
	return proposal
}

func forecast(ctx context.Context, proposal packing.Proposal) (packing.Estimate, error) {
	estimate, err := packing.Forecast(ctx, proposal)
	if err != nil {
		return estimate, fmt.Errorf("simulating the calls: %w", err)
	}
	return estimate, nil
}

// measure reads the token balances, and simulates the fee and the deliveries, all in the same round trip.
// Meanwhile it reviews the recipients. The balance of the native coin is left for checkAssets to fill in.
func (j *Job) measure(ctx context.Context) (*Budget, error) {
	budget := &Budget{Estimate: packing.EstimateOfNothing(j.setup.Tuning.Pace)}
	if len(j.plan.Send) == 0 {
		return budget, nil
	}
	proposal := j.proposal(sampledCalls)
	reads, readCtx := errgroup.WithContext(ctx)
	reads.SetLimit(concurrentReads)
	reads.Go(func() (err error) {
		budget.Estimate, err = forecast(readCtx, proposal)
		return err
	})
	if file, ok := j.work.Source.(*callfile.File); ok {
		budget.Holder = file.Holder()
		reads.Go(func() (err error) {
			budget.Earlier, err = j.plan.PaidBefore(readCtx)
			return err
		})
		summary := file.Summarize(j.plan.sends)
		reads.Go(func() (err error) {
			budget.Deliveries, err = simulateDeliveries(readCtx, proposal.Simulator(), file, summary.Samples)
			return err
		})
		reads.Go(func() error {
			budget.Recipients = reviewRecipients(summary.Payees, knownHazards(j.setup.Roster, summary.Totals))
			return nil
		})
		for _, total := range summary.Totals {
			budget.Needs = append(budget.Needs, Need{Total: total, Certain: file.IsPayout() || total.Asset.Kind == callfile.Native})
		}
	}
	var tokens []*Need
	for i := range budget.Needs {
		if budget.Needs[i].Asset.Kind != callfile.Native {
			tokens = append(tokens, &budget.Needs[i])
		}
	}
	for some := range slices.Chunk(tokens, balancesPerRead) {
		reads.Go(func() error {
			return readBalances(readCtx, proposal.Simulator(), cmp.Or(budget.Holder, proposal.Account), some)
		})
	}
	err := reads.Wait()
	if err == nil {
		budget.Approvals, err = j.missingApprovals(ctx, budget.Holder, budget.Needs)
	}
	return budget, err
}

// recheckBudget reads the balances again, because settling earlier operations has changed them.
func (j *Job) recheckBudget(ctx context.Context) error {
	var reads errgroup.Group
	reads.Go(func() (err error) {
		j.snapshot, err = account.Inspect(ctx, j.setup.Chain, j.setup.Roster)
		return err
	})
	reads.Go(func() (err error) {
		j.budget, err = j.measure(ctx)
		return err
	})
	if err := reads.Wait(); err != nil {
		return err
	}
	return j.checkBudget(ctx)
}

// checkBudget refuses a run that could not be paid for to the end, or whose payouts would arrive short.
func (j *Job) checkBudget(ctx context.Context) (err error) {
	if err := cmp.Or(j.budget.checkAssets(j.snapshot), j.checkDeliveries(j.budget.Deliveries)); err != nil {
		return err
	}
	if j.budget.checkFees(j.snapshot) != nil && len(j.plan.Send) > sampledCalls {
		if j.budget.Estimate, err = forecast(ctx, j.proposal(resampledCalls)); err != nil {
			return err
		}
	}
	if err := j.budget.checkFees(j.snapshot); err != nil {
		return err
	}
	return j.budget.checkRelayers(j.snapshot)
}

func (b *Budget) checkAssets(has account.Snapshot) error {
	var short []Need
	for i := range b.Needs {
		need := &b.Needs[i]
		if need.Asset.Kind == callfile.Native {
			need.Balance = has.Account.Balance
		}
		if need.Certain && need.Missing().Sign() > 0 {
			short = append(short, *need)
		}
	}
	var unapproved error
	if len(b.Approvals) > 0 {
		unapproved = &ApprovalError{Holder: b.Holder, Needs: b.Needs, Approvals: b.Approvals}
	}
	if len(short) == 0 {
		return unapproved
	}
	// Both are reported at once, because each takes a round of a multisig's signatures.
	return errors.Join(&AssetShortageError{Account: cmp.Or(b.Holder, has.Account.Address), Short: short}, unapproved)
}

func (b *Budget) checkFees(has account.Snapshot) error {
	fee, spare := b.Fee, has.Account.Balance
	if i := slices.IndexFunc(b.Needs, func(n Need) bool { return n.Asset.Kind == callfile.Native }); i >= 0 {
		// What the EntryPoint holds back stays in the deposit, where the last rows could not spend it.
		fee, spare = new(big.Int).Add(fee, b.Prefund), excess(spare, b.Needs[i].Amount)
	}
	missing := excess(fee, new(big.Int).Add(spare, has.Deposit))
	if missing.Sign() == 0 {
		return nil
	}
	short := &FeeShortageError{Account: has.Account.Address, Fee: fee, Deposit: has.Deposit, Spare: spare, Missing: missing}
	if saved := excess(b.Fee, b.OtherPace.Fee); saved.Cmp(missing) >= 0 {
		short.AffordablePace = b.OtherPace.Pace
	}
	return short
}

func (b *Budget) checkRelayers(has account.Snapshot) error {
	richest := slices.MaxFunc(has.Relayers, func(a, b account.Holder) int { return a.Balance.Cmp(b.Balance) })
	missing := excess(b.SmallestBundle, richest.Balance)
	if missing.Sign() == 0 {
		return nil
	}
	return &RelayerShortageError{Richest: richest, Cost: b.SmallestBundle, Missing: missing}
}

// excess is a - b, or zero.
func excess(a, b *big.Int) *big.Int {
	if a.Cmp(b) <= 0 {
		return new(big.Int)
	}
	return new(big.Int).Sub(a, b)
}

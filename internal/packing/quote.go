package packing

import (
	"cmp"
	"math/big"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/units"
)

// startUp is about how long a run takes from its quote to its first bundle.
const startUp = time.Second

// Quote is what a Proposal should take at one pace.
type Quote struct {
	Pace fees.Pace
	Gas  uint64
	// Fee is what the account pays, as the run's own load moves the base fee. Unless the account HasSent, it includes
	// the first use of one lane and of the writer's slot. MostFee is what the same gas costs at the ceiling.
	Fee, MostFee *big.Int
	Duration     time.Duration // zero where the chain's block time is not known
}

// EstimateOfNothing is the estimate of a run that has no call to send.
func EstimateOfNothing(pace fees.Pace) Estimate {
	free := func(pace fees.Pace) Quote { return Quote{Pace: pace, Fee: new(big.Int), MostFee: new(big.Int)} }
	e := Estimate{Quote: free(fees.Fast), OtherPace: free(fees.Cheap), Ceiling: new(big.Int), Prefund: new(big.Int), SmallestBundle: new(big.Int)}
	if pace == fees.Cheap {
		e.Quote, e.OtherPace = e.OtherPace, e.Quote
	}
	return e
}

// load scales the packed calls up to the whole proposal. It parts the calls' gas from the bundles', since
// the pace decides how many bundles there are.
func (f *forecaster) load() fees.Load {
	perCall := func(total uint64) uint64 { return (total-min(f.bundles*f.bundleGas, total))/f.packed + 1 }
	load := fees.Load{
		Calls:   f.packed * uint64(f.Calls) / uint64(f.simulated-f.unchecked),
		CallGas: perCall(f.gas), CallBilled: perCall(f.billed), BundleGas: f.bundleGas,
	}
	info, budget, callBytes := f.Chain.Info(), f.bundle.budget, f.bytes/f.packed+1
	stateGas := min(f.stateGas/f.packed, load.CallGas)
	load.CallUncounted = min(stateGas, load.CallGas-stateGas)
	if load.FillPercent = 98; budget.PacksByLimit {
		load.FillPercent = 94 // every bundle's unused gas takes room, and not only the last one's
	}
	// A sample seldom fills a bundle.
	share := min(budget.Room/budget.BundlesPerBlock, budget.gasGoal)
	load.CallsPerBundle = cmp.Or(f.callsPerBundle, max(min(share/100*load.FillPercent/load.CallGas, budget.Limits.TxBytes/callBytes), 1))

	load.CallsPerBlock = load.Calls
	if f.Relayers > 0 {
		// A relayer sends again once its last bundle is final.
		load.CallsPerBlock = uint64(f.Relayers) * load.CallsPerBundle / cmp.Or(f.Confirmations, info.Confirmations, 1)
	}
	if budget.Limits.BlockBytes > 0 {
		load.CallsPerBlock = min(load.CallsPerBlock, budget.Limits.BlockBytes/callBytes)
	}
	load.CallsPerBlock = max(load.CallsPerBlock, 1)
	load.StartsAfter = blocksBeforeStart(info)
	return load
}

// stateGasOf is the state gas of a transfer that adds a holder. No simulation tells state gas from the rest,
// so other calls are taken to have none, which makes a quote err high.
func (p prices) stateGasOf(c Candidate) uint64 {
	switch {
	case p.StateGas == 0 || !c.Call.IsPlainTransfer() || c.Need.Expected < p.StateGas:
		return 0
	case c.Need.Expected >= p.NewAccount:
		return p.NewAccount
	default:
		return p.StateGas
	}
}

// blocksBeforeStart is how many blocks will have passed, from the head that dialling found to a run's first
// bundle. An idle chain's base fee falls meanwhile.
func blocksBeforeStart(info chain.Info) uint64 {
	isEmpty := func(b chain.PastBlock) bool { return b.Fullness == 0 }
	sinceGenesis := info.Fees.History[min(len(info.Fees.History), 1):]
	if onDemand := info.Development() && !slices.ContainsFunc(sinceGenesis, isEmpty); onDemand || info.BlockTime == 0 {
		return 0
	}
	return uint64((min(time.Since(info.DialledAt), time.Minute) + startUp) / info.BlockTime)
}

func (f *forecaster) quote(load fees.Load, pace fees.Pace) Quote {
	info, budget := f.Chain.Info(), f.bundle.budget
	run := fees.ThrottleAt(info, budget.Limits.BlockGas, pace, f.Ceiling).Project(load)
	firstUses := 2 * f.bundle.prices.NewSlot
	if f.HasSent {
		firstUses = 0
	}
	blocks := run.Blocks + cmp.Or(f.Confirmations, info.Confirmations, 1) - 1
	quote := Quote{
		Pace: pace, Gas: run.Gas,
		Fee:     run.Fee.Add(run.Fee, units.Times(units.Lesser(budget.Market.Rate(), f.Ceiling), firstUses)),
		MostFee: units.Times(f.Ceiling, run.Billed+firstUses),
	}
	if info.BlockTime > 0 {
		quote.Duration = startUp + time.Duration(blocks)*info.BlockTime
	}
	return quote
}

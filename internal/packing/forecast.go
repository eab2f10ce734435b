package packing

import (
	"context"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/units"
	"github.com/sei-lanes/lanes/internal/userop"
)

// Proposal is a list of calls to simulate and price.
type Proposal struct {
	Chain   Node
	Account common.Address
	Code    map[common.Address][]byte // as in Simulator
	Ceiling *big.Int
	Options Options
	Pace    fees.Pace
	// Relayers is how many will send, or zero for as many as it takes. Confirmations is zero for the chain's default.
	Relayers      int
	Confirmations uint64

	// HasSent says that the account has used a lane and its writer's slot.
	HasSent bool

	Batch         string
	Calls         int
	Call          func(index int) *call.Call
	SendReverting bool
	// Sample, if not zero, is about how many calls to simulate. They are evenly spread, and the totals are scaled up.
	Sample int
	// OnResult, if set, is told how each simulated call would end, and the gas of one that would succeed. An unchecked call is Unknown.
	OnResult func(index int, result call.Result, gas uint64)
}

// Simulator simulates calls as the proposal's are.
func (p Proposal) Simulator() Simulator {
	info := p.Chain.Info()
	return Simulator{
		Node: p.Chain, Account: p.Account, Code: p.Code,
		Market: fees.Market{Fees: info.Fees, BaseFee: info.Head.BaseFee}, OneCallEach: p.Options.CallsPerOp == 1,
	}
}

// bundlesPerBlock is two, as in the engine, unless there are too few relayers to take turns.
func (p Proposal) bundlesPerBlock() uint64 {
	if p.Relayers > 0 && p.Relayers < 4 {
		return 1
	}
	return 2
}

// Estimate is what sending a Proposal should take.
type Estimate struct {
	Quote     // at the proposal's pace
	OtherPace Quote
	Ceiling   *big.Int
	// Prefund is the most that the EntryPoint holds back for one bundle. If the deposit is smaller, the
	// difference moves there from the account's balance, and stays there.
	Prefund *big.Int
	// SmallestBundle is what a relayer must hold to carry the most expensive call alone.
	SmallestBundle *big.Int
	// Unchecked counts calls that may work once others have settled: those that fail only in company, and
	// ordered calls that failed in a simulation which lacked the calls before them. Calls
	// that the node would not simulate count too.
	// They are priced like the others, and not reported as failures.
	Unchecked int
	// Simulated counts the calls that were simulated. Failures has those that would not be sent, in input order.
	Simulated int
	Failures  []Failure
}

// Failure is a call that failed in simulation.
type Failure struct {
	Index  int // among the proposal's calls
	Status call.Status
	Reason string
}

// Forecast simulates and packs calls as the engine would, and adds up the bundles.
func Forecast(ctx context.Context, p Proposal) (Estimate, error) {
	f := newForecaster(p)
	var (
		waiting []Candidate
		next    int
		average uint64 = AssumedCallGas
	)
	for next < p.Calls || len(waiting) > 0 {
		size := CallsPerSimulation(p.Chain.Limits(), p.Chain.Limits().BlockGas, average)
		for ; next < p.Calls && len(waiting) < size*MostSimulationsAtOnce; next += f.stride {
			c := p.Call(next)
			waiting = append(waiting, Candidate{Call: c, Label: userop.LabelOf(p.Batch, c.ID, c.Content()), SendReverting: p.SendReverting})
		}
		measured, err := f.measureSome(ctx, waiting, size)
		if err != nil {
			return Estimate{}, err
		}
		average, waiting = AverageGas(waiting[:measured]), waiting[measured:]
	}
	return f.estimate(), nil
}

type forecaster struct {
	Proposal
	stride     int // from one simulated call to the next
	simulator  Simulator
	bundle     *BundleBuilder
	lanes      lane.Pool
	ordersSeen map[string]bool // the order keys in earlier simulations

	failures                    []Failure
	simulated, unchecked        int
	gas, billed, bytes, prefund uint64
	largestCall                 uint64
	packed, bundles             uint64 // how many calls and bundles those totals are for
	stateGas                    uint64 // a part of gas
	bundleGas                   uint64 // what a bundle uses beside its calls
	callsPerBundle              uint64 // the most in any bundle that had no room for the next call
	inBundle                    uint64 // the calls in the open one
}

func newForecaster(p Proposal) *forecaster {
	f := &forecaster{
		Proposal:   p,
		stride:     1,
		simulator:  p.Simulator(),
		ordersSeen: map[string]bool{},
	}
	if p.Sample > 0 {
		f.stride = max(p.Calls/p.Sample, 1)
	}
	f.lanes.Grow(slices.Repeat([]uint64{1}, lane.Max))
	info, limits := p.Chain.Info(), p.Chain.Limits()
	unlimited := new(big.Int).Lsh(big.NewInt(1), 200)
	budget := Conditions{
		Limits: limits, PacksByLimit: info.PacksByLimit, Market: f.simulator.Market,
		Ceiling: p.Ceiling, Room: limits.BlockGas, BundlesPerBlock: p.bundlesPerBlock(), Usage: FullUsage, Funds: unlimited,
	}.BudgetFor(unlimited)
	f.bundle = NewPacker(p.Account, p.Options, false).NewBundle(&userop.Writer{}, budget, &f.lanes, fees.GasFor(unlimited, p.Ceiling))
	return f
}

// measureSome runs several simulations at once, and returns how many of the first calls they covered.
func (f *forecaster) measureSome(ctx context.Context, candidates []Candidate, size int) (int, error) {
	var chunks [][]Candidate
	for rest := candidates; len(rest) > 0 && len(chunks) < MostSimulationsAtOnce; {
		count := 0
		for bytes := uint64(0); count < min(size, len(rest)) && bytes < BytesPerSimulation(f.Chain.Limits()); count++ {
			bytes += DataBytes(rest[count].Call)
		}
		chunks, rest = append(chunks, rest[:count]), rest[count:]
	}
	results := make([][]call.Result, len(chunks))
	group, ctx := errgroup.WithContext(ctx)
	for i, chunk := range chunks {
		group.Go(func() (err error) {
			results[i], err = f.simulator.Measure(ctx, chunk, chain.Latest)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return 0, err
	}
	measured := 0
	for i, chunk := range chunks {
		f.addResults(chunk[:len(results[i])], results[i])
		if measured += len(results[i]); len(results[i]) < len(chunk) {
			break
		}
	}
	return measured, nil
}

// addResults counts the calls of one simulation.
func (f *forecaster) addResults(measured []Candidate, results []call.Result) {
	for i, c := range measured {
		index, result, gas := (f.simulated+i)*f.stride, results[i], uint64(0)
		// A transfer that conflicts with others has almost surely found the balance spent.
		switch order := c.Call.Order; {
		case results[i].Status == call.Pending:
			f.pack(c)
			result.Status, gas = call.Succeeded, c.Need.Expected
		case c.Need.Undecided, c.Conflicts && !c.Call.IsPlainTransfer(), results[i].Status == call.Rejected && order != "" && (f.stride > 1 || f.ordersSeen[order]):
			f.unchecked++
			result.Status = call.Unknown
		default:
			f.failures = append(f.failures, Failure{index, result.Status, result.Reason})
		}
		if f.OnResult != nil {
			f.OnResult(index, result, gas)
		}
	}
	f.simulated += len(measured)
	for _, c := range measured {
		if c.Call.Order != "" {
			f.ordersSeen[c.Call.Order] = true
		}
	}
}

func (f *forecaster) pack(c Candidate) {
	f.largestCall = max(f.largestCall, c.Need.Allowance+DataBytes(c.Call)*16)
	f.stateGas += f.bundle.prices.stateGasOf(c)
	if f.packed++; f.packed == 1 {
		f.bundleGas = f.overheadAround(c)
	}
	if !f.bundle.Add(c) {
		f.callsPerBundle = max(f.callsPerBundle, f.inBundle)
		f.closeBundle()
		if !f.bundle.Add(c) { // at today's price it exceeds the node's fee cap
			f.gas, f.billed = f.gas+c.Need.Expected, f.billed+c.Need.Expected
			return
		}
	}
	f.inBundle++
}

// overheadAround is the gas that a bundle's first call costs and its second does not.
func (f *forecaster) overheadAround(c Candidate) uint64 {
	var lanes lane.Pool
	lanes.Grow([]uint64{1, 1})
	b := f.bundle
	b = b.packer.NewBundle(b.writer, b.budget, &lanes, b.deposit)
	b.Add(c)
	alone := b.Cost().Expected()
	if !b.Add(c) {
		return 0 // each call has a bundle to itself, which then counts as part of the call
	}
	return 2*alone - min(b.Cost().Expected(), 2*alone)
}

func (f *forecaster) closeBundle() {
	b := f.bundle
	if b.Empty() {
		return
	}
	f.bundles, f.inBundle = f.bundles+1, 0
	f.gas += b.Cost().Expected()
	f.bytes += b.Cost().Size()
	f.prefund = max(f.prefund, b.Cost().prefund)
	f.billed += b.prices.meteredPerBundle()
	for _, packed := range b.Operations() {
		f.billed += packed.Cost.gas - packed.Cost.unmetered + packed.Cost.penalty() + packed.Op.PreVerificationGas
		f.lanes.Advance(packed.Op.Slot)
	}
	f.bundle = b.packer.NewBundle(b.writer, b.budget, b.lanes, b.deposit)
}

func (f *forecaster) estimate() Estimate {
	f.closeBundle()
	gasAroundOneCall := 150_000 + 2*f.bundle.prices.StateGas // the lane and the writer's slot may be new
	e := EstimateOfNothing(f.Pace)
	if f.packed > 0 {
		load := f.load()
		e.Quote, e.OtherPace = f.quote(load, e.Pace), f.quote(load, e.OtherPace.Pace)
	}
	e.Ceiling, e.Prefund = f.Ceiling, units.Times(f.Ceiling, f.prefund)
	e.SmallestBundle = units.Times(f.bundle.budget.Market.Rate(), f.largestCall+gasAroundOneCall)
	e.Unchecked, e.Simulated, e.Failures = f.unchecked, f.simulated, f.failures
	return e
}

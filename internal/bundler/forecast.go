package bundler

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/units"
)

// Proposal is calls to simulate without signing anything.
type Proposal struct {
	Chain   Simulator
	Account common.Address
	// Code overrides accounts' code, so that one which is not delegated yet can be given LaneAccount's.
	Code    map[common.Address][]byte
	Ceiling *big.Int
	Tuning  Tuning

	Calls         int
	Call          func(index int) *call.Call
	SendReverting bool
	// Sample, if not zero, simulates only about so many calls, evenly spread, and scales the totals.
	Sample int
	// OnFailure is told, in input order, of each simulated call that would not be sent.
	OnFailure func(index int, verdict call.Result)
}

// Estimate is what sending a Proposal should take.
type Estimate struct {
	Gas      uint64
	Fee      *big.Int      // that the account pays, with one lane's first use
	Duration time.Duration // zero where the chain's pace is not known
	// Prefund is the most that the EntryPoint holds back for one bundle. What the deposit lacks of it
	// is moved there from the account's balance, and stays there.
	Prefund *big.Int
	// SmallestBundle is what a relayer must hold to carry the dearest call alone.
	SmallestBundle *big.Int
	// Unchecked counts calls that failed in a simulation which could not hold their predecessors.
	// They are priced like the others, and not reported as failures.
	Unchecked int
}

// Forecast simulates calls as the engine would and packs them on paper.
func Forecast(ctx context.Context, p Proposal) (Estimate, error) {
	f := newForecaster(p)
	stride := 1
	if p.Sample > 0 {
		stride = max(p.Calls/p.Sample, 1)
	}
	var (
		waiting []*ticket
		next    int
		average uint64 = firstGuess
	)
	for next < p.Calls || len(waiting) > 0 {
		size := trialSize(p.Chain.Limits(), p.Chain.Limits().BlockGas, average)
		for ; next < p.Calls && len(waiting) < size*mostTrialsAtOnce; next += stride {
			t := &ticket{Item: Item{Call: p.Call(next), SendReverting: p.SendReverting}, arrival: uint64(next)}
			t.Order = t.Call.Order
			waiting = append(waiting, t)
		}
		measured, err := f.round(ctx, waiting, size, stride > 1)
		if err != nil {
			return Estimate{}, err
		}
		average, waiting = averageGas(waiting[:measured]), waiting[measured:]
	}
	return f.estimate(p.Calls), nil
}

type forecaster struct {
	Proposal
	meter     meter
	draft     *draft
	lanes     lane.Pool
	ordersHad map[string]bool

	simulated, unchecked        int
	gas, billed, bytes, prefund uint64
	dearest                     uint64
}

func newForecaster(p Proposal) *forecaster {
	f := &forecaster{
		Proposal:  p,
		meter:     meter{chain: p.Chain, account: p.Account, code: p.Code, newSlot: ethereumNewSlot},
		ordersHad: map[string]bool{},
	}
	f.lanes.Grow(slices.Repeat([]uint64{1}, lane.Max))
	info, limits := p.Chain.Info(), p.Chain.Limits()
	unlimited := new(big.Int).Lsh(big.NewInt(1), 200)
	tile := conditions{
		limits: limits, packsByLimit: info.PacksByLimit, market: fees.Market{Fees: info.Fees, BaseFee: info.Head.BaseFee},
		ceiling: p.Ceiling, room: limits.BlockGas, bundles: 2, yield: wholeYield, funds: unlimited,
	}.tileFor(unlimited)
	rules := packing{p.Tuning.withDefaults(), p.Account, ethereumNewSlot, cmp.Or(p.Tuning.VerificationGas, verificationGasFor(ethereumNewSlot))}
	f.draft = rules.newDraft(tile, &f.lanes, fees.GasFor(unlimited, p.Ceiling))
	return f
}

// round simulates several runs of calls at once, and returns how many calls, from the first, it got through.
func (f *forecaster) round(ctx context.Context, tickets []*ticket, size int, sampled bool) (int, error) {
	var runs [][]*ticket
	for rest := tickets; len(rest) > 0 && len(runs) < mostTrialsAtOnce; {
		count := 0
		for bytes := uint64(0); count < min(size, len(rest)) && bytes < trialBytes(f.Chain.Limits()); count++ {
			bytes += dataBytes(rest[count].Call)
		}
		runs, rest = append(runs, rest[:count]), rest[count:]
	}
	verdicts := make([][]call.Result, len(runs))
	group, ctx := errgroup.WithContext(ctx)
	for i, run := range runs {
		group.Go(func() (err error) {
			verdicts[i], err = f.meter.measure(ctx, run, chain.Latest)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return 0, err
	}
	measured := 0
	for i, run := range runs {
		f.take(run[:len(verdicts[i])], verdicts[i], sampled)
		if measured += len(verdicts[i]); len(verdicts[i]) < len(run) {
			break
		}
	}
	return measured, nil
}

// take books the verdicts of one simulation.
func (f *forecaster) take(tickets []*ticket, verdicts []call.Result, sampled bool) {
	f.simulated += len(tickets)
	for i, t := range tickets {
		switch {
		case verdicts[i].Status == call.Pending:
			f.pack(t)
		case verdicts[i].Status == call.Rejected && t.Order != "" && (sampled || f.ordersHad[t.Order]):
			f.unchecked++
		case f.OnFailure != nil:
			f.OnFailure(int(t.arrival), verdicts[i])
		}
	}
	for _, t := range tickets {
		if t.Order != "" {
			f.ordersHad[t.Order] = true
		}
	}
}

func (f *forecaster) pack(t *ticket) {
	f.dearest = max(f.dearest, t.need.allowance+dataBytes(t.Call)*16)
	if !f.draft.add(t) {
		f.close()
		if !f.draft.add(t) {
			f.gas += t.need.expected // too dear for the node's fee cap at today's price
		}
	}
}

func (f *forecaster) close() {
	d := f.draft
	if len(d.ops) == 0 {
		return
	}
	f.gas += d.cost().expected()
	f.bytes += d.cost().size()
	f.prefund = max(f.prefund, d.cost().prefund)
	f.billed += meteredPerBundle
	for i, op := range d.ops {
		f.billed += op.cost.gas - unmeteredPerOp + op.cost.penalty() + d.seal(&d.ops[i]).PreVerificationGas
		f.lanes.Advance(op.slot)
	}
	f.draft = d.newDraft(d.tile, d.lanes, d.deposit)
}

func (f *forecaster) estimate(calls int) Estimate {
	f.close()
	scale := func(n uint64) uint64 {
		return fees.GasFor(units.Times(new(big.Int).SetUint64(n), uint64(calls)), big.NewInt(int64(max(f.simulated-f.unchecked, 1))))
	}
	const aroundOneCall = 150_000
	tile := f.draft.tile
	gas, rate := scale(f.gas), tile.market.Rate()
	blocks := gas/(tile.room-tile.room/25) + 2
	if tile.limits.BlockBytes > 0 {
		blocks = max(blocks, scale(f.bytes)/tile.limits.BlockBytes+2)
	}
	return Estimate{
		Gas:            gas,
		Fee:            units.Times(rate, scale(f.billed)+ethereumNewSlot),
		Duration:       time.Duration(blocks) * f.Chain.Info().BlockTime,
		Prefund:        units.Times(f.Ceiling, f.prefund),
		SmallestBundle: units.Times(rate, f.dearest+aroundOneCall),
		Unchecked:      f.unchecked,
	}
}

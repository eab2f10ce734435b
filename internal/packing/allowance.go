package packing

import (
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/userop"
)

// fallbackAllowance is for a call that is sent although no amount of gas finished it.
const fallbackAllowance = 500_000

// MostStrikes is how many operations may fail to run a call before it is given up.
const MostStrikes = 3

// Candidate is a call to be simulated and packed.
type Candidate struct {
	Call  *call.Call
	Label userop.Label
	// SendReverting lets the call be sent even if it fails in simulation.
	SendReverting bool
	// Strikes counts the operations that used up their slot without running the call.
	Strikes uint8
	// RanOutOf is the measured allowance that proved too small on chain, or zero.
	RanOutOf uint64
	// Alone gives the call a bundle to itself.
	Alone bool
	// Lane, if not zero, is the only lane that the call may take.
	Lane uint64

	// Simulator.Measure sets the rest. Conflicts is set on a call that it rejected only because of the
	// calls before it.
	Conflicts bool
	Need      Need
}

// Need is the gas that a call asks of a pack.
type Need struct {
	Expected  uint64 // once a similar call has warmed the accounts and slots that it uses
	Cold      uint64 // more, if no similar call runs before it
	Allowance uint64 // the most that it may use
	Final     bool   // running out of the allowance is the call's outcome, with no second try
	// Undecided is set on a call that was rejected for what may be a fault of the endpoint. It must be measured again later.
	Undecided bool

	refusedSince time.Time
	inRun        bool // it is like the call before it, so it will probably be a row of a run
}

func (c Candidate) entry(account common.Address) userop.Entry {
	e := userop.EntryFor(account, c.Call, c.Need.Allowance)
	e.Label = c.Label
	// A call that needs nearly the largest allowance is expected to leave little of it.
	e.WatchGas = e.WatchGas && c.Need.Expected+c.Need.Cold < c.Need.Allowance-c.Need.Allowance/8
	return e
}

// BlockGas is roughly how much of a block a measured call takes.
func (c Candidate) BlockGas() uint64 {
	if c.Need.inRun {
		const rowOfATransfer = 28 * params.TxDataNonZeroGasEIP2028
		return c.Need.Expected + gasPerRow + rowOfATransfer
	}
	return c.Need.Expected + gasPerEntry + DataBytes(c.Call)*params.TxDataZeroGas*2
}

// AverageGas is the mean BlockGas of measured calls. It is never zero.
func AverageGas(measured []Candidate) uint64 {
	var total uint64
	for _, c := range measured {
		total += c.BlockGas()
	}
	return total/uint64(len(measured)) + 1
}

// headroom is the gas that must be left, beyond the expected and the pack's reserves, or the account
// will not start the call.
func (c Candidate) headroom() uint64 {
	required := c.Need.Allowance + c.Need.Allowance/63 + gasPerRun + callCopyGas(DataBytes(c.Call))
	return required - min(c.Need.Expected, required)
}

// markerGas is what the account spends on the markers of a call that returns this many bytes.
func markerGas(c *call.Call, output int) uint64 {
	if !c.Logs && !c.Delivery.Measured() {
		return 0
	}
	return gasPerMarker + uint64(output)*params.LogDataGas
}

// DataBytes is about how much of a pack a call takes.
func DataBytes(c *call.Call) (total uint64) {
	const stepHeader, aroundAMeasuredTransfer = 52, 350
	if c.Delivery.Measured() {
		total = aroundAMeasuredTransfer
	}
	for _, step := range c.Steps {
		total += stepHeader + uint64(len(step.Data))
	}
	return total
}

// Function is a target and a selector. Calls to one function count as similar, because they
// probably touch the same accounts and slots.
type Function struct {
	target   common.Address
	selector [4]byte
}

// FunctionOf is the function of a call, or of its first step.
func FunctionOf(c *call.Call) Function {
	f := Function{target: c.Steps[0].To}
	copy(f.selector[:], c.Steps[0].Data)
	return f
}

// gasRange is what the similar calls that succeeded in one simulation used.
type gasRange struct {
	first                 int // the index of the first of them
	firstGas, least, most uint64
	// gasBefore is what other functions' first calls used before the first of these. Any of it may have
	// warmed something that these calls use.
	gasBefore uint64
}

func gasRanges(calls []*call.Call, trials []userop.Trial) map[Function]gasRange {
	ranges := map[Function]gasRange{}
	var firstCallsGas uint64
	for i, trial := range trials {
		if trial.Outcome != userop.Succeeded {
			continue
		}
		called := FunctionOf(calls[i])
		r, seen := ranges[called]
		if !seen {
			r = gasRange{first: i, firstGas: trial.Gas, least: trial.Gas, gasBefore: firstCallsGas}
			firstCallsGas += trial.Gas
		}
		r.least, r.most = min(r.least, trial.Gas), max(r.most, trial.Gas)
		ranges[called] = r
	}
	return ranges
}

// coldGas is what the first call paid to warm the accounts and slots that the others then used.
func (r gasRange) coldGas(p prices) uint64 {
	return min(r.firstGas-r.least, p.mostColdGas())
}

// needOf works out a call's gas from its trial, which was at index among those that similar sums up.
func (s Simulator) needOf(c Candidate, trial userop.Trial, index int, similar gasRange, limits chain.Limits) Need {
	p, largest := pricesOf(limits), LargestAllowance(limits, DataBytes(c.Call))
	n := Need{Expected: trial.Gas, Cold: similar.coldGas(p), Final: c.RanOutOf > 0}
	if index == similar.first {
		n.Expected -= n.Cold
	}
	enough := trial.Allowance
	if trial.Outcome != userop.Succeeded {
		// On chain the call may get further than it did here.
		used := max(n.Expected, similar.most)
		enough = used + used/4
	}
	switch {
	case c.Call.Gas > 0:
		n.Allowance, n.Final = c.Call.Gas, true
	case trial.Outcome == userop.OutOfGas:
		n.Allowance, n.Final = min(fallbackAllowance, largest), true
		n.Expected = n.Allowance
	default:
		n.Allowance = min(max(s.withMargins(c.Call, enough, similar, p), 2*c.RanOutOf), largest)
	}
	if trial.Outcome != userop.Succeeded {
		n.Expected += gasPerFailure + uint64(len(trial.Output))*(params.LogDataGas+2) + markerGas(c.Call, 0)
	} else {
		n.Expected += markerGas(c.Call, len(trial.Output))
	}
	if transfer, ok := c.Call.Steps[0].Transfer(); !ok || transfer.Standard != call.ERC20 {
		n.Expected += gasPerOtherRow
	}
	if !c.Call.IsPlainTransfer() {
		n.Expected += gasToWatch
	}
	return n
}

// withMargins adds to the gas that was enough in a simulation. On chain the call may run first, with everything
// cold, and write a new slot. It must still have as much gas in hand, at every point, as it was checked with.
func (s Simulator) withMargins(c *call.Call, enough uint64, similar gasRange, p prices) uint64 {
	if c.IsPlainTransfer() {
		margin := max(similar.coldGas(p), p.leastColdGas()) + p.NewSlot
		if enough >= p.NewSlot {
			margin -= p.StateGas // a transfer adds one holder, and it already has the gas for that
		}
		if s.OneCallEach {
			// The penalty on more unused gas than this would exceed what the operation owes its relayer. A
			// transfer that runs out is sent again, so it can do without.
			const mostFreeMargin = 80_000
			margin = min(margin, max(similar.coldGas(p), mostFreeMargin))
		}
		return enough + margin
	}
	// Other calls vary more, and one that ends in the last sixteenth of its allowance has an unknown outcome.
	cold := similar.coldGas(p) + min(similar.gasBefore, p.mostColdGas())
	likely := enough + max(cold+cold/8, p.leastColdGas()) + 2*p.NewSlot
	if s.OneCallEach {
		// Each operation is billed a tenth of the gas that it leaves, so here more room has a price.
		return likely
	}
	// The two slots' state gas is room enough for most calls, so it counts towards the quarter.
	return likely + likely/4 - min(likely/4, 2*p.StateGas)
}

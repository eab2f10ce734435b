package bundler

import (
	"cmp"
	"math/big"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/units"
)

// pace is what following the chain has taught about it.
type pace struct {
	blockTime time.Duration
	roundTrip time.Duration
	others    [3]uint64 // the gas that other senders used in the latest blocks
	steepest  uint64    // rise of the base fee from one block to the next, in ten-thousandths
	// yields are what the latest large bundles used of their expected gas, in 1024ths. Refunds and
	// slots that a simulation saw otherwise keep it from being all.
	yields [4]uint64
	// gasPerByte is that of the latest bundle drafted.
	gasPerByte uint64
}

func (p *pace) sawYield(used, expected uint64) {
	p.yields = [4]uint64{p.yields[1], p.yields[2], p.yields[3], used*packing.FullUsage/expected + 1}
}

// yield is a cautious figure, since a bundle that uses more leaves no room for the block's last.
func (p *pace) yield() uint64 {
	const margin = 4
	if p.yields[0] == 0 {
		return max(slices.Max(p.yields[:]), packing.FullUsage) + margin
	}
	return slices.Max(p.yields[:]) + margin
}

// leastUsed is the least that a bundle probably used of its expected gas. Any more would understate
// what others used of its block.
func (p *pace) leastUsed(expected uint64) uint64 {
	const untilKnown = packing.FullUsage - packing.FullUsage/64
	return expected * (cmp.Or(slices.Min(p.yields[:]), untilKnown) - 1) / packing.FullUsage
}

func smooth(average, sample time.Duration) time.Duration {
	// One stall is not the new normal.
	return average + (min(sample, 4*average+50*time.Millisecond)-average)/4
}

func (p *pace) sawOthers(gas uint64) { p.others = [3]uint64{p.others[1], p.others[2], gas} }

func (p *pace) sawBaseFee(before, after *big.Int) {
	if before.Sign() > 0 && after.Cmp(before) > 0 {
		const eip1559Most = 1_250
		rise := units.Times(units.Minus(after, before), 10_000)
		p.steepest = max(p.steepest, units.Lesser(rise.Div(rise, before), big.NewInt(eip1559Most)).Uint64())
	}
}

// room is the gas of a block that others leave. Their median ignores a single burst.
func (p *pace) room(blockGas uint64) uint64 {
	others := p.others
	slices.Sort(others[:])
	return max(blockGas-min(others[1], blockGas), blockGas/4)
}

// cycle is the blocks that pass between one bundle of a relayer and its next, with one to spare
// so that a late answer does not leave a block empty.
func (p *pace) cycle(confirmations uint64) uint64 {
	const ownWork = 50 * time.Millisecond
	missed := (2*p.roundTrip + ownWork) / max(p.blockTime, ownWork)
	return confirmations + uint64(max(missed, 1))
}

// nearCeiling reports whether this many more full blocks could raise the price past the ceiling.
func (p *pace) nearCeiling(m fees.Market, ceiling *big.Int, blocks uint64) bool {
	base := m.BaseFee
	for range min(blocks, 8) {
		base = units.Times(base, 10_000+p.steepest)
		base.Div(base, big.NewInt(10_000))
	}
	return new(big.Int).Add(base, m.Tip).Cmp(ceiling) > 0
}

// resendAfter is how long a bundle that was taken may stay unmined before it is sent again.
// The upper bound is inside the five seconds that Sei's pool keeps it.
func (p *pace) resendAfter() time.Duration {
	return min(max(3*p.blockTime+2*p.roundTrip, time.Second), 4*time.Second)
}

// pollAfter is the time between looks for a block.
func (p *pace) pollAfter(busy bool) time.Duration {
	if busy {
		return min(max(p.blockTime/8, quickestPoll), time.Second)
	}
	return min(max(p.blockTime, time.Second), 4*time.Second)
}

package bundler

import (
	"cmp"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/packing"
)

// pace is what the engine has learned about the chain's speed and load by following it.
type pace struct {
	blockTime time.Duration
	roundTrip time.Duration
	// timedBlocks is how many blocks the block time is the mean of.
	timedBlocks uint64
	timetable   timetable
	// othersGas is what other senders used in the latest blocks.
	othersGas [3]uint64
	// usages are what the latest large bundles used of their expected gas, in 1024ths. They use less
	// than all of it when they earn refunds, or when storage has changed since the simulation.
	usages [4]uint64
	// gasPerByte is that of the latest bundle made.
	gasPerByte uint64
}

// smooth moves an average towards a sample. It caps the sample, so that one stall has little effect.
func smooth(average, sample time.Duration) time.Duration {
	return average + (min(sample, 4*average+50*time.Millisecond)-average)/4
}

// sawBlocks takes the time from one rise of the head to the next. A poll that is late lengthens one of these
// and shortens the next, so their mean is good. The mean starts afresh when the pace has clearly changed.
func (p *pace) sawBlocks(count uint64, took time.Duration) {
	const mostTimedBlocks, longestBlockTime = 16, 15 * time.Second
	each := min(took/time.Duration(count), 4*p.blockTime+50*time.Millisecond, longestBlockTime)
	if p.timedBlocks == 0 || each > 2*p.blockTime || count > 2 && each < p.blockTime/2 {
		p.timedBlocks = 2
	}
	count = min(count, mostTimedBlocks)
	p.blockTime += (each - p.blockTime) * time.Duration(count) / time.Duration(p.timedBlocks+count)
	p.timedBlocks = min(p.timedBlocks+count, mostTimedBlocks)
}

func (p *pace) sawUsage(used, expected uint64) {
	p.usages = [4]uint64{p.usages[1], p.usages[2], p.usages[3], used*packing.FullUsage/expected + 1}
}

// usage errs high. If bundles use more than planned, the block has no room for its last one.
func (p *pace) usage() uint64 {
	const margin = 4
	if p.usages[0] == 0 {
		return max(slices.Max(p.usages[:]), packing.FullUsage) + margin
	}
	return slices.Max(p.usages[:]) + margin
}

// leastUsed is a low estimate of the gas that a bundle used. A high one would hide some of what other
// senders used in its block.
func (p *pace) leastUsed(expected uint64) uint64 {
	const untilKnown = packing.FullUsage - packing.FullUsage/64
	return expected * (cmp.Or(slices.Min(p.usages[:]), untilKnown) - 1) / packing.FullUsage
}

func (p *pace) sawOthers(gas uint64) { p.othersGas = [3]uint64{p.othersGas[1], p.othersGas[2], gas} }

// isShared reports whether the latest block had other senders' transactions.
func (p *pace) isShared() bool { return p.othersGas[2] > 0 }

// others is the median of what other senders used, which ignores a single burst.
func (p *pace) others() uint64 {
	others := p.othersGas
	slices.Sort(others[:])
	return others[1]
}

// room is the gas that other senders leave in a block.
func (p *pace) room(blockGas uint64) uint64 { return fees.Room(blockGas, p.others()) }

// resendAfter is how long a node may hold a bundle unmined before it is sent again. Where blocks are
// quick, that is under the five seconds for which Sei's mempool keeps a transaction.
func (p *pace) resendAfter() time.Duration {
	return min(max(3*p.blockTime+2*p.roundTrip, time.Second), 12*time.Second)
}

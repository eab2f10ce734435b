package fees

import (
	"math"
	"math/big"

	"github.com/sei-lanes/lanes/internal/units"
)

// Pace is what a sender lets its own load do to the base fee. The zero value is as Fast.
type Pace string

// The paces.
const (
	Fast  Pace = "fast"  // fill blocks, until the price is just under the ceiling
	Cheap Pace = "cheap" // keep each block at or under the gas at which the base fee rises
)

// Unlimited is the gas that a Throttle allows while the price is no concern.
const Unlimited = math.MaxUint64

// Throttle decides how much gas a sender may offer to the next blocks, given what that will do to the
// base fee. The engine obeys it, and a quote plays it forward.
type Throttle struct {
	Rule    Rule
	Pace    Pace
	Ceiling *big.Int
	Tip     *big.Int
	BaseFee *big.Int // of the next block
	// Raised is the part of BaseFee that is the sender's own doing. See Rule.Raised.
	Raised *big.Int
	Others uint64 // the gas that other senders use in a block
	// Quiet is set if the chain may make no block until it is sent something, so that waiting lowers no fee.
	Quiet bool
}

// Room is the gas that other senders leave in a block, and at least a quarter of it.
func Room(blockGas, others uint64) uint64 { return max(blockGas-min(others, blockGas), blockGas/4) }

// Raised keeps count of how far a sender has raised the base fee, after one more block. That happens at
// the cheap pace too, when a call is larger than the target. The count stops at one full block's rise,
// which bounds the wait for the fee to come back.
func (r Rule) Raised(before, baseFee *big.Int, gasUsed, others uint64) *big.Int {
	own := units.Minus(r.Next(baseFee, gasUsed), units.Greater(baseFee, r.Next(baseFee, others)))
	if baseFee.Cmp(r.floor()) <= 0 {
		before = new(big.Int)
	}
	most := units.Minus(r.Next(baseFee, r.BlockGas), baseFee)
	return units.Lesser(units.Greater(own.Add(own, before), new(big.Int)), most)
}

// Allowed is the most gas that may be waiting for a block. However that gas falls into blocks, the base
// fee keeps to the pace's aim. Allowed is Unlimited if so many full blocks in a row would, and zero if the
// sender should let a block pass.
func (t Throttle) Allowed(blocks uint64) uint64 {
	if !t.Rule.rises(t.BaseFee) {
		return Unlimited
	}
	room := Room(t.Rule.BlockGas, t.Others)
	// Where the fee falls faster than it rises, it pays to wait until a whole block may be filled.
	wholeBlocks := t.Pace != Cheap && t.Rule.fallsFaster()
	var full uint64
	for ; t.Rule.mostGas(t.BaseFee, t.aim()) == t.Rule.BlockGas; full++ {
		if full+1 >= blocks {
			return Unlimited
		}
		t = t.after(room)
	}
	spare := t.spare()
	switch {
	case full > 0 && wholeBlocks:
		return full * room
	case full > 0:
		return full*room + spare
	case (wholeBlocks || spare < t.least()) && t.waitingHelps():
		return 0
	default:
		return max(spare, t.least())
	}
}

// Usual is the gas that the sender can count on in each block, if the ceiling is far off.
func (t Throttle) Usual() uint64 {
	if t.Pace != Cheap || !t.Rule.rises(t.BaseFee) {
		return Room(t.Rule.BlockGas, t.Others)
	}
	return max(t.Rule.Target-min(t.Others, t.Rule.Target), t.least())
}

// aim is the highest base fee that the next block should leave behind.
func (t Throttle) aim() *big.Int {
	// The margin is for bundles that use more than expected. A chain that makes no empty blocks would
	// never bring a price back that had passed the ceiling.
	aim := units.Minus(t.Ceiling, t.Tip)
	aim.Sub(aim, new(big.Int).Rsh(aim, 5))
	if t.Pace == Cheap {
		aim = units.Lesser(aim, units.Minus(t.BaseFee, t.Raised))
	}
	return units.Greater(aim, units.Lesser(t.BaseFee, t.Rule.floor()))
}

// spare is the gas that the aim leaves to the sender in the next block.
func (t Throttle) spare() uint64 {
	most := t.Rule.mostGas(t.BaseFee, t.aim())
	return most - min(t.Others, most)
}

// least is what the sender takes of a block even if others leave nothing under the target, as on a busy
// chain they always do. In a smaller bundle, most of the gas would be overhead.
func (t Throttle) least() uint64 { return max(t.Rule.Target/16, 250_000) }

// waitingHelps reports whether a block without the sender would bring the aim clearly nearer.
func (t Throttle) waitingHelps() bool {
	later := t.after(0)
	return !t.Quiet && t.Others <= t.Rule.Target-t.Rule.Target/4 &&
		units.Minus(later.aim(), later.BaseFee).Cmp(units.Minus(t.aim(), t.BaseFee)) > 0
}

// after is the throttle one block on, in which the sender used this much gas.
func (t Throttle) after(gas uint64) Throttle {
	t.Raised = t.Rule.Raised(t.Raised, t.BaseFee, t.Others+gas, t.Others)
	t.BaseFee = t.Rule.Next(t.BaseFee, t.Others+gas)
	return t
}

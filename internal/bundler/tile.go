package bundler

import (
	"math/big"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/units"
)

// Each bundle costs a little gas, and each one's unused limit wastes a little more.
const mostBundlesPerBlock = 4

// conditions is what the size of a bundle depends on.
type conditions struct {
	limits            chain.Limits
	packsByLimit      bool
	market            fees.Market
	ceiling           *big.Int
	bumpPercent       int
	room              uint64   // the gas of a block that we aim to use
	bundles           uint64   // to a block, if nothing else bounds them
	relayers          uint64   // that could send in one block
	yield, gasPerByte uint64   // as pace has them
	funds             *big.Int // of the account, for prefunds
}

// tile is the space that one relayer's next bundle may take.
type tile struct {
	conditions
	balance *big.Int
	// What is possible.
	gasCap, prefundCap uint64
	// What leaves the relayer able to outbid itself.
	gasGoal uint64
}

// budget is the most that a transaction of this size may commit to gas.
func (t tile) budget(bytes uint64) *big.Int {
	budget := t.balance
	if !t.market.DataFeeInGas {
		budget = units.Minus(budget, t.market.DataCost(bytes))
	}
	if t.limits.TxFee != nil {
		budget = units.Lesser(budget, t.limits.TxFee)
	}
	return budget
}

func (c conditions) tileFor(balance *big.Int) tile {
	t := tile{conditions: c, balance: balance, prefundCap: fees.GasFor(c.funds, c.ceiling)}
	budget := t.budget(c.limits.TxBytes)
	t.gasCap = min(gasCap(c.limits), fees.GasFor(budget, c.market.Rate()))
	bumped := units.Lesser(units.Raise(c.market.FirstPrice(c.ceiling).Cap, c.bumpPercent), c.ceiling)
	t.gasGoal = min(t.gasCap, fees.GasFor(budget, bumped))
	// Where a cap binds, more and equal bundles fill a block that the largest ones would leave a gap in.
	largest := t.gasGoal
	if c.gasPerByte > 0 {
		largest = min(largest, c.limits.TxBytes*c.gasPerByte)
	}
	if needed := (c.room-c.room/64)/max(largest, 1) + 1; needed > t.bundles && needed <= c.relayers {
		t.bundles = needed
	}
	return t
}

// gasLimit is what a bundle is signed with.
func (t tile) gasLimit(b bundleCost) uint64 { return b.limit() + t.market.DataGasLimit(b.size()) }

// possible reports whether the relayer could send the bundle at all.
func (t tile) possible(b bundleCost) bool {
	return t.gasLimit(b) <= t.gasCap && b.size() <= t.limits.TxBytes && b.prefund <= t.prefundCap
}

// fits reports whether a block would hold its full number of bundles like this one. Most chains
// admit a transaction whose limit fits beside the gas that the ones before it used.
func (t tile) fits(b bundleCost) bool {
	each := b.expected() * t.yield / wholeYield
	if t.packsByLimit {
		each = b.limit()
	}
	return t.possible(b) && t.gasLimit(b) <= t.gasGoal && (t.bundles-1)*each+b.limit() <= t.room &&
		(t.limits.BlockBytes == 0 || t.bundles*b.size() <= t.limits.BlockBytes)
}

// highestFeeCap is the limit on the fee cap of a transaction of this gas and size.
func (t tile) highestFeeCap(gas, bytes uint64) *big.Int {
	perGas := new(big.Int).Div(t.budget(bytes), new(big.Int).SetUint64(gas))
	return units.Greater(units.Lesser(perGas, t.ceiling), new(big.Int))
}

package packing

import (
	"cmp"
	"math/big"

	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/units"
)

// FullUsage is the Usage of bundles that use exactly the gas expected.
const FullUsage = 1024

// Conditions is what the size of a bundle depends on.
type Conditions struct {
	Limits       chain.Limits
	PacksByLimit bool // blocks are filled by gas limits, and not by gas used
	Market       fees.Market
	Ceiling      *big.Int
	BumpPercent  int
	Funds        *big.Int // what the account has for prefunds

	Room            uint64 // the gas of each block that we aim to use
	BundlesPerBlock uint64 // to share that room, unless a cap calls for more
	Relayers        uint64 // how many could send in one block
	Usage           uint64 // what recent bundles used of their expected gas, in 1024ths
	GasPerByte      uint64 // in the latest bundle
	PackGas         uint64 // the most that the node runs in good time; zero is no limit
}

// BundleBudget is the gas and the bytes that one relayer's next bundle may take.
type BundleBudget struct {
	Conditions
	balance *big.Int
	// gasCap and prefundCap are the most that the relayer and the account can pay for.
	gasCap, prefundCap uint64
	// gasGoal is lower than gasCap, so that the relayer could still afford to raise its price.
	gasGoal uint64
	// allowed is the most that the bundle may be expected to use, for the sake of the base fee. If mayExceed
	// is set, a bundle of one call may use more.
	allowed   uint64
	mayExceed bool
}

// BudgetFor is the budget of a relayer with this balance.
func (c Conditions) BudgetFor(balance *big.Int) BundleBudget {
	b := BundleBudget{Conditions: c, balance: balance, prefundCap: fees.GasFor(c.Funds, c.Ceiling), allowed: fees.Unlimited}
	spendable := b.spendable(c.Limits.TxBytes)
	b.gasCap = min(txGasCap(c.Limits), fees.GasFor(spendable, c.Market.Rate()))
	bumped := units.Lesser(units.Raise(c.Market.FirstPrice(c.Ceiling).Cap, c.BumpPercent), c.Ceiling)
	b.gasGoal = min(b.gasCap, fees.GasFor(spendable, bumped), cmp.Or(c.PackGas, b.gasCap))
	if c.Relayers*params.MaxTxGas >= 2*c.Room {
		// A node may have EIP-7825's cap without having shown it. With relayers to spare, nothing is gained by finding out.
		b.gasGoal = min(b.gasGoal, params.MaxTxGas)
	}

	// When a cap keeps bundles small, the largest ones would leave a gap at the end of each block.
	// One more bundle, with all of them equal, fills it.
	largest := b.gasGoal
	if c.GasPerByte > 0 {
		largest = min(largest, c.Limits.TxBytes*c.GasPerByte)
	}
	if needed := (c.Room-c.Room/64)/max(largest, 1) + 1; needed > b.BundlesPerBlock && needed <= c.Relayers {
		b.BundlesPerBlock = needed
	}
	return b
}

// Throttled keeps a bundle within what the throttle allows beside the gas that is already waiting for a block.
// A call that is larger than all of it may go when nothing is waiting. Throttled reports false if too
// little is left to be worth a bundle.
func (b BundleBudget) Throttled(allowed, waiting uint64) (BundleBudget, bool) {
	b.allowed, b.mayExceed = allowed-min(waiting, allowed), waiting == 0
	return b, b.allowed > min(allowed, b.Room/b.BundlesPerBlock)/4
}

// FullGas is about how much gas a full bundle uses.
func (b BundleBudget) FullGas() uint64 { return min(b.Room/b.BundlesPerBlock, b.allowed) }

// spendable is the most wei that a transaction of this size may commit to gas.
func (b BundleBudget) spendable(bytes uint64) *big.Int {
	wei := b.balance
	if !b.Market.DataFeeInGas {
		wei = units.Minus(wei, b.Market.DataCost(bytes))
	}
	if b.Limits.TxFee != nil {
		wei = units.Lesser(wei, b.Limits.TxFee)
	}
	return wei
}

// GasLimit is the gas limit that a bundle needs on this chain.
func (b BundleBudget) GasLimit(cost BundleCost) uint64 {
	return cost.Limit() + b.Market.DataGasLimit(cost.Size())
}

// GasCap is the highest gas limit that the relayer can send.
func (b BundleBudget) GasCap() uint64 { return b.gasCap }

// RelayerIsDry reports that the relayer cannot pay for even a small bundle.
func (b BundleBudget) RelayerIsDry() bool { return b.gasCap < pricesOf(b.Limits).smallBundle() }

// AccountIsDry reports that the account cannot prefund even a small bundle.
func (b BundleBudget) AccountIsDry() bool { return b.prefundCap < pricesOf(b.Limits).smallBundle() }

// LimitedByAccount reports that the account runs out of funds before the relayer does.
func (b BundleBudget) LimitedByAccount() bool { return b.prefundCap < b.gasCap }

// CanSend reports whether the relayer could send the bundle at all.
func (b BundleBudget) CanSend(cost BundleCost) bool {
	return b.GasLimit(cost) <= b.gasCap && cost.Size() <= b.Limits.TxBytes && cost.prefund <= b.prefundCap &&
		(b.mayExceed || cost.Expected() <= b.allowed)
}

// Fits reports whether a block would hold BundlesPerBlock bundles like this one. Most chains admit a
// transaction if its gas limit fits beside the gas that the transactions before it used.
func (b BundleBudget) Fits(cost BundleCost) bool {
	each := cost.Expected() * b.Usage / FullUsage
	if b.PacksByLimit || b.Limits.Schedule.ChargesLimit {
		each = cost.Limit()
	}
	return b.CanSend(cost) && cost.Expected() <= b.allowed && b.GasLimit(cost) <= b.gasGoal &&
		(b.BundlesPerBlock-1)*each+cost.Limit() <= b.Room &&
		(b.Limits.BlockBytes == 0 || b.BundlesPerBlock*cost.Size() <= b.Limits.BlockBytes)
}

// HighestFeeCap is the most that a transaction of this gas and size may offer for each unit of gas.
func (b BundleBudget) HighestFeeCap(gas, bytes uint64) *big.Int {
	perGas := new(big.Int).Div(b.spendable(bytes), new(big.Int).SetUint64(gas))
	return units.Greater(units.Lesser(perGas, b.Ceiling), new(big.Int))
}

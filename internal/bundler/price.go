package bundler

import (
	"math"
	"math/big"

	"github.com/golang/snappy"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/units"
)

// price is a transaction's tip and fee cap.
type price struct{ tip, feeCap *big.Int }

// market is what gas costs now.
type market struct {
	chain.Fees
	base *big.Int
}

// rate is what a transaction sent now would pay for each gas.
func (m market) rate() *big.Int { return new(big.Int).Add(m.base, m.Tip) }

// opening is a first price, under a limit on the fee cap. The cap outlasts six full blocks on
// Ethereum, and costs nothing more.
func (m market) opening(limit *big.Int) price {
	feeCap := units.Lesser(new(big.Int).Add(m.rate(), m.base), limit)
	return price{tip: units.Lesser(m.Tip, feeCap), feeCap: feeCap}
}

// replacement is the price after one that was too low, and false if the limit allows none higher.
// Nodes differ on which of tip and cap must rise, so both do. The last one takes a high cap, since no
// other price will follow it, but leaves the tenth that another bundle needs to take its nonce.
func (m market) replacement(old price, percent int, limit *big.Int, last bool) (price, bool) {
	opening := m.opening(limit)
	feeCap := units.Lesser(units.Greater(units.Raise(old.feeCap, percent), opening.feeCap), limit)
	if last {
		high := units.Times(limit, 10)
		feeCap = units.Greater(feeCap, high.Div(high, big.NewInt(11)))
	}
	tip := units.Lesser(units.Greater(units.Raise(old.tip, percent), opening.tip), feeCap)
	higher := feeCap.Cmp(old.feeCap) > 0 || feeCap.Cmp(old.feeCap) == 0 && tip.Cmp(old.tip) > 0
	return price{tip: tip, feeCap: feeCap}, higher
}

// dataFee is a rollup's charge for this many bytes.
func (m market) dataFee(bytes uint64) *big.Int { return units.Times(m.DataFee, bytes) }

// rollupGas is what a rollup is expected to charge for an operation besides its gas, as gas at
// today's rate. Data is charged by compressed size, and Snappy compresses about as well as the
// fast codecs that rollups estimate with.
func (m market) rollupGas(callData []byte, gas uint64) uint64 {
	if m.DataFee.Sign() == 0 && m.OperatorFee.Sign() == 0 || m.rate().Sign() == 0 {
		return 0
	}
	const compressedOpBytes = 260
	fee := m.dataFee(compressedOpBytes + uint64(len(snappy.Encode(nil, callData))))
	return affordable(fee.Add(fee, units.Times(m.OperatorFee, gas)), m.rate())
}

// dataGasLimit is what to add to a gas limit on a chain that takes its data fee out of it. Pricing
// every byte, uncompressed, leaves room for that fee to move before the bundle lands.
func (m market) dataGasLimit(bytes uint64) uint64 {
	if !m.DataFeeInGas || m.base.Sign() == 0 {
		return 0
	}
	return affordable(m.dataFee(bytes+bytes/4), m.base)
}

// affordable is how much gas a budget buys. The bound keeps sums of such figures from overflowing.
func affordable(budget, perGas *big.Int) uint64 {
	const plenty = math.MaxUint64 >> 8
	if perGas.Sign() == 0 {
		return plenty
	}
	gas := new(big.Int).Div(units.Greater(budget, new(big.Int)), perGas)
	return units.Lesser(gas, big.NewInt(plenty)).Uint64()
}

func minus(a, b *big.Int) *big.Int { return new(big.Int).Sub(a, b) }

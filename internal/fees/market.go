package fees

import (
	"cmp"
	"math/big"

	"github.com/golang/snappy"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/units"
)

// Market is what gas costs now, for a sender that follows each block's base fee.
type Market struct {
	chain.Fees
	BaseFee *big.Int
	// trialTip, if set, is a lower tip that a bundle offers first, to learn whether a minimum still holds.
	// Its operations repay the full Tip, so they need not be signed again if it does.
	trialTip *big.Int
}

// WithMinTip raises the tip to the endpoints' minimum. A guess stops at what the ceiling allows. A named
// minimum may take the rate above the ceiling, so that the sender waits and says so until its next trial.
func (m Market) WithMinTip(least chain.MinTip, ceiling *big.Int) Market {
	wanted, affordable := new(big.Int).SetUint64(least.Wei), units.Minus(ceiling, m.BaseFee)
	switch suggested := m.Tip; {
	case least.Wei == 0, least.Named && least.OnTrial && wanted.Cmp(affordable) > 0:
	case least.OnTrial:
		m.Tip, m.trialTip = units.Greater(suggested, units.Lesser(wanted, affordable)), suggested
	case least.Named:
		m.Tip = units.Greater(suggested, wanted)
	default:
		m.Tip = units.Lesser(units.Greater(suggested, wanted), units.Greater(affordable, new(big.Int)))
	}
	return m
}

// Underpays reports whether an operation with this tip would leave its relayer well short: it offers under
// half of the tip, and that is over a sixteenth of the whole price.
func (m Market) Underpays(tip *big.Int) bool {
	return units.Times(tip, 2).Cmp(m.Tip) < 0 && units.Times(units.Minus(m.Tip, tip), 16).Cmp(m.Rate()) > 0
}

// Rate is what a transaction sent now would pay for each unit of gas.
func (m Market) Rate() *big.Int { return new(big.Int).Add(m.BaseFee, m.Tip) }

// FirstPrice is a bundle's first price, under a limit on the fee cap. The cap allows the base fee to
// double, which takes six full blocks on Ethereum. A higher cap costs nothing unless it is needed.
func (m Market) FirstPrice(limit *big.Int) Price {
	return Price{Cap: new(big.Int).Add(m.Rate(), m.BaseFee), Tip: cmp.Or(m.trialTip, m.Tip)}.within(limit)
}

// CallPrice makes a simulation pay the rate, even if the base fee has risen steeply since it was read.
func (m Market) CallPrice() *chain.CallPrice {
	return &chain.CallPrice{Cap: units.Times(new(big.Int).Add(m.Rate(), big.NewInt(1)), 64), Tip: m.Tip}
}

// Replacement is a bundle's price after old was too low. It reports false if the limit allows no rise.
//
// No other price follows the last one, so that takes a high cap. It stays a tenth under the limit, so
// that a different bundle can still replace it at the same nonce.
func (m Market) Replacement(old Price, percent int, limit *big.Int, last bool) (Price, bool) {
	next := old.raised(percent).AtLeast(m.FirstPrice(limit))
	if last {
		high := units.Times(limit, 100)
		next.Cap = units.Greater(next.Cap, high.Div(high, big.NewInt(100+leastBumpPercent)))
	}
	next = next.within(limit)
	return next, next.Cap.Cmp(old.Cap) > 0 || next.Cap.Cmp(old.Cap) == 0 && next.Tip.Cmp(old.Tip) > 0
}

// DataCost is what a rollup charges for this many bytes.
func (m Market) DataCost(bytes uint64) *big.Int { return units.Times(m.DataFee, bytes) }

// RollupGas is what a rollup should charge for an operation besides its gas, as gas at today's rate.
// Rollups charge for data by its compressed size, and Snappy compresses about as well as the fast
// codecs that they estimate with.
func (m Market) RollupGas(callData []byte, gas uint64) uint64 {
	if m.DataFee.Sign() == 0 && m.OperatorFee.Sign() == 0 || m.Rate().Sign() == 0 {
		return 0
	}
	const compressedOpBytes = 260
	fee := m.DataCost(compressedOpBytes + uint64(len(snappy.Encode(nil, callData))))
	return GasFor(fee.Add(fee, units.Times(m.OperatorFee, gas)), m.Rate())
}

// DataGasLimit is what to add to a gas limit on a chain that takes its data fee out of that limit.
// It prices every byte uncompressed, which leaves room for the fee to move before the bundle lands.
func (m Market) DataGasLimit(bytes uint64) uint64 {
	if !m.DataFeeInGas || m.BaseFee.Sign() == 0 {
		return 0
	}
	return GasFor(m.DataCost(bytes+bytes/4), m.BaseFee)
}

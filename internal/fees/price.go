// Package fees decides what a transaction offers for gas: its first price, the price that replaces
// it, and the ceiling over both. It is plain arithmetic on the node's quotes.
//
// Plain transactions (price.go) and bundles (market.go) raise a price in the same way. They start
// from different quotes, and give up at different points.
package fees

import (
	"math"
	"math/big"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/units"
)

const (
	// DefaultBumpPercent is how much a replacement raises a price, unless the user says otherwise.
	DefaultBumpPercent = 25
	// leastBumpPercent is the smallest rise for which every node replaces a pooled transaction.
	leastBumpPercent = 10
)

// Price is what a transaction offers for each unit of gas.
type Price struct{ Cap, Tip *big.Int }

// DefaultCeiling is the fee ceiling when the user sets none: four times the usual price.
func DefaultCeiling(quote chain.Fees) *big.Int {
	return units.Times(units.Greater(quote.GasPrice, quote.Median), 4)
}

// FirstPrice is a plain transaction's first price. It survives a doubling of the base fee where the
// ceiling allows. It reports false while the base fee is above the ceiling.
func FirstPrice(quote chain.Fees, ceiling *big.Int) (Price, bool) {
	price := Price{Cap: units.Times(units.Greater(quote.GasPrice, quote.Tip), 2), Tip: quote.Tip}
	return price.within(ceiling), units.Minus(quote.GasPrice, quote.Tip).Cmp(ceiling) <= 0
}

// Outbid is the price of a plain transaction that replaces one priced p. It reports false when the
// ceiling leaves no room for a rise that every node accepts.
func (p Price) Outbid(market Price, percent int, ceiling *big.Int) (Price, bool) {
	next, least := p.raised(percent).AtLeast(market).within(ceiling), p.raised(leastBumpPercent)
	return next, next.Cap.Cmp(least.Cap) >= 0 && next.Tip.Cmp(least.Tip) >= 0
}

// AtLeast has the higher of the two caps and the higher of the two tips.
func (p Price) AtLeast(other Price) Price {
	return Price{Cap: units.Greater(p.Cap, other.Cap), Tip: units.Greater(p.Tip, other.Tip)}
}

// raised raises both the cap and the tip, since nodes differ on which of them must rise.
func (p Price) raised(percent int) Price {
	return Price{Cap: units.Raise(p.Cap, percent), Tip: units.Raise(p.Tip, percent)}
}

// within holds the cap to a limit, and the tip to the cap.
func (p Price) within(limit *big.Int) Price {
	feeCap := units.Lesser(p.Cap, limit)
	return Price{Cap: feeCap, Tip: units.Lesser(p.Tip, feeCap)}
}

// GasFor is how much gas a budget buys. The result is bounded, so that sums of it cannot overflow.
func GasFor(budget, perGas *big.Int) uint64 {
	const plenty = math.MaxUint64 >> 8
	if perGas.Sign() == 0 {
		return plenty
	}
	gas := new(big.Int).Div(units.Greater(budget, new(big.Int)), perGas)
	return units.Lesser(gas, big.NewInt(plenty)).Uint64()
}

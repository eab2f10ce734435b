package account

import (
	"math/big"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/units"
)

// Price is what a transaction offers for each unit of gas.
type Price struct {
	Cap, Tip *big.Int
}

// Quote is a first price, which survives a doubling of the base fee where the ceiling allows.
// It reports false while the base fee is above the ceiling.
func Quote(fees chain.Fees, ceiling *big.Int) (Price, bool) {
	feeCap := units.Lesser(units.Times(units.Greater(fees.GasPrice, fees.Tip), 2), ceiling)
	baseFee := new(big.Int).Sub(fees.GasPrice, fees.Tip)
	return Price{Cap: feeCap, Tip: units.Lesser(fees.Tip, feeCap)}, baseFee.Cmp(ceiling) <= 0
}

// outbid is a price that every node takes in place of p: cap and tip both rise by percent, or to
// the market if that is higher. It reports false when the ceiling leaves no room for that.
func (p Price) outbid(market Price, percent int, ceiling *big.Int) (Price, bool) {
	const leastPercent = 10
	feeCap := units.Lesser(units.Greater(units.Raise(p.Cap, percent), market.Cap), ceiling)
	next := Price{Cap: feeCap, Tip: units.Lesser(units.Greater(units.Raise(p.Tip, percent), market.Tip), feeCap)}
	return next, next.Cap.Cmp(units.Raise(p.Cap, leastPercent)) >= 0 && next.Tip.Cmp(units.Raise(p.Tip, leastPercent)) >= 0
}

package account

import (
	"math/big"

	"github.com/sei-lanes/lanes/internal/chain"
)

// Price is what a transaction offers for each unit of gas.
type Price struct {
	Cap, Tip *big.Int
}

// Quote is a first price, which survives a doubling of the base fee where the ceiling allows.
// It reports false while the base fee is above the ceiling.
func Quote(fees chain.Fees, ceiling *big.Int) (Price, bool) {
	feeCap := lesser(times(greater(fees.GasPrice, fees.Tip), 2), ceiling)
	baseFee := new(big.Int).Sub(fees.GasPrice, fees.Tip)
	return Price{Cap: feeCap, Tip: lesser(fees.Tip, feeCap)}, baseFee.Cmp(ceiling) <= 0
}

// outbid is a price that every node takes in place of p: cap and tip both rise by percent, or to
// the market if that is higher. It reports false when the ceiling leaves no room for that.
func (p Price) outbid(market Price, percent int, ceiling *big.Int) (Price, bool) {
	const leastPercent = 10
	feeCap := lesser(greater(raise(p.Cap, percent), market.Cap), ceiling)
	next := Price{Cap: feeCap, Tip: lesser(greater(raise(p.Tip, percent), market.Tip), feeCap)}
	return next, next.Cap.Cmp(raise(p.Cap, leastPercent)) >= 0 && next.Tip.Cmp(raise(p.Tip, leastPercent)) >= 0
}

// raise adds percent and one wei, so that zero rises too.
func raise(amount *big.Int, percent int) *big.Int {
	raised := times(amount, uint64(100+percent))
	return raised.Div(raised, big.NewInt(100)).Add(raised, big.NewInt(1))
}

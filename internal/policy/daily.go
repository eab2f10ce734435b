package policy

import (
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
)

// Day is how long a charge counts, at least.
const Day = 24 * time.Hour

// CappedDaily lists the assets that have a daily cap.
func (p *Policy) CappedDaily() []common.Address {
	var assets []common.Address
	for asset, capped := range p.caps {
		if capped.perDay != nil {
			assets = append(assets, asset)
		}
	}
	return assets
}

// CheckDay fails with a *ViolationError if adding an amount to what the last day used would pass the
// asset's daily cap.
func (p *Policy) CheckDay(asset common.Address, used, amount *big.Int) error {
	if most := p.caps[asset].perDay; most != nil && new(big.Int).Add(used, amount).Cmp(most) > 0 {
		return violation("caps a day at %s base units of %s; the last 24 hours count for %s, and this would add %s", most, assetName(asset), used, amount)
	}
	return nil
}

// Less returns what t has beyond credit.
func (t Totals) Less(credit Totals) Totals {
	rest := Totals{}
	for asset, amount := range t {
		if credit[asset] != nil {
			amount = new(big.Int).Sub(amount, credit[asset])
		}
		if amount.Sign() > 0 {
			rest[asset] = amount
		}
	}
	return rest
}

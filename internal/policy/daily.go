package policy

import (
	"fmt"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/journal"
)

// Day is how long a charge counts, at least.
const Day = 24 * time.Hour

// Ledger sums the charges of the day before now, as a journal does.
type Ledger interface {
	Charged(asset common.Address, now time.Time) *big.Int
}

// Charge returns the records that add totals to the day's, or a *ViolationError if that would pass a
// cap. Commit them with the calls that they count, and let no other charge come in between.
func (p *Policy) Charge(totals Totals, ledger Ledger, now time.Time) ([]journal.Record, error) {
	var records []journal.Record
	for _, asset := range totals.Assets() {
		amount, used := totals[asset], ledger.Charged(asset, now)
		if most := p.caps[asset].perDay; most != nil && new(big.Int).Add(used, amount).Cmp(most) > 0 {
			return nil, &ViolationError{Daily: true, Reason: fmt.Sprintf(
				"caps a day at %s base units of %s; the last 24 hours count for %s, and this would add %s", most, assetName(asset), used, amount)}
		}
		records = append(records, journal.Record{Charged: &journal.Charged{Asset: asset, Amount: amount, At: now}})
	}
	return records, nil
}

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
		return &ViolationError{Daily: true, Reason: fmt.Sprintf(
			"caps a day at %s base units of %s; the last 24 hours count for %s, and this would add %s", most, assetName(asset), used, amount)}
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

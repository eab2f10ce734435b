package callfile

import (
	"math/big"

	"github.com/ethereum/go-ethereum/common"
)

// Total is how much of one asset some rows send. Each NFT id has its own Total.
type Total struct {
	Asset   *Asset
	TokenID *big.Int // nil unless the asset is an NFT
	Amount  *big.Int // in base units
	Rows    int
}

// Summary describes some rows, with the assets in order of appearance.
type Summary struct {
	// For JSON calls, Totals counts only their value, and plain transfers of tokens that have decimals.
	Totals []Total
	// Samples is empty for JSON calls.
	Samples []TokenSample
	// Payees has each row that does nothing but pay someone.
	Payees []Payee
}

// Payee is whom a row pays.
type Payee struct {
	Address common.Address
	Row     uint32
}

// Totals sums the whole file.
func (f *File) Totals() []Total { return f.Summarize(func(int) bool { return true }).Totals }

// Summarize describes the chosen rows, but not skipped ones. It decodes each of them once.
func (f *File) Summarize(include func(i int) bool) Summary {
	sums, tokens := totalsBuilder{index: map[holding]int{}}, newSampler(len(f.assets))
	payees := make([]Payee, 0, len(f.rows))
	for i := range f.rows {
		if !include(i) || f.Skipped(i) {
			continue
		}
		if payout := f.Payout(i); payout != nil {
			sums.add(i, payout.Asset, payout.TokenID, payout.Amount)
			tokens.add(i, payout)
			payees = append(payees, Payee{payout.Recipient, uint32(i)})
			continue
		}
		c := f.rows[i].call()
		if payment := c.Payment(); payment != nil {
			payees = append(payees, Payee{payment.To, uint32(i)})
		}
		for _, step := range c.Steps {
			if step.Value != nil {
				sums.add(i, f.coin, nil, step.Value)
			}
			if token, amount := f.tokens[step.To], transferred(step); token != nil && amount != nil {
				sums.add(i, token, nil, amount)
			}
		}
	}
	return Summary{sums.totals, tokens.samples(), payees}
}

// holding is something that an account has a balance of.
type holding struct {
	asset   *Asset
	tokenID common.Hash
}

func holdingOf(asset *Asset, tokenID *big.Int) holding {
	if tokenID == nil {
		return holding{asset: asset}
	}
	return holding{asset, common.BigToHash(tokenID)}
}

type totalsBuilder struct {
	totals  []Total
	lastRow []int // the last row that added to each total, so that a row with several steps counts once
	index   map[holding]int
}

func (b *totalsBuilder) add(row int, asset *Asset, tokenID, amount *big.Int) {
	key := holdingOf(asset, tokenID)
	at, known := b.index[key]
	if !known {
		at = len(b.totals)
		b.index[key] = at
		b.totals = append(b.totals, Total{Asset: asset, TokenID: tokenID, Amount: new(big.Int)})
		b.lastRow = append(b.lastRow, -1)
	}
	total := &b.totals[at]
	total.Amount.Add(total.Amount, amount)
	if b.lastRow[at] != row {
		b.lastRow[at] = row
		total.Rows++
	}
}

package callfile

import (
	"math/big"

	"github.com/ethereum/go-ethereum/common"
)

// Total is how much of an asset some rows send. NFTs have one for each id.
type Total struct {
	Asset   *Asset
	TokenID *big.Int // nil unless the asset is an NFT
	Amount  *big.Int // in base units
	Rows    int
}

// Totals sums the whole file, as TotalsOf does.
func (f *File) Totals() []Total { return f.TotalsOf(func(int) bool { return true }) }

// TotalsOf sums the chosen rows, with the assets in order of appearance. Of JSON calls it can see
// only the value that they carry and plain transfers of tokens that have decimals.
func (f *File) TotalsOf(include func(i int) bool) []Total {
	sums := ledger{index: map[holding]int{}}
	for i := range f.rows {
		if !include(i) {
			continue
		}
		if payout := f.Payout(i); payout != nil {
			sums.add(i, payout.Asset, payout.TokenID, payout.Amount)
			continue
		}
		for _, step := range f.rows[i].call().Steps {
			if step.Value != nil {
				sums.add(i, f.coin, nil, step.Value)
			}
			if token, amount := f.tokens[step.To], transferred(step); token != nil && amount != nil {
				sums.add(i, token, nil, amount)
			}
		}
	}
	return sums.totals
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

type ledger struct {
	totals  []Total
	lastRow []int // that added to each total, so that a row of several steps counts once
	index   map[holding]int
}

func (l *ledger) add(row int, asset *Asset, tokenID, amount *big.Int) {
	key := holdingOf(asset, tokenID)
	at, known := l.index[key]
	if !known {
		at = len(l.totals)
		l.index[key] = at
		l.totals = append(l.totals, Total{Asset: asset, TokenID: tokenID, Amount: new(big.Int)})
		l.lastRow = append(l.lastRow, -1)
	}
	total := &l.totals[at]
	total.Amount.Add(total.Amount, amount)
	if l.lastRow[at] != row {
		l.lastRow[at] = row
		total.Rows++
	}
}

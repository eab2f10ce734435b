package cli

import (
	"fmt"
	"math/big"
	"time"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/units"
)

// priceView is the part of a dry run's JSON that compares the paces. Amounts are in wei.
type priceView struct {
	MostFee string                  `json:"most_fee"`
	Pace    fees.Pace               `json:"pace"`
	Paces   map[fees.Pace]quoteView `json:"paces"`
}

type quoteView struct {
	Gas     uint64  `json:"expected_gas"`
	Fee     string  `json:"expected_fee"`
	Seconds float64 `json:"expected_seconds,omitempty"`
}

func priceViewOf(e packing.Estimate) priceView {
	view := priceView{MostFee: e.MostFee.String(), Pace: e.Pace, Paces: map[fees.Pace]quoteView{}}
	for _, q := range []packing.Quote{e.Quote, e.OtherPace} {
		view.Paces[q.Pace] = quoteView{Gas: q.Gas, Fee: q.Fee.String(), Seconds: q.Duration.Round(time.Millisecond).Seconds()}
	}
	return view
}

// addCostRows gives the cost and time at the run's pace, then at the other, and then the cost at the ceiling.
func addCostRows(t *termio.Table, p *job.Preview, coin string) {
	// Rows cannot be simulated, and so cannot be priced, until the holder has approved them.
	if len(p.Send) == 0 || len(p.Approvals) > 0 {
		return
	}
	if p.Gas == 0 {
		t.Row("expected fee", "none, since every row that was checked would fail")
		return
	}
	coins := func(wei *big.Int) string { return account.Coins(roundUp(wei)) + " " + coin }
	t.Row("expected fee", fmt.Sprintf("%s, for %s gas", coins(p.Fee), termio.Number(int(p.Gas))))
	if p.Duration > 0 {
		t.Row("expected time", roundTime(p.Duration))
	}
	other := coins(p.OtherPace.Fee)
	switch {
	case other == coins(p.Fee) && roundTime(p.OtherPace.Duration) == roundTime(p.Duration):
		other = "the same"
	case p.OtherPace.Duration > 0:
		other += fmt.Sprint(", in ", roundTime(p.OtherPace.Duration))
	}
	t.Row(fmt.Sprint("--pace ", p.OtherPace.Pace), other)
	t.Row("fee at most", fmt.Sprintf("%s, at the ceiling of %s gwei", coins(p.MostFee), units.Format(roundUp(p.Ceiling), 9)))
}

func roundTime(d time.Duration) time.Duration { return max(d.Round(time.Second), time.Second) }

// roundUp keeps three significant digits, which is as many as an estimate has.
func roundUp(amount *big.Int) *big.Int {
	const digitsKept = 3
	unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(len(amount.String())-digitsKept, 0))), nil)
	lacking := new(big.Int).Mod(new(big.Int).Neg(amount), unit)
	return lacking.Add(lacking, amount)
}

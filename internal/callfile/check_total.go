package callfile

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/sei-lanes/lanes/internal/units"
)

// statedTotal is a row that sums the others.
type statedTotal struct {
	line   int
	amount string
}

// checkTotal checks a totals row against the sum of the rows. A match also proves that it was not
// meant as a payout.
func (p *payoutReader) checkTotal() error {
	sum := new(big.Int)
	for _, total := range p.file.Totals() {
		scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(math.MaxUint8-total.Asset.Decimals)), nil)
		sum.Add(sum, scale.Mul(scale, total.Amount))
	}
	want := units.Format(sum, math.MaxUint8)
	if stated, err := parseNumber(p.total.amount); err == nil {
		exact, _ := new(big.Rat).SetString(want)
		if said, ok := new(big.Rat).SetString(stated.plain); ok && p.isSum(said, exact) ||
			stated.ambiguous && strings.ReplaceAll(stated.plain, ".", "") == want {
			return nil
		}
	}
	return badValue("the total", p.total.amount, fmt.Errorf("is not the sum of the rows, %s; check them, then correct or remove it", want))
}

// isSum allows a workbook's total the error of adding in binary: one part in 2^52 for each row, and as much as
// 32 rows' worth for keeping 15 digits.
func (p *payoutReader) isSum(stated, exact *big.Rat) bool {
	slack := new(big.Rat)
	if p.file.sheet != "" {
		slack.Mul(exact, big.NewRat(int64(p.file.Len())+32, 1<<52))
	}
	gap := new(big.Rat).Sub(stated, exact)
	return gap.Abs(gap).Cmp(slack) <= 0
}

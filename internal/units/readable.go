package units

import (
	"math/big"
	"strings"

	"github.com/dustin/go-humanize"
)

// Readable writes base units exactly, for a person: 5182300 tokens are "5,182,300.00". It shows two decimals
// where the asset has them, so that nobody takes a comma for the decimal mark.
func Readable(amount *big.Int, decimals uint8) string {
	whole, fraction, _ := strings.Cut(Format(amount, decimals), ".")
	number, _ := new(big.Int).SetString(whole, 10)
	fraction += strings.Repeat("0", max(min(int(decimals), 2)-len(fraction), 0))
	return strings.TrimSuffix(humanize.BigComma(number)+"."+fraction, ".")
}

package units

import (
	"math/big"
	"testing"
)

func TestReadable(t *testing.T) {
	for _, test := range []struct {
		amount   int64
		decimals uint8
		want     string
	}{
		{0, 6, "0.00"}, {1, 6, "0.000001"}, {5_182_300_000_000, 6, "5,182,300.00"}, {1_250_500_000, 6, "1,250.50"},
		{999_999_001, 6, "999.999001"}, {12_500, 1, "1,250.0"}, {1_000, 0, "1,000"},
	} {
		if got := Readable(big.NewInt(test.amount), test.decimals); got != test.want {
			t.Errorf("Readable(%d, %d) = %q, want %q", test.amount, test.decimals, got, test.want)
		}
	}
}

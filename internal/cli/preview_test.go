package cli

import (
	"math/big"
	"testing"
)

func TestAFeeIsNeverRoundedDown(t *testing.T) {
	for fee, want := range map[int64]int64{0: 0, 999: 999, 1001: 1010, 123_000: 123_000, 999_001: 1_000_000} {
		if got := roundUp(big.NewInt(fee)); got.Int64() != want {
			t.Errorf("roundUp(%d) = %s, want %d", fee, got, want)
		}
	}
}

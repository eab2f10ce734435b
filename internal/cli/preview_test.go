package cli

import (
	"math/big"
	"testing"
)

func TestWithMagnitude(t *testing.T) {
	for number, want := range map[string]string{
		"0.1234567": "0.1234567", "999999.5": "999999.5", "1000000": "1000000 (1.0 million)", "250099500.25": "250099500.25 (250.0 million)",
		"12900000000": "12900000000 (12.9 billion)", "1000000000000000": "1000000000000000",
	} {
		if got := withMagnitude(number); got != want {
			t.Errorf("withMagnitude(%s) = %q, want %q", number, got, want)
		}
	}
}

func TestAFeeIsNeverRoundedDown(t *testing.T) {
	for fee, want := range map[int64]int64{0: 0, 999: 999, 1001: 1010, 123_000: 123_000, 999_001: 1_000_000} {
		if got := roundUp(big.NewInt(fee)); got.Int64() != want {
			t.Errorf("roundUp(%d) = %s, want %d", fee, got, want)
		}
	}
}

package units_test

import (
	"math/big"
	"strings"
	"testing"

	"github.com/sei-lanes/lanes/internal/units"
)

const maxUint256 = "115792089237316195423570985008687907853269984665640564039457584007913129639935"

func TestParse(t *testing.T) {
	for _, test := range []struct {
		text     string
		decimals uint8
		want     string
	}{
		{"12.5", 6, "12500000"},
		{".5", 1, "5"},
		{"5.", 2, "500"},
		{"0", 18, "0"},
		{"007.2500000000", 2, "725"},
		{"123456789.123456789123456789", 18, "123456789123456789123456789"},
		{maxUint256, 0, maxUint256},
	} {
		got, err := units.Parse(test.text, test.decimals)
		if err != nil || got.String() != test.want {
			t.Errorf("Parse(%q, %d) = %v, %v; want %s", test.text, test.decimals, got, err, test.want)
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for text, want := range map[string]string{
		"": "plain decimal", ".": "plain decimal", "-1": "plain decimal", "+1": "plain decimal",
		"1e3": "plain decimal", "1,5": "plain decimal", "1.2.3": "plain decimal", "1 0": "plain decimal",
		"0x10": "plain decimal", "1_000": "plain decimal", "٣": "plain decimal",
		"0.0000001": "has 7 decimals, and only 6", maxUint256: "too large", maxUint256[:70] + "30": "too large",
	} {
		if got, err := units.Parse(text, 6); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q, 6) = %v, %v; want an error with %q", text, got, err, want)
		}
	}
}

func TestFormat(t *testing.T) {
	for _, test := range []struct {
		amount   *big.Int
		decimals uint8
		want     string
	}{
		{nil, 18, "0"},
		{big.NewInt(0), 6, "0"},
		{big.NewInt(1), 6, "0.000001"},
		{big.NewInt(12500000), 6, "12.5"},
		{big.NewInt(1000), 0, "1000"},
		{big.NewInt(-50), 2, "-0.5"},
	} {
		if got := units.Format(test.amount, test.decimals); got != test.want {
			t.Errorf("Format(%v, %d) = %q, want %q", test.amount, test.decimals, got, test.want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("12.5", uint8(6))
	f.Add("000.0100", uint8(2))
	f.Fuzz(func(t *testing.T, text string, decimals uint8) {
		amount, err := units.Parse(text, decimals)
		if err != nil {
			return
		}
		want, _ := new(big.Rat).SetString(text)
		got, _ := new(big.Rat).SetString(units.Format(amount, decimals))
		if got.Cmp(want) != 0 {
			t.Fatalf("%q at %d decimals came back as %v", text, decimals, got)
		}
	})
}

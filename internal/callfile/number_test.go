package callfile

import (
	"strings"
	"testing"

	"github.com/sei-lanes/lanes/internal/units"
)

func TestParseNumber(t *testing.T) {
	for text, want := range map[string]number{
		"12":           {plain: "12"},
		"12.5":         {plain: "12.5", mark: '.'},
		"12,5":         {plain: "12.5", mark: ','},
		".125":         {plain: ".125", mark: '.'},
		"0,125":        {plain: "0.125", mark: ','},
		"1234,567":     {plain: "1234.567", mark: ','},
		"1,243":        {plain: "1.243", mark: ',', ambiguous: true},
		"124.300":      {plain: "124.300", mark: '.', ambiguous: true},
		"1,243.00":     {plain: "1243.00", mark: '.'},
		"1.243,000":    {plain: "1243.000", mark: ','},
		"1,243,000":    {plain: "1243000", mark: '.'},
		"1.243.000":    {plain: "1243000", mark: ','},
		"12,43,000.5":  {plain: "1243000.5", mark: '.'},
		"1\u00a0243,5": {plain: "1243.5", mark: ','},
		"1’243":        {plain: "1243"},
		"1e-7":         {plain: "0.0000001"},
		"125,5E-02":    {plain: "1.255"},
	} {
		if got, err := parseNumber(text); err != nil || got != want {
			t.Errorf("parseNumber(%q) = %+v, %v; want %+v", text, got, err, want)
		}
	}
}

func TestParseNumberRefuses(t *testing.T) {
	for _, text := range []string{
		"", ".", ",5", "5,", "1.2.3", "12,34.5", "1,2345.6", "1.243,000.5", "1,243.5,0", "0,243,000", "1 2", "7 3,5",
		"(5)", "5-", "5%", "5k", "€5", "5 ETH", "0x10", "1/2", "1e0", "1E+5", "1e-9999", "NaN", "１２", "2027-01-05",
	} {
		if got, err := parseNumber(text); err == nil {
			t.Errorf("parseNumber(%q) = %+v", text, got)
		}
	}
}

// No digit is ever dropped or moved: the result's significant digits are the text's.
func FuzzParseNumber(f *testing.F) {
	for _, seed := range []string{"1,243.00", "1.243.000", "1 243,5", "1.5e-7"} {
		f.Add(seed)
	}
	significant := func(text string) string {
		return strings.Trim(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r < '0' || r > '9' }), ""), "0")
	}
	f.Fuzz(func(t *testing.T, text string) {
		got, err := parseNumber(text)
		if err != nil {
			return
		}
		mantissa, _, _ := strings.Cut(strings.ToLower(text), "e")
		if significant(got.plain) != significant(mantissa) || !units.IsDigits(strings.Replace(got.plain, ".", "", 1)) {
			t.Fatalf("%q became %q", text, got.plain)
		}
	})
}

// Package units converts between decimal text and base units, and does exact arithmetic on them.
package units

import (
	"errors"
	"fmt"
	"math/big"
	"strings"
)

// The decimals of a chain's coin, and of its gas prices.
const (
	Ether uint8 = 18
	Gwei  uint8 = 9
)

const (
	maxBits   = 256
	maxDigits = 78 // of 2^256
)

var (
	errNotDecimal = errors.New("is not a plain decimal number, such as 12.5")
	errTooLarge   = errors.New("is too large for 256 bits")
)

// Parse reads digits with an optional point into base units. It never rounds: a non-zero digit
// past the last decimal is an error. An error reads as the rest of a sentence that starts with
// the text, as in `"1.5x" is not a plain decimal number`, and does not quote the text itself.
func Parse(text string, decimals uint8) (*big.Int, error) {
	whole, fraction, _ := strings.Cut(text, ".")
	if len(whole)+len(fraction) == 0 || !IsDigits(whole) || !IsDigits(fraction) {
		return nil, errNotDecimal
	}
	fraction = strings.TrimRight(fraction, "0")
	if len(fraction) > int(decimals) {
		if decimals == 0 {
			return nil, errors.New("is not a whole number")
		}
		return nil, fmt.Errorf("has %d decimals, and only %d are possible", len(fraction), decimals)
	}
	digits := strings.TrimLeft(whole+fraction+strings.Repeat("0", int(decimals)-len(fraction)), "0")
	if digits == "" {
		return new(big.Int), nil
	}
	if len(digits) > maxDigits {
		return nil, errTooLarge
	}
	amount, _ := new(big.Int).SetString(digits, 10)
	if amount.BitLen() > maxBits {
		return nil, errTooLarge
	}
	return amount, nil
}

// Format writes base units as a decimal with no trailing zeros. A nil amount is zero.
func Format(amount *big.Int, decimals uint8) string {
	if amount == nil {
		return "0"
	}
	digits, negative := strings.CutPrefix(amount.String(), "-")
	if short := int(decimals) + 1 - len(digits); short > 0 {
		digits = strings.Repeat("0", short) + digits
	}
	point := len(digits) - int(decimals)
	text := digits[:point]
	if fraction := strings.TrimRight(digits[point:], "0"); fraction != "" {
		text += "." + fraction
	}
	if negative {
		return "-" + text
	}
	return text
}

// IsDigits reports whether text holds nothing but ASCII digits. It is true for empty text.
func IsDigits(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return true
}

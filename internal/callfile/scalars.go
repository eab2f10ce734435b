package callfile

import (
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"math/big"
	"strings"
	"time"
	"unicode"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/units"
)

// lastDeadline is the end of the year 9999. A time given in milliseconds by mistake is above it.
const lastDeadline = 253402300799

var unitDecimals = map[string]uint8{"wei": 0, "gwei": units.Gwei, "ether": units.Ether, "eth": units.Ether, "sei": units.Ether}

func parseName(v *value) (string, error) {
	if !v.isScalar() || v.text == "" {
		return "", errors.New("must be a string that is not empty")
	}
	return v.text, checkName(v.text)
}

func parseBool(v *value) (bool, error) {
	if v.text != "true" && v.text != "false" {
		return false, errors.New("must be true or false")
	}
	return v.text == "true", nil
}

func parseGas(v *value) (uint64, error) {
	gas, err := parseScaled(v.text, 0)
	if err != nil || gas.Sign() <= 0 || gas.BitLen() > 32 {
		return 0, fmt.Errorf("must be a whole number from 1 to %d", uint32(math.MaxUint32))
	}
	return gas.Uint64(), nil
}

func parseDeadline(v *value) (uint64, error) {
	seconds, err := units.Parse(v.text, 0)
	if err != nil {
		// RFC 3339 lets a space stand for the T, as Python and SQL write it.
		moment, err := time.Parse(time.RFC3339, strings.Replace(strings.ToUpper(v.text), " ", "T", 1))
		if err != nil {
			return 0, errors.New(`must be Unix seconds, or an RFC 3339 time with its zone, such as "2027-01-05T12:00:00Z" or "2027-01-05T13:00:00+01:00"`)
		}
		seconds = big.NewInt(moment.Unix())
	}
	if seconds.Sign() <= 0 || seconds.Cmp(big.NewInt(lastDeadline)) > 0 {
		return 0, errors.New("is not between 1970 and 9999; give seconds, not milliseconds, or leave it out")
	}
	return seconds.Uint64(), nil
}

// parseValue reads wei, or a number and its unit. It returns nil for zero.
func parseValue(v *value) (*big.Int, error) {
	text, decimals := v.text, uint8(0)
	if !hasHexPrefix(text) {
		text = strings.TrimRightFunc(v.text, unicode.IsLetter)
		if unit := strings.ToLower(v.text[len(text):]); unit != "" {
			var known bool
			if decimals, known = unitDecimals[unit]; !known {
				return nil, errors.New(`must be wei, or a number with wei, gwei, ether or sei, such as "0.5 ether"`)
			}
		} else if strings.Contains(text, ".") && !strings.ContainsAny(text, "eE") {
			// Even 1.0 is far more likely to mean a coin than a wei.
			return nil, errors.New(`has a decimal point, but without a unit it is wei; add one, as in "0.5 ether"`)
		}
	}
	wei, err := parseScaled(strings.TrimSpace(text), decimals)
	switch {
	case err != nil:
		return nil, err
	case wei.Sign() < 0:
		return nil, errors.New("is negative")
	case wei.BitLen() > call.MaxValueBits:
		return nil, fmt.Errorf("is more than %d bits of wei", call.MaxValueBits)
	case wei.Sign() == 0:
		wei = nil
	}
	return wei, nil
}

func parseData(v *value) ([]byte, error) {
	if v.kind == jsonString && v.text == "" {
		return nil, nil
	}
	return parseBytes(v)
}

func parseBytes(v *value) ([]byte, error) {
	digits, prefixed := cutHexPrefix(v.text)
	data, err := hex.DecodeString(digits)
	if !prefixed || err != nil {
		return nil, errors.New("must be 0x and an even number of hex digits")
	}
	return data, nil
}

// parseScaled reads a signed number and multiplies it by 10^decimals, exactly. The number may have
// an exponent, because JSON encoders write large numbers that way. A whole number may be in hex.
func parseScaled(text string, decimals uint8) (*big.Int, error) {
	digits, negative := strings.CutPrefix(text, "-")
	var (
		n   *big.Int
		err error
	)
	if hasHexPrefix(digits) && decimals == 0 {
		var ok bool
		if n, ok = parseDigits(digits); !ok {
			err = errors.New("is not a hex number")
		}
	} else {
		if strings.ContainsAny(digits, "eE") && !strings.Contains(digits, ",") {
			digits, _, _ = expandExponent(digits)
		}
		n, err = units.Parse(digits, decimals)
	}
	if err == nil && negative {
		n.Neg(n)
	}
	return n, err
}

// parseDigits reads an unsigned whole number, in decimal or after 0x.
func parseDigits(text string) (*big.Int, bool) {
	base := 10
	if digits, isHex := cutHexPrefix(text); isHex {
		text, base = digits, 16
	}
	if len(text) > longestNumber || strings.IndexFunc(text, isNotHex) >= 0 {
		return nil, false
	}
	return new(big.Int).SetString(text, base)
}

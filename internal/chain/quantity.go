package chain

import (
	"errors"
	"math/big"
	"strings"
)

// bigQuantity is a number in a node's reply. Unlike hexutil's types it allows leading zeros, and a bare
// JSON integer, both of which real nodes send.
type bigQuantity big.Int

var errNotAQuantity = errors.New("want a whole number of up to 256 bits")

func (q *bigQuantity) UnmarshalJSON(text []byte) error {
	const longest = 256
	digits, base := strings.ToLower(string(text)), 10
	if digits == "null" {
		return nil
	}
	if hex, ok := strings.CutPrefix(digits, `"0x`); ok {
		digits, base = strings.TrimSuffix(hex, `"`), 16
	}
	if len(digits) > longest || strings.ContainsAny(digits, "+-") {
		return errNotAQuantity
	}
	if n, ok := q.ToInt().SetString(digits, base); !ok || n.BitLen() > 256 {
		return errNotAQuantity
	}
	return nil
}

// ToInt returns the same number, and not a copy.
func (q *bigQuantity) ToInt() *big.Int { return (*big.Int)(q) }

// quantity is a bigQuantity that fits 64 bits.
type quantity uint64

func (q *quantity) UnmarshalJSON(text []byte) error {
	var n bigQuantity
	if err := n.UnmarshalJSON(text); err != nil || !n.ToInt().IsUint64() {
		return errors.New("want a whole number of up to 64 bits")
	}
	*q = quantity(n.ToInt().Uint64())
	return nil
}

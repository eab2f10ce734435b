// Package lane hands out ERC-4337 nonce lanes.
package lane

import (
	"cmp"
	"fmt"
	"math/big"
)

// Slot is a lane and a sequence on it. The chain lets at most one operation use it.
type Slot struct {
	Lane     uint64 `json:"lane"`
	Sequence uint64 `json:"sequence"`
}

// Nonce is the slot as the EntryPoint writes it.
func (s Slot) Nonce() *big.Int {
	nonce := new(big.Int).SetUint64(s.Lane)
	return nonce.Lsh(nonce, 64).Or(nonce, new(big.Int).SetUint64(s.Sequence))
}

// SlotOf splits a nonce. It reports false for lane 0 and for keys too wide to be one of our lanes.
func SlotOf(nonce *big.Int) (Slot, bool) {
	key := new(big.Int).Rsh(nonce, 64)
	if key.Sign() <= 0 || !key.IsUint64() {
		return Slot{}, false
	}
	sequence := new(big.Int).Sub(nonce, new(big.Int).Lsh(key, 64))
	return Slot{Lane: key.Uint64(), Sequence: sequence.Uint64()}, true
}

// Compare orders slots by lane, and then by sequence.
func (s Slot) Compare(other Slot) int {
	return cmp.Or(cmp.Compare(s.Lane, other.Lane), cmp.Compare(s.Sequence, other.Sequence))
}

func (s Slot) String() string { return fmt.Sprintf("lane %d, sequence %d", s.Lane, s.Sequence) }

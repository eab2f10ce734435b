package lane

import (
	"math"
	"math/big"
	"testing"
)

func TestNonceRoundTripsAtTheExtremes(t *testing.T) {
	for _, slot := range []Slot{{1, 0}, {1, math.MaxUint64}, {math.MaxUint64, 0}, {math.MaxUint64, math.MaxUint64}} {
		if got, ok := SlotOf(slot.Nonce()); !ok || got != slot {
			t.Errorf("SlotOf(%v) = %v, %v", slot, got, ok)
		}
	}
	if got := (Slot{Lane: 3, Sequence: 5}).Nonce().Text(16); got != "30000000000000005" {
		t.Errorf("nonce = 0x%s", got)
	}
}

func TestLaneZeroAndWideKeysAreNotOurs(t *testing.T) {
	for _, nonce := range []*big.Int{big.NewInt(7), new(big.Int).Lsh(big.NewInt(1), 128)} {
		if slot, ok := SlotOf(nonce); ok {
			t.Errorf("SlotOf(%v) = %v", nonce, slot)
		}
	}
}

func TestPoolGivesEachLaneOneOperationAndReusesTheLowest(t *testing.T) {
	var pool Pool
	pool.Grow([]uint64{4, 0, 9})
	take := func(want Slot) Slot {
		t.Helper()
		slot, ok := pool.Peek(2)
		if !ok || slot != want {
			t.Fatalf("Peek = %v, %v, want %v", slot, ok, want)
		}
		pool.Take(slot)
		return slot
	}
	first := take(Slot{1, 4})
	take(Slot{2, 0})
	if slot, ok := pool.Peek(2); ok {
		t.Fatalf("Peek passed its limit: %v", slot)
	}
	pool.Advance(first)
	take(Slot{1, 5})
	if slot, _ := pool.Peek(Max); slot != (Slot{3, 9}) || pool.Free() != 1 {
		t.Errorf("the untouched lane is %v, with %d free", slot, pool.Free())
	}
}

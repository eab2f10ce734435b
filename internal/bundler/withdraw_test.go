package bundler

import (
	"math/big"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/journal"
)

func TestWithdrawnRowsAreLeftToTheirFile(t *testing.T) {
	f := newFixture(t)
	// The first operation has the first two rows. One of those runs out of gas, and so is due another try.
	rows := slices.Concat(hits(0, 1), []Item{item("starved", hostileAt, hostile.PackBurnSetGas())}, hits(1, 5))
	var keys []journal.Key
	for i := range rows {
		rows[i].Run, rows[i].Call.Order, keys = 7, "k", append(keys, rows[i].Key)
	}
	e := f.open(Tuning{CallsPerOp: 2})
	f.beforeFirstSend(func(*types.Transaction) {
		f.transact(f.stranger, hostileAt, hostile.PackSetGasToBurn(big.NewInt(600_000)))
		e.Withdraw(keys)
		e.Add(1, hits(10, 1))
	})
	e.Add(0, rows)
	check(f.runUntil(e, Stats.Idle))

	f.wantHits(2)
	if waiting := f.journal.State().Waiting; len(waiting) != 1 || waiting[0].ID != "starved" || len(f.results) != 2 || e.Stats().Rows != 0 {
		t.Errorf("the journal has %+v waiting, the outcomes are %v, and %d rows are left", waiting, f.results, e.Stats().Rows)
	}
}

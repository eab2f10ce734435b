package bundler

import (
	"math/big"
	"slices"

	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/units"
)

// anyoneCanCarry also holds when the whole pool is dry, since smaller operations would not help.
func (e *Engine) anyoneCanCarry(c conditions, op *operation) bool {
	// Relayers that were refused count only if all were.
	richest, allRefused := new(big.Int), !slices.ContainsFunc(e.relayers, func(r *relayer) bool { return r.setbacks == 0 })
	for _, r := range e.relayers {
		if r.setbacks == 0 || allRefused {
			richest = units.Greater(richest, r.balance)
		}
	}
	tile := c.tileFor(richest)
	return tile.possible(leastCost(op.cost)) || tile.gasCap < hopelessAllowance
}

// withinReach reports whether the richest relayer could send a call alone, once nothing else is in
// flight. It also holds when there are funds for hardly any call, since none is then in another's way.
func (e *Engine) withinReach(t *ticket) bool {
	c := e.flow().conditions
	c.funds = new(big.Int).Add(e.balance, e.deposit)
	tile := c.tileFor(slices.MaxFunc(e.relayers, func(a, b *relayer) int { return a.balance.Cmp(b.balance) }).balance)
	var newLane lane.Pool
	newLane.Grow([]uint64{0})
	return min(tile.gasCap, tile.prefundCap) < hopelessAllowance || e.packing.newDraft(tile, &newLane, 0).add(t)
}

// recall queues those of the calls set aside that are cancelled or may go, and returns the rest.
func (e *Engine) recall(aside []*ticket, mayGo func(*ticket) bool) []*ticket {
	return slices.DeleteFunc(aside, func(t *ticket) bool {
		leaves := t.done || mayGo(t)
		if leaves {
			e.backlog.putBack(t)
		}
		return leaves
	})
}

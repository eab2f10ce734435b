package bundler

import (
	"math/big"
	"slices"

	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/units"
)

// anyoneCanCarry also holds when the whole pool is dry, since smaller operations would not help.
func (e *Engine) anyoneCanCarry(c packing.Conditions, op *operation) bool {
	// Relayers that were refused count only if all were.
	richest, allRefused := new(big.Int), !slices.ContainsFunc(e.relayers, func(r *relayer) bool { return r.setbacks == 0 })
	for _, r := range e.relayers {
		if r.setbacks == 0 || allRefused {
			richest = units.Greater(richest, r.balance)
		}
	}
	tile := c.BudgetFor(richest)
	return tile.CanSend(op.cost.SmallestBundle()) || tile.RelayerIsDry()
}

// withinReach reports whether the richest relayer could send a call alone, once nothing else is in
// flight. It also holds when there are funds for hardly any call, since none is then in another's way.
func (e *Engine) withinReach(t *pendingCall) bool {
	c := e.flow().Conditions
	c.Funds = new(big.Int).Add(e.balance, e.deposit)
	tile := c.BudgetFor(slices.MaxFunc(e.relayers, func(a, b *relayer) int { return a.balance.Cmp(b.balance) }).balance)
	return tile.RelayerIsDry() || tile.AccountIsDry() || e.packer.CanSendAlone(t.Candidate, tile)
}

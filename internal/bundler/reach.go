package bundler

import (
	"math/big"

	"github.com/sei-lanes/lanes/internal/packing"
)

// anyoneCanCarry also holds when the whole pool is dry, since smaller operations would not help.
func (e *Engine) anyoneCanCarry(c packing.Conditions, op *operation) bool {
	tile := c.BudgetFor(e.relayers.working().highestBalance())
	return tile.CanSend(op.cost.SmallestBundle()) || tile.RelayerIsDry()
}

// withinReach reports whether the richest relayer could send a call alone, once nothing else is in
// flight. It also holds when there are funds for hardly any call, since none is then in another's way.
func (e *Engine) withinReach(t *pendingCall) bool {
	c := e.flow().Conditions
	c.Funds = new(big.Int).Add(e.view.funds.balance, e.view.funds.deposit)
	tile := c.BudgetFor(e.relayers.highestBalance())
	return tile.RelayerIsDry() || tile.AccountIsDry() || e.packer.CanSendAlone(t.Candidate, tile)
}

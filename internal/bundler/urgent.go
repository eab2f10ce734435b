package bundler

import (
	"math/big"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/units"
)

// An urgent call is one with high priority. It is simulated apart from the backlog, goes first in the next
// bundle, and that bundle goes first in the next block.

const (
	// reserveLasts is how long after an urgent call a relayer is kept free for the next.
	reserveLasts = time.Minute
	// With fewer relayers than this, keeping one free would leave blocks empty.
	leastRelayersForReserve = 4
)

func (c *pendingCall) urgent() bool { return c.Call != nil && c.Call.Urgent }

func (q *callQueue) hasUrgentReady() bool { return len(q.ready[priorityUrgent]) > 0 }

// urgentLoad counts the simulations of urgent calls, and the gas of those that are simulating or ready.
func (q *callQueue) urgentLoad() (simulations int, gas uint64) {
	for _, sim := range q.simulations {
		if sim.calls[0].urgent() {
			simulations, gas = simulations+1, gas+sim.guessedGas
		}
	}
	for _, s := range q.ready[priorityUrgent] {
		gas += s.gas
	}
	return simulations, gas
}

// reservesRelayer reports whether the one free relayer must wait for an urgent call.
func (s *state) reservesRelayer(c *capacity, now time.Time) bool {
	if c.usable < leastRelayersForReserve || now.Sub(s.calls.lastUrgent) > reserveLasts {
		return false
	}
	carrying := s.relayers.where(func(r *relayer) bool { return r.attempt != nil })
	return uint64(len(carrying))+1 >= c.usable
}

func (a *bundleAttempt) isUrgent() bool {
	return slices.ContainsFunc(a.ops, func(op *operation) bool { return len(op.pending) > 0 && op.pending[0].urgent() })
}

func (p relayerPool) anyUrgent() bool {
	return slices.ContainsFunc(p, func(r *relayer) bool { return r.attempt != nil && r.attempt.isUrgent() })
}

// aheadOfOurOwn raises a price by one wei. Blocks are filled by price, so that passes the engine's other bundles.
func aheadOfOurOwn(price fees.Price, limit *big.Int) fees.Price {
	one := big.NewInt(1)
	highest := units.Lesser(new(big.Int).Add(price.Cap, one), limit)
	return fees.Price{Cap: highest, Tip: units.Lesser(new(big.Int).Add(price.Tip, one), highest)}
}

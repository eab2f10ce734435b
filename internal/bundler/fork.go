package bundler

import (
	"context"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
)

// How old the gas schedule may be when calls are signed, and when signed operations are sent again. It is
// measured only beside such work, so an idle engine never asks.
const (
	gasAgeAsUsual   = time.Minute
	gasAgeInTrouble = 2 * time.Second
)

// gasAgeFor is how old the gas schedule may be for a simulation. A call that came back from the chain with
// no outcome may have met a fork, and has few tries left. So the schedule must be newer than its return.
func gasAgeFor(sim *simulation) time.Duration { return min(gasAgeAsUsual, time.Since(sim.lastReturn)) }

// checkGasPrices measures the gas schedule if it is older than maxAge, and fails with errSurprised if a fork
// has changed it. The reload then simulates every unsigned call again, and sizes the bundles of signed
// operations by the new prices. An operation that can no longer pass validation is voided as any other is.
func (e *Engine) checkGasPrices(ctx context.Context, maxAge time.Duration) error {
	if err := e.cfg.Chain.MeasureGas(ctx, maxAge); err != nil {
		e.noteTrouble(ctx, "measure the gas schedule", err)
	}
	var before chain.GasPrices
	e.store.locked(func(s *state, _ time.Time) { before = s.gasPrices })
	if e.cfg.Chain.Limits().Schedule.GasPrices == before {
		return nil
	}
	if ctx.Err() == nil {
		e.cfg.Logger.InfoContext(ctx, "the chain's gas schedule has changed")
	}
	return errSurprised
}

// learnCharging sees from a bundle's receipt whether the chain charges the gas limit. Every limit has gas
// to spare, so a bundle that succeeded cannot have used it all. It returns the records that tell later runs.
func (e *Engine) learnCharging(proof blockProof) []journal.Record {
	for _, tx := range proof.ours {
		if receipt, found := proof.receipts.in(proof.block, tx.hash); found && receipt.Succeeded {
			byLimit := receipt.GasUsed == tx.gasLimit
			if e.cfg.Chain.LearnCharging(byLimit); byLimit != e.cfg.Journal.ChargesLimit() {
				return []journal.Record{{ChargesLimit: &byLimit}}
			}
		}
	}
	return nil
}

package bundler

import (
	"context"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/packing"
)

// How old the gas schedule may be when calls are signed, and when signed operations are sent again. It is
// measured only beside such work, so an idle engine never asks.
const (
	gasAgeAsUsual   = time.Minute
	gasAgeInTrouble = 2 * time.Second
)

// gasAgeFor is how old the gas schedule may be for some calls. One that failed to run or ran out of gas
// may have met a fork, and has few tries left.
func gasAgeFor(candidates []packing.Candidate) time.Duration {
	if slices.ContainsFunc(candidates, func(c packing.Candidate) bool { return c.Strikes > 0 || c.RanOutOf > 0 }) {
		return 0
	}
	return gasAgeAsUsual
}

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
// to spare, so a bundle that succeeded cannot have used it all.
func (e *Engine) learnCharging(m minedBundle, receipt chain.Receipt) {
	if receipt.Succeeded {
		e.cfg.Chain.LearnCharging(receipt.GasUsed == m.gasLimit)
	}
}

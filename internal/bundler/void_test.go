package bundler

import (
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/userop"
)

func TestWhichSetbacksVoidAnOperation(t *testing.T) {
	const tight, roomy = 500_000, 5_000_000 // around the operation's million gas
	failed := setback{kind: bundleFailed}
	for name, c := range map[string]struct {
		calls          int
		setbacks       []setback
		voided, strike bool
	}{
		"cancelled":                         {1, []setback{{kind: callsCancelled}}, true, false},
		"another delegate":                  {1, []setback{{kind: otherDelegate}}, true, false},
		"too large":                         {1, []setback{{kind: tooLargeToSend}}, true, true},
		"invalid":                           {1, []setback{{kind: validationFailed}}, true, true},
		"three failed bundles":              {1, []setback{failed, failed, failed}, false, false},
		"four failed bundles":               {1, []setback{failed, failed, failed, {kind: nonceUsedWithoutProof}}, true, true},
		"its slot seems used":               {1, []setback{{kind: slotSeemsUsed}}, false, false},
		"the first reason stands":           {1, []setback{{kind: callsCancelled}, {kind: validationFailed}}, true, false},
		"crowded out, and larger than room": {2, []setback{{kind: crowdedOut, room: tight, bundleOps: 2}}, true, false},
		"crowded out, with only one call":   {1, []setback{{kind: crowdedOut, room: tight, bundleOps: 2}}, false, false},
		"crowded out, and fitting alone":    {2, []setback{{kind: crowdedOut, room: roomy, bundleOps: 2}}, false, false},
		"crowded out, though already alone": {2, []setback{{kind: crowdedOut, room: roomy, bundleOps: 1}}, true, false},
		"crowded out, by its own spare gas": {2, []setback{failed, {kind: crowdedOut, room: roomy, bundleOps: 1}}, false, false},
	} {
		signed := userop.Op{CallGas: 1_000_000}
		op := &operation{Operation: journal.Operation{Op: signed}, pending: make([]*pendingCall, c.calls), cost: packing.WorstCase(&signed, chain.GasSchedule{GasPrices: chain.PraguePrices()})}
		for _, s := range c.setbacks {
			op.handleSetback(s, time.Unix(1, 0))
		}
		if op.needsVoidRecord() != c.voided || op.voidReason.strike != c.strike {
			t.Errorf("%s: voided is %v, and strike is %v", name, op.needsVoidRecord(), op.voidReason.strike)
		}
	}
}

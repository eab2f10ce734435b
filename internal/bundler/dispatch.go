package bundler

import (
	"context"
	"math/big"
	"time"

	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/units"
)

const (
	// Each bundle costs a little gas, and each one's unused limit wastes a little more.
	mostBundlesPerBlock = 4
)

// flow is how much to keep in flight.
type flow struct {
	packing.Conditions
	inFlight uint64 // the gas that the relayers carry now
	window   uint64 // and may carry
}

func (e *Engine) flow() flow {
	f := flow{Conditions: packing.Conditions{
		Limits:       e.cfg.Chain.Limits(),
		PacksByLimit: e.info.PacksByLimit,
		Market:       e.view.market(),
		Ceiling:      e.cfg.Ceiling,
		BumpPercent:  e.cfg.Tuning.BumpPercent,
		Usage:        e.view.pace.usage(),
		GasPerByte:   e.view.pace.gasPerByte,
	}}
	rate := f.Market.Rate()
	f.inFlight = e.relayers.gasInFlight()
	usable := e.relayers.countUsable(rate, f.Limits.BlockGas/16)
	cycle := e.view.cycle()
	f.Room = e.view.pace.room(f.Limits.BlockGas)
	f.BundlesPerBlock = min(max(usable/cycle, 1), mostBundlesPerBlock)
	f.Relayers = usable / e.view.confirmations
	f.window = f.Room * (cycle + 1)
	f.Funds = units.Minus(new(big.Int).Add(e.view.funds.balance, e.view.funds.deposit), units.Times(rate, f.inFlight))
	if e.view.pace.nearCeiling(f.Market, f.Ceiling, cycle+1) {
		// Under half full, a block lowers the base fee. Stopping at the ceiling instead would be for
		// good on a chain that makes no empty blocks.
		f.Room, f.BundlesPerBlock = min(f.Room, f.Limits.BlockGas*7/16), 1
		f.window = f.Room / 2
	}
	return f
}

// advance starts all the work that the state allows.
func (e *Engine) advance() {
	// Relayers that one block has freed are served together, in their order and not the scheduler's.
	if e.relayers.anyReturning(time.Now()) {
		return
	}
	now := time.Now()
	f := e.flow()
	e.obstacle = NoObstacle
	switch {
	case !e.view.funds.delegated:
		e.obstacle = DelegateChanged
	case f.Market.Rate().Cmp(f.Ceiling) > 0:
		e.obstacle = AboveCeiling
	default:
		e.dispatch(&f, now)
	}
	if e.view.funds.delegated && !e.draining {
		for _, sim := range e.calls.startSimulations(simulationDemand{
			totalGas: f.window - min(f.inFlight, f.window) + 2*f.Room, gasEach: e.trialShare(f),
			callsPerOp: e.cfg.Tuning.CallsPerOp, safeBlock: e.view.safeBlock(), limits: f.Limits,
		}) {
			e.spawn(func(ctx context.Context) error { return e.simulate(ctx, sim) })
		}
	}
	if e.ops.wantsMoreLanes(e.cfg.Tuning.Lanes) {
		e.auditSoon.ring()
	}
	e.reportObstacle()
}

// trialShare is the gas to simulate at once. A little under a bundle's puts the start of a
// simulation in every pack, so that each counts the first, cold use of the slots that its calls share.
func (e *Engine) trialShare(f flow) uint64 {
	if e.calls.onlyOneOrderKey() {
		return f.Room
	}
	return f.Room / f.BundlesPerBlock * 7 / 8
}

// dispatch gives a bundle to each free relayer. Signed operations go before new calls.
func (e *Engine) dispatch(f *flow, now time.Time) {
	for _, r := range e.relayers {
		if len(e.ops.unassigned) == 0 && (!e.calls.hasReady() || e.draining) {
			return
		}
		if r.stage(now) != relayerFree {
			continue
		}
		tile := f.BudgetFor(r.balance)
		t := e.regroup(tile, now)
		if t == nil && !e.draining && f.inFlight < f.window {
			t = e.compose(tile, f.inFlight, now)
		}
		if t != nil {
			r.setPrice(t, tile)
			r.start(t, now)
			f.inFlight += t.cost.Expected()
		}
	}
	if f.inFlight > 0 {
		e.obstacle = NoObstacle
	}
}

// regroup bundles operations that were signed before and are in no relayer's hands.
func (e *Engine) regroup(tile packing.BundleBudget, now time.Time) *bundleAttempt {
	t := &bundleAttempt{simulateFirst: true}
	e.ops.assign(now, func(op *operation) bool {
		if op.voiding == notVoided && !e.anyoneCanCarry(tile.Conditions, op) {
			op.handleSetback(setback{kind: tooLargeToSend}, now)
		}
		if op.needsVoidRecord() && op.Void == nil {
			empty := e.packer.EmptyOp(op.slot(), e.view.market(), e.cfg.Ceiling)
			op.cost = packing.WorstCase(&empty)
		}
		total := t.cost.With(op.cost)
		switch {
		case len(t.ops) == 0 && !tile.CanSend(op.cost.SmallestBundle()):
			e.obstacle = RelayersDry
			return false
		case len(t.ops) > 0 && (!tile.Fits(total) || len(t.ops) == e.cfg.Tuning.OpsPerBundle || op.travelsAlone() || t.ops[0].travelsAlone()):
			return false
		}
		t.ops, t.cost = append(t.ops, op), total
		return true
	})
	if len(t.ops) == 0 {
		return nil
	}
	return t
}

// compose drafts a bundle of new operations from the simulated calls.
func (e *Engine) compose(tile packing.BundleBudget, inFlight uint64, now time.Time) *bundleAttempt {
	if !e.calls.worthPacking(tile.Room / tile.BundlesPerBlock) {
		return nil
	}
	if !e.ops.hasFreeLane(e.cfg.Tuning.Lanes) {
		return nil
	}
	if inFlight == 0 && e.calls.onlyOneOrderedSegment() {
		tile.BundlesPerBlock = 1 // one order key has the block to itself
	}
	deposit := fees.GasFor(units.Minus(e.view.funds.deposit, units.Times(tile.Market.Rate(), inFlight)), tile.Ceiling)
	if e.view.funds.deposit.Sign() > 0 {
		deposit = max(deposit, 1) // each bundle's change keeps the slot in use
	}
	d := e.packer.NewBundle(tile, &e.ops.lanes, deposit)
	calls := e.calls.pack(d, e.withinReach, now)
	if d.Empty() {
		if e.calls.hasReady() {
			e.obstacle = RelayersDry
			if tile.LimitedByAccount() {
				e.obstacle = AccountDry
			}
		}
		return nil
	}

	e.view.pace.gasPerByte = d.Cost().Expected() / d.Cost().Size()
	// A verification limit that the user set is tried out before any gas is spent on it.
	t := &bundleAttempt{cost: d.Cost(), simulateFirst: e.cfg.Tuning.VerificationGas > 0 && e.totals.Operations == 0}
	for _, packed := range d.Operations() {
		op := &operation{
			Operation: journal.Operation{Op: packed.Op, Delegate: e.cfg.Delegate, After: e.view.cursor.Number},
			pending:   calls[:packed.Calls], cost: packed.Cost, draftedAt: now,
		}
		calls = calls[packed.Calls:]
		op.Hash = e.domain.Hash(&op.Op)
		for _, c := range op.pending {
			op.Calls = append(op.Calls, journal.SignedCall{Ref: c.Ref, Final: c.Need.Final})
		}
		e.ops.add(op)
		t.ops = append(t.ops, op)
	}
	return t
}

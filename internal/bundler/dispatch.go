package bundler

import (
	"math/big"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/units"
)

const (
	// lookAhead is how many calls that do not fit are passed over to fill the end of a bundle.
	lookAhead = 32
	// A simulation older than this says little about the chain.
	staleAfter = time.Minute
)

func (e *Engine) market() fees.Market { return fees.Market{Fees: e.fees, BaseFee: e.head.BaseFee} }

// flow is how much to keep in flight.
type flow struct {
	conditions
	inFlight uint64 // the gas that the relayers carry now
	window   uint64 // and may carry
}

func (e *Engine) flow() flow {
	f := flow{conditions: conditions{
		limits:       e.cfg.Chain.Limits(),
		packsByLimit: e.info.PacksByLimit,
		market:       e.market(),
		ceiling:      e.cfg.Ceiling,
		bumpPercent:  e.cfg.Tuning.BumpPercent,
		yield:        e.pace.yield(),
		gasPerByte:   e.pace.gasPerByte,
	}}
	rate := f.market.Rate()
	var usable uint64
	for _, r := range e.relayers {
		if r.trip != nil {
			f.inFlight += r.trip.cost.expected()
		}
		if r.setbacks == 0 && fees.GasFor(r.balance, rate) > f.limits.BlockGas/16 {
			usable++
		}
	}
	cycle := e.pace.cycle(e.confirmations)
	f.room = e.pace.room(f.limits.BlockGas)
	f.bundles = min(max(usable/cycle, 1), mostBundlesPerBlock)
	f.relayers = usable / e.confirmations
	f.window = f.room * (cycle + 1)
	f.funds = units.Minus(new(big.Int).Add(e.balance, e.deposit), units.Times(rate, f.inFlight))
	if e.pace.nearCeiling(f.market, f.ceiling, cycle+1) {
		// Under half full, a block lowers the base fee. Stopping at the ceiling instead would be for
		// good on a chain that makes no empty blocks.
		f.room, f.bundles = min(f.room, f.limits.BlockGas*7/16), 1
		f.window = f.room / 2
	}
	return f
}

// advance starts all the work that the state allows.
func (e *Engine) advance() {
	// Relayers that one block has freed are served together, in their order and not the scheduler's.
	if slices.ContainsFunc(e.relayers, func(r *relayer) bool { return r.trip != nil && r.trip.ended && r.trip.sending }) {
		return
	}
	now := time.Now()
	f := e.flow()
	e.obstacle = NoObstacle
	switch {
	case !e.delegated:
		e.obstacle = DelegateChanged
	case f.market.Rate().Cmp(f.ceiling) > 0:
		e.obstacle = AboveCeiling
	default:
		e.dispatch(&f, now)
	}
	if e.delegated && !e.draining {
		e.startTrials(f.window-min(f.inFlight, f.window)+2*f.room, e.trialShare(f))
	}
	if e.wantsLanes() {
		e.auditSoon.ring()
	}
	e.reportObstacle()
}

// trialShare is the gas to simulate at once. A little under a bundle's puts the start of a
// simulation in every pack, so that each counts the first, cold use of the slots that its calls share.
func (e *Engine) trialShare(f flow) uint64 {
	if e.backlog.onlyOneKey(len(e.tickets)) {
		return f.room
	}
	return f.room / f.bundles * 7 / 8
}

// dispatch gives a bundle to each free relayer. Signed operations go before new calls.
func (e *Engine) dispatch(f *flow, now time.Time) {
	for _, r := range e.relayers {
		if len(e.loose) == 0 && (e.readyGas == 0 || e.draining) {
			return
		}
		if r.trip != nil || now.Before(r.restUntil) {
			continue
		}
		tile := f.tileFor(r.balance)
		t := e.regroup(tile, now)
		if t == nil && !e.draining && f.inFlight < f.window {
			t = e.compose(tile, f.inFlight, now)
		}
		if t != nil {
			e.depart(r, t, tile)
			f.inFlight += t.cost.expected()
		}
	}
	if f.inFlight > 0 {
		e.obstacle = NoObstacle
	}
}

// regroup bundles operations that were signed before and are in no relayer's hands.
func (e *Engine) regroup(tile tile, now time.Time) *trip {
	t := &trip{vet: true}
	e.loose = slices.DeleteFunc(e.loose, func(op *operation) bool {
		if op.doubted || now.Before(op.notYet) {
			return false
		}
		if op.abandoned == "" && !e.anyoneCanCarry(tile.conditions, op) {
			op.abandon("it no longer fits what a relayer can send")
		}
		if op.abandoned != "" && op.Void == nil {
			empty := e.emptyOp(op.slot())
			op.cost = worstCase(&empty)
		}
		total := t.cost.with(op.cost)
		switch {
		case len(t.ops) == 0 && !tile.possible(leastCost(op.cost)):
			e.obstacle = RelayersDry
			return false
		case len(t.ops) > 0 && (!tile.fits(total) || len(t.ops) == e.cfg.Tuning.OpsPerBundle || op.travelsAlone() || t.ops[0].travelsAlone()):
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

// leastCost is the smallest bundle that could run a signed operation. Whether the account can pay
// its prefund is for the EntryPoint to say.
func leastCost(op opCost) bundleCost {
	op.gas, op.slack, op.prefund = min(op.gas, wrapping(op.bytes)+op.callGas), 0, 0
	return bundleCost{}.with(op)
}

// compose drafts a bundle of new operations from the simulated calls.
func (e *Engine) compose(tile tile, inFlight uint64, now time.Time) *trip {
	// A relayer is tied up for as long by a small bundle as by a full one, so one waits for calls
	// that are about to be ready. A few calls never wait for company that may not come.
	share := tile.room / tile.bundles
	if e.readyGas == 0 || e.readyGas < share && e.trialGas >= share/2 {
		return nil
	}
	if _, free := e.lanes.Peek(e.cfg.Tuning.Lanes); !free {
		return nil
	}
	if inFlight == 0 && len(e.ordered) == 1 && len(e.alone)+len(e.unordered) == 0 && e.trials == 0 {
		tile.bundles = 1 // one order key has the block to itself
	}
	deposit := fees.GasFor(units.Minus(e.deposit, units.Times(tile.market.Rate(), inFlight)), tile.ceiling)
	if e.deposit.Sign() > 0 {
		deposit = max(deposit, 1) // each bundle's change keeps the slot in use
	}
	d := e.packing.newDraft(tile, &e.lanes, deposit)
	e.ordered = e.fill(d, e.ordered, now)
	e.alone = e.fill(d, e.alone, now)
	e.unordered = e.fill(d, e.unordered, now)
	if len(d.ops) == 0 {
		if e.readyGas > 0 {
			e.obstacle = RelayersDry
			if tile.prefundCap < tile.gasCap {
				e.obstacle = AccountDry
			}
		}
		return nil
	}

	e.pace.gasPerByte = d.cost().expected() / d.cost().size()
	// A verification limit that the user set is tried out before any gas is spent on it.
	t := &trip{cost: d.cost(), vet: e.cfg.Tuning.VerificationGas > 0 && e.totals.Operations == 0}
	for i := range d.ops {
		drafted := &d.ops[i]
		op := &operation{
			Operation: journal.Operation{Op: d.seal(drafted), Delegate: e.cfg.Delegate, After: e.cursor.Number},
			tickets:   drafted.tickets, cost: drafted.cost, drafted: now,
		}
		op.Hash = e.domain.Hash(&op.Op)
		for _, ticket := range op.tickets {
			op.Calls = append(op.Calls, ticket.passenger())
		}
		e.track(op)
		t.ops = append(t.ops, op)
	}
	return t
}

// fill moves segments into a draft and returns the rest. What is left of a segment that was cut
// goes back to be simulated once the first part has settled.
func (e *Engine) fill(d *draft, ready []segment, now time.Time) []segment {
	var passed []segment
	next := 0
	for ; next < len(ready) && len(passed) < lookAhead; next++ {
		s := ready[next]
		s.tickets = e.dropDone(s.tickets)
		if len(s.tickets) > 0 && now.Sub(s.at) < staleAfter {
			switch added := d.addSegment(s.tickets); {
			case added > 0:
				s.tickets = s.tickets[added:]
			case len(d.ops) > 0 || e.withinReach(s.tickets[0]):
				passed = append(passed, s)
				continue
			default:
				e.dear, s.tickets = append(e.dear, s.tickets[0]), s.tickets[1:]
			}
		}
		e.readyGas -= s.gas
		e.putBack(s.tickets)
	}
	rest := next - len(passed)
	copy(ready[rest:], passed)
	clear(ready[:rest])
	return ready[rest:]
}

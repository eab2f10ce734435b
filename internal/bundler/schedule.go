package bundler

import (
	"cmp"
	"time"

	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/units"
)

// Each bundle has a fixed cost, and the unused end of its gas limit wastes a little of the block.
const mostBundlesPerBlock = 4

// work is what the scheduler wants started, besides the attempts that it hands to relayers.
type work struct {
	simulations []*simulation
	audit       bool
	hasCutoffs  bool
	newObstacle error // to log
}

// capacity is how much the engine may send now.
type capacity struct {
	packing.Conditions
	usable   uint64 // relayers
	inFlight uint64 // the gas that the relayers are carrying
	window   uint64 // the most that they should carry
}

func (s *state) capacity() capacity {
	view, cycle, inFlight := &s.view, s.view.cycle(), s.relayers.gasInFlight()
	rate, blockGas := view.market().Rate(), view.limits.BlockGas
	usable := s.relayers.countUsable(rate, blockGas/16)
	c := capacity{usable: usable, inFlight: inFlight, Conditions: packing.Conditions{
		Limits:          view.limits,
		PacksByLimit:    s.packsByLimit,
		Market:          view.market(),
		Ceiling:         s.ceiling,
		BumpPercent:     s.tuning.BumpPercent,
		Funds:           units.Minus(view.funds.total(), units.Times(rate, inFlight)),
		Room:            view.pace.room(blockGas),
		BundlesPerBlock: min(max(usable/cycle, 1), mostBundlesPerBlock),
		Relayers:        usable / view.confirmations,
		Usage:           view.pace.usage(),
		GasPerByte:      view.pace.gasPerByte,
	}}
	c.window = c.Room * (cycle + 1)
	return c
}

// schedule runs after every update. It gives bundles to free relayers, and returns the other work
// that the state now allows.
func (s *state) schedule(now time.Time) work {
	w := work{audit: s.auditWanted, hasCutoffs: len(s.calls.cutoffs) > 0}
	s.auditWanted = false
	// One block can free several relayers. Waiting for them all means that they are served in the
	// pool's order, and not in the order that their goroutines happen to wake. A view that is out of date is
	// about to be replaced.
	if s.relayers.anyReturning(now) || s.view.outOfDate {
		return w
	}

	s.noteIncluded()
	c := s.capacity()
	c.PackGas = s.sizer.packGas(now)
	var obstacle Obstacle
	switch {
	case !s.view.funds.delegated:
		obstacle = DelegateChanged
	case c.Market.Rate().Cmp(s.ceiling) > 0:
		obstacle = AboveCeiling
	default:
		obstacle = s.dispatch(&c, now)
	}
	if s.view.funds.delegated && s.mayStartCalls(now) {
		w.simulations = s.calls.startSimulations(s.demandFor(c, now))
	}
	w.audit = w.audit || s.ops.wantsMoreLanes(s.tuning.Lanes) || s.wantsClaim()
	if s.progress.sawObstacle(obstacle, s.busy(), now) {
		w.newObstacle = s.waitingFor(now)
	}
	return w
}

// mayStartCalls reports whether unsigned calls may move towards being signed.
func (s *state) mayStartCalls(now time.Time) bool {
	return !s.draining && !s.paused && s.calls.untilCutoff(now) > 0
}

// demandFor keeps enough calls simulated to fill the window, and two blocks more.
func (s *state) demandFor(c capacity, now time.Time) simulationDemand {
	if usual := s.throttle().Usual(); usual < c.Room {
		// Calls that were simulated for full blocks would go stale while they waited.
		c.window, c.BundlesPerBlock, c.Room = c.window/c.Room*usual, usual*c.BundlesPerBlock/c.Room+1, usual
	}
	// A simulation is a little smaller than a bundle, so every pack includes the start of one. Each pack
	// then counts the first, cold use of the slots that its calls share.
	each := c.Room / c.BundlesPerBlock * 7 / 8
	if s.calls.onlyOneOrderKey() {
		each = c.Room
	}
	return simulationDemand{
		totalGas: c.window - min(c.inFlight, c.window) + 2*c.Room, gasEach: s.sizer.simulationGas(each, now),
		callsPerOp: s.tuning.CallsPerOp, safeBlock: s.view.safeBlock(), limits: c.Limits, market: c.Market,
	}
}

// dispatch gives a bundle to each free relayer. Operations that are already signed go before new calls.
// It returns what kept a relayer from sending, if that leaves nothing in flight.
func (s *state) dispatch(c *capacity, now time.Time) (obstacle Obstacle) {
	for _, r := range s.relayers.inOrderOfWork() {
		if len(s.ops.unassigned) == 0 && (!s.calls.hasReady() || !s.mayDraft(now)) {
			return obstacle
		}
		if r.stage(now) != relayerFree {
			continue
		}
		budget := c.BudgetFor(r.balance)
		attempt, blocked := s.bundleSignedOps(budget, now)
		obstacle = cmp.Or(blocked, obstacle)
		if attempt == nil && s.mayDraft(now) {
			if allowed, mayGo := s.budgetForNewCalls(budget, c, now); mayGo {
				attempt, blocked = s.bundleNewCalls(allowed, c.inFlight, now)
				obstacle = cmp.Or(blocked, obstacle)
			}
		}
		if attempt != nil {
			r.setPrice(attempt, budget)
			r.start(attempt, now)
			c.inFlight += attempt.cost.Expected()
		}
	}
	if c.inFlight > 0 {
		return NoObstacle
	}
	return obstacle
}

// budgetForNewCalls narrows a relayer's budget to what the pace allows. It reports false if the relayer should wait.
func (s *state) budgetForNewCalls(budget packing.BundleBudget, c *capacity, now time.Time) (packing.BundleBudget, bool) {
	allowed := s.throttle().Allowed(c.window/c.Room + 1)
	throttled, worthIt := budget.Throttled(allowed, s.gasAwaitingBlock(now))
	if !s.calls.hasUrgentReady() {
		return throttled, worthIt && c.inFlight < c.window && !s.reservesRelayer(c, now)
	}
	if !worthIt {
		throttled, _ = budget.Throttled(min(allowed, s.calls.ready[priorityUrgent][0].gas), 0)
	}
	return throttled, true
}

// bundleSignedOps makes a bundle of operations that no relayer is carrying. It returns nil if none can go.
func (s *state) bundleSignedOps(budget packing.BundleBudget, now time.Time) (_ *bundleAttempt, obstacle Obstacle) {
	a := &bundleAttempt{simulateFirst: true}
	s.ops.assign(now, func(op *operation) bool {
		s.voidIfUnderpaying(op, now)
		s.voidIfTooLarge(op, budget.Conditions, now)
		if op.needsVoidRecord() && op.Void == nil {
			op.priceAsVoid(s.emptyOp(op))
		}
		switch {
		case len(a.ops) == 0 && !budget.CanSend(op.cost.SmallestBundle()):
			obstacle = RelayersDry
			return false
		case len(a.ops) > 0 && (!budget.Fits(a.cost.With(op.cost)) || len(a.ops) == s.tuning.OpsPerBundle || op.travelsAlone() || a.ops[0].travelsAlone()):
			return false
		}
		a.add(op)
		return true
	})
	if len(a.ops) == 0 {
		return nil, obstacle
	}
	return a, obstacle
}

// voidIfTooLarge voids an operation that cannot be sent. That counts against its calls only if the
// cause is not a limit that an endpoint may yet lift.
func (s *state) voidIfTooLarge(op *operation, conditions packing.Conditions, now time.Time) {
	if !s.tooLargeToSend(op, conditions) {
		return
	}
	cause := setback{kind: overtaken, reason: "the node refused a transaction of its size"}
	if conditions.Limits = conditions.Limits.Firm(); s.tooLargeToSend(op, conditions) {
		cause = setback{kind: tooLargeToSend}
	}
	op.handleSetback(cause, now)
}

// tooLargeToSend reports that even the richest working relayer cannot send an operation. It is false
// if that relayer is dry, because smaller operations would then be no better.
func (s *state) tooLargeToSend(op *operation, conditions packing.Conditions) bool {
	best := conditions.BudgetFor(s.relayers.working().highestBalance())
	return !best.CanSend(op.cost.SmallestBundle()) && !best.RelayerIsDry()
}

// bundleNewCalls packs ready calls into new operations. It returns nil if none should or can go.
func (s *state) bundleNewCalls(budget packing.BundleBudget, inFlight uint64, now time.Time) (*bundleAttempt, Obstacle) {
	if !s.calls.worthPacking(budget.FullGas()) || !s.ops.hasFreeLane(s.tuning.Lanes) {
		return nil, NoObstacle
	}
	if inFlight == 0 && s.calls.onlyOneOrderedSegment() {
		budget.BundlesPerBlock = 1 // one order key has the block to itself
	}
	deposit := s.view.funds.deposit
	depositGas := fees.GasFor(units.Minus(deposit, units.Times(budget.Market.Rate(), inFlight)), s.ceiling)
	if deposit.Sign() > 0 {
		// Refunds keep the deposit above zero, so do not budget for a new storage slot.
		depositGas = max(depositGas, 1)
	}
	bundle := s.ops.newBundle(s.packer, s.writer.claim, budget, depositGas)
	calls, held := s.calls.pack(bundle, s.canAfford, now)
	switch {
	case !bundle.Empty():
	case !s.calls.hasReady() || held > 0:
		return nil, NoObstacle
	case budget.LimitedByAccount():
		return nil, AccountDry
	default:
		return nil, RelayersDry
	}

	s.view.sawBundleMade(bundle.Cost())
	// A verification limit that the user set is tried out before any gas is spent on it.
	a := &bundleAttempt{simulateFirst: s.tuning.VerificationGas > 0 && s.progress.totals.Operations == 0}
	for _, packed := range bundle.Operations() {
		op := draftOperation(packed, calls[:packed.Calls], s.domain, s.view.cursor.Number, now)
		calls = calls[packed.Calls:]
		s.ops.add(op)
		a.add(op)
	}
	return a, NoObstacle
}

// worthAnotherTry reports whether a call that was set aside should be measured again. Either it can now be
// paid for, or its allowance was made before the node showed a lower cap on a transaction's gas.
func (s *state) worthAnotherTry(c *pendingCall) bool {
	return s.canAfford(c) || c.Need.Allowance > packing.LargestAllowance(s.capacity().Limits.Firm(), packing.DataBytes(c.Call))
}

// canAfford reports whether the richest relayer could send a call alone, with nothing else in flight.
// It is also true if that relayer or the account is dry, because the call then holds up no other.
func (s *state) canAfford(c *pendingCall) bool {
	conditions := s.capacity().Conditions
	conditions.Funds = s.view.funds.total()
	best := conditions.BudgetFor(s.relayers.highestBalance())
	return best.RelayerIsDry() || best.AccountIsDry() || s.packer.CanSendAlone(c.Candidate, best)
}

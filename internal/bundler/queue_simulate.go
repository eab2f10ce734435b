package bundler

import (
	"maps"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/packing"
)

// simulation is calls that are measured in one eth_call.
type simulation struct {
	calls []*pendingCall
	// segments gives the length of each run of calls that must share an operation.
	segments []int
	// candidates are copies, which the simulating goroutine may change without the lock.
	candidates []packing.Candidate
	guessedGas uint64
	lastReturn time.Time // as in callQueue
	market     fees.Market
}

// simulationDemand says how much to simulate.
type simulationDemand struct {
	totalGas   uint64 // to have simulating or ready
	gasEach    uint64 // to put in one simulation
	callsPerOp int    // zero is no limit
	safeBlock  uint64
	limits     chain.Limits
	market     fees.Market
}

// exceeds reports whether another simulation is wanted, beside so many that cover so much gas.
func (d simulationDemand) exceeds(simulations int, gas uint64) bool {
	return simulations < packing.MostSimulationsAtOnce && gas < d.totalGas
}

// simulatingGas is a guess at what the calls being simulated need.
func (q *callQueue) simulatingGas() (gas uint64) {
	for _, sim := range q.simulations {
		gas += sim.guessedGas
	}
	return gas
}

// onlyOneOrderKey reports whether every call has the same order key.
func (q *callQueue) onlyOneOrderKey() bool {
	for _, order := range q.backlog.orders {
		return order.active+len(order.waiting) == len(q.byKey)
	}
	return false
}

// startSimulations takes calls from the backlog until the demand is met, and returns the simulations to run.
func (q *callQueue) startSimulations(demand simulationDemand) (started []*simulation) {
	q.requeueDeferred()
	for {
		urgent := false
		if len(q.backlog.urgent) > 0 {
			urgent = demand.exceeds(q.urgentLoad()) // the backlog's simulations do not hold these up
		}
		if !urgent && !demand.exceeds(len(q.simulations), q.readyGas+q.simulatingGas()) {
			break
		}
		sim := q.takeSimulation(demand, urgent)
		if len(sim.calls) == 0 && urgent {
			continue
		} else if len(sim.calls) == 0 {
			break
		}
		sim.candidates, sim.guessedGas = make([]packing.Candidate, len(sim.calls)), uint64(len(sim.calls))*q.averageGas
		for i, c := range sim.calls {
			q.move(c, callSimulating)
			sim.candidates[i] = c.Candidate
		}
		q.simulations, started = append(q.simulations, sim), append(started, sim)
	}
	return started
}

func (q *callQueue) takeSimulation(demand simulationDemand, urgent bool) *simulation {
	sim := &simulation{lastReturn: q.lastReturn, market: demand.market}
	room, bytes := packing.CallsPerSimulation(demand.limits, demand.gasEach, q.averageGas), uint64(0)
	hasRoom := func() bool { return room > 0 && bytes < packing.BytesPerSimulation(demand.limits) }
	for hasRoom() {
		first := q.backlog.next(urgent)
		if first == nil {
			break
		}
		if !first.dropped() && first.after > demand.safeBlock {
			q.move(first, callAwaitingSafe)
			q.awaitingSafe = append(q.awaitingSafe, first)
			continue
		}
		// Calls of an order key that are left out must wait for the others to settle. So a key that does
		// not fit in what is left of this simulation starts the next one.
		if len(sim.calls) > 0 && (first.Alone || demand.callsPerOp == 0 && q.backlog.successors(first) >= room) {
			q.backlog.putBack(first)
			break
		}
		if first.Alone && !first.dropped() {
			room = 1
		}
		var taken []*pendingCall
		wanted := func(c *pendingCall) bool {
			return hasRoom() && !c.Alone && c.after <= demand.safeBlock && (demand.callsPerOp == 0 || len(taken) < demand.callsPerOp)
		}
		for c := first; c != nil; c = q.backlog.successor(first, wanted) {
			if taken = append(taken, c); !c.dropped() {
				room--
				bytes += packing.DataBytes(c.Call)
			}
		}
		if taken = q.discardDropped(taken); len(taken) > 0 {
			sim.calls, sim.segments = append(sim.calls, taken...), append(sim.segments, len(taken))
		}
	}
	return sim
}

// sawSafe queues the calls whose last try is now in a safe block, and frees order keys from their lanes.
func (q *callQueue) sawSafe(safeBlock uint64) {
	maps.DeleteFunc(q.pins, func(_ string, p pin) bool { return p.block <= safeBlock })
	q.awaitingSafe = q.requeueIf(q.awaitingSafe, func(c *pendingCall) bool { return c.after <= safeBlock })
}

// simulationFailed queues the calls again. The next simulation takes half as many, in case the size
// was the cause.
func (q *callQueue) simulationFailed(sim *simulation, blockGas uint64) {
	q.endSimulation(sim)
	q.averageGas = min(2*q.averageGas, blockGas)
	q.requeue(sim.calls...)
}

// simulationDone sends each call on to its next stage. The outcomes of the failed ones are durable by now.
func (q *callQueue) simulationDone(sim *simulation, next afterSimulation, now time.Time) {
	q.endSimulation(sim)
	measured := sim.candidates[:len(next.results)]
	if len(next.undecided) == 0 {
		q.averageGas = packing.AverageGas(measured)
	}
	q.learnCompany(measured, next.results)
	for i, c := range sim.calls {
		c.Need = sim.candidates[i].Need
	}
	for _, c := range next.undecided {
		q.setAside(c)
	}
	q.requeue(next.again...)
	q.discardDropped(next.failed)
	var lastReady *pendingCall
	for _, calls := range next.ready {
		q.makeReady(segment{calls: calls, simulation: sim, measuredAt: now})
		lastReady = calls[len(calls)-1]
	}
	if len(next.deferred) > 0 {
		q.deferBehind(lastReady, next.deferred)
	}
}

func (q *callQueue) endSimulation(ended *simulation) {
	q.simulations = slices.DeleteFunc(q.simulations, func(sim *simulation) bool { return sim == ended })
}

// afterSimulation is where the calls of a simulation go next.
type afterSimulation struct {
	results   []call.Result    // of the first calls
	ready     [][]*pendingCall // by segment
	again     []*pendingCall
	deferred  []*pendingCall
	undecided []*pendingCall
	failed    []*pendingCall
	failures  []call.Result // of the failed calls
}

// sort decides where each call goes, given the results of the first ones.
func (sim *simulation) sort(results []call.Result) afterSimulation {
	next, start := afterSimulation{results: results}, 0
	for _, length := range sim.segments {
		end := start + length
		calls, measured := sim.calls[start:end], results[min(start, len(results)):min(end, len(results))]
		// The calls after a conflict were simulated without it, so they wait for it.
		conflict := slices.IndexFunc(sim.candidates[start:start+len(measured)], func(c packing.Candidate) bool { return c.Conflicts || c.Need.Undecided })
		switch {
		case conflict == 0 && sim.candidates[start].Need.Undecided:
			next.undecided, next.again = append(next.undecided, calls[0]), append(next.again, calls[1:]...)
		case conflict == 0:
			next.deferred, next.again = append(next.deferred, calls[0]), append(next.again, calls[1:]...)
		case conflict > 0:
			next.addSegment(calls, measured[:conflict])
		default:
			next.addSegment(calls, measured)
		}
		start = end
	}
	return next
}

func (next *afterSimulation) addSegment(calls []*pendingCall, results []call.Result) {
	// Calls that failed after the last good one are simulated again once that one has settled. If they
	// were rejected now, the journal would show it running after them, and they could never be retried.
	for i, result := range slices.Backward(results) {
		if result.Status == call.Pending {
			results = results[:i+1]
			break
		}
	}
	var ready []*pendingCall
	for i, result := range results {
		if result.Status == call.Pending {
			ready = append(ready, calls[i])
		} else {
			next.failed, next.failures = append(next.failed, calls[i]), append(next.failures, result)
		}
	}
	if len(ready) > 0 {
		next.ready = append(next.ready, ready)
	}
	next.again = append(next.again, calls[len(results):]...)
}

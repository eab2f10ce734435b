package packing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/userop"
)

const dependsOnGas = "it uses whatever gas it is given, so it may be skipping work for lack of gas; if that is as meant, set its gas"

// Measure simulates as many of the first calls as the node allows, and at least one. It sets the Need
// and Conflicts of each, and returns their results. A call that may be sent has the status pending.
func (s Simulator) Measure(ctx context.Context, candidates []Candidate, at chain.At) ([]call.Result, error) {
	limits := s.Node.Limits().Firm()
	results := make([]call.Result, len(candidates))
	var (
		calls   []*call.Call
		indexes []int // of those calls among the candidates
	)
	for i := range candidates {
		c := &candidates[i]
		c.Conflicts, c.Need.Undecided = false, false
		switch reason := tooLarge(c.Call, limits); {
		case reason != "":
			results[i] = call.Result{Status: call.Rejected, Reason: reason}
		case c.Call.SkipSimulation && c.Call.Order == "":
			c.Need = Need{Expected: c.Call.Gas + callCopyGas(DataBytes(c.Call)) + markerGas(c.Call, 0), Allowance: c.Call.Gas, Final: true}
		default:
			// An ordered call is always simulated, because the calls after it need its effects.
			calls, indexes = append(calls, c.Call), append(indexes, i)
		}
	}
	if len(calls) == 0 {
		return results, nil
	}
	trials, err := s.simulateSome(ctx, calls, at)
	if err == nil && trials[0].Unchecked {
		trials[0], err = s.checkByItself(ctx, calls[0], trials[0], at)
	}
	if errors.Is(err, errCannotSimulate) || errors.Is(err, errGasInDoubt) {
		candidates[indexes[0]].Need.notSimulated(err, time.Now())
		results[indexes[0]] = call.Result{Status: call.Rejected, Reason: err.Error()}
		return results[:indexes[0]+1], nil
	}
	if err != nil {
		return nil, err
	}
	if trials = trials[:s.Paths.trustworthy(calls, trials, s.Node.Limits())]; len(trials) < len(calls) {
		results = results[:indexes[len(trials)]]
	}

	var (
		ranges     = gasRanges(calls, trials)
		anyEffect  bool
		afterOther []*Candidate // calls that failed after another had changed the state
	)
	for n, trial := range trials {
		c := &candidates[indexes[n]]
		results[indexes[n]] = resultOf(*c, trial)
		c.Need = s.needOf(*c, trial, n, ranges[FunctionOf(c.Call)], limits)
		if results[indexes[n]].Status == call.Rejected && anyEffect {
			afterOther = append(afterOther, c)
		}
		anyEffect = anyEffect || trial.Outcome == userop.Succeeded
	}
	if !s.OneCallEach {
		evenOut(s.Account, candidates[:len(results)], results, pricesOf(limits).leastColdGas())
	}
	return results, s.findConflicts(ctx, afterOther, at)
}

// notSimulated notes that the node would not simulate a call. A refusal is held against the call only once
// it has lasted longer than a passing fault of an endpoint would.
func (n *Need) notSimulated(cause error, now time.Time) {
	const passingFault = 15 * time.Second
	*n = Need{Undecided: errors.Is(cause, errGasInDoubt), refusedSince: n.refusedSince}
	if nodeRefused(cause) {
		n.refusedSince = cmp.Or(n.refusedSince, now)
		n.Undecided = now.Sub(n.refusedSince) < passingFault
	}
}

// evenOut raises allowances to the highest among like calls, where that wastes little. Only calls with
// equal allowances can share a run, and the first of a simulation always needs a little more.
func evenOut(account common.Address, measured []Candidate, results []call.Result, mostWaste uint64) {
	highest := map[Function]uint64{}
	for i, c := range measured {
		if called := FunctionOf(c.Call); results[i].Status == call.Pending && !c.Need.Final {
			highest[called] = max(highest[called], c.Need.Allowance)
		}
	}
	var previous userop.Entry
	for i := range measured {
		c := &measured[i]
		if most := highest[FunctionOf(c.Call)]; !c.Need.Final && most <= c.Need.Allowance+mostWaste {
			c.Need.Allowance = max(c.Need.Allowance, most)
		}
		entry := c.entry(account)
		c.Need.inRun, previous = userop.Alike(previous, entry), entry
	}
}

// resultOf decides from its trial whether a call may be sent.
func resultOf(c Candidate, trial userop.Trial) call.Result {
	switch {
	case c.Call.SkipSimulation:
		return call.Result{}
	case trial.Outcome == userop.Expired:
		return call.Result{Status: call.Expired, Reason: trial.Reason()}
	case trial.Unchecked:
		// Even a sender of reverting calls is refused this one, since on chain it would read as a success.
		return call.Result{Status: call.Rejected, Reason: dependsOnGas}
	case trial.Outcome == userop.Succeeded || c.SendReverting:
		return call.Result{}
	default:
		return call.Result{Status: call.Rejected, Reason: trial.Reason()}
	}
}

// checkByItself finds an allowance for a call that one simulation had too little gas to run twice, or that
// needs nearly all the gas there is. The trial stays unchecked if even a little less gas changes what it does.
func (s Simulator) checkByItself(ctx context.Context, c *call.Call, ample userop.Trial, at chain.At) (userop.Trial, error) {
	nearlyAmple := ample.Ample - ample.Ample/32
	for _, allowance := range slices.Compact([]uint64{min(ample.Allowance, nearlyAmple), nearlyAmple}) {
		limited := *c
		limited.Gas = allowance
		trials, err := s.simulateSome(ctx, []*call.Call{&limited}, at)
		if err != nil {
			return ample, err
		}
		// On the last try, allow for a new block having changed the gas a little. A call that uses what it
		// is given changes by eight times as much.
		var drift uint64
		if allowance == nearlyAmple {
			drift = ample.Gas / 256
		}
		if t := trials[0]; t.Outcome == userop.Succeeded && t.Gas+drift >= ample.Gas && t.Gas <= ample.Gas+drift {
			ample.Allowance, ample.Unchecked = allowance, false
			break
		}
	}
	return ample, nil
}

// findConflicts tries each failed call on the chain's own state, and marks those that work there.
func (s Simulator) findConflicts(ctx context.Context, failed []*Candidate, at chain.At) error {
	calls := make([]*call.Call, len(failed))
	for i, c := range failed {
		calls[i] = c.Call
	}
	trials, err := s.simulateEach(ctx, calls, at)
	for i, trial := range trials {
		failed[i].Conflicts = trial.Outcome == userop.Succeeded
	}
	return err
}

// Deliveries simulates transfers, each on the chain's present state, and returns how much each recipient's
// balance would rise. An amount is nil if the transfer would fail, or the balance cannot be read.
func (s Simulator) Deliveries(ctx context.Context, transfers []call.Step) ([]*big.Int, error) {
	calls := make([]*call.Call, len(transfers))
	for i, step := range transfers {
		calls[i] = &call.Call{Steps: []call.Step{step}, Delivery: call.ByBalanceShort}
	}
	trials, err := s.simulateEach(ctx, calls, chain.Latest)
	received := make([]*big.Int, len(transfers))
	for i, trial := range trials {
		if trial.Outcome == userop.Succeeded {
			received[i] = new(big.Int).SetBytes(trial.Output)
		}
	}
	return received, err
}

// Read makes calls on the chain's present state, undoing each, and returns their trials with what they returned.
// Each call gets so much gas, or ample gas if that is zero.
func (s Simulator) Read(ctx context.Context, steps []call.Step, gas uint64) ([]userop.Trial, error) {
	calls := make([]*call.Call, len(steps))
	for i, step := range steps {
		calls[i] = &call.Call{Steps: []call.Step{step}, Gas: gas, Logs: true}
	}
	return s.simulateEach(ctx, calls, chain.Latest)
}

// TryEach makes calls on the chain's present state, undoing each, and returns their trials.
func (s Simulator) TryEach(ctx context.Context, calls []*call.Call) ([]userop.Trial, error) {
	return s.simulateEach(ctx, calls, chain.Latest)
}

// tooLarge says why no transaction could carry a call, or nothing if one could.
func tooLarge(c *call.Call, limits chain.Limits) string {
	const listHeader = 128
	size := DataBytes(c)
	if room := limits.TxBytes - min(bytesPerBundle+bytesPerOp+listHeader, limits.TxBytes); size > room {
		return fmt.Sprintf("it takes %d bytes, and a transaction on this chain has room for %d", size, room)
	}
	if largest := LargestAllowance(limits, size); c.Gas > largest {
		return fmt.Sprintf("its gas is %d, and a transaction on this chain has room for %d", c.Gas, largest)
	}
	return ""
}

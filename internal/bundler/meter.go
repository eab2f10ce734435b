package bundler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/userop"
)

const (
	// rewriteGas is the price of changing a cold slot that is not new.
	rewriteGas = params.SstoreResetGasEIP2200
	// ethereumNewSlot is the price of writing a new slot, and the least that is assumed.
	ethereumNewSlot = params.SstoreSetGasEIP2200 + params.ColdSloadCostEIP2929
	// hopelessAllowance is for a call that is sent although no amount of gas finished it.
	hopelessAllowance = 500_000

	mostCallsPerTrial = 2048
	// firstGuess is a call's gas until some have been simulated.
	firstGuess = 30_000
)

var errCannotSimulate = errors.New("the node cannot simulate it")

// meter simulates calls to learn whether they work and what gas they need.
type meter struct {
	chain   Simulator
	account common.Address
	code    map[common.Address][]byte
	newSlot uint64
}

// measureNewSlot finds what a new storage slot costs, by opening a lane that nobody uses. Sei
// charges over three times Ethereum's price.
func (m meter) measureNewSlot(ctx context.Context) (uint64, error) {
	const aroundTheWrite = 3_500
	unused := new(big.Int).Lsh(big.NewInt(1), 191)
	open := call.Step{To: contracts.EntryPointAddress, Data: contracts.NewEntryPoint().PackIncrementNonce(unused)}
	trials, err := m.try(ctx, []*call.Call{{Steps: []call.Step{open}}}, chain.Latest)
	if errors.Is(err, userop.ErrNoPacks) {
		return ethereumNewSlot, nil
	}
	if err != nil {
		return 0, err
	}
	return max(trials[0].Gas, ethereumNewSlot+aroundTheWrite) - aroundTheWrite, nil
}

func (m meter) simulate(ctx context.Context, calls []*call.Call, at chain.At) ([]userop.Trial, error) {
	limits := m.chain.Limits()
	return userop.Simulate(ctx, m.chain, userop.Simulation{
		Account: m.account, Calls: calls, Allowance: largestAllowance(limits, 0), At: at, Gas: limits.CallGas, Code: m.code,
	})
}

// nodeRefused tells a node's considered answer from an outage or a rate limit.
func nodeRefused(err error) bool {
	return errors.As(err, new(*chain.NodeError)) && !errors.As(err, new(*chain.UnreachableError))
}

// try simulates at least the first of the calls.
func (m meter) try(ctx context.Context, calls []*call.Call, at chain.At) ([]userop.Trial, error) {
	for ; ; calls = calls[:len(calls)/2] {
		trials, err := m.simulate(ctx, calls, at)
		reverted := errors.As(err, new(*chain.RevertError))
		switch {
		case len(trials) > 0 || err != nil && !reverted && !nodeRefused(err):
			return trials, err
		case len(calls) > 1:
		case reverted:
			return nil, userop.ErrNoPacks // LaneAccount would have reported a call's failure
		case err == nil:
			return nil, fmt.Errorf("%w: out of gas", errCannotSimulate)
		default:
			return m.blame(ctx, calls[0], at, err)
		}
	}
}

// blame finds out whether a refusal is about the call or about the node. It is the call's if it keeps
// coming while a call that does nothing is served in between.
func (m meter) blame(ctx context.Context, suspect *call.Call, at chain.At, refusal error) ([]userop.Trial, error) {
	const tries = 4
	for range tries {
		if _, err := m.simulate(ctx, []*call.Call{{Steps: []call.Step{{}}}}, at); err != nil {
			return nil, refusal
		}
		if trials, err := m.simulate(ctx, []*call.Call{suspect}, at); len(trials) > 0 {
			return trials, nil
		} else if !nodeRefused(err) {
			return nil, cmp.Or(err, refusal)
		}
	}
	return nil, fmt.Errorf("%w: %w", errCannotSimulate, refusal)
}

// measure judges the first calls, at least one, and sets their needs. A call that may be sent has
// the verdict pending.
func (m meter) measure(ctx context.Context, tickets []*ticket, at chain.At) ([]call.Result, error) {
	limits := m.chain.Limits()
	verdicts := make([]call.Result, len(tickets))
	var (
		tried []int
		calls []*call.Call
	)
	for i, t := range tickets {
		switch reason := tooLarge(t.Call, limits); {
		case reason != "":
			verdicts[i] = call.Result{Status: call.Rejected, Reason: reason}
		case t.Call.SkipSimulation && t.Order == "":
			t.need = need{expected: t.Call.Gas + copyGas(dataBytes(t.Call)), allowance: t.Call.Gas, final: true}
		default:
			// An ordered call is always tried, because its successors need its effects.
			tried, calls = append(tried, i), append(calls, t.Call)
		}
	}
	if len(calls) == 0 {
		return verdicts, nil
	}
	trials, err := m.try(ctx, calls, at)
	if errors.Is(err, errCannotSimulate) {
		verdicts[tried[0]] = call.Result{Status: call.Rejected, Reason: err.Error()}
		return verdicts[:tried[0]+1], nil
	}
	if err != nil {
		return nil, err
	}
	if len(trials) < len(tried) {
		verdicts = verdicts[:tried[len(trials)]]
	}
	spreads := spreadsOf(calls, trials)
	for n, trial := range trials {
		t := tickets[tried[n]]
		largest := largestAllowance(limits, dataBytes(t.Call))
		verdicts[tried[n]] = verdictOn(t, trial, largest)
		t.need = m.needOf(t, trial, spreads[shapeOf(t.Call)].around(n), largest)
	}
	return verdicts, nil
}

func dataBytes(c *call.Call) (total uint64) {
	const stepHead = 52
	for _, step := range c.Steps {
		total += stepHead + uint64(len(step.Data))
	}
	return total
}

func tooLarge(c *call.Call, limits chain.Limits) string {
	const listHead = 128
	size := dataBytes(c)
	if room := limits.TxBytes - min(bytesPerBundle+bytesPerOp+listHead, limits.TxBytes); size > room {
		return fmt.Sprintf("it takes %d bytes, and a transaction on this chain has room for %d", size, room)
	}
	if largest := largestAllowance(limits, size); c.Gas > largest {
		return fmt.Sprintf("its gas is %d, and a transaction on this chain has room for %d", c.Gas, largest)
	}
	return ""
}

func verdictOn(t *ticket, trial userop.Trial, largest uint64) call.Result {
	switch {
	case t.Call.SkipSimulation:
		return call.Result{}
	case trial.Outcome == userop.Expired:
		return call.Result{Status: call.Expired, Reason: trial.Reason()}
	case trial.Outcome == userop.Succeeded && trial.Gas > largest && t.Call.Gas == 0:
		return call.Result{Status: call.Rejected, Reason: fmt.Sprintf("it uses %d gas, and a transaction on this chain has room for %d", trial.Gas, largest)}
	case trial.Outcome == userop.Succeeded || t.SendReverting:
		return call.Result{}
	default:
		return call.Result{Status: call.Rejected, Reason: trial.Reason()}
	}
}

// spread is the gas of the calls of one shape that succeeded in one simulation.
type spread struct {
	first                 int // its index among the trials
	firstGas, least, most uint64
}

// warmth is what a call's place among those of its shape says of its gas.
type warmth struct {
	cold, most uint64
	wasFirst   bool
}

func spreadsOf(calls []*call.Call, trials []userop.Trial) map[shape]spread {
	spreads := map[shape]spread{}
	for i, trial := range trials {
		if trial.Outcome != userop.Succeeded {
			continue
		}
		kind := shapeOf(calls[i])
		s, seen := spreads[kind]
		if !seen {
			s = spread{first: i, firstGas: trial.Gas, least: trial.Gas}
		}
		s.least, s.most = min(s.least, trial.Gas), max(s.most, trial.Gas)
		spreads[kind] = s
	}
	return spreads
}

func (s spread) around(index int) warmth {
	// A larger difference is more likely other work than a cold start.
	const mostCold = 4 * coldStart
	return warmth{cold: min(s.firstGas-s.least, mostCold), most: s.most, wasFirst: s.most > 0 && index == s.first}
}

func (m meter) needOf(t *ticket, trial userop.Trial, w warmth, largest uint64) need {
	n := need{expected: trial.Gas, cold: w.cold, final: t.starvedOn > 0}
	if w.wasFirst {
		n.expected -= w.cold
	}
	used := n.expected
	if trial.Outcome != userop.Succeeded {
		// On chain it may get further than it did here.
		used = max(used, w.most)
	}
	switch {
	case t.Call.Gas > 0:
		n.allowance, n.final = t.Call.Gas, true
	case trial.Outcome == userop.OutOfGas:
		n.allowance, n.final = min(hopelessAllowance, largest), true
		n.expected = n.allowance
	default:
		n.allowance = min(max(allowanceFor(used, w.cold, m.newSlot), 2*t.starvedOn), largest)
	}
	if trial.Outcome != userop.Succeeded {
		n.expected += gasPerFailure + uint64(len(trial.Output))*(params.LogDataGas+2)
	}
	return n
}

// trialSize is how many calls of this average gas to simulate at once to come to some gas,
// within the node's cap, of which the account keeps some for each call's report.
func trialSize(limits chain.Limits, gas, average uint64) int {
	const report = 2_000
	return int(max(min(gas/average, limits.CallGas/(average+report), mostCallsPerTrial), 1))
}

// trialBytes is the call data at which a simulation takes no more calls. The last one may be large.
func trialBytes(limits chain.Limits) uint64 { return limits.CallBytes * 2 / 3 }

// averageGas is the mean of the needs, and never zero.
func averageGas(tickets []*ticket) uint64 {
	return totalGas(tickets)/uint64(len(tickets)) + 1
}

// totalGas is roughly the block gas that measured calls will take.
func totalGas(tickets []*ticket) (total uint64) {
	for _, t := range tickets {
		total += t.need.expected + gasPerEntry + dataBytes(t.Call)*params.TxDataZeroGas*2
	}
	return total
}

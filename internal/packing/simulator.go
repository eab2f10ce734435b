package packing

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
	// rewriteGas is the price of changing a cold storage slot that is already in use.
	rewriteGas = params.SstoreResetGasEIP2200
	// ethereumNewSlotGas is Ethereum's price of writing a new slot. No chain is assumed to charge less.
	ethereumNewSlotGas = params.SstoreSetGasEIP2200 + params.ColdSloadCostEIP2929

	mostCallsPerSimulation = 2048
	// MostSimulationsAtOnce bounds the load on the node.
	MostSimulationsAtOnce = 8
	// AssumedCallGas stands in for a call's gas until some calls have been simulated.
	AssumedCallGas = 30_000
)

var errCannotSimulate = errors.New("the node cannot simulate it")

// Node is the part of a chain.Client that simulating needs.
type Node interface {
	userop.Caller
	Info() chain.Info
	Limits() chain.Limits
}

// Simulator runs calls with eth_call, to learn whether they work and what gas they need.
type Simulator struct {
	Node    Node
	Account common.Address
	// Code overrides the code of accounts, so that one which is not delegated yet can be given LaneAccount's.
	Code       map[common.Address][]byte
	NewSlotGas uint64
}

// MeasureNewSlotGas finds what a new storage slot costs, by opening a lane that nobody uses. Sei
// charges over three times Ethereum's price.
func (s Simulator) MeasureNewSlotGas(ctx context.Context) (uint64, error) {
	const gasAroundTheWrite = 3_500
	unusedLane := new(big.Int).Lsh(big.NewInt(1), 191)
	open := call.Step{To: contracts.EntryPointAddress, Data: contracts.NewEntryPoint().PackIncrementNonce(unusedLane)}
	trials, err := s.simulateSome(ctx, []*call.Call{{Steps: []call.Step{open}}}, chain.Latest)
	if errors.Is(err, userop.ErrNoPacks) {
		return ethereumNewSlotGas, nil
	}
	if err != nil {
		return 0, err
	}
	return max(trials[0].Gas, ethereumNewSlotGas+gasAroundTheWrite) - gasAroundTheWrite, nil
}

// Measure simulates as many of the first calls as the node allows, and at least one. It sets the
// Need of each, and returns their results. A call that may be sent has the status pending.
func (s Simulator) Measure(ctx context.Context, candidates []Candidate, at chain.At) ([]call.Result, error) {
	limits := s.Node.Limits()
	results := make([]call.Result, len(candidates))
	var (
		calls   []*call.Call
		indexes []int // of those calls among the candidates
	)
	for i := range candidates {
		c := &candidates[i]
		switch reason := tooLarge(c.Call, limits); {
		case reason != "":
			results[i] = call.Result{Status: call.Rejected, Reason: reason}
		case c.Call.SkipSimulation && c.Call.Order == "":
			c.Need = Need{Expected: c.Call.Gas + callCopyGas(DataBytes(c.Call)), Allowance: c.Call.Gas, Final: true}
		default:
			// An ordered call is always simulated, because the calls after it need its effects.
			calls, indexes = append(calls, c.Call), append(indexes, i)
		}
	}
	if len(calls) == 0 {
		return results, nil
	}
	trials, err := s.simulateSome(ctx, calls, at)
	if errors.Is(err, errCannotSimulate) {
		results[indexes[0]] = call.Result{Status: call.Rejected, Reason: err.Error()}
		return results[:indexes[0]+1], nil
	}
	if err != nil {
		return nil, err
	}
	if len(trials) < len(calls) {
		results = results[:indexes[len(trials)]]
	}
	ranges := gasRanges(calls, trials)
	for n, trial := range trials {
		c := &candidates[indexes[n]]
		largest := LargestAllowance(limits, DataBytes(c.Call))
		results[indexes[n]] = resultOf(*c, trial, largest)
		c.Need = s.needOf(*c, trial, n, ranges[functionOf(c.Call)], largest)
	}
	return results, nil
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

// resultOf decides from its trial whether a call may be sent.
func resultOf(c Candidate, trial userop.Trial, largest uint64) call.Result {
	switch {
	case c.Call.SkipSimulation:
		return call.Result{}
	case trial.Outcome == userop.Expired:
		return call.Result{Status: call.Expired, Reason: trial.Reason()}
	case trial.Outcome == userop.Succeeded && trial.Gas > largest && c.Call.Gas == 0:
		return call.Result{Status: call.Rejected, Reason: fmt.Sprintf("it uses %d gas, and a transaction on this chain has room for %d", trial.Gas, largest)}
	case trial.Outcome == userop.Succeeded || c.SendReverting:
		return call.Result{}
	default:
		return call.Result{Status: call.Rejected, Reason: trial.Reason()}
	}
}

func (s Simulator) simulate(ctx context.Context, calls []*call.Call, at chain.At) ([]userop.Trial, error) {
	limits := s.Node.Limits()
	return userop.Simulate(ctx, s.Node, userop.Simulation{
		Account: s.Account, Calls: calls, Allowance: LargestAllowance(limits, 0), At: at, Gas: limits.CallGas, Code: s.Code,
	})
}

// simulateSome halves the list until the node simulates at least its first call.
func (s Simulator) simulateSome(ctx context.Context, calls []*call.Call, at chain.At) ([]userop.Trial, error) {
	for ; ; calls = calls[:len(calls)/2] {
		trials, err := s.simulate(ctx, calls, at)
		reverted := errors.As(err, new(*chain.RevertError))
		switch {
		case len(trials) > 0 || err != nil && !reverted && !nodeRefused(err):
			return trials, err
		case len(calls) > 1:
		case reverted:
			// LaneAccount reports a call's failure and does not revert, so other code is running.
			return nil, userop.ErrNoPacks
		case err == nil:
			return nil, fmt.Errorf("%w: out of gas", errCannotSimulate)
		default:
			return s.retryRefused(ctx, calls[0], at, err)
		}
	}
}

// nodeRefused reports whether the node answered with an error, as opposed to being down or rate limited.
func nodeRefused(err error) bool {
	return errors.As(err, new(*chain.NodeError)) && !errors.As(err, new(*chain.UnreachableError))
}

// retryRefused finds out whether a refusal is the call's fault or the node's. It is the call's if the
// node keeps refusing it, while serving an empty call in between.
func (s Simulator) retryRefused(ctx context.Context, suspect *call.Call, at chain.At, refusal error) ([]userop.Trial, error) {
	const tries = 4
	for range tries {
		if _, err := s.simulate(ctx, []*call.Call{{Steps: []call.Step{{}}}}, at); err != nil {
			return nil, refusal
		}
		if trials, err := s.simulate(ctx, []*call.Call{suspect}, at); len(trials) > 0 {
			return trials, nil
		} else if !nodeRefused(err) {
			return nil, cmp.Or(err, refusal)
		}
	}
	return nil, fmt.Errorf("%w: %w", errCannotSimulate, refusal)
}

// CallsPerSimulation is how many calls of an average gas add up to the wanted gas, within the node's
// cap on one eth_call.
func CallsPerSimulation(limits chain.Limits, wanted, average uint64) int {
	const gasToReportACall = 2_000
	return int(max(min(wanted/average, limits.CallGas/(average+gasToReportACall), mostCallsPerSimulation), 1))
}

// BytesPerSimulation is the size at which a simulation takes no more calls. It is well under the
// node's cap, because the last call may be large.
func BytesPerSimulation(limits chain.Limits) uint64 { return limits.CallBytes * 2 / 3 }

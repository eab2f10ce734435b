package packing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/userop"
)

const (
	mostCallsPerSimulation = 2048
	// MostSimulationsAtOnce bounds the load on the node.
	MostSimulationsAtOnce = 8
	// AssumedCallGas stands in for a call's gas until some calls have been simulated.
	AssumedCallGas = 30_000
)

var (
	errCannotSimulate = errors.New("the node cannot simulate it")
	errGasInDoubt     = errors.New("for now, the node allows a simulation too little gas")
)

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
	Code map[common.Address][]byte
	// Market gives the price that contracts see.
	Market fees.Market
	// OneCallEach is set if each call will have an operation to itself, and so is in no run.
	OneCallEach bool
	// Paths is nil for a forecast, which signs nothing and so may trust calls that had half of the gas.
	Paths *Paths

	separately bool
}

// ampleFor is the most gas that each of the calls could be given on chain.
func ampleFor(calls []*call.Call, limits chain.Limits) uint64 {
	var largest uint64
	for _, c := range calls {
		largest = max(largest, DataBytes(c))
	}
	return LargestAllowance(limits, largest)
}

// simulate makes one simulation. While an endpoint allows less gas than usual, which may be a passing
// fault, it reports no further than the first call that may have been short of gas.
func (s Simulator) simulate(ctx context.Context, calls []*call.Call, at chain.At) ([]userop.Trial, error) {
	before := s.Node.Limits()
	trials, err := s.simulateUnder(ctx, before, calls, at)
	if after := s.Node.Limits(); err != nil || min(before.CallGas, after.CallGas) >= after.Firm().CallGas {
		return trials, err
	}
	if i := slices.IndexFunc(trials, mayLackGas); i >= 0 {
		trials = trials[:i]
	}
	if len(trials) == 0 && len(calls) == 1 {
		return nil, errGasInDoubt
	}
	return trials, nil
}

func mayLackGas(t userop.Trial) bool {
	return t.Unchecked || t.Outcome != userop.Succeeded && t.Gas > t.Ample/2
}

func (s Simulator) simulateUnder(ctx context.Context, limits chain.Limits, calls []*call.Call, at chain.At) ([]userop.Trial, error) {
	p := pricesOf(limits)
	return userop.Simulate(ctx, s.Node, userop.Simulation{
		Account: s.Account, Calls: calls, Ample: ampleFor(calls, limits.Firm()), Reserves: p.reserves(false), Separately: s.separately,
		Rough:          s.Paths == nil,
		HarmlessExcess: p.leastColdGas() + p.NewSlot,
		At:             at, Gas: limits.CallGas, Price: s.Market.CallPrice(), Code: s.Code,
	})
}

// simulateEach simulates every call on the chain's own state, in as few requests as the node allows.
func (s Simulator) simulateEach(ctx context.Context, calls []*call.Call, at chain.At) (all []userop.Trial, _ error) {
	s.separately = true
	for len(all) < len(calls) {
		trials, err := s.simulateSome(ctx, calls[len(all):], at)
		if errors.Is(err, errCannotSimulate) {
			trials = []userop.Trial{{Ending: userop.Ending{Outcome: userop.Reverted}}}
		} else if err != nil {
			return nil, err
		}
		all = append(all, trials...)
	}
	return all, nil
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

// retryRefused finds out whether a refusal is the call's fault or the node's. It may be the call's if the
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
	const gasToReportACall = 8_000
	return int(max(min(wanted/average, limits.CallGas/(average+gasToReportACall), mostCallsPerSimulation), 1))
}

// BytesPerSimulation is the size at which a simulation takes no more calls. It is well under the
// node's cap, because the last call may be large.
func BytesPerSimulation(limits chain.Limits) uint64 { return limits.CallBytes * 2 / 3 }

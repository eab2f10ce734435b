package userop

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
)

// ErrNoPacks is a simulation that the account did not answer, because its delegate is not LaneAccount.
var ErrNoPacks = errors.New("the account is not delegated to a LaneAccount that runs packs")

// Caller makes an eth_call.
type Caller interface {
	Call(ctx context.Context, message chain.Message, at chain.At) ([]byte, error)
}

// Simulation is calls to try in order, on shared state, with no signature.
type Simulation struct {
	Account common.Address
	Calls   []*call.Call
	// Allowance is for the calls that do not set their own gas.
	Allowance uint64
	At        chain.At
	Gas       uint64
	Code      map[common.Address][]byte
}

// Trial is how one call did in a simulation.
type Trial struct {
	Ending
	Gas uint64
}

// Simulate makes one eth_call. It reports on as many of the calls as its gas allowed, from the first.
func Simulate(ctx context.Context, caller Caller, s Simulation) ([]Trial, error) {
	var pack Pack
	for _, c := range s.Calls {
		allowance := s.Allowance
		if c.Gas > 0 {
			allowance = c.Gas
		}
		pack = pack.With(s.Account, c, allowance)
	}
	// The call comes from the EntryPoint. If it came from the account, a target that requires tx.origin
	// to be msg.sender would pass here and fail on chain.
	output, err := caller.Call(ctx, chain.Message{
		From: contracts.EntryPointAddress,
		To:   s.Account,
		Data: laneAccount.PackSimulatePack(pack.Bytes(), big.NewInt(int64(len(s.Calls)))),
		Gas:  s.Gas,
		Code: s.Code,
	}, s.At)
	if err != nil {
		return nil, err
	}
	reports, err := laneAccount.UnpackSimulatePack(output)
	if err != nil || len(reports) > len(s.Calls) {
		return nil, ErrNoPacks
	}
	trials := make([]Trial, len(reports))
	for i, report := range reports {
		trials[i] = Trial{Ending{Outcome(report.Outcome), report.Output}, report.GasUsed.Uint64()}
	}
	return trials, nil
}

// Sequences reads the next sequence of count lanes from first on. It asks the implementation
// rather than the account, so it works whatever the account's delegate is.
func Sequences(ctx context.Context, caller Caller, impl, account common.Address, first uint64, count int, at chain.At) ([]uint64, error) {
	// Small enough for the lowest simulation cap that nodes are known to set.
	const lanesPerCall = 1024
	all := make([]uint64, 0, count)
	for len(all) < count {
		want := min(count-len(all), lanesPerCall)
		data := laneAccount.PackSequences(account, new(big.Int).SetUint64(first+uint64(len(all))), big.NewInt(int64(want)))
		output, err := caller.Call(ctx, chain.Message{To: impl, Data: data}, at)
		if err != nil {
			return nil, fmt.Errorf("read lane sequences: %w", err)
		}
		next, err := laneAccount.UnpackSequences(output)
		if err != nil || len(next) != want {
			return nil, fmt.Errorf("read lane sequences: %s did not answer as LaneAccount does", impl)
		}
		all = append(all, next...)
	}
	return all, nil
}

// Deposit reads what the EntryPoint holds for the account.
func Deposit(ctx context.Context, caller Caller, account common.Address, at chain.At) (*big.Int, error) {
	output, err := caller.Call(ctx, chain.Message{To: contracts.EntryPointAddress, Data: entryPoint.PackBalanceOf(account)}, at)
	if err != nil {
		return nil, fmt.Errorf("read the deposit: %w", err)
	}
	return entryPoint.UnpackBalanceOf(output)
}

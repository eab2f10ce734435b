package userop

import (
	"context"
	"fmt"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
)

// Caller makes an eth_call.
type Caller interface {
	Call(ctx context.Context, message chain.Message, at chain.At) ([]byte, error)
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

package doctor

import (
	"context"
	"fmt"
	"math/big"
	"strconv"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/core/vm/program"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/units"
)

const (
	forecastPayouts = 10_000
	sampledPayouts  = 100
	// gasPerRPCCall is about how much of a run's gas the engine moves for each call that it makes of the node.
	gasPerRPCCall = 1_200_000
)

// tokenCode does the storage work of an ERC-20 transfer, and logs it. It checks no balance, so it needs no state.
func tokenCode() []byte {
	p := program.New()
	argument := func(n int) *program.Program { return p.Push(4 + n*common.HashLength).Op(vm.CALLDATALOAD) }
	argument(1).Op(vm.CALLER, vm.SLOAD, vm.SUB, vm.CALLER, vm.SSTORE)
	argument(1)
	argument(0).Op(vm.SLOAD, vm.ADD)
	argument(0).Op(vm.SSTORE)
	argument(1).Push(0).Op(vm.MSTORE)
	argument(0).Op(vm.CALLER).Push(crypto.Keccak256([]byte("Transfer(address,address,uint256)"))).Push(common.HashLength).Push(0).Op(vm.LOG3)
	return p.Push(1).Push(0).Op(vm.MSTORE).Return(0, common.HashLength).Bytes()
}

// forecast quotes a run of token payouts to new holders, with an account and a token that exist only in the simulation.
func (x *examination) forecast(ctx context.Context) (string, error) {
	token, erc20 := madeUpAddress("token"), contracts.NewTestToken()
	estimate, err := packing.Forecast(ctx, packing.Proposal{
		Chain: x.Chain, Account: nobody, Code: map[common.Address][]byte{nobody: contracts.LaneAccountRuntime(), token: tokenCode()},
		Ceiling: x.ceiling, Pace: x.Pace, Relayers: x.Relayers, Confirmations: x.Confirmations, Calls: forecastPayouts, Sample: sampledPayouts,
		Call: func(i int) *call.Call {
			return &call.Call{Steps: []call.Step{{To: token, Data: erc20.PackTransfer(madeUpAddress(strconv.Itoa(i)), big.NewInt(1_000_000))}}}
		},
	})
	if err != nil {
		return "", fmt.Errorf("simulating payouts, which here needs state overrides: %w", err)
	}
	if len(estimate.Failures) > 0 || estimate.Gas == 0 {
		return "", fmt.Errorf("%d of %d sample payouts failed in simulation", len(estimate.Failures)+estimate.Unchecked, estimate.Simulated)
	}
	gas, speed := estimate.Gas/forecastPayouts, "at a rate that depends on the block time, which this chain does not show"
	if estimate.Duration > 0 {
		rate := forecastPayouts / estimate.Duration.Seconds()
		if x.callRate > 0 {
			rate = min(rate, x.callRate*gasPerRPCCall/float64(gas))
		}
		speed = "at about " + number(uint64(rate+0.5)) + " a second"
	}
	each := new(big.Int).Div(estimate.Fee, big.NewInt(forecastPayouts))
	return fmt.Sprintf("%s token payouts to new holders go %s, and each costs about %s (%s gas)",
		number(forecastPayouts), speed, x.coins(threeFigures(each)), number(gas)), nil
}

// threeFigures drops the digits that an estimate cannot vouch for.
func threeFigures(n *big.Int) *big.Int {
	unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(len(n.String())-3, 0))), nil)
	return units.Minus(n, new(big.Int).Mod(n, unit))
}

package chain

import (
	"bytes"
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/core/vm/program"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"
	"github.com/holiman/uint256"

	"github.com/sei-lanes/lanes/internal/chain/profile"
)

const (
	// probeGas is far below the limit from which EIP-8037 keeps state gas where the GAS opcode cannot see it.
	probeGas = 1_000_000
	// floorBytes is enough data that the 1.5% by which geth's estimates may be high is under one gas a byte.
	floorBytes = 2048
	// The probe's own work in a step: the GAS at its end, and each push and pop.
	readingGas, pushGas, popGas = int64(vm.GasQuickStep), int64(vm.GasFastestStep), int64(vm.GasQuickStep)
	warmGas                     = int64(params.WarmStorageReadCostEIP2929)
)

// Nobody has the keys of these addresses, so they are empty on every chain.
var (
	probeAddress = common.BytesToAddress(crypto.Keccak256([]byte("lanes.probe")))
	emptyAddress = common.BytesToAddress(crypto.Keccak256([]byte("lanes.probe.empty")))
)

// The steps of the probe, in order.
const (
	stepStart = iota
	stepFillSlot
	stepEmptySlot
	stepRewriteSlot
	stepColdAccount
	stepPayNewAccount
	stepPayAgain
	probeSteps
)

// probeCode returns the gas that is left after each step. It needs two wei, and a value in slot 1.
var probeCode = func() hexutil.Bytes {
	p, noGas := program.New(), new(uint256.Int)
	p.Op(vm.GAS)
	p.Sstore(0, 1).Op(vm.GAS)
	p.Sstore(0, 0).Op(vm.GAS)
	p.Sstore(1, 2).Op(vm.GAS)
	p.Push(emptyAddress).Op(vm.BALANCE, vm.POP, vm.GAS)
	p.Call(noGas, emptyAddress, 1, 0, 0, 0, 0).Op(vm.POP, vm.GAS)
	p.Call(noGas, emptyAddress, 1, 0, 0, 0, 0).Op(vm.POP, vm.GAS)
	for step := probeSteps - 1; step >= 0; step-- {
		p.Push(step * common.HashLength).Op(vm.MSTORE)
	}
	return p.Return(0, probeSteps*common.HashLength).Bytes()
}()

// gasRequests run the probe, and estimate two transactions that carry only data. They need no contract
// and no account of ours.
func gasRequests() []request {
	probe := override{
		Code: probeCode, Balance: (*hexutil.Big)(common.Big2),
		StateDiff: map[common.Hash]common.Hash{common.BigToHash(common.Big1): common.BigToHash(common.Big1)},
	}
	estimate := func(filler byte) request {
		req := newRequest("eth_estimateGas", callArgs{To: &emptyAddress, Data: bytes.Repeat([]byte{filler}, floorBytes)})
		req.payload = floorBytes
		return req.asOptional()
	}
	return []request{
		newRequest("eth_call", callArgs{To: &probeAddress, Gas: probeGas}, Latest, map[common.Address]override{probeAddress: probe}).asOptional(),
		estimate(0), estimate(0xff),
	}
}

// readGasPrices reads the replies to gasRequests. If the node took no state overrides, it runs the probe
// again as creation code, which has no coins and no slot in use and so shows fewer prices.
func (c *Client) readGasPrices(ctx context.Context, replies []reply) (GasPrices, GasBasis, error) {
	left, whole := readProbe(replies[0])
	if !whole {
		r := c.readOne(ctx, newRequest("eth_call", callArgs{Data: probeCode, Gas: probeGas}, Latest).asOptional())
		if ctx.Err() != nil || errors.As(r.err, new(*UnreachableError)) {
			return GasPrices{}, "", r.err
		}
		var ran bool
		if left, ran = readProbe(r); !ran {
			return PraguePrices(), GasAssumed, nil
		}
	}
	prices := left.prices(whole)
	// Nitro's estimates include a fee for data on the parent chain, which would pass for a high floor.
	sawFloors := c.family != profile.Nitro && prices.raiseFloors(replies[1], replies[2])
	if whole && sawFloors {
		return prices, GasMeasured, nil
	}
	return prices, GasPartlyMeasured, nil
}

// probeReadings are the gas that was left after each step.
type probeReadings [probeSteps]int64

func readProbe(r reply) (left probeReadings, ok bool) {
	for step := range left {
		gas := readGas(r, step)
		if gas == 0 || gas > probeGas {
			return left, false
		}
		left[step] = int64(gas)
	}
	return left, true
}

// cost is the price of a step, without the probe's own work. It is negative if the step gave gas back.
func (left probeReadings) cost(step int, own int64) int64 {
	return left[step-1] - left[step] - readingGas - own
}

// prices has the floors of the Ethereum fork that the readings point to. Unless the probe had its
// overrides, it also takes from that fork the prices which need them.
func (left probeReadings) prices(hadOverrides bool) GasPrices {
	const aroundStore, aroundCall, mostTxBase = 2 * pushGas, 7*pushGas + popGas, 100_000
	positive := func(gas int64) uint64 { return uint64(max(gas, 0)) }
	p := PraguePrices()
	if emptying := left.cost(stepEmptySlot, aroundStore); emptying < 0 {
		p = AmsterdamPrices()
		p.StateGas = positive(warmGas - emptying)
	}
	p.NewSlot, p.ColdAccount = positive(left.cost(stepFillSlot, aroundStore)), positive(left.cost(stepColdAccount, pushGas+popGas))
	if hadOverrides {
		// A node may treat an overridden slot as already written by the transaction, which is far cheaper.
		p.RewriteSlot = max(positive(left.cost(stepRewriteSlot, aroundStore)), PraguePrices().RewriteSlot)
		// The callee hands its stipend back unused.
		p.ValueCall = positive(left.cost(stepPayAgain, aroundCall+warmGas)) + params.CallStipend
		p.NewAccount = positive(left.cost(stepPayNewAccount, 0) - left.cost(stepPayAgain, 0))
		// A higher figure means that the node gave the probe less gas than was asked.
		if base := positive(probeGas - readingGas - left[stepStart]); base <= mostTxBase {
			p.TxBase = base
		}
	}
	p.NewSlot = max(p.NewSlot, p.RewriteSlot+p.StateGas)
	return p
}

// raiseFloors reads the estimates for zero bytes and for other bytes, and reports whether the node gave
// both. They can only raise a floor, because some nodes enforce one that their estimates leave out.
func (p *GasPrices) raiseFloors(zeros, others reply) bool {
	raise := func(floor *uint64, r reply) bool {
		estimate, err := decode[quantity](r)
		if err != nil || uint64(estimate) < p.TxBase || estimate > probeGas {
			return false
		}
		*floor = max(*floor, (uint64(estimate)-p.TxBase)/floorBytes)
		return true
	}
	return raise(&p.FloorZeroByte, zeros) && raise(&p.FloorOtherByte, others)
}

// readCallCap works out the node's cap on an eth_call from the gas meter's reading. It is zero without one.
func readCallCap(meter reply, gasReplies []reply) uint64 {
	const meterOwnGas = 124 // its nine bytes, and GAS itself
	left := readGas(meter, 0)
	if left == 0 {
		return 0
	}
	creation := params.TxGasContractCreation
	if readings, ok := readProbe(gasReplies[0]); ok {
		if p := readings.prices(true); p.StateGas > 0 {
			creation = p.TxBase + p.ValueCall - params.CallStipend + p.NewAccount // it writes a new account, as a payment does
		}
	}
	if left < params.MaxTxGas {
		// With state gas, a node may show no more than this, and keep the rest as a reservoir that a simulation must not have.
		return min(left+creation+meterOwnGas, params.MaxTxGas)
	}
	return min(left+creation+meterOwnGas, gethCallGas)
}

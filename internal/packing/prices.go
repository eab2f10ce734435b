package packing

import (
	"bytes"

	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/userop"
)

// prices is the part of the gas model that follows from a chain's measured schedule.
//
// The EntryPoint meters some of a bundle's gas, and bills the account for it. The relayer is repaid for
// the rest only through preVerificationGas.
type prices chain.GasSchedule

func pricesOf(limits chain.Limits) prices { return prices(limits.Schedule) }

// meteredPerBundle is the first access to the account, its delegate and its deposit.
func (p prices) meteredPerBundle() uint64 { return 1_800 + 2*p.ColdAccount + p.RewriteSlot }

// unmeteredPerBundle is the transaction itself, and the call that repays the relayer.
func (p prices) unmeteredPerBundle() uint64 { return p.TxBase + p.ValueCall }

// meteredPerOp is mostly validation, which rewrites the lane's sequence.
func (p prices) meteredPerOp() uint64 { return 10_600 + p.RewriteSlot }

// entryPointGas is the EntryPoint's work on an operation with a pack of this size.
func (p prices) entryPointGas(packBytes uint64) uint64 {
	return p.meteredPerOp() + unmeteredPerOp + packCopyGas(packBytes)
}

// topUpGas is spent in validation, when the deposit cannot cover an operation's prefund.
func (p prices) topUpGas() uint64 { return 1_000 + p.ValueCall }

// verificationGas covers the most expensive validation of an empty pack: a lane's first use by an
// account with no deposit, which writes two new storage slots. Unused verification gas is free.
func (p prices) verificationGas() uint64 {
	const margin = 32_400
	return p.meteredPerBundle() + p.meteredPerOp() + p.topUpGas() + 2*p.NewSlot + margin
}

// leastColdGas is what every allowance keeps for accounts and slots that were warm in the simulation
// and may be cold on chain.
func (p prices) leastColdGas() uint64 { return 8 * p.RewriteSlot }

// mostColdGas bounds that. A larger difference between calls is more likely to be different work.
func (p prices) mostColdGas() uint64 { return 4 * p.leastColdGas() }

// reserves are what the account keeps back from each call. Every pack carries them.
func (p prices) reserves(logged bool) userop.Reserves {
	const (
		toEndThePack = 12_800 // with a failure's log and the summary
		forMarkers   = 12_000 // both of them, with the longest return value
	)
	// A target may be cold and delegated. CALL charges its caller for moving coins and for a new account.
	kept := userop.Reserves{Call: 2*p.ColdAccount + toEndThePack, Value: p.ValueCall + p.NewAccount}
	if logged {
		kept.Call += forMarkers
	}
	return kept
}

// aroundOneCall is more than a bundle can need beside the allowance and the data of its only call. The
// lane, the deposit and the writer's slot may all be new.
func (p prices) aroundOneCall() uint64 { return 299_700 + 3*p.NewSlot + p.reserves(false).Value }

// smallBundle is the gas of a bundle with one cheap call, at its most.
func (p prices) smallBundle() uint64 { return p.aroundOneCall() + 100_000 }

// LeastVerificationGas is a limit under which no operation can be validated.
func LeastVerificationGas(limits chain.Limits) uint64 { return pricesOf(limits).meteredPerOp() }

// txGasCap is the highest gas limit that a transaction may have. It keeps under the block's limit,
// which can drift by a 1024th from one block to the next.
func txGasCap(limits chain.Limits) uint64 {
	return min(limits.TxGas, limits.BlockGas-limits.BlockGas/512)
}

// LargestAllowance is the most gas that a call with this much data can be given, alone in a bundle.
func LargestAllowance(limits chain.Limits, dataBytes uint64) uint64 {
	p := pricesOf(limits)
	overhead := p.aroundOneCall() + p.entryPointGas(dataBytes) + dataBytes*params.TxDataNonZeroGasEIP2028
	return (txGasCap(limits) - min(overhead, txGasCap(limits))) / 16 * 15
}

// calldata is the size of some of a transaction's data.
type calldata struct{ bytes, nonZero uint64 }

func calldataOf(data []byte) calldata {
	return calldata{uint64(len(data)), uint64(len(data) - bytes.Count(data, []byte{0}))}
}

func (d calldata) plus(more calldata) calldata {
	return calldata{d.bytes + more.bytes, d.nonZero + more.nonZero}
}

// gas is what the data costs in a transaction that does enough work to be above the floor.
func (d calldata) gas() uint64 {
	return (d.bytes-d.nonZero)*params.TxDataZeroGas + d.nonZero*params.TxDataNonZeroGasEIP2028
}

// floorGas is the least that the data can cost.
func (p prices) floorGas(d calldata) uint64 {
	return (d.bytes-d.nonZero)*p.FloorZeroByte + d.nonZero*p.FloorOtherByte
}

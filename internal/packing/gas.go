// Package packing turns calls into operations and bundles. It simulates calls to learn what gas they
// need, models what the contracts cost around them, and fills a bundle up to what a block, a relayer
// and the account allow. It signs nothing and keeps no state between calls.
package packing

import (
	"bytes"

	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/userop"
)

// What the EntryPoint and the account cost around the calls. The EntryPoint meters some of this and
// bills the account for it. The relayer is repaid for the rest only through preVerificationGas.
// TestBundlesRepayTheirRelayer checks these figures against the real contracts.
const (
	meteredPerBundle   = 12_000 // the first access to the account, its delegate and its deposit
	unmeteredPerBundle = params.TxGas + 9_000
	meteredPerOp       = 15_600
	unmeteredPerOp     = 7_400
	gasPerOpWord       = 18 // the EntryPoint copies and hashes an operation's call data several times
	gasPerPack         = 3_500
	gasPerEntry        = 1_290 // for a call that is in no run
	gasPerRun          = 2_000
	gasPerRow          = 185 // for a token transfer
	gasPerOtherRow     = 70  // more, for any other call
	gasPerMarker       = 2_800
	gasToWatch         = 70 // for a call whose gas the account watches
	gasPerClaim        = 550
	gasToTakeOver      = 2_300 // for the one pack that replaces the writer's word
	gasPerFailure      = 2_500
	gasToTopUpDeposit  = 10_000 // in validation, when the deposit cannot cover an operation's prefund

	// The size of an operation without its calls, in bytes and in EIP-7623 calldata tokens.
	bytesPerOp  = 704
	tokensPerOp = 1_100
	// The same for the transaction's envelope and the start of handleOps.
	bytesPerBundle  = 220
	tokensPerBundle = 180
)

// Rules of the contracts.
const (
	entryPointMargin = 10_000 // must be left over, beside an operation's call gas
	penaltyThreshold = 40_000 // when more call gas than this goes unused, a tenth of it is billed
)

// What the account keeps back from each call. Every pack carries these figures.
const (
	// callReserve pays for reaching a cold, delegated target, and then for a failure's log and the summary.
	callReserve = 18_000
	// markerReserve pays for both markers of a logged call, with the longest return value.
	markerReserve = 12_000
	// valueReserve is what CALL charges its caller to move coins to an account that does not exist yet.
	valueReserve = 34_000
)

func reserves(logged bool) userop.Reserves {
	if logged {
		return userop.Reserves{Call: callReserve + markerReserve, Value: valueReserve}
	}
	return userop.Reserves{Call: callReserve, Value: valueReserve}
}

// packGas is the account's own work on a pack, but for the markers, failures and its writer's slot.
func packGas(c userop.Contents) uint64 {
	return uint64(gasPerPack + c.Entries*gasPerEntry + c.Runs*gasPerRun + c.Rows*gasPerRow)
}

// LeastVerificationGas is a limit under which no operation can be validated.
const LeastVerificationGas = meteredPerOp

// calldataTokens counts as EIP-7623 does.
func calldataTokens(data []byte) uint64 {
	zeros := uint64(bytes.Count(data, []byte{0}))
	return zeros + (uint64(len(data))-zeros)*params.TxTokenPerNonZeroByte
}

// entryPointGas is the EntryPoint's work on an operation with a pack of this size.
func entryPointGas(packBytes uint64) uint64 {
	return meteredPerOp + unmeteredPerOp + packCopyGas(packBytes)
}

// packCopyGas is the part of entryPointGas that grows with the pack. Much of it falls in validation.
func packCopyGas(packBytes uint64) uint64 {
	words := packBytes / 32
	// Two call frames each hold a copy, and memory has a quadratic price.
	return words*gasPerOpWord + 2*words*words/params.QuadCoeffDiv
}

// callCopyGas is the account's work to pass this much data to a target.
func callCopyGas(bytes uint64) uint64 {
	words := bytes / 32
	return words*(params.CopyGas+params.MemoryGas) + words*words/params.QuadCoeffDiv
}

// OpCost is one operation's part of a bundle.
type OpCost struct {
	gas     uint64 // what it should use, not counting calldata
	callGas uint64 // the limit that it declares
	slack   uint64 // the part of callGas that should go unused
	prefund uint64 // the gas that the EntryPoint holds back for it
	tokens  uint64
	bytes   uint64
}

// WorstCase is the cost of an operation that uses all the gas that it may.
func WorstCase(op *userop.Op) OpCost {
	size := uint64(len(op.CallData))
	return OpCost{
		gas:     entryPointGas(size) + op.VerificationGas + op.CallGas,
		callGas: op.CallGas,
		prefund: op.VerificationGas + op.CallGas + op.PreVerificationGas,
		tokens:  tokensPerOp + calldataTokens(op.CallData),
		bytes:   bytesPerOp + size,
	}
}

// PlusQuarters adds a quarter of the expected gas, n times.
func (c OpCost) PlusQuarters(n int) OpCost {
	c.gas += c.gas / 4 * uint64(n)
	return c
}

// SmallestBundle is the smallest bundle that could run the operation once it is signed. It leaves
// out the prefund, because the EntryPoint will say whether the account can pay that.
func (c OpCost) SmallestBundle() BundleCost {
	c.gas, c.slack, c.prefund = min(c.gas, entryPointGas(c.bytes)+c.callGas), 0, 0
	return BundleCost{}.With(c)
}

// penalty is what the EntryPoint bills for unused call gas.
func (c OpCost) penalty() uint64 {
	if c.slack <= penaltyThreshold {
		return 0
	}
	return c.slack / 10
}

// BundleCost sums the costs of operations. The zero value is an empty bundle.
type BundleCost struct {
	ops            uint64
	gas            uint64
	prefund        uint64
	tokens         uint64
	bytes          uint64
	slack          [2]uint64 // the two largest
	largestCallGas uint64
}

// With adds an operation.
func (b BundleCost) With(op OpCost) BundleCost {
	b.ops++
	b.gas += op.gas
	b.prefund += op.prefund
	b.tokens += op.tokens
	b.bytes += op.bytes
	b.slack = [2]uint64{max(b.slack[0], op.slack), max(b.slack[1], min(b.slack[0], op.slack))}
	b.largestCallGas = max(b.largestCallGas, op.callGas)
	return b
}

// Size is the transaction's length in bytes.
func (b BundleCost) Size() uint64 { return bytesPerBundle + b.bytes }

// standard is the expected gas under ordinary calldata pricing.
func (b BundleCost) standard() uint64 {
	return meteredPerBundle + unmeteredPerBundle + b.gas + (tokensPerBundle+b.tokens)*params.TxDataZeroGas
}

// floor is the least that EIP-7623 charges for the bundle's calldata.
func (b BundleCost) floor() uint64 {
	return params.TxGas + (tokensPerBundle+b.tokens)*params.TxCostFloorPerToken
}

// Expected is the gas that the bundle should use.
func (b BundleCost) Expected() uint64 { return max(b.standard(), b.floor()) }

// Limit is the gas limit that the bundle needs. Gas that one operation leaves unused is there for the
// next, so the limit lets two operations use all of their call gas, and not every one. A bundle that
// reverts for lack of gas is sent again with each operation at its WorstCase.
func (b BundleCost) Limit() uint64 {
	// An operation runs two calls deep, and each call withholds a 64th of the gas.
	withheld := b.largestCallGas / 31
	running := b.standard() + (b.gas-min(b.gas, b.largestCallGas))/128 + b.slack[0] + b.slack[1] + withheld + 2*entryPointMargin
	// Nodes refuse a limit under the floor, and the tokens in signatures are only estimated.
	return max(running, b.floor()+b.ops*tokensPerOp*2)
}

// preVerificationGas is what an operation must add to the EntryPoint's own count, for its relayer to
// break even. The relayer also receives the penalty on unused call gas, so that is taken off.
func (b BundleCost) preVerificationGas(op OpCost, rollupGas uint64) uint64 {
	shared := unmeteredPerBundle + tokensPerBundle*params.TxDataZeroGas
	owed := unmeteredPerOp + op.tokens*params.TxDataZeroGas + shared/b.ops + rollupGas
	owed += (b.Expected() - b.standard()) * op.tokens / b.tokens
	return owed - min(owed, op.penalty())
}

// verificationGasFor covers the most expensive validation of an empty pack: a lane's first use by an
// account with no deposit, which writes two new storage slots. Unused verification gas is free.
func verificationGasFor(newSlotGas uint64) uint64 { return 70_000 + 2*newSlotGas }

// txGasCap is the highest gas limit that a transaction may have. It keeps under the block's limit,
// which can drift by a 1024th from one block to the next.
func txGasCap(limits chain.Limits) uint64 {
	return min(limits.TxGas, limits.BlockGas-limits.BlockGas/512)
}

// LargestAllowance is the most gas that a call with this much data can be given, alone in a bundle.
func LargestAllowance(limits chain.Limits, dataBytes uint64) uint64 {
	const fixedOverhead = 400_000
	overhead := fixedOverhead + entryPointGas(dataBytes) + dataBytes*params.TxDataNonZeroGasEIP2028
	return (txGasCap(limits) - min(overhead, txGasCap(limits))) / 16 * 15
}

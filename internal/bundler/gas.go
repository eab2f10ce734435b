package bundler

import (
	"bytes"

	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/userop"
)

// What the EntryPoint and the account cost around the calls. The EntryPoint meters some of it and
// bills the account; the rest reaches the relayer only through preVerificationGas.
// TestBundlesRepayTheirRelayer holds these figures to the real contracts.
const (
	meteredPerBundle   = 12_000 // first touches of the account, its delegate and its deposit
	unmeteredPerBundle = params.TxGas + 9_000
	meteredPerOp       = 15_600
	unmeteredPerOp     = 7_400
	gasPerOpWord       = 18 // the EntryPoint copies and hashes an operation's call data several times
	gasPerPack         = 2_500
	gasPerEntry        = 820
	gasPerFailure      = 2_500
	gasToTopUpDeposit  = 10_000 // in validation, when the deposit cannot cover an operation's prefund

	// An operation is this large in a bundle before its calls, and costs this many calldata tokens.
	bytesPerOp      = 704
	tokensPerOp     = 1_100
	bytesPerBundle  = 220 // the transaction's envelope and the head of handleOps
	tokensPerBundle = 180
)

// Rules of the contracts.
const (
	packReserve      = 18_000 // LaneAccount.RESERVE
	packValueReserve = 34_000 // LaneAccount.VALUE_RESERVE
	entryPointMargin = 10_000 // that must be left beside an operation's call gas
	penaltyThreshold = 40_000 // above this much unused call gas, a tenth of it is billed
)

// coldStart is the least that an allowance keeps for accounts and slots that a simulation had warmed.
const coldStart = 40_000

// need is what one call asks of a pack.
type need struct {
	expected  uint64 // once others of its shape have run
	cold      uint64 // more, if it is the first of its shape
	allowance uint64
	final     bool // running out of the allowance ends the call
}

// allowanceFor covers a call that used this much in a simulation, should it run first on chain and
// write one more new slot there.
func allowanceFor(used, cold, newSlot uint64) uint64 {
	return used + used/4 + max(cold, coldStart) + newSlot
}

// headroom is the gas, beyond what a call is expected to use, without which the account will not start it.
func (n need) headroom(c *call.Call) uint64 {
	required := n.allowance + n.allowance/63 + packReserve + gasPerEntry + copyGas(dataBytes(c))
	if c.Value().Sign() > 0 {
		required += packValueReserve
	}
	return required - min(n.expected, required)
}

// calldataTokens counts as EIP-7623 does.
func calldataTokens(data []byte) uint64 {
	zeros := uint64(bytes.Count(data, []byte{0}))
	return zeros + (uint64(len(data))-zeros)*params.TxTokenPerNonZeroByte
}

// opCost is one operation's part of a bundle.
type opCost struct {
	gas     uint64 // expected, calldata apart
	callGas uint64 // declared
	slack   uint64 // of the declared call gas, what is not expected to be used
	prefund uint64 // the gas that the EntryPoint holds back for it
	tokens  uint64
	bytes   uint64
}

// penalty is what the EntryPoint bills for unused call gas.
func (c opCost) penalty() uint64 {
	if c.slack <= penaltyThreshold {
		return 0
	}
	return c.slack / 10
}

// wrapping is the EntryPoint's work on an operation with a pack of this size.
func wrapping(packBytes uint64) uint64 { return meteredPerOp + unmeteredPerOp + handling(packBytes) }

// handling is the part of that which grows with the pack. Much of it falls in validation.
func handling(packBytes uint64) uint64 {
	words := packBytes / 32
	// Two frames each hold a copy, and memory has a quadratic price.
	return words*gasPerOpWord + 2*words*words/params.QuadCoeffDiv
}

// copyGas is the account's work to hand a callee this much data.
func copyGas(bytes uint64) uint64 {
	words := bytes / 32
	return words*(params.CopyGas+params.MemoryGas) + words*words/params.QuadCoeffDiv
}

// worstCase is the cost of a signed operation that uses all the gas that it may.
func worstCase(op *userop.Op) opCost {
	size := uint64(len(op.CallData))
	return opCost{
		gas:     wrapping(size) + op.VerificationGas + op.CallGas,
		callGas: op.CallGas,
		prefund: op.VerificationGas + op.CallGas + op.PreVerificationGas,
		tokens:  tokensPerOp + calldataTokens(op.CallData),
		bytes:   bytesPerOp + size,
	}
}

// bundleCost sums operations. The zero value is an empty bundle.
type bundleCost struct {
	ops            uint64
	gas            uint64
	prefund        uint64
	tokens         uint64
	bytes          uint64
	slack          [2]uint64 // the two largest
	largestCallGas uint64
}

func (b bundleCost) with(op opCost) bundleCost {
	b.ops++
	b.gas += op.gas
	b.prefund += op.prefund
	b.tokens += op.tokens
	b.bytes += op.bytes
	b.slack = [2]uint64{max(b.slack[0], op.slack), max(b.slack[1], min(b.slack[0], op.slack))}
	b.largestCallGas = max(b.largestCallGas, op.callGas)
	return b
}

func (b bundleCost) size() uint64 { return bytesPerBundle + b.bytes }

// standard is the expected gas under ordinary calldata pricing.
func (b bundleCost) standard() uint64 {
	return meteredPerBundle + unmeteredPerBundle + b.gas + (tokensPerBundle+b.tokens)*params.TxDataZeroGas
}

// floor is the least that EIP-7623 charges for the bundle's calldata.
func (b bundleCost) floor() uint64 {
	return params.TxGas + (tokensPerBundle+b.tokens)*params.TxCostFloorPerToken
}

// expected is the gas that the bundle should use.
func (b bundleCost) expected() uint64 { return max(b.standard(), b.floor()) }

// limit is the gas to sign the bundle with. Unused call gas passes to the next operation, so it
// keeps room for two to use all of theirs rather than for every one; a bundle that reverts for
// want of more goes again at its worstCase. Two nested calls each withhold a 64th of the call gas.
func (b bundleCost) limit() uint64 {
	running := b.standard() + (b.gas-min(b.gas, b.largestCallGas))/128 + b.slack[0] + b.slack[1] + b.largestCallGas/31 + 2*entryPointMargin
	// The tokens of signatures are only estimated, and a limit under the floor is refused.
	return max(running, b.floor()+b.ops*tokensPerOp*2)
}

// preVerificationGas is what an operation must add to what the EntryPoint meters, for its relayer
// to break even. The penalty on unused call gas goes to the relayer too, so it is taken off.
func (b bundleCost) preVerificationGas(op opCost, rollupGas uint64) uint64 {
	shared := unmeteredPerBundle + tokensPerBundle*params.TxDataZeroGas
	owed := unmeteredPerOp + op.tokens*params.TxDataZeroGas + shared/b.ops + rollupGas
	owed += (b.expected() - b.standard()) * op.tokens / b.tokens
	return owed - min(owed, op.penalty())
}

// verificationGasFor covers a lane's first use by an account with no deposit, which writes two
// new slots, with an empty pack. What is not used is free.
func verificationGasFor(newSlot uint64) uint64 { return 70_000 + 2*newSlot }

// gasCap is the highest gas limit that a transaction may have. A block's limit can drift by a
// 1024th from one block to the next.
func gasCap(limits chain.Limits) uint64 {
	return min(limits.TxGas, limits.BlockGas-limits.BlockGas/512)
}

// largestAllowance is the most that a call with this much data can be given, alone in a bundle.
func largestAllowance(limits chain.Limits, dataBytes uint64) uint64 {
	const fixedOverhead = 400_000
	overhead := fixedOverhead + wrapping(dataBytes) + dataBytes*params.TxDataNonZeroGasEIP2028
	return (gasCap(limits) - min(overhead, gasCap(limits))) / 16 * 15
}

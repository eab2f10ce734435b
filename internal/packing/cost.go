package packing

import (
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/userop"
)

// The calldata around an operation's pack, and around a bundle's operations.
var (
	opFrame     = calldata{bytesPerOp, nonZeroPerOp}
	bundleFrame = calldata{bytesPerBundle - envelopeBytes, nonZeroPerBundle}
)

// OpCost is one operation's part of a bundle.
type OpCost struct {
	prices    prices
	gas       uint64 // what it should use, not counting calldata
	unmetered uint64 // the part of gas that the EntryPoint does not see
	callGas   uint64 // the limit that it declares
	slack     uint64 // the part of callGas that should go unused
	prefund   uint64 // the gas that the EntryPoint holds back for it
	data      calldata
	bytes     uint64 // the most that it adds to the transaction
}

// WorstCase is the cost of an operation that uses all the gas that it may.
func WorstCase(op *userop.Op, schedule chain.GasSchedule) OpCost {
	p, data := prices(schedule), calldataOf(op.CallData)
	return OpCost{
		prices:    p,
		gas:       p.entryPointGas(data.bytes) + op.VerificationGas + op.CallGas,
		unmetered: unmeteredPerOp,
		callGas:   op.CallGas,
		prefund:   op.VerificationGas + op.CallGas + op.PreVerificationGas,
		data:      opFrame.plus(data),
		bytes:     bytesPerOp + data.bytes,
	}
}

// Schedule is the one that the cost was worked out on.
func (c OpCost) Schedule() chain.GasSchedule { return chain.GasSchedule(c.prices) }

// PlusQuarters adds a quarter of the expected gas, n times.
func (c OpCost) PlusQuarters(n int) OpCost {
	c.gas += c.gas / 4 * uint64(n)
	return c
}

// SmallestBundle is the smallest bundle that could run the operation once it is signed. It leaves
// out the prefund, because the EntryPoint will say whether the account can pay that.
func (c OpCost) SmallestBundle() BundleCost {
	c.gas, c.slack, c.prefund = min(c.gas, c.prices.entryPointGas(c.bytes)+c.callGas), 0, 0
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
	prices         prices // those of its last operation
	ops            uint64
	gas            uint64
	prefund        uint64
	data           calldata
	bytes          uint64
	slack          [2]uint64 // the two largest
	largestCallGas uint64
}

// With adds an operation.
func (b BundleCost) With(op OpCost) BundleCost {
	b.prices = op.prices
	b.ops++
	b.gas += op.gas
	b.prefund += op.prefund
	b.data = b.data.plus(op.data)
	b.bytes += op.bytes
	b.slack = [2]uint64{max(b.slack[0], op.slack), max(b.slack[1], min(b.slack[0], op.slack))}
	b.largestCallGas = max(b.largestCallGas, op.callGas)
	return b
}

// Size is the transaction's length in bytes.
func (b BundleCost) Size() uint64 { return bytesPerBundle + b.bytes }

// standard is the expected gas under ordinary calldata pricing.
func (b BundleCost) standard() uint64 {
	return b.prices.meteredPerBundle() + b.prices.unmeteredPerBundle() + b.gas + bundleFrame.plus(b.data).gas()
}

// floor is the least that the chain charges for the bundle's calldata.
func (b BundleCost) floor() uint64 {
	return b.prices.TxBase + b.prices.floorGas(bundleFrame.plus(b.data))
}

// Expected is the gas that the bundle should be charged for, and take from a block.
func (b BundleCost) Expected() uint64 {
	if b.prices.ChargesLimit {
		return b.Limit()
	}
	return max(b.standard(), b.floor())
}

// Limit is the gas limit that the bundle needs. Gas that one operation leaves unused is there for the
// next, so the limit lets two operations use all of their call gas, and not every one. A bundle that
// reverts for lack of gas is sent again with each operation at its WorstCase.
func (b BundleCost) Limit() uint64 {
	// An operation runs two calls deep, and each call withholds a 64th of the gas.
	withheld := b.largestCallGas / 31
	running := b.standard() + (b.gas-min(b.gas, b.largestCallGas))/128 + b.slack[0] + b.slack[1] + withheld + 2*entryPointMargin
	// Nodes refuse a limit under the floor, and an operation's padding and signature are only estimated.
	const unsureBytesPerOp = 55
	return max(running, b.floor()+b.ops*unsureBytesPerOp*b.prices.FloorOtherByte)
}

// preVerificationGas is what an operation must add to the EntryPoint's own count, for its relayer to
// break even. The relayer also receives the penalty on unused call gas, so that is taken off.
func (b BundleCost) preVerificationGas(op OpCost, rollupGas uint64) uint64 {
	shared := b.prices.unmeteredPerBundle() + bundleFrame.gas()
	owed := op.unmetered + op.data.gas() + shared/b.ops + rollupGas
	// The floor, or a chain that charges the limit, makes the relayer pay for gas that is not used.
	owed += (b.Expected() - b.standard()) * op.bytes / b.bytes
	return owed - min(owed, op.penalty())
}

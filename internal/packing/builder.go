package packing

import (
	"cmp"
	"math"

	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/units"
	"github.com/sei-lanes/lanes/internal/userop"
)

// callsPerPackAfter limits a pack by its calls' strikes, so that a call's last try is in a pack of its own.
var callsPerPackAfter = [MostStrikes]int{math.MaxInt, 32, 1}

// BundleBuilder fills one bundle with calls.
type BundleBuilder struct {
	packer  Packer
	writer  *userop.Writer
	budget  BundleBudget
	prices  prices
	lanes   *lane.Pool
	deposit uint64
	ops     []openOp
	closed  BundleCost // of all but the last operation
	alone   bool       // it holds a call that must have it to itself
	warm    map[Function]bool
}

// openOp is an operation that is being filled.
type openOp struct {
	slot               lane.Slot
	calls              int
	pack               userop.Pack
	work               uint64 // the gas that its calls should use
	headroom           uint64 // the largest among its calls
	strikes            uint8  // the most among its calls
	logged, movesValue bool   // some of its calls are, or do
	cost               OpCost
}

// PackedOp is an operation that is ready to be signed.
type PackedOp struct {
	Op   userop.Op
	Cost OpCost
	// Calls is how many calls it holds. Operations hold the calls in the order that they were added.
	Calls int
}

// NewBundle starts an empty bundle, whose operations take their slots from lanes. The deposit is given
// as the gas that it buys at the ceiling.
func (p Packer) NewBundle(writer *userop.Writer, budget BundleBudget, lanes *lane.Pool, deposit uint64) *BundleBuilder {
	return &BundleBuilder{packer: p, writer: writer, budget: budget, prices: pricesOf(budget.Limits), lanes: lanes, deposit: deposit, warm: map[Function]bool{}}
}

func (b *BundleBuilder) sizeOf(op *openOp) uint64 { return uint64(op.pack.Contents(b.writer).Bytes) }

// Empty reports that no call has been added.
func (b *BundleBuilder) Empty() bool { return len(b.ops) == 0 }

// Cost is the cost of the bundle so far.
func (b *BundleBuilder) Cost() BundleCost {
	if b.Empty() {
		return BundleCost{}
	}
	return b.closed.With(b.ops[len(b.ops)-1].cost)
}

// NeedsNewOp reports whether a call cannot join the bundle's last operation.
func (b *BundleBuilder) NeedsNewOp(c Candidate) bool {
	if b.Empty() {
		return true
	}
	last := &b.ops[len(b.ops)-1]
	return c.Lane != 0 && c.Lane != last.slot.Lane || last.calls == b.packer.CallsPerOp || last.calls >= callsPerPackAfter[max(last.strikes, c.Strikes)]
}

// LaneIsBusy reports whether a call must wait for an operation on the lane that it needs.
func (b *BundleBuilder) LaneIsBusy(c Candidate) bool {
	return c.Lane != 0 && b.lanes.Busy(c.Lane) && b.NeedsNewOp(c)
}

func (b *BundleBuilder) slotFor(c Candidate) (slot lane.Slot, free bool) {
	if c.Lane == 0 {
		return b.lanes.Peek(b.packer.Lanes)
	}
	slot, known := b.lanes.Next(c.Lane)
	return slot, known && !b.lanes.Busy(c.Lane)
}

// Add adds a measured call if it fits, and takes a lane if the call starts an operation. A bundle's
// first call may exceed the bundle's share of a block, so long as the relayer can send it.
func (b *BundleBuilder) Add(c Candidate) bool {
	if b.alone || c.Alone && !b.Empty() {
		return false
	}
	op, others, isNew := openOp{}, b.Cost(), b.NeedsNewOp(c)
	if isNew {
		slot, free := b.slotFor(c)
		if !free || b.packer.OpsPerBundle > 0 && len(b.ops) == b.packer.OpsPerBundle {
			return false
		}
		op.slot = slot
	} else {
		op, others = b.ops[len(b.ops)-1], b.closed
	}

	entry, called := c.entry(b.packer.account), FunctionOf(c.Call)
	op.pack = op.pack.With(entry)
	op.calls, op.strikes = op.calls+1, max(op.strikes, c.Strikes)
	op.logged, op.movesValue = op.logged || entry.Logged, op.movesValue || entry.MovesValue()
	op.work += c.Need.Expected
	if !b.warm[called] {
		op.work += c.Need.Cold
	}
	op.headroom = max(op.headroom, c.headroom())
	op.cost = b.costOf(&op, others)

	if b.outgrowsVerification(&op) {
		return false
	}
	if total := others.With(op.cost); !b.budget.Fits(total) && (!b.Empty() || !b.budget.CanSend(total)) {
		return false
	}
	if isNew {
		b.lanes.Take(op.slot)
		b.ops, b.closed = append(b.ops, op), others
	} else {
		b.ops[len(b.ops)-1] = op
	}
	b.warm[called], b.alone = true, c.Alone
	return true
}

func (b *BundleBuilder) verificationGasOf(op *openOp) uint64 {
	return cmp.Or(b.packer.VerificationGas, b.packer.baseVerificationGas(b.prices)+packCopyGas(b.sizeOf(op)))
}

// outgrowsVerification reports whether a pack has become too long for a verification limit that the user set.
func (b *BundleBuilder) outgrowsVerification(op *openOp) bool {
	needed := b.prices.meteredPerBundle() + b.prices.meteredPerOp() + b.prices.topUpGas() + b.prices.NewSlot + packCopyGas(b.sizeOf(op))
	return b.packer.VerificationGas > 0 && op.calls > 1 && needed > b.packer.VerificationGas
}

// costOf prices an operation that follows others in the bundle.
func (b *BundleBuilder) costOf(op *openOp, others BundleCost) OpCost {
	contents := op.pack.Contents(b.writer)
	work, kept := packGas(contents)+op.work, b.prices.reserves(op.logged)
	// Every pack adds to the tally in one storage slot. While that is new, any pack may be the one to pay for
	// it. A reorganisation can make it new again, so a call that failed to run gets room for that too.
	writerGas := b.prices.RewriteSlot
	if b.packer.writerSlotIsNew || op.strikes > 0 {
		writerGas = b.prices.NewSlot
	}
	callGas := work + writerGas + op.headroom + kept.Call
	if !b.writer.Holds {
		// Any pack that claims may be the one that takes the lock.
		callGas, work = callGas+gasPerClaim+gasToTakeOver, work+gasPerClaim
		if !b.packer.packRan && others.ops == 0 {
			work += gasToTakeOver
		}
	}
	if b.packer.writerSlotIsNew && op.slot.Lane == 1 {
		work += writerGas
	} else if others.ops == 0 {
		work += b.prices.RewriteSlot
	}
	if op.movesValue || contents.RowsReserveValue {
		callGas += kept.Value
	}
	if op.calls > 1 {
		// Without this margin, a small difference from the simulation would stop the pack before its last calls.
		callGas += b.prices.leastColdGas() + work/256
	}
	callGas = max(callGas, b.packer.MinCallGas)
	size := b.sizeOf(op)
	cost := OpCost{
		prices:    b.prices,
		gas:       b.prices.entryPointGas(size) + work,
		unmetered: unmeteredPerOp,
		callGas:   callGas,
		slack:     callGas - work,
		data:      opFrame.plus(calldata{size, uint64(contents.NonZeroBytes)}),
		bytes:     bytesPerOp + size + 31,
	}
	if op.slot.Sequence == 0 {
		cost.gas += b.prices.NewSlot - b.prices.RewriteSlot
	}
	if b.deposit == 0 {
		// Validation fills the deposit's slot and empties it again, which gives its state gas back. The first
		// operation's change then fills the slot for good, after the EntryPoint has stopped counting.
		cost.gas += b.prices.NewSlot - b.prices.StateGas
		if others.ops == 0 {
			cost.gas, cost.unmetered = cost.gas+b.prices.StateGas, cost.unmetered+b.prices.StateGas
		}
	}
	alone := BundleCost{}.With(cost)
	preVerification := cmp.Or(b.packer.PreVerificationGas, alone.preVerificationGas(cost, b.budget.Market.DataGasLimit(cost.bytes)))
	cost.prefund = b.verificationGasOf(op) + callGas + preVerification
	if others.prefund+cost.prefund > b.deposit {
		cost.gas += b.prices.topUpGas()
	}
	return cost
}

// Operations gives the bundle's operations their final, unsigned form.
func (b *BundleBuilder) Operations() []PackedOp {
	packed, total, market := make([]PackedOp, len(b.ops)), b.Cost(), b.budget.Market
	for i := range b.ops {
		op := &b.ops[i]
		callData := op.pack.CallData(b.prices.reserves(op.logged), b.writer, op.slot)
		packed[i] = PackedOp{Cost: op.cost, Calls: op.calls, Op: userop.Op{
			Slot:               op.slot,
			CallData:           callData,
			VerificationGas:    b.verificationGasOf(op),
			CallGas:            op.cost.callGas,
			PreVerificationGas: cmp.Or(b.packer.PreVerificationGas, total.preVerificationGas(op.cost, market.RollupGas(callData, op.cost.gas))),
			FeeCap:             b.budget.Ceiling,
			Tip:                units.Lesser(market.Tip, b.budget.Ceiling),
		}}
	}
	return packed
}

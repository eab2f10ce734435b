package bundler

import (
	"cmp"
	"math"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/units"
	"github.com/sei-lanes/lanes/internal/userop"
)

// shape groups calls that probably touch the same accounts and slots.
type shape struct {
	target   common.Address
	selector [4]byte
}

func shapeOf(c *call.Call) shape {
	s := shape{target: c.Steps[0].To}
	copy(s.selector[:], c.Steps[0].Data)
	return s
}

// packing is how calls become operations for one account on one chain.
type packing struct {
	Tuning
	account         common.Address
	newSlot         uint64 // the measured gas of writing a new storage slot
	verificationGas uint64
}

// draftOp is an operation being filled.
type draftOp struct {
	slot     lane.Slot
	tickets  []*ticket
	pack     userop.Pack
	work     uint64 // the gas that its calls should use
	headroom uint64 // the largest of its calls'
	tokens   uint64
	strikes  uint8 // the most of its calls'
	cost     opCost
}

// draft is a bundle being filled.
type draft struct {
	packing
	tile    tile
	lanes   *lane.Pool
	deposit uint64 // in gas at the ceiling
	ops     []draftOp
	closed  bundleCost // of all but the last operation
	warm    map[shape]bool
}

func (p packing) newDraft(t tile, lanes *lane.Pool, deposit uint64) *draft {
	return &draft{packing: p, tile: t, lanes: lanes, deposit: deposit, warm: map[shape]bool{}}
}

func (d *draft) cost() bundleCost {
	if len(d.ops) == 0 {
		return bundleCost{}
	}
	return d.closed.with(d.ops[len(d.ops)-1].cost)
}

// packLimits bounds a pack by its calls' strikes, so that the last try of a call is its alone.
var packLimits = [mostCallStrikes]int{math.MaxInt, 32, 1}

// needsOp reports whether a call would have to start an operation.
func (d *draft) needsOp(t *ticket) bool {
	if len(d.ops) == 0 {
		return true
	}
	last := &d.ops[len(d.ops)-1]
	return len(last.tickets) == d.CallsPerOp || len(last.tickets) >= packLimits[max(last.strikes, t.strikes)]
}

// addSegment adds as many as it can of calls that must share one operation, and says how many.
func (d *draft) addSegment(tickets []*ticket) int {
	for i, t := range tickets {
		if i > 0 && d.needsOp(t) || !d.add(t) {
			return i
		}
	}
	return len(tickets)
}

// add adds a call if it fits, taking a lane when it starts an operation. The first call of a
// bundle need only be possible.
func (d *draft) add(t *ticket) bool {
	op, closed, opening := draftOp{}, d.cost(), d.needsOp(t)
	if opening {
		slot, free := d.lanes.Peek(d.Lanes)
		if !free || d.OpsPerBundle > 0 && len(d.ops) == d.OpsPerBundle {
			return false
		}
		op.slot = slot
	} else {
		op, closed = d.ops[len(d.ops)-1], d.closed
	}

	before, kind := len(op.pack.Bytes()), shapeOf(t.Call)
	op.pack = op.pack.With(d.account, t.Call, t.need.allowance)
	entry := op.pack.Bytes()[before:]
	op.tickets, op.strikes = append(op.tickets, t), max(op.strikes, t.strikes)
	op.tokens += calldataTokens(entry)
	op.work += t.need.expected + gasPerEntry
	if !d.warm[kind] {
		op.work += t.need.cold
	}
	op.headroom = max(op.headroom, t.need.headroom(t.Call))
	op.cost = d.costOf(&op, closed)

	if d.outgrowsVerification(&op) {
		return false
	}
	if total := closed.with(op.cost); !d.tile.fits(total) && (len(d.ops) > 0 || !d.tile.possible(total)) {
		return false
	}
	if opening {
		d.lanes.Take(op.slot)
		d.ops, d.closed = append(d.ops, op), closed
	} else {
		d.ops[len(d.ops)-1] = op
	}
	d.warm[kind] = true
	return true
}

func (d *draft) verificationGasOf(op *draftOp) uint64 {
	return cmp.Or(d.VerificationGas, d.verificationGas+handling(uint64(len(op.pack.Bytes()))))
}

// outgrowsVerification reports whether a pack has become too long for a limit that the user set.
func (d *draft) outgrowsVerification(op *draftOp) bool {
	needed := meteredPerBundle + meteredPerOp + gasToTopUpDeposit + d.newSlot + handling(uint64(len(op.pack.Bytes())))
	return d.VerificationGas > 0 && len(op.tickets) > 1 && needed > d.VerificationGas
}

// costOf prices an operation that follows others in a bundle.
func (d *draft) costOf(op *draftOp, others bundleCost) opCost {
	work := gasPerPack + op.work
	callGas := work + op.headroom
	if len(op.tickets) > 1 {
		// So that small differences from the simulation do not stop a pack before its last calls.
		callGas += coldStart + work/256
	}
	callGas = max(callGas, d.MinCallGas)
	size := uint64(len(op.pack.Bytes()))
	cost := opCost{
		gas:     wrapping(size) + work,
		callGas: callGas,
		slack:   callGas - work,
		tokens:  tokensPerOp + op.tokens,
		bytes:   bytesPerOp + size + 31,
	}
	alone := bundleCost{}.with(cost)
	preVerification := cmp.Or(d.PreVerificationGas, alone.preVerificationGas(cost, d.tile.market.DataGasLimit(cost.bytes)))
	cost.prefund = d.verificationGasOf(op) + callGas + preVerification
	if op.slot.Sequence == 0 {
		cost.gas += d.newSlot - rewriteGas
	}
	if others.prefund+cost.prefund > d.deposit {
		cost.gas += gasToTopUpDeposit
		if d.deposit == 0 {
			cost.gas += d.newSlot
		}
	}
	return cost
}

// seal gives one of the draft's operations its final, unsigned form.
func (d *draft) seal(op *draftOp) userop.Op {
	callData := op.pack.CallData()
	return userop.Op{
		Slot:               op.slot,
		CallData:           callData,
		VerificationGas:    d.verificationGasOf(op),
		CallGas:            op.cost.callGas,
		PreVerificationGas: cmp.Or(d.PreVerificationGas, d.cost().preVerificationGas(op.cost, d.tile.market.RollupGas(callData, op.cost.gas))),
		FeeCap:             d.tile.ceiling,
		Tip:                units.Lesser(d.tile.market.Tip, d.tile.ceiling),
	}
}

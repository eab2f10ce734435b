package packing

import (
	"cmp"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/units"
	"github.com/sei-lanes/lanes/internal/userop"
)

// Options are the user's overrides. A zero field leaves the choice to the packer.
type Options struct {
	CallsPerOp         int
	OpsPerBundle       int
	Lanes              int
	VerificationGas    uint64
	PreVerificationGas uint64
	MinCallGas         uint64
}

// Packer holds the rules by which calls become operations, for one account on one chain.
type Packer struct {
	Options
	account common.Address
	// raisedVerificationGas is zero until an operation has had too little.
	raisedVerificationGas    uint64
	writerSlotIsNew, packRan bool
}

// NewPacker fills in the options that were left to it. The slot of the writer lock is new until the
// account's first pack has run.
func NewPacker(account common.Address, options Options, writerSlotIsNew bool) Packer {
	options.Lanes = cmp.Or(options.Lanes, lane.Max)
	return Packer{Options: options, account: account, writerSlotIsNew: writerSlotIsNew}
}

// baseVerificationGas is the verification gas of an operation, before its pack's share.
func (p Packer) baseVerificationGas(at prices) uint64 {
	return cmp.Or(p.VerificationGas, max(at.verificationGas(), p.raisedVerificationGas))
}

// ValidationFailed gives later operations twice the verification gas that proved too little, unless
// the user chose the limit or it has risen since.
func (p *Packer) ValidationFailed(verificationGas uint64, schedule chain.GasSchedule) {
	const mostVerificationGas = 1_000_000
	if p.VerificationGas == 0 && verificationGas >= p.baseVerificationGas(prices(schedule)) {
		p.raisedVerificationGas = min(2*verificationGas, mostVerificationGas)
	}
}

// PackRan notes that the account has run a pack.
func (p *Packer) PackRan() { p.writerSlotIsNew, p.packRan = false, true }

// EmptyOp is the unsigned operation that would void a slot. It has verification gas to spare, because
// nothing else may be signed for the slot if it fails.
func (p Packer) EmptyOp(slot lane.Slot, schedule chain.GasSchedule, market fees.Market, ceiling *big.Int) userop.Op {
	return p.withoutCalls(userop.Op{Slot: slot}, schedule, market, ceiling)
}

// ClaimOp is the unsigned operation that takes the account over. Its pack has no calls.
func (p Packer) ClaimOp(writer *userop.Writer, slot lane.Slot, schedule chain.GasSchedule, market fees.Market, ceiling *big.Int) userop.Op {
	kept := prices(schedule).reserves(false)
	return p.withoutCalls(userop.Op{
		Slot:     slot,
		CallData: userop.Pack{}.CallData(kept, writer, slot),
		CallGas:  2*gasPerPack + gasToTakeOver + schedule.NewSlot + kept.Call,
	}, schedule, market, ceiling)
}

func (p Packer) withoutCalls(op userop.Op, schedule chain.GasSchedule, market fees.Market, ceiling *big.Int) userop.Op {
	op.VerificationGas = max(p.baseVerificationGas(prices(schedule)), 3*prices(schedule).verificationGas())
	op.FeeCap, op.Tip = ceiling, units.Lesser(market.Tip, ceiling)
	cost := WorstCase(&op, schedule)
	// Its bundle's limit has room for all of that gas, which a chain that charges the limit makes the relayer pay for.
	if schedule.ChargesLimit {
		cost.unmetered += op.VerificationGas - min(op.VerificationGas, cost.prices.meteredPerOp())
	}
	op.PreVerificationGas = BundleCost{}.With(cost).preVerificationGas(cost, market.RollupGas(op.CallData, cost.gas))
	return op
}

// CanSendAlone reports whether a call fits a budget when it has the bundle to itself. It assumes the
// worst case: a lane's first use, and no deposit.
func (p Packer) CanSendAlone(c Candidate, budget BundleBudget) bool {
	c.Lane = 0
	var newLane lane.Pool
	newLane.Grow([]uint64{0})
	return p.NewBundle(&userop.Writer{}, budget, &newLane, 0).Add(c)
}

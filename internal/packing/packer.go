package packing

import (
	"cmp"
	"math/big"

	"github.com/ethereum/go-ethereum/common"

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
	storage Storage
	// baseVerificationGas is the verification gas of an operation, before its pack's share.
	baseVerificationGas uint64
	packRan             bool
}

// NewPacker fills in the options that were left to it.
func NewPacker(account common.Address, options Options, storage Storage) Packer {
	options.Lanes = cmp.Or(options.Lanes, lane.Max)
	return Packer{Options: options, account: account, storage: storage, baseVerificationGas: cmp.Or(options.VerificationGas, verificationGasFor(storage.NewSlotGas))}
}

// ValidationFailed gives later operations twice the verification gas that proved too little, unless
// the user chose the limit or it has been raised since.
func (p *Packer) ValidationFailed(verificationGas uint64) {
	const mostVerificationGas = 1_000_000
	if p.VerificationGas == 0 && verificationGas >= p.baseVerificationGas {
		p.baseVerificationGas = min(2*verificationGas, mostVerificationGas)
	}
}

// PackRan notes that the account has run a pack.
func (p *Packer) PackRan() { p.storage.WriterSlotIsNew, p.packRan = false, true }

// EmptyOp is the unsigned operation that would void a slot. It has verification gas to spare, because
// nothing else may be signed for the slot if it fails.
func (p Packer) EmptyOp(slot lane.Slot, market fees.Market, ceiling *big.Int) userop.Op {
	return p.withoutCalls(userop.Op{Slot: slot}, market, ceiling)
}

// ClaimOp is the unsigned operation that takes the account over. Its pack has no calls.
func (p Packer) ClaimOp(writer *userop.Writer, slot lane.Slot, market fees.Market, ceiling *big.Int) userop.Op {
	return p.withoutCalls(userop.Op{
		Slot:     slot,
		CallData: userop.Pack{}.CallData(reserves(false), writer, slot),
		CallGas:  2*gasPerPack + gasToTakeOver + p.storage.NewSlotGas + callReserve,
	}, market, ceiling)
}

func (p Packer) withoutCalls(op userop.Op, market fees.Market, ceiling *big.Int) userop.Op {
	op.VerificationGas = max(p.baseVerificationGas, 3*verificationGasFor(p.storage.NewSlotGas))
	op.FeeCap, op.Tip = ceiling, units.Lesser(market.Tip, ceiling)
	cost := WorstCase(&op)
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

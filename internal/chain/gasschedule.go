package chain

import (
	"context"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/params"
)

// GasSchedule is what a chain charges for the things that lanes does. Dial measures it.
type GasSchedule struct {
	GasPrices
	// ChargesLimit is set where a transaction pays for its gas limit, whatever it uses. No simulation shows
	// that, so it comes from the chain's profile until a receipt has been seen.
	ChargesLimit bool
	// Basis says how many of the prices the node let us measure.
	Basis GasBasis
}

// GasPrices are in gas. Those of storage slots include the first, cold access.
type GasPrices struct {
	TxBase      uint64 // a transaction to another account, with no value and no data
	RewriteSlot uint64 // changing a slot that is in use
	NewSlot     uint64 // filling an empty slot
	// StateGas is the part of NewSlot that EIP-8037 counts as state gas, and gives back at once if the
	// slot is emptied again. It is zero on a chain without state gas.
	StateGas    uint64
	ColdAccount uint64 // the first access to an account
	ValueCall   uint64 // what a call pays to carry coins, with the stipend
	NewAccount  uint64 // more, if the recipient does not exist yet
	// A transaction costs at least TxBase, plus these for each byte of its data.
	FloorZeroByte, FloorOtherByte uint64
}

// GasBasis is where a schedule's prices come from.
type GasBasis string

// The bases, from the best to the worst.
const (
	GasMeasured GasBasis = "measured"
	// GasPartlyMeasured is for a node that takes no state overrides, or whose estimates do not show the
	// calldata floor. The missing prices are those of the Ethereum fork that the measured ones point to.
	GasPartlyMeasured GasBasis = "partly measured"
	// GasAssumed is for a node that would run no probe. The prices are Prague's.
	GasAssumed GasBasis = "assumed"
)

// PraguePrices are Ethereum's before Amsterdam.
func PraguePrices() GasPrices {
	return GasPrices{
		TxBase:        params.TxGas,
		RewriteSlot:   params.SstoreResetGasEIP2200,
		NewSlot:       params.ColdSloadCostEIP2929 + params.SstoreSetGasEIP2200,
		ColdAccount:   params.ColdAccountAccessCostEIP2929,
		ValueCall:     params.CallValueTransferGas,
		NewAccount:    params.CallNewAccountGas,
		FloorZeroByte: params.TxCostFloorPerToken, FloorOtherByte: params.TxCostFloorPerToken * params.TxTokenPerNonZeroByte,
	}
}

// AmsterdamPrices are Ethereum's from Amsterdam on.
func AmsterdamPrices() GasPrices {
	const (
		rewrite  = params.ColdStorageAccessAmsterdam + params.StorageWriteAmsterdam
		stateGas = params.StorageCreationSize * params.CostPerStateByte
		floor    = params.TxCostFloorPerToken7976 * params.TxTokenPerNonZeroByte
	)
	return GasPrices{
		TxBase:      params.TxBaseCost2780 + params.ColdAccountAccessAmsterdam,
		RewriteSlot: rewrite, NewSlot: rewrite + stateGas, StateGas: stateGas,
		ColdAccount:   params.ColdAccountAccessAmsterdam,
		ValueCall:     params.CallValueTransferAmsterdam,
		NewAccount:    params.AccountCreationSize * params.CostPerStateByte,
		FloorZeroByte: floor, FloorOtherByte: floor,
	}
}

// under gives limits their schedule. With state gas, whatever a transaction has above EIP-7825's cap is a
// reservoir that pays for new state unseen. The EntryPoint would not bill that, and the account could not
// hold a call to its allowance. So no bundle goes above the cap.
func (l Limits) under(schedule GasSchedule) Limits {
	if l.Schedule = schedule; schedule.StateGas > 0 {
		l.TxGas = min(l.TxGas, params.MaxTxGas)
	}
	return l
}

// scheduleKeeper holds the latest schedule.
type scheduleKeeper struct {
	// measuring is held during a measurement, so that those who want one at the same time share it.
	measuring  sync.Mutex
	measuredAt time.Time // when the latest measurement began

	mu       sync.Mutex
	schedule GasSchedule
}

func (k *scheduleKeeper) get() GasSchedule {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.schedule
}

func (k *scheduleKeeper) change(change func(*GasSchedule)) {
	k.mu.Lock()
	defer k.mu.Unlock()
	change(&k.schedule)
}

// MeasureGas measures the schedule again, unless the latest measurement began within maxAge. It takes one
// round trip of three calls. If the node runs no probe, the schedule stays as it was.
func (c *Client) MeasureGas(ctx context.Context, maxAge time.Duration) error {
	oldest := time.Now().Add(-maxAge)
	c.gas.measuring.Lock()
	defer c.gas.measuring.Unlock()
	if c.gas.measuredAt.After(oldest) {
		return nil
	}
	began := time.Now()
	replies, err := c.read(ctx, gasRequests()...)
	if err != nil {
		return err
	}
	return c.learnGas(ctx, replies, began)
}

// learnGas takes the replies to gasRequests, which were sent at a time.
func (c *Client) learnGas(ctx context.Context, replies []reply, sent time.Time) error {
	prices, basis, err := c.readGasPrices(ctx, replies)
	if err != nil {
		return err
	}
	c.gas.measuredAt = sent
	c.gas.change(func(s *GasSchedule) {
		if basis != GasAssumed || s.Basis == "" {
			s.GasPrices, s.Basis = prices, basis
		}
	})
	return nil
}

// LearnCharging takes what a receipt showed: whether its transaction paid for its whole gas limit.
func (c *Client) LearnCharging(byLimit bool) {
	c.gas.change(func(s *GasSchedule) { s.ChargesLimit = byLimit })
}

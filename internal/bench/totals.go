package bench

import (
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
)

// fullShare is the fill from which a block counts as full.
const fullShare = 0.9

// Totals sums up a report.
type Totals struct {
	Span
	Activity
	BlocksPerSecond     float64 `json:"blocks_per_second"`
	OperationsPerSecond float64 `json:"operations_per_second"`
	CallsPerSecond      float64 `json:"calls_per_second"`
	PeakBlock           int     `json:"peak_block_calls"`
	PeakSecond          int     `json:"peak_second_calls"`
	MeanBundle          float64 `json:"mean_bundle_operations"`
	LargestBundle       int     `json:"largest_bundle_operations"`
	GasPerBundle        float64 `json:"gas_per_bundle"`
	GasPerOperation     float64 `json:"gas_per_operation"`
	GasPerCall          float64 `json:"gas_per_call"`
	MeanActualGas       float64 `json:"mean_actual_gas_used"` // as the EntryPoint charged it
	TopFill             float64 `json:"top_fill"`
	FullBlocks          int     `json:"full_blocks"`
	Relayers            int     `json:"relayers"`
	// Ceiling is how many calls a second full blocks would carry at this gas per call.
	Ceiling float64 `json:"ceiling"`
}

// logCounts is the activity that a range's logs show, for one sender or for all.
type logCounts struct {
	blocks    map[uint64]Activity
	bundles   map[common.Hash]int // operations in each
	actualGas uint64
}

func (q Query) count(logs []chain.Log, sender common.Address) logCounts {
	counts := func(address common.Address) bool { return sender == common.Address{} || address == sender }
	found := logCounts{blocks: map[uint64]Activity{}, bundles: map[common.Hash]int{}}
	for _, log := range logs {
		event, ok := q.event(log)
		if !ok || !counts(event.Sender) {
			continue
		}
		block := found.blocks[log.Block]
		if found.bundles[log.Tx]++; found.bundles[log.Tx] == 1 {
			block.Bundles++
		}
		if event.Success {
			block.OperationsOK++
		} else {
			block.OperationsFailed++
		}
		block.Calls++
		found.blocks[log.Block], found.actualGas = block, found.actualGas+event.GasUsed
	}

	venue, laneAccount := contracts.NewMockPerpVenue(), contracts.NewLaneAccount()
	for _, log := range logs {
		block, raw, bundled := found.blocks[log.Block], &types.Log{Topics: log.Topics, Data: log.Data}, found.bundles[log.Tx] > 0
		if pack, err := laneAccount.UnpackPackExecutedEvent(raw); err == nil && bundled && counts(log.Address) {
			// Any account can emit this log, so ignore a count that no block could hold.
			if pack.Ran != nil && pack.Ran.BitLen() <= 20 {
				block.Calls += int(pack.Ran.Int64()) - 1
			}
		} else if order, err := venue.UnpackPlacedEvent(raw); err == nil && log.Address == q.Venue && counts(order.Trader) {
			if bundled {
				block.PlacedLanes++
			} else {
				block.PlacedDirect++
			}
		}
		found.blocks[log.Block] = block
	}
	return found
}

func (c logCounts) all() (sum Activity) {
	for _, block := range c.blocks {
		sum = Activity{
			sum.Bundles + block.Bundles, sum.OperationsOK + block.OperationsOK, sum.OperationsFailed + block.OperationsFailed,
			sum.Calls + block.Calls, sum.PlacedLanes + block.PlacedLanes, sum.PlacedDirect + block.PlacedDirect,
		}
	}
	return sum
}

func total(rows []BlockRow, span Span, counted logCounts, bundles []chain.Receipt, blockGas uint64) Totals {
	t := Totals{Span: span, Activity: counted.all()}
	bySecond := map[uint64]int{}
	for _, row := range rows {
		bySecond[row.Offset] += row.Calls
		t.PeakBlock, t.PeakSecond = max(t.PeakBlock, row.Calls), max(t.PeakSecond, bySecond[row.Offset])
		if t.TopFill = max(t.TopFill, row.Fill); row.Fill >= fullShare {
			t.FullBlocks++
		}
	}
	for _, operations := range counted.bundles {
		t.LargestBundle = max(t.LargestBundle, operations)
	}
	var gas uint64
	relayers := map[common.Address]bool{}
	for _, receipt := range bundles {
		gas, relayers[receipt.From] = gas+receipt.GasUsed, true
	}
	t.Relayers = len(relayers)
	t.BlocksPerSecond = ratio(t.Blocks, t.Seconds)
	t.OperationsPerSecond, t.CallsPerSecond = ratio(t.Operations(), t.Seconds), ratio(t.Calls, t.Seconds)
	t.MeanBundle, t.MeanActualGas = ratio(t.Operations(), t.Bundles), ratio(counted.actualGas, t.Operations())
	t.GasPerBundle, t.GasPerOperation, t.GasPerCall = ratio(gas, t.Bundles), ratio(gas, t.Operations()), ratio(gas, t.Calls)
	t.Ceiling = ratio(blockGas, t.GasPerCall) * t.BlocksPerSecond
	return t
}

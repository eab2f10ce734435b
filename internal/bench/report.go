package bench

import (
	"context"
	"maps"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/userop"
)

var (
	placedTopic = contracts.NewMockPerpVenue().GetABI().Events[contracts.MockPerpVenuePlacedEventName].ID
	packTopic   = contracts.NewLaneAccount().GetABI().Events[contracts.LaneAccountPackExecutedEventName].ID
)

// Query selects the blocks of a report and what is counted in them.
type Query struct {
	// Range is the first and last block. When nil, the blocks of Hashes give them.
	Range     *[2]uint64
	Hashes    []common.Hash
	Pad       uint64
	MaxBlocks uint64
	LogChunk  uint64

	EntryPoint common.Address
	Venue      common.Address // zero counts no orders
	Sender     common.Address // zero counts everyone
}

// Activity counts work, in one block or in many.
type Activity struct {
	Bundles          int `json:"bundles"`
	OperationsOK     int `json:"operations_ok"`
	OperationsFailed int `json:"operations_failed"`
	// Calls counts each call of a pack, and any other operation as one.
	Calls        int `json:"calls"`
	PlacedLanes  int `json:"placed_by_lanes"`
	PlacedDirect int `json:"placed_directly"`
}

// Operations counts the operations that landed, whatever their outcome.
func (a Activity) Operations() int { return a.OperationsOK + a.OperationsFailed }

// BlockRow is one block of a report.
type BlockRow struct {
	Number       uint64  `json:"number"`
	Offset       uint64  `json:"seconds"` // from the first block
	Transactions int     `json:"transactions"`
	GasUsed      uint64  `json:"gas_used"`
	Fill         float64 `json:"fill"`
	Activity
}

// Report is what a chain included, by its own clock.
type Report struct {
	Rows     []BlockRow `json:"rows"`
	Totals   Totals     `json:"totals"`
	Everyone *Activity  `json:"everyone,omitempty"` // set when Rows and Totals count only one sender
}

// ReadReport reads a range of blocks. It needs no key and sends nothing.
func ReadReport(ctx context.Context, node Reader, query Query) (Report, error) {
	first, last, err := query.blocks(ctx, node)
	if err != nil {
		return Report{}, err
	}
	headers, err := readHeaders(ctx, node, first, last)
	if err != nil {
		return Report{}, err
	}
	logs, err := query.logs(ctx, node, first, last)
	if err != nil {
		return Report{}, err
	}

	counted := query.count(logs, query.Sender)
	receipts, err := readAll(ctx, slices.Collect(maps.Keys(counted.bundles)), node.Receipt)
	if err != nil {
		return Report{}, err
	}
	var report Report
	for _, header := range headers {
		report.Rows = append(report.Rows, BlockRow{
			Number: header.Number, Offset: header.Time - headers[0].Time, Transactions: len(header.Transactions),
			GasUsed: header.GasUsed, Fill: ratio(header.GasUsed, gasLimit(header, node.Limits().BlockGas)),
			Activity: counted.blocks[header.Number],
		})
	}
	span := spanOf(headers, node.Info().BlockTime, node.Limits().BlockGas)
	report.Totals = total(report.Rows, span, counted, receipts, gasLimit(headers[0], node.Limits().BlockGas))
	if query.Sender != (common.Address{}) {
		report.Everyone = new(query.count(logs, common.Address{}).all())
	}
	return report, nil
}

func (q Query) blocks(ctx context.Context, node Reader) (first, last uint64, err error) {
	switch {
	case q.Range != nil:
		first, last = q.Range[0], q.Range[1]
	case len(q.Hashes) == 0:
		return 0, 0, ErrNoBlocks
	default:
		heights, err := readAll(ctx, q.Hashes, func(ctx context.Context, tx common.Hash) (uint64, error) {
			receipt, err := node.Receipt(ctx, tx)
			if err != nil {
				return 0, &ReceiptError{Tx: tx, Err: err}
			}
			return receipt.Block, nil
		})
		if err != nil {
			return 0, 0, err
		}
		first, last = slices.Min(heights), slices.Max(heights)
	}
	head, err := node.Header(ctx, chain.Latest)
	if err != nil {
		return 0, 0, err
	}
	if first > last || last > head.Number {
		return 0, 0, &RangeError{First: first, Last: last, Head: head.Number}
	}
	first, last = first-min(first, q.Pad), last+min(head.Number-last, q.Pad)
	if count := last - first + 1; count > q.MaxBlocks {
		return 0, 0, &TooManyBlocksError{Blocks: count, Limit: q.MaxBlocks}
	}
	return first, last, nil
}

// logs reads the logs of operations and orders, and then the PackExecuted logs of the accounts that
// sent those operations.
func (q Query) logs(ctx context.Context, node Reader, first, last uint64) ([]chain.Log, error) {
	var starts []uint64
	for start := first; start <= last; start += q.LogChunk {
		starts = append(starts, start)
	}
	sources := []common.Address{q.EntryPoint}
	if q.Venue != (common.Address{}) {
		sources = append(sources, q.Venue)
	}
	chunks, err := readAll(ctx, starts, func(ctx context.Context, start uint64) ([]chain.Log, error) {
		end := min(start+q.LogChunk-1, last)
		logs, err := node.Logs(ctx, start, end, chain.Filter{Addresses: sources, Topics: [][]common.Hash{{userop.EventTopic, placedTopic}}})
		senders := map[common.Address]bool{}
		for _, log := range logs {
			if event, ok := q.event(log); ok {
				senders[event.Sender] = true
			}
		}
		if err != nil || len(senders) == 0 {
			return logs, err
		}
		packs, err := node.Logs(ctx, start, end, chain.Filter{Addresses: slices.Collect(maps.Keys(senders)), Topics: [][]common.Hash{{packTopic}}})
		return append(logs, packs...), err
	})
	return slices.Concat(chunks...), err
}

func (q Query) event(log chain.Log) (userop.Event, bool) {
	if log.Address != q.EntryPoint {
		return userop.Event{}, false
	}
	return userop.ParseEvent(log)
}

package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/userop"
)

// idsPerRound is the most orders in a round. Rounds that start a millisecond apart then share no
// order id.
const idsPerRound = 100_000

var venueContract = contracts.NewMockPerpVenue()

// Orders is a round of orders at the venue's mark price. The one that is meant to revert is priced
// just below it.
type Orders struct {
	Round
	Venue common.Address `json:"venue"`
	Mark  *big.Int       `json:"mark"`
}

// NewOrders prices a round. A zero venue means its default address.
func NewOrders(ctx context.Context, node userop.Caller, venue common.Address, round Round) (*Orders, error) {
	venue = cmp.Or(venue, contracts.VenueDeployment().Address())
	output, err := node.Call(ctx, chain.Message{To: venue, Data: venueContract.PackMarkPx()}, chain.Latest)
	if _, reverted := errors.AsType[*chain.RevertError](err); err != nil && !reverted {
		return nil, fmt.Errorf("reading the venue's mark: %w", err)
	}
	mark, err := venueContract.UnpackMarkPx(output)
	switch {
	case err != nil:
		return nil, &NoVenueError{venue}
	case mark.Sign() == 0 && round.RevertIndex >= 0:
		return nil, ErrZeroMark
	}
	return &Orders{round, venue, mark}, nil
}

// Call is the order at index.
func (o *Orders) Call(index int) *call.Call {
	limit := o.Mark
	if index == o.RevertIndex {
		limit = new(big.Int).Sub(limit, common.Big1)
	}
	place := venueContract.PackPlace(o.OrderID(index), big.NewInt(params.Ether), limit)
	return o.call("order", index, call.Step{To: o.Venue, Data: place})
}

// OrderID is the venue's id for the order at index.
func (o *Orders) OrderID(index int) *big.Int {
	return big.NewInt(o.Started*idsPerRound + int64(index))
}

// LogReader is the part of a chain that Landings needs.
type LogReader interface {
	Logs(ctx context.Context, from, to uint64, filter chain.Filter) ([]chain.Log, error)
}

// Landings returns the position in which the venue filled each order, or 0 if the node shows no
// fill. It reads the venue's own logs rather than the EntryPoint's.
func (o *Orders) Landings(ctx context.Context, node LogReader, trader common.Address, results []call.Result) ([]uint64, error) {
	placed := venueContract.GetABI().Events[contracts.MockPerpVenuePlacedEventName].ID
	filter := chain.Filter{
		Addresses: []common.Address{o.Venue},
		Topics:    [][]common.Hash{{placed}, nil, {common.BytesToHash(trader[:])}},
	}
	landings := make([]uint64, o.Count)
	for _, span := range blockSpans(results) {
		logs, err := node.Logs(ctx, span.first, span.last, filter)
		if err != nil {
			return landings, err
		}
		for _, log := range logs {
			fill, err := venueContract.UnpackPlacedEvent(&types.Log{Topics: log.Topics, Data: log.Data})
			if err != nil {
				return landings, err
			}
			if index := new(big.Int).Sub(fill.OrderId, o.OrderID(0)); index.IsUint64() && index.Uint64() < uint64(o.Count) {
				landings[index.Uint64()] = fill.Seq.Uint64()
			}
		}
	}
	return landings, nil
}

type span struct{ first, last uint64 }

// blockSpans returns block ranges that cover every landed call. It skips long gaps, because an
// interrupted run may have been idle for days.
func blockSpans(results []call.Result) []span {
	const widestGap = 100
	var blocks []uint64
	for _, result := range results {
		if result.Placement.Landed() {
			blocks = append(blocks, result.Placement.Block)
		}
	}
	slices.Sort(blocks)
	var spans []span
	for _, block := range blocks {
		if len(spans) == 0 || block-spans[len(spans)-1].last > widestGap {
			spans = append(spans, span{first: block})
		}
		spans[len(spans)-1].last = block
	}
	return spans
}

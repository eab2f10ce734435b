package scan

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/userop"
)

var entryPoint = contracts.NewEntryPoint()

// splitAt divides slots into those that were used by the end of a block, and the rest.
func (r Reader) splitAt(ctx context.Context, slots slotSet, block uint64) (used, unused slotSet, err error) {
	next, err := r.sequences(ctx, slots.lanes(), chain.At(block))
	if err != nil {
		return nil, nil, err
	}
	for _, span := range slots {
		boundary := min(max(next[span.Lane], span.From), span.To)
		used, unused = append(used, Span{span.Lane, span.From, boundary}), append(unused, Span{span.Lane, boundary, span.To})
	}
	return newSlotSet(used), newSlotSet(unused), nil
}

// sequences reads the next sequence of lanes, which are in order. A LaneAccount gives many in one call,
// if it was deployed by then. Otherwise the EntryPoint is asked for each.
func (r Reader) sequences(ctx context.Context, lanes []uint64, at chain.At) (map[uint64]uint64, error) {
	next := make(map[uint64]uint64, len(lanes))
	if len(lanes) > 1 && lanes[len(lanes)-1]-lanes[0] < lane.Max {
		for _, delegate := range r.Delegates {
			all, err := userop.Sequences(ctx, r.Node, delegate, r.Account, lanes[0], int(lanes[len(lanes)-1]-lanes[0]+1), at)
			if errors.Is(err, chain.ErrPruned) || errors.As(err, new(*chain.UnreachableError)) {
				return nil, err
			}
			if err == nil {
				for _, l := range lanes {
					next[l] = all[l-lanes[0]]
				}
				return next, nil
			}
		}
	}
	err := readEach(ctx, lanes, func(ctx context.Context, l uint64) ([]byte, error) {
		data := entryPoint.PackGetNonce(r.Account, new(big.Int).SetUint64(l))
		return r.Node.Call(ctx, chain.Message{To: contracts.EntryPointAddress, Data: data}, at)
	}, func(l uint64, nonce []byte) error {
		// Before the EntryPoint was deployed the answer is empty, and the sequence zero.
		slot, _ := lane.SlotOf(new(big.Int).SetBytes(nonce))
		next[l] = slot.Sequence
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("read lane sequences: %w", err)
	}
	return next, nil
}

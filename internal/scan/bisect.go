package scan

import (
	"context"
	"slices"

	"github.com/sei-lanes/lanes/internal/lane"
)

// bracket is slots, and the blocks in which they were used if the search is to find them.
type bracket struct {
	blocks
	slots slotSet
}

func (b bracket) middle() uint64 { return b.first + (b.last-b.first)/2 }

// bisect finds the blocks of the missing slots from the lanes' sequences at old blocks. That needs no
// logs, and crosses any gap in a few steps. It finds nothing where the endpoint has dropped the state.
func (f *finder) bisect(ctx context.Context) error {
	// The earliest bracket is on top. Its logs may then lead on to the slots of the others.
	stack := []bracket{{blocks{f.First, f.Last}, slices.Clone(f.missing)}}
	for stateFrom := uint64(0); len(stack) > 0 && f.First <= f.Last; {
		var wide, located []bracket
		for len(stack) > 0 && len(wide)+len(located) < sideBySide {
			b := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			for b.first < b.last && b.middle() < stateFrom {
				b.first = b.middle() + 1
			}
			switch b.slots = f.missing.within(b.slots); {
			case len(b.slots) == 0:
			case b.first == b.last:
				located = append(located, b)
			default:
				wide = append(wide, b)
			}
		}
		if err := f.readLocated(ctx, located); err != nil {
			return err
		}
		var halves []bracket
		err := readEach(ctx, wide, f.halve, func(b bracket, two []bracket) error {
			if len(two) == 0 {
				stateFrom, halves = max(stateFrom, b.middle()+1), append(halves, b)
				return nil
			}
			for _, span := range two[1].slots {
				f.noteRecent(lane.Slot{Lane: span.Lane, Sequence: span.From})
			}
			halves = append(halves, two...)
			return nil
		})
		if err != nil {
			return err
		}
		slices.Reverse(halves)
		stack = append(stack, halves...)
	}
	return nil
}

// halve splits a bracket at its middle block. It returns nothing if the endpoint lacks that block's state.
func (r Reader) halve(ctx context.Context, b bracket) ([]bracket, error) {
	used, unused, err := r.splitAt(ctx, b.slots, b.middle())
	if isLacking(err) {
		return nil, nil
	}
	return []bracket{{blocks{b.first, b.middle()}, used}, {blocks{b.middle() + 1, b.last}, unused}}, err
}

// readLocated reads the logs from each bracket's one block on, and then the receipts of those blocks whose
// slots the logs did not show.
func (f *finder) readLocated(ctx context.Context, located []bracket) error {
	numbers := make([]uint64, len(located))
	for i, b := range located {
		numbers[i] = b.first
	}
	if err := f.searchOnFrom(ctx, numbers...); err != nil {
		return err
	}
	numbers = nil
	for _, b := range located {
		if len(f.missing.within(b.slots)) > 0 {
			numbers = append(numbers, b.first)
		}
	}
	return f.rereadBlocks(ctx, numbers)
}

// rereadBlocks reads blocks whose logs have been searched. Any operation that it finds was left out of them.
func (f *finder) rereadBlocks(ctx context.Context, numbers []uint64) error {
	before := f.missing.count()
	err := f.readBlocks(ctx, numbers)
	f.logsLost = f.logsLost || f.missing.count() < before
	return err
}

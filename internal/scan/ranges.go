package scan

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/userop"
)

// The widths of ranges of blocks. The client cuts a range into pieces that the node accepts.
const (
	nearWidth   = 256
	usualWidth  = 2000
	widestWidth = 1 << 20
	growth      = 8
	// A range grows only after one with fewer events than this, which bounds how many are held.
	fewEvents = 256
)

// blocks is the blocks from first to last.
type blocks struct{ first, last uint64 }

// blockSet is ranges that are in order and apart.
type blockSet []blocks

// add returns the parts of a range that the set did not hold.
func (s *blockSet) add(b blocks) (added []blocks) {
	start, _ := slices.BinarySearchFunc(*s, b.first, func(held blocks, first uint64) int { return cmp.Compare(held.last+1, first) })
	end, next, joined := start, b.first, b
	for ; end < len(*s) && (*s)[end].first <= b.last+1; end++ {
		held := (*s)[end]
		if next < held.first {
			added = append(added, blocks{next, held.first - 1})
		}
		next, joined = held.last+1, blocks{min(joined.first, held.first), max(joined.last, held.last)}
	}
	if next <= b.last {
		added = append(added, blocks{next, b.last})
	}
	*s = slices.Replace(*s, start, end, joined)
	return added
}

// searchNear reads on from where the operations probably are, in ranges that start small.
func (f *finder) searchNear(ctx context.Context) error {
	if f.Near == 0 {
		return nil
	}
	from := min(max(f.Near, f.First), f.Last)
	if _, err := f.searchRanges(ctx, blocks{from, from + nearWidth - 1}); err != nil {
		return err
	}
	return f.searchOnFrom(ctx, from+nearWidth)
}

// searchOnFrom reads forwards from each block, until a range holds nothing that is wanted. A run's
// operations come close together, so that is where the run ended.
func (f *finder) searchOnFrom(ctx context.Context, starts ...uint64) error {
	for len(starts) > 0 && !f.done() {
		ranges := make([]blocks, len(starts))
		for i, start := range starts {
			ranges[i] = blocks{start, start + usualWidth - 1}
		}
		events, err := f.searchRanges(ctx, ranges...)
		if err != nil {
			return err
		}
		starts = nil
		for i, searched := range ranges {
			if events[i] > 0 {
				starts = append(starts, searched.last+1)
			}
		}
	}
	return nil
}

// searchLatest reads backwards from the last block, until a range holds nothing that is wanted.
func (f *finder) searchLatest(ctx context.Context) error { return f.searchBackTo(ctx, f.First, true) }

// searchTheRest reads the logs of every block that is left, as far back as the endpoint serves them.
func (f *finder) searchTheRest(ctx context.Context) (err error) {
	if f.oldest, err = f.oldestServed(ctx, f.First, f.Last); err != nil {
		return err
	}
	return f.searchBackTo(ctx, f.oldest, false)
}

func (f *finder) searchBackTo(ctx context.Context, first uint64, stopAtEmpty bool) error {
	for end, width := f.Last+1, uint64(usualWidth); end > first && !f.done(); {
		start := end - min(width, end-first)
		events, err := f.searchRanges(ctx, blocks{start, end - 1})
		if err != nil || stopAtEmpty && events[0] == 0 {
			return err
		}
		if end, width = start, min(width*growth, widestWidth); events[0] >= fewEvents {
			width = usualWidth
		}
	}
	return nil
}

// searchRanges reads the account's events in those parts of the ranges that are yet to be searched, and
// then the operations that they name. It returns how many wanted events each range held.
func (f *finder) searchRanges(ctx context.Context, ranges ...blocks) ([]int, error) {
	type part struct {
		blocks
		of int
	}
	type answer struct {
		logs    []chain.Log
		refused bool
	}
	var parts []part
	for i, b := range ranges {
		if b = (blocks{max(b.first, f.First), min(b.last, f.Last)}); b.first <= b.last && !f.done() {
			for _, added := range f.searched.add(b) {
				parts = append(parts, part{added, i})
			}
		}
	}
	counts := make([]int, len(ranges))
	var events []chain.Log
	err := readEach(ctx, parts, func(ctx context.Context, p part) (answer, error) {
		logs, err := f.events(ctx, p.blocks)
		if isLacking(err) {
			return answer{logs, true}, nil
		}
		return answer{logs: logs}, err
	}, func(p part, a answer) error {
		f.logsLost = f.logsLost || a.refused
		for _, log := range a.logs {
			switch slot, ours := f.slotOf(log); {
			case !ours || !f.missing.has(slot):
				continue
			case log.Block > f.until:
				f.missing.remove(slot)
				f.noteRecent(slot)
			default:
				events = append(events, log)
			}
			counts[p.of]++
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return counts, f.readTransactions(ctx, events)
}

// events reads the account's events in a range. If the start of it is pruned, it returns those of the rest
// with the error.
func (r Reader) events(ctx context.Context, b blocks) ([]chain.Log, error) {
	filter := userop.EventFilter(r.Account)
	logs, refusal := r.Node.Logs(ctx, b.first, b.last, filter)
	if !errors.Is(refusal, chain.ErrPruned) {
		return logs, refusal
	}
	oldest, err := r.oldestServed(ctx, b.first+1, b.last)
	if err == nil && oldest <= b.last {
		logs, err = r.Node.Logs(ctx, oldest, b.last, filter)
	}
	return logs, cmp.Or(err, refusal)
}

// slotOf reads a log as the event of one of the account's operations.
func (r Reader) slotOf(log chain.Log) (lane.Slot, bool) {
	event, ok := userop.ParseEvent(log)
	if !ok || event.Sender != r.Account {
		return lane.Slot{}, false
	}
	return lane.SlotOf(event.Nonce)
}

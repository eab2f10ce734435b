package scan

import (
	"context"

	"github.com/sei-lanes/lanes/internal/lane"
)

// finder is one search under way. Only the caller's goroutine changes it.
type finder struct {
	Reader
	Search
	visit func(Operation) error
	until uint64 // a later operation is counted and not visited

	wanted  int
	missing slotSet
	// searched is the ranges of blocks whose logs were asked for. logsLost is set once the endpoint has refused
	// some of them, or is seen to have left some out.
	searched blockSet
	logsLost bool
	// oldest is the first block from First on that the endpoint serves. It is known once all the logs are searched.
	oldest uint64
	// recentFrom is set where older slots are allowed and the endpoint cannot say which they are. It holds
	// each lane's lowest sequence that is known not to be older.
	recentFrom map[uint64]uint64
}

func newFinder(r Reader, search Search, until uint64, visit func(Operation) error) *finder {
	return &finder{Reader: r, Search: search, visit: visit, until: until, missing: newSlotSet(search.Spans)}
}

// run tries each way of finding operations, the cheapest first, until none is missing.
func (f *finder) run(ctx context.Context) error {
	for _, step := range []func(context.Context) error{
		f.leaveOutOlder, f.searchNear, f.searchAfterWriters, f.searchLatest, f.bisect, f.searchTheRest, f.spotCheckLogs,
	} {
		if f.done() {
			return nil
		}
		if err := step(ctx); err != nil {
			return err
		}
	}
	f.forgiveOlder()
	if f.done() {
		return nil
	}
	// A node that has yet to see the last block may have the rest in a moment.
	if _, err := f.header(ctx, f.Last); err != nil && !isLacking(err) {
		return err
	}
	failure := &MissingError{Missing: f.missing.count(), Of: f.wanted}
	if f.First < f.oldest && f.oldest <= f.Last {
		failure.Oldest = f.oldest
	}
	return failure
}

func (f *finder) done() bool { return len(f.missing) == 0 }

// leaveOutOlder drops the slots that were used before the first block, if the search allows them.
func (f *finder) leaveOutOlder(ctx context.Context) error {
	if f.OlderAllowed && f.First > 0 {
		switch _, recent, err := f.splitAt(ctx, f.missing, min(f.First-1, f.Last)); {
		case err == nil:
			f.missing = recent
		case isLacking(err):
			f.recentFrom = map[uint64]uint64{}
		default:
			return err
		}
	}
	f.wanted = f.missing.count()
	return nil
}

// noteRecent records that a slot was not used before the first block. Nor, then, was any after it on its lane.
func (f *finder) noteRecent(slot lane.Slot) {
	if from, known := f.recentFrom[slot.Lane]; f.recentFrom != nil && (!known || slot.Sequence < from) {
		f.recentFrom[slot.Lane] = slot.Sequence
	}
}

// forgiveOlder takes the slots before each lane's recent ones to be older than the search, provided that
// the endpoint served all of its blocks.
func (f *finder) forgiveOlder() {
	if f.recentFrom == nil || f.oldest > f.First || f.logsLost {
		return
	}
	var recent slotSet
	for _, l := range f.missing.lanes() {
		if from, known := f.recentFrom[l]; known {
			recent = append(recent, Span{l, from, lastSequence})
		}
	}
	missing := f.missing.within(recent)
	f.wanted -= f.missing.count() - missing.count()
	f.missing = missing
}

// found visits the operations that were still missing.
func (f *finder) found(ops []Operation) error {
	for _, op := range ops {
		if !f.missing.remove(op.Slot) {
			continue
		}
		if f.noteRecent(op.Slot); op.Block.Number <= f.until {
			if err := f.visit(op); err != nil {
				return err
			}
		}
	}
	return nil
}

package journal

import (
	"context"
	"math"
	"slices"
	"time"
)

// Prune forgets the calls that finished before a time, and returns how many. They could then be
// sent again. Unknown calls are kept until they are resolved, and outcomes until every Cursor has passed them.
// Serials go on rising. It fails with *UnfinishedRunError while any run is unfinished.
func (j *Journal) Prune(ctx context.Context, before time.Time) (calls int, err error) {
	err = j.exclusively(ctx, func() error {
		if runs := byKey(j.state.runs.durable); len(runs) > 0 {
			return &UnfinishedRunError{runs[0].ID}
		}
		if err := j.compactNow(); err != nil {
			return err
		}
		keep := serialsOf(j.state.unknown.list())
		old, err := j.findOld(ctx, before, keep)
		if err != nil {
			return err
		}
		calls = old.calls
		if err := j.sweep(j.state.snapshot(j.options.Identity).firstNeeded(), math.MaxUint64); err != nil {
			return j.stopWrites(err)
		}
		return j.forget(ctx, old, keep)
	})
	return calls, err
}

// oldOutcomes describes what a prune drops. A call that was tried again has several outcomes, and counts
// only if its latest is among them.
type oldOutcomes struct {
	through, outcomes uint64
	calls             int
}

// findOld reads only the start of the archive, because times never fall as serials rise.
func (j *Journal) findOld(ctx context.Context, before time.Time, keep []uint64) (old oldOutcomes, err error) {
	spared := func(e Entry) bool {
		_, kept := slices.BinarySearch(keep, e.Serial)
		return kept || !e.Time.Before(before)
	}
	now := j.now()
	for page, err := range now.archive.Scan(ctx, span{0, min(now.archived(), j.state.readThrough())}, Filter{}, pageSize) {
		if err != nil || !page[0].Time.Before(before) {
			return old, err
		}
		if page = slices.DeleteFunc(page, spared); len(page) > 0 {
			old.through, old.outcomes = page[len(page)-1].Serial, old.outcomes+uint64(len(page))
		}
		if page, err = now.standing(ctx, page, false); err != nil {
			return old, err
		}
		old.calls += len(page)
	}
	return old, nil
}

// forget changes the log first, so that the log never counts on outcomes that are gone.
func (j *Journal) forget(ctx context.Context, old oldOutcomes, keep []uint64) error {
	archived := j.state.durable.archived()
	held, err := j.archive().Count(ctx, archived)
	if err != nil {
		return err
	}
	j.state.next.Pruned = archived - (held - old.outcomes)
	j.publish(j.state)
	if err := j.compactNow(); err != nil {
		return err
	}
	if err := j.store.Archive().Forget(old.through, keep); err != nil {
		return j.stopWrites(err)
	}
	return nil
}

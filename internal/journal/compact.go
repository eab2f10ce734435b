package journal

import (
	"context"
	"iter"
	"maps"
	"slices"
	"time"
)

// maxBacklog is how many compactions' worth of commits may gather while one runs.
const maxBacklog = 8

// EndOfTime is later than any outcome, and within what every store can represent.
var EndOfTime = time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC)

// compaction moves outcomes from memory to the store, and replaces the commits that led to a
// snapshot with that snapshot.
type compaction struct {
	*snapshot
	rewrite func(iter.Seq[Item]) error
}

// beginCompaction needs both the maintenance token and the turn.
func (j *Journal) beginCompaction() compaction {
	c := compaction{j.state.snapshot(j.options.Identity), j.store.Mark()}
	j.growth = growth{snapshot: c.weight() + weighHeld(c.calls)}
	return c
}

// write does the slow part of a compaction, which does not need the turn.
func (j *Journal) write(c compaction) error {
	outcomes := make([]IndexedOutcome, len(c.recent))
	for i, h := range c.recent {
		outcomes[i] = indexed(&h.Entry)
	}
	err := j.store.Archive(outcomes)
	if err == nil {
		err = j.writable()
	}
	if err == nil {
		err = c.rewrite(c.items())
	}
	if err != nil {
		return j.poison(err)
	}
	return nil
}

func (j *Journal) endCompaction(c compaction) {
	j.state.evict(c.Serial)
	j.publish(j.state)
}

// compactIfDue starts a compaction beside the commits that follow. The caller has the turn.
func (j *Journal) compactIfDue() {
	if !j.growth.exceeds(j.options.CompactAfter) {
		return
	}
	select {
	case j.maintenance <- struct{}{}:
	default:
		return
	}
	c := j.beginCompaction()
	go func() {
		defer j.maintenance.give()
		if j.write(c) == nil { // the next commit reports a failure
			j.turn.take()
			defer j.turn.give()
			j.endCompaction(c)
		}
	}()
}

// makeRoom holds commits back while compaction is far behind, which bounds memory.
func (j *Journal) makeRoom() {
	j.turn.take()
	behind := j.growth.exceeds(maxBacklog * j.options.CompactAfter)
	j.turn.give()
	if behind {
		j.maintenance.take()
		j.maintenance.give()
	}
}

// compactNow needs both the maintenance token and the turn.
func (j *Journal) compactNow() error {
	c := j.beginCompaction()
	if err := j.write(c); err != nil {
		return err
	}
	j.endCompaction(c)
	return nil
}

// maintain runs a change with commits held back and every outcome in the store, and then makes
// the state that it leaves durable.
func (j *Journal) maintain(ctx context.Context, check, change func() error) error {
	j.maintenance.take()
	defer j.maintenance.give()
	j.turn.take()
	defer j.turn.give()
	for _, step := range []func() error{ctx.Err, j.writable, check, j.compactNow} {
		if err := step(); err != nil {
			return err
		}
	}
	if err := change(); err != nil {
		return j.poison(err)
	}
	j.publish(j.state)
	return j.compactNow()
}

func noCheck() error { return nil }

// Prune forgets the calls that finished before a time, and returns how many. They could then be
// sent again. Unknown calls are kept until they are resolved, and serials go on rising.
// It fails with *UnfinishedRunError while any run is unfinished.
func (j *Journal) Prune(ctx context.Context, before time.Time) (calls int, err error) {
	check := func() error {
		if runs := byKey(j.state.runs.durable); len(runs) > 0 {
			return &UnfinishedRunError{runs[0].ID}
		}
		return nil
	}
	err = j.maintain(ctx, check, func() error {
		dropped, err := j.store.Forget(before, slices.Sorted(maps.Values(j.state.unknown.durable)))
		calls = dropped.Calls
		j.state.next.Pruned += uint64(dropped.Outcomes)
		return err
	})
	return calls, err
}

// Reset empties the journal of a development node whose history was rewound. Serials and run ids
// go on rising.
func (j *Journal) Reset(ctx context.Context) error {
	check := func() error {
		if j.options.Instance == "" {
			return invalid("only a development node's journal can be reset")
		}
		return nil
	}
	return j.maintain(ctx, check, func() error {
		if _, err := j.store.Forget(EndOfTime, nil); err != nil {
			return err
		}
		old := j.state.next
		j.publish(&state{next: totals{Serial: old.Serial, Pruned: old.Serial, Request: old.Request, LastRun: old.LastRun}})
		return nil
	})
}

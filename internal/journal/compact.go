package journal

import (
	"context"
	"iter"
	"time"
)

// maxBacklog times Options.CompactAfter bytes of commits may pile up while a compaction runs.
const maxBacklog = 8

// EndOfTime is later than any outcome, and within what every store can represent.
var EndOfTime = time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC)

// A compaction moves outcomes from memory to the archive, and replaces the log so far with a snapshot
// of the state.
type compaction struct {
	*snapshot
	rewrite func(iter.Seq[Item]) error
}

// beginCompaction takes the snapshot. The caller holds compactionLock and writeLock.
func (j *Journal) beginCompaction() compaction {
	c := compaction{j.state.snapshot(j.options.Identity), j.store.Mark()}
	j.logSize = logSize{snapshot: c.estimatedBytes() + estimateEntries(c.calls)}
	return c
}

// writeCompaction does the slow part of a compaction. It does not need writeLock.
func (j *Journal) writeCompaction(c compaction) error {
	outcomes := make([]IndexedOutcome, len(c.recent))
	for i, m := range c.recent {
		outcomes[i] = indexed(&m.Entry)
	}
	err := j.store.Archive(outcomes)
	if err == nil {
		err = j.writable()
	}
	if err == nil {
		err = c.rewrite(c.items())
	}
	if err != nil {
		return j.stopWrites(err)
	}
	j.outdated.Store(false)
	return nil
}

func (j *Journal) endCompaction(c compaction) {
	j.state.evict(c.Serial)
	j.publish(j.state)
}

// compactIfDue starts a compaction in the background. The caller holds writeLock.
func (j *Journal) compactIfDue() {
	if !j.logSize.exceeds(j.options.CompactAfter) {
		return
	}
	if !j.compactionLock.tryLock() {
		return
	}
	c := j.beginCompaction()
	go func() {
		defer j.compactionLock.unlock()
		if j.writeCompaction(c) == nil { // if it fails, the next commit reports that
			j.writeLock.lock()
			defer j.writeLock.unlock()
			j.endCompaction(c)
		}
	}()
}

// waitForCompaction holds commits back while compaction is far behind, which bounds memory.
func (j *Journal) waitForCompaction() {
	j.writeLock.lock()
	behind := j.logSize.exceeds(maxBacklog * j.options.CompactAfter)
	j.writeLock.unlock()
	if behind {
		j.compactionLock.lock()
		j.compactionLock.unlock()
	}
}

// compactNow runs a whole compaction. The caller holds compactionLock and writeLock.
func (j *Journal) compactNow() error {
	c := j.beginCompaction()
	if err := j.writeCompaction(c); err != nil {
		return err
	}
	j.endCompaction(c)
	return nil
}

// raiseFormat rewrites the snapshot of an earlier format. It must precede the first commit, because an
// earlier release checks only the snapshot's format, and skips what it does not know in a commit.
func (j *Journal) raiseFormat() error {
	if !j.outdated.Load() {
		return nil
	}
	j.compactionLock.lock()
	defer j.compactionLock.unlock()
	j.writeLock.lock()
	defer j.writeLock.unlock()
	if err := j.writable(); err != nil {
		return err
	}
	return j.compactNow()
}

// changeExclusively makes a change that no record describes. It holds commits back, runs check,
// archives every outcome, runs change, and stores a snapshot of the resulting state.
func (j *Journal) changeExclusively(ctx context.Context, check, change func() error) error {
	j.compactionLock.lock()
	defer j.compactionLock.unlock()
	j.writeLock.lock()
	defer j.writeLock.unlock()
	for _, step := range []func() error{ctx.Err, j.writable, check, j.compactNow} {
		if err := step(); err != nil {
			return err
		}
	}
	if err := change(); err != nil {
		return j.stopWrites(err)
	}
	j.publish(j.state)
	return j.compactNow()
}

func doNothing() error { return nil }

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
	err = j.changeExclusively(ctx, check, func() error {
		dropped, err := j.store.Forget(before, serialsOf(j.state.unknown.list()))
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
	return j.changeExclusively(ctx, check, func() error {
		if _, err := j.store.Forget(EndOfTime, nil); err != nil {
			return err
		}
		old := j.state.next
		j.publish(&state{account: j.options.Account, next: totals{Serial: old.Serial, Pruned: old.Serial, Request: old.Request, LastRun: old.LastRun}})
		return nil
	})
}

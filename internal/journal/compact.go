package journal

import (
	"cmp"
	"context"
	"iter"
)

// maxBacklog times Options.CompactAfter bytes of commits may pile up while a compaction runs.
const maxBacklog = 2

// A compaction moves outcomes and spooled calls from memory to the archive, and replaces the log so far with a snapshot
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
	outcomes := make([]*Entry, len(c.recent))
	for i, m := range c.recent {
		outcomes[i] = &m.Entry
	}
	err := j.store.Archive().Add(c.archived(), outcomes)
	if err == nil && len(c.Spool.unstored) > 0 {
		err = j.store.Archive().AddSpooled(c.Spool.stored(), c.Spool.unstored)
	}
	if err == nil {
		err = j.writable()
	}
	if err == nil {
		err = c.rewrite(c.items())
	}
	if err == nil {
		err = j.sweepIfDue(c.snapshot)
	}
	if err != nil {
		return j.stopWrites(err)
	}
	j.outdated.Store(false)
	return nil
}

func (j *Journal) endCompaction(c compaction) {
	j.state.evict(c.Serial)
	j.state.evictSpooled(c.Spool.Last)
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

// exclusively runs work while no commit and no other compaction can.
func (j *Journal) exclusively(ctx context.Context, work func() error) error {
	j.compactionLock.lock()
	defer j.compactionLock.unlock()
	j.writeLock.lock()
	defer j.writeLock.unlock()
	if err := cmp.Or(ctx.Err(), j.writable()); err != nil {
		return err
	}
	return work()
}

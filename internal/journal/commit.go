package journal

import (
	"context"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
)

// commitRequest is one call of Commit, with its result once it has been flushed.
type commitRequest struct {
	commit   commit
	finished []*memEntry
	refused  error
}

// Commit applies records in order, all or none, and returns once they are durable. It returns the
// entries that the records finished. Concurrent commits share one write. The journal keeps what the
// records point to, so the caller must not change that afterwards.
//
// The context is checked only at the start: a commit is never abandoned halfway. So any error but
// ErrStopped means that nothing happened.
func (j *Journal) Commit(ctx context.Context, records ...Record) ([]Entry, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(records) == 0 {
		return nil, j.writable()
	}
	r := &commitRequest{commit: commit{Time: time.Now().UTC(), Records: records}}
	if err := j.commits.Do(r); err != nil {
		return nil, err
	}
	return entriesOf(r.finished), r.refused
}

// flush makes a group of commits durable. A refused commit also waits for the write, because the reason
// for refusing it may be an earlier commit of the same group.
func (j *Journal) flush(group []*commitRequest) error {
	if err := j.raiseFormat(); err != nil {
		return err
	}
	j.waitForCompaction()
	j.writeLock.lock()
	defer j.writeLock.unlock()
	if err := j.writable(); err != nil {
		return err
	}
	archived, err := j.readArchived(group)
	if err != nil {
		return j.stopWrites(err)
	}
	items := make([]Item, 0, len(group))
	for _, r := range group {
		if r.finished, r.refused = j.state.apply(&r.commit, archived); r.refused == nil {
			items = append(items, Item{Commit: &r.commit})
			j.logSize.commits += r.commit.estimatedBytes()
		}
	}
	if len(items) > 0 {
		if err := j.store.Append(items); err != nil {
			return j.stopWrites(err)
		}
	}
	j.publish(j.state)
	j.compactIfDue()
	return nil
}

// readArchived asks the store, once for the whole group, about the calls that are not in memory.
func (j *Journal) readArchived(group []*commitRequest) (archivedStatuses, error) {
	if j.state.next.archived() == 0 {
		return nil, nil
	}
	var ids []string
	note := func(key Key) {
		if j.state.find(key) == nil {
			ids = append(ids, key.ID)
		}
	}
	for _, r := range group {
		for _, record := range r.commit.Records {
			for _, entries := range [...][]Entry{record.Accepted, record.Finished} {
				for i := range entries {
					note(entries[i].Key)
				}
			}
			if record.Signed != nil {
				for i := range record.Signed.Calls {
					note(record.Signed.Calls[i].Key)
				}
			}
		}
	}
	archived := map[Key]call.Status{}
	return archived, j.store.Find(context.Background(), ids, func(_ int, outcome Entry) { archived[outcome.Key] = outcome.Status })
}

func entriesOf(calls []*memEntry) []Entry {
	if len(calls) == 0 {
		return nil
	}
	entries := make([]Entry, len(calls))
	for i, m := range calls {
		entries[i] = m.Entry
	}
	return entries
}

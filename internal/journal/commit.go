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
// records point to, so the caller must not change that afterwards. It may replace placeholders there
// with the real names.
//
// The context is checked only at the start: a commit is never abandoned halfway. So any error but
// ErrStopped means that nothing happened.
func (j *Journal) Commit(ctx context.Context, records ...Record) ([]Entry, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	r := &commitRequest{commit: commit{Time: time.Now().UTC(), Records: records}}
	if j.rehearsing.Load() {
		return j.rehearse(ctx, r)
	}
	if len(records) == 0 {
		return nil, j.writable()
	}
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
	archived, err := j.readArchived(context.Background(), group...)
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

// Rehearse makes a read-only journal accept commits. They change what it answers, and nothing is
// written. From then on it no longer follows the writer.
func (j *Journal) Rehearse() { j.rehearsing.Store(j.options.ReadOnly) }

func (j *Journal) rehearse(ctx context.Context, r *commitRequest) ([]Entry, error) {
	j.writeLock.lock()
	defer j.writeLock.unlock()
	archived, err := j.readArchived(ctx, r)
	if err != nil {
		return nil, err
	}
	finished, err := j.state.apply(&r.commit, archived)
	j.publish(j.state)
	return entriesOf(finished), err
}

// readArchived asks the archive, once for the whole group, about the calls that are not in memory. It
// writes the real names that it finds into the records, because a replay does not read the archive.
func (j *Journal) readArchived(ctx context.Context, group ...*commitRequest) (archivedOutcomes, error) {
	seen := j.state.next
	if seen.archived() == 0 && seen.Spool.stored() == 0 {
		return nil, nil
	}
	var keys []*Key
	var tags []call.Tag
	for _, r := range group {
		for i := range r.commit.Records {
			for key := range r.commit.Records[i].keys() {
				if j.state.find(*key) == nil {
					keys, tags = append(keys, key), append(tags, call.TagOf(key.ID))
				}
			}
		}
	}
	found := map[int][]Entry{}
	err := j.findStored(ctx, tags, &seen, func(i int, outcome Entry) {
		if !outcome.isNotice() && outcome.Same(*keys[i]) {
			found[i] = keepLatest(found[i], outcome)
		}
	})
	archived := archivedOutcomes{}
	for i, latest := range found {
		if named := keys[i].namedLike(latest[0].Key); named != *keys[i] {
			*keys[i] = named
		}
		archived[*keys[i]] = &latest[0]
	}
	return archived, err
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

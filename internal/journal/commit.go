package journal

import (
	"context"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
)

type request struct {
	commit   commit
	finished []*held
	refused  error
}

// Commit applies records in order, all or none, and returns once they are durable, with the entries
// that they finished. Concurrent commits share one write. The journal keeps what the records point
// to, so the caller must not change that afterwards.
//
// A context that has ended already refuses the commit; one that ends later does not abandon it.
// So any error but ErrStopped means that nothing happened.
func (j *Journal) Commit(ctx context.Context, records ...Record) ([]Entry, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if len(records) == 0 {
		return nil, j.writable()
	}
	r := &request{commit: commit{Time: time.Now().UTC(), Records: records}}
	if err := j.commits.Do(r); err != nil {
		return nil, err
	}
	return entriesOf(r.finished), r.refused
}

// flush makes a group of commits durable. A refusal, too, is reported only after that, since it
// may rest on an earlier commit of the group.
func (j *Journal) flush(group []*request) error {
	j.makeRoom()
	j.turn.take()
	defer j.turn.give()
	if err := j.writable(); err != nil {
		return err
	}
	past, err := j.history(group)
	if err != nil {
		return j.poison(err)
	}
	items := make([]Item, 0, len(group))
	for _, r := range group {
		if r.finished, r.refused = j.state.apply(&r.commit, past); r.refused == nil {
			items = append(items, Item{Commit: &r.commit})
			j.growth.commits += r.commit.weight()
		}
	}
	if len(items) > 0 {
		if err := j.store.Append(items); err != nil {
			return j.poison(err)
		}
	}
	j.publish(j.state)
	j.compactIfDue()
	return nil
}

// history asks the store, once for the whole group, about the calls that are not in memory.
func (j *Journal) history(group []*request) (history, error) {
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
	past := map[Key]call.Status{}
	return past, j.store.Find(context.Background(), ids, func(_ int, outcome Entry) { past[outcome.Key] = outcome.Status })
}

func entriesOf(calls []*held) []Entry {
	if len(calls) == 0 {
		return nil
	}
	entries := make([]Entry, len(calls))
	for i, h := range calls {
		entries[i] = h.Entry
	}
	return entries
}

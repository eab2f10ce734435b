package journal

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
)

// Lookup returns, for each id, its latest entry in every batch, pending or finished, sorted by batch.
// An entry that is stored under the id's placeholder comes back under the id. Its batch may still be a
// placeholder, so compare batches with call.SameName.
func (j *Journal) Lookup(ctx context.Context, ids []string) ([][]Entry, error) {
	found := make([][]Entry, len(ids))
	for start := 0; start < len(ids); start += pageSize {
		end := min(start+pageSize, len(ids))
		if err := j.lookupPage(ctx, ids[start:end], found[start:end]); err != nil {
			return nil, err
		}
	}
	return found, nil
}

func (j *Journal) lookupPage(ctx context.Context, ids []string, found [][]Entry) error {
	add := func(i int, entry Entry) {
		if !entry.isNotice() && call.SameName(entry.ID, ids[i]) {
			entry.Unnamed = entry.ID != ids[i]
			entry.Key = entry.namedLike(Key{ID: ids[i], Batch: entry.Batch})
			found[i] = keepLatest(found[i], entry)
		}
	}
	// Memory is read before the archive. An entry leaves memory only once it is archived, so none is
	// missed.
	tags := tagsOf(ids)
	j.mu.RLock()
	seen := j.state.durable
	for i, tag := range tags {
		for m := j.state.calls.durable[tag]; m != nil; m = m.sameTag {
			add(i, m.Entry)
		}
	}
	j.mu.RUnlock()
	if err := j.findStored(ctx, tags, &seen, add); err != nil {
		return err
	}
	for i := range found {
		found[i] = slices.DeleteFunc(found[i], func(e Entry) bool { return e.Forgotten })
		slices.SortFunc(found[i], func(a, b Entry) int { return cmp.Compare(a.Batch, b.Batch) })
	}
	return nil
}

// findStored is findArchived for all that had left memory at some moment: outcomes and spooled calls.
func (j *Journal) findStored(ctx context.Context, tags []call.Tag, seen *totals, visit func(int, Entry)) error {
	if err := j.findArchived(ctx, tags, seen.archived(), visit); err != nil {
		return err
	}
	return j.spoolOf(seen).findStored(ctx, tags, visit)
}

// findArchived passes visit the archived outcomes, up to a serial, of the ids that have some tags, and
// perhaps those of other ids.
func (j *Journal) findArchived(ctx context.Context, tags []call.Tag, through uint64, visit func(int, Entry)) error {
	if through == 0 {
		return nil
	}
	return j.archive().ByID(ctx, tags, func(i int, outcome Entry) {
		if outcome.Serial <= through {
			visit(i, outcome)
		}
	})
}

func idsOf(keys []Key) []string {
	ids := make([]string, len(keys))
	for i, key := range keys {
		ids[i] = key.ID
	}
	return ids
}

func tagsOf(names []string) []call.Tag {
	tags := make([]call.Tag, len(names))
	for i, name := range names {
		tags[i] = call.TagOf(name)
	}
	return tags
}

// keepLatest adds an entry to a list that has one entry for each call.
func keepLatest(entries []Entry, entry Entry) []Entry {
	for i := range entries {
		if listed := &entries[i]; listed.Same(entry.Key) {
			key := listed.namedLike(entry.Key)
			if entry.recency() > listed.recency() {
				*listed = entry
			}
			listed.Key = key
			return entries
		}
	}
	return append(entries, entry)
}

// recency is highest for the latest entry of a call.
func (e *Entry) recency() uint64 {
	if e.Status == call.Pending {
		return math.MaxUint64
	}
	return e.Serial
}

// isNotice reports whether the entry only says that an outcome was taken back, or what was paid for overhead.
func (e *Entry) isNotice() bool { return e.Status == call.Pending && e.Serial != 0 }

// latestOf returns the latest entry of each call, or nil if the journal has none.
func (j *Journal) latestOf(ctx context.Context, keys []Key) ([]*Entry, error) {
	// A payroll has each id in many batches, and one look-up finds them all.
	var ids []string
	position := make(map[string]int, len(keys))
	for _, key := range keys {
		if _, listed := position[key.ID]; !listed {
			position[key.ID], ids = len(ids), append(ids, key.ID)
		}
	}
	found, err := j.Lookup(ctx, ids)
	if err != nil {
		return nil, err
	}
	latest := make([]*Entry, len(keys))
	for i, key := range keys {
		entries := found[position[key.ID]]
		if at := slices.IndexFunc(entries, func(e Entry) bool { return e.Same(key) }); at >= 0 {
			latest[i] = &entries[at]
		}
	}
	return latest, nil
}

package journal

import (
	"cmp"
	"iter"

	"github.com/sei-lanes/lanes/internal/call"
)

// Same reports whether two keys name one call. Either may hold placeholders.
func (k Key) Same(other Key) bool {
	return call.SameName(k.ID, other.ID) && call.SameName(k.Batch, other.Batch)
}

// namedLike returns the key with its placeholders replaced by the names in another key of the same call.
func (k Key) namedLike(other Key) Key {
	if call.IsPlaceholder(k.ID) {
		k.ID = other.ID
	}
	if call.IsPlaceholder(k.Batch) {
		k.Batch = other.Batch
	}
	return k
}

// keys yields the keys by which a record brings calls in. Such a call may have an archived outcome, or be spooled.
func (r *Record) keys() iter.Seq[*Key] {
	return func(yield func(*Key) bool) {
		lists := [...][]Entry{r.Accepted, r.Finished, nil}
		if r.Revised != nil {
			lists[2] = r.Revised.Entries
		}
		for _, entries := range lists {
			for i := range entries {
				if !yield(&entries[i].Key) {
					return
				}
			}
		}
		for i := range r.Taken {
			if !yield(&r.Taken[i]) {
				return
			}
		}
		if operation := cmp.Or(r.Signed, r.Undone); operation != nil {
			for i := range operation.Calls {
				if !yield(&operation.Calls[i].Key) {
					return
				}
			}
		}
	}
}

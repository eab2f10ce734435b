package admission

import (
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// InBatch reports whether an entry is in the sender's batch. Only such an entry can make a call count as done.
func (r Rules) InBatch(entry *journal.Entry) bool { return call.SameName(entry.Batch, r.Batch) }

// NoteBatchBegan is given the first entries of a named batch, before any call is decided.
func (r *Rules) NoteBatchBegan(first journal.Entry) {
	if r.batchBegan == nil || compareAge(&first, r.batchBegan) < 0 {
		r.batchBegan = &first
	}
}

// mayBeMeant reports whether an entry outside the sender's batch may be there only because somebody forgot to
// name a batch: either this sender did, or one that came after this batch began.
func (r Rules) mayBeMeant(entry *journal.Entry) bool {
	switch {
	case r.InBatch(entry) || entry.Batch == journal.UntaggedBatch || call.SameName(entry.Batch, journal.TopUpBatch):
		return false
	case r.Unnamed:
		return true
	}
	return entry.Batch == "" && mayHaveEffect(entry) && r.batchBegan != nil && compareAge(entry, r.batchBegan) > 0
}

// castsDoubt reports whether an entry under another id could be an earlier form of one of the sender's rows.
func (r Rules) castsDoubt(entry *journal.Entry) bool { return r.InBatch(entry) || r.mayBeMeant(entry) }

// inOtherBatch finds the latest entry under a call's id that may be the same call in another batch.
func (r Rules) inOtherBatch(c *call.Call, entries []journal.Entry) (latest *journal.Entry) {
	for i := range entries {
		entry := &entries[i]
		if !r.mayBeMeant(entry) {
			continue
		}
		// A file that has lost its batch may have been corrected too. Clients may reuse a batch's ids.
		mayBeCorrected := r.Unnamed && r.Origin == journal.OriginRun && mayHaveEffect(entry)
		if (mayBeCorrected || isSameCall(entry, c)) && (latest == nil || compareAge(entry, latest) > 0) {
			latest = entry
		}
	}
	return latest
}

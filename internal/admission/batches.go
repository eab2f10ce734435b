package admission

import (
	"strings"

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
// name a batch: either this sender did, or one that came after this batch began. A new batch whose name differs
// from the entry's only in case or spacing may be a slip too.
func (r Rules) mayBeMeant(entry *journal.Entry) bool {
	ours, theirs := call.ScopeOf(r.Batch), call.ScopeOf(entry.Batch)
	switch {
	case r.InBatch(entry) || entry.Batch == journal.UntaggedBatch || call.SameName(entry.Batch, journal.TopUpBatch):
		return false
	case theirs.Key != ours.Key && !call.IsPlaceholder(entry.Batch): // a placeholder could be any API key's
		return false
	case r.Unnamed:
		return true
	case r.batchBegan == nil:
		return mayHaveEffect(entry) && theirs.Batch != "" && strings.EqualFold(withoutSpaces(theirs.Batch), withoutSpaces(ours.Batch))
	}
	return theirs.Batch == "" && mayHaveEffect(entry) && compareAge(entry, r.batchBegan) > 0
}

func withoutSpaces(name string) string { return strings.Join(strings.Fields(name), "") }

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

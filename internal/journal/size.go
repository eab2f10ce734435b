package journal

import "github.com/sei-lanes/lanes/internal/call"

// logSize estimates, in bytes, the two parts of a stored log. It decides when to compact, in the same
// way for every store, and need only be right within a small factor.
type logSize struct {
	snapshot int
	commits  int // since the snapshot
}

// exceeds reports whether the commits are larger than both a floor and the snapshot. Comparing with the
// snapshot keeps the cost of compaction in proportion to the commits, however many calls wait.
func (s logSize) exceeds(floor int) bool { return s.commits >= max(floor, s.snapshot) }

// recordBytes is about what a record, or a call in one, takes without its data.
const recordBytes = 128

func (c *commit) estimatedBytes() int {
	size := recordBytes * len(c.Charges)
	for i := range c.Recalled {
		size += c.Recalled[i].estimatedBytes()
	}
	for _, r := range c.Records {
		size += recordBytes * (1 + len(r.Finished) + len(r.Tokens) + len(r.Taken)/4)
		for i := range r.Finished {
			size += len(r.Finished[i].Notes)
		}
		for i := range r.Accepted {
			size += r.Accepted[i].estimatedBytes()
		}
		if r.EqualRows != nil {
			size += recordBytes / 4 * len(r.EqualRows.Counts)
		}
		if r.Signed != nil {
			size += r.Signed.estimatedBytes()
		}
		if r.Undone != nil {
			size += r.Undone.estimatedBytes()
		}
		if r.Revised != nil {
			size += 2 * recordBytes * len(r.Revised.Entries)
		}
		if r.Settled != nil {
			for _, span := range r.Settled.Effects {
				size += estimateEffects(span.Effects)
			}
		}
		if r.Sent != nil {
			size += len(r.Sent.Raw)
		}
	}
	return size
}

func estimateEffects(effects *call.Effects) int {
	size := recordBytes / 2
	if effects != nil && effects.Trace != nil {
		size += len(effects.Trace.Output)
		for _, log := range effects.Trace.Logs {
			size += recordBytes/2*(1+len(log.Topics)) + len(log.Data)
		}
	}
	return size
}

func (h *header) estimatedBytes() int {
	size := recordBytes*(len(h.Unknown)+len(h.Charges)+len(h.Tokens)+len(h.Spool.Stretches)+len(h.HeldInSpool)) + recordBytes/8*len(h.Sequences)
	for _, equal := range h.EqualRows {
		size += recordBytes / 4 * len(equal.Counts)
	}
	for i := range h.Operations {
		size += h.Operations[i].estimatedBytes()
	}
	for i := range h.Unsafe {
		size += h.Unsafe[i].estimatedBytes()
	}
	for _, sent := range h.Transactions {
		for _, tx := range sent {
			size += len(tx.Raw)
		}
	}
	return size
}

func (o *Operation) estimatedBytes() int {
	size := recordBytes*(4+len(o.Calls)) + len(o.Op.CallData)
	for i := range o.Calls {
		size += len(o.Calls[i].Notes)
	}
	return size
}

// Size is what a waiting call counts against the limits of a queue. A wallet's notes are larger than its call.
func (e *Entry) Size() int { return e.Call.Size() + len(e.Notes) }

func (e *Entry) estimatedBytes() int {
	size := 2*recordBytes + len(e.Notes)
	if e.Call != nil {
		for _, step := range e.Call.Steps {
			size += recordBytes/2 + len(step.Data)
		}
	}
	return size
}

func estimateEntries(calls []*memEntry) int {
	size := 0
	for _, m := range calls {
		size += m.estimatedBytes()
	}
	return size
}

package journal

// growth estimates, in bytes, the two parts of a stored journal. It decides when to compact, in the
// same way for every store, and need only be right within a small factor.
type growth struct {
	snapshot int
	commits  int // since the snapshot
}

// exceeds reports whether the commits outweigh both a floor and the snapshot. The second keeps the
// cost of snapshots in proportion to the commits, however many calls wait.
func (g growth) exceeds(floor int) bool { return g.commits >= max(floor, g.snapshot) }

// recordBytes is about what a record, or a call in one, takes without its data.
const recordBytes = 128

func (c *commit) weight() int {
	weight := 0
	for _, r := range c.Records {
		weight += recordBytes * (1 + len(r.Finished))
		for i := range r.Accepted {
			weight += r.Accepted[i].weight()
		}
		if r.Signed != nil {
			weight += r.Signed.weight()
		}
		if r.Sent != nil {
			weight += len(r.Sent.Raw)
		}
	}
	return weight
}

func (h *header) weight() int {
	weight := recordBytes*(len(h.Unknown)+len(h.Charges)) + recordBytes/8*len(h.Sequences)
	for i := range h.Operations {
		weight += h.Operations[i].weight()
	}
	for _, sent := range h.Transactions {
		for _, tx := range sent {
			weight += len(tx.Raw)
		}
	}
	return weight
}

func (o *Operation) weight() int { return recordBytes*(4+len(o.Calls)) + len(o.Op.CallData) }

func (e *Entry) weight() int {
	weight := 2 * recordBytes
	if e.Call != nil {
		for _, step := range e.Call.Steps {
			weight += recordBytes/2 + len(step.Data)
		}
	}
	return weight
}

func weighHeld(calls []*held) int {
	weight := 0
	for _, h := range calls {
		weight += h.weight()
	}
	return weight
}

package bundler

import (
	"container/heap"

	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/packing"
)

// ticket is a call inside the engine.
type ticket struct {
	journal.Ref
	packing.Candidate        // its Call is nil if it was recovered and is not ours to send again
	after             uint64 // as in Item
	group             uint64 // that it takes turns with
	arrival           uint64
	signed            bool // it is in an operation
	cancel            bool // it is not to go out again
	alone             bool // its group had no other call when it was queued, nor when it was taken
	done              bool // it has an outcome, and whichever stage holds it drops it
}

func (t *ticket) passenger() journal.SignedCall {
	return journal.SignedCall{Ref: t.Ref, Final: t.Need.Final}
}

// byArrival is a heap of tickets, so that one which comes back goes before later ones.
type byArrival []*ticket

func (h byArrival) Len() int           { return len(h) }
func (h byArrival) Less(i, j int) bool { return h[i].arrival < h[j].arrival }
func (h byArrival) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *byArrival) Push(t any)        { *h = append(*h, t.(*ticket)) }

func (h *byArrival) Pop() any {
	last := len(*h) - 1
	t := (*h)[last]
	(*h)[last], *h = nil, (*h)[:last]
	return t
}

// strand is the calls of one order key.
type strand struct {
	waiting byArrival
	// out counts its calls that have left waiting and are not settled. The next leaves only at zero.
	out int
}

// backlog holds calls that are not yet simulated. Groups take turns, and an order key offers its
// first call only when no other call of that key is anywhere further on.
type backlog struct {
	groups  map[uint64]*byArrival
	turns   []uint64
	strands map[string]*strand
}

func newBacklog() backlog {
	return backlog{groups: map[uint64]*byArrival{}, strands: map[string]*strand{}}
}

func (b *backlog) strand(order string) *strand {
	if b.strands[order] == nil {
		b.strands[order] = &strand{}
	}
	return b.strands[order]
}

// add queues a new call.
func (b *backlog) add(t *ticket) {
	b.claim(t)
	b.putBack(t)
}

// claim notes a call that is further on without having passed through the backlog.
func (b *backlog) claim(t *ticket) {
	if t.Order != "" {
		b.strand(t.Order).out++
	}
}

// putBack queues a call that was taken.
func (b *backlog) putBack(t *ticket) {
	if t.Order == "" {
		b.offer(t)
		return
	}
	heap.Push(&b.strand(t.Order).waiting, t)
	b.release(t)
}

// release notes that a taken call is no longer further on.
func (b *backlog) release(t *ticket) {
	if t.Order == "" {
		return
	}
	s := b.strands[t.Order]
	if s.out--; s.out > 0 {
		return
	}
	if len(s.waiting) == 0 {
		delete(b.strands, t.Order)
		return
	}
	s.out++
	b.offer(heap.Pop(&s.waiting).(*ticket))
}

func (b *backlog) offer(t *ticket) {
	if t.alone = b.groups[t.group] == nil; t.alone {
		b.groups[t.group] = &byArrival{}
		b.turns = append(b.turns, t.group)
	}
	heap.Push(b.groups[t.group], t)
}

// next takes the first call of the group whose turn it is, or nil.
func (b *backlog) next() *ticket {
	if len(b.turns) == 0 {
		return nil
	}
	id := b.turns[0]
	b.turns = b.turns[1:]
	t := heap.Pop(b.groups[id]).(*ticket)
	if b.groups[id].Len() == 0 {
		delete(b.groups, id)
	} else {
		b.turns, t.alone = append(b.turns, id), false
	}
	return t
}

// onlyOneKey reports whether all of so many calls share an order key.
func (b *backlog) onlyOneKey(calls int) bool {
	for _, s := range b.strands {
		return s.out+len(s.waiting) == calls
	}
	return false
}

// successor takes the next call with a taken call's order key, if there is one that may go.
func (b *backlog) successor(t *ticket, may func(*ticket) bool) *ticket {
	s := b.strands[t.Order]
	if s == nil || len(s.waiting) == 0 || !may(s.waiting[0]) {
		return nil
	}
	s.out++
	return heap.Pop(&s.waiting).(*ticket)
}

package lane

import "slices"

// Max is the most lanes that a pool holds.
const Max = 4096

// Pool tracks lanes 1..Size and allows one unsettled operation on each.
// It is not safe for concurrent use.
type Pool struct {
	next []uint64 // by lane - 1
	busy []bool
	free int
}

// Size is the highest lane whose sequence is known.
func (p *Pool) Size() int { return len(p.next) }

// Free counts the lanes with no operation.
func (p *Pool) Free() int { return p.free }

// Grow adds the lanes after Size, with their next sequences.
func (p *Pool) Grow(next []uint64) {
	p.next = append(p.next, next...)
	p.busy = append(p.busy, make([]bool, len(next))...)
	p.free += len(next)
}

// Next returns the slot that a lane will use next, and false for a lane outside the pool.
func (p *Pool) Next(lane uint64) (Slot, bool) {
	if lane == 0 || lane > uint64(len(p.next)) {
		return Slot{}, false
	}
	return Slot{Lane: lane, Sequence: p.next[lane-1]}, true
}

// Busy reports whether a lane of the pool has an operation.
func (p *Pool) Busy(lane uint64) bool { return p.busy[lane-1] }

// Peek returns the lowest free slot among the first limit lanes. Taking the lowest reuses lanes,
// which matters because a lane's first use pays for a new storage slot.
func (p *Pool) Peek(limit int) (Slot, bool) {
	index := slices.Index(p.busy[:min(limit, len(p.busy))], false)
	return p.Next(uint64(index + 1))
}

// Take marks a slot of the pool as holding an operation.
func (p *Pool) Take(slot Slot) {
	if p.busy[slot.Lane-1] {
		panic("lane: second operation on " + slot.String())
	}
	p.next[slot.Lane-1], p.busy[slot.Lane-1] = slot.Sequence, true
	p.free--
}

// Advance frees a taken slot's lane, once the chain has used the slot.
func (p *Pool) Advance(slot Slot) {
	p.next[slot.Lane-1], p.busy[slot.Lane-1] = slot.Sequence+1, false
	p.free++
}

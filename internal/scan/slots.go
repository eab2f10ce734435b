package scan

import (
	"cmp"
	"math"
	"slices"

	"github.com/sei-lanes/lanes/internal/lane"
)

const lastSequence = math.MaxUint64

// slotSet holds slots as spans that are in order, apart and not empty. Operations are found in long
// runs, so it stays small however many there are.
type slotSet []Span

func newSlotSet(spans []Span) (set slotSet) {
	for _, span := range slices.SortedFunc(slices.Values(spans), func(a, b Span) int {
		return cmp.Or(cmp.Compare(a.Lane, b.Lane), cmp.Compare(a.From, b.From))
	}) {
		switch last := len(set) - 1; {
		case span.From >= span.To:
		case last >= 0 && set[last].Lane == span.Lane && span.From <= set[last].To:
			set[last].To = max(set[last].To, span.To)
		default:
			set = append(set, span)
		}
	}
	return set
}

// find returns the index of the span that holds a slot, or else of the first span after it.
func (s slotSet) find(slot lane.Slot) (int, bool) {
	return slices.BinarySearchFunc(s, slot, func(span Span, slot lane.Slot) int {
		if span.Lane == slot.Lane && span.From <= slot.Sequence && slot.Sequence < span.To {
			return 0
		}
		return cmp.Or(cmp.Compare(span.Lane, slot.Lane), cmp.Compare(span.From, slot.Sequence))
	})
}

func (s slotSet) has(slot lane.Slot) bool {
	_, found := s.find(slot)
	return found
}

// remove reports whether the set held the slot.
func (s *slotSet) remove(slot lane.Slot) bool {
	i, found := s.find(slot)
	if found {
		span := (*s)[i]
		rest := newSlotSet([]Span{{span.Lane, span.From, slot.Sequence}, {span.Lane, slot.Sequence + 1, span.To}})
		*s = slices.Replace(*s, i, i+1, rest...)
	}
	return found
}

// within returns the slots that are in both sets.
func (s slotSet) within(other slotSet) (both slotSet) {
	for _, bounds := range other {
		i, _ := s.find(lane.Slot{Lane: bounds.Lane, Sequence: bounds.From})
		for ; i < len(s) && s[i].Lane == bounds.Lane && s[i].From < bounds.To; i++ {
			both = append(both, Span{bounds.Lane, max(s[i].From, bounds.From), min(s[i].To, bounds.To)})
		}
	}
	return both
}

func (s slotSet) count() (n int) {
	for _, span := range s {
		n += int(span.To - span.From)
	}
	return n
}

func (s slotSet) lanes() []uint64 {
	lanes := make([]uint64, len(s))
	for i, span := range s {
		lanes[i] = span.Lane
	}
	return slices.Compact(lanes)
}

package journal

import (
	"cmp"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
)

// state is the state machine: all that is unfinished, and the outcomes not yet archived. Values in
// its maps are replaced, never changed, so that readers and snapshots can share them.
type state struct {
	calls        staged[string, *held] // by id
	orders       staged[string, orderState]
	unknown      staged[Key, uint64] // the serial of each unresolved call
	runs         staged[uint64, *Run]
	operations   staged[uint64, *Operation] // by lane
	sequences    staged[uint64, uint64]
	transactions staged[common.Address, *[]Transaction]
	spent        staged[common.Address, *big.Int]
	charges      staged[common.Address, *[]Charged]

	next    totals // the writer's
	durable totals // the readers'
}

// totals is the part of the state that is not in a map. Its exported fields go into snapshots.
type totals struct {
	Serial  uint64    `json:"serial"`
	Pruned  uint64    `json:"pruned,omitempty"` // outcomes
	Request uint64    `json:"request,omitempty"`
	LastRun uint64    `json:"last_run,omitempty"`
	Time    time.Time `json:"time,omitzero"`
	Anchor  Anchor    `json:"anchor,omitzero"`
	Foreign string    `json:"foreign,omitempty"`
	Move    move      `json:"move,omitzero"`

	pending  int
	arrivals uint64
	recent   []*held // the outcomes not yet archived, by serial
}

// archived is the serial up to which outcomes are in the store and not in memory.
func (t *totals) archived() uint64 { return t.Serial - uint64(len(t.recent)) }

// held is a call in memory.
type held struct {
	Entry
	Signed  bool   `json:"signed,omitempty"` // it is in an operation
	arrival uint64 // orders pending calls
	other   *held  // the same id in another batch
}

type orderState struct {
	signed  int    // calls in operations
	lastRan uint64 // among recent outcomes
}

func (s *state) stages() [9]stage {
	return [...]stage{
		&s.calls, &s.orders, &s.unknown, &s.runs, &s.operations, &s.sequences, &s.transactions, &s.spent, &s.charges,
	}
}

// publish shows readers what has been applied.
func (s *state) publish() {
	for _, stage := range s.stages() {
		stage.publish()
	}
	s.durable = s.next
}

func (h *held) in(batch string) *held {
	for h != nil && h.Batch != batch {
		h = h.other
	}
	return h
}

// without returns the chain less one batch, copying the links that must change.
func (h *held) without(batch string) *held {
	if h.in(batch) == nil {
		return h
	}
	return h.cut(batch)
}

func (h *held) cut(batch string) *held {
	if h.Batch == batch {
		return h.other
	}
	link := *h
	link.other = h.other.cut(batch)
	return &link
}

func (s *state) find(key Key) *held { return s.calls.get(key.ID).in(key.Batch) }

// put makes h the entry of its key, and keeps what is derived from entries in step.
func (s *state) put(h *held) {
	chain := s.calls.get(h.ID)
	old := chain.in(h.Batch)
	if old != nil {
		s.tally(old, -1)
	}
	s.tally(h, +1)
	if old != nil && old.Status == call.Pending {
		h.arrival = old.arrival
	} else {
		s.next.arrivals++
		h.arrival = s.next.arrivals
	}
	h.other = chain.without(h.Batch)
	s.calls.set(h.ID, h)
}

func (s *state) tally(h *held, change int) {
	if h.Status == call.Pending {
		s.next.pending += change
	}
	if h.Signed && h.Order != "" {
		order := s.orders.get(h.Order)
		order.signed += change
		s.orders.set(h.Order, order)
	}
}

// finish numbers an outcome and makes it the entry of its key.
func (s *state) finish(entry Entry) {
	s.next.Serial++
	entry.Serial, entry.Time, entry.Call = s.next.Serial, s.next.Time, nil
	h := &held{Entry: entry}
	s.put(h)
	s.next.recent = append(s.next.recent, h)
	if entry.Status == call.Unknown {
		s.unknown.set(entry.Key, entry.Serial)
	} else if s.unknown.get(entry.Key) != 0 {
		s.unknown.set(entry.Key, 0)
	}
	if entry.Order != "" && entry.Status.Ran() {
		s.orders.set(entry.Order, orderState{s.orders.get(entry.Order).signed, entry.Serial})
	}
}

// evict forgets the outcomes up to a serial, which the store now answers for.
func (s *state) evict(through uint64) {
	count := through - s.next.archived()
	for _, h := range s.next.recent[:count] {
		if chain := s.calls.get(h.ID); chain.in(h.Batch) != nil && chain.in(h.Batch).Serial == h.Serial {
			s.calls.set(h.ID, chain.cut(h.Batch))
		}
		if order := s.orders.get(h.Order); order.lastRan == h.Serial {
			s.orders.set(h.Order, orderState{signed: order.signed})
		}
	}
	s.next.recent = slices.Clone(s.next.recent[count:])
}

// pendingIn collects the pending calls of some chains, in no order.
func pendingIn(chains func(func(*held) bool)) []*held {
	var pending []*held
	for chain := range chains {
		for h := chain; h != nil; h = h.other {
			if h.Status == call.Pending {
				pending = append(pending, h)
			}
		}
	}
	return pending
}

func byArrival(calls []*held) []*held {
	slices.SortFunc(calls, func(a, b *held) int { return cmp.Compare(a.arrival, b.arrival) })
	return calls
}

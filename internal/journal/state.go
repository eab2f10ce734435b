package journal

import (
	"cmp"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/lane"
)

// state is everything that is unfinished, and the outcomes that are not yet archived. Values in its
// maps are replaced and never changed, so that readers and snapshots can share them.
type state struct {
	calls        staged[call.Tag, *memEntry] // by the tag of the id, each a list with one entry a call
	orders       staged[string, orderState]
	unknown      unknownSet
	runs         staged[uint64, *Run]
	equalRows    staged[string, *EqualRows]
	tokens       staged[common.Address, Token]
	cursors      staged[string, *Cursor]
	operations   staged[lane.Slot, *Operation]
	unsafe       staged[lane.Slot, *UnsafeOperation]
	sequences    staged[uint64, uint64]
	transactions staged[common.Address, *[]Transaction]
	spent        staged[common.Address, *big.Int]
	held         staged[common.Address, *big.Int]
	heldInSpool  staged[common.Address, *big.Int]
	charges      staged[time.Time, *bucket]
	bill         bill // of the commit being applied
	spooling     spoolChanges

	account common.Address
	next    totals // what the writer has applied
	durable totals // what readers see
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
	// LastArchived is the time of the last archived outcome, by which the log knows its own archive.
	LastArchived time.Time `json:"last_archived,omitzero"`
	// OnChain and Journal.HasUntagged explain these.
	Tally
	KnownBefore Known `json:"known_before,omitzero"`
	HasUntagged bool  `json:"has_untagged,omitempty"`
	// These are as in the latest such records.
	Paused       bool `json:"paused,omitempty"`
	ChargesLimit bool `json:"charges_limit,omitempty"`

	Spool spool `json:"spool,omitzero"`

	pending  int // in memory, and not spooled
	arrivals uint64
	recent   []*memEntry // the outcomes not yet archived, by serial
}

// archived is the serial up to which outcomes are in the store and not in memory.
func (t *totals) archived() uint64 { return t.Serial - uint64(len(t.recent)) }

// memEntry is an Entry in memory. Entries whose ids have the same tag form a linked list.
type memEntry struct {
	Entry
	Signed  bool      `json:"signed,omitempty"` // it is in an operation
	arrival uint64    // sorts pending calls in the order that they came
	sameTag *memEntry // the next in the list, which is nearly always the same id in another batch
}

type orderState struct {
	signed  int    // calls in operations
	spooled int    // spooled calls that are still in memory
	lastRan uint64 // the serial of the last call that ran, if it is still in memory
}

func (s *state) stagedMaps() [15]stagedMap {
	return [...]stagedMap{
		&s.calls, &s.orders, &s.unknown, &s.runs, &s.equalRows, &s.tokens, &s.cursors,
		&s.operations, &s.unsafe, &s.sequences, &s.transactions, &s.spent, &s.held, &s.heldInSpool, &s.charges,
	}
}

// publish shows readers what has been applied.
func (s *state) publish() {
	for _, values := range s.stagedMaps() {
		values.publish()
	}
	s.durable = s.next
}

// find returns a call's entry in the list.
func (m *memEntry) find(key Key) *memEntry {
	for m != nil && !m.Same(key) {
		m = m.sameTag
	}
	return m
}

// without returns the list with one of its entries left out. Readers share the list, so the entries
// before that one are copied.
func (m *memEntry) without(unwanted *memEntry) *memEntry {
	if m == unwanted {
		return m.sameTag
	}
	link := *m
	link.sameTag = m.sameTag.without(unwanted)
	return &link
}

func (s *state) find(key Key) *memEntry { return s.calls.get(call.TagOf(key.ID)).find(key) }

// put makes m the entry of its call, and updates what derives from entries. Real names are never
// replaced by placeholders.
func (s *state) put(m *memEntry) {
	tag := call.TagOf(m.ID)
	list := s.calls.get(tag)
	old := list.find(m.Key)
	if old != nil {
		s.adjustCounts(old, -1)
		m.Key, list = m.namedLike(old.Key), list.without(old)
	}
	s.adjustCounts(m, +1)
	if old != nil && old.Spooled {
		s.leaveSpool(&old.Entry)
	}
	if old != nil && m.Status == call.Pending && !m.Spooled {
		m.Place = cmp.Or(m.Place, old.Place)
	}
	if old != nil && old.Status == call.Pending && !old.Spooled {
		m.arrival = old.arrival
	} else {
		s.next.arrivals++
		m.arrival = s.next.arrivals
	}
	m.sameTag = list
	s.calls.set(tag, m)
	s.unknown.remove(tag, m.Key)
	if m.Status == call.Unknown {
		s.unknown.add(tag, unresolved{m.Key, m.Serial})
	}
}

func (s *state) adjustCounts(m *memEntry, change int) {
	if m.Status == call.Pending && !m.Spooled {
		s.next.pending += change
	}
	if m.Call != nil && !m.Signed && !m.Spooled { // the others are held with their operation, or in the spool
		s.hold(m.Ref, m.Call, change)
	}
	if m.Order != "" && (m.Signed || m.Spooled) {
		order := s.orders.get(m.Order)
		if m.Signed {
			order.signed += change
		} else {
			order.spooled += change
		}
		s.orders.set(m.Order, order)
	}
}

// appendOutcome gives an outcome, or a notice, the next serial.
func (s *state) appendOutcome(entry Entry) *memEntry {
	s.next.Serial++
	entry.Serial, entry.Time, entry.Call = s.next.Serial, s.next.Time, nil
	entry.Effects, entry.Place, entry.Spooled = shareEffects(entry.Effects), 0, false
	m := &memEntry{Entry: entry}
	s.next.recent = append(s.next.recent, m)
	return m
}

// finish appends an outcome, charges it, and makes it the entry of its call.
func (s *state) finish(entry Entry) {
	outcome := s.appendOutcome(entry)
	s.put(outcome)
	s.bill.add(&outcome.Entry, +1)
	if entry.Order != "" && entry.Status.Ran() {
		order := s.orders.get(entry.Order)
		order.lastRan = s.next.Serial
		s.orders.set(entry.Order, order)
	}
}

// carryOver readies an entry of a record to replace whatever its call has. It refunds an outcome, and writes
// the call's amounts into the entry if that lacks them, because a replay does not read the archive.
func (s *state) carryOver(entry *Entry, archived archivedOutcomes) {
	if replaced := s.refund(entry.Ref, archived); replaced != nil && entry.Spends == nil {
		entry.Payment, entry.Spends = cmp.Or(entry.Payment, replaced.Payment), replaced.Spends
		entry.Targets = replaced.Targets
	} else if m := s.find(entry.Key); m != nil && m.Call != nil && m.Content == entry.Content {
		entry.SetAmounts(m.Call)
	}
}

// evict drops from memory the outcomes up to a serial, once the store has them.
func (s *state) evict(through uint64) {
	count := through - s.next.archived()
	for _, m := range s.next.recent[:count] {
		s.next.LastArchived = m.Time
		tag := call.TagOf(m.ID)
		list := s.calls.get(tag)
		if current := list.find(m.Key); current != nil && current.Serial == m.Serial {
			s.calls.set(tag, list.without(current))
		}
		if order := s.orders.get(m.Order); order.lastRan == m.Serial {
			order.lastRan = 0
			s.orders.set(m.Order, order)
		}
	}
	s.next.recent = slices.Clone(s.next.recent[count:])
}

// pendingIn collects the pending calls of some lists, in no order. It leaves out the spooled ones.
func pendingIn(lists func(func(*memEntry) bool)) []*memEntry {
	var pending []*memEntry
	for list := range lists {
		for m := list; m != nil; m = m.sameTag {
			if m.Status == call.Pending && !m.Spooled {
				pending = append(pending, m)
			}
		}
	}
	return pending
}

func byArrival(calls []*memEntry) []*memEntry {
	slices.SortFunc(calls, func(a, b *memEntry) int { return cmp.Compare(a.arrival, b.arrival) })
	return calls
}

package journal

import (
	"math/big"
	"slices"
	"sort"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
)

// This file keeps accepted calls out of memory while they wait behind a long queue.
//
// A call that is accepted as Spooled gets the next place in the spool, and the next compaction stores it in the
// archive under that place. The stored rows never change: the log says which places still wait. Any commit that
// names a spooled call first recalls it, whole, into memory and into the log. So no other rule needs to know of the
// spool, and a replay reads no archive.

// SmallRequest is the number of spooled calls from which a request takes turns by itself. Smaller ones share a turn
// with those next to them, which keeps the snapshot short however the calls arrive.
const SmallRequest = 256

// spool is the part of the totals that describes the spooled calls.
type spool struct {
	Last      uint64    `json:"last"` // the highest place ever given
	Calls     int       `json:"calls,omitempty"`
	Bytes     int       `json:"bytes,omitempty"`
	Stretches []stretch `json:"stretches,omitempty"` // by place; readers share it
	// Superseding counts the calls that have yet to cancel the earlier ones of their order keys.
	Superseding int `json:"superseding,omitempty"`
	// LastStored is when the call at the highest stored place was accepted, by which the log knows its own rows.
	LastStored time.Time `json:"last_stored,omitzero"`

	unstored []*Entry // the calls at the last places, whether they still wait or not
}

// stretch is consecutive places whose calls all wait.
type stretch struct {
	First   uint64    `json:"first"`
	Last    uint64    `json:"last"`
	Request uint64    `json:"request"`           // that began it
	Shared  bool      `json:"shared,omitempty"`  // by small requests
	Ordered bool      `json:"ordered,omitempty"` // some of its calls may have order keys
	Since   time.Time `json:"since"`             // none of its calls is older
}

// stored is the place up to which calls are in the archive and not in memory.
func (p *spool) stored() uint64 { return p.Last - uint64(len(p.unstored)) }

// from returns the stretches that end at a place or after it.
func (p *spool) from(place uint64) []stretch {
	return p.Stretches[sort.Search(len(p.Stretches), func(i int) bool { return p.Stretches[i].Last >= place }):]
}

func (p *spool) waits(place uint64) bool {
	rest := p.from(place)
	return len(rest) > 0 && rest[0].First <= place
}

// storedSpan covers the places that wait in the archive. It reports false if there are none.
func (p *spool) storedSpan() (span, bool) {
	if p.Calls == 0 || p.Stretches[0].First > p.stored() {
		return span{}, false
	}
	return span{p.Stretches[0].First - 1, p.stored()}, true
}

// spoolChanges is what the commit being applied does to the stretches. They are rebuilt once, at its end.
type spoolChanges struct {
	added []stretch
	left  []*Entry
}

// addToSpool adds the spooled calls of one request, which have the next places.
func (s *state) addToSpool(calls []*memEntry) {
	if len(calls) == 0 {
		return
	}
	p := &s.next.Spool
	added := stretch{First: p.Last + 1, Request: s.next.Request, Shared: len(calls) < SmallRequest, Since: s.next.Time}
	for _, m := range calls {
		p.Last, p.unstored = m.Place, append(p.unstored, &m.Entry)
		added.Last, added.Ordered = p.Last, added.Ordered || m.Order != ""
		s.countSpooled(&m.Entry, +1)
	}
	s.spooling.added = append(s.spooling.added, added)
}

func (s *state) leaveSpool(e *Entry) {
	s.countSpooled(e, -1)
	s.spooling.left = append(s.spooling.left, e)
}

func (s *state) countSpooled(e *Entry, sign int) {
	s.next.Spool.Calls += sign
	s.next.Spool.Bytes += sign * e.Size()
	if e.Call.Supersede {
		s.next.Spool.Superseding += sign
	}
	if !e.isTopUp() {
		addSpends(&s.heldInSpool, e.counted(e.Call.Spends()), sign)
	}
}

// applyTo returns new stretches, or the same ones if nothing changed.
func (c spoolChanges) applyTo(stretches []stretch) []stretch {
	if len(c.added)+len(c.left) == 0 {
		return stretches
	}
	stretches = slices.Clone(stretches)
	for _, added := range c.added {
		if last := len(stretches) - 1; last >= 0 && added.Shared && stretches[last].Shared && stretches[last].Last+1 == added.First {
			stretches[last].Last, stretches[last].Ordered = added.Last, stretches[last].Ordered || added.Ordered
		} else {
			stretches = append(stretches, added)
		}
	}
	if len(c.left) == 0 {
		return stretches
	}
	left := slices.SortedFunc(slices.Values(c.left), byPlace)
	var kept []stretch
	for _, rest := range stretches {
		for ; len(left) > 0 && left[0].Place <= rest.Last; left = left[1:] {
			if before := rest; left[0].Place > rest.First {
				before.Last = left[0].Place - 1
				kept = append(kept, before)
			}
			rest.First, rest.Since = max(rest.First, left[0].Place+1), left[0].Time
		}
		if rest.First <= rest.Last {
			kept = append(kept, rest)
		}
	}
	return kept
}

// spooledIn lists the spooled calls that a new commit names. It fails if a Taken record names any other.
func (s *state) spooledIn(c *commit, archived archivedOutcomes) (named []Entry, _ error) {
	var listed map[uint64]bool
	for i := range c.Records {
		for key := range c.Records[i].keys() {
			entry := archived[*key]
			if m := s.find(*key); m != nil {
				entry = &m.Entry
			}
			switch {
			case entry != nil && entry.Spooled:
			case len(c.Records[i].Taken) > 0:
				return nil, &NotSpooledError{*key}
			default:
				continue
			}
			if listed == nil {
				listed = map[uint64]bool{}
			}
			if !listed[entry.Place] {
				named, listed[entry.Place] = append(named, *entry), true
			}
		}
	}
	return named, nil
}

// recall brings a spooled call into memory, where it waits as any other does.
func (s *state) recall(entry Entry) error {
	if entry.Call == nil || entry.Place == 0 {
		return invalid("call %q is recalled without a body or a place", entry.ID)
	}
	if present := s.find(entry.Key); present == nil || !present.Spooled { // otherwise put does this
		s.leaveSpool(&entry)
	}
	m := &memEntry{Entry: entry}
	m.Spooled = false
	s.put(m)
	return nil
}

// evictSpooled drops from memory the spooled calls up to a place, once the store has them.
func (s *state) evictSpooled(through uint64) {
	p := &s.next.Spool
	count := through - p.stored()
	for _, stored := range p.unstored[:count] {
		p.LastStored = stored.Time
		tag := call.TagOf(stored.ID)
		list := s.calls.get(tag)
		if current := list.find(stored.Key); current != nil && current.Spooled && current.Place == stored.Place {
			s.adjustCounts(current, -1)
			s.calls.set(tag, list.without(current))
		}
	}
	p.unstored = slices.Clone(p.unstored[count:])
}

// restoreHeldInSpool replaces the sums that the spooled calls hold.
func (s *state) restoreHeldInSpool(held map[common.Address]*big.Int) {
	s.heldInSpool = staged[common.Address, *big.Int]{changes: held}
}

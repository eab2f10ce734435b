package journal

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
)

// spooledPerPage is small, because a spooled call is read whole.
const spooledPerPage = 1024

// Spool is the spooled calls at one moment.
type Spool struct {
	spool
	table spoolTable
}

// Spool is cheap however many calls wait.
func (j *Journal) Spool() *Spool {
	j.mu.RLock()
	defer j.mu.RUnlock()
	return j.spoolOf(&j.state.durable)
}

func (j *Journal) spoolOf(seen *totals) *Spool { return &Spool{seen.Spool, j.store.Archive()} }

// Since is a time that no spooled call is older than. It is zero if there is none.
func (p *Spool) Since() time.Time {
	if p.Calls == 0 {
		return time.Time{}
	}
	return p.Stretches[0].Since
}

// Waiting yields, a page at a time, the calls of State.Waiting and then the spooled ones. The caller may finish each page.
func (j *Journal) Waiting(ctx context.Context) iter.Seq2[[]Entry, error] {
	return func(yield func([]Entry, error) bool) {
		spooled := j.Spool()
		for page := range slices.Chunk(j.State().Waiting, spooledPerPage) {
			if !yield(page, nil) {
				return
			}
		}
		spooled.Pages(ctx)(yield)
	}
}

// Pages yields the calls in the order accepted.
func (p *Spool) Pages(ctx context.Context) iter.Seq2[[]Entry, error] {
	return func(yield func([]Entry, error) bool) {
		var places []uint64
		for i, next := range p.Stretches {
			for place := next.First; place <= next.Last; place++ {
				places = append(places, place)
				if isLast := i == len(p.Stretches)-1 && place == next.Last; len(places) < spooledPerPage && !isLast {
					continue
				}
				if page, err := p.read(ctx, places); !yield(page, err) || err != nil {
					return
				}
				places = places[:0]
			}
		}
	}
}

var errSwept = errors.New("some waiting calls are missing from the database, or were sent while they were being read")

// read returns the calls at some places, which are sorted and all wait.
func (p *Spool) read(ctx context.Context, places []uint64) (calls []Entry, err error) {
	stored, _ := slices.BinarySearch(places, p.stored()+1)
	if stored > 0 {
		if calls, err = p.table.SpooledAt(ctx, places[:stored]); err != nil {
			return nil, err
		}
	}
	if len(calls) != stored {
		return nil, errSwept
	}
	for _, place := range places[stored:] {
		calls = append(calls, *p.unstored[place-p.stored()-1])
	}
	return calls, nil
}

// findStored passes visit the calls that wait in the archive under the ids that have some tags, and perhaps others.
func (p *Spool) findStored(ctx context.Context, tags []call.Tag, visit func(int, Entry)) error {
	if _, some := p.storedSpan(); !some || len(tags) == 0 {
		return nil
	}
	return p.table.SpooledByID(ctx, tags, func(i int, entry Entry) {
		if entry.Place <= p.stored() && p.waits(entry.Place) {
			visit(i, entry)
		}
	})
}

// A Turn is the next calls of one request, or of small ones that share a turn.
type Turn struct {
	Request uint64 // the first of them
	Calls   []Entry
	Ordered bool // it came from OrderedTurns
	// Next is the place from which to look for the next turn.
	Next uint64
}

// callsPerTurn keeps a request's turns from cutting the others into many short stretches of work.
const callsPerTurn = 64

// Turns returns up to a number of calls that have no order keys. It takes some from each request in turn, beginning
// at a place and going round once.
func (p *Spool) Turns(ctx context.Context, from uint64, limit int) ([]Turn, error) {
	rest := p.from(from)
	round := slices.Concat(rest, p.Stretches[:len(p.Stretches)-len(rest)])
	round = slices.DeleteFunc(round, func(s stretch) bool { return s.Ordered })
	return p.readTurns(ctx, round, max(callsPerTurn, limit/max(len(round), 1)), limit)
}

// OrderedTurns does the same for the other requests. They go in the order accepted, so that each key's calls do.
func (p *Spool) OrderedTurns(ctx context.Context, limit int) ([]Turn, error) {
	return p.readTurns(ctx, slices.DeleteFunc(slices.Clone(p.Stretches), func(s stretch) bool { return !s.Ordered }), limit, limit)
}

func (p *Spool) readTurns(ctx context.Context, stretches []stretch, each, limit int) (turns []Turn, _ error) {
	for _, next := range stretches {
		if limit <= 0 {
			break
		}
		places := make([]uint64, min(each, limit, int(next.Last-next.First+1)))
		for i := range places {
			places[i] = next.First + uint64(i)
		}
		calls, err := p.read(ctx, places)
		if err != nil {
			return nil, err
		}
		turns, limit = append(turns, Turn{next.Request, calls, next.Ordered, next.Last + 1}), limit-len(calls)
	}
	return turns, nil
}

// orderedSpan covers the places in the archive where a call with an order key may wait.
func (p *Spool) orderedSpan() (span, bool) {
	first := slices.IndexFunc(p.Stretches, func(s stretch) bool { return s.Ordered })
	if first < 0 || p.Stretches[first].First > p.stored() {
		return span{}, false
	}
	return span{p.Stretches[first].First - 1, p.stored()}, true
}

// PlacesOf lists the places of the calls with an order key, in the order accepted.
func (p *Spool) PlacesOf(ctx context.Context, order string) (places []uint64, err error) {
	if within, some := p.orderedSpan(); some {
		if places, err = p.table.PlacesOf(ctx, order, within); err != nil {
			return nil, err
		}
	}
	for _, entry := range p.unstored {
		if entry.Order == order {
			places = append(places, entry.Place)
		}
	}
	return slices.DeleteFunc(places, func(place uint64) bool { return !p.waits(place) }), nil
}

// At returns the calls at places that PlacesOf gave.
func (p *Spool) At(ctx context.Context, places []uint64) (calls []Entry, _ error) {
	for some := range slices.Chunk(places, spooledPerPage) {
		page, err := p.read(ctx, some)
		if err != nil {
			return nil, err
		}
		calls = append(calls, page...)
	}
	return calls, nil
}

// SpooledOrders tells which of some order keys a spooled call has.
func (j *Journal) SpooledOrders(ctx context.Context, orders []string) (map[string]bool, error) {
	found := map[string]bool{}
	var unseen []string
	j.mu.RLock()
	p := j.spoolOf(&j.state.durable)
	for _, order := range orders {
		if j.state.orders.durable[order].spooled > 0 {
			found[order] = true
		} else {
			unseen = append(unseen, order)
		}
	}
	j.mu.RUnlock()
	within, some := p.orderedSpan()
	if !some || len(unseen) == 0 {
		return found, nil
	}
	slices.Sort(unseen)
	unseen = slices.Compact(unseen)
	lasts, err := p.table.LastSpooled(ctx, unseen, within.through)
	if err != nil {
		return nil, err
	}
	for i, last := range lasts {
		waits := p.waits(last)
		// A key's calls leave in order, unless they are cancelled. So its last one nearly always decides.
		if !waits && last > within.after {
			places, err := p.table.PlacesOf(ctx, unseen[i], within)
			if err != nil {
				return nil, err
			}
			waits = slices.ContainsFunc(places, p.waits)
		}
		if waits {
			found[unseen[i]] = true
		}
	}
	return found, nil
}

func byPlace(a, b *Entry) int { return cmp.Compare(a.Place, b.Place) }

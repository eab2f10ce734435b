package journal

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
)

// mostRead bounds the work of one page. A filter that few calls match then gives short pages, and not slow ones.
const mostRead = 50_000

// Position is where a listing goes on. Its zero value is the start. Calls are listed in the order through which
// they move: spooled, in memory, finished. So one that moves on between pages may be listed twice. Only one that
// moves back, by a retry or a reorganisation, can be missed.
type Position struct {
	Part uint8
	// Below is the place, request or serial at which the last page ended. Arrival goes with a request.
	Below, Arrival uint64
}

const (
	inSpool = iota
	inMemory
	inOutcomes
	atEnd
)

// IsEnd reports whether there is nothing more to list.
func (p Position) IsEnd() bool { return p.Part >= atEnd }

// Newest returns up to a number of the calls that a filter selects, newest first, and where the next page begins.
func (j *Journal) Newest(ctx context.Context, filter Filter, from Position, limit int) (_ []Entry, next Position, err error) {
	p := &page{moment: j.now(), filter: filter, limit: limit, at: from}
	if filter.ID != "" {
		err = p.readByID(ctx, j)
		return p.calls, p.at, err
	}
	if filter.Status != nil && *filter.Status != call.Pending && from.Part < inOutcomes {
		p.at = Position{Part: inOutcomes}
	}
	for err == nil && !p.at.IsEnd() && len(p.calls) < limit && p.read < mostRead {
		p.at.Below = cmp.Or(p.at.Below, math.MaxUint64)
		switch p.at.Part {
		case inSpool:
			err = p.readSpooled(ctx)
		case inMemory:
			p.readInMemory(j)
		default:
			err = p.readOutcomes(ctx)
		}
	}
	return p.calls, p.at, err
}

type page struct {
	*moment
	filter Filter
	limit  int
	at     Position
	calls  []Entry
	read   int
	window uint64 // how many serials were last read at once
}

// offer lists a call if it matches. It reports whether there is room for more.
func (p *page) offer(entry Entry, at Position) bool {
	if p.at = at; p.filter.Matches(&entry) {
		p.calls = append(p.calls, entry)
	}
	return len(p.calls) < p.limit
}

// readByID uses the index of ids. An id has one call in each batch, so a position is only a count of those passed.
func (p *page) readByID(ctx context.Context, j *Journal) error {
	found, err := j.Lookup(ctx, []string{p.filter.ID})
	if err != nil {
		return err
	}
	entries := found[0]
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(b.recency(), a.recency()) })
	for i := p.at.Below; i < uint64(len(entries)); i++ {
		entry := entries[i]
		if entry.Status == call.Pending {
			entry = p.withPayment(entry)
		}
		if !p.offer(entry, Position{Below: i + 1}) && i+1 < uint64(len(entries)) {
			return nil
		}
	}
	p.at = Position{Part: atEnd}
	return nil
}

func (p *page) readSpooled(ctx context.Context) error {
	var places []uint64
	for _, waiting := range slices.Backward(p.spooled.Stretches) {
		for place := min(waiting.Last, p.at.Below-1); place >= waiting.First && len(places) < spooledPerPage; place-- {
			places = append(places, place)
		}
	}
	if len(places) == 0 {
		p.at = Position{Part: inMemory}
		return nil
	}
	slices.Reverse(places)
	calls, err := p.spooled.read(ctx, places)
	p.read += len(calls)
	for _, entry := range slices.Backward(calls) {
		if !p.offer(p.withPayment(entry), Position{Part: inSpool, Below: entry.Place}) {
			break
		}
	}
	return err
}

func (p *page) readInMemory(j *Journal) {
	j.mu.RLock()
	pending := pendingIn(maps.Values(j.state.calls.durable))
	j.mu.RUnlock()
	position := func(m *memEntry) Position { return Position{inMemory, m.Request + 1, m.arrival} }
	compare := func(a, b Position) int {
		return cmp.Or(cmp.Compare(a.Below, b.Below), cmp.Compare(a.Arrival, b.Arrival))
	}
	pending = slices.DeleteFunc(pending, func(m *memEntry) bool { return compare(position(m), p.at) >= 0 })
	slices.SortFunc(pending, func(a, b *memEntry) int { return compare(position(b), position(a)) })
	for _, m := range pending {
		if !p.offer(p.withPayment(m.Entry), position(m)) {
			return
		}
	}
	// Calls may have finished since the page began.
	if p.at, p.moment = (Position{Part: inOutcomes}), j.now(); p.filter.Status != nil {
		p.at.Part = atEnd
	}
}

// readOutcomes reads one window of serials. Each is wider than the last, since that one did not fill the page.
func (p *page) readOutcomes(ctx context.Context) error {
	p.window = min(max(4*p.window, uint64(p.limit)), 2*pageSize)
	through := min(p.at.Below-1, p.Serial)
	within := span{through - min(through, p.window), through}
	var outcomes []Entry
	for some, err := range p.outcomePages(ctx, within, p.filter) {
		if err != nil {
			return err
		}
		p.read += len(some)
		outcomes = append(outcomes, slices.DeleteFunc(some, func(e Entry) bool { return !p.filter.Matches(&e) })...)
	}
	outcomes, err := p.standing(ctx, outcomes, false)
	if err != nil {
		return err
	}
	for i, outcome := range slices.Backward(outcomes) {
		if !p.offer(outcome, Position{Part: inOutcomes, Below: outcome.Serial}) && i > 0 {
			return nil
		}
	}
	if p.at = (Position{Part: inOutcomes, Below: within.after + 1}); within.after == 0 {
		p.at.Part = atEnd
	}
	return nil
}

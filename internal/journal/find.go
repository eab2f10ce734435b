package journal

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
)

// Filter selects calls. A field that is nil or zero selects all.
type Filter struct {
	// Recipient and Asset select payments. The native coin is the zero address.
	Recipient, Asset *common.Address
	// To selects the calls that have a step to an address, and Key those of an API key.
	To     *common.Address
	Key    string
	ID     string
	Batch  *string
	Status *call.Status
	// Since is the first moment that is selected, and Until the first that is not. See Entry.When.
	Since, Until time.Time
	// Overhead makes Find also yield the costs that no call carries, unless Status is set.
	Overhead bool
}

// Matches reports whether the filter selects an entry.
func (f Filter) Matches(e *Entry) bool {
	if f.Recipient != nil || f.Asset != nil {
		payment := e.Payment
		if payment == nil && e.Call != nil {
			payment = e.Call.Payment()
		}
		if payment == nil || f.Recipient != nil && *f.Recipient != payment.To || f.Asset != nil && *f.Asset != payment.Token {
			return false
		}
	}
	if f.To != nil && !e.goesTo(*f.To) || f.Key != "" && f.Key != call.ScopeOf(e.Batch).Key || f.ID != "" && f.ID != e.ID {
		return false
	}
	return (f.Batch == nil || call.SameName(*f.Batch, e.Batch)) && (f.Status == nil || *f.Status == e.Status) &&
		!e.When().Before(f.Since) && (f.Until.IsZero() || e.When().Before(f.Until))
}

func (e *Entry) goesTo(target common.Address) bool {
	switch {
	case e.Call != nil:
		return slices.Contains(e.Call.Targets(), target)
	case e.Payment == nil:
		return slices.Contains(e.Targets, target)
	case e.Payment.Token == call.Native:
		return e.Payment.To == target
	}
	return e.Payment.Token == target
}

// When is the time of the call's block if the journal knows it, and otherwise that of the entry.
func (e *Entry) When() time.Time {
	if e.Placement != nil && e.Placement.BlockTime != 0 {
		return time.Unix(int64(e.Placement.BlockTime), 0).UTC()
	}
	return e.Time
}

// Find yields, once each, the calls whose latest entry the filter selects: finished ones by serial, then
// pending ones. It shows the journal as it was at the start, and holds one page in memory.
func (j *Journal) Find(ctx context.Context, filter Filter) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		now, read := j.now(), 0
		for page, err := range now.outcomePages(ctx, span{0, now.Serial}, filter) {
			page = slices.DeleteFunc(page, func(e Entry) bool { return !filter.Matches(&e) })
			if read += len(page); err == nil && read > pageSize && now.repeated == nil {
				err = now.findRepeated(ctx, filter.Batch)
			}
			if err == nil {
				page, err = now.standing(ctx, page, filter.Overhead && filter.Status == nil)
			}
			if err != nil {
				yield(Entry{}, err)
				return
			}
			for _, outcome := range page {
				if !yield(outcome, nil) {
					return
				}
			}
		}
		if filter.Status != nil && *filter.Status != call.Pending {
			return
		}
		for page, err := range now.pendingPages(ctx) {
			if err != nil {
				yield(Entry{}, err)
				return
			}
			for _, pending := range page {
				if entry := now.withPayment(pending); filter.Matches(&entry) && !yield(entry, nil) {
					return
				}
			}
		}
	}
}

// pendingPages yields the pending calls: those in memory by arrival, and then the spooled ones.
func (m *moment) pendingPages(ctx context.Context) iter.Seq2[[]Entry, error] {
	return func(yield func([]Entry, error) bool) {
		for _, pending := range m.pending {
			if !yield([]Entry{*pending}, nil) {
				return
			}
		}
		m.spooled.Pages(ctx)(yield)
	}
}

// outcomePages yields, by serial, the outcomes in a span that a filter selects, and perhaps others in it.
func (m *moment) outcomePages(ctx context.Context, within span, filter Filter) iter.Seq2[[]Entry, error] {
	archived := m.archived()
	recent := m.recent[max(within.after, archived)-archived : max(within.through, archived)-archived]
	return func(yield func([]Entry, error) bool) {
		for page, err := range m.archive.Scan(ctx, span{within.after, min(within.through, archived)}, filter, pageSize) {
			if !yield(page, err) || err != nil {
				return
			}
		}
		for page := range slices.Chunk(recent, pageSize) {
			if !yield(entriesOf(page), nil) {
				return
			}
		}
	}
}

package journal

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"math"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
)

// pageSize is how many entries are handled at a time when going through many.
const pageSize = 8192

// State returns everything that is not finished. Its cost grows with that; Counts is cheap.
func (j *Journal) State() State {
	j.mu.RLock()
	s := j.state.snapshot(j.options.Identity)
	j.mu.RUnlock()
	state := State{
		Runs: s.Runs, LastRun: s.LastRun, Operations: s.Operations, Transactions: s.Transactions,
		Sequences: s.Sequences, Anchor: s.Anchor, Foreign: s.Foreign, Spent: s.Spent, Serial: s.Serial,
	}
	for i, m := range byArrival(s.calls) {
		if !m.Signed {
			state.Waiting = append(slices.Grow(state.Waiting, len(s.calls)-i), m.Entry)
		} else if m.Call != nil {
			state.Carried = append(state.Carried, m.Entry)
		}
	}
	return state
}

// Counts sums up the journal without reading its store.
func (j *Journal) Counts() Counts {
	j.mu.RLock()
	defer j.mu.RUnlock()
	s := j.state
	counts := Counts{
		Runs: len(s.runs.durable), Operations: len(s.operations.durable), Unknown: len(s.unknown.durable),
		Outcomes: s.durable.Serial - s.durable.Pruned,
	}
	for _, operation := range s.operations.durable {
		counts.Signed += len(operation.Calls)
	}
	counts.Waiting = s.durable.pending - counts.Signed
	return counts
}

// Serial is the serial of the latest outcome.
func (j *Journal) Serial() uint64 {
	j.mu.RLock()
	defer j.mu.RUnlock()
	return j.state.durable.Serial
}

// Spent is the sum of an address's Spent records.
func (j *Journal) Spent(by common.Address) *big.Int {
	j.mu.RLock()
	defer j.mu.RUnlock()
	return new(big.Int).Set(cmp.Or(j.state.spent.durable[by], common.Big0))
}

// Unknown lists the calls that the user has yet to resolve, oldest first.
func (j *Journal) Unknown() []Key {
	j.mu.RLock()
	defer j.mu.RUnlock()
	serials := j.state.unknown.durable
	return slices.SortedFunc(maps.Keys(serials), func(a, b Key) int { return cmp.Compare(serials[a], serials[b]) })
}

// Lookup returns, for each id, its latest entry in every batch, pending or finished, sorted by batch.
func (j *Journal) Lookup(ctx context.Context, ids []string) ([][]Entry, error) {
	// Memory is read before the store. An outcome leaves memory only once the store has it, so none is
	// missed.
	found := make([][]Entry, len(ids))
	var seen totals
	for start := 0; start < len(ids); start += pageSize {
		j.mu.RLock()
		seen = j.state.durable
		for i := start; i < min(start+pageSize, len(ids)); i++ {
			for m := j.state.calls.durable[ids[i]]; m != nil; m = m.sameID {
				found[i] = append(found[i], m.Entry)
			}
		}
		j.mu.RUnlock()
	}
	if seen.archived() > 0 {
		if err := j.store.Find(ctx, ids, func(i int, outcome Entry) { found[i] = append(found[i], outcome) }); err != nil {
			return nil, err
		}
	}
	for i, entries := range found {
		slices.SortFunc(entries, func(a, b Entry) int {
			return cmp.Or(cmp.Compare(a.Batch, b.Batch), cmp.Compare(b.recency(), a.recency()))
		})
		found[i] = slices.CompactFunc(entries, func(a, b Entry) bool { return a.Batch == b.Batch })
	}
	return found, nil
}

// recency is highest for the latest entry of a key.
func (e *Entry) recency() uint64 {
	if e.Status == call.Pending {
		return math.MaxUint64
	}
	return e.Serial
}

// ByContent finds calls by their content, whatever their ids. For each content it returns the calls of
// runs that are signed, succeeded or unknown. The contents must be distinct. It scans every entry in
// memory, so ask for many contents at once.
func (j *Journal) ByContent(ctx context.Context, contents []call.Digest) ([][]Entry, error) {
	found, names := make([][]Entry, len(contents)), make([]string, len(contents))
	index := make(map[call.Digest]int, len(contents))
	for i, content := range contents {
		index[content], names[i] = i, string(content[:])
	}
	j.mu.RLock()
	archived, unknown := j.state.durable.archived(), maps.Clone(j.state.unknown.durable)
	for _, m := range j.state.calls.durable {
		for ; m != nil; m = m.sameID {
			if i, asked := index[m.Content]; asked && m.foundByContent() && (m.Signed || m.Status != call.Pending) {
				found[i] = append(found[i], m.Entry)
			}
		}
	}
	j.mu.RUnlock()
	if archived == 0 {
		return found, nil
	}
	return found, j.store.FindByContent(ctx, names, func(i int, outcome Entry) {
		// A success is final, but an unknown call may have been resolved since.
		if outcome.Serial <= archived && (outcome.Status == call.Succeeded || unknown[outcome.Key] == outcome.Serial) {
			found[i] = append(found[i], outcome)
		}
	})
}

// LastRan returns, for each order key, the highest serial of a call that ran or may have;
// math.MaxUint64 while a call with that key is in an operation; and zero if there is none.
func (j *Journal) LastRan(ctx context.Context, orders []string) ([]uint64, error) {
	serials := make([]uint64, len(orders))
	j.mu.RLock()
	archived := j.state.durable.archived()
	for i, key := range orders {
		order := j.state.orders.durable[key]
		if serials[i] = order.lastRan; order.signed > 0 {
			serials[i] = math.MaxUint64
		}
	}
	j.mu.RUnlock()
	if archived == 0 || !slices.Contains(serials, 0) {
		return serials, nil
	}
	stored, err := j.store.LastRan(ctx, orders)
	if err != nil {
		return nil, err
	}
	for i := range serials {
		serials[i] = max(serials[i], stored[i])
	}
	return serials, nil
}

// Outcomes returns the first outcomes after a serial, up to a limit. It includes outcomes that a later
// try or a correction has replaced, and leaves out only what was pruned.
func (j *Journal) Outcomes(ctx context.Context, afterSerial uint64, limit int) ([]Entry, error) {
	j.mu.RLock()
	seen := j.state.durable
	j.mu.RUnlock()
	if limit <= 0 || afterSerial >= seen.Serial {
		return nil, nil
	}
	var outcomes []Entry
	if afterSerial < seen.archived() {
		stored, err := j.store.Outcomes(ctx, afterSerial, limit)
		if err != nil {
			return nil, err
		}
		outcomes = slices.DeleteFunc(stored, func(e Entry) bool { return e.Serial > seen.archived() })
		afterSerial = seen.archived()
	}
	recent := seen.recent[afterSerial-seen.archived():]
	return append(outcomes, entriesOf(recent[:min(len(recent), limit-len(outcomes))])...), nil
}

// Entries yields, once each, the calls whose latest entry matches: finished ones by serial, then
// pending ones. It reads through all outcomes. A call that is tried again meanwhile may be left out.
func (j *Journal) Entries(ctx context.Context, match func(*Entry) bool) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		j.mu.RLock()
		last, pending := j.state.durable.Serial, pendingIn(maps.Values(j.state.calls.durable))
		j.mu.RUnlock()
		for after := uint64(0); after < last; {
			page, err := j.Outcomes(ctx, after, pageSize)
			if err == nil && len(page) == 0 {
				break
			}
			if err == nil {
				after = page[len(page)-1].Serial
				page, err = j.latest(ctx, slices.DeleteFunc(page, func(e Entry) bool { return e.Serial > last || !match(&e) }))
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
		for _, entry := range entriesOf(byArrival(pending)) {
			if match(&entry) && !yield(entry, nil) {
				return
			}
		}
	}
}

// latest drops the outcomes that have been replaced.
func (j *Journal) latest(ctx context.Context, outcomes []Entry) ([]Entry, error) {
	ids := make([]string, len(outcomes))
	for i := range outcomes {
		ids[i] = outcomes[i].ID
	}
	found, err := j.Lookup(ctx, ids)
	if err != nil {
		return nil, err
	}
	kept := outcomes[:0]
	for i, outcome := range outcomes {
		if slices.ContainsFunc(found[i], func(e Entry) bool { return e.Serial == outcome.Serial }) {
			kept = append(kept, outcome)
		}
	}
	return kept, nil
}

package journal

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"slices"

	"github.com/ethereum/go-ethereum/common"
)

// pageSize is how many entries are handled at a time when going through many.
const pageSize = 8192

// State returns everything that is not finished or spooled. Its cost grows with that; Counts is cheap.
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
		Runs: len(s.runs.durable), Operations: len(s.operations.durable), Unknown: s.unknown.count(),
		Outcomes: s.durable.Serial - s.durable.Pruned,
	}
	for _, operation := range s.operations.durable {
		counts.Signed += len(operation.Calls)
	}
	counts.Waiting = s.durable.pending - counts.Signed + s.durable.Spool.Calls
	return counts
}

// Serial is the serial of the latest outcome.
func (j *Journal) Serial() uint64 {
	j.mu.RLock()
	defer j.mu.RUnlock()
	return j.state.durable.Serial
}

// Pruned counts the outcomes that have been pruned.
func (j *Journal) Pruned() uint64 {
	j.mu.RLock()
	defer j.mu.RUnlock()
	return j.state.durable.Pruned
}

// Spent is the sum of an address's Spent records.
func (j *Journal) Spent(by common.Address) *big.Int {
	j.mu.RLock()
	defer j.mu.RUnlock()
	return new(big.Int).Set(cmp.Or(j.state.spent.durable[by], common.Big0))
}

// ChargesLimit reports whether the chain was last seen to charge for a transaction's gas limit.
func (j *Journal) ChargesLimit() bool {
	j.mu.RLock()
	defer j.mu.RUnlock()
	return j.state.durable.ChargesLimit
}

// Paused reports whether an admin has paused the service.
func (j *Journal) Paused() bool {
	j.mu.RLock()
	defer j.mu.RUnlock()
	return j.state.durable.Paused
}

// Unknown lists the calls that the user has yet to resolve, oldest first.
func (j *Journal) Unknown() []Key {
	j.mu.RLock()
	defer j.mu.RUnlock()
	var keys []Key
	for _, unknown := range j.state.unknown.list() {
		keys = append(keys, unknown.Key)
	}
	return keys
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
	stored, err := j.archive().LastRan(ctx, orders, archived)
	if err != nil {
		return nil, err
	}
	for i := range serials {
		serials[i] = max(serials[i], stored[i])
	}
	return serials, nil
}

// Outcomes returns the first outcomes after a serial, up to a limit. It includes outcomes that a later
// try or a correction has replaced, notices and overhead. It leaves out only what was pruned.
func (j *Journal) Outcomes(ctx context.Context, afterSerial uint64, limit int) ([]Entry, error) {
	j.mu.RLock()
	seen := j.state.durable
	j.mu.RUnlock()
	if limit <= 0 || afterSerial >= seen.Serial {
		return nil, nil
	}
	var outcomes []Entry
	if afterSerial < seen.archived() {
		for page, err := range j.archive().Scan(ctx, span{afterSerial, seen.archived()}, Filter{}, min(limit, pageSize)) {
			if err != nil {
				return nil, err
			}
			if outcomes = append(outcomes, page...); len(outcomes) >= limit {
				return outcomes[:limit], nil
			}
		}
		afterSerial = seen.archived()
	}
	recent := seen.recent[afterSerial-seen.archived():]
	return append(outcomes, entriesOf(recent[:min(len(recent), limit-len(outcomes))])...), nil
}

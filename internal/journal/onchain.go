package journal

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/lane"
)

// OnChain is what the journal knows of the account's lanes and its writer lock. It is a copy, but what it
// points to is shared and must not be changed.
type OnChain struct {
	Operations []Operation // that are not settled, by slot
	// Unsafe holds the settled operations whose blocks a reorganisation could still undo, by block.
	Unsafe []UnsafeOperation
	// Anchor is the latest safe block that an outcome was read from.
	Anchor Anchor
	Known
	Foreign string // the evidence that another writer has run calls; empty once adopted
	// KnownBefore is Known as it was when that evidence was found. If it is zero, anything may be missing.
	KnownBefore Known
	LastRun     uint64
}

// Known is how much of the account's history a journal holds.
type Known struct {
	Sequences map[uint64]uint64 `json:"sequences,omitempty"` // the next of each lane that has been used
	Tally
	Serial uint64 `json:"serial,omitempty"` // of the latest outcome
}

// Tally is what the account's writer lock should hold, going by the packs that the journal has seen run.
type Tally struct {
	Sum uint64 `json:"tally,omitempty"`
	// Unsure holds the stamps of packs that were settled without proof. They are not in Sum.
	Unsure []uint64 `json:"unsure,omitempty"`
}

// Explains reports whether a lock could hold this tally if only the journal's packs have run.
func (t Tally) Explains(tally uint64) bool {
	// Nearly always they have all run. Trying every choice of more than these would take too long.
	const mostInDoubt = 16
	switch {
	case len(t.Unsure) == 0:
		return t.Sum == tally
	case Tally{t.Sum + t.Unsure[0], t.Unsure[1:]}.Explains(tally):
		return true
	default:
		return len(t.Unsure) <= mostInDoubt && Tally{t.Sum, t.Unsure[1:]}.Explains(tally)
	}
}

// Tip is the latest block that an outcome was read from.
func (c OnChain) Tip() Anchor {
	if last := len(c.Unsafe) - 1; last >= 0 && c.Unsafe[last].Anchor.Number > c.Anchor.Number {
		return c.Unsafe[last].Anchor
	}
	return c.Anchor
}

// OnChain is cheap however many calls wait.
func (j *Journal) OnChain() OnChain {
	j.mu.RLock()
	defer j.mu.RUnlock()
	s, t := j.state, j.state.durable
	return OnChain{
		Operations: bySlot(s.operations.durable), Unsafe: s.unsafeByBlock(), Anchor: t.Anchor,
		Known:   Known{Sequences: maps.Clone(s.sequences.durable), Tally: t.Tally, Serial: t.Serial},
		Foreign: t.Foreign, KnownBefore: t.KnownBefore, LastRun: t.LastRun,
	}
}

func (s *state) unsafeByBlock() []UnsafeOperation {
	unsafe := bySlot(s.unsafe.durable)
	slices.SortStableFunc(unsafe, func(a, b UnsafeOperation) int { return cmp.Compare(a.Anchor.Number, b.Anchor.Number) })
	return unsafe
}

func bySlot[V any](values map[lane.Slot]*V) []V {
	var sorted []V
	for _, slot := range slices.SortedFunc(maps.Keys(values), lane.Slot.Compare) {
		sorted = append(sorted, *values[slot])
	}
	return sorted
}

// findForeign keeps what was known when another writer was first noticed, which is where adopting starts to read.
func (s *state) findForeign(evidence string) {
	if s.next.Foreign != "" {
		return
	}
	sequences := maps.Clone(s.sequences.durable)
	if sequences == nil {
		sequences = map[uint64]uint64{}
	}
	maps.Copy(sequences, s.sequences.changes)
	s.next.Foreign, s.next.KnownBefore = evidence, Known{Sequences: sequences, Tally: s.next.Tally, Serial: s.next.Serial}
}

// restart drops all that the journal believed of the chain, but for its calls and open operations.
func (s *state) restart(anchor Anchor) {
	s.dropUnsafe(func(*UnsafeOperation) bool { return true })
	s.next.Anchor, s.next.Foreign, s.next.KnownBefore = anchor, "", Known{}
}

// HasUntagged reports whether any call was recovered into UntaggedBatch.
func (j *Journal) HasUntagged() bool {
	j.mu.RLock()
	defer j.mu.RUnlock()
	return j.state.durable.HasUntagged
}

// Transactions is the field of State.
func (j *Journal) Transactions() map[common.Address][]Transaction {
	j.mu.RLock()
	defer j.mu.RUnlock()
	return j.state.sentTransactions()
}

func (s *state) sentTransactions() map[common.Address][]Transaction {
	all := map[common.Address][]Transaction{}
	for relayer, sent := range s.transactions.durable {
		all[relayer] = slices.Clone(*sent)
	}
	return all
}

// UnknownCalls returns the entries of the calls that the user has yet to resolve, oldest first.
func (j *Journal) UnknownCalls(ctx context.Context) (unknown []Entry, _ error) {
	latest, err := j.latestOf(ctx, j.Unknown())
	for _, entry := range latest {
		if entry != nil {
			unknown = append(unknown, *entry)
		}
	}
	return unknown, err
}

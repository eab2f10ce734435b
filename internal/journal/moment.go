package journal

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/userop"
)

// moment is the journal as it was when a query began. It sees nothing that a writer adds later.
type moment struct {
	totals
	archive archiveReader
	spooled *Spool
	pending []*Entry // by arrival, without the spooled
	// inMemory holds the pending entries and the outcomes that are not archived, by the tags of their ids.
	inMemory       func() map[call.Tag][]*Entry
	signedPayments func() map[Key]*call.Transfer
	// repeated holds the short keys that more than one entry has. It is nil until findRepeated.
	repeated map[shortKey]bool
}

func (j *Journal) now() *moment {
	j.mu.RLock()
	m, pending := &moment{totals: j.state.durable}, pendingIn(maps.Values(j.state.calls.durable))
	operations := bySlot(j.state.operations.durable)
	j.mu.RUnlock()
	m.archive, m.spooled = j.archive(), j.spoolOf(&m.totals)
	for _, entry := range byArrival(pending) {
		m.pending = append(m.pending, &entry.Entry)
	}
	m.inMemory = sync.OnceValue(func() map[call.Tag][]*Entry {
		entries := slices.Clone(m.pending)
		for _, outcome := range m.recent {
			entries = append(entries, &outcome.Entry)
		}
		for _, entry := range m.Spool.unstored {
			if m.Spool.waits(entry.Place) {
				entries = append(entries, entry)
			}
		}
		return newOutcomeIndex(entries).byID()
	})
	m.signedPayments = sync.OnceValue(func() map[Key]*call.Transfer { return paymentsIn(operations, j.options.Account) })
	return m
}

// paymentsIn reads what the calls of some operations pay from their packs, since a file's are not stored whole.
func paymentsIn(operations []Operation, account common.Address) map[Key]*call.Transfer {
	payments := map[Key]*call.Transfer{}
	for _, operation := range operations {
		calls, _ := userop.Calls(account, operation.Op.CallData) // there are none if it is no pack
		for i, c := range calls[:min(len(calls), len(operation.Calls))] {
			payments[operation.Calls[i].Key] = c.Payment()
		}
	}
	return payments
}

// withPayment says what a pending call is to pay.
func (m *moment) withPayment(pending Entry) Entry {
	if pending.Call != nil {
		pending.Payment = pending.Call.Payment()
	} else if pending.Payment == nil {
		pending.Payment = m.signedPayments()[pending.Key]
	}
	return pending
}

// findRepeated reads the key of every outcome in a batch, or in all. Most calls have one entry, and from then
// on those need no look-up. That pays only for a query that reads many.
func (m *moment) findRepeated(ctx context.Context, batch *string) error {
	keys, err := m.archive.ShortKeys(ctx, m.archived(), batch)
	if err != nil {
		return err
	}
	for _, entries := range m.inMemory() {
		for _, entry := range entries {
			keys = append(keys, shortKeyOf(entry.Key))
		}
	}
	slices.Sort(keys)
	m.repeated = map[shortKey]bool{}
	for i := 1; i < len(keys); i++ {
		if keys[i] == keys[i-1] {
			m.repeated[keys[i]] = true
		}
	}
	return nil
}

// sequel is what came after an outcome.
type sequel struct {
	replaced  bool // its call has a later entry
	costTaken bool // a later entry stands in for its cost
}

// sequelsOf compares some outcomes with the other entries of their calls. It also gives the outcomes any real
// names that those have.
func (m *moment) sequelsOf(ctx context.Context, outcomes []Entry) ([]sequel, error) {
	// A payroll has each id in many batches, and one look-up finds them all.
	byTag := map[call.Tag][]int{}
	for i := range outcomes {
		// findRepeated does not read the spool, whose calls can only follow outcomes that had no effect.
		if m.repeated == nil || m.Spool.Calls > 0 && outcomes[i].Status.NoEffect() || m.repeated[shortKeyOf(outcomes[i].Key)] {
			tag := call.TagOf(outcomes[i].ID)
			byTag[tag] = append(byTag[tag], i)
		}
	}
	sequels, tags := make([]sequel, len(outcomes)), slices.Collect(maps.Keys(byTag))
	compare := func(tag call.Tag, other *Entry) {
		for _, i := range byTag[tag] {
			outcome, found := &outcomes[i], &sequels[i]
			if !outcome.Same(other.Key) {
				continue
			}
			outcome.Key = outcome.namedLike(other.Key)
			if other.Serial == 0 || other.Serial > outcome.Serial {
				found.replaced = found.replaced || !other.isNotice()
				found.costTaken = found.costTaken || other.Serial != 0 && outcome.Cost != nil && other.takesOverCostOf(outcome)
			}
		}
	}
	for _, tag := range tags {
		for _, other := range m.inMemory()[tag] {
			compare(tag, other)
		}
	}
	err := m.spooled.findStored(ctx, tags, func(i int, other Entry) { compare(tags[i], &other) })
	if err != nil || m.archived() == 0 || len(tags) == 0 {
		return sequels, err
	}
	return sequels, m.archive.ByID(ctx, tags, func(i int, other Entry) {
		if other.Serial <= m.archived() {
			compare(tags[i], &other)
		}
	})
}

// standing keeps the outcomes that are their calls' latest entries. If asked, it also keeps the others whose
// costs still count, and marks those as Overhead.
func (m *moment) standing(ctx context.Context, outcomes []Entry, withOverhead bool) ([]Entry, error) {
	sequels, err := m.sequelsOf(ctx, outcomes)
	kept := outcomes[:0]
	for i, outcome := range outcomes {
		outcome.Overhead = outcome.isNotice() || outcome.Forgotten || sequels[i].replaced
		if !outcome.Overhead || withOverhead && outcome.Cost != nil && !sequels[i].costTaken {
			kept = append(kept, outcome)
		}
	}
	return kept, err
}

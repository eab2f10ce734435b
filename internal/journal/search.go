package journal

import (
	"context"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
)

// ByContent finds calls by their content, whatever their ids. For each content it returns the latest
// entries of the calls that are signed, succeeded or unknown, and that belong to runs or were recovered.
// The contents must be distinct. It scans the recent outcomes and the open operations, so ask for many
// contents at once.
func (j *Journal) ByContent(ctx context.Context, contents []call.Digest) ([][]Entry, error) {
	return search(ctx, j, contents, archiveReader.ByContent, func(e *Entry) (call.Digest, bool) { return e.Content, true })
}

// ByRecipient does the same for payments, by whom they paid. A call has no payment until it is finished.
func (j *Journal) ByRecipient(ctx context.Context, recipients []common.Address) ([][]Entry, error) {
	return search(ctx, j, recipients, archiveReader.ByRecipient, func(e *Entry) (common.Address, bool) {
		if e.Payment == nil {
			return common.Address{}, false
		}
		return e.Payment.To, true
	})
}

func search[K comparable](ctx context.Context, j *Journal, keys []K,
	inArchive func(archiveReader, context.Context, []K, func(int, Entry)) error, keyOf func(*Entry) (K, bool),
) ([][]Entry, error) {
	index := make(map[K]int, len(keys))
	for i, key := range keys {
		index[key] = i
	}
	position := func(entry *Entry) (int, bool) {
		key, hasKey := keyOf(entry)
		i, asked := index[key]
		return i, hasKey && asked && entry.searchable()
	}
	var candidates []Key
	consider := func(entry *Entry) {
		if _, wanted := position(entry); wanted {
			candidates = append(candidates, entry.Key)
		}
	}
	j.mu.RLock()
	seen, operations := j.state.durable, bySlot(j.state.operations.durable)
	j.mu.RUnlock()
	if seen.archived() > 0 {
		if err := inArchive(j.archive(), ctx, keys, func(_ int, outcome Entry) { consider(&outcome) }); err != nil {
			return nil, err
		}
	}
	for _, m := range seen.recent {
		consider(&m.Entry)
	}
	var signed Entry
	for _, operation := range operations {
		for i := range operation.Calls {
			signed.Ref = operation.Calls[i].Ref
			consider(&signed)
		}
	}
	latest, err := j.latestOf(ctx, candidates)
	if err != nil {
		return nil, err
	}
	found, listed := make([][]Entry, len(keys)), make(map[Key]bool, len(latest))
	for _, entry := range latest {
		if entry == nil || entry.Phase() == PhaseWaiting || listed[entry.Key] {
			continue
		}
		if i, wanted := position(entry); wanted {
			found[i], listed[entry.Key] = append(found[i], *entry), true
		}
	}
	return found, nil
}

// searchable reports whether a search covers the call: it belongs to a run or was recovered, and has not
// ended without an effect.
func (e *Entry) searchable() bool {
	return (e.Origin() == OriginRun || e.Recovered) && !e.Status.NoEffect()
}

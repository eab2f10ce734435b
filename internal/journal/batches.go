package journal

import (
	"cmp"
	"context"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
)

// Batches lists the batches that users have named, the latest first. Of the archive it reads one outcome a batch.
func (j *Journal) Batches(ctx context.Context) (names []string, _ error) {
	now := j.now()
	entries, err := now.lastOfArchivedBatches(ctx)
	if err != nil {
		return nil, err
	}
	for _, outcome := range now.recent {
		entries = append(entries, &outcome.Entry)
	}
	seen := map[string]bool{"": true, UntaggedBatch: true, TopUpBatch: true}
	for _, entry := range slices.Backward(append(entries, now.pending...)) {
		if !seen[entry.Batch] && !call.IsPlaceholder(entry.Batch) {
			seen[entry.Batch], names = true, append(names, entry.Batch)
		}
	}
	return names, nil
}

// lastOfArchivedBatches gives its outcomes by serial.
func (m *moment) lastOfArchivedBatches(ctx context.Context) (last []*Entry, _ error) {
	if m.archived() == 0 {
		return nil, nil
	}
	serials, err := m.archive.LastOfBatches(ctx, m.archived())
	if err == nil {
		err = m.archive.BySerial(ctx, serials, func(_ int, outcome Entry) { last = append(last, &outcome) })
	}
	slices.SortFunc(last, func(a, b *Entry) int { return cmp.Compare(a.Serial, b.Serial) })
	return last, err
}

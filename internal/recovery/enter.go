package recovery

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/scan"
	"github.com/sei-lanes/lanes/internal/userop"
)

// callsPerCommit is about how many recovered calls are journaled at once. An operation is never split.
const callsPerCommit = 8192

// add queues the calls that an operation ran.
func (rec *recoverer) add(ctx context.Context, op scan.Operation) error {
	calls, results, err := rec.read(op)
	if err != nil {
		return err
	}
	recovered, ranOutOfGas := revision(op, nil).Revised, false
	labels := userop.HeaderOf(op.CallData).Labels(rec.Secret, op.Slot, len(calls))
	for i, result := range results {
		if result.Status == call.Pending {
			continue
		}
		ref := journal.Ref{Content: calls[i].Content()}
		if labels != nil {
			ref.Batch, ref.ID = labels[i].Names(ref.Content)
		} else {
			ref.Batch, ref.ID = journal.UntaggedBatch, fmt.Sprintf("%x-%d", op.Hash[:8], i)
		}
		entry := journal.Entry{Ref: ref, Result: result, Recovered: true}
		entry.SetAmounts(calls[i])
		recovered.Entries, ranOutOfGas = append(recovered.Entries, entry), ranOutOfGas || op.RanOutOfGas(i)
	}
	if ranOutOfGas {
		// Its writer may have tried such a call again without reporting this try. So it is entered only if no
		// later try turns up.
		rec.last = append(rec.last, recovered)
		return nil
	}
	return rec.queue(ctx, recovered)
}

// flushAll journals all that has been added.
func (rec *recoverer) flushAll(ctx context.Context) error {
	slices.SortStableFunc(rec.last, func(a, b *journal.Revised) int { return cmp.Compare(b.Placement.Block, a.Placement.Block) })
	for _, recovered := range rec.last {
		if err := rec.queue(ctx, recovered); err != nil {
			return err
		}
	}
	rec.last = nil
	return rec.flush(ctx)
}

func (rec *recoverer) queue(ctx context.Context, recovered *journal.Revised) error {
	rec.waiting = append(rec.waiting, recovered)
	if rec.calls += len(recovered.Entries); rec.calls < callsPerCommit {
		return nil
	}
	return rec.flush(ctx)
}

// flush journals the queued calls, but for those of which the journal has a more telling outcome.
func (rec *recoverer) flush(ctx context.Context) error {
	waiting := rec.waiting
	rec.waiting, rec.calls = nil, 0
	var ids []string
	for _, op := range waiting {
		for i := range op.Entries {
			ids = append(ids, op.Entries[i].ID)
		}
	}
	found, err := rec.Journal.Lookup(ctx, ids)
	if err != nil {
		return err
	}

	var records []journal.Record
	if rec.run == 0 && len(ids) > 0 {
		// They count as a run that came after this journal's own.
		rec.run = rec.Journal.OnChain().LastRun + 1
		records = append(records, journal.Record{RunStarted: &journal.Run{ID: rec.run, Kind: "adoption"}}, journal.Record{RunEnded: rec.run})
	}
	latest := make(map[journal.Key]*journal.Entry, len(ids))
	for _, op := range waiting {
		var kept []journal.Entry
		for i := range op.Entries {
			entry, present := &op.Entries[i], latest[op.Entries[i].Key]
			if k := slices.IndexFunc(found[0], func(e journal.Entry) bool { return call.SameName(e.Batch, entry.Batch) }); k >= 0 && present == nil {
				present = &found[0][k]
			}
			found = found[1:]
			if !replaces(entry, op.Placement.Block, present) {
				continue
			}
			entry.Run = rec.run
			kept = append(kept, *entry)
			entry.Placement, latest[entry.Key] = &op.Placement, entry
		}
		rec.entered += len(kept)
		op.Entries = kept
		records = append(records, journal.Record{Revised: op})
	}
	return rec.commit(ctx, records...)
}

// replaces reports whether a recovered outcome says more than the entry under its key, which may be nil.
// Operations are read in any order, and a call that was tried again is in several.
func replaces(recovered *journal.Entry, block uint64, present *journal.Entry) bool {
	switch {
	case present == nil:
		return true
	case present.Status == call.Succeeded:
		return false
	case present.Status == call.Unknown:
		return recovered.Status == call.Succeeded || recovered.Status == call.Unknown && !present.Placement.Landed()
	case !recovered.Status.NoEffect():
		return true
	default:
		return recovered.Content == present.Content && (!present.Placement.Landed() || present.Placement.Block <= block)
	}
}

package journal

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"sync"
)

// A journal of format 1 becomes one of format 2 in three steps. Its writer copies the archived outcomes
// when it opens the journal, which changes nothing that the first release reads. The first commit then
// rewrites the log's snapshot, and that one atomic step raises the format. Last, the store deletes the old
// outcomes. So after a kill at any point, the journal is whole in one format or the other.

// Format1Outcomes passes visit the outcomes that a journal archived in format 1, by rising serial. It stops
// at visit's first error, and returns it.
type Format1Outcomes func(ctx context.Context, visit func(Entry) error) error

var errEnough = errors.New("no more outcomes are wanted")

func (read Format1Outcomes) pages(ctx context.Context, through uint64) iter.Seq2[[]Entry, error] {
	return func(yield func([]Entry, error) bool) {
		var page []Entry
		err := read(ctx, func(outcome Entry) error {
			if len(page) == pageSize {
				if !yield(page, nil) {
					return errEnough
				}
				page = make([]Entry, 0, pageSize)
			}
			if outcome.Serial <= through {
				outcome.Effects = shareEffects(outcome.Effects)
				page = append(page, outcome)
			}
			return ctx.Err()
		})
		if !errors.Is(err, errEnough) {
			yield(page, err)
		}
	}
}

// followFormat makes the archived outcomes of a log that has just been read available to look-ups.
func (j *Journal) followFormat(ctx context.Context, r *Replay) error {
	totals := &r.state.next
	switch through := totals.archived(); {
	case !r.outdated || through == 0:
		j.format1.Store(nil)
	case !j.options.ReadOnly:
		count, err := addPages(j.store.Archive(), j.store.Format1().pages(ctx, through))
		if err != nil {
			return fmt.Errorf("copying its finished calls to format %d: %w", formatVersion, err)
		}
		totals.Pruned = through - count
	default:
		if old := j.format1.Load(); old == nil || old.through != through {
			j.format1.Store(newFormat1Archive(j.store.Format1(), through))
		}
	}
	j.outdated.Store(r.outdated)
	return nil
}

// format1Archive serves a reader, which may create nothing. It reads every outcome into memory when one is
// first asked for.
type format1Archive struct {
	memoryArchive
	through uint64
}

func newFormat1Archive(read Format1Outcomes, through uint64) *format1Archive {
	var loading sync.Mutex
	var index *outcomeIndex
	load := func(ctx context.Context) (*outcomeIndex, error) {
		loading.Lock()
		defer loading.Unlock()
		if index != nil {
			return index, nil
		}
		var outcomes []*Entry
		for page, err := range read.pages(ctx, through) {
			if err != nil {
				return nil, err
			}
			for i := range page {
				outcomes = append(outcomes, &page[i])
			}
		}
		index = newOutcomeIndex(outcomes)
		return index, nil
	}
	return &format1Archive{memoryArchive{load}, through}
}

// raiseFormat rewrites the snapshot of an earlier format. It must precede the first commit, because an
// earlier release checks only the snapshot's format, and skips what it does not know in a commit.
func (j *Journal) raiseFormat() error {
	if !j.outdated.Load() {
		return nil
	}
	return j.exclusively(context.Background(), j.compactNow)
}

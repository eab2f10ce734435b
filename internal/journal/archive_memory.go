package journal

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"
	"sync"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
)

// memoryArchive reads outcomes that are all in memory.
type memoryArchive struct {
	// indexed returns the outcomes as they are now. It may have to load them first.
	indexed func(context.Context) (*outcomeIndex, error)
}

// outcomeIndex is never changed.
type outcomeIndex struct {
	outcomes    []*Entry // by serial
	byID        func() map[call.Tag][]*Entry
	byContent   func() map[call.Digest][]*Entry
	byRecipient func() map[common.Address][]*Entry
}

func newOutcomeIndex(outcomes []*Entry) *outcomeIndex {
	return &outcomeIndex{
		outcomes:    outcomes,
		byID:        groupLazily(outcomes, func(e *Entry) call.Tag { return call.TagOf(e.ID) }),
		byContent:   groupLazily(outcomes, func(e *Entry) call.Digest { return e.Content }),
		byRecipient: groupLazily(outcomes, func(e *Entry) common.Address { return cmp.Or(e.Payment, &call.Transfer{}).To }),
	}
}

func groupLazily[K comparable](outcomes []*Entry, key func(*Entry) K) func() map[K][]*Entry {
	return sync.OnceValue(func() map[K][]*Entry {
		groups := make(map[K][]*Entry, len(outcomes))
		for _, outcome := range outcomes {
			k := key(outcome)
			groups[k] = append(groups[k], outcome)
		}
		return groups
	})
}

// within returns the outcomes in a span.
func (x *outcomeIndex) within(s span) []*Entry {
	end := func(through uint64) int {
		at, _ := slices.BinarySearchFunc(x.outcomes, through+1, func(e *Entry, serial uint64) int { return cmp.Compare(e.Serial, serial) })
		return at
	}
	return x.outcomes[end(min(s.after, s.through)):end(s.through)]
}

func visitEach[K any](ctx context.Context, a memoryArchive, keys []K, visit func(int, Entry), find func(*outcomeIndex, K) []*Entry) error {
	index, err := a.indexed(ctx)
	if err != nil {
		return err
	}
	for i, key := range keys {
		for _, outcome := range find(index, key) {
			visit(i, *outcome)
		}
	}
	return nil
}

func (a memoryArchive) ByID(ctx context.Context, tags []call.Tag, visit func(int, Entry)) error {
	return visitEach(ctx, a, tags, visit, func(x *outcomeIndex, tag call.Tag) []*Entry { return x.byID()[tag] })
}

func (a memoryArchive) ByContent(ctx context.Context, contents []call.Digest, visit func(int, Entry)) error {
	return visitEach(ctx, a, contents, visit, func(x *outcomeIndex, content call.Digest) []*Entry { return x.byContent()[content] })
}

func (a memoryArchive) ByRecipient(ctx context.Context, recipients []common.Address, visit func(int, Entry)) error {
	return visitEach(ctx, a, recipients, visit, func(x *outcomeIndex, to common.Address) []*Entry { return x.byRecipient()[to] })
}

func (a memoryArchive) BySerial(ctx context.Context, serials []uint64, visit func(int, Entry)) error {
	return visitEach(ctx, a, serials, visit, func(x *outcomeIndex, serial uint64) []*Entry { return x.within(span{serial - 1, serial}) })
}

func (a memoryArchive) LastRan(ctx context.Context, orders []string, through uint64) ([]uint64, error) {
	index, err := a.indexed(ctx)
	if err != nil {
		return nil, err
	}
	last := map[string]uint64{}
	for _, outcome := range index.within(span{0, through}) {
		if outcome.Order != "" && outcome.Status.Ran() {
			last[outcome.Order] = outcome.Serial
		}
	}
	serials := make([]uint64, len(orders))
	for i, order := range orders {
		serials[i] = last[order]
	}
	return serials, nil
}

func (a memoryArchive) Scan(ctx context.Context, within span, _ Filter, size int) iter.Seq2[[]Entry, error] {
	return func(yield func([]Entry, error) bool) {
		index, err := a.indexed(ctx)
		if err != nil {
			yield(nil, err)
			return
		}
		for outcomes := range slices.Chunk(index.within(within), size) {
			page := make([]Entry, len(outcomes))
			for i, outcome := range outcomes {
				page[i] = *outcome
			}
			if !yield(page, nil) {
				return
			}
		}
	}
}

func (a memoryArchive) ShortKeys(ctx context.Context, through uint64, _ *string) (keys []shortKey, _ error) {
	index, err := a.indexed(ctx)
	if err != nil {
		return nil, err
	}
	for _, outcome := range index.within(span{0, through}) {
		keys = append(keys, shortKeyOf(outcome.Key))
	}
	return keys, nil
}

func (a memoryArchive) LastOfBatches(ctx context.Context, through uint64) ([]uint64, error) {
	index, err := a.indexed(ctx)
	if err != nil {
		return nil, err
	}
	last := map[string]uint64{}
	for _, outcome := range index.within(span{0, through}) {
		last[outcome.Batch] = outcome.Serial
	}
	delete(last, "")
	return slices.Collect(maps.Values(last)), nil
}

func (a memoryArchive) Count(ctx context.Context, through uint64) (uint64, error) {
	index, err := a.indexed(ctx)
	if err != nil {
		return 0, err
	}
	return uint64(len(index.within(span{0, through}))), nil
}

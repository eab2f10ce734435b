package job

import (
	"context"
	"fmt"
	"slices"

	"github.com/sei-lanes/lanes/internal/journal"
)

// namingsAtOnce bounds the memory that naming a large file's calls takes.
const namingsAtOnce = 1 << 16

// recognised is a row that is a recovered call.
type recognised struct {
	row    int
	serial uint64
	batch  string
	// untagged is the call's entry, if only its content matched.
	untagged *journal.Entry
}

// nameRecovered gives recovered calls the names of the rows that they are.
func (j *Job) nameRecovered(ctx context.Context) error {
	for some := range slices.Chunk(j.plan.recognised, namingsAtOnce) {
		var matched []journal.Entry
		namings := make([]journal.Naming, len(some))
		for i, r := range some {
			namings[i] = journal.Naming{Serial: r.serial, Key: journal.Key{ID: j.work.Source.Call(r.row).ID, Batch: r.batch}}
			if r.untagged != nil {
				// The row may have an entry of its own, which this outcome must replace.
				entry := *r.untagged
				entry.Key = namings[i].Key
				matched = append(matched, entry)
			}
		}
		_, err := j.setup.Journal.Commit(ctx, journal.Record{Finished: matched})
		if err == nil {
			err = j.setup.Journal.Name(ctx, namings)
		}
		if err != nil {
			return fmt.Errorf("naming the recovered calls: %w", err)
		}
	}
	return nil
}

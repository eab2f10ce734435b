package job

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// namingsAtOnce bounds the memory that naming a large file's calls takes.
const namingsAtOnce = 1 << 16

// recognised is a row that is a recovered call, by its tags.
type recognised struct {
	row    int
	serial uint64
}

// nameRecovered gives recovered calls the names and notes of the rows that they are.
func (j *Job) nameRecovered(ctx context.Context) error {
	for some := range slices.Chunk(j.plan.recognised, namingsAtOnce) {
		namings := make([]journal.Naming, len(some))
		for i, r := range some {
			key := journal.Key{ID: j.work.Source.Call(r.row).ID, Batch: j.plan.Batch}
			namings[i] = journal.Naming{Serial: r.serial, Key: key, Notes: notesOf(j.work.Source, r.row)}
		}
		if err := j.setup.Journal.Name(ctx, namings); err != nil {
			return fmt.Errorf("naming the recovered calls: %w", err)
		}
	}
	for rows := range slices.Chunk(slices.Sorted(maps.Keys(j.plan.assumedDone)), lookupRows) {
		if err := j.commit(ctx, j.recordsToAssume(rows)); err != nil {
			return err
		}
	}
	return nil
}

// recordsToAssume moves the outcomes of untagged calls to the rows that they are taken to be. The same commit
// forgets those calls, so that none stands for two rows.
func (j *Job) recordsToAssume(rows []int) []journal.Record {
	var moved, forgotten []journal.Entry
	for _, row := range rows {
		entry := *j.plan.assumedDone[row]
		forgotten = append(forgotten, journal.Entry{Ref: entry.Ref, Result: call.Result{Status: call.Rejected}, Forgotten: true})
		entry.Key, entry.Notes = journal.Key{ID: j.work.Source.Call(row).ID, Batch: j.plan.Batch}, notesOf(j.work.Source, row)
		moved = append(moved, entry)
	}
	return []journal.Record{{Revised: &journal.Revised{Entries: forgotten}}, {Finished: moved}}
}

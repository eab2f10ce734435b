package history

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/sei-lanes/lanes/internal/journal"
)

// UnknownBatchError means that no journal has a call in a batch.
type UnknownBatchError struct {
	Batch string
	Known []string // each journal's latest first
}

func (e *UnknownBatchError) Error() string {
	const batchesListed = 12
	text := fmt.Sprintf("there is no batch %q: the journal has ", e.Batch)
	if len(e.Known) == 0 {
		return text + "no named batch"
	}
	var names []string
	for _, name := range e.Known[:min(len(e.Known), batchesListed)] {
		names = append(names, strconv.Quote(name))
	}
	if earlier := len(e.Known) - len(names); earlier > 0 {
		names = append(names, fmt.Sprintf("and %d earlier ones", earlier))
	}
	return text + strings.Join(names, ", ")
}

// NoSuchBatch returns an UnknownBatchError with the journals' batches, or else the error of reading them.
func NoSuchBatch(ctx context.Context, batch string, journals ...*journal.Journal) error {
	unknown := &UnknownBatchError{Batch: batch}
	for _, j := range journals {
		names, err := j.Batches(ctx)
		if err != nil {
			return fmt.Errorf("listing the batches: %w", err)
		}
		unknown.Known = append(unknown.Known, names...)
	}
	return unknown
}

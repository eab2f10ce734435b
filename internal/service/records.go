package service

import (
	"context"

	"github.com/sei-lanes/lanes/internal/call"
)

// Record is a call's result, with the notes that it was accepted with.
type Record struct {
	Result
	Notes call.Notes
}

// Records looks many ids up at once. For each, it returns the calls that have it in any scope, so the caller
// must choose those that its client may see. It works on a standby too.
func (s *Service) Records(ctx context.Context, ids []string) ([][]Record, error) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	history, err := s.currentJournal(ctx)
	if err != nil {
		return nil, err
	}
	found, err := history.Lookup(ctx, ids)
	records := make([][]Record, len(found))
	for i, entries := range found {
		for _, entry := range entries {
			records[i] = append(records[i], Record{resultOf(&entry), entry.Notes})
		}
	}
	return records, err
}

// Changed is closed once any call may have a new result. Take it before looking a call up.
func (s *Service) Changed() <-chan struct{} { return s.changes.next() }

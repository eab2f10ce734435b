package service

import (
	"context"
	"encoding/base64"
	"encoding/binary"
	"slices"

	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/history"
	"github.com/sei-lanes/lanes/internal/journal"
)

// Filter selects calls for List.
type Filter = journal.Filter

// List returns a page of calls, newest first, and the cursor of the next, which is empty at the end. An empty
// cursor starts. A page may be short although more follow. It works on a standby too.
func (s *Service) List(ctx context.Context, filter Filter, cursor string, limit int) (records []callfile.Record, next string, err error) {
	var position journal.Position
	if cursor != "" {
		encoded, err := base64.RawURLEncoding.DecodeString(cursor)
		if size, _ := binary.Decode(encoded, binary.BigEndian, &position); err != nil || size != len(encoded) {
			return nil, "", ErrBadCursor
		}
	}
	current, err := s.currentJournal(ctx)
	if err != nil {
		return nil, "", err
	}
	entries, position, err := current.Newest(ctx, filter, position, limit)
	if err != nil {
		return nil, "", err
	}
	records = s.describe(ctx, current, slices.DeleteFunc(entries, func(e journal.Entry) bool { return !isClientCall(&e) }))
	if !position.IsEnd() {
		encoded, _ := binary.Append(nil, binary.BigEndian, position) // a position has a fixed size
		next = base64.RawURLEncoding.EncodeToString(encoded)
	}
	return records, next, nil
}

// describe gives the records that the history would, with their targets and what they wait for.
func (s *Service) describe(ctx context.Context, current *journal.Journal, entries []journal.Entry) []callfile.Record {
	describer := history.NewDescriber(current, s.serving.ABIs)
	s.nameTokens(ctx, describer, entries)
	records, results := make([]callfile.Record, len(entries)), make([]Result, len(entries))
	for i := range entries {
		entry := &entries[i]
		records[i], results[i] = describer.Record(entry), resultOf(entry)
		if records[i].Recalled.Targets = entry.Targets; entry.Call != nil && entry.Payment == nil {
			records[i].Recalled.Targets = entry.Call.Targets()
		}
	}
	for i, waitingFor := range s.WaitingFor(results) {
		records[i].WaitingFor = waitingFor
	}
	return records
}

package service

import (
	"context"
	"encoding/base64"
	"encoding/binary"
	"slices"

	"github.com/sei-lanes/lanes/internal/journal"
)

// Filter selects calls for List.
type Filter = journal.Filter

// List returns a page of calls, newest first, and the cursor of the next, which is empty at the end. An empty
// cursor starts. A page may be short although more follow. It works on a standby too.
func (s *Service) List(ctx context.Context, filter Filter, cursor string, limit int) (results []Result, next string, err error) {
	var position journal.Position
	if cursor != "" {
		encoded, err := base64.RawURLEncoding.DecodeString(cursor)
		if size, _ := binary.Decode(encoded, binary.BigEndian, &position); err != nil || size != len(encoded) {
			return nil, "", ErrBadCursor
		}
	}
	history, err := s.currentJournal(ctx)
	if err != nil {
		return nil, "", err
	}
	entries, position, err := history.Newest(ctx, filter, position, limit)
	if err != nil {
		return nil, "", err
	}
	for _, entry := range slices.DeleteFunc(entries, func(e journal.Entry) bool { return !isClientCall(&e) }) {
		results = append(results, resultOf(&entry))
	}
	if !position.IsEnd() {
		encoded, _ := binary.Append(nil, binary.BigEndian, position) // a position has a fixed size
		next = base64.RawURLEncoding.EncodeToString(encoded)
	}
	return results, next, nil
}

package journal

// Cursor is how far a reader outside the process has got through the outcomes. Each record replaces the last
// for its reader.
type Cursor struct {
	Reader string `json:"reader"`
	After  uint64 `json:"after"` // the serial up to which it has all that it may see
	// Message names the outcomes that are on their way to it, which end at Through. It is empty if none are.
	Message string `json:"message,omitempty"`
	Through uint64 `json:"through,omitempty"`
	// Parked is set while the reader is not configured. Pruning does not wait for it then.
	Parked bool `json:"parked,omitempty"`
}

// Cursors lists the cursors, by reader.
func (j *Journal) Cursors() []Cursor {
	j.mu.RLock()
	defer j.mu.RUnlock()
	return byKey(j.state.cursors.durable)
}

func (s *state) moveCursor(cursor Cursor) error {
	if reach := max(cursor.After, cursor.Through); reach > s.next.Serial {
		return invalid("the cursor of %q is at outcome %d, and the latest is %d", cursor.Reader, reach, s.next.Serial)
	}
	s.cursors.set(cursor.Reader, &cursor)
	return nil
}

// readThrough is the serial up to which no reader waits for an outcome.
func (s *state) readThrough() uint64 {
	through := s.durable.Serial
	for _, cursor := range s.cursors.durable {
		if !cursor.Parked {
			through = min(through, cursor.After)
		}
	}
	return through
}

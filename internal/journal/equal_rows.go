package journal

import "github.com/sei-lanes/lanes/internal/call"

// EqualRows says how many times the files of a batch had each content, among their rows without an id. A row
// is journaled only once it is signed, so nothing else tells that some of them were never sent. Each record
// replaces the last for its batch.
type EqualRows struct {
	Batch  string              `json:"batch,omitempty"`
	Counts map[call.Digest]int `json:"counts,omitempty"`
}

func (s *state) keepEqualRows(equal EqualRows) {
	if len(equal.Counts) == 0 {
		s.equalRows.set(equal.Batch, nil)
	} else {
		s.equalRows.set(equal.Batch, &equal)
	}
}

// EqualRows returns the counts that were last recorded for a batch. The map is shared, and must not be changed.
func (j *Journal) EqualRows(batch string) map[call.Digest]int {
	j.mu.RLock()
	defer j.mu.RUnlock()
	if equal := j.state.equalRows.durable[batch]; equal != nil {
		return equal.Counts
	}
	return nil
}

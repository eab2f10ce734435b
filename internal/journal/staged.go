package journal

import (
	"iter"
	"slices"
)

// staged is a map whose changes are hidden from readers until they are durable. Readers use the durable
// field, and the one writer uses the methods. Setting the zero value deletes a key.
type staged[K, V comparable] struct {
	durable map[K]V
	changes map[K]V
	undo    []undoStep[K, V] // of the commit being applied
}

type undoStep[K, V comparable] struct {
	key   K
	value V
}

// stagedMap is a staged of any key and value type.
type stagedMap interface {
	begin()
	rollback()
	publish()
}

func (s *staged[K, V]) get(key K) V {
	if value, changed := s.changes[key]; changed {
		return value
	}
	return s.durable[key]
}

func (s *staged[K, V]) set(key K, value V) {
	if s.changes == nil {
		s.changes = make(map[K]V)
	}
	s.undo = append(s.undo, undoStep[K, V]{key, s.get(key)})
	s.changes[key] = value
}

func (s *staged[K, V]) values() iter.Seq[V] {
	return func(yield func(V) bool) {
		var absent V
		for _, value := range s.changes {
			if value != absent && !yield(value) {
				return
			}
		}
		for key, value := range s.durable {
			if _, changed := s.changes[key]; !changed && !yield(value) {
				return
			}
		}
	}
}

func (s *staged[K, V]) begin() { s.undo = s.undo[:0] }

// rollback undoes the changes since begin.
func (s *staged[K, V]) rollback() {
	for _, step := range slices.Backward(s.undo) {
		s.changes[step.key] = step.value
	}
}

func (s *staged[K, V]) publish() {
	if s.durable == nil {
		s.durable = make(map[K]V)
	}
	var absent V
	for key, value := range s.changes {
		if value == absent {
			delete(s.durable, key)
		} else {
			s.durable[key] = value
		}
	}
	// Clearing a map takes time in proportion to its largest size ever, so a large one is dropped
	// instead.
	if len(s.changes) > 1024 {
		s.changes, s.undo = nil, nil
	}
	clear(s.changes)
}

package wal

import (
	"slices"
	"sync"
)

// Group gathers the items of concurrent callers, so that they share one slow step such as an fsync. If
// no flush is running, a caller goes ahead at once.
type Group[T any] struct {
	// Flush handles one batch. Batches are flushed one at a time, in order of arrival.
	Flush func([]T) error

	mu       sync.Mutex
	filling  *batch[T]
	lastDone chan struct{}
}

type batch[T any] struct {
	items []T
	done  chan struct{}
	err   error
}

// Do puts items in the next batch and returns the result of flushing it.
func (g *Group[T]) Do(items ...T) error {
	g.mu.Lock()
	if joined := g.filling; joined != nil {
		joined.items = append(joined.items, items...)
		g.mu.Unlock()
		<-joined.done
		return joined.err
	}
	own := &batch[T]{items: slices.Clip(items), done: make(chan struct{})}
	previous := g.lastDone
	g.filling, g.lastDone = own, own.done
	g.mu.Unlock()

	if previous != nil {
		<-previous
	}
	g.mu.Lock()
	g.filling = nil
	g.mu.Unlock()

	defer close(own.done)
	own.err = g.Flush(own.items)
	return own.err
}

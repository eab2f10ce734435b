package termio

import (
	"bytes"
	"context"
	"io"
	"sync"
	"sync/atomic"
)

// Queue is a writer that never waits and never fails, for a process that must outlast whoever reads its
// output. A write that finds it full is dropped whole, and so is what the stream refuses.
type Queue struct {
	to       io.Writer
	limit    int
	onResume func(dropped uint64)
	dropped  atomic.Uint64

	mu      sync.Mutex
	waiting []byte
	emptied chan struct{} // nil unless a goroutine is writing, which closes it
	told    uint64        // the dropped lines that onResume knows of; only that goroutine uses it
}

// NewQueue returns a queue in which up to limit bytes may wait. When the stream has caught up after a loss,
// onResume is told how many lines were lost. It may write to the queue.
func NewQueue(to io.Writer, limit int, onResume func(dropped uint64)) *Queue {
	return &Queue{to: to, limit: limit, onResume: onResume}
}

func (q *Queue) Write(text []byte) (int, error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.waiting)+len(text) > q.limit {
		q.drop(text)
		return len(text), nil
	}
	q.waiting = append(q.waiting, text...)
	if q.emptied == nil {
		q.emptied = make(chan struct{})
		go q.drain()
	}
	return len(text), nil
}

func (q *Queue) drop(text []byte) { q.dropped.Add(uint64(bytes.Count(text, []byte("\n")))) }

func (q *Queue) drain() {
	for text := q.take(); text != nil; text = q.take() {
		if written, err := q.to.Write(text); err != nil {
			q.drop(text[written:])
		} else if untold := q.Dropped() - q.told; untold > 0 && q.hasRoom() {
			q.told += untold
			q.onResume(untold)
		}
	}
}

func (q *Queue) hasRoom() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return len(q.waiting) <= q.limit/2
}

// take returns all that waits. If that is nothing, the caller is no longer the writer.
func (q *Queue) take() (text []byte) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if text, q.waiting = q.waiting, nil; text == nil {
		close(q.emptied)
		q.emptied = nil
	}
	return text
}

// Dropped counts the lines that were lost.
func (q *Queue) Dropped() uint64 { return q.dropped.Load() }

// Flush waits until nothing is left to write, or until ctx ends.
func (q *Queue) Flush(ctx context.Context) {
	q.mu.Lock()
	emptied := q.emptied
	q.mu.Unlock()
	if emptied == nil {
		return
	}
	select {
	case <-emptied:
	case <-ctx.Done():
	}
}

package server

import (
	"container/list"
	"sync"
	"time"

	"go.opentelemetry.io/otel/trace"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// stepOverhead is about what a step holds beside its data.
const stepOverhead = 128

// Load is an amount of calls.
type Load struct{ Calls, Bytes int }

func loadOf(c *call.Call) Load {
	load := Load{Calls: 1, Bytes: len(c.ID) + len(c.Order)}
	for _, step := range c.Steps {
		load.Bytes += stepOverhead + len(step.Data)
	}
	return load
}

func (l Load) plus(more Load) Load { return Load{l.Calls + more.Calls, l.Bytes + more.Bytes} }

func (l Load) exceeds(limit Load) bool { return l.Calls > limit.Calls || l.Bytes > limit.Bytes }

// origin is when a call was accepted, and under which span if it is traced.
type origin struct {
	accepted time.Time
	span     *trace.SpanContext
}

// queued is an accepted call that the engine holds.
type queued struct {
	origin
	order string
	bytes int
	place *list.Element

	done    chan struct{}
	outcome call.Result // set before done is closed
}

func (q *queued) isDone() bool {
	select {
	case <-q.done:
		return true
	default:
		return false
	}
}

// queue holds the accepted calls that have no outcome yet.
type queue struct {
	mu     sync.Mutex
	calls  map[journal.Key]*queued
	byAge  list.List
	orders map[string]int
	bytes  int
}

func newQueue() *queue {
	return &queue{calls: map[journal.Key]*queued{}, orders: map[string]int{}}
}

func (q *queue) add(entry journal.Entry, from origin) *queued {
	added := &queued{origin: from, order: entry.Order, bytes: loadOf(entry.Call).Bytes, done: make(chan struct{})}
	q.mu.Lock()
	defer q.mu.Unlock()
	added.place = q.byAge.PushBack(added)
	q.calls[entry.Key] = added
	q.orders[added.order]++
	q.bytes += added.bytes
	return added
}

// finish gives a call its outcome. It reports false for one that the service did not accept.
func (q *queue) finish(outcome *journal.Entry) (origin, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	leaving := q.calls[outcome.Key]
	if leaving == nil {
		return origin{}, false
	}
	delete(q.calls, outcome.Key)
	q.byAge.Remove(leaving.place)
	if q.orders[leaving.order]--; q.orders[leaving.order] == 0 {
		delete(q.orders, leaving.order)
	}
	q.bytes -= leaving.bytes
	leaving.outcome = outcome.Result
	close(leaving.done)
	return leaving.origin, true
}

// find returns nil for a call that is not queued. It also tells whether any call has an order key.
func (q *queue) find(key journal.Key, order string) (found *queued, orderInUse bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.calls[key], order != "" && q.orders[order] > 0
}

func (q *queue) load() Load {
	q.mu.Lock()
	defer q.mu.Unlock()
	return Load{len(q.calls), q.bytes}
}

// longestWait is zero for an empty queue.
func (q *queue) longestWait() time.Duration {
	q.mu.Lock()
	defer q.mu.Unlock()
	if oldest := q.byAge.Front(); oldest != nil {
		return time.Since(oldest.Value.(*queued).accepted)
	}
	return 0
}

package service

import (
	"container/list"
	"sync"
	"time"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// acceptance is when a call was accepted, and who wants to hear of its outcome.
type acceptance struct {
	at         time.Time
	onFinished func(Result, time.Time) // may be nil
}

// queuedCall is an accepted call that the engine holds.
type queuedCall struct {
	accepted acceptance
	order    string
	bytes    int
	place    *list.Element

	done    chan struct{}
	outcome call.Result // set before done is closed
}

func (q *queuedCall) isDone() bool {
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
	calls  map[journal.Key]*queuedCall
	byAge  list.List
	orders map[string]int // how many calls have each order key
	bytes  int
}

func newQueue() *queue {
	return &queue{calls: map[journal.Key]*queuedCall{}, orders: map[string]int{}}
}

func (q *queue) add(entry journal.Entry, accepted acceptance) *queuedCall {
	added := &queuedCall{accepted: accepted, order: entry.Order, done: make(chan struct{})}
	if entry.Call != nil {
		added.bytes = admission.LoadOf(entry.Call).Bytes
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	added.place = q.byAge.PushBack(added)
	q.calls[entry.Key] = added
	q.orders[added.order]++
	q.bytes += added.bytes
	return added
}

// finish gives a call its outcome. It reports false for a call that is not in the queue.
func (q *queue) finish(outcome *journal.Entry) (acceptance, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	leaving := q.calls[outcome.Key]
	if leaving == nil {
		return acceptance{}, false
	}
	delete(q.calls, outcome.Key)
	q.byAge.Remove(leaving.place)
	if q.orders[leaving.order]--; q.orders[leaving.order] == 0 {
		delete(q.orders, leaving.order)
	}
	q.bytes -= leaving.bytes
	leaving.outcome = outcome.Result
	close(leaving.done)
	return leaving.accepted, true
}

// find returns nil for a call that is not queued. It also reports whether any queued call has
// the order key.
func (q *queue) find(key journal.Key, order string) (found *queuedCall, orderInUse bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.calls[key], order != "" && q.orders[order] > 0
}

func (q *queue) load() admission.Load {
	q.mu.Lock()
	defer q.mu.Unlock()
	return admission.Load{Calls: len(q.calls), Bytes: q.bytes}
}

// longestWait is zero for an empty queue.
func (q *queue) longestWait() time.Duration {
	q.mu.Lock()
	defer q.mu.Unlock()
	if oldest := q.byAge.Front(); oldest != nil {
		return time.Since(oldest.Value.(*queuedCall).accepted.at)
	}
	return 0
}

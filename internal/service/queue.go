package service

import (
	"cmp"
	"container/heap"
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
	// share is what it counts against, though an order key outranks shareUnordered. In shareLone it also counts against its group.
	share share
	group Group
}

// queuedCall is an accepted call that the engine holds, or a spooled one that somebody waits for.
type queuedCall struct {
	accepted acceptance
	order    string
	bytes    int
	share    share
	place    int // in byAge
	watchers int // while it is spooled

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

// queue holds the accepted calls that have no outcome yet. Of those that are spooled, it has only their sum.
type queue struct {
	mu     sync.Mutex
	calls  map[journal.Key]*queuedCall
	byAge  byAge
	orders map[string]int // how many calls have each order key
	held   occupancy
	lone   map[Group]int // how many calls each group has in shareLone

	spooled      admission.Load
	spooledSince time.Time
	watched      map[journal.Key]*queuedCall
}

func newQueue() *queue {
	return &queue{calls: map[journal.Key]*queuedCall{}, orders: map[string]int{}, lone: map[Group]int{}, watched: map[journal.Key]*queuedCall{}}
}

func (q *queue) add(entry journal.Entry, accepted acceptance) *queuedCall {
	q.mu.Lock()
	defer q.mu.Unlock()
	added := q.watched[entry.Key]
	if added == nil {
		added = &queuedCall{done: make(chan struct{})}
	} else {
		accepted.onFinished = added.accepted.onFinished
		delete(q.watched, entry.Key)
	}
	added.accepted, added.order, added.share = accepted, entry.Order, accepted.share.of(&entry)
	if entry.Call != nil {
		added.bytes = entry.Size()
	}
	heap.Push(&q.byAge, added)
	q.calls[entry.Key] = added
	q.count(added, +1)
	return added
}

func (q *queue) count(c *queuedCall, sign int) {
	q.held[c.share] = q.held[c.share].Plus(admission.Load{Calls: sign, Bytes: sign * c.bytes})
	addCount(q.orders, c.order, sign)
	if c.share == shareLone {
		addCount(q.lone, c.accepted.group, sign)
	}
}

func addCount[K comparable](counts map[K]int, key K, change int) {
	if counts[key] += change; counts[key] == 0 {
		delete(counts, key)
	}
}

// finish gives a call its outcome. It reports false for a call that is not in the queue.
func (q *queue) finish(outcome *journal.Entry) (acceptance, bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	leaving, wasQueued := q.calls[outcome.Key]
	if wasQueued {
		delete(q.calls, outcome.Key)
		heap.Remove(&q.byAge, leaving.place)
		q.count(leaving, -1)
	} else if leaving = q.watched[outcome.Key]; leaving != nil {
		delete(q.watched, outcome.Key)
	} else {
		return acceptance{}, false
	}
	leaving.outcome = outcome.Result
	close(leaving.done)
	return leaving.accepted, wasQueued
}

// watch returns what tells of a pending call's next outcome, even if the call is spooled. Call unwatch afterwards.
func (q *queue) watch(key journal.Key) *queuedCall {
	q.mu.Lock()
	defer q.mu.Unlock()
	found := cmp.Or(q.calls[key], q.watched[key])
	if found == nil {
		found = &queuedCall{done: make(chan struct{})}
		q.watched[key] = found
	}
	found.watchers++
	return found
}

func (q *queue) unwatch(key journal.Key, watched *queuedCall) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if watched.watchers--; watched.watchers == 0 && q.watched[key] == watched {
		delete(q.watched, key)
	}
}

// follow keeps a spooled call's onFinished, unless some number of calls are watched already.
func (q *queue) follow(key journal.Key, accepted acceptance, most int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if accepted.onFinished != nil && len(q.watched) < most && q.watched[key] == nil {
		q.watched[key] = &queuedCall{accepted: accepted, watchers: 1, done: make(chan struct{})}
	}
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
	return q.held[shareUnordered].Plus(q.held[shareOrdered]).Plus(q.held[shareLone]).Plus(q.spooled)
}

func (q *queue) occupancy() occupancy {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.held
}

func (q *queue) loneCalls(group Group) int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.lone[group]
}

func (q *queue) setSpooled(load admission.Load, since time.Time) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.spooled, q.spooledSince = load, since
}

func (q *queue) spoolIsEmpty() bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.spooled.Calls == 0
}

// longestWait is zero for an empty queue.
func (q *queue) longestWait() (longest time.Duration) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.spooled.Calls > 0 {
		longest = time.Since(q.spooledSince)
	}
	if len(q.byAge) > 0 {
		longest = max(longest, time.Since(q.byAge[0].accepted.at))
	}
	return longest
}

// byAge is a heap, because a call from the spool is older than many that came to the queue before it.
type byAge []*queuedCall

func (h byAge) Len() int           { return len(h) }
func (h byAge) Less(i, j int) bool { return h[i].accepted.at.Before(h[j].accepted.at) }

func (h byAge) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].place, h[j].place = i, j
}

func (h *byAge) Push(c any) {
	c.(*queuedCall).place = len(*h)
	*h = append(*h, c.(*queuedCall))
}

func (h *byAge) Pop() any {
	last := len(*h) - 1
	c := (*h)[last]
	(*h)[last], *h = nil, (*h)[:last]
	return c
}

package bundler

import "container/heap"

// backlog holds the calls that wait to be simulated. Groups take turns, after any urgent calls. Of the calls
// that share an order key, only the first joins its group, and only once all earlier ones have settled.
type backlog struct {
	urgent byArrival
	groups map[uint64]*byArrival
	turns  []uint64 // the groups that have calls, starting with the next to be served
	orders map[string]*orderQueue
}

// orderQueue is the calls of one order key.
type orderQueue struct {
	waiting byArrival
	// active counts the key's calls that have left waiting and are not settled.
	active int
	// members lists, by arrival, the key's calls that no other has superseded. Some may have finished.
	members []*pendingCall
}

func newBacklog() backlog {
	return backlog{groups: map[uint64]*byArrival{}, orders: map[string]*orderQueue{}}
}

// add queues a new call.
func (b *backlog) add(c *pendingCall) {
	b.markActive(c)
	b.putBack(c)
}

// markActive makes later calls with the same order key wait for a call that is not in the backlog.
func (b *backlog) markActive(c *pendingCall) {
	if c.Order == "" {
		return
	}
	if b.orders[c.Order] == nil {
		b.orders[c.Order] = &orderQueue{}
	}
	order := b.orders[c.Order]
	order.active++
	// A key that is never idle must not keep its finished calls for ever.
	for len(order.members) > 0 && order.members[0].stage == callFinished {
		order.members[0], order.members = nil, order.members[1:]
	}
	for len(order.waiting) > 0 && order.waiting[0].stage == callFinished {
		heap.Pop(&order.waiting)
	}
	order.members = append(order.members, c)
}

// takeMembers returns the calls of an order key that have come since it was last asked.
func (b *backlog) takeMembers(key string) (members []*pendingCall) {
	if order := b.orders[key]; order != nil {
		members, order.members = order.members, nil
	}
	return members
}

// putBack queues an active call again.
func (b *backlog) putBack(c *pendingCall) {
	if c.Order == "" {
		b.joinGroup(c)
		return
	}
	heap.Push(&b.orders[c.Order].waiting, c)
	b.release(c)
}

// release notes that a call is no longer active. If it was its key's last, the next one may go.
func (b *backlog) release(c *pendingCall) {
	if c.Order == "" {
		return
	}
	order := b.orders[c.Order]
	if order.active--; order.active > 0 {
		return
	}
	if len(order.waiting) == 0 {
		delete(b.orders, c.Order)
		return
	}
	order.active++
	b.joinGroup(heap.Pop(&order.waiting).(*pendingCall))
}

func (b *backlog) joinGroup(c *pendingCall) {
	if c.urgent() {
		heap.Push(&b.urgent, c)
		return
	}
	if c.onlyInGroup = b.groups[c.group] == nil; c.onlyInGroup {
		b.groups[c.group] = &byArrival{}
		b.turns = append(b.turns, c.group)
	}
	heap.Push(b.groups[c.group], c)
}

// next takes the first urgent call, or else the first of the group whose turn it is. It returns nil if there is none.
func (b *backlog) next(urgent bool) *pendingCall {
	if urgent && len(b.urgent) > 0 {
		return heap.Pop(&b.urgent).(*pendingCall)
	}
	if urgent || len(b.turns) == 0 {
		return nil
	}
	group := b.turns[0]
	b.turns = b.turns[1:]
	c := heap.Pop(b.groups[group]).(*pendingCall)
	if b.groups[group].Len() == 0 {
		delete(b.groups, group)
	} else {
		b.turns, c.onlyInGroup = append(b.turns, group), false
	}
	return c
}

// successors counts the calls that wait behind c, under its order key.
func (b *backlog) successors(c *pendingCall) int {
	if order := b.orders[c.Order]; order != nil {
		return len(order.waiting)
	}
	return 0
}

// successor takes the next call that has the order key of c, if there is one and it is wanted.
func (b *backlog) successor(c *pendingCall, wanted func(*pendingCall) bool) *pendingCall {
	order := b.orders[c.Order]
	if order == nil || len(order.waiting) == 0 || !wanted(order.waiting[0]) {
		return nil
	}
	order.active++
	return heap.Pop(&order.waiting).(*pendingCall)
}

// byArrival is a heap, so that a call which is put back goes before those that came after it.
type byArrival []*pendingCall

func (h byArrival) Len() int           { return len(h) }
func (h byArrival) Less(i, j int) bool { return h[i].arrival < h[j].arrival }
func (h byArrival) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *byArrival) Push(c any)        { *h = append(*h, c.(*pendingCall)) }

func (h *byArrival) Pop() any {
	last := len(*h) - 1
	c := (*h)[last]
	(*h)[last], *h = nil, (*h)[:last]
	return c
}

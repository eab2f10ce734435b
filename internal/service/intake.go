package service

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/journal/wal"
	"github.com/sei-lanes/lanes/internal/policy"
)

// A Group is a set of calls that takes turns with other groups for the space in blocks.
type Group uint64

// NewGroup returns a group that no call is in yet. It starts far above the groups of resumed calls,
// which are the journal's request numbers.
func (s *Service) NewGroup() Group { return Group(1<<63 + s.groups.Add(1)) }

// Request is some calls that a client wants sent.
type Request struct {
	Scope call.Scope
	// Policy is that of the scope's API key, and binds the calls as well as the service's. It may be nil.
	Policy *policy.Policy
	// Calls are given order keys of their API key's own, so they must not be shared with another request.
	Calls []*call.Call
	// Notes and OnlyNew are as in admission.Request.
	Notes   call.Notes
	OnlyNew bool
	Group   Group
	// OnFinished, if set, is given the outcome of each call that this request is the one to add. It
	// runs inside the engine, so it must touch only memory. It is dropped for a call that is spooled while a
	// window's worth of spooled calls are followed already.
	OnFinished func(outcome Result, accepted time.Time)
}

// Intake is where a leader takes writes. It decides on concurrent requests a batch at a time, with
// one journal write for each batch. Nothing else accepts calls but a file, which first reserves its rows here. So what
// it has looked up stays true until it has written, and calls reach the engine in the journal's order.
type Intake struct {
	journal  *journal.Journal
	engine   intakeEngine
	queue    *queue
	targets  *callfile.Targets
	policy   atomic.Pointer[policy.Policy]
	capacity admission.Load
	window   admission.Load
	since    uint64 // as in admission.Rules
	batches  wal.Group[*pendingRequest]
	// onFinished is told of the outcomes that the intake itself has journaled.
	onFinished func([]journal.Entry)
	spooled    broadcast // wakes the feeder
	// deciding is held from looking calls up until what was decided is in the journal and the engine.
	deciding sync.Mutex
	reserved atomic.Pointer[reservation] // nil unless a file is being sent
	nextTurn uint64                      // the place in the spool from which to feed; deciding guards it
	stopped  chan struct{}               // closed once the engine has stopped
}

type intakeEngine interface {
	Add(group uint64, items []bundler.Item)
	Cancel(ctx context.Context, keys ...journal.Key) error
}

// pendingRequest is a request in a batch. Flushing the batch sets its receipt or its refusal.
type pendingRequest struct {
	Request
	decisions []admission.Decision
	accepted  []journal.Entry // its record, which has its new calls
	after     []uint64        // for each of those, as in bundler.Item
	share     share           // as in acceptance
	receipt   *Receipt
	refusal   error
}

// admit decides on the request, and notes which of its calls are new.
func (r *pendingRequest) admit(requests *admission.Requests) {
	records := len(requests.Records)
	r.decisions, r.refusal = requests.Admit(admission.Request{
		Scope: r.Scope, Policy: r.Policy, Calls: r.Calls, Notes: r.Notes, OnlyNew: r.OnlyNew,
	})
	if len(requests.Records) == records {
		return
	}
	r.accepted = requests.Records[records].Accepted
	for _, decision := range r.decisions {
		if decision.Verdict != admission.Send {
			continue
		}
		var after uint64
		if lastTry := decision.Entry; lastTry != nil && lastTry.Placement != nil {
			after = lastTry.Placement.Block
		}
		r.after = append(r.after, after)
	}
}

// cannotWait reports whether a new call must reach the engine at once. The spool would forget its last try's block.
func (r *pendingRequest) cannotWait(index int) bool {
	c := r.accepted[index].Call
	return c.Urgent || c.Supersede || r.after[index] != 0
}

func newIntake(history *journal.Journal, engine intakeEngine, q *queue, cfg Config, capacity admission.Load) *Intake {
	in := &Intake{
		journal: history, engine: engine, queue: q, targets: callfile.NewTargets(cfg.Chain, cfg.Roster.Account),
		capacity: capacity, window: defaultWindow, onFinished: func([]journal.Entry) {}, stopped: make(chan struct{}),
	}
	in.policy.Store(cfg.Policy)
	in.batches.Flush = in.flush
	in.noteSpool()
	return in
}

// Intake returns the leader's intake if it can take a write now. Otherwise it fails with ErrStandby,
// ErrStopping or ErrNoJournal. Ask again for each request, because the lead can change.
func (s *Service) Intake() (*Intake, error) {
	l, err := s.writingLeader()
	if err != nil {
		return nil, err
	}
	return l.intake, nil
}

func (s *Service) writingLeader() (*leader, error) {
	switch l := s.leader(); {
	case l == nil:
		return nil, ErrStandby
	case l.draining.Load():
		return nil, ErrStopping
	case l.journal.Held() != nil:
		return nil, ErrNoJournal
	default:
		return l, nil
	}
}

// Accept returns once a request's calls are durable, or have all been refused. The refusals are those
// of admission.CheckNames, callfile.Targets.Check and admission.Requests.Admit. After any other error
// the calls may or may not have been accepted, and repeating the request is safe. The context bounds
// only the checks that come before the write.
func (in *Intake) Accept(ctx context.Context, request Request) (*Receipt, error) {
	// A bad name would make the journal refuse the whole batch, other clients' requests included.
	if err := admission.CheckNames(request.Calls); err != nil {
		return nil, err
	}
	for _, c := range request.Calls {
		c.Order = request.Scope.Order(c.Order)
	}
	if err := in.checkTargets(ctx, request.Scope, request.Calls); err != nil {
		return nil, err
	}
	pending := &pendingRequest{Request: request}
	if err := in.batches.Do(pending); err != nil {
		return nil, err
	}
	return pending.receipt, pending.refusal
}

// checkTargets allows a target without code if a pending call of the same order key may deploy it.
func (in *Intake) checkTargets(ctx context.Context, scope call.Scope, calls []*call.Call) error {
	ctx, cancel := context.WithTimeout(ctx, nodeTimeout)
	defer cancel()
	// The queue is read before the chain, so that a deployment which finishes in between is seen in both.
	inUse := map[string]bool{}
	for _, c := range calls {
		if c.Order != "" {
			_, inUse[c.Order] = in.queue.find(keyOf(scope, c.ID), c.Order)
		}
	}
	return in.targets.Check(ctx, calls, func(c *call.Call) bool {
		if inUse[c.Order] || c.Order != "" && in.wasSpooled(ctx, c.Order) {
			inUse[c.Order] = true
			return true
		}
		// A call that was accepted behind a deployment which then failed must still be safe to repeat.
		// If the journal cannot say, the write that follows reports that.
		found, err := in.journal.Lookup(ctx, []string{c.ID})
		return err != nil || entryIn(scope.Stored(), found[0]) != nil
	})
}

// wasSpooled reports whether a call with an order key is spooled, or has just come from there. If the journal cannot
// say, the write that follows reports that.
func (in *Intake) wasSpooled(ctx context.Context, order string) bool {
	in.deciding.Lock()
	defer in.deciding.Unlock()
	spooled, err := in.journal.SpooledOrders(ctx, []string{order})
	_, queued := in.queue.find(journal.Key{}, order)
	return err != nil || spooled[order] || queued
}

func keyOf(scope call.Scope, id string) journal.Key {
	return journal.Key{ID: id, Batch: scope.Stored()}
}

func (in *Intake) flush(batch []*pendingRequest) error {
	in.deciding.Lock()
	defer in.deciding.Unlock()
	ctx, now := context.Background(), time.Now() // a client that leaves must not fail the others
	requests, inQueue, err := in.lookUp(ctx, batch, now)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrUndecided, err)
	}
	spooledOrders, err := in.lookUpSpooledOrders(ctx, batch, requests)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrUndecided, err)
	}
	for _, request := range batch {
		request.admit(requests)
	}
	anySpooled, heldUp := in.place(batch, spooledOrders)
	if _, err := in.journal.Commit(ctx, requests.Records...); err != nil {
		return err
	}
	for _, request := range batch {
		if request.refusal == nil {
			request.receipt = in.release(request, inQueue, now)
		}
	}
	if !anySpooled {
		return nil
	}
	defer in.spooled.announce()
	defer in.noteSpool()
	for _, urgent := range heldUp {
		if err := in.hurry(ctx, urgent); err != nil {
			return err
		}
	}
	return nil
}

// lookUp reads what admission needs to decide on a batch. It also returns the queued call under each
// key, which is nil if there is none.
func (in *Intake) lookUp(ctx context.Context, batch []*pendingRequest, now time.Time) (*admission.Requests, map[journal.Key]*queuedCall, error) {
	reserved := in.reserved.Load()
	requests := &admission.Requests{
		Policy: in.policy.Load(), Caps: admission.NewDailyCaps(reserved.addedTo(in.journal.Used), now), Reserved: reserved.entry,
		Waiting: in.queue.load(), Capacity: in.capacity,
		Entries: map[string][]journal.Entry{}, Orders: map[string]admission.OrderHistory{},
	}
	if reserved != nil {
		requests.ReservedOrders = reserved.orders
	}
	// The queue is read before the journal, so that a call which finishes in between is seen in both.
	var ids []string
	inQueue := map[journal.Key]*queuedCall{}
	for _, request := range batch {
		for _, c := range request.Calls {
			key := keyOf(request.Scope, c.ID)
			queued, orderInUse := in.queue.find(key, c.Order)
			if orderInUse {
				requests.Orders[c.Order] = admission.OrderHistory{Queued: true}
			}
			if _, seen := inQueue[key]; !seen {
				inQueue[key], ids = queued, append(ids, c.ID)
			}
		}
	}
	found, err := in.journal.Lookup(ctx, ids)
	if err != nil {
		return nil, nil, err
	}
	for i, id := range ids {
		requests.Entries[id] = found[i]
	}

	var retriedOrders []string
	for key, queued := range inQueue {
		entry := entryIn(key.Batch, requests.Entries[key.ID])
		if entry == nil || entry.Phase() != journal.PhaseFinished {
			continue
		}
		if queued != nil {
			// The engine has journaled the outcome and is about to report it. Until it has, it would
			// ignore the key if the call were added again.
			<-queued.done
			inQueue[key] = nil
		}
		if entry.Status == call.Rejected && entry.Order != "" {
			retriedOrders = append(retriedOrders, entry.Order)
		}
	}
	if err := in.lookUpUntagged(ctx, batch, requests); err != nil {
		return nil, nil, err
	}
	lastRan, err := in.journal.LastRan(ctx, retriedOrders)
	if err != nil {
		return nil, nil, err
	}
	for i, key := range retriedOrders {
		requests.Orders[key] = admission.OrderHistory{LastRan: lastRan[i], Queued: requests.Orders[key].Queued}
	}
	return requests, inQueue, nil
}

// lookUpSpooledOrders tells which of a batch's order keys a spooled call has, and adds that to their histories.
func (in *Intake) lookUpSpooledOrders(ctx context.Context, batch []*pendingRequest, requests *admission.Requests) (map[string]bool, error) {
	var orders []string
	for _, request := range batch {
		for _, c := range request.Calls {
			if c.Order != "" {
				orders = append(orders, c.Order)
			}
		}
	}
	spooled, err := in.journal.SpooledOrders(ctx, orders)
	for order := range spooled {
		requests.Orders[order] = admission.OrderHistory{LastRan: requests.Orders[order].LastRan, Queued: true}
	}
	return spooled, err
}

// lookUpUntagged reads the calls that equal those of a batch, if any was recovered without its tags.
func (in *Intake) lookUpUntagged(ctx context.Context, batch []*pendingRequest, requests *admission.Requests) error {
	if !in.journal.HasUntagged() {
		return nil
	}
	requests.Effects, requests.Since = map[call.Digest][]journal.Entry{}, in.since
	for _, request := range batch {
		for _, c := range request.Calls {
			requests.Effects[c.Content()] = nil
		}
	}
	contents := slices.Collect(maps.Keys(requests.Effects))
	found, err := in.journal.ByContent(ctx, contents)
	for i, effects := range found {
		requests.Effects[contents[i]] = effects
	}
	return err
}

// release hands the calls that a request added to the queue and the engine, now that they are
// durable, unless they are spooled. It notes them in inQueue, for later requests of the batch that repeat them.
func (in *Intake) release(request *pendingRequest, inQueue map[journal.Key]*queuedCall, now time.Time) *Receipt {
	accepted := acceptance{at: now, onFinished: request.OnFinished, share: request.share, group: request.Group}
	var items []bundler.Item
	for i, entry := range request.accepted {
		if entry.Spooled {
			in.queue.follow(entry.Key, accepted, in.window.Calls)
			continue
		}
		inQueue[entry.Key] = in.queue.add(entry, accepted)
		items = append(items, bundler.Item{Ref: entry.Ref, Call: entry.Call, After: request.after[i]})
	}
	if len(items) > 0 {
		in.engine.Add(uint64(request.Group), items)
	}
	receipt := &Receipt{Results: make([]Result, len(request.Calls)), queued: make([]*queuedCall, len(request.Calls)), intake: in}
	for i, c := range request.Calls {
		receipt.Results[i], receipt.queued[i] = Result{ID: c.ID, Scope: request.Scope}, inQueue[keyOf(request.Scope, c.ID)]
		if decision := request.decisions[i]; decision.Verdict != admission.Send {
			receipt.Results[i].Result = decision.Result()
		}
	}
	return receipt
}

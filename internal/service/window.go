package service

import (
	"slices"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/journal"
)

// This file decides which accepted calls the engine holds. The rest wait in the journal's spool, on disk.

// defaultWindow is many blocks' worth, so the engine never waits for the spool.
var defaultWindow = admission.Load{Calls: 16_384, Bytes: 16 << 20}

// A share is a kind of call that has a window to itself, so that no kind can keep another out of the engine.
type share uint8

const (
	shareUnordered share = iota
	shareOrdered         // its calls may wait for each other, and leave blocks empty
	shareLone            // small requests that went ahead of the spool
	shares
)

// of is the share of one call, among some that came in this share.
func (s share) of(entry *journal.Entry) share {
	if s == shareUnordered && entry.Order != "" {
		return shareOrdered
	}
	return s
}

// lonePerGroup is how many calls a group may have ahead of the spool before its next request waits there.
const lonePerGroup = 32

// occupancy is what the engine holds of each share.
type occupancy [shares]admission.Load

// placer decides where the requests of one batch go, in the order that they are journaled.
type placer struct {
	window  admission.Load
	held    occupancy
	backlog bool // some calls are spooled
	// lone counts each group's calls in shareLone.
	lone map[Group]int
	// spooledOrders holds the order keys that a spooled call has. Their later calls must follow it.
	spooledOrders map[string]bool
	// hurried holds the other order keys for which the batch has a call that cannot wait.
	hurried map[string]bool
}

// place marks the calls of a batch that are to be spooled, and reports whether any are. It also returns, for each
// order key, a call that cannot wait and had to be spooled behind earlier ones: the last that supersedes them, if any does.
func (in *Intake) place(batch []*pendingRequest, spooledOrders map[string]bool) (anySpooled bool, heldUp map[string]journal.Entry) {
	p := placer{
		window: in.window, held: in.queue.occupancy(), backlog: !in.queue.spoolIsEmpty(),
		lone: map[Group]int{}, spooledOrders: spooledOrders, hurried: map[string]bool{},
	}
	heldUp = map[string]journal.Entry{}
	for _, request := range batch {
		p.lone[request.Group] = in.queue.loneCalls(request.Group)
		for i, entry := range request.accepted {
			switch _, listed := heldUp[entry.Order]; {
			case entry.Order == "" || !request.cannotWait(i):
			case !spooledOrders[entry.Order]:
				p.hurried[entry.Order] = true
			case !listed || entry.Call.Supersede:
				heldUp[entry.Order] = entry
			}
		}
	}
	for _, request := range batch {
		p.place(request)
		anySpooled = anySpooled || slices.ContainsFunc(request.accepted, func(e journal.Entry) bool { return e.Spooled })
	}
	return anySpooled, heldUp
}

// place marks the calls of a request that are to be spooled.
func (p *placer) place(request *pendingRequest) {
	var load admission.Load
	for _, entry := range request.accepted {
		load = load.Plus(admission.LoadOf(&entry))
	}
	fits := !p.backlog && !p.held[shareUnordered].Plus(p.held[shareOrdered]).Plus(load).Exceeds(p.window)
	lone := !fits && p.isLone(request.Group, load)
	if lone {
		request.share = shareLone
		p.lone[request.Group] += load.Calls
	}
	for i := range request.accepted {
		entry := &request.accepted[i]
		entry.Spooled = p.spooledOrders[entry.Order] || !fits && !lone && !request.cannotWait(i) && !p.hurried[entry.Order]
		if !entry.Spooled {
			kind := request.share.of(entry)
			p.held[kind] = p.held[kind].Plus(admission.LoadOf(entry))
		} else if p.backlog = true; entry.Order != "" {
			p.spooledOrders[entry.Order] = true
		}
	}
}

// isLone reports whether a request may go ahead of the spool, and so take its turn at once. Half of the share is kept
// for the single call of a group that has no other, so that a flood of small requests does not hold it up.
func (p *placer) isLone(group Group, load admission.Load) bool {
	limit := p.window
	if p.lone[group]+load.Calls > 1 {
		limit = admission.Load{Calls: limit.Calls / 2, Bytes: limit.Bytes / 2}
	}
	return load.Calls < journal.SmallRequest && p.lone[group] < lonePerGroup && !p.held[shareLone].Plus(load).Exceeds(limit)
}

// room is how many more calls of an average size fit in a window. It is at least one if the window holds nothing.
func room(window, held admission.Load, averageBytes int) int {
	calls := min(window.Calls-held.Calls, (window.Bytes-held.Bytes)/averageBytes)
	if held.Calls == 0 {
		return max(calls, 1)
	}
	return calls
}

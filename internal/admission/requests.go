package admission

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/policy"
)

// ErrOrderReserved refuses a call whose place among a file's rows could not be kept.
var ErrOrderReserved = errors.New("a file that is being sent has this order key")

// CheckNames fails with a *CallError unless each call of a request has an id of its own, and the
// journal can store that and its order key.
func CheckNames(calls []*call.Call) error {
	first := make(map[string]int, len(calls))
	for i, c := range calls {
		if c.ID == "" {
			return &CallError{Index: i, Err: errors.New(`it needs an "id", which is what makes sending it again safe`)}
		}
		if err := journal.CheckNames(c.ID, c.Order); err != nil {
			return &CallError{Index: i, Err: err}
		}
		if earlier, repeated := first[c.ID]; repeated {
			return &CallError{Index: i, Err: fmt.Errorf("the id %q is also that of call %d", c.ID, earlier+1)}
		}
		first[c.ID] = i
	}
	return nil
}

// Request is calls that a client posts together.
type Request struct {
	Scope call.Scope
	// Policy is that of the scope's API key. Nil adds nothing to the service's.
	Policy *policy.Policy
	Calls  []*call.Call
	// Notes are kept with each of the calls.
	Notes call.Notes
	// OnlyNew refuses an id that the scope knows, where a repeat would otherwise be answered or tried again.
	OnlyNew bool
}

// Requests decides on the requests that the service journals in one write. The caller fills in the
// state before that write, and Admit updates it, so that each request sees those before it.
type Requests struct {
	Policy            *policy.Policy // nil allows everything
	Caps              *DailyCaps
	Waiting, Capacity Load
	// Entries holds the journal's entries under each id that the requests name.
	Entries map[string][]journal.Entry
	// Reserved gives the row under an id that a file may be about to sign, or nil. It may be nil itself.
	Reserved func(id string) *journal.Entry
	// ReservedOrders holds the order keys of that file.
	ReservedOrders map[string]bool
	// Orders holds the history of each order key that they name.
	Orders map[string]OrderHistory
	// Effects holds the journal's entries with each content, if it has untagged calls. Since is as in Rules.
	Effects map[call.Digest][]journal.Entry
	Since   uint64

	// Records is what the admitted requests add to the journal.
	Records []journal.Record
}

// Admit takes the new calls of one request, all or none, and returns the decision on each of its
// calls, which must have passed CheckNames. It fails with a *CallError, a *QueueFullError, or the
// *policy.ViolationError of a daily cap.
func (r *Requests) Admit(request Request) ([]Decision, error) {
	var accepted []journal.Entry
	calls, rules := request.Calls, RequestRules(request.Scope)
	rules.Since = r.Since
	decisions, load := make([]Decision, len(calls)), r.Waiting
	claims := request.claims(r.Policy)
	lastRecovered := r.lastRecovered(rules, calls)
	for i, c := range calls {
		decisions[i] = r.decide(rules, c, lastRecovered[c.Order] > i)
		if known := decisions[i].Entry; request.OnlyNew && known != nil {
			decisions[i].Verdict = max(decisions[i].Verdict, SentBefore)
		}
		switch verdict := decisions[i].Verdict; {
		case verdict.Refuses():
			return nil, &CallError{Index: i, Err: &ConflictError{ID: c.ID, Verdict: verdict, Batch: call.ScopeOf(decisions[i].Entry.Batch).Batch}}
		case verdict != Send:
			continue
		case r.ReservedOrders[c.Order]:
			return nil, &CallError{Index: i, Err: ErrOrderReserved}
		}
		if err := claims.add(c); err != nil {
			return nil, &CallError{Index: i, Err: err}
		}
		ref := journal.Ref{Key: journal.Key{ID: c.ID, Batch: rules.Batch}, Run: journal.NoRun, Content: c.Content(), Order: c.Order, Notes: request.Notes}
		entry := journal.Entry{Ref: ref, Call: c}
		accepted, load = append(accepted, entry), load.Plus(LoadOf(&entry))
	}
	if len(accepted) == 0 {
		return decisions, nil
	}
	if load.Exceeds(r.Capacity) {
		return nil, &QueueFullError{Waiting: r.Waiting, Capacity: r.Capacity}
	}
	if err := r.Caps.Admit(claims...); err != nil {
		return nil, err
	}

	r.Waiting = load
	r.Records = append(r.Records, journal.Record{Accepted: accepted})
	for _, entry := range accepted {
		others := slices.DeleteFunc(slices.Clone(r.Entries[entry.ID]), func(e journal.Entry) bool { return rules.InBatch(&e) })
		r.Entries[entry.ID] = append(others, entry)
		if entry.Order != "" {
			r.Orders[entry.Order] = OrderHistory{Queued: true}
		}
	}
	return decisions, nil
}

func (r *Requests) decide(rules Rules, c *call.Call, laterCallRecovered bool) Decision {
	order := r.Orders[c.Order]
	order.LaterRowRecovered = laterCallRecovered
	decision := rules.Decide(c, r.Entries[c.ID], order)
	if decision.Verdict == Send && r.Reserved != nil {
		if row := r.Reserved(c.ID); row != nil {
			decision = rules.Decide(c, append(slices.Clip(r.Entries[c.ID]), *row), order)
		}
	}
	if decision.Verdict == Send && len(r.Effects) > 0 {
		if doubts := rules.MatchUntagged(1, r.Effects[c.Content()]); len(doubts) > 0 {
			return doubts[0]
		}
	}
	return decision
}

// lastRecovered finds, for each order key, the last of a request's calls that another journal ran.
func (r *Requests) lastRecovered(rules Rules, calls []*call.Call) map[string]int {
	last := map[string]int{}
	for i, c := range calls {
		ran := func(entry journal.Entry) bool {
			return entry.Recovered && rules.InBatch(&entry) && entry.Status.Ran()
		}
		if c.Order != "" && slices.ContainsFunc(r.Entries[c.ID], ran) {
			last[c.Order] = i
		}
	}
	return last
}

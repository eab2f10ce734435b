// Package admission decides which calls may be sent. It holds the rules for ids, for running a file
// again and for caps, and files and HTTP requests go through the same ones.
//
// Everything here is pure: callers read the journal and the clock, and pass in what they found.
//
//   - rules.go decides one call from the journal's entries under its id.
//   - run.go finds the unfinished run that a file continues, and the rules that then apply.
//   - batches.go says which other batches can cast doubt on a call.
//   - correction.go finds rows that look new only because their amounts were changed.
//   - equal.go finds files that hold only some of an earlier file's equal rows.
//   - renamed.go finds payments that look new only because a spreadsheet changed their ids.
//   - untagged.go matches calls with recovered ones of which only the content is known.
//   - caps.go applies the policy and the daily caps, and measures the service's queue.
//   - requests.go applies all that to the requests that the service journals together.
package admission

import (
	"cmp"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// Verdict is what to do with a call, given what the journal knows of its id.
type Verdict uint8

// The verdicts. Those from SentBefore on are refusals, with the most serious last.
const (
	Send          Verdict = iota // the call has had no effect, and is due a try
	Keep                         // an earlier outcome stands
	Await                        // the call is pending, and will get an outcome without being sent again
	Superseded                   // the call would be tried again, but that would break the order of its key
	SentBefore                   // the call was sent before, and the user has not said what a repeat means
	Correction                   // the row may be a changed copy of one that was paid
	SomeEqualRows                // the row is one of several equal ones, and there is no telling which
	Renamed                      // the same payment was made under an id that the file has lost
	InDoubt                      // the account has run an equal call, and the chain does not say under which id
	PaidOftener                  // the same, and it has run more such calls than are asked for
	OtherContent                 // the id belongs to another call
	HeldByService                // the service accepted the call, and will send it
	HeldByRun                    // the call is pending in an unfinished run, which the service does not resume
	OtherBatch                   // the call is known in another batch, which the user may have meant
)

var verdictNames = [...]string{
	"send", "keep", "await", "superseded", "sent before", "correction", "some equal rows", "renamed", "in doubt", "paid oftener",
	"other content", "held by the service", "held by a run", "other batch",
}

func (v Verdict) String() string { return verdictNames[v] }

// Refuses reports whether the verdict refuses the whole file or request that holds the call.
func (v Verdict) Refuses() bool { return v >= SentBefore }

// Rules say how one sender treats the ids that the journal knows. Identify gives those of a run,
// and RequestRules those of the service.
type Rules struct {
	// Origin is the sender's own. A pending call of the other origin is left to its sender.
	Origin journal.Origin
	Run    uint64
	// GoesOn is set if this attempt continues that run.
	GoesOn bool

	// Batch is the batch whose entries count. Unnamed is set if the user named none.
	Batch   string
	Unnamed bool
	// batchBegan is the oldest entry of a named batch, or stands for the start of its run. It is nil for a new one.
	batchBegan *journal.Entry

	// Resume takes a call that was sent before as done. Without it, a repeat is refused.
	Resume bool
	// RetryFailed sends a call again whose outcome had no effect. RetryOlderFailures does so only
	// for the outcomes of other runs, so that continuing a retry does not retry its own failures.
	RetryFailed, RetryOlderFailures bool

	// UntaggedAreDone takes a call as done if an equal one was recovered without its tags. Those from
	// before block Since do not count, because the user has said that they are older.
	UntaggedAreDone bool
	Since           uint64

	// ContentIsFixed refuses other content under a known id even if the earlier call had no effect.
	ContentIsFixed bool
	// OrderIsContent takes a call with another order key for another call.
	OrderIsContent bool
}

// RequestRules are the rules for calls that clients post. Repeating a request is always safe, and
// an id keeps its meaning for good. The operator's requests and files share their batches, so that one id
// cannot be sent once by each way.
func RequestRules(scope call.Scope) Rules {
	return Rules{
		Origin: journal.OriginService, Run: journal.NoRun, Batch: scope.Stored(), Unnamed: scope.Batch == "",
		Resume: true, ContentIsFixed: true, OrderIsContent: true,
	}
}

// OrderHistory is what has happened under a call's order key. The zero value means nothing.
type OrderHistory struct {
	// LastRan is the highest serial of a call that ran, as journal.LastRan gives it.
	LastRan uint64
	// LastRanInFile is the highest serial of a call that ran and is a row of the same file.
	LastRanInFile uint64
	// LaterRowRan is set if a row further down the same file has run.
	LaterRowRan bool
	// LaterRowRecovered is set if another journal ran one. It may have rejected this row, which leaves no
	// trace on the chain.
	LaterRowRecovered bool
	// Queued is set if the service holds a call that has no outcome yet.
	Queued bool
}

// overtakes reports whether trying a call again would run it after one that must follow it.
func (o OrderHistory) overtakes(lastTry *journal.Entry) bool {
	if lastTry == nil {
		return o.LaterRowRecovered
	}
	if o.LaterRowRan || o.Queued {
		return true
	}
	// If the last call to run is a row further up the file, it is a predecessor whose outcome was
	// merely journaled later.
	return lastTry.Phase() == journal.PhaseFinished && o.LastRan > lastTry.Serial && o.LastRan != o.LastRanInFile
}

// Decision is a verdict, and the entry that led to it. For a call to send, that entry is its last
// try. It is nil if the journal knows of none.
type Decision struct {
	Verdict Verdict
	Entry   *journal.Entry
	// Detail says how the row differs from what was sent, if a refusal needs that.
	Detail string
}

// Result is what is reported for a call that is not sent.
func (d Decision) Result() (result call.Result) {
	if d.Entry != nil {
		result = d.Entry.Result
	}
	if d.Verdict != Superseded {
		return result
	}
	const why = "not tried again, because a later call with its order key has run"
	if result.Status == call.Pending {
		result.Status = call.Cancelled
	}
	if result.Reason == "" {
		result.Reason = why
	} else {
		result.Reason += " (" + why + ")"
	}
	return result
}

// Decide gives the verdict on a call. Entries are those under its id, in every batch.
func (r Rules) Decide(c *call.Call, entries []journal.Entry, order OrderHistory) Decision {
	decision := Decision{Verdict: Send}
	if len(entries) > 0 {
		decision = r.decideByID(r.strongest(c, entries))
	}
	// A file that names no batch is refused even if it needs nothing sent, because its old results
	// could be taken for the batch's.
	if decision.Verdict == Send || r.Unnamed && r.Origin == journal.OriginRun && !r.GoesOn {
		if elsewhere := r.inOtherBatch(c, entries); elsewhere != nil {
			return Decision{Verdict: OtherBatch, Entry: elsewhere}
		}
	}
	if decision.Verdict == Send && order.overtakes(decision.Entry) {
		decision.Verdict = Superseded
	}
	return decision
}

// decideByID is given the strongest entry for the same call, and that for any other call with its
// id. Either may be nil.
func (r Rules) decideByID(same, other *journal.Entry) Decision {
	switch {
	case same != nil && r.Origin == journal.OriginRun && waitsInService(same):
		return Decision{Verdict: HeldByService, Entry: same}
	case same != nil && r.Origin == journal.OriginService && pendingInRun(same):
		return Decision{Verdict: HeldByRun, Entry: same}
	case other != nil && (r.ContentIsFixed || mayHaveEffect(other)) && (same == nil || !mayHaveEffect(same)):
		return Decision{Verdict: OtherContent, Entry: other}
	case same == nil:
		return Decision{Verdict: Send, Entry: other}
	case same.Status == call.Rejected: // it was never sent
		return Decision{Verdict: Send, Entry: same}
	case !r.Resume:
		return Decision{Verdict: SentBefore, Entry: same}
	case willSettle(same):
		return Decision{Verdict: Await, Entry: same}
	case same.Phase() == journal.PhaseWaiting: // its operation landed without running it
		return Decision{Verdict: Send, Entry: same}
	case same.Status.NoEffect() && (r.RetryFailed || r.RetryOlderFailures && same.Run != r.Run):
		return Decision{Verdict: Send, Entry: same}
	default:
		return Decision{Verdict: Keep, Entry: same}
	}
}

// strongest picks the entry that speaks most against sending, among those for the same call and
// among those for other calls with its id.
func (r Rules) strongest(c *call.Call, entries []journal.Entry) (same, other *journal.Entry) {
	for i := range entries {
		switch entry := &entries[i]; {
		case !r.InBatch(entry):
		case isSameCall(entry, c) && (!r.OrderIsContent || entry.Order == c.Order || entry.Recovered): // the chain has no order keys
			same = stronger(same, entry)
		default:
			other = stronger(other, entry)
		}
	}
	return same, other
}

// isSameCall reports whether an entry did what a call would do. A payout is the same whoever's funds paid it.
func isSameCall(entry *journal.Entry, c *call.Call) bool {
	return entry.Content == c.Content() || c.Delivery != call.NotAPayout && (entry.Content == c.Identity() || entry.Payment.PaysSame(c.Payment()))
}

// stronger picks the later of two entries that are equally strong. Best may be nil.
func stronger(best, entry *journal.Entry) *journal.Entry {
	if best == nil || cmp.Or(cmp.Compare(strength(entry), strength(best)), compareAge(entry, best)) > 0 {
		return entry
	}
	return best
}

// compareAge is positive if a came after b. Recovered calls are journaled in any order, so their blocks decide.
func compareAge(a, b *journal.Entry) int {
	if a.Serial == 0 || b.Serial == 0 { // one is pending
		return happened(a).Compare(happened(b))
	}
	if (a.Recovered || b.Recovered) && a.Placement.Landed() && b.Placement.Landed() && a.Placement.Block != b.Placement.Block {
		return cmp.Compare(a.Placement.Block, b.Placement.Block)
	}
	return cmp.Compare(a.Serial, b.Serial)
}

// happened uses this machine's clock where it can, because a chain's may differ.
func happened(entry *journal.Entry) time.Time {
	if entry.Recovered {
		return entry.When()
	}
	return entry.Time
}

func strength(entry *journal.Entry) int {
	switch {
	case willSettle(entry):
		return 4
	case mayHaveEffect(entry):
		return 3
	case entry.Phase() == journal.PhaseWaiting:
		return 2
	case entry.Status != call.Rejected:
		return 1
	default:
		return 0
	}
}

// mayHaveEffect reports whether a call has had an effect, may have had one, or may yet have one
// without being submitted again.
func mayHaveEffect(entry *journal.Entry) bool {
	return willSettle(entry) || entry.Phase() == journal.PhaseFinished && !entry.Status.NoEffect()
}

// willSettle reports whether a pending call will get its outcome without being submitted again.
func willSettle(entry *journal.Entry) bool {
	return entry.Phase() == journal.PhaseSigned || waitsInService(entry) || entry.Call != nil // a reorganisation undid it
}

func waitsInService(entry *journal.Entry) bool {
	return entry.Origin() == journal.OriginService && entry.Phase() == journal.PhaseWaiting
}

func pendingInRun(entry *journal.Entry) bool {
	return entry.Origin() == journal.OriginRun && entry.Phase() != journal.PhaseFinished
}

package server

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"go.opentelemetry.io/otel/trace"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/journal/wal"
	"github.com/sei-lanes/lanes/internal/policy"
)

// userBatch scopes clients' ids. It is that of a file sent without --batch, so that one id cannot
// be sent once by each way.
const userBatch = ""

// conflictError refuses an id that stands for something else.
type conflictError struct{ id, how string }

func (e *conflictError) Error() string { return fmt.Sprintf("the id %q %s", e.id, e.how) }

const (
	otherContent = "is known with another target, value, data or order key; give this call an id of its own"
	// The service does not resume a file's rows, so it could not promise this one an outcome.
	pendingInFile = "is pending in a file's unfinished run; submit that file again, or run `lanes journal cancel`"
)

// fullError refuses calls that there is no room for.
type fullError struct{ waiting, capacity Load }

func (e *fullError) Error() string {
	return fmt.Sprintf("%d calls of %d bytes are waiting, and this request would pass the limit of %d calls or %d bytes; send it again later",
		e.waiting.Calls, e.waiting.Bytes, e.capacity.Calls, e.capacity.Bytes)
}

// submission is the calls of one request, whose ids are distinct.
type submission struct {
	calls []*call.Call
	group uint64
	span  *trace.SpanContext

	// Intake sets either of these.
	standings []*standing
	refusal   error
}

// standing is what is known of an id. Submissions in one batch that name an id share its standing.
type standing struct {
	known  bool
	entry  journal.Entry
	queued *queued // nil unless the engine has the call
}

// intake decides on submissions a batch at a time, with one journal write for each batch. Nothing
// else accepts clients' calls, so what it has looked up stays true until it has written, and calls
// reach the engine in the journal's order.
type intake struct {
	journal  *journal.Journal
	engine   adder
	queue    *queue
	policy   *policy.Policy
	capacity Load
	batches  wal.Group[*submission]
}

type adder interface {
	Add(group uint64, items []bundler.Item)
}

func newIntake(store *journal.Journal, engine adder, q *queue, rules *policy.Policy, capacity Load) *intake {
	in := &intake{journal: store, engine: engine, queue: q, policy: rules, capacity: capacity}
	in.batches.Flush = in.flush
	return in
}

// submit returns once the calls are durable, or have been refused together.
func (in *intake) submit(s *submission) error {
	if err := in.batches.Do(s); err != nil {
		return err
	}
	return s.refusal
}

func (in *intake) flush(submissions []*submission) error {
	ctx := context.Background() // one client's leaving must not fail the others
	b, err := in.survey(ctx, submissions)
	if err != nil {
		return err
	}
	admitted := make([][]*standing, len(submissions))
	for i, s := range submissions {
		admitted[i], s.refusal = b.admit(s)
	}
	if _, err := in.journal.Commit(ctx, b.records...); err != nil {
		return err
	}
	for i, s := range submissions {
		in.release(s.group, origin{b.now, s.span}, admitted[i]...)
	}
	return nil
}

// release hands calls that the journal has accepted to the engine.
func (in *intake) release(group uint64, from origin, accepted ...*standing) {
	if len(accepted) == 0 {
		return
	}
	items := make([]bundler.Item, len(accepted))
	for i, s := range accepted {
		s.queued = in.queue.add(s.entry, from)
		items[i] = bundler.Item{Ref: s.entry.Ref, Call: s.entry.Call}
		if earlier := s.entry.Placement; earlier != nil {
			items[i].After, s.entry.Placement = earlier.Block, nil
		}
	}
	in.engine.Add(group, items)
}

// batch is the journal as the submissions that were admitted so far will leave it.
type batch struct {
	*intake
	now       time.Time
	standings map[string]*standing
	// overtaken holds, for an order key, the serial below which a rejected call would now run
	// after a later one.
	overtaken map[string]uint64
	waiting   Load
	records   []journal.Record
	charges   policy.Totals
}

// always is above every serial.
const always = ^uint64(0)

func (in *intake) survey(ctx context.Context, submissions []*submission) (*batch, error) {
	b := &batch{
		intake: in, now: time.Now(), waiting: in.queue.load(),
		standings: map[string]*standing{}, overtaken: map[string]uint64{}, charges: policy.Totals{},
	}
	// The queue is read before the journal, so that a call which finishes in between is seen in both.
	var ids []string
	for _, s := range submissions {
		for _, c := range s.calls {
			queued, orderInUse := in.queue.find(journal.Key{ID: c.ID, Batch: userBatch}, c.Order)
			if orderInUse {
				b.overtaken[c.Order] = always
			}
			if b.standings[c.ID] == nil {
				b.standings[c.ID], ids = &standing{queued: queued}, append(ids, c.ID)
			}
		}
	}
	found, err := in.journal.Lookup(ctx, ids)
	if err != nil {
		return nil, err
	}
	var orders []string
	for i, id := range ids {
		s := b.standings[id]
		if s.entry, s.known = usersEntry(found[i]); s.entry.Status == call.Pending {
			continue
		}
		if s.queued != nil {
			// The engine has journaled the outcome and is about to report it. Until then it would
			// ignore the key.
			<-s.queued.done
			s.queued = nil
		}
		if s.entry.Status == call.Rejected && s.entry.Order != "" {
			orders = append(orders, s.entry.Order)
		}
	}
	ran, err := in.journal.LastRan(ctx, orders)
	for i, serial := range ran {
		b.overtaken[orders[i]] = max(b.overtaken[orders[i]], serial)
	}
	return b, err
}

func usersEntry(entries []journal.Entry) (journal.Entry, bool) {
	if i := slices.IndexFunc(entries, func(e journal.Entry) bool { return e.Batch == userBatch }); i >= 0 {
		return entries[i], true
	}
	return journal.Entry{}, false
}

// admit adds a submission's new calls to the batch, all or none, and returns their standings.
func (b *batch) admit(s *submission) (admitted []*standing, err error) {
	var entries []journal.Entry
	load, spends := b.waiting, policy.Totals{}
	for i, c := range s.calls {
		ref := journal.Ref{Key: journal.Key{ID: c.ID, Batch: userBatch}, Content: c.Content(), Order: c.Order}
		was := b.standings[c.ID]
		s.standings = append(s.standings, was)
		switch {
		case was.known && (was.entry.Content != ref.Content || was.entry.Order != ref.Order):
			return nil, &callfile.CallError{Index: i, Err: &conflictError{c.ID, otherContent}}
		case was.entry.Run != 0 && was.entry.Status == call.Pending:
			return nil, &callfile.CallError{Index: i, Err: &conflictError{c.ID, pendingInFile}}
		case was.known && (was.entry.Status != call.Rejected || b.overtaken[c.Order] > was.entry.Serial):
			continue
		case b.policy != nil:
			if err := b.policy.Check(c, spends); err != nil {
				return nil, &callfile.CallError{Index: i, Err: err}
			}
		}
		entries, admitted, load = append(entries, journal.Entry{Ref: ref, Call: c}), append(admitted, was), load.plus(loadOf(c))
	}
	if len(entries) == 0 {
		return nil, nil
	}
	if load.exceeds(b.capacity) {
		return nil, &fullError{b.waiting, b.capacity}
	}
	if err := b.charge(spends); err != nil {
		return nil, err
	}
	b.waiting, b.records = load, append(b.records, journal.Record{Accepted: entries})
	for i, entry := range entries {
		entry.Placement = admitted[i].entry.Placement
		admitted[i].known, admitted[i].entry = true, entry
		if entry.Order != "" {
			b.overtaken[entry.Order] = always
		}
	}
	return admitted, nil
}

func (b *batch) charge(spends policy.Totals) error {
	if len(spends) == 0 {
		return nil
	}
	records, err := b.policy.Charge(spends, b, b.now)
	if err != nil {
		return err
	}
	b.records = append(b.records, records...)
	for asset, amount := range spends {
		b.charges[asset] = new(big.Int).Add(amount, b.unwritten(asset))
	}
	return nil
}

// Charged counts the batch's own charges too, which the journal has yet to see.
func (b *batch) Charged(asset common.Address, now time.Time) *big.Int {
	return new(big.Int).Add(b.journal.Charged(asset, now), b.unwritten(asset))
}

func (b *batch) unwritten(asset common.Address) *big.Int {
	if amount := b.charges[asset]; amount != nil {
		return amount
	}
	return new(big.Int)
}

package job

import (
	"cmp"
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"log/slog"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/journal/journaltest"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/policy"
	"github.com/sei-lanes/lanes/internal/units"
	"github.com/sei-lanes/lanes/internal/userop"
)

// sheet is a payout file. Each word of its text is a row: an id, then perhaps ":payee", "=amount" and
// "/order". The payee is the id unless it is given, and a row that begins with the colon has no id.
// Amounts have two decimals. A row that ends in "@holder" pays a token out of that holder's funds.
type sheet []*call.Call

func sheetOf(text string) sheet {
	var s sheet
	repeats := map[call.Digest]int{}
	for word := range strings.FieldsSeq(text) {
		word, holder, _ := strings.Cut(word, "@")
		word, order, _ := strings.Cut(word, "/")
		word, amount, _ := strings.Cut(word, "=")
		id, payee, _ := strings.Cut(word, ":")
		value, err := units.Parse(cmp.Or(amount, "0.01"), 2)
		if err != nil {
			panic(err)
		}
		c := &call.Call{ID: id, Order: order, Steps: []call.Step{{To: addressOf(cmp.Or(payee, id)), Value: value}}}
		if holder != "" {
			c = call.Transfer{Token: addressOf("token"), From: addressOf(holder), To: c.Steps[0].To, Amount: value}.Payout(common.Address{2})
			c.ID = id
		}
		if id == "" {
			repeats[c.Identity()]++
			c.ID = call.RowID(c.Identity(), repeats[c.Identity()])
		}
		s = append(s, c)
	}
	return s
}

func addressOf(payee string) common.Address { return common.BytesToAddress([]byte("payee " + payee)) }

func (s sheet) Repeat(i int) int {
	repeat, _ := strconv.Atoi(strings.TrimPrefix(s[i].ID, strings.TrimSuffix(call.RowID(s[i].Identity(), 1), "1")))
	if s[i].ID != call.RowID(s[i].Identity(), repeat) {
		return 0
	}
	return repeat
}

// Digest does not depend on the order of the rows.
func (s sheet) Digest() (digest call.Digest) {
	for _, c := range s {
		row := sha256.Sum256(fmt.Append(nil, c.ID, c.Identity()))
		subtle.XORBytes(digest[:], digest[:], row[:])
	}
	return digest
}

func (s sheet) Len() int                  { return len(s) }
func (s sheet) Call(i int) *call.Call     { return s[i] }
func (s sheet) Decimals(int) uint8        { return 2 }
func (s sheet) IsPayout() bool            { return true }
func (s sheet) ID(i int) string           { return s[i].ID }
func (s sheet) Content(i int) call.Digest { return s[i].Identity() }

var errKilled = errors.New("killed")

// fixture is a real journal on a disk that outlives processes, and an engine whose chain is a script.
// Each operation carries one call.
type fixture struct {
	t    interface{ Fatalf(string, ...any) }
	disk *journaltest.Disk
	// outcome gives the status of a call that is being tried. Pending releases it from its operation.
	outcome func(id string) call.Status
	// steps is how many signings and settlings the process lives for. Negative is no limit.
	steps  int
	policy *policy.Policy
	since  uint64 // as in Takeover
	save   func(*Report) error
	onSign func(journal.Ref)

	paid      []journal.Ref
	calls     map[call.Digest]*call.Call // every one that was signed
	slots     uint64
	previewed PaidBefore

	job   *Job
	queue []bundler.Item
	own   map[journal.Key]bundler.Item
}

func newFixture(t interface{ Fatalf(string, ...any) }) *fixture {
	return &fixture{t: t, disk: journaltest.NewDisk(), steps: -1, calls: map[call.Digest]*call.Call{}, outcome: func(string) call.Status { return call.Succeeded }}
}

func (f *fixture) open() *journal.Journal {
	f.disk.Kill()
	history, err := journal.Open(context.Background(), journal.Options{
		Identity: journal.Identity{ChainID: 1, Account: common.Address{2}}, StateDir: "/state", FS: f.disk.Mount(),
	})
	if err != nil {
		f.t.Fatalf("opening the journal: %v", err)
	}
	return history
}

// submit is Prepare and Send without the reads of the chain, in a new process.
func (f *fixture) submit(text string, flags admission.Rerun) (*Report, error) {
	ctx, history := context.Background(), f.open()
	state := history.State()
	f.queue, f.own = nil, map[journal.Key]bundler.Item{}
	f.job = New(Setup{Journal: history, Policy: f.policy, Logger: slog.New(slog.DiscardHandler)}, Options{
		Kind: KindFile, Rerun: flags, Takeover: Takeover{Since: f.since}, Save: f.save, Confirm: f.preview,
		Load: func(context.Context, []byte) (Work, error) { return Work{Source: sheetOf(text)}, nil },
	})
	f.job.engine, f.job.ceiling, f.job.unsettled = f, big.NewInt(int64(state.LastRun+1)), len(state.Operations) > 0
	err := f.job.load(ctx, state)
	if err == nil {
		err = f.job.admit(ctx)
	}
	if err != nil {
		return nil, err
	}
	return f.job.execute(ctx, func(context.Context) error { return nil })
}

func (f *fixture) Start(context.Context)              {}
func (f *fixture) Drain(time.Duration)                {}
func (f *fixture) Stop()                              {}
func (f *fixture) Add(_ uint64, items []bundler.Item) { f.queue = append(f.queue, items...) }

func (f *fixture) Stats() bundler.Stats {
	return bundler.Stats{Queued: len(f.queue), Operations: f.job.setup.Journal.Counts().Operations}
}

func (f *fixture) Await(_ context.Context, holds func(bundler.Stats) bool) error {
	for ; !holds(f.Stats()); f.steps-- {
		if f.steps == 0 {
			return errKilled
		}
		if open := f.job.setup.Journal.State().Operations; len(open) > 0 {
			f.settle(open[0])
		} else {
			f.sign()
		}
	}
	return nil
}

func (f *fixture) sign() {
	item := f.queue[0]
	f.queue, f.own[item.Key] = f.queue[1:], item
	if f.outcome(item.ID) == call.Rejected {
		f.commit(journal.Record{Finished: []journal.Entry{{Ref: item.Ref, Result: call.Result{Status: call.Rejected}}}})
		return
	}
	if f.onSign != nil {
		f.onSign(item.Ref)
	}
	f.slots++
	f.calls[item.Content] = item.Call
	slot, pack := lane.Slot{Lane: 1, Sequence: f.slots - 1}, userop.Pack{}.With(userop.EntryFor(common.Address{2}, item.Call, 50_000))
	f.commit(journal.Record{Signed: &journal.Operation{
		Op:   userop.Op{Slot: slot, CallData: pack.CallData(userop.Reserves{}, &userop.Writer{}, slot)},
		Hash: common.BigToHash(new(big.Int).SetUint64(f.slots)), Calls: []journal.SignedCall{{Ref: item.Ref}},
	}})
}

func (f *fixture) settle(op journal.Operation) {
	ref, slot := op.Calls[0].Ref, op.Op.Slot
	settled := &journal.Settled{Slot: slot, Placement: call.Placement{Lane: 1, Sequence: slot.Sequence, OpHash: op.Hash, Block: f.slots}}
	status := f.outcome(ref.ID)
	if status == call.Rejected {
		status = call.Reverted
	}
	if status != call.Succeeded {
		settled.Exceptions = []journal.Exception{{Status: status}}
	}
	if status == call.Succeeded || status == call.Unknown {
		f.paid = append(f.paid, ref)
	}
	if item, ours := f.own[ref.Key]; ours && status == call.Pending {
		f.queue = slices.Insert(f.queue, 0, item)
	}
	f.commit(journal.Record{Settled: settled})
}

func (f *fixture) commit(record journal.Record) {
	finished, err := f.job.setup.Journal.Commit(context.Background(), record)
	if err != nil {
		f.t.Fatalf("the journal refused what the job asked for: %v", err)
	}
	f.job.outcomes.take(finished)
}

// preview keeps what the person is shown before a run.
func (f *fixture) preview(ctx context.Context, shown *Preview) (err error) {
	f.previewed, err = shown.PaidBefore(ctx)
	return err
}

package job

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"log/slog"
	"math/big"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/journal/journaltest"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/policy"
	"github.com/sei-lanes/lanes/internal/userop"
)

// sheet is a payout file. Each word of its text is a row: an id, then perhaps ":payee", "=amount" and
// "/order". The payee is the id unless it is given.
type sheet struct{ Calls }

func sheetOf(text string) sheet {
	var s sheet
	for word := range strings.FieldsSeq(text) {
		word, order, _ := strings.Cut(word, "/")
		word, amount, _ := strings.Cut(word, "=")
		id, payee, _ := strings.Cut(word, ":")
		step := call.Step{To: common.Address{1}, Value: big.NewInt(1), Data: []byte(cmp.Or(payee, id) + "=" + amount)}
		s.Calls = append(s.Calls, &call.Call{ID: id, Order: order, Steps: []call.Step{step}})
	}
	return s
}

func (s sheet) Digest() (digest call.Digest) {
	for _, c := range s.Calls {
		for i, b := range binary.BigEndian.AppendUint64(nil, fingerprint(c)) {
			digest[i] ^= b
		}
	}
	return digest
}

func (s sheet) IsPayout() bool            { return true }
func (s sheet) ID(i int) string           { return s.Calls[i].ID }
func (s sheet) Content(i int) call.Digest { return s.Calls[i].Content() }

var errKilled = errors.New("killed")

// world is a real journal on a disk that outlives processes, and an engine whose chain is a script.
// Each operation carries one call.
type world struct {
	t    interface{ Fatalf(string, ...any) }
	disk *journaltest.Disk
	// fate is what a call that is being tried comes to. Pending releases it from its operation.
	fate func(id string) call.Status
	// steps is how many signings and settlings the process lives for. Negative is no limit.
	steps  int
	policy *policy.Policy
	save   func(*Report) error
	onSign func(journal.Ref)

	paid  []journal.Ref
	slots uint64

	job   *job
	queue []bundler.Item
	mine  map[journal.Key]bundler.Item
}

func newWorld(t interface{ Fatalf(string, ...any) }) *world {
	return &world{t: t, disk: journaltest.NewDisk(), steps: -1, fate: func(string) call.Status { return call.Succeeded }}
}

func (w *world) open() *journal.Journal {
	w.disk.Kill()
	book, err := journal.Open(context.Background(), journal.Options{
		Identity: journal.Identity{ChainID: 1, Account: common.Address{2}}, StateDir: "/state", FS: w.disk.Mount(),
	})
	if err != nil {
		w.t.Fatalf("opening the journal: %v", err)
	}
	return book
}

// submit is Run without the reads of the chain, in a new process.
func (w *world) submit(text string, flags Rerun) (*Report, error) {
	ctx, book := context.Background(), w.open()
	state := book.State()
	w.queue, w.mine = nil, map[journal.Key]bundler.Item{}
	w.job = &job{
		Setup:   Setup{Journal: book, Logger: slog.New(slog.DiscardHandler)},
		Options: Options{Kind: KindFile, Rerun: flags, Policy: w.policy, Save: w.save},
		engine:  w, ceiling: big.NewInt(int64(state.LastRun + 1)), unsettled: len(state.Operations) > 0,
	}
	w.job.Load = func(context.Context, []byte) (Work, error) { return Work{Source: sheetOf(text)}, nil }
	open, err := openRuns(state, KindFile)
	if err == nil {
		err = w.job.load(ctx, open, state.LastRun)
	}
	if err == nil {
		err = w.job.judge(ctx)
	}
	if err != nil {
		return nil, err
	}
	return w.job.execute(ctx, func(context.Context) error { return nil })
}

func (w *world) Run(context.Context) error          { return nil }
func (w *world) Drain()                             {}
func (w *world) Add(_ uint64, items []bundler.Item) { w.queue = append(w.queue, items...) }

func (w *world) Stats() bundler.Stats {
	return bundler.Stats{Queued: len(w.queue), Operations: w.job.Journal.Counts().Operations}
}

func (w *world) Wait(_ context.Context, holds func(bundler.Stats) bool) error {
	for ; !holds(w.Stats()); w.steps-- {
		if w.steps == 0 {
			return errKilled
		}
		if open := w.job.Journal.State().Operations; len(open) > 0 {
			w.settle(open[0])
		} else {
			w.sign()
		}
	}
	return nil
}

func (w *world) sign() {
	item := w.queue[0]
	w.queue, w.mine[item.Key] = w.queue[1:], item
	if w.fate(item.ID) == call.Rejected {
		w.commit(journal.Record{Finished: []journal.Entry{{Ref: item.Ref, Result: call.Result{Status: call.Rejected}}}})
		return
	}
	if w.onSign != nil {
		w.onSign(item.Ref)
	}
	w.slots++
	w.commit(journal.Record{Signed: &journal.Operation{
		Op:   userop.Op{Slot: lane.Slot{Lane: 1, Sequence: w.slots - 1}},
		Hash: common.BigToHash(new(big.Int).SetUint64(w.slots)), Calls: []journal.SignedCall{{Ref: item.Ref}},
	}})
}

func (w *world) settle(op journal.Operation) {
	ref, slot := op.Calls[0].Ref, op.Op.Slot
	settled := &journal.Settled{Slot: slot, Placement: call.Placement{Lane: 1, Sequence: slot.Sequence, OpHash: op.Hash, Block: w.slots}}
	status := w.fate(ref.ID)
	if status == call.Rejected {
		status = call.Reverted
	}
	if status != call.Succeeded {
		settled.Exceptions = []journal.Exception{{Status: status}}
	}
	if status == call.Succeeded || status == call.Unknown {
		w.paid = append(w.paid, ref)
	}
	if item, ours := w.mine[ref.Key]; ours && status == call.Pending {
		w.queue = slices.Insert(w.queue, 0, item)
	}
	w.commit(journal.Record{Settled: settled})
}

func (w *world) commit(record journal.Record) {
	finished, err := w.job.Journal.Commit(context.Background(), record)
	if err != nil {
		w.t.Fatalf("the journal refused what the job asked for: %v", err)
	}
	w.job.outcomes.take(finished)
}

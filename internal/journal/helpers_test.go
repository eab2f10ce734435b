package journal

import (
	"context"
	"encoding/json"
	"errors"
	"math/big"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal/journaltest"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/userop"
)

var (
	background = context.Background()
	lastChain  atomic.Uint64
)

// SharedDatabase returns the PostgreSQL database that the tests share. TestMain sets it.
var SharedDatabase func(testing.TB) Database

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s: got %+v, want %+v", what, got, want)
	}
}

func fails(t testing.TB, err, kind error, phrase string) {
	t.Helper()
	if !errors.Is(err, kind) || !strings.Contains(err.Error(), phrase) {
		t.Fatalf("got %v, want %q saying %q", err, kind, phrase)
	}
}

func onFile(t testing.TB) Options {
	return Options{Identity: Identity{ChainID: lastChain.Add(1), Account: common.Address{1}}, StateDir: t.TempDir()}
}

func onPostgres(t testing.TB) Options {
	options := onFile(t)
	options.Database = SharedDatabase(t)
	return options
}

func onSimulatedDisk(t testing.TB) Options {
	options := onFile(t)
	options.FS = journaltest.NewDisk().Mount()
	return options
}

// onEachStore runs a test against each store and archive.
func onEachStore(t *testing.T, test func(*testing.T, Options)) {
	t.Parallel()
	t.Run("file", func(t *testing.T) { test(t, onFile(t)) })
	t.Run("simulated", func(t *testing.T) { test(t, onSimulatedDisk(t)) })
	t.Run("postgres", func(t *testing.T) { test(t, onPostgres(t)) })
}

func mustOpen(t testing.TB, options Options) *Journal {
	t.Helper()
	j, err := Open(background, options)
	ok(t, err)
	t.Cleanup(func() { ok(t, j.Close()) })
	return j
}

func readOnly(options Options) Options {
	options.ReadOnly = true
	return options
}

func mustCommit(t testing.TB, j *Journal, records ...Record) []Entry {
	t.Helper()
	finished, err := j.Commit(background, records...)
	ok(t, err)
	return finished
}

func compact(t testing.TB, j *Journal) {
	t.Helper()
	ok(t, j.exclusively(background, j.compactNow))
}

func lookup(t testing.TB, j *Journal, ids ...string) [][]Entry {
	t.Helper()
	found, err := j.Lookup(background, ids)
	ok(t, err)
	return found
}

func ref(id string) Ref { return Ref{Key: Key{ID: id}, Content: call.Digest{1}} }

func accepted(refs ...Ref) (record Record) {
	for _, r := range refs {
		body := &call.Call{ID: r.ID, Steps: []call.Step{{To: common.Address{2}, Data: make([]byte, 68)}}}
		record.Accepted = append(record.Accepted, Entry{Ref: r, Call: body})
	}
	return record
}

// spooled accepts calls that each pay one wei.
func spooled(refs ...Ref) Record {
	record := accepted(refs...)
	for i := range record.Accepted {
		record.Accepted[i].Spooled, record.Accepted[i].Call.Steps[0].Value = true, big.NewInt(1)
	}
	return record
}

func signed(slot lane.Slot, refs ...Ref) Record {
	operation := &Operation{Op: userop.Op{Slot: slot, FeeCap: big.NewInt(9)}, Hash: common.Hash{byte(slot.Lane), byte(slot.Sequence)}}
	for _, r := range refs {
		operation.Calls = append(operation.Calls, SignedCall{Ref: r})
	}
	return Record{Signed: operation}
}

func settled(slot lane.Slot, exceptions ...Exception) Record {
	placement := call.Placement{Lane: slot.Lane, Sequence: slot.Sequence, OpHash: common.Hash{7}, Tx: common.Hash{8}, Block: 5}
	return Record{Settled: &Settled{Slot: slot, Placement: placement, Anchor: Anchor{Number: 5}, Exceptions: exceptions}}
}

func finished(status call.Status, refs ...Ref) (record Record) {
	for _, r := range refs {
		record.Finished = append(record.Finished, Entry{Ref: r, Result: call.Result{Status: status}})
	}
	return record
}

// describe renders all that a journal's readers can see.
func describe(t testing.TB, j *Journal) string {
	t.Helper()
	outcomes, err := j.Outcomes(background, 0, 1<<20)
	ok(t, err)
	var entries []Entry
	for entry, err := range j.Find(background, Filter{}) {
		ok(t, err)
		entries = append(entries, entry)
	}
	ran, err := j.LastRan(background, []string{"first", "second"})
	ok(t, err)
	effects, err := j.ByContent(background, []call.Digest{{byte(len("paid"))}})
	ok(t, err)
	slices.SortFunc(effects[0], func(a, b Entry) int { return strings.Compare(a.Batch, b.Batch) })
	text, err := json.MarshalIndent([]any{j.State(), j.Counts(), j.Unknown(), outcomes, entries, ran, effects, j.Used("", common.Address{}, noon)}, "", "\t")
	ok(t, err)
	return string(text)
}

var (
	noon      = time.Date(2027, 1, 1, 12, 0, 0, 0, time.UTC)
	endOfTime = noon.AddDate(1000, 0, 0)
)

// populate uses every kind of record, on both sides of a compaction.
func populate(t testing.TB, j *Journal) {
	t.Helper()
	for round, batch := range []string{"", "march"} {
		id := uint64(round + 1)
		var refs []Ref
		for _, name := range []string{"paid", "reverted", "unknown", "released", "carried", "waiting", "nul\x00é"} {
			refs = append(refs, Ref{Key: Key{name, batch}, Content: call.Digest{byte(len(name))}, Order: "first"})
		}
		done, open, relayer := lane.Slot{Lane: 1, Sequence: id}, lane.Slot{Lane: 1 + id}, common.Address{byte(id)}
		refs[0].Run, refs[4].Order = id, "second"
		mustCommit(t, j, Record{RunStarted: &Run{ID: id, Kind: "submit", Batch: batch, Ceiling: big.NewInt(4), Started: noon}},
			accepted(refs[3:6]...), Record{Charged: &Charged{Amount: big.NewInt(10), At: noon}})
		mustCommit(t, j, signed(done, refs[:4]...), signed(open, refs[4]), finished(call.Rejected, refs[6]),
			Record{Sent: &Transaction{Relayer: relayer, Nonce: 3, Raw: []byte{1}}},
			Record{Voided: &Voided{Lane: open.Lane, Void: Void{Hash: common.Hash{3}, Cancel: []int{0}}}})
		mustCommit(t, j, settled(done, Exception{1, call.Reverted, "no"}, Exception{2, call.Unknown, "false"}, Exception{Position: 3}),
			Record{Spent: &Spent{relayer, big.NewInt(-2)}}, Record{Mined: &Mined{common.Address{1}, 2 * id}},
			Record{Adopted: &Adopted{Anchor{Number: 4}}}, Record{Lanes: &Lanes{Next: []lane.Slot{{Lane: 9, Sequence: 2}}, Foreign: "lane 9"}})
		queued := []Ref{{Key: Key{"spooled", batch}, Order: "first"}, {Key: Key{"taken", batch}}, {Key: Key{"last", batch}}}
		mustCommit(t, j, spooled(queued...))
		if round == 0 {
			compact(t, j)
		}
	}
	mustCommit(t, j, Record{RunEnded: 1}, Record{Taken: []Key{{"taken", ""}, {"taken", "march"}}})
}

func packOf(calls ...*call.Call) []byte {
	var pack userop.Pack
	for _, c := range calls {
		pack = pack.With(userop.EntryFor(common.Address{1}, c, 50_000))
	}
	return pack.CallData(userop.Reserves{}, &userop.Writer{}, lane.Slot{})
}

package journal

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"os"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/lane"
)

func numberedRefs(first, count int, order string) (refs []Ref) {
	for i := range count {
		refs = append(refs, numbered(uint64(first+i)))
		refs[i].Order = order
	}
	return refs
}

func keysIn(turns []Turn) (keys []Key) {
	for _, turn := range turns {
		for _, entry := range turn.Calls {
			keys = append(keys, entry.Key)
		}
	}
	return keys
}

// spoolModel gives the same commits to a journal that spools, and to a twin that keeps every call in memory.
type spoolModel struct {
	t       *testing.T
	options Options
	j, twin *Journal
	spooled []Ref // in the order accepted
	slots   uint64
}

var (
	modelOrders = []string{"", "", "first", "second"}
	modelScope  = call.Scope{Key: "game"}
)

func drawRefs(t *rapid.T) []Ref {
	one := rapid.Custom(func(t *rapid.T) Ref {
		number := rapid.IntRange(0, 23).Draw(t, "id")
		r := numberedRefs(number, 1, modelOrders[number%len(modelOrders)])[0]
		r.Batch = rapid.SampledFrom([]string{"", modelScope.Stored()}).Draw(t, "batch")
		return r
	})
	return rapid.SliceOfNDistinct(one, 1, 4, func(r Ref) Key { return r.Key }).Draw(t, "calls")
}

// commit reports whether the records were accepted. The two journals must agree on that.
func (m *spoolModel) commit(t *rapid.T, named []Ref, records func() []Record) bool {
	plain := records()
	for _, record := range plain {
		for i := range record.Accepted {
			record.Accepted[i].Spooled = false
		}
	}
	_, want := m.twin.Commit(background, plain...)
	if _, got := m.j.Commit(background, records()...); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Fatalf("got %v, and the twin %v", got, want)
	}
	if want == nil {
		m.spooled = slices.DeleteFunc(m.spooled, func(r Ref) bool { return slices.Contains(named, r) })
	}
	return want == nil
}

func (m *spoolModel) Spool(t *rapid.T) {
	if refs := drawRefs(t); m.commit(t, refs, func() []Record { return []Record{spooled(refs...)} }) {
		m.spooled = append(m.spooled, refs...)
	}
}

func (m *spoolModel) Finish(t *rapid.T) {
	refs := drawRefs(t)
	m.commit(t, refs, func() []Record { return []Record{finished(call.Cancelled, refs...)} })
}

func (m *spoolModel) SpoolAndFinishAtOnce(t *rapid.T) {
	refs := drawRefs(t)
	if m.commit(t, refs, func() []Record { return []Record{spooled(refs...), finished(call.Rejected, refs[0])} }) {
		m.spooled = append(m.spooled, refs[1:]...)
	}
}

func (m *spoolModel) SignAndRelease(t *rapid.T) {
	m.slots++
	refs, slot := drawRefs(t)[:1], lane.Slot{Lane: m.slots}
	m.commit(t, refs, func() []Record { return []Record{signed(slot, refs...), settled(slot, Exception{})} })
}

func (m *spoolModel) Take(t *rapid.T) {
	limit := rapid.IntRange(1, 3).Draw(t, "limit")
	turns, err := m.j.Spool().OrderedTurns(background, limit)
	if rapid.Bool().Draw(t, "unordered") {
		turns, err = m.j.Spool().Turns(background, rapid.Uint64Range(0, 30).Draw(t, "from"), limit)
	}
	ok(m.t, err)
	keys := keysIn(turns)
	for _, key := range keys {
		at := slices.IndexFunc(m.spooled, func(r Ref) bool { return r.Key == key })
		if order := m.spooled[at].Order; order != "" && slices.ContainsFunc(m.spooled[:at], func(r Ref) bool { return r.Order == order }) {
			t.Fatalf("%v overtook a call of its order key", key)
		}
		m.spooled = slices.Delete(m.spooled, at, at+1)
	}
	mustCommit(m.t, m.j, Record{Taken: keys})
	if _, err := m.j.Commit(background, Record{Taken: keys}); len(keys) > 0 && !errors.As(err, new(*NotSpooledError)) {
		t.Fatalf("taking them twice: %v", err)
	}
}

func (m *spoolModel) Compact(*rapid.T) { compact(m.t, m.j) }

// CompactSlowly has a commit come between a snapshot and its storing.
func (m *spoolModel) CompactSlowly(t *rapid.T) {
	c := m.j.beginCompaction()
	m.Finish(t)
	ok(m.t, m.j.writeCompaction(c))
	m.j.endCompaction(c)
}

func (m *spoolModel) Sweep(*rapid.T) {
	_, err := m.j.Prune(background, time.Time{})
	ok(m.t, err)
}

func (m *spoolModel) Reopen(*rapid.T) {
	ok(m.t, m.j.Close())
	m.j = mustOpen(m.t, m.options)
}

// visible is what no reader should see differently for a spooled call.
func visible(t testing.TB, j *Journal) string {
	var ids []string
	for _, r := range numberedRefs(0, 24, "") {
		ids = append(ids, r.ID)
	}
	var lines []string
	for source, entries := range [][]Entry{slices.Concat(lookup(t, j, ids...)...), find(t, j, Filter{})} {
		for _, e := range entries {
			lines = append(lines, fmt.Sprintln(source, e.Ref, e.Status, e.Serial, e.Request, asJSON(t, e.Call), asJSON(t, e.Payment)))
		}
	}
	slices.Sort(lines)
	return fmt.Sprint(lines, j.Counts(), j.Used("", call.Native, endOfTime), j.Used(modelScope.Key, call.Native, endOfTime))
}

func (m *spoolModel) Check(t *rapid.T) {
	reader, err := Open(background, readOnly(m.options))
	ok(m.t, err)
	defer reader.Close()
	orders := map[string]bool{}
	for _, r := range m.spooled {
		if r.Order != "" {
			orders[r.Order] = true
		}
	}
	for _, j := range []*Journal{m.j, reader} {
		if got, want := visible(m.t, j), visible(m.t, m.twin); got != want {
			t.Fatalf("got %s\nwant %s", got, want)
		}
		var listed []Ref
		for page, err := range j.Spool().Pages(background) {
			ok(m.t, err)
			for _, entry := range page {
				listed = append(listed, entry.Ref)
			}
		}
		inUse, err := j.SpooledOrders(background, []string{"first", "second"})
		ok(m.t, err)
		if !slices.Equal(listed, m.spooled) || j.Spool().Calls != len(listed) || !maps.Equal(inUse, orders) {
			t.Fatalf("the spool has %v under %v, want %v", listed, inUse, m.spooled)
		}
	}
}

func TestASpooledCallIsPendingLikeAnyOther(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(rt *rapid.T) {
		m := &spoolModel{t: t, options: onSimulatedDisk(t), twin: mustOpen(t, onSimulatedDisk(t))}
		m.j = mustOpen(t, m.options)
		rt.Repeat(rapid.StateMachineActions(m))
	})
}

func TestRequestsLeaveTheSpoolInTurnAndKeysInOrder(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		j := mustOpen(t, options)
		mustCommit(t, j, spooled(numberedRefs(0, 2000, "")...), spooled(numberedRefs(2000, SmallRequest, "key")...),
			spooled(numberedRefs(3000, SmallRequest, "")...), spooled(numberedRefs(4000, 1, "key")...), spooled(numberedRefs(4001, 1, "other")...))
		mustCommit(t, j, finished(call.Cancelled, numberedRefs(4000, 1, "key")...))
		inMemoryAndArchived(t, j, options, func(j *Journal) {
			turns, err := j.Spool().Turns(background, 0, callsPerTurn+1)
			ok(t, err)
			equal(t, "the second turn", keysIn(turns)[callsPerTurn].ID, "3000")
			turns, err = j.Spool().Turns(background, turns[0].Next, callsPerTurn+1)
			ok(t, err)
			equal(t, "a round from the second", keysIn(turns)[0].ID+" "+keysIn(turns)[callsPerTurn].ID, "3000 0")
			turns, err = j.Spool().OrderedTurns(background, 1000)
			ok(t, err)
			equal(t, "after all of an earlier request", keysIn(turns)[SmallRequest].ID, "4001")

			inUse, err := j.SpooledOrders(background, []string{"key", "other", "none"})
			ok(t, err)
			equal(t, "order keys", fmt.Sprint(inUse), "map[key:true other:true]")
			places, err := j.Spool().PlacesOf(background, "key")
			ok(t, err)
			calls, err := j.Spool().At(background, places)
			ok(t, err)
			equal(t, "a key's calls", fmt.Sprint(len(calls), " ", calls[0].ID), fmt.Sprint(SmallRequest, " 2000"))
			equal(t, "pending", len(find(t, j, Filter{Status: new(call.Pending)})), 2001+2*SmallRequest)
		})
		equal(t, "calls in memory", len(j.state.calls.durable), 0)
	})
}

func TestRowsOutliveTheirCallsForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		j, refs := mustOpen(t, onSimulatedDisk(t)), numberedRefs(0, 4, "")
		wantFirstRow := func(after time.Duration, want uint64) {
			t.Helper()
			time.Sleep(after)
			compact(t, j)
			first, _, err := j.store.Archive().SpoolBounds(background)
			ok(t, err)
			equal(t, "the first row", first, want)
		}
		mustCommit(t, j, spooled(refs...))
		wantFirstRow(0, 1)
		mustCommit(t, j, finished(call.Cancelled, refs[0], refs[2]), Record{Taken: []Key{refs[1].Key}})
		wantFirstRow(sweepAfter, 1)
		wantFirstRow(sweepAfter-time.Second, 1)
		wantFirstRow(time.Second, 2)
		mustCommit(t, j, finished(call.Cancelled, refs[1], refs[3]))
		wantFirstRow(sweepAfter, 2)
		wantFirstRow(sweepAfter, 4)
	})
}

func TestAnOlderLogForgetsOnlyTheSpooledCallsThatWereSwept(t *testing.T) {
	t.Parallel()
	options, refs := onFile(t), numberedRefs(0, 5, "")
	j := mustOpen(t, options)
	mustCommit(t, j, spooled(refs...))
	compact(t, j)
	older := contents(t, options.path())
	mustCommit(t, j, finished(call.Cancelled, refs[0], refs[1], refs[3]))
	_, err := j.Prune(background, time.Time{})
	ok(t, err)
	ok(t, j.Close())

	overwrite(t, options.path(), older)
	for _, options := range []Options{readOnly(options), options} {
		j = mustOpen(t, options)
		equal(t, "waiting", fmt.Sprint(j.Counts().Waiting, len(find(t, j, Filter{})), j.Used("", call.Native, noon)), "3 3 3")
	}
	mustCommit(t, j, spooled(refs[0]), finished(call.Cancelled, refs[2]))
	want := describe(t, j)
	ok(t, j.Close())
	equal(t, "reopened", describe(t, mustOpen(t, options)), want)
}

func TestADatabaseThatLacksSpooledCallsIsRefused(t *testing.T) {
	t.Parallel()
	options := onFile(t)
	spoolMore := func(options Options, first int) {
		j := mustOpen(t, options)
		mustCommit(t, j, spooled(numberedRefs(first, 2, "")...))
		compact(t, j)
		ok(t, j.Close())
	}
	spoolMore(options, 0)
	older, other, lost := copyOf(t, options), copyOf(t, options), copyOf(t, options)
	spoolMore(options, 2)
	spoolMore(other, 4)
	ok(t, os.Remove(databasePath(lost.path())))
	for phrase, restored := range map[string]Options{"lacks waiting call 3": older, "not the one that this log wrote": other, "no such file": lost} {
		overwrite(t, restored.path(), contents(t, options.path()))
		_, err := Open(background, restored)
		fails(t, err, ErrUnusable, phrase)
	}
}

func TestADamagedSpooledCallIsNotHandedOut(t *testing.T) {
	t.Parallel()
	options, record := onFile(t), spooled(ref("a"))
	record.Accepted[0].Call.Steps[0].Value = big.NewInt(123456789)
	j := mustOpen(t, options)
	mustCommit(t, j, record)
	compact(t, j)
	ok(t, j.Close())
	overwrite(t, databasePath(options.path()), bytes.ReplaceAll(contents(t, databasePath(options.path())), []byte("123456789"), []byte("923456789")))
	_, err := Open(background, options)
	fails(t, err, ErrUnusable, "waiting call 1 is damaged")
}

package journal

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/lane"
)

func TestStateSurvivesCompactionAndReopening(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		reader := mustOpen(t, readOnly(options))
		equal(t, "a journal that does not exist", reader.Counts(), Counts{})
		j := mustOpen(t, options)
		populate(t, j)
		equal(t, "counts", j.Counts(), Counts{Runs: 1, Operations: 2, Signed: 2, Waiting: 10, Unknown: 2, Outcomes: 8})
		state := j.State()
		equal(t, "released call's transaction", state.Waiting[0].Placement.Tx, common.Hash{8})
		equal(t, "carried call's body", state.Carried[1].Call.ID, "carried")
		equal(t, "sequence", state.Sequences[1], 3)
		equal(t, "spent", [2]int64{j.Spent(common.Address{2}).Int64(), j.Spent(common.Address{9}).Int64()}, [2]int64{-2, 0})
		equal(t, "relayers with transactions", len(state.Transactions), 1)
		ran, err := j.LastRan(background, []string{"first", "second", "other"})
		ok(t, err)
		equal(t, "last ran", [3]uint64(ran), [3]uint64{8, math.MaxUint64, 0})

		refreshed := func() {
			ok(t, reader.Refresh(background))
			equal(t, "beside the writer", describe(t, reader), describe(t, j))
		}
		refreshed()
		mustCommit(t, j, finished(call.Expired, ref("waiting")))
		refreshed()
		want := describe(t, j)
		for _, step := range []func(){func() {}, func() { compact(t, j) }} {
			step()
			refreshed()
			ok(t, j.Close())
			j = mustOpen(t, options)
			equal(t, "reopened", describe(t, j), want)
		}
		_, err = reader.Commit(background, accepted(ref("x")))
		fails(t, err, ErrReadOnly, "")
	})
}

func TestRefusedCommitChangesNothing(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		j := mustOpen(t, options)
		populate(t, j)
		want, free, busy := describe(t, j), lane.Slot{Lane: 50}, lane.Slot{Lane: 2}
		for phrase, record := range map[string]Record{
			`"paid" in batch "" is already succeeded`: signed(free, ref("paid")),
			"already succeeded":                       finished(call.Cancelled, ref("paid")),
			"is already succeeded":                    accepted(ref("paid")),
			"already unknown":                         signed(free, ref("unknown")),
			`"carried" in batch "" is already`:        signed(free, ref("carried")),
			`"carried"`:                               finished(call.Cancelled, ref("carried")),
			`"waiting"`:                               signed(free, ref("waiting")), // with other content
			`"twice"`:                                 accepted(ref("twice"), ref("twice")),
			"has an operation already":                signed(busy, ref("new")),
			"no operation to settle":                  settled(lane.Slot{Lane: 2, Sequence: 1}),
			"out of order or range":                   settled(busy, Exception{Position: 1}),
			"another empty operation":                 {Voided: &Voided{Lane: 2}},
			"not UTF-8":                               accepted(ref("\xff")),
			"without an outcome":                      finished(call.Pending, ref("new")),
			"not above":                               {RunStarted: &Run{ID: 1}},
			"nonce 2 after 3":                         {Sent: &Transaction{Relayer: common.Address{2}, Nonce: 2}},
			"2 fields":                                {RunEnded: 2, Mined: &Mined{}},
		} {
			_, err := j.Commit(background, finished(call.Unknown, ref("innocent")), record)
			fails(t, err, ErrInvalid, phrase)
			equal(t, phrase, describe(t, j), want)
		}
		ok(t, j.Close())
		equal(t, "reopened", describe(t, mustOpen(t, options)), want)
	})
}

func TestRacingRequestsAreAcceptedOnce(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		options.CompactAfter = 2000
		j := mustOpen(t, options)
		const ids = 60
		var wins atomic.Int32
		var clients sync.WaitGroup
		for range 8 {
			clients.Go(func() {
				for i := range ids {
					r := ref(strconv.Itoa(i))
					_, err := j.Commit(background, accepted(r))
					if _, lost := errors.AsType[*ConflictError](err); lost {
						if found, _ := j.Lookup(background, []string{r.ID}); len(found) != 1 || len(found[0]) != 1 {
							t.Errorf("the loser cannot see the winner of %s", r.ID)
						}
						continue
					}
					wins.Add(1)
					slot := lane.Slot{Lane: uint64(i + 1)}
					if _, next := j.Commit(background, signed(slot, r), settled(slot)); err != nil || next != nil {
						t.Error(err, next)
					}
				}
			})
		}
		clients.Wait()
		equal(t, "accepted", wins.Load(), ids)
		equal(t, "counts", j.Counts(), Counts{Outcomes: ids})
	})
}

func TestPendingHidesAnOlderOutcome(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		j := mustOpen(t, options)
		row, slot := ref("row"), lane.Slot{Lane: 1}
		row.Run = 1
		mustCommit(t, j, Record{RunStarted: &Run{ID: 1}}, finished(call.Rejected, row))
		compact(t, j)
		mustCommit(t, j, signed(slot, row))
		equal(t, "status", lookup(t, j, "row")[0][0].Status, call.Pending)
		ended := mustCommit(t, j, settled(slot, Exception{}), Record{RunEnded: 1})
		equal(t, "released at its run's end", ended[0].Status, call.Cancelled)
		compact(t, j)
		found := lookup(t, j, "row", "row", "none")
		equal(t, "entries", fmt.Sprint(len(found[0]), found[1][0].Serial, len(found[2])), "1 2 0")
	})
}

func TestPruneKeepsUnknownCallsAndSerials(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		j := mustOpen(t, options)
		populate(t, j)
		_, err := j.Prune(background, endOfTime)
		if refusal, refused := errors.AsType[*UnfinishedRunError](err); !refused || refusal.Run != 2 {
			t.Fatalf("got %v, want a refusal for run 2", err)
		}
		mustCommit(t, j, Record{RunEnded: 2})
		time.Sleep(time.Millisecond)
		retried := mustCommit(t, j, finished(call.Succeeded, ref("reverted")))[0]
		calls, err := j.Prune(background, retried.Time)
		ok(t, err)
		equal(t, "calls forgotten", calls, 5)
		ok(t, j.Close())
		j = mustOpen(t, options)
		found := lookup(t, j, "paid", "unknown", "reverted")
		equal(t, "entries", fmt.Sprint(len(found[0]), len(found[1]), len(found[2])), "0 2 1")
		equal(t, "outcomes", j.Counts().Outcomes, 3)
		equal(t, "next serial", mustCommit(t, j, finished(call.Rejected, ref("paid")))[0].Serial, 10)
	})
}

func TestADevelopmentNodeHasAJournalOfItsOwn(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		options.Path = options.StateDir + "/chosen"
		fork := options
		fork.Instance = "../fork"
		populate(t, mustOpen(t, fork))
		equal(t, "the real chain's journal", mustOpen(t, options).Counts(), Counts{})
	})
}

func TestOneWriterAtATime(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		options.Command = "lanes first"
		first := mustOpen(t, options)
		_, err := Open(background, options)
		fails(t, err, ErrLocked, "lanes first")

		options.Standby = true
		brief, cancel := context.WithTimeout(background, 250*time.Millisecond)
		defer cancel()
		_, err = Open(brief, options)
		fails(t, err, context.DeadlineExceeded, "")
		mustCommit(t, first, accepted(ref("a")))
		time.AfterFunc(150*time.Millisecond, func() { _ = first.Close() })
		equal(t, "the standby's view", mustOpen(t, options).Counts().Waiting, 1)
		fails(t, first.Held(), ErrClosed, "")
	})
}

func TestEffectsAreFoundByContent(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		j := mustOpen(t, options)
		row := func(id string) Ref { return Ref{Key: Key{ID: id}, Run: 1, Content: call.Digest{1}} }
		want := func(ids string) {
			t.Helper()
			found, err := j.ByContent(background, []call.Digest{{2}, {1}})
			ok(t, err)
			var got []string
			for _, entry := range found[1] {
				got = append(got, entry.ID)
			}
			slices.Sort(got)
			equal(t, "effects", strings.Join(got, " "), ids)
			equal(t, "effects of another content", len(found[0]), 0)
		}
		slot := lane.Slot{Lane: 1}
		mustCommit(t, j, finished(call.Succeeded, row("paid"), row("twin"), ref("served")), finished(call.Reverted, row("reverted")),
			finished(call.Unknown, row("unknown"), row("resolved")), signed(slot, row("signed")))
		want("paid resolved signed twin unknown")
		compact(t, j)
		want("paid resolved signed twin unknown")
		mustCommit(t, j, finished(call.Reverted, row("resolved")), settled(slot, Exception{Status: call.Pending}))
		want("paid twin unknown")
		_, err := j.Prune(background, endOfTime)
		ok(t, err)
		want("unknown")
	})
}

func TestMoveThereAndBack(t *testing.T) {
	t.Parallel()
	database := onPostgres(t)
	file := database
	file.Database = nil
	j := mustOpen(t, file)
	populate(t, j)
	want := describe(t, j)
	ok(t, j.Close())
	for _, way := range [][2]Options{{file, database}, {database, file}, {file, database}} {
		_, err := Move(background, way[0], way[1])
		ok(t, err)
		_, err = Open(background, way[0])
		fails(t, err, ErrUnusable, "was moved")
		_, err = Move(background, way[0], way[1])
		fails(t, err, ErrUnusable, "was moved")
		j = mustOpen(t, way[1])
		equal(t, "moved", describe(t, j), want)
		ok(t, j.Close())
	}
	file.StateDir = t.TempDir()
	_, err := Move(background, file, database)
	fails(t, err, ErrUnusable, "cannot be merged")
	_, err = Move(background, file, Options{Identity: file.Identity, StateDir: t.TempDir()})
	fails(t, err, ErrUnusable, "nothing to move")
}

func TestAShorterJournalCanMoveWhereALongerOneWas(t *testing.T) {
	t.Parallel()
	away := onPostgres(t)
	home, other := away, away
	home.Database, other.Database, other.StateDir = nil, nil, t.TempDir()
	longer, shorter := mustOpen(t, home), mustOpen(t, other)
	mustCommit(t, longer, finished(call.Succeeded, ref("a"), ref("b")))
	mustCommit(t, shorter, finished(call.Succeeded, ref("c")))
	ok(t, errors.Join(longer.Close(), shorter.Close()))
	for _, way := range [][2]Options{{home, away}, {other, home}} {
		_, err := Move(background, way[0], way[1])
		ok(t, err)
	}
	equal(t, "outcomes", mustOpen(t, home).Counts().Outcomes, 1)
}

func TestClosedJournalNeverSaysThatACallIsNew(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		j := mustOpen(t, options)
		populate(t, j)
		ok(t, j.Close())
		_, lookupErr := j.Lookup(background, []string{"paid"})
		_, outcomesErr := j.Outcomes(background, 0, 1)
		if lookupErr == nil || outcomesErr == nil {
			t.Fatalf("got %v and %v", lookupErr, outcomesErr)
		}
	})
}

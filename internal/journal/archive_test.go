package journal

import (
	"fmt"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/lane"
)

func outcomeOf(key Key, status call.Status) Entry {
	return Entry{Ref: Ref{Key: key, Run: 1, Content: call.Digest{1}}, Result: call.Result{Status: status}}
}

func recoveredAs(key Key, status call.Status) Entry {
	entry := outcomeOf(key, status)
	entry.Run, entry.Recovered = NoRun, true
	return entry
}

func revised(entries ...Entry) Record { return Record{Revised: &Revised{Entries: entries}} }

func placeholders(key Key) Key {
	return Key{call.TagOf(key.ID).Placeholder(), call.TagOf(key.Batch).Placeholder()}
}

// listed renders entries as "batch/id status".
func listed(entries []Entry) string {
	var parts []string
	for _, e := range entries {
		parts = append(parts, fmt.Sprintf("%s/%s %v", e.Batch, e.ID, e.Status))
	}
	return strings.Join(parts, ", ")
}

func find(t testing.TB, j *Journal, filter Filter) (entries []Entry) {
	t.Helper()
	for entry, err := range j.Find(background, filter) {
		ok(t, err)
		entries = append(entries, entry)
	}
	return entries
}

func byContent(t testing.TB, j *Journal, content call.Digest) []Entry {
	t.Helper()
	found, err := j.ByContent(background, []call.Digest{content})
	ok(t, err)
	return found[0]
}

// inMemoryAndArchived runs a check on the writer, on a reader that replays the log, and after a compaction.
func inMemoryAndArchived(t *testing.T, j *Journal, options Options, check func(*Journal)) {
	t.Helper()
	check(j)
	check(mustOpen(t, readOnly(options)))
	compact(t, j)
	check(j)
	check(mustOpen(t, readOnly(options)))
}

func TestEveryFieldIsArchived(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		huge := new(big.Int).Lsh(common.Big1, 255)
		full := Entry{
			Ref: Ref{Key: Key{"nul\x00é", "b\x00"}, Run: 3, Content: call.Digest{9, 15: 1}, Order: "o", Notes: call.NotesOf([]string{"Name"}, "Zoë\x00")},
			Result: call.Result{Cost: &call.Cost{Gas: 11, Fee: big.NewInt(12)}, Status: call.Unknown, Reason: "why\x00", Effects: traced, Placement: &call.Placement{
				Lane: 1<<64 - 1, Sequence: 2, OpHash: common.Hash{3}, Tx: common.Hash{4}, Block: 5, BlockHash: common.Hash{6}, BlockTime: 7, After: 8,
			}},
			Request: 4, Recovered: true, Forgotten: true,
			Payment: &call.Transfer{Standard: call.ERC1155, Token: common.Address{1}, To: common.Address{2}, From: common.Address{3}, ID: new(big.Int), Amount: huge},
		}
		coins := outcomeOf(Key{ID: "coins"}, call.Succeeded)
		coins.Payment, coins.Cost, coins.Placement = &call.Transfer{Standard: call.Coin, Amount: new(big.Int)}, &call.Cost{Fee: new(big.Int)}, &call.Placement{}
		j := mustOpen(t, options)
		want := asJSON(t, mustCommit(t, j, Record{Finished: []Entry{full, coins, outcomeOf(Key{ID: "bare"}, call.Rejected)}}))
		inMemoryAndArchived(t, j, options, func(j *Journal) {
			outcomes, err := j.Outcomes(background, 0, 9)
			ok(t, err)
			equal(t, "outcomes", asJSON(t, outcomes), want)
		})
	})
}

func TestPlaceholdersAndRealNamesAreOneCall(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		j := mustOpen(t, options)
		for _, archiveBetween := range []bool{false, true} {
			named, unnamed := Key{fmt.Sprint("named ", archiveBetween), "may"}, Key{fmt.Sprint("unnamed ", archiveBetween), "may"}
			mustCommit(t, j, revised(outcomeOf(named, call.Unknown), recoveredAs(placeholders(unnamed), call.Unknown)))
			if archiveBetween {
				compact(t, j)
			}
			equal(t, "under the id", lookup(t, j, unnamed.ID)[0][0].Key, Key{unnamed.ID, placeholders(unnamed).Batch})
			_, err := j.Commit(background, signed(lane.Slot{Lane: 1}, Ref{Key: unnamed}))
			fails(t, err, ErrInvalid, "already unknown")
			later := mustCommit(t, j, revised(recoveredAs(placeholders(named), call.Succeeded), outcomeOf(unnamed, call.Reverted)))
			equal(t, "the names that are kept", later[0].Key, named)
			inMemoryAndArchived(t, j, options, func(j *Journal) {
				found := lookup(t, j, named.ID, placeholders(unnamed).ID)
				equal(t, "real names first", listed(found[0]), "may/"+named.ID+" succeeded")
				equal(t, "placeholders first", listed(found[1]), "may/"+unnamed.ID+" reverted")
				equal(t, "unknown calls", len(j.Unknown()), 0)
			})
		}
		equal(t, "calls", len(find(t, j, Filter{Batch: new("may")})), 4)
	})
}

func TestIDsWithOneIndexKeyAreToldApart(t *testing.T) {
	var first, second string
	for seen := map[int64]string{}; first == ""; {
		second = fmt.Sprint("id-", len(seen))
		key := tagKey(call.TagOf(second))
		first, seen[key] = seen[key], second
	}
	onEachStore(t, func(t *testing.T, options Options) {
		j := mustOpen(t, options)
		mustCommit(t, j, finished(call.Succeeded, ref(first)))
		compact(t, j)
		found := lookup(t, j, second, first)
		equal(t, "entries", listed(found[0])+listed(found[1]), "/"+first+" succeeded")
		mustCommit(t, j, accepted(ref(second)))
	})
}

func TestNoticesAndForgottenCallsAreNoEntries(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		j, slot := mustOpen(t, options), lane.Slot{Lane: 1}
		undone, rewound := outcomeOf(Key{ID: "undone"}, call.Succeeded), outcomeOf(Key{ID: "rewound"}, call.Succeeded)
		sign, settle := signed(slot, undone.Ref), settled(slot)
		sign.Signed.Op.CallData, settle.Settled.Unsafe = packOf(&call.Call{Steps: []call.Step{{To: common.Address{2}}}}), true
		mustCommit(t, j, sign, settle, revised(rewound))
		compact(t, j)
		rewound.Status, rewound.Forgotten = call.Rejected, true
		mustCommit(t, j, Record{Undone: sign.Signed}, revised(rewound))
		inMemoryAndArchived(t, j, options, func(j *Journal) {
			found := lookup(t, j, "undone", "rewound")
			for _, entries := range [][]Entry{append(found[0], found[1]...), find(t, j, Filter{}), byContent(t, j, call.Digest{1})} {
				equal(t, "entries", listed(entries), "/undone pending")
				equal(t, "serial", entries[0].Serial, 0)
			}
			outcomes, err := j.Outcomes(background, 2, 9)
			ok(t, err)
			equal(t, "outcomes", listed(outcomes), "/undone pending, /rewound rejected")
		})
		mustCommit(t, j, settled(slot, Exception{Status: call.Reverted}), accepted(rewound.Ref))
		inMemoryAndArchived(t, j, options, func(j *Journal) {
			equal(t, "by content", listed(byContent(t, j, call.Digest{1})), "")
			equal(t, "entries", listed(find(t, j, Filter{})), "/undone reverted, /rewound pending")
		})
	})
}

func TestRehearsalWritesNothing(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		j := mustOpen(t, options)
		populate(t, j)
		before := describe(t, j)
		options.CompactAfter = 1
		rehearsal := mustOpen(t, readOnly(options))
		rehearsal.Rehearse()
		_, err := rehearsal.Commit(background, accepted(ref("paid")))
		fails(t, err, ErrInvalid, "already succeeded")
		added := mustCommit(t, rehearsal, revised(recoveredAs(Key{ID: "new"}, call.Succeeded)))
		ok(t, rehearsal.Name(background, []Naming{{Serial: added[0].Serial, Key: Key{ID: "other"}}}))
		ok(t, rehearsal.Refresh(background))
		equal(t, "rehearsed", listed(lookup(t, rehearsal, "new")[0]), "/new succeeded")
		ok(t, rehearsal.Close())
		equal(t, "stored", describe(t, mustOpen(t, readOnly(options))), before)
	})
}

func TestNameRenamesEveryOutcomeOfACall(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		j := mustOpen(t, options)
		madeUp := func(id string, status call.Status) Entry { return recoveredAs(Key{id, UntaggedBatch}, status) }
		mustCommit(t, j, revised(outcomeOf(Key{"a", "may"}, call.Unknown), madeUp("1", call.Unknown), madeUp("2", call.Unknown)))
		compact(t, j)
		mustCommit(t, j, revised(madeUp("1", call.Succeeded)))
		fails(t, j.Name(background, []Naming{{Serial: 1, Key: Key{ID: "x"}}}), ErrInvalid, "not that of a recovered call")
		for range 2 {
			ok(t, j.Name(background, []Naming{{Serial: 4, Key: Key{"a", "may"}}, {Serial: 3, Key: Key{"b", "may"}}}))
		}
		inMemoryAndArchived(t, j, options, func(j *Journal) {
			for _, filter := range []Filter{{}, {Batch: new("may")}} {
				equal(t, "entries", listed(find(t, j, filter)), "may/b unknown, may/a succeeded")
			}
			equal(t, "unknown", fmt.Sprint(j.Unknown()), "[{b may}]")
			equal(t, "under the old id", len(lookup(t, j, "1")[0]), 0)
		})
	})
}

func TestFindFilters(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		j, ann, bob, token := mustOpen(t, options), common.Address{1}, common.Address{2}, common.Address{3}
		day := func(n int) time.Time { return time.Date(2020, 1, n, 0, 0, 0, 0, time.UTC) }
		paid := func(key Key, status call.Status, to, asset common.Address, on int) Entry {
			entry := outcomeOf(key, status)
			entry.Payment = &call.Transfer{To: to, Token: asset, Amount: common.Big1}
			entry.Placement = &call.Placement{BlockTime: uint64(day(on).Unix())}
			return entry
		}
		waiting := accepted(ref("e"))
		waiting.Accepted[0].Call.Steps[0] = call.Step{To: ann, Value: common.Big1}
		mustCommit(t, j, waiting, Record{Finished: []Entry{
			paid(Key{"a", "may"}, call.Reverted, ann, token, 1), paid(Key{"b", "may"}, call.Succeeded, bob, token, 3),
			paid(Key{ID: "c"}, call.Reverted, ann, common.Address{}, 2), paid(Key{"a", "may"}, call.Succeeded, ann, token, 4),
			outcomeOf(Key{"d", placeholders(Key{Batch: "may"}).Batch}, call.Rejected),
		}})
		inMemoryAndArchived(t, j, options, func(j *Journal) {
			for want, filter := range map[string]Filter{
				"bcade": {}, "cae": {Recipient: &ann}, "ba": {Asset: &token}, "bad": {Batch: new("may")}, "ce": {Batch: new("")},
				"c": {Status: new(call.Reverted)}, "e": {Status: new(call.Pending)}, "bc": {Since: day(2), Until: day(4)},
				"ade": {Since: day(4)}, "": {Until: day(2)}, "a": {Recipient: &ann, Batch: new("may")},
			} {
				var got strings.Builder
				for _, entry := range find(t, j, filter) {
					got.WriteString(entry.ID)
				}
				equal(t, "calls", got.String(), want)
			}
		})
	})
}

func TestBatchesAreListedLatestFirst(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		j := mustOpen(t, options)
		var outcomes []Entry
		for i, batch := range []string{"may", "june", "", TopUpBatch, "may", placeholders(Key{Batch: "april"}).Batch, "july"} {
			outcomes = append(outcomes, outcomeOf(Key{fmt.Sprint(i), batch}, call.Succeeded))
		}
		mustCommit(t, j, Record{Finished: outcomes})
		inMemoryAndArchived(t, j, options, func(j *Journal) {
			names, err := j.Batches(t.Context())
			equal(t, "batches", fmt.Sprint(names, err), "[july may june] <nil>")
		})
	})
}

func TestManyOutcomesAreReadInPages(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		j, refs := mustOpen(t, options), make([]Ref, pageSize+100)
		for i := range refs {
			refs[i] = row(i)
		}
		mustCommit(t, j, finished(call.Succeeded, refs...))
		compact(t, j)
		equal(t, "calls", len(find(t, j, Filter{})), len(refs))
		equal(t, "by content", listed(byContent(t, j, refs[7].Content)), "/"+refs[7].ID+" succeeded")
		outcomes, err := j.Outcomes(background, 10, pageSize+1)
		ok(t, err)
		equal(t, "the last of those asked for", outcomes[len(outcomes)-1].Serial, 10+pageSize+1)
		calls, err := j.Prune(background, endOfTime)
		ok(t, err)
		equal(t, "pruned", calls, len(refs))
	})
}

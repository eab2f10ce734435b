package journal

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/lane"
)

// costs lists what Find yields, each with its fee. Overhead is in brackets.
func costs(t *testing.T, j *Journal, filter Filter) string {
	t.Helper()
	var found []string
	filter.Overhead = true
	for entry, err := range j.Find(background, filter) {
		ok(t, err)
		text := entry.ID
		if entry.Cost != nil {
			text += fmt.Sprint(":", entry.Cost.Fee)
		}
		if entry.Overhead {
			text = "(" + text + ")"
		}
		found = append(found, text)
	}
	return strings.Join(found, " ")
}

// landed signs and settles an operation of payments, in a block that is not safe.
func landed(onLane uint64, fee int64, refs []Ref, exceptions ...Exception) []Record {
	slot := lane.Slot{Lane: onLane}
	operation, end := signed(slot, refs...), settled(slot, exceptions...)
	var calls []*call.Call
	for range refs {
		calls = append(calls, &call.Call{Steps: []call.Step{{To: common.Address{9}, Value: common.Big1}}})
	}
	operation.Signed.Op.CallData, end.Settled.Fee, end.Settled.Unsafe = packOf(calls...), big.NewInt(fee), true
	return []Record{operation, end}
}

func TestEveryFeeCountsOnce(t *testing.T) {
	a, b, c := ref("a"), ref("b"), ref("c")
	undoLast := func(t *testing.T, j *Journal) {
		unsafe := j.OnChain().Unsafe
		operation, err := j.Reopen(background, unsafe[len(unsafe)-1])
		ok(t, err)
		mustCommit(t, j, Record{Undone: &operation})
	}
	commit := func(records ...Record) func(*testing.T, *Journal) {
		return func(t *testing.T, j *Journal) { mustCommit(t, j, records...) }
	}
	onEachStore(t, func(t *testing.T, options Options) {
		j := mustOpen(t, options)
		for i, step := range []struct {
			do   func(*testing.T, *Journal)
			want string
		}{
			{commit(landed(1, 100, []Ref{a, b, c}, Exception{1, call.Reverted, ""}, Exception{2, call.Unknown, ""})...), "a:34 b:33 c:33"},
			{func(t *testing.T, j *Journal) {
				resolved := lookup(t, j, "c")[0][0]
				resolved.Status = call.Succeeded
				mustCommit(t, j, Record{Finished: []Entry{resolved}})
			}, "a:34 b:33 c:33"},
			{commit(landed(2, 7, []Ref{b}, Exception{Position: 0})...), "a:34 (b:33) c:33 (lanes:slot-2-0:7) b"},
			{undoLast, "a:34 (b:33) c:33 b"},
			{commit(landed(2, 8, []Ref{b})[1]), "a:34 (b:33) c:33 b:8"},
			{undoLast, "a:34 (b:33) c:33 b"},
			{commit(landed(2, 9, []Ref{b})[1]), "a:34 (b:33) c:33 b:9"},
			{commit(Record{Revised: &Revised{Placement: call.Placement{Lane: 3}, Fee: big.NewInt(5)}}), "a:34 (b:33) c:33 b:9 (lanes:slot-3-0:5)"},
			{commit(Record{Revised: &Revised{Placement: call.Placement{Lane: 3}, Entries: []Entry{{Ref: ref("lanes:slot-3-0"), Overhead: true}}}}), "a:34 (b:33) c:33 b:9"},
		} {
			step.do(t, j)
			equal(t, fmt.Sprint("in memory, after step ", i), costs(t, j, Filter{}), step.want)
			if i%2 == 1 {
				compact(t, j)
			}
			equal(t, fmt.Sprint("to a reader, after step ", i), costs(t, mustOpen(t, readOnly(options)), Filter{}), step.want)
		}
		equal(t, "by status", costs(t, j, Filter{Status: new(call.Reverted)}), "")
	})
}

func TestALongQueryFindsTheCallsThatWereTriedAgain(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		refs := make([]Ref, pageSize+3)
		for i := range refs {
			refs[i] = Ref{Key: Key{fmt.Sprint(i), "may"}}
		}
		j := mustOpen(t, options)
		mustCommit(t, j, finished(call.Rejected, refs...), finished(call.Succeeded, refs[pageSize]))
		compact(t, j)
		mustCommit(t, j, finished(call.Succeeded, refs[pageSize+1]), accepted(refs[pageSize+2]))
		for _, filter := range []Filter{{}, {Batch: new("may")}} {
			equal(t, "calls", len(strings.Fields(costs(t, j, filter))), len(refs))
		}
	})
}

package journal

import (
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/lane"
)

var cappedToken = common.Address{4}

func tokenCall(token common.Address, function string, amount int64) *call.Call {
	selector := call.Selector(function + "(address,uint256)")
	return &call.Call{Steps: []call.Step{{To: token, Data: slices.Concat(selector[:], make([]byte, 32), common.BigToHash(big.NewInt(amount)).Bytes())}}}
}

func spending(r Ref, status call.Status, c *call.Call) Entry {
	entry := Entry{Ref: r, Result: call.Result{Status: status}}
	if c != nil {
		entry.SetAmounts(c)
	}
	return entry
}

// wantUsed checks the writer, and a reader that replays the log.
func wantUsed(t *testing.T, j *Journal, what string, asset common.Address, want int64) {
	t.Helper()
	equal(t, what, j.Used("", asset, time.Now()).Int64(), want)
	equal(t, what+", to a reader", mustOpen(t, readOnly(j.options)).Used("", asset, time.Now()).Int64(), want)
}

func TestChargesRollOff(t *testing.T) {
	j := mustOpen(t, onSimulatedDisk(t))
	var records []Record
	for minutes := 0; minutes <= 3*24*60; minutes += 10 {
		records = append(records, Record{Charged: &Charged{cappedToken, big.NewInt(1), noon.Add(time.Duration(minutes) * time.Minute)}})
	}
	mustCommit(t, j, records...)
	equal(t, "the last day", j.Used("", cappedToken, noon.AddDate(0, 0, 3)).Int64(), 24*6+1)
	equal(t, "buckets", len(j.state.charges.durable), 24*4+1)
	equal(t, "later", j.Used("", cappedToken, noon.AddDate(0, 0, 5)).Int64(), 0)
}

func TestReplacingAnArchivedOutcomeRefundsIt(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		j, slot := mustOpen(t, options), lane.Slot{Lane: 1}
		operation := signed(slot, ref("paid"), ref("approved"), ref("reverted"))
		operation.Signed.Op.CallData = packOf(tokenCall(cappedToken, "transfer", 1), tokenCall(cappedToken, "approve", 20), tokenCall(cappedToken, "transfer", 300))
		step := func(what string, want int64, records ...Record) {
			t.Helper()
			mustCommit(t, j, records...)
			wantUsed(t, j, what, cappedToken, want)
			compact(t, j)
			wantUsed(t, j, what+" and compacted", cappedToken, want)
		}
		step("signed", 321, operation)
		step("settled", 21, settled(slot, Exception{Position: 2, Status: call.Reverted}))
		step("rewound", 321, Record{Revised: &Revised{Entries: []Entry{
			spending(ref("paid"), call.Unknown, nil), spending(ref("approved"), call.Unknown, nil), spending(ref("reverted"), call.Unknown, nil),
		}}})
		step("resolved", 21, finished(call.Reverted, ref("reverted")), finished(call.Succeeded, ref("approved")))
		step("forgotten", 1, Record{Revised: &Revised{Entries: []Entry{{Ref: ref("approved"), Result: call.Result{Status: call.Rejected}, Forgotten: true}}}})
	})
}

func TestARecoveredCallCountsOnceFromItsBlock(t *testing.T) {
	j := mustOpen(t, onSimulatedDisk(t))
	recovered := func(r Ref, age time.Duration, amount int64) Record {
		entry := spending(r, call.Succeeded, tokenCall(cappedToken, "transfer", amount))
		entry.Run, entry.Recovered = 1, true
		return Record{Revised: &Revised{Placement: call.Placement{Block: 1, BlockTime: uint64(time.Now().Add(-age).Unix())}, Entries: []Entry{entry}}}
	}
	topUp := Ref{Key: Key{"top-up", call.TagOf(TopUpBatch).Placeholder()}}
	mustCommit(t, j, recovered(ref("old"), 25*time.Hour, 1), recovered(ref("new"), 23*time.Hour, 20), recovered(topUp, 0, 300))
	mustCommit(t, j, recovered(ref("new"), 23*time.Hour, 20))
	wantUsed(t, j, "now", cappedToken, 20)
	equal(t, "in two hours", j.Used("", cappedToken, time.Now().Add(2*time.Hour)).Int64(), 0)
}

func TestOnlyTheServiceHasTopUpsThatDoNotCount(t *testing.T) {
	j, coins := mustOpen(t, onSimulatedDisk(t)), &call.Call{Steps: []call.Step{{To: common.Address{2}, Value: big.NewInt(5)}}}
	topUp, row := Ref{Key: Key{"top-up", TopUpBatch}}, Ref{Key: Key{"row", TopUpBatch}, Run: 1}
	mustCommit(t, j, Record{Accepted: []Entry{{Ref: topUp, Call: coins}}})
	wantUsed(t, j, "waiting", call.Native, 0)
	mustCommit(t, j, finished(call.Succeeded, topUp), Record{Finished: []Entry{spending(row, call.Succeeded, coins)}})
	wantUsed(t, j, "finished", call.Native, 5)
}

func TestManyTokensAreSummedTogetherAndNeverTooLow(t *testing.T) {
	j, at := mustOpen(t, onSimulatedDisk(t)), call.Placement{Block: 1, BlockTime: uint64(time.Now().Unix())}
	token := func(i int) common.Address { return common.BigToAddress(big.NewInt(int64(i + 1))) }
	var entries []Entry
	for i := range 2 * tokensPerBucket {
		entries = append(entries, spending(ref(token(i).Hex()), call.Succeeded, tokenCall(token(i), "transfer", 1)))
		entries[i].Recovered = true
	}
	mustCommit(t, j, Record{Revised: &Revised{Placement: at, Entries: entries}})
	compact(t, j)
	equal(t, "sums in the snapshot", len(j.state.snapshot(j.options.Identity).Charges), tokensPerBucket+1)
	wantUsed(t, j, "the first", token(0), 1)
	wantUsed(t, j, "the last", token(len(entries)-1), tokensPerBucket)
	wantUsed(t, j, "the coin", call.Native, 0)
}

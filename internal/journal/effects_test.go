package journal

import (
	"encoding/json"
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/lane"
)

var traced = &call.Effects{Trace: &call.Trace{Gas: 21_000, Output: []byte{1, 2}, OutputSize: 2000, Logs: []call.Log{
	{Address: common.Address{3}, Topics: []common.Hash{{4}, {5}}, Data: []byte{6}}, {Address: common.Address{7}},
}}}

func asJSON(t testing.TB, value any) string {
	t.Helper()
	text, err := json.Marshal(value)
	ok(t, err)
	return string(text)
}

func TestEffectsAreKept(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		ids := []string{"full", "full too", "none", "short", "nothing", "traced", "released"}
		short, nothing := &call.Effects{Received: big.NewInt(95)}, &call.Effects{Received: new(big.Int)}
		want := []*call.Effects{call.PaidInFull, call.PaidInFull, nil, short, nothing, traced, nil}
		var refs []Ref
		for _, id := range ids {
			refs = append(refs, ref(id))
		}
		j, slot := mustOpen(t, options), lane.Slot{Lane: 1}
		mustCommit(t, j, signed(slot, refs...))
		end := settled(slot, Exception{Position: 4, Status: call.Unknown}, Exception{Position: 6})
		for _, spans := range [][]EffectsSpan{{{6, 2, short}}, {{-1, 2, short}}, {{0, 0, short}}, {{0, 2, short}, {1, 1, short}}} {
			end.Settled.Effects = spans
			_, err := j.Commit(background, end)
			fails(t, err, ErrInvalid, "out of order or range")
		}
		end.Settled.Effects = []EffectsSpan{{0, 2, call.PaidInFull}, {3, 1, short}, {4, 1, nothing}, {5, 2, traced}}
		equal(t, "as committed", mustCommit(t, j, end)[5].Effects, traced)

		for _, step := range []func(){func() {}, func() { compact(t, j) }} {
			step()
			ok(t, j.Close())
			j = mustOpen(t, options)
			outcomes, err := j.Outcomes(background, 0, 1)
			ok(t, err)
			found := lookup(t, j, ids...)
			equal(t, "the shared effects", [2]*call.Effects{outcomes[0].Effects, found[1][0].Effects}, [2]*call.Effects(want))
			for i, id := range ids {
				equal(t, id, asJSON(t, found[i][0].Effects), asJSON(t, want[i]))
			}
		}
	})
}

func TestWhatACallAsksForIsKept(t *testing.T) {
	onEachStore(t, func(t *testing.T, options Options) {
		j, accept, sign := mustOpen(t, options), accepted(ref("posted")), signed(lane.Slot{Lane: 1}, ref("row"))
		posted := accept.Accepted[0].Call
		posted.Logs, posted.Delivery, posted.Steps[0].NeedsCode = true, call.ByBalance, true
		sign.Signed.Calls[0].Delivery = call.ByBalanceShort
		mustCommit(t, j, accept, sign)
		for _, step := range []func(){func() {}, func() { compact(t, j) }} {
			step()
			ok(t, j.Close())
			j = mustOpen(t, options)
			state := j.State()
			kept := state.Waiting[0].Call
			equal(t, "logs and code", kept.Logs && kept.Steps[0].NeedsCode, true)
			equal(t, "the call's delivery", kept.Delivery, call.ByBalance)
			equal(t, "the row's delivery", state.Operations[0].Calls[0].Delivery, call.ByBalanceShort)
		}
	})
}

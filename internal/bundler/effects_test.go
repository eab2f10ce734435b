package bundler

import (
	"bytes"
	"context"
	"errors"
	"math/big"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/userop"
)

var feeToken = fixtures.NewFeeToken()

func feeTokenPayout(id string, to int, delivery call.Delivery) Item {
	payout := item(id, feeTokenAt, feeToken.PackTransfer(holder(to), big.NewInt(100)))
	payout.Call.Delivery = delivery
	return payout
}

func (f *fixture) wantReceived(id string, want int64) {
	f.Helper()
	if effects := f.results[id].Effects; effects == nil || effects.Received == nil || effects.Received.Int64() != want {
		f.Errorf("%s has the effects %+v, want %d received", id, effects, want)
	}
}

func TestFeeThatStartsAfterTheSimulationIsNotASuccess(t *testing.T) {
	f := newFixture(t)
	f.transact(f.stranger, feeTokenAt, feeToken.PackMint(f.net.Account.Address(), big.NewInt(1000)))
	f.transact(f.stranger, feeTokenAt, feeToken.PackSetFeeWaived(true))
	f.send(Tuning{}, feeTokenPayout("before", 0, call.ByEvents))
	if got := f.results["before"]; got.Status != call.Succeeded || got.Effects != call.PaidInFull {
		t.Errorf("with no fee, the result is %+v", got)
	}

	f.beforeFirstSend(func(*types.Transaction) { f.transact(f.stranger, feeTokenAt, feeToken.PackSetFeeWaived(false)) })
	f.send(Tuning{}, feeTokenPayout("events", 1, call.ByEvents), feeTokenPayout("balance", 2, call.ByBalance), feeTokenPayout("accepted", 3, call.ByBalanceShort))
	const short = "it ran, and the recipient got 95 of 100 base units"
	f.want("events", call.Unknown, short)
	if undone := f.results["balance"]; undone.Status != call.Reverted || f.read(feeTokenAt, feeToken.PackBalanceOf(holder(2))) != 0 {
		t.Errorf("a measured payout that arrived short was not undone: %+v", undone)
	}
	f.want("accepted", call.Succeeded, "")
	for _, id := range []string{"events", "accepted"} {
		f.wantReceived(id, 95)
	}
}

func TestEffectsAreReadForOperationsThatLandedWhileWeWereDown(t *testing.T) {
	f := newFixture(t)
	f.transact(f.stranger, feeTokenAt, feeToken.PackMint(f.net.Account.Address(), big.NewInt(1000)))
	logged := hits(7, 1)[0]
	logged.Call.Logs = true
	lost := f.signAndLose(feeTokenPayout("paid", 1, call.ByEvents), logged)
	f.transact(f.stranger, *lost.To(), lost.Data())
	f.redial()
	f.send(Tuning{})
	f.wantReceived("paid", 95)
	if effects := f.results[logged.ID].Effects; effects == nil || len(effects.Trace.Logs) != 1 || effects.Trace.Logs[0].Topics[1] != (common.Hash{31: 7}) {
		t.Errorf("the logged call has the effects %+v", effects)
	}
}

// noReceipts is a node that has no transaction's logs by its hash.
type noReceipts struct{ *fixture }

func (noReceipts) ReceiptLogs(context.Context, common.Hash) ([]chain.Log, error) {
	return nil, chain.ErrNotFound
}

func TestWithheldReceiptDelaysAnOutcomeAndDoesNotChangeIt(t *testing.T) {
	f := newFixture(t)
	logged := hits(0, 1)[0]
	logged.Call.Logs = true
	e := f.open(Tuning{Timeout: 8 * time.Second}, onChain(noReceipts{f}))
	e.Add(0, []Item{logged})
	check(f.runUntil(e, Stats.Idle))
	f.wantHits(1)
	if got := f.results[logged.ID]; got.Status != call.Succeeded || got.Effects != nil {
		t.Errorf("the result is %+v", got)
	}
}

func TestShutOutPackStopsTheEngineAndLosesNoCall(t *testing.T) {
	f := newFixture(t)
	// A claim on the word zero, with no calls.
	claim := slices.Concat([]byte{1}, make([]byte, 31), bytes.Repeat([]byte{0xff}, 8), make([]byte, 16))
	f.transact(f.net.Account, f.net.Account.Address(), contracts.NewLaneAccount().PackRunPack(claim))
	e := f.open(Tuning{})
	e.Add(0, hits(0, 3))
	if err := f.runUntil(e, func(Stats) bool { return false }); !errors.As(err, new(*ForeignError)) {
		t.Errorf("the run ended with %v, want a ForeignError", err)
	}
	f.wantHits(0)
	if state := f.journal.State(); len(state.Waiting) != 3 || len(state.Operations) > 0 {
		t.Errorf("%d calls wait, beside %d operations", len(state.Waiting), len(state.Operations))
	}
}

func TestCallsThatFailOnlyInCompanyCostFewRequests(t *testing.T) {
	f := newFixture(t)
	f.transact(f.stranger, feeTokenAt, feeToken.PackMint(f.net.Account.Address(), big.NewInt(1000)))
	var simulations atomic.Int32
	f.onCall = func(m chain.Message) error {
		if _, err := userop.DecodePack(m.Data); err == nil {
			simulations.Add(1)
		}
		return nil
	}
	totals := f.send(Tuning{}, items("pay", 100, func(i int) call.Step { return feeTokenPayout("", i, call.NotAPayout).Call.Steps[0] })...)
	f.want("pay9", call.Succeeded, "")
	if last := f.results["pay99"]; last.Status != call.Rejected || totals.Operations != 1 || simulations.Load() > 6 {
		t.Errorf("the last is %s, after %d operations and %d simulations", last.Status, totals.Operations, simulations.Load())
	}
}

func TestPayoutThatATokenSilentlyIgnoresIsNotASuccess(t *testing.T) {
	token := common.Address{1}
	event := func(to int) chain.Log {
		return chain.Log{Address: token, Data: common.Hash{31: 100}.Bytes(), Topics: []common.Hash{
			feeToken.GetABI().Events["Transfer"].ID, {}, common.BytesToHash(holder(to).Bytes()),
		}}
	}
	for name, c := range map[string]struct {
		secondTo            int
		logs                []chain.Log
		fromReceipt, logged bool
		want                call.Status
	}{
		"the other row was logged":  {1, []chain.Log{event(0)}, true, false, call.Unknown},
		"earlier rows were logged":  {1, nil, true, true, call.Unknown},
		"the token logs nothing":    {1, nil, true, false, call.Succeeded},
		"the receipt never came":    {1, []chain.Log{event(0)}, false, true, call.Unknown},
		"it went to someone else":   {1, []chain.Log{event(0), event(7)}, false, false, call.Unknown},
		"one of two to a recipient": {0, []chain.Log{event(0)}, true, false, call.Unknown},
	} {
		op := &operation{wanted: wantedEffects{payouts: map[int]call.Transfer{}, tokens: []common.Address{token}}}
		for i, to := range []int{0, c.secondTo} {
			op.Calls = append(op.Calls, journal.SignedCall{Delivery: call.ByEvents})
			op.wanted.payouts[i] = call.Transfer{Token: token, To: holder(to), Amount: big.NewInt(100)}
		}
		s, outcomes := &state{loggingTokens: map[common.Address]bool{token: c.logged}}, forEachCall(op, callOutcome{status: call.Succeeded})
		landed := landing{userop.Landing{Event: userop.Event{Success: true}, Logs: c.logs, Report: &userop.Report{Ran: 2}}, c.fromReceipt}
		if s.lacksReceipt(op, landed) == c.fromReceipt {
			t.Errorf("%s: the receipt should be wanted exactly when it has not been read", name)
		}
		s.noteLoggingTokens(op, landed)
		s.addEffects(outcomes, op, landed)
		if ignored := outcomes[1]; ignored.status != c.want || ignored.effects == call.PaidInFull {
			t.Errorf("%s: the row with no event is %+v", name, ignored)
		}
	}
}

func TestWorkThatRunsOutInsideACatchIsNotASuccess(t *testing.T) {
	for name, count := range map[string]int{"a plain entry": 1, "a row of a run": 5} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			f.transact(f.stranger, hostileAt, hostile.PackSetGasToBurn(big.NewInt(300_000)))
			f.beforeFirstSend(func(*types.Transaction) {
				f.transact(f.stranger, hostileAt, hostile.PackSetGasToBurn(big.NewInt(5_000_000)))
			})
			f.send(Tuning{}, items("caught", count, func(int) call.Step { return call.Step{To: hostileAt, Data: hostile.PackCatchBurnSetGas()} })...)
			f.want("caught0", call.Unknown, "it returned with almost no gas left, so it may have skipped work that ran out")
		})
	}
}

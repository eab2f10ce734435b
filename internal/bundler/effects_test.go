package bundler

import (
	"context"
	"math/big"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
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

func (noReceipts) Receipt(context.Context, common.Hash) (chain.Receipt, error) {
	return chain.Receipt{}, chain.ErrNotFound
}

func (noReceipts) BlockLogs(context.Context, chain.Header) ([]chain.Log, error) {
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

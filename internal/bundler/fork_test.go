package bundler

import (
	"context"
	"fmt"
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/devnet"
)

// The first bundles are signed under Prague, and meet the first block of Amsterdam. On new lanes they fail
// validation. On used lanes their calls run out of gas, or the calldata floor keeps them out of the block.
func TestAForkInMidRunLosesAndDoublesNoCall(t *testing.T) {
	const count = 30
	balance := func(f *fixture, i int) int64 {
		return must(f.Wallets(f.Context(), []common.Address{holder(i)}, chain.Latest))[0].Balance.Int64()
	}
	tokens := func(f *fixture, i int) int64 { return f.read(devnet.Token, token.PackBalanceOf(holder(i))) / 1e18 }
	for name, c := range map[string]struct {
		step func(i int) call.Step
		runs func(f *fixture, i int) int64
	}{
		"payouts": {payout, tokens},
		"coins":   {func(i int) call.Step { return call.Step{To: holder(i), Value: common.Big1} }, balance},
		"bulky calls": {func(i int) call.Step {
			return call.Step{To: devnet.Token, Data: append(payout(i).Data, make([]byte, 3_000)...)}
		}, tokens},
	} {
		for _, tuning := range []Tuning{{}, {CallsPerOp: 1}} {
			for _, usedLanes := range []bool{false, true} {
				t.Run(fmt.Sprintf("%s/%d an operation/used lanes %t", name, tuning.CallsPerOp, usedLanes), func(t *testing.T) {
					f := newFixtureOn(t, devnet.Options{Fork: devnet.Amsterdam, ForkAfter: time.Hour})
					if usedLanes {
						f.send(tuning, hits(0, count)...)
					}
					f.beforeFirstSend(func(*types.Transaction) { f.net.AdvanceClock(time.Hour) })
					f.send(tuning, items("call", count, c.step)...)
					for i := range count {
						f.want(fmt.Sprint("call", i), call.Succeeded, "")
						if runs := c.runs(f, i); runs != 1 {
							t.Errorf("call %d ran %d times", i, runs)
						}
					}
					if got := f.Limits().Schedule.GasPrices; got != chain.AmsterdamPrices() {
						t.Errorf("the schedule is still %+v", got)
					}
				})
			}
		}
	}
}

// The engine starts with the schedule from before the fork, as one that has been idle does.
func TestAnOldScheduleIsMeasuredBeforeAnythingIsSigned(t *testing.T) {
	f := newFixtureOn(t, devnet.Options{Fork: devnet.Amsterdam, ForkAfter: time.Hour})
	f.net.AdvanceClock(time.Hour)
	f.transact(f.stranger, holder(0), nil)
	e := f.open(Tuning{}, onChain(longIdle{f}))
	e.Add(0, hits(0, 5))
	check(f.runUntil(e, Stats.Idle))
	f.wantHits(5)
	if totals := e.Stats().Totals; totals.Bundles != 1 || totals.RevertedBundles != 0 {
		t.Errorf("%d bundles, %d reverted, want one that succeeded", totals.Bundles, totals.RevertedBundles)
	}
}

// longIdle is a node whose latest measurement is as old as an engine allows.
type longIdle struct{ *fixture }

func (n longIdle) MeasureGas(ctx context.Context, maxAge time.Duration) error {
	return n.fixture.MeasureGas(ctx, maxAge-gasAgeAsUsual)
}

func TestCoinTransferLogsStayWithTheirCalls(t *testing.T) {
	f := newFixtureOn(t, devnet.Options{Fork: devnet.Amsterdam})
	calls := items("coins", 2, func(i int) call.Step { return call.Step{To: holder(i), Value: big.NewInt(int64(7 + i))} })
	paid := item("payout", devnet.Token, token.PackTransfer(holder(0), big.NewInt(100)))
	calls[1].Call.Logs, paid.Call.Delivery = true, call.ByEvents
	f.send(Tuning{}, append(calls, paid)...)
	if got := f.results["payout"]; got.Status != call.Succeeded || got.Effects != call.PaidInFull {
		t.Errorf("a token payout to someone who was also paid coins is %+v", got)
	}
	logs := f.results["coins1"].Effects.Trace.Logs
	if len(logs) != 1 || logs[0].Address != params.SystemAddress || new(big.Int).SetBytes(logs[0].Data).Int64() != 8 {
		t.Errorf("a payment of 8 wei has the logs %+v", logs)
	}
}

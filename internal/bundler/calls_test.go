package bundler

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/userop"
)

func TestManyCallsLandOnceInFewOperations(t *testing.T) {
	f := newFixture(t)
	totals := f.send(Tuning{}, hits(0, 1500)...)
	f.wantHits(1500)
	if totals.Operations > 20 || totals.RevertedBundles > 0 {
		t.Errorf("took %d operations, with %d bundles reverted", totals.Operations, totals.RevertedBundles)
	}
	if state := f.journal.State(); len(state.Operations)+len(state.Waiting)+len(state.Transactions) > 0 {
		t.Errorf("the journal still holds %+v", state)
	}
}

func TestPoolGrowsForOneCallOperations(t *testing.T) {
	f := newFixture(t)
	if totals := f.send(Tuning{CallsPerOp: 1}, hits(0, 700)...); totals.Operations != 700 || totals.RevertedBundles > 0 {
		t.Errorf("took %d operations, with %d bundles reverted", totals.Operations, totals.RevertedBundles)
	}
	f.wantHits(700)
}

func TestLongPacksValidate(t *testing.T) {
	for _, limit := range []uint64{0, 100_000} {
		t.Run(fmt.Sprint("verification limit ", limit), func(t *testing.T) {
			f := newFixture(t)
			if limit > 0 {
				limit += f.Limits().Schedule.NewSlot - chain.PraguePrices().NewSlot // for a lane's first use
			}
			bulky := items("bulky", 24, func(i int) call.Step { return call.Step{To: holder(i), Data: make([]byte, 10_000)} })
			if totals := f.send(Tuning{VerificationGas: limit}, bulky...); totals.RevertedBundles > 0 || totals.Operations > 12 {
				t.Errorf("took %d operations, with %d bundles reverted", totals.Operations, totals.RevertedBundles)
			}
			f.want("bulky23", call.Succeeded, "")
		})
	}
}

func TestHashIsTheEntryPoints(t *testing.T) {
	f := newFixture(t)
	domain := userop.Domain{ChainID: f.net.ChainID, Account: f.net.Account.Address(), Delegate: contracts.LaneAccountDeployment().Address()}
	for _, callData := range [][]byte{nil, {1, 2, 3}} {
		op := &userop.Op{Slot: lane.Slot{Lane: 7, Sequence: 9}, CallData: callData, VerificationGas: 1, CallGas: 2, PreVerificationGas: 3, FeeCap: big.NewInt(5), Tip: big.NewInt(4)}
		ask := chain.Message{To: contracts.EntryPointAddress, Data: contracts.NewEntryPoint().PackGetUserOpHash(op.Packed(domain.Account))}
		if want := common.BytesToHash(must(f.Call(t.Context(), ask, chain.Latest))); domain.Hash(op) != want {
			t.Errorf("hash with call data %x is %s, want %s", callData, domain.Hash(op), want)
		}
	}
}

func badCalls() []Item {
	late := item("late", counterAt, counter.PackHit(big.NewInt(9001)))
	late.Call.Deadline = 1
	list := item("list", counterAt, counter.PackHit(big.NewInt(9002)))
	list.Call.Steps = append(list.Call.Steps, call.Step{To: devnet.Token, Data: token.PackTransfer(common.Address{}, common.Big1)})
	huge := item("huge", hostileAt, hostile.PackReturnBytes(big.NewInt(1_000_000)))
	huge.Call.Gas = 100_000
	return []Item{
		item("revert", hostileAt, hostile.PackFail("no")), item("loop", hostileAt, hostile.PackLoop()), huge,
		item("false", falseTokenAt, token.PackTransfer(holder(1), common.Big1)), late, list,
	}
}

const (
	notTrue     = "the token returned false, or has no code"
	listFailure = "step 2: ERC20InvalidReceiver(0x0000000000000000000000000000000000000000)"
)

func TestFailingCallsAreRejectedUnsent(t *testing.T) {
	f := newFixture(t)
	f.transact(f.stranger, falseTokenAt, token.PackMint(f.net.Account.Address(), common.Big3))
	tooBig := item("too big", counterAt, make([]byte, call.MaxDataBytes))
	f.send(Tuning{}, slices.Concat(hits(0, 3), badCalls(), []Item{tooBig}, hits(3, 3))...)
	f.wantHits(6)
	f.want("revert", call.Rejected, "no")
	f.want("loop", call.Rejected, "out of gas")
	f.want("huge", call.Rejected, "out of gas")
	f.want("false", call.Rejected, notTrue)
	f.want("list", call.Rejected, listFailure)
	f.want("late", call.Expired, "its deadline passed")
	f.want("too big", call.Rejected, "it takes 131124 bytes, and a transaction on this chain has room for 130020")
}

func TestFailingCallsFailAloneInAPack(t *testing.T) {
	f := newFixture(t)
	f.transact(f.stranger, falseTokenAt, token.PackMint(f.net.Account.Address(), common.Big3))
	bad := badCalls()
	for i := range bad {
		bad[i].SendReverting = true
	}
	f.send(Tuning{}, slices.Concat(hits(0, 3), bad, hits(3, 3))...)
	f.wantHits(6)
	f.want("revert", call.Reverted, "no")
	f.want("loop", call.Reverted, "out of gas")
	f.want("huge", call.Reverted, "out of gas")
	f.want("false", call.Unknown, notTrue)
	f.want("list", call.Reverted, listFailure)
	f.want("late", call.Expired, "its deadline passed")
}

// beforeFirstSend changes the chain between the simulation and the first bundle.
func (f *fixture) beforeFirstSend(change func(tx *types.Transaction)) {
	var once sync.Once
	f.onSend = func(tx *types.Transaction, send func() error) error {
		once.Do(func() { change(tx) })
		return send()
	}
}

func TestStarvedCallIsMeasuredAgainUnlessASuccessorRan(t *testing.T) {
	f := newFixture(t)
	f.beforeFirstSend(func(*types.Transaction) {
		f.transact(f.stranger, hostileAt, hostile.PackSetGasToBurn(big.NewInt(600_000)))
	})
	overtaken, successor := item("overtaken", hostileAt, hostile.PackBurnSetGas()), hits(0, 1)[0]
	overtaken.Call.Order, successor.Call.Order = "k", "k"
	f.send(Tuning{}, slices.Concat([]Item{overtaken, successor, item("free", hostileAt, hostile.PackBurnSetGas())}, hits(1, 20))...)
	f.wantHits(21)
	f.want("free", call.Succeeded, "")
	f.want("overtaken", call.Reverted, "out of gas")
}

func TestOrderedCallsRunInOrderAcrossOperations(t *testing.T) {
	for _, callsPerOp := range []int{0, 7} {
		t.Run(fmt.Sprint("calls per operation ", callsPerOp), func(t *testing.T) {
			f := newFixture(t)
			var list []Item
			for n := range int64(40) {
				for key := range int64(3) {
					next := item(fmt.Sprint(key, "/", n), sequencedAt, sequenced.PackStep(big.NewInt(key), big.NewInt(n)))
					bad := item(fmt.Sprint(key, "/bad", n), hostileAt, hostile.PackFail("no"))
					next.Call.Order, bad.Call.Order = fmt.Sprint(key), fmt.Sprint(key)
					if list = append(list, next); n%13 == 0 {
						list = append(list, bad)
					}
				}
			}
			f.send(Tuning{CallsPerOp: callsPerOp}, append(list, hits(0, 600)...)...)
			f.wantHits(600)
			for key := range int64(3) {
				if next := f.read(sequencedAt, sequenced.PackNext(big.NewInt(key))); next != 40 {
					t.Errorf("key %d reached step %d, want 40", key, next)
				}
				f.want(fmt.Sprint(key, "/bad39"), call.Rejected, "no")
			}
		})
	}
}

func TestForecastMatchesWhatIsThenSpent(t *testing.T) {
	f := newFixture(t)
	list := append(items("pay", 900, payout), item("bad", hostileAt, hostile.PackFail("no")))
	proposal := packing.Proposal{
		Chain: f, Account: f.net.Account.Address(), Ceiling: fees.DefaultCeiling(f.Info().Fees),
		Calls: len(list), Call: func(i int) *call.Call { return list[i].Call },
	}
	whole := must(packing.Forecast(t.Context(), proposal))
	if len(whole.Failures) != 1 || whole.Failures[0].Index != 900 {
		t.Errorf("failures at %v, want 900", whole.Failures)
	}
	proposal.Sample = 64
	sampled := must(packing.Forecast(t.Context(), proposal))
	spent := f.send(Tuning{}, list...).Paid
	for name, estimate := range map[string]packing.Estimate{"whole": whole, "sampled": sampled} {
		if percent := share(100, estimate.Fee, spent); percent < 99 || percent > 106 {
			t.Errorf("the %s forecast is %d%% of what was spent", name, percent)
		}
	}
}

func TestForecastCountsTheUsersGasSettings(t *testing.T) {
	f := newFixture(t)
	list, tuning := items("pay", 100, payout), Tuning{CallsPerOp: 1, Lanes: 4, PreVerificationGas: 60_000, MinCallGas: 500_000}
	estimate := must(packing.Forecast(t.Context(), packing.Proposal{
		Chain: f, Account: f.net.Account.Address(), Ceiling: fees.DefaultCeiling(f.Info().Fees), Options: tuning.Packing(),
		Calls: len(list), Call: func(i int) *call.Call { return list[i].Call },
	}))
	if percent := share(100, estimate.Fee, f.send(tuning, list...).Paid); percent < 97 || percent > 106 {
		t.Errorf("the forecast is %d%% of what was spent", percent)
	}
}

func TestCallGasFloorAboveABlockIsRefused(t *testing.T) {
	f := newFixture(t)
	_, err := Open(t.Context(), Config{Chain: f, Ceiling: common.Big1, Tuning: Tuning{MinCallGas: f.Limits().BlockGas}})
	if !errors.As(err, new(*CallGasError)) {
		t.Errorf("Open gave %v", err)
	}
}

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
	w := newWorld(t)
	totals := w.send(Tuning{}, hits(0, 1500)...)
	w.wantHits(1500)
	if totals.Operations > 20 || totals.RevertedBundles > 0 {
		t.Errorf("took %d operations, with %d bundles reverted", totals.Operations, totals.RevertedBundles)
	}
	if state := w.journal.State(); len(state.Operations)+len(state.Waiting)+len(state.Transactions) > 0 {
		t.Errorf("the journal still holds %+v", state)
	}
}

func TestPoolGrowsForOneCallOperations(t *testing.T) {
	w := newWorld(t)
	if totals := w.send(Tuning{CallsPerOp: 1}, hits(0, 700)...); totals.Operations != 700 || totals.RevertedBundles > 0 {
		t.Errorf("took %d operations, with %d bundles reverted", totals.Operations, totals.RevertedBundles)
	}
	w.wantHits(700)
}

func TestLongPacksValidate(t *testing.T) {
	for _, limit := range []uint64{0, 100_000} {
		t.Run(fmt.Sprint("verification limit ", limit), func(t *testing.T) {
			w := newWorld(t)
			bulky := items("bulky", 24, func(i int) call.Step { return call.Step{To: holder(i), Data: make([]byte, 10_000)} })
			if totals := w.send(Tuning{VerificationGas: limit}, bulky...); totals.RevertedBundles > 0 || totals.Operations > 12 {
				t.Errorf("took %d operations, with %d bundles reverted", totals.Operations, totals.RevertedBundles)
			}
			w.want("bulky23", call.Succeeded, "")
		})
	}
}

func TestHashIsTheEntryPoints(t *testing.T) {
	w := newWorld(t)
	domain := userop.Domain{ChainID: w.net.ChainID, Account: w.net.Account.Address(), Delegate: contracts.LaneAccountDeployment().Address()}
	for _, callData := range [][]byte{nil, {1, 2, 3}} {
		op := &userop.Op{Slot: lane.Slot{Lane: 7, Sequence: 9}, CallData: callData, VerificationGas: 1, CallGas: 2, PreVerificationGas: 3, FeeCap: big.NewInt(5), Tip: big.NewInt(4)}
		ask := chain.Message{To: contracts.EntryPointAddress, Data: contracts.NewEntryPoint().PackGetUserOpHash(op.Packed(domain.Account))}
		if want := common.BytesToHash(must(w.Call(t.Context(), ask, chain.Latest))); domain.Hash(op) != want {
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
	w := newWorld(t)
	w.transact(w.stranger, falseTokenAt, token.PackMint(w.net.Account.Address(), common.Big3))
	tooBig := item("too big", counterAt, make([]byte, call.MaxDataBytes))
	w.send(Tuning{}, slices.Concat(hits(0, 3), badCalls(), []Item{tooBig}, hits(3, 3))...)
	w.wantHits(6)
	w.want("revert", call.Rejected, "no")
	w.want("loop", call.Rejected, "out of gas")
	w.want("huge", call.Rejected, "out of gas")
	w.want("false", call.Rejected, notTrue)
	w.want("list", call.Rejected, listFailure)
	w.want("late", call.Expired, "its deadline passed")
	w.want("too big", call.Rejected, "it takes 131124 bytes, and a transaction on this chain has room for 130020")
}

func TestFailingCallsFailAloneInAPack(t *testing.T) {
	w := newWorld(t)
	w.transact(w.stranger, falseTokenAt, token.PackMint(w.net.Account.Address(), common.Big3))
	bad := badCalls()
	for i := range bad {
		bad[i].SendReverting = true
	}
	w.send(Tuning{}, slices.Concat(hits(0, 3), bad, hits(3, 3))...)
	w.wantHits(6)
	w.want("revert", call.Reverted, "no")
	w.want("loop", call.Reverted, "out of gas")
	w.want("huge", call.Reverted, "out of gas")
	w.want("false", call.Unknown, notTrue)
	w.want("list", call.Reverted, listFailure)
	w.want("late", call.Expired, "its deadline passed")
}

// beforeFirstSend changes the chain between the simulation and the first bundle.
func (w *world) beforeFirstSend(change func(tx *types.Transaction)) {
	var once sync.Once
	w.onSend = func(tx *types.Transaction, send func() error) error {
		once.Do(func() { change(tx) })
		return send()
	}
}

func TestStarvedCallIsMeasuredAgainUnlessASuccessorRan(t *testing.T) {
	w := newWorld(t)
	w.beforeFirstSend(func(*types.Transaction) {
		w.transact(w.stranger, hostileAt, hostile.PackSetGasToBurn(big.NewInt(600_000)))
	})
	overtaken, successor := item("overtaken", hostileAt, hostile.PackBurnSetGas()), hits(0, 1)[0]
	overtaken.Call.Order, successor.Call.Order = "k", "k"
	w.send(Tuning{}, slices.Concat([]Item{overtaken, successor, item("free", hostileAt, hostile.PackBurnSetGas())}, hits(1, 20))...)
	w.wantHits(21)
	w.want("free", call.Succeeded, "")
	w.want("overtaken", call.Reverted, "out of gas")
}

func TestOrderedCallsRunInOrderAcrossOperations(t *testing.T) {
	for _, callsPerOp := range []int{0, 7} {
		t.Run(fmt.Sprint("calls per operation ", callsPerOp), func(t *testing.T) {
			w := newWorld(t)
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
			w.send(Tuning{CallsPerOp: callsPerOp}, append(list, hits(0, 600)...)...)
			w.wantHits(600)
			for key := range int64(3) {
				if next := w.read(sequencedAt, sequenced.PackNext(big.NewInt(key))); next != 40 {
					t.Errorf("key %d reached step %d, want 40", key, next)
				}
				w.want(fmt.Sprint(key, "/bad39"), call.Rejected, "no")
			}
		})
	}
}

func TestForecastMatchesWhatIsThenSpent(t *testing.T) {
	w := newWorld(t)
	list := append(items("pay", 900, payout), item("bad", hostileAt, hostile.PackFail("no")))
	proposal := packing.Proposal{
		Chain: w, Account: w.net.Account.Address(), Ceiling: fees.DefaultCeiling(w.Info().Fees),
		Calls: len(list), Call: func(i int) *call.Call { return list[i].Call },
	}
	var failures []int
	proposal.OnFailure = func(index int, _ call.Result) { failures = append(failures, index) }
	whole := must(packing.Forecast(t.Context(), proposal))
	if !slices.Equal(failures, []int{900}) {
		t.Errorf("failures at %v, want 900", failures)
	}
	proposal.Sample = 64
	sampled := must(packing.Forecast(t.Context(), proposal))
	spent := w.send(Tuning{}, list...).Paid
	for name, estimate := range map[string]packing.Estimate{"whole": whole, "sampled": sampled} {
		if percent := share(100, estimate.Fee, spent); percent < 99 || percent > 106 {
			t.Errorf("the %s forecast is %d%% of what was spent", name, percent)
		}
	}
}

func TestForecastCountsTheUsersGasSettings(t *testing.T) {
	w := newWorld(t)
	list, tuning := items("pay", 100, payout), Tuning{CallsPerOp: 1, Lanes: 4, PreVerificationGas: 60_000, MinCallGas: 500_000}
	estimate := must(packing.Forecast(t.Context(), packing.Proposal{
		Chain: w, Account: w.net.Account.Address(), Ceiling: fees.DefaultCeiling(w.Info().Fees), Options: tuning.Packing(),
		Calls: len(list), Call: func(i int) *call.Call { return list[i].Call },
	}))
	if percent := share(100, estimate.Fee, w.send(tuning, list...).Paid); percent < 97 || percent > 106 {
		t.Errorf("the forecast is %d%% of what was spent", percent)
	}
}

func TestCallGasFloorAboveABlockIsRefused(t *testing.T) {
	w := newWorld(t)
	_, err := Open(t.Context(), Config{Chain: w, Ceiling: common.Big1, Tuning: Tuning{MinCallGas: w.Limits().BlockGas}})
	if !errors.As(err, new(*CallGasError)) {
		t.Errorf("Open gave %v", err)
	}
}

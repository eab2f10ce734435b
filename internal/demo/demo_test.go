package demo

import (
	"errors"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"pgregory.net/rapid"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/userop"
)

func TestOnlyTheDeliberateRevertIsExpected(t *testing.T) {
	const ok, reverted = call.Succeeded, call.Reverted
	for _, test := range []struct {
		revertIndex int
		statuses    []call.Status
		want        []int
	}{
		{1, []call.Status{ok, reverted, ok}, nil},
		{-1, []call.Status{ok, ok}, nil},
		{1, []call.Status{ok, ok, ok}, []int{1}},
		{1, []call.Status{reverted, reverted, reverted}, []int{0, 2}},
		{1, []call.Status{call.Pending, call.Expired, call.Unknown}, []int{0, 1, 2}},
	} {
		results := make([]call.Result, len(test.statuses))
		for i, status := range test.statuses {
			results[i].Status = status
		}
		if got := (Round{RevertIndex: test.revertIndex}).Unexpected(results); !slices.Equal(got, test.want) {
			t.Errorf("%v with the revert at %d: got %v, want %v", test.statuses, test.revertIndex, got, test.want)
		}
	}
}

func TestRoundsAMillisecondApartShareNoOrder(t *testing.T) {
	first, next := Orders{Round: Round{Started: 1.8e12}}, Orders{Round: Round{Started: 1.8e12 + 1}}
	if last := first.OrderID(100_000 - 1); last.Cmp(next.OrderID(0)) >= 0 {
		t.Errorf("the largest round ends at %s and the next starts at %s", last, next.OrderID(0))
	}
}

func TestBlockSpansSkipIdleStretches(t *testing.T) {
	results := []call.Result{{}, {Placement: &call.Placement{Lane: 1}}}
	for _, block := range []uint64{900_002, 7, 9, 7, 900_000} {
		results = append(results, call.Result{Placement: &call.Placement{Block: block}})
	}
	if got, want := blockSpans(results), []span{{7, 9}, {900_000, 900_002}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestCheckHashNoticesAnotherDomain(t *testing.T) {
	net, err := devnet.Start(devnet.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer net.Close()
	node, err := chain.Dial(t.Context(), chain.Options{URLs: []string{net.URL}, ChainID: net.ChainID})
	if err != nil {
		t.Fatal(err)
	}
	defer node.Close()
	orders, err := NewOrders(t.Context(), node, common.Address{}, Round{Count: 1, RevertIndex: -1})
	if err != nil {
		t.Fatal(err)
	}

	domain := userop.Domain{ChainID: net.ChainID, Account: net.Account.Address(), Delegate: contracts.LaneAccountDeployment().Address()}
	if err := CheckHash(t.Context(), node, domain, orders.Call(0)); err != nil {
		t.Errorf("the chain's own domain: %v", err)
	}
	domain.ChainID++
	if err := CheckHash(t.Context(), node, domain, orders.Call(0)); !errors.Is(err, ErrHashDiffers) {
		t.Errorf("another chain's domain: got %v", err)
	}
}

// The amounts are small, in base units, so that the arithmetic is easy to follow.
var swapSettings = config.Swap{
	SEIAmount: big.NewInt(7), USDCAmount: big.NewInt(3), RetainedAllowance: big.NewInt(10),
	LiquiditySEI: big.NewInt(1000), LiquidityUSDC: big.NewInt(100),
}

var (
	empty = Market{ReserveSEI: new(big.Int), ReserveUSDC: new(big.Int)}
	live  = Market{ReserveSEI: big.NewInt(1), ReserveUSDC: big.NewInt(1)}
)

func holding(sei, usdc, allowance int64) Holdings {
	return Holdings{Wallet: chain.Wallet{Balance: big.NewInt(sei)}, USDC: big.NewInt(usdc), Allowance: big.NewInt(allowance)}
}

func TestSetupPlan(t *testing.T) {
	for _, test := range []struct {
		name   string
		market Market
		held   Holdings
		swaps  int
		want   string
	}{
		{"already set up", live, holding(0, 0, 10), 2, ""},
		{"first time", live, holding(0, 0, 0), 2, "allow the router 0.00001 USDC"},
		{"too wide an allowance", live, holding(0, 0, 11), 2, "clear the router's allowance; allow the router 0.00001 USDC"},
		{"more swaps than is retained", live, holding(0, 0, 10), 9, "clear the router's allowance; allow the router 0.000012 USDC"},
		{"no pair", empty, holding(1001, 100, 0), 2, "allow the router 0.00011 USDC; seed the pair"},
		{"interrupted before seeding", empty, holding(1001, 100, 110), 2, "seed the pair"},
		{"no SEI for fees", empty, holding(1000, 100, 0), 2, "refused"},
		{"too little USDC", empty, holding(1001, 99, 0), 2, "refused"},
	} {
		txs, err := planSetup(common.Address{1}, test.market, test.held, test.swaps, swapSettings, 0)
		var steps []string
		for _, tx := range txs {
			steps = append(steps, tx.Purpose)
		}
		if errors.As(err, new(*CannotSeedError)) {
			steps = append(steps, "refused")
		}
		if got := strings.Join(steps, "; "); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestSwapsAreCoveredExactlyWhenEverySaleCouldLandFirst(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		count := rapid.IntRange(1, 9).Draw(t, "swaps")
		amount := rapid.Int64Range(0, 40)
		sei, usdc, allowance := amount.Draw(t, "sei"), amount.Draw(t, "usdc"), amount.Draw(t, "allowance")
		covered := live.CheckSwaps(holding(sei, usdc, allowance), count, swapSettings) == nil
		for i := range count {
			if sellsSEI(i) {
				sei -= 7
			} else {
				usdc, allowance = usdc-3, allowance-3
			}
		}
		if want := sei > 0 && usdc >= 0 && allowance >= 0; covered != want {
			t.Fatalf("covered is %t with %d SEI, %d USDC and %d allowance left", covered, sei, usdc, allowance)
		}
	})
}

func TestSlippageRoundsDown(t *testing.T) {
	for basisPoints, want := range map[int]int64{0: 99, 1: 98, 500: 94, 5000: 49} {
		if got := (Leg{Out: big.NewInt(99)}).lessSlippage(basisPoints).Out; got.Int64() != want {
			t.Errorf("99 less %d basis points: got %s, want %d", basisPoints, got, want)
		}
	}
}

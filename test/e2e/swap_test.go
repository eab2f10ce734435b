package e2e

import (
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/contracts/dex"
	"github.com/sei-lanes/lanes/internal/rig"
)

// newSwapUser returns a ready user with 200 USDC, on an Anvil that has the DragonSwap stand-in and
// no pair yet.
func newSwapUser(t *testing.T) *rig.User {
	t.Helper()
	node := rig.Anvil(t)
	for address, creation := range dex.StandIn() {
		node.PlaceAt(t, address, creation)
	}
	user := rig.Ready(t, node)
	node.Mint(t, dex.USDC, user.Account.Address(), big.NewInt(200e6))
	return user
}

// pairSwaps counts the pair's own Swap events in each direction.
func pairSwaps(t *testing.T, node *rig.Node) (soldSEI, soldUSDC int) {
	t.Helper()
	pair := dex.NewIUniswapV2Pair()
	logs, err := node.Eth.FilterLogs(t.Context(), ethereum.FilterQuery{Topics: [][]common.Hash{{pair.GetABI().Events["Swap"].ID}}})
	if err != nil {
		t.Fatal(err)
	}
	for _, log := range logs {
		swap, err := pair.UnpackSwapEvent(&log)
		if err != nil {
			t.Fatal(err)
		}
		if swap.Amount0In.Sign() > 0 {
			soldUSDC++
		} else {
			soldSEI++
		}
	}
	return soldSEI, soldUSDC
}

type swapReport struct {
	roundReport
	SoldSEI  int  `json:"sold_sei"`
	SoldUSDC int  `json:"sold_usdc"`
	StandIn  bool `json:"stand_in"`
}

func TestSwapSetupIsBoundedAndIdempotent(t *testing.T) {
	t.Parallel()
	user := newSwapUser(t)
	allowance := func() int64 {
		return user.Node.ViewInt(t, dex.USDC, contracts.NewTestToken().PackAllowance(user.Account.Address(), dex.Router)).Int64()
	}
	user.Run("swap", "submit").Want(2, "no liquidity", "lanes swap setup")
	user.With("SWAP_LIQUIDITY_USDC=201").Run("swap", "setup").Want(2, "201 USDC", "faucet")

	var setup struct {
		ReserveSEI   string `json:"reserve_sei"`
		ReserveUSDC  string `json:"reserve_usdc"`
		Transactions []struct{ Purpose string }
	}
	user.With("SWAP_LIQUIDITY_SEI=50").Run("swap", "setup", "--json").Want(0).JSON(&setup)
	if setup.ReserveSEI != rig.Coins(50).String() || setup.ReserveUSDC != "100000000" || allowance() != 10e6 {
		t.Errorf("got %+v and an allowance of %d", setup, allowance())
	}
	if user.Run("swap", "setup", "--json").Want(0).JSON(&setup); len(setup.Transactions) != 0 {
		t.Errorf("a second setup sent %+v", setup.Transactions)
	}

	larger := user.With("SWAP_USDC_AMOUNT=1")
	larger.Run("swap", "submit").Want(2, "sell 12 USDC", "lanes swap setup")
	if larger.Run("swap", "setup").Want(0, "clear the router's allowance"); allowance() != 12e6 {
		t.Errorf("the allowance is %d", allowance())
	}
	user.With("SWAP_SEI_AMOUNT=0.0000001").Run("swap", "submit").Want(2, "SWAP_SEI_AMOUNT")
}

func TestSwapsLandOnceEachAloneOrPacked(t *testing.T) {
	t.Parallel()
	user := newSwapUser(t)
	user.Run("swap", "setup").Want(0)
	nonce := user.Node.Nonce(t, user.Account.Address())

	var alone, packed swapReport
	user.With("ORDERS=41").Run("swap", "submit", "--json").Want(0).JSON(&alone)
	alone.wantOneRevertIn(t, 41)
	user.With("ORDERS=200", "MAX_CALLS_PER_OP=auto", "REVERT_ORDER_INDEX=3").Run("swap", "submit", "--json").Want(0).JSON(&packed)
	packed.wantOneRevertIn(t, 200)
	if alone.Operations != 41 || packed.Operations > 20 || alone.StandIn {
		t.Errorf("got %+v alone and %+v packed", alone, packed)
	}

	soldSEI, soldUSDC := pairSwaps(t, user.Node)
	if soldSEI != 20+100 || soldUSDC != 20+99 || alone.SoldSEI+packed.SoldSEI != soldSEI || alone.SoldUSDC+packed.SoldUSDC != soldUSDC {
		t.Errorf("the pair bought SEI %d times and USDC %d times, against %+v and %+v", soldSEI, soldUSDC, alone, packed)
	}
	if user.Node.Nonce(t, user.Account.Address()) != nonce {
		t.Error("the account's nonce moved")
	}
}

func TestSwapsGoOnWithAnUnfinishedRun(t *testing.T) {
	t.Parallel()
	user := newSwapUser(t).With("ORDERS=40", "SWAP_RETAINED_USDC_ALLOWANCE=0.000001")
	user.Run("swap", "setup").Want(0)
	user.Via(losingSendsAfter(t, user.Node, 2)).Run("swap", "submit", "--timeout", "1s").Want(3)

	// What is left of the allowance covers only the rest of the run.
	var report swapReport
	user.Run("swap", "submit", "--json").Want(0).JSON(&report)
	report.wantOneRevertIn(t, 40)
	if soldSEI, soldUSDC := pairSwaps(t, user.Node); soldSEI != 19 || soldUSDC != 20 {
		t.Errorf("the pair bought SEI %d times and USDC %d times", soldSEI, soldUSDC)
	}
}

func TestSwapsPastTheirDeadlineFailTheRunButNotTheNext(t *testing.T) {
	t.Parallel()
	user := newSwapUser(t)
	user.Run("swap", "setup").Want(0)
	user.Via(losingSendsAfter(t, user.Node, 0)).Run("swap", "submit", "--timeout", "1s").Want(3)
	user.Node.RPC(t, nil, "evm_increaseTime", 3*60*60)
	user.Node.RPC(t, nil, "evm_mine")
	user.Run("swap", "submit").Want(1, "24 of 24 swaps", "expired")
	user.Run("swap", "submit").Want(0)
}

func TestSwapsRefuseAnythingButDragonSwap(t *testing.T) {
	t.Parallel()
	elsewhere, here := rig.NewUser(t, rig.Anvil(t, "--chain-id", "31337")), rig.Ready(t, rig.Anvil(t))
	for _, command := range []string{"setup", "submit"} {
		elsewhere.Run("swap", command).Want(2, "chain 1328", "this is chain 31337")
		here.Run("swap", command).Want(2, "no router at "+dex.Router.Hex())
	}

	for address, creation := range dex.StandIn() {
		here.Node.PlaceAt(t, address, creation)
	}
	here.Node.PlaceAt(t, dex.Router, append(common.FromHex(dex.SwapRouterMetaData.Bin), dex.NewSwapRouter().PackConstructor(dex.Factory, dex.USDC)...))
	here.Run("swap", "setup").Want(2, "not the documented ones")
}

func TestSwapsSayWhenTheyRunOnTheStandIn(t *testing.T) {
	t.Parallel()
	user := rig.Bare(t)
	user.Run("swap", "setup", "--dev").Want(0, "stand-in")
	var report swapReport
	user.Run("swap", "submit", "--dev", "--json").Want(0, "stand-in").JSON(&report)
	if report.wantOneRevertIn(t, 24); !report.StandIn {
		t.Error("the document does not say that it is a stand-in")
	}
}

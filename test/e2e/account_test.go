package e2e

import (
	"math/big"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

type setupStatus struct {
	Ready    bool
	Next     string
	Deposit  string
	Relayers []struct {
		Address common.Address
		Balance string
	}
	Journal struct{ Location string }
}

func readSetup(u *rig.User) (status setupStatus) {
	u.Run("status", "--json").Want(0).JSON(&status)
	return status
}

func TestStatusLeadsFromABareChainToReady(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t, "--disable-default-create2-deployer")
	wire := node.Proxy(t, proxy.Options{})
	u := rig.NewUser(t, node).Via(wire.URL)
	for _, step := range []string{"deploy", "delegate", "fund"} {
		u.Run("status").Want(0, "run `lanes "+step+"`")
		u.Run(step).Want(0)
		nonce := node.Nonce(t, u.Account.Address())
		if u.Run(step).Want(0); node.Nonce(t, u.Account.Address()) != nonce {
			t.Errorf("repeating %s sent a transaction", step)
		}
	}
	status := readSetup(u)
	if !status.Ready || status.Deposit != rig.Coins(1).String() || status.Relayers[3].Balance != "500000000000000000" {
		t.Errorf("got %+v", status)
	}
	if reads := wire.Counts().Pending; reads > 0 {
		t.Errorf("the pending tag was read %d times", reads)
	}
	u.With("TRADER_PRIVATE_KEY", "RELAYER_MNEMONIC").Run("status", "--account", u.Account.Address().Hex()).
		Want(0, "this build's LaneAccount", "0 of the first 64 used", "TRADER_PRIVATE_KEY")
}

func TestSetUpAndTakeDownOnGeth(t *testing.T) {
	t.Parallel()
	node := rig.Geth(t, "--dev.period", "1", "--rpc.allow-unprotected-txs")
	early := rig.NewUser(t, node)
	early.Run("deploy").Want(0)

	for name, steps := range map[string][]string{"fund first": {"fund", "delegate"}, "delegate first": {"delegate", "fund"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := rig.NewUser(t, node)
			for _, step := range steps {
				u.Run(step).Want(0)
			}
			status := readSetup(u)
			if !status.Ready {
				t.Fatalf("got %+v", status)
			}
			u.Run("withdraw").Want(0)
			u.Run("delegate", "--revoke").Want(0, "no longer delegated")
			lost := new(big.Int).Sub(rig.Coins(1000), node.Balance(t, u.Account.Address()))
			if after := readSetup(u); after.Deposit != "0" || lost.Cmp(big.NewInt(2e15)) > 0 || after.Ready {
				t.Errorf("the round trip cost %d wei and left %+v", lost, after)
			}
		})
	}
}

func TestDeployKeepsItsCoinsWhereTheDeployerCannotBeInstalled(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t, "--disable-default-create2-deployer")
	wire := node.Proxy(t, proxy.Options{Intercept: func(call proxy.Call) *proxy.Reply {
		if tx := new(types.Transaction); tx.UnmarshalBinary(call.Transaction()) == nil && !tx.Protected() {
			return proxy.Refuse(-32000, "only replay-protected (EIP-155) transactions allowed over RPC")
		}
		return nil
	}})
	u := rig.NewUser(t, node).Via(wire.URL)
	u.Run("deploy").Want(2, "no CREATE2 deployer", "--rpc.allow-unprotected-txs")
	if node.Nonce(t, u.Account.Address()) != 0 {
		t.Error("a transaction was sent")
	}
}

func TestOtherCodeAtTheEntryPointIsRefused(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	u := rig.NewUser(t, node)
	u.Run("deploy").Want(0)
	node.RPC(t, nil, "anvil_setCode", contracts.EntryPointAddress, "0xfe")
	u.Run("status").Want(0, "UNKNOWN CODE")
	for _, command := range []string{"deploy", "delegate", "fund"} {
		u.Run(command).Want(2, contracts.EntryPointAddress.Hex())
	}
}

func TestFundExitsThreeWhileSendsVanishAndThenFinishes(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	wire := node.Proxy(t, proxy.Options{SwallowSends: 1})
	u := rig.NewUser(t, node)
	u.Run("deploy").Want(0)
	u.Via(wire.URL).Run("fund", "--timeout", "1s").Want(3, "no progress for 1s")

	var lost atomic.Bool
	wire.Set(proxy.Options{Intercept: func(call proxy.Call) *proxy.Reply {
		if call.Transaction() != nil && !lost.Swap(true) {
			return proxy.Swallow(call)
		}
		return nil
	}})
	u.Via(wire.URL).Run("fund").Want(0)
	if status := readSetup(u); status.Relayers[0].Balance != "500000000000000000" || status.Deposit != rig.Coins(1).String() {
		t.Errorf("got %+v", status)
	}
}

func TestDispenseWaitsUnderTheLockAndBaselineQueuesOnAnvil(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t, "--block-time", "0.2")
	u := rig.NewUser(t, node)
	u.Run("baseline").Want(2, "lanes fund")
	u.Run("dispense", "--timeout", "100ms").Want(3, "relayer 0")

	dispense := u.Start("dispense")
	source := common.HexToAddress(dispense.Await(`send coins to (0x\w{40})`))
	u.Run("baseline").Want(2, journal.ErrLocked.Error())
	u.Run("withdraw").Want(2, journal.ErrLocked.Error())
	u.Run("withdraw", "--to", payee(0).Hex()).Want(2, journal.ErrLocked.Error())
	u.Run("status").Want(0, "no gas")
	node.Fund(t, source, rig.Coins(4))
	dispense.Wait().Want(0)
	if pool := readSetup(u).Relayers; pool[1].Balance != pool[3].Balance || pool[1].Balance[:3] != "999" {
		t.Errorf("the pool is %+v", pool)
	}

	var probe struct{ Verdict string }
	if u.Run("baseline", "--json").Want(0).JSON(&probe); probe.Verdict != "queued" || node.Nonce(t, source) != 5 {
		t.Errorf("got %+v and nonce %d", probe, node.Nonce(t, source))
	}
}

func TestUnsettledWorkKeepsPlainTransactionsOffTheRelayers(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	u := rig.Ready(t, node, "RELAYER_COUNT=1")
	wire := node.Proxy(t, proxy.Options{SwallowSends: 1})
	submit := u.Via(wire.URL).Start("submit")
	rig.Eventually(t, "a bundle to be sent", func() bool { return wire.Counts().ByMethod["eth_sendRawTransaction"] > 0 })

	u.Run("status").Want(0, "1 unfinished run\n")
	u.With("RELAYER_FUNDING=2").Run("fund").Want(0)
	submit.Kill()
	for _, command := range []string{"dispense", "baseline", "withdraw", "withdraw --to " + payee(0).Hex()} {
		u.Run(strings.Fields(command)...).Want(2, "unsettled bundle", "lanes journal cancel")
	}
	u.Run("submit").Want(0)
	u.Run("withdraw").Want(0)
}

func TestWithdrawSendsNothingToUnknownCode(t *testing.T) {
	t.Parallel()
	user := rig.Ready(t, rig.Anvil(t))
	sweeper, account := user.Node.Deploy(t, fixtures.CounterMetaData.Bin), user.Account.Address()
	user.Node.RPC(t, nil, "anvil_setCode", account, hexutil.Bytes(types.AddressToEIP7702Delegation(sweeper)))
	user.Run("withdraw").Want(2, "unknown code", "lanes delegate --revoke")
	user.Run("delegate", "--revoke").Want(0)
	user.Run("withdraw").Want(0)
}

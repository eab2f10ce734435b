package e2e

import (
	"fmt"
	"math/big"
	"sync/atomic"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

// leaver is a user who is set up, and holds 500 of a token.
type leaver struct {
	*rig.User
	token   common.Address
	wallets []common.Address // the account, then the relayers
}

func newLeaver(t *testing.T, node *rig.Node, settings ...string) leaver {
	t.Helper()
	l := leaver{User: rig.Ready(t, node, settings...)}
	l.token, l.wallets = node.DeployToken(t, 18, l.Account.Address(), rig.Coins(500)), []common.Address{l.Account.Address()}
	for _, relayer := range readSetup(l.User).Relayers {
		l.wallets = append(l.wallets, relayer.Address)
	}
	return l
}

func (l leaver) withdrawTo(to common.Address, flags ...string) []string {
	return append([]string{"withdraw", "--to", to.Hex(), "--token", l.token.Hex()}, flags...)
}

// wantEmptied checks that to has the tokens, and that no wallet keeps more than dust wei.
func (l leaver) wantEmptied(t *testing.T, to common.Address, dust int64) {
	t.Helper()
	wantEqual(t, "the tokens that arrived", l.Node.TokenBalance(t, l.token, to).String(), rig.Coins(500).String())
	wantEqual(t, "the deposit", readSetup(l.User).Deposit, "0")
	for i, wallet := range l.wallets {
		if left := l.Node.Balance(t, wallet); left.Cmp(big.NewInt(dust)) > 0 {
			t.Errorf("wallet %d keeps %d wei", i, left)
		}
	}
}

func (l leaver) wantNothingSent(t *testing.T) {
	t.Helper()
	wantEqual(t, "relayer 0's nonce", l.Node.Nonce(t, l.wallets[1]), 0)
	wantEqual(t, "the account's tokens", l.Node.TokenBalance(t, l.token, l.wallets[0]).String(), rig.Coins(500).String())
}

func TestWithdrawToAsksAndLeavesNothingThoughTheAccountHasNoCoins(t *testing.T) {
	t.Parallel()
	l, to := newLeaver(t, rig.Anvil(t)), payee(0)
	l.Node.RPC(t, nil, "anvil_setBalance", l.wallets[0], "0x0")
	answer := func(keys string) rig.Result {
		terminal := l.StartAtTerminal(fmt.Sprintf("$LANES withdraw --to %s --token %s --token %[2]s", to, l.token))
		terminal.Await(`cannot be undone.*\[y/N\]`)
		terminal.Type(keys)
		return terminal.Wait()
	}
	answer("\n").Want(2, "500.00 TEST", "3.00 SEI, less the fees", "NEVER SENT", "nothing was sent")
	l.wantNothingSent(t)
	answer("y\n").Want(0, "Sent 500.00 TEST", "Sent 2.99", "hold 0.00 SEI")
	l.wantEmptied(t, to, 0)
	l.Run(l.withdrawTo(to)...).Want(0, "nothing to send")

	// No transaction can be paid for out of a deposit.
	l.Node.Transact(t, &contracts.EntryPointAddress, rig.Coins(1), contracts.NewEntryPoint().PackDepositTo(l.wallets[0]))
	l.Run(l.withdrawTo(to)...).Want(2, "neither a deposit nor a token can pay", "send it more coins")
}

func TestWithdrawToRefusesBeforeAnythingMoves(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t, "--chain-id", "1")
	l := newLeaver(t, node)
	l.User = l.Via(node.Proxy(t, proxy.Options{HideDevelopment: true}).URL).With("ALLOW_MAINNET=1")
	guarded := node.Deploy(t, fixtures.GuardedTokenMetaData.Bin)
	node.Mint(t, guarded, l.wallets[0], big.NewInt(1))
	node.Transact(t, &guarded, nil, fixtures.NewGuardedToken().PackBlacklist(payee(0)))

	for to, want := range map[string]string{
		"":                     "is not an address",
		common.Address{}.Hex(): "the zero address",
		"0x000000000000000000000000000000000000dEaD":       "a burn address",
		"0x0000000000000000000000000000000000001004":       "a precompile",
		"0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266":       "a published test key",
		"0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92267":       "fails its checksum",
		"base:" + payee(0).Hex():                           "does not name chain 1",
		contracts.EntryPointAddress.Hex():                  "the EntryPoint",
		l.LaneAccount.Hex():                                "contracts that lanes uses",
		l.wallets[0].Hex():                                 "the sending account",
		l.wallets[2].Hex():                                 "one of the relayers",
		l.token.Hex():                                      "a token's contract",
		node.Deploy(t, fixtures.CounterMetaData.Bin).Hex(): "does not accept coins",
	} {
		l.Run("withdraw", "--yes", "--to", to).Want(2, want)
	}
	for token, want := range map[common.Address]string{
		guarded:  "account is blacklisted",
		payee(1): "has no code on this chain",
		node.Deploy(t, fixtures.TestERC721MetaData.Bin): "is an NFT",
	} {
		l.Run(l.withdrawTo(payee(0), "--yes", "--token", token.Hex())...).Want(2, want)
	}
	l.Run("withdraw", "--token", l.token.Hex()).Want(2, "--token needs --to")
	l.Run(l.withdrawTo(payee(0))...).Want(2, "500.00 TEST", "pass --yes")
	l.wantNothingSent(t)
}

func TestWithdrawToHeedsThePolicyAndCountsTowardsItsDay(t *testing.T) {
	t.Parallel()
	l, to := newLeaver(t, rig.Anvil(t)), payee(0)
	under := func(policy string, args ...any) rig.Result {
		return l.With("LANES_POLICY_FILE=" + l.Write("policy.json", fmt.Sprintf(policy, args...))).Run(l.withdrawTo(to)...)
	}
	const daily = `{"caps": [{"asset": "%s", "per_day": "%d"}]}`
	under(`{"allow": [{"to": "%s"}]}`, l.token).Want(2, "does not allow a call with no data", "LANES_POLICY_FILE")
	under(`{"caps": [{"asset": "native", "per_call": "%d"}]}`, rig.Coins(998)).Want(2, "caps a call")
	under(daily, l.token, rig.Coins(499)).Want(2, "caps a day")
	l.wantNothingSent(t)

	under(daily, l.token, rig.Coins(500)).Want(0)
	l.wantEmptied(t, to, 0)
	l.Node.Mint(t, l.token, l.wallets[0], big.NewInt(1))
	under(daily, l.token, rig.Coins(500)).Want(2, "caps a day")
}

func TestWithdrawToFinishesAfterAKillAtEachTransaction(t *testing.T) {
	t.Parallel()
	l, to := newLeaver(t, rig.Anvil(t), "RELAYER_COUNT=1"), payee(0)
	wire := l.Node.Proxy(t, proxy.Options{})
	// The relayer's coins, the deposit, the token and the account's coins.
	for range 4 {
		var sent atomic.Bool
		wire.Set(proxy.Options{Intercept: func(call proxy.Call) *proxy.Reply {
			if sent.Load() {
				return proxy.Refuse(-32603, "the node is down")
			}
			if raw := call.Transaction(); raw != nil {
				l.Node.RPC(t, nil, "eth_sendRawTransactionSync", fmt.Sprintf("%#x", raw))
				sent.Store(true)
			}
			return nil
		}})
		running := l.Via(wire.URL).Start(l.withdrawTo(to)...)
		rig.Eventually(t, "a transaction", sent.Load)
		running.Kill()
	}
	l.Run(l.withdrawTo(to)...).Want(0, "nothing to send")
	l.wantEmptied(t, to, 0)
}

func TestWithdrawToPaysARollupsDataFee(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t, "--network", "optimism", "--hardfork", "isthmus")
	l, to := newLeaver(t, node), payee(0)
	l.User = l.Via(node.Proxy(t, chargeDataFees(t, node)).URL)
	l.Run("delegate", "--revoke").Want(0)
	var result struct {
		Moved []struct{ Asset, Amount string }
	}
	l.Run(l.withdrawTo(to, "--json")...).Want(0).JSON(&result)
	wantEqual(t, "what moved", fmt.Sprint(result.Moved), fmt.Sprintf("[{%s %d} {native %d}]", l.token, rig.Coins(500), node.Balance(t, to)))
	const leastDataFee = 100 * 16 * 2000 * params.GWei
	l.wantEmptied(t, to, leastDataFee/2)
	l.Run(l.withdrawTo(to)...).Want(0, "nothing to send")
}

func TestWithdrawToPointsOutAPaidTokenThatIsLeftBehind(t *testing.T) {
	t.Parallel()
	l := newLeaver(t, rig.Anvil(t))
	l.Run("submit", "--token", l.token.Hex(), l.Write("pay.csv", payee(1).Hex()+",100\n")).Want(0)
	l.Run("withdraw", "--to", payee(0).Hex()).Want(0, "NOT MOVING", "400.00 TEST")
}

func TestWithdrawToOnGeth(t *testing.T) {
	t.Parallel()
	l, to := newLeaver(t, rig.Geth(t, "--rpc.allow-unprotected-txs")), payee(0)
	l.Run(l.withdrawTo(to, "--yes")...).Want(0)
	price, err := l.Node.Eth.SuggestGasPrice(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	l.wantEmptied(t, to, price.Int64()*int64(params.TxGas))
}

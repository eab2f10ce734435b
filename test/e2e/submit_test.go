package e2e

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

func TestThreeThousandCallsLandOnceEach(t *testing.T) {
	t.Parallel()
	const calls = 3000
	node := rig.Anvil(t, rig.StandardFlags...)
	u, counter, endpoint := rig.Ready(t, node), newHitCounter(t, node), node.Proxy(t, proxy.Options{})
	nonce := node.Nonce(t, u.Account.Address())

	summary, rows := submitFile(t, u.Via(endpoint.URL), 0, u.Write("calls.jsonl", counter.hits(0, calls)))
	counter.wantOnceEach(t, calls)
	wantEqual(t, "succeeded and results", [2]int{summary.Succeeded, len(rows)}, [2]int{calls, calls})
	wantEqual(t, "nonces", [3]uint64{summary.NonceBefore, summary.NonceAfter, node.Nonce(t, u.Account.Address())}, [3]uint64{nonce, nonce, nonce})
	wantEqual(t, "reads of the pending tag", endpoint.Counts().Pending, 0)

	logs, err := node.Eth.FilterLogs(t.Context(), ethereum.FilterQuery{FromBlock: new(big.Int), Addresses: []common.Address{counter.address}})
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "logs", len(logs), calls)
	for _, log := range logs {
		i := int(log.Topics[1].Big().Int64())
		wantEqual(t, "result", rows[i], rowResult{fmt.Sprint("hit-", i), "succeeded", "", i + 1, log.TxHash.Hex(), log.BlockNumber, rows[i].OpHash})
	}
}

func TestHostileCallsFailAloneInsideAPack(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	u, counter := rig.Ready(t, node), newHitCounter(t, node)
	hostile, liar := node.Deploy(t, fixtures.HostileMetaData.Bin), node.Deploy(t, fixtures.FalseTokenMetaData.Bin)
	node.Mint(t, liar, u.Account.Address(), big.NewInt(10))
	abi, gas := fixtures.NewHostile(), `,"gas":200000`
	var file string
	for i, line := range []string{
		jsonCall("revert", hostile, abi.PackFail("sold out"), ""),
		jsonCall("loop", hostile, abi.PackLoop(), gas),
		jsonCall("huge revert", hostile, abi.PackRevertBytes(big.NewInt(150_000)), gas),
		jsonCall("huge return", hostile, abi.PackReturnBytes(big.NewInt(150_000)), gas),
		jsonCall("false", liar, fixtures.NewFalseToken().PackTransfer(payee(1), big.NewInt(3)), ""),
	} {
		file += counter.hits(i, 1) + line
	}
	path := u.Write("calls.jsonl", file+counter.hits(5, 1))

	_, rows := submitFile(t, u, 1, path, "--send-reverting")
	counter.wantOnceEach(t, 6)
	for i, status := range []string{"reverted", "reverted", "reverted", "succeeded", "unknown"} {
		row := rows[2*i+1]
		wantEqual(t, row.ID, row.Status, status)
		wantEqual(t, row.ID+" shares its operation", row.OpHash == rows[2*i].OpHash || row.OpHash == rows[2*i+2].OpHash, true)
	}
	wantEqual(t, "the reason is decoded", strings.Contains(rows[1].Reason, "sold out"), true)

	// The unknown call is never sent again, until the user says that it had no effect.
	paid := func() int64 { return node.TokenBalance(t, liar, payee(1)).Int64() }
	u.Run("submit", path, "--retry-failed", "--send-reverting").Want(1, "lanes journal resolve")
	wantEqual(t, "paid", paid(), 3)
	u.Run("journal", "show").Want(0, "false", "unknown")
	u.Run("journal", "resolve", "revert", "--status", "succeeded").Want(2, "only an unknown call")
	u.Run("journal", "resolve", "false", "--status", "reverted").Want(0, "1 reverted")
	_, rows = submitFile(t, u, 1, path, "--retry-failed", "--send-reverting")
	wantEqual(t, "paid", paid(), 6)
	u.Run("journal", "resolve", "--operation", rows[9].OpHash, "--status", "succeeded").Want(0)
	_, rows = submitFile(t, u, 1, path, "--retry-failed")
	wantEqual(t, "statuses", [2]string{rows[1].Status, rows[9].Status}, [2]string{"rejected", "succeeded"})
	wantEqual(t, "paid", paid(), 6)
	counter.wantOnceEach(t, 6)
}

func TestPayoutGasPerRow(t *testing.T) {
	t.Parallel()
	const rows = 2048
	node := rig.Anvil(t, rig.StandardFlags...)
	u := rig.Ready(t, node)
	token := node.DeployToken(t, 18, u.Account.Address(), rig.Coins(1_000_000))
	payees := make([]int, rows)
	for i := range payees {
		payees[i] = i
	}
	path := u.Write("payouts.csv", payoutList("12.5", payees...))
	for i, most := range []uint64{28_500, 11_500} { // new holders, then the same again
		summary, results := submitFile(t, u, 0, path, "--token", token.Hex(), "--batch", fmt.Sprint(i))
		var used uint64
		seen := map[string]bool{}
		for _, row := range results {
			if !seen[row.Tx] {
				receipt, err := node.Eth.TransactionReceipt(t.Context(), common.HexToHash(row.Tx))
				if err != nil {
					t.Fatal(err)
				}
				seen[row.Tx], used = true, used+receipt.GasUsed
			}
		}
		wantEqual(t, "gas_used", summary.GasUsed, used)
		if t.Logf("%d gas a row", used/rows); used > most*rows {
			t.Errorf("that is over %d", most)
		}
	}
	wantEqual(t, "paid", node.TokenBalance(t, token, payee(rows-1)).Cmp(rig.Coins(25)), 0)
}

func TestOrderedCallsRunInOrderBesideOthers(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	u, counter, steps := rig.Ready(t, node), newHitCounter(t, node), node.Deploy(t, fixtures.SequencedMetaData.Bin)
	var file string
	for i := range 200 {
		file += counter.hits(i, 1) + jsonCall(fmt.Sprint("step-", i), steps, fixtures.NewSequenced().PackStep(common.Big1, big.NewInt(int64(i))), `,"order":"k"`)
	}
	summary, _ := submitFile(t, u, 0, u.Write("calls.jsonl", file))
	counter.wantOnceEach(t, 200)
	wantEqual(t, "steps", node.ViewInt(t, steps, fixtures.NewSequenced().PackNext(common.Big1)).Int64(), 200)
	if summary.Blocks > 10 {
		t.Errorf("took %d blocks, so ordered calls do not share operations", summary.Blocks)
	}
}

func TestSubmitRefusesBeforeSending(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	u := rig.NewUser(t, node)
	account := u.Account.Address()
	token := node.DeployToken(t, 6, account, big.NewInt(10_000_000))
	path := u.Write("payouts.csv", payoutList("4", 1, 2))
	submit := func(u *rig.User, args ...string) rig.Result {
		return u.Run(append([]string{"submit", path, "--token", token.Hex()}, args...)...)
	}
	gone := node.Proxy(t, proxy.Options{})
	gone.Close()

	submit(u.With("TRADER_PRIVATE_KEY")).Want(2, "TRADER_PRIVATE_KEY", "lanes init")
	submit(u.With("MAX_FEE_GWEI=cheap")).Want(2, "MAX_FEE_GWEI")
	submit(u.Via(gone.URL)).Want(2, "lanes devnet")
	submit(u, "--chain-id", "1329").Want(2, "set --chain-id to 1328")
	submit(u).Want(2, "no EntryPoint", "lanes deploy")
	u.Run("deploy").Want(0)
	node.RPC(t, nil, "anvil_setCode", account, fmt.Sprintf("0xef0100%x", token[:]))
	submit(u).Want(2, token.Hex(), "lanes delegate --replace")
	u.Run("delegate").Want(0)
	submit(u).Want(2, "no relayer has gas", "lanes fund")
	u.Run("fund").Want(0)

	submit(u, "--account", payee(1).Hex()).Want(2, "--account is for --dry-run")
	submit(u, "--results", path).Want(2, "is the input")
	submit(u, "--batch", "").Want(2, "--batch needs a name")
	u.Run("submit", u.Write("more.csv", payoutList("4", 1, 2, 3)), "--token", token.Hex()).Want(2, "2.00 is missing", account.Hex())
	u.Run("submit", u.Write("coins.csv", payoutList("600", 1, 2)), "--token", "native").Want(2, "is missing")
	single, multiple := node.Deploy(t, fixtures.TestERC721MetaData.Bin), node.Deploy(t, fixtures.TestERC1155MetaData.Bin)
	node.Mint(t, single, payee(9), big.NewInt(7))
	node.Transact(t, &multiple, nil, fixtures.NewTestERC1155().PackMint(account, big.NewInt(7), common.Big1))
	nfts := fmt.Sprintf("token_type,token_address,receiver,amount,id\nnft,%s,%s,,7\nnft,%[1]s,%[2]s,,8\nnft,%s,%[2]s,4,7\n", single, payee(1), multiple)
	u.Run("submit", u.Write("nfts.csv", nfts)).Want(2, "id 7, and the account has 0", "id 8, and the account has 0", "id 7, and the account has 1: 3 is missing")
	for policy, phrase := range map[string]string{
		`{"allow": [{"to": "any", "selectors": ["none"]}]}`:                   "line 2: the policy does not allow",
		fmt.Sprintf(`{"caps": [{"asset": %q, "per_day": "7999999"}]}`, token): "this would add 8000000",
		`{"allowed": []}`: "unknown field",
	} {
		submit(u.With("LANES_POLICY_FILE="+u.Write("policy.json", policy))).Want(2, phrase)
	}
	var journal struct {
		Outcomes int
		Runs     []struct{}
	}
	u.Run("journal", "show", "--json").Want(0).JSON(&journal)
	wantEqual(t, "journaled", journal.Outcomes+len(journal.Runs), 0)
	wantEqual(t, "balance", node.TokenBalance(t, token, account).Int64(), 10_000_000)

	// With no deposit and no spare coins, the account cannot pay the fee.
	u.Run("withdraw").Want(0)
	u.With("ENTRYPOINT_DEPOSIT=0").Run("fund").Want(0)
	wantEqual(t, "deposit", node.ViewInt(t, contracts.EntryPointAddress, contracts.NewEntryPoint().PackBalanceOf(account)).Sign(), 0)
	node.RPC(t, nil, "anvil_setBalance", account, fmt.Sprintf("%#x", rig.Coins(2)))
	u.Run("submit", u.Write("all.csv", payoutList("1", 1, 2)), "--token", "native").Want(2, "fees need about", "is missing")
}

func TestDryRunNeedsOnlyAnAddress(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	u, endpoint := rig.NewUser(t, node), node.Proxy(t, proxy.Options{})
	account := u.Account.Address()
	token, hostile := node.DeployToken(t, 6, account, big.NewInt(10_000_000)), node.Deploy(t, fixtures.HostileMetaData.Bin)
	dryRun := func(file string, args ...string) rig.Result {
		keyless := u.With("TRADER_PRIVATE_KEY", "RELAYER_MNEMONIC").Via(endpoint.URL).Stdin(file)
		return keyless.Run(append([]string{"submit", "-", "--dry-run", "--account", account.Hex()}, args...)...)
	}

	dryRun(payoutList("2.5", 1, 2, 1), "--token", token.Hex()).Want(0, "7.5", "line 4 repeats line 2", "expected fee", "lanes deploy")
	dryRun(payoutList("6", 1, 2), "--token", token.Hex()).Want(2, "2.00 is missing")
	dryRun(jsonCall("a", hostile, fixtures.NewHostile().PackFail("sold out"), "")).Want(1, "sold out", "line 1")
	wantEqual(t, "sends", endpoint.Counts().ByMethod["eth_sendRawTransaction"], 0)
}

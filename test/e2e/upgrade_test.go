package e2e

import (
	"errors"
	"maps"
	"math/big"
	"net/http"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/ethclient"

	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

const (
	upgradeCalls    = 300
	upgradeRelayers = 4

	needsUpgrade = "needs an upgrade: it is delegated to the first version of LaneAccount"
	removeImpl   = "remove LANE_ACCOUNT_IMPL from your settings file"
	runDeploy    = "run `lanes deploy`"
	runReplace   = "then run `lanes delegate --replace`"
)

// upgradeFixture is an account that the first release set up, on a node that passes for a real one.
// Its own commands run this build.
type upgradeFixture struct {
	*faultFixture
	old *rig.User
	// deployed is what the first release's deploy printed. Its docs offer that as lines for .env.
	deployed string
	// lost holds a bundle of each relayer, which the first release signed and the node never saw.
	lost []*types.Transaction
}

func newUpgradeFixture(t *testing.T) *upgradeFixture {
	t.Helper()
	node := rig.Anvil(t)
	f := &upgradeFixture{faultFixture: &faultFixture{
		t: t, proxy: node.Proxy(t, proxy.Options{}), counter: node.Deploy(t, fixtures.CounterMetaData.Bin), calls: upgradeCalls,
	}}
	f.setFaults(proxy.Options{HideDevelopment: true})
	f.User = rig.NewUser(t, node).Via(f.proxy.URL).With("MAX_CALLS_PER_OP=10", "MAX_OPS_PER_BUNDLE=2", "MAX_FEE_GWEI=200", "LANES_API_TOKEN="+servertest.Token)
	f.old = f.OnFirstRelease()
	f.deployed = f.old.Run("deploy").Want(0).Stdout
	f.old.Run("delegate").Want(0)
	f.old.Run("fund").Want(0)
	f.writeHits(0, upgradeCalls)
	f.swallowFrom(1)
	return f
}

// killMidway kills the first release once each relayer has settled one bundle and lost the next. One of
// those then lands after all. So the journal has calls that are settled, that have run unsettled, and
// that are signed and have not run.
func (f *upgradeFixture) killMidway(run *rig.Process, countRan func() int64) {
	f.t.Helper()
	lost := map[common.Address]*types.Transaction{}
	f.await(run, "a lost bundle of each relayer", func() bool {
		for _, tx := range f.sent() {
			if from := signerOf(f.t, tx); tx.Nonce() == 1 && from != f.Account.Address() {
				lost[from] = tx
			}
		}
		return len(lost) == upgradeRelayers
	})
	run.Kill()
	f.resume()
	f.lost = slices.Collect(maps.Values(lost))
	f.mine(f.lost[0], types.ReceiptStatusSuccessful)

	var journal struct{ Outcomes, Signed int64 }
	f.old.Run("journal", "show", "--json").Want(0).JSON(&journal)
	if ran := countRan(); journal.Outcomes == 0 || ran <= journal.Outcomes || ran >= journal.Outcomes+journal.Signed {
		f.t.Fatalf("%d calls ran and the journal has %+v; want some settled, some run but unsettled, and some signed but not run", ran, journal)
	}
}

func signerOf(t *testing.T, tx *types.Transaction) common.Address {
	t.Helper()
	from, err := types.Sender(types.LatestSignerForChainID(tx.ChainId()), tx)
	if err != nil {
		t.Fatal(err)
	}
	return from
}

func (f *upgradeFixture) broadcast(tx *types.Transaction) {
	f.t.Helper()
	if err := f.Node.Eth.SendTransaction(f.t.Context(), tx); err != nil {
		f.t.Fatal(err)
	}
}

func (f *upgradeFixture) mine(tx *types.Transaction, status uint64) {
	f.t.Helper()
	f.broadcast(tx)
	f.wantMined(tx.Hash(), status)
}

func (f *upgradeFixture) wantMined(tx common.Hash, status uint64) {
	f.t.Helper()
	var receipt *types.Receipt
	rig.Eventually(f.t, "an old bundle to be mined", func() bool {
		f.Node.RPC(f.t, &receipt, "eth_getTransactionReceipt", tx)
		return receipt != nil
	})
	wantEqual(f.t, "the status of an old bundle", receipt.Status, status)
}

// wantOldBundlesDead has a stranger send every lost bundle, under the new delegate and then under the
// first one again, which is the one that they were signed for.
func (f *upgradeFixture) wantOldBundlesDead() {
	f.t.Helper()
	ran := f.hits()
	var strangers []common.Address
	f.Node.RPC(f.t, &strangers, "eth_accounts")
	resend := func() {
		for _, tx := range f.lost {
			var hash common.Hash
			f.Node.RPC(f.t, &hash, "eth_sendTransaction", map[string]any{
				"from": strangers[1], "to": tx.To(), "data": hexutil.Bytes(tx.Data()), "gas": hexutil.Uint64(tx.Gas()),
			})
			f.wantMined(hash, types.ReceiptStatusFailed)
		}
	}
	resend()
	f.old.Run("delegate", "--replace").Want(0, "in place of")
	resend()
	for _, tx := range f.lost {
		_, err := f.Node.Eth.CallContract(f.t.Context(), ethereum.CallMsg{From: strangers[1], To: tx.To(), Data: tx.Data()}, nil)
		if data, _ := ethclient.RevertErrorData(err); !strings.Contains(string(data), "AA25 invalid account nonce") {
			f.t.Errorf("an old bundle fails with %q (%v), and not because its slot is used", data, err)
		}
	}
	f.wantHits(ran)
}

func TestUpgradeFinishesAKilledRun(t *testing.T) {
	t.Parallel()
	f := newUpgradeFixture(t)
	f.Write(".env", f.deployed)
	f.killMidway(f.old.Start("submit", "hits.jsonl"), f.hits)

	steps := []string{needsUpgrade, removeImpl, runDeploy, runReplace}
	f.Run("status").Want(0, append(steps, "THE FIRST VERSION of LaneAccount")...)
	f.Run("submit", "hits.jsonl", "--dry-run").Want(0, steps...)
	f.submit().Wait().Want(2, steps...)
	f.Run("delegate", "--replace").Want(2, steps...)

	f.Write(".env", "")
	f.submit().Wait().Want(2, needsUpgrade, "running, "+runDeploy, runReplace)
	f.Run("deploy").Want(0)
	f.Run("status").Want(0, needsUpgrade, "running, "+runReplace)
	f.Run("delegate").Want(2, needsUpgrade, runReplace)
	f.Run("delegate", "--replace").Want(0, "in place of")
	f.Run("status").Want(0, "repeat the command whose work is unfinished")

	// The old bundles turn up in the mempool, where they hold their relayers' nonces.
	f.Node.RPC(t, nil, "evm_setAutomine", false)
	for _, tx := range f.lost[1:] {
		f.broadcast(tx)
	}
	run := f.submit()
	f.await(run, "an old bundle to be outbid", func() bool {
		return slices.ContainsFunc(f.lost[1:], func(tx *types.Transaction) bool {
			_, _, err := f.Node.Eth.TransactionByHash(t.Context(), tx.Hash())
			return errors.Is(err, ethereum.NotFound)
		})
	})
	f.Node.RPC(t, nil, "evm_setAutomine", true)
	f.Node.RPC(t, nil, "evm_mine")

	f.wantEachOnce(run).Want(0, "going on with run 1")
	f.submit().Wait().Want(2, "--resume")
	f.Run("withdraw").Want(0)
	f.wantOldBundlesDead()
}

func TestUpgradeFinishesAKilledPayout(t *testing.T) {
	t.Parallel()
	f := newUpgradeFixture(t)
	// The account holds exactly the total, so the check of funds must not count a paid row again.
	token := f.Node.DeployToken(t, 0, f.Account.Address(), big.NewInt(upgradeCalls))
	payees := make([]int, upgradeCalls)
	for i := range payees {
		payees[i] = i
	}
	f.Write("payouts.csv", payoutList("1", payees...))
	args := []string{"payouts.csv", "--token", token.Hex(), "--batch", "may"}
	submit := append([]string{"submit"}, args...)
	f.killMidway(f.old.Start(submit...), func() int64 { return upgradeCalls - f.Node.TokenBalance(t, token, f.Account.Address()).Int64() })

	f.Run(submit...).Want(2, needsUpgrade, runDeploy, runReplace)
	f.Run("deploy").Want(0)
	f.Run("delegate", "--replace").Want(0)
	summary, _ := submitFile(t, f.User, 0, args...)
	wantEqual(t, "rows that succeeded", summary.Succeeded, upgradeCalls)
	for _, i := range payees {
		wantEqual(t, "a recipient's balance", f.Node.TokenBalance(t, token, payee(i)).Int64(), 1)
	}
}

func TestUpgradeFinishesTheCallsThatServeAccepted(t *testing.T) {
	t.Parallel()
	f := newUpgradeFixture(t)
	calls := "[" + strings.ReplaceAll(f.Read("hits.jsonl"), "\n", ",") + "]"
	old := servertest.Start(f.old)
	old.Want(t, http.StatusAccepted, postCalls, calls)
	f.killMidway(old.Process, f.hits)

	f.Run("serve", "--listen", "127.0.0.1:0").Want(2, needsUpgrade, runDeploy, runReplace)
	f.Run("deploy").Want(0)
	f.Run("delegate", "--replace").Want(0)
	f.mine(f.lost[1], types.ReceiptStatusFailed) // it is too late to run, but uses its relayer's nonce

	upgraded := servertest.Start(f.User)
	f.await(upgraded.Process, "every accepted call", func() bool { return f.hits() >= upgradeCalls })
	// A client that had no answer posts its calls again.
	results, err := upgraded.Want(t, http.StatusOK, postAndWait, calls).Results()
	if err != nil || len(results) != upgradeCalls || slices.ContainsFunc(results, func(r servertest.Result) bool { return r.Status != "succeeded" }) {
		t.Fatalf("the results are %+v (%v)", results, err)
	}
	upgraded.Signal(syscall.SIGTERM)
	upgraded.Wait().Want(0)
	f.wantHits(upgradeCalls)
	f.wantOldBundlesDead()
}

func TestAKilledRunOfTheFirstReleaseCanBeGivenUp(t *testing.T) {
	t.Parallel()
	f := newUpgradeFixture(t)
	f.killMidway(f.old.Start("submit", "hits.jsonl"), f.hits)
	ran := f.hits()

	f.Run("fund").Want(0)
	f.Run("withdraw").Want(2, "`lanes journal cancel`")
	f.Run("journal", "cancel").Want(2, needsUpgrade, runDeploy, runReplace)
	f.Run("delegate", "--revoke").Want(0, "no longer delegated")
	f.Run("journal", "cancel").Want(2, runDeploy)
	f.Run("deploy").Want(0)
	f.Run("journal", "cancel").Want(2, "run `lanes delegate`")
	f.Run("delegate").Want(0)
	f.Run("journal", "cancel").Want(0, "Run 1 is given up")

	var shown struct{ Counts map[string]int64 }
	f.Run("journal", "show", "--all", "--json").Want(0).JSON(&shown)
	if shown.Counts["succeeded"] != ran || shown.Counts["cancelled"] == 0 || len(shown.Counts) != 2 {
		t.Errorf("%d calls ran, and the journal has %v", ran, shown.Counts)
	}
	f.Run("withdraw").Want(0)
	f.wantHits(ran)
	f.wantOldBundlesDead()
}

package e2e

import (
	"fmt"
	"math/big"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

func TestCopiesOfASentFilePayNobodyTwice(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	u := rig.Ready(t, node)
	token := node.DeployToken(t, 0, u.Account.Address(), big.NewInt(100))
	submit := func(file string, args ...string) rig.Result {
		return u.Run(append([]string{"submit", u.Write("payouts.csv", file), "--token", token.Hex()}, args...)...)
	}
	wantPaid := func(want [3]int64) {
		t.Helper()
		var got [3]int64
		for i := range got {
			got[i] = node.TokenBalance(t, token, payee(i)).Int64()
		}
		wantEqual(t, "balances", got, want)
	}
	original, extended := payoutList("5", 0, 1, 0), payoutList("5", 2, 1, 0, 0)
	resaved := "\ufeff" + strings.NewReplacer(",5\n", ";5.0\r\n", ",", ";").Replace(strings.ToLower(original))
	year := time.Now().UTC().Format("2006-")

	submit(original).Want(0, "line 4 repeats line 2")
	for _, copied := range []string{original, resaved, payoutList("5", 1, 0, 0), extended} {
		submit(copied).Want(2, "were sent before", year, "--resume", "--batch")
	}
	submit(resaved, "--resume").Want(0, "nothing is left to send")
	submit(extended, "--resume", "--dry-run").Want(0, "already sent")
	wantPaid([3]int64{10, 5, 0})

	var summary fileSummary
	submit(extended, "--resume", "--json").Want(0).JSON(&summary)
	wantEqual(t, "succeeded and already done", [2]int{summary.Succeeded, summary.AlreadyDone}, [2]int{4, 3})
	wantPaid([3]int64{10, 5, 5})

	for range 2 {
		submit(original, "--batch", "next month", "--resume").Want(0)
		wantPaid([3]int64{20, 10, 5})
	}
	u.Run("journal", "show", "--batch", "next month").Want(0, "3 calls: 3 succeeded")
	u.Run("journal", "show", "--batch", "never").Want(2, "no calls")

	u.Run("journal", "prune").Want(2, "--older-than")
	u.Run("journal", "prune", "--older-than", "1d").Want(0, "Forgot 0 calls")
	u.Run("journal", "prune", "--older-than", "0s").Want(0, "Forgot 7 calls", "could be sent again")
	submit(original).Want(0)
	wantPaid([3]int64{30, 15, 5})
}

func TestIDsThatASpreadsheetChangedPayNobodyTwice(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	u := rig.Ready(t, node)
	token := node.DeployToken(t, 0, u.Account.Address(), big.NewInt(100))
	submit := func(first, second string, args ...string) rig.Result {
		file := fmt.Sprintf("id,recipient,amount\n%s,%s,5\n%s,%s,5\n", first, payee(0), second, payee(1))
		return u.Run(append([]string{"submit", u.Write("payouts.csv", file), "--token", token.Hex()}, args...)...)
	}
	submit("007", "123456789012345678").Want(0)
	submit("7", "1.23457E+17").Want(2, "2 of 2 rows", "line 2", `"007"`, "--batch")
	submit("007", "1.23457E+17", "--resume").Want(2, "1 of 2 rows", "line 3")
	submit("", "", "--dry-run").Want(2, "another id")
	for range 2 {
		submit("008", "009", "--batch", "february", "--resume").Want(0)
	}
	for i := range 2 {
		wantEqual(t, "balance", node.TokenBalance(t, token, payee(i)).Int64(), 10)
	}
}

// shrinkBlocks makes a few hundred calls take many bundles.
func shrinkBlocks(t *testing.T, node *rig.Node) {
	node.RPC(t, nil, "evm_setBlockGasLimit", fmt.Sprintf("%#x", 2_000_000))
	node.RPC(t, nil, "evm_mine")
}

func TestAKilledRunGoesOnWithNothingLostOrDoubled(t *testing.T) {
	t.Parallel()
	const calls = 600
	node := rig.Anvil(t)
	u, counter := rig.Ready(t, node), newHitCounter(t, node)
	path := u.Write("calls.jsonl", counter.hits(0, calls))
	shrinkBlocks(t, node)

	running := newSendTrap(t, node, 2).submit(t, u, path)
	u.Run("submit", path).Want(2, "another lanes process")
	u.Run("journal", "show").Want(0, "run 1", "calls.jsonl, 600 rows")
	u.Run("submit", path, "--dry-run").Want(0, "signed, not settled")
	running.Kill()
	newSendTrap(t, node, 2).submit(t, u, path).Kill()

	u.Run("submit", path, "--batch", "again").Want(2, "lanes journal cancel 1")
	u.Run("journal", "prune", "--older-than", "0s").Want(2, "unfinished")
	summary, _ := submitFile(t, u, 0, path)
	counter.wantOnceEach(t, calls)
	if summary.Succeeded != calls || summary.AlreadyDone == 0 || summary.AlreadyDone == calls {
		t.Errorf("the last run should have done a part: %+v", summary)
	}
}

func TestAnInterruptedFileWaitsToBeSubmittedAgain(t *testing.T) {
	t.Parallel()
	const calls = 600
	node := rig.Anvil(t)
	u, counter, other := rig.Ready(t, node), newHitCounter(t, node), newHitCounter(t, node)
	path := u.Write("calls.jsonl", counter.hits(0, calls))
	shrinkBlocks(t, node)

	running := newSendTrap(t, node, 0).submit(t, u, path, "--results", "results.jsonl")
	running.Signal(os.Interrupt)
	running.Wait().Want(3, "run the same command again")
	signed := 0
	for _, row := range readRowResults(t, u) {
		wantEqual(t, row.ID, row.Status, "pending")
		if row.OpHash != "" {
			signed++
		}
	}
	if signed == 0 || signed == calls {
		t.Fatalf("%d of %d calls name an operation", signed, calls)
	}

	// Submitting another file settles the first file's signed calls, and leaves its unsigned ones
	// alone.
	u.Run("submit", u.Write("other.jsonl", other.hits(calls, 1))).Want(0)
	counter.wantOnceEach(t, signed)
	summary, _ := submitFile(t, u, 0, path)
	wantEqual(t, "already done", summary.AlreadyDone, signed)
	counter.wantOnceEach(t, calls)
}

func TestCancelVoidsWhatIsSigned(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	u, counter := rig.Ready(t, node), newHitCounter(t, node)
	path := u.Write("calls.jsonl", counter.hits(0, 5))
	trap := newSendTrap(t, node, 0)
	trap.submit(t, u, path).Kill()
	u.Via(trap.URL).Run("submit", path, "--timeout", "1s").Want(3, "no progress for 1s")

	u.Run("journal", "cancel", "9").Want(2, "not the number of an unfinished run")
	u.Run("journal", "cancel").Want(0, "5 cancelled")
	u.Run("journal", "cancel").Want(0, "No run is unfinished")
	u.Run("journal", "show", "hit-3").Want(0, "cancelled")
	summary, _ := submitFile(t, u, 1, path, "--resume")
	wantEqual(t, "cancelled", summary.Cancelled, 5)
	counter.wantOnceEach(t, 0)
	submitFile(t, u, 0, path, "--retry-failed")
	counter.wantOnceEach(t, 5)
}

func TestAChangedDelegateSuspendsTheRun(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	u, counter := rig.Ready(t, node), newHitCounter(t, node)
	path := u.Write("calls.jsonl", counter.hits(0, 5))

	running := newSendTrap(t, node, 0).submit(t, u, path, "--timeout", "1h")
	u.Run("delegate", "--revoke").Want(0)
	running.Wait().Want(3, "no longer delegated")
	u.Run("submit", path).Want(2, "lanes delegate")
	u.Run("journal", "show", "hit-0").Want(0, "pending")

	u.Run("delegate").Want(0)
	submitFile(t, u, 0, path)
	counter.wantOnceEach(t, 5)
}

func TestALostJournalStopsEveryRunUntilItIsAdopted(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	counter := newHitCounter(t, node)
	u := rig.Ready(t, node).Via(node.Proxy(t, proxy.Options{HideDevelopment: true}).URL)
	u.Run("submit", u.Write("first.jsonl", counter.hits(0, 2))).Want(0)

	elsewhere, second := u.With("LANES_STATE_DIR="+t.TempDir()), u.Write("second.jsonl", counter.hits(2, 2))
	elsewhere.Run("submit", second).Want(2, "--adopt")
	elsewhere.With("ORDERS=3").Run("submit").Want(2, "--adopt")
	elsewhere.Run("submit", second, "--resume").Want(2, "--adopt")
	counter.wantOnceEach(t, 2)
	elsewhere.Run("submit", second, "--adopt").Want(0)
	elsewhere.Run("submit", u.Write("third.jsonl", counter.hits(4, 1))).Want(0)
	elsewhere.With("ORDERS=3").Run("submit").Want(0)
	counter.wantOnceEach(t, 5)
}

func TestTheJournalBelongsToOneHistory(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	u, counter := rig.Ready(t, node), newHitCounter(t, node)
	asReal := u.Via(node.Proxy(t, proxy.Options{HideDevelopment: true}).URL)
	path := u.Write("calls.jsonl", counter.hits(0, 3))
	rewindAfter := func(u *rig.User) {
		var snapshot string
		node.RPC(t, &snapshot, "evm_snapshot")
		u.Run("submit", path).Want(0)
		counter.wantOnceEach(t, 3)
		node.RPC(t, nil, "evm_revert", snapshot)
	}

	// Calls sent on a fork count as done neither on the next fork, which is a restarted Anvil, nor
	// on the parent chain.
	for range 2 {
		fork := rig.Anvil(t, "--fork-url", node.URL, "--no-storage-caching", "--chain-id", fmt.Sprint(node.ChainID))
		u.Via(fork.URL).Run("submit", path).Want(0)
		hitCounter{fork, counter.address}.wantOnceEach(t, 3)
	}
	rewindAfter(asReal)
	asReal.Run("submit", path).Want(2, "the endpoint's chain ends at block", "a new LANES_STATE_DIR")
	rewindAfter(u)
	u.Run("submit", path).Want(0)
	counter.wantOnceEach(t, 3)
}

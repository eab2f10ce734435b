package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/userop"
)

type verdictCounts struct{ Matched, Missing, Repeated, Short, Unknown, Misrecorded int }

type verifyFinding struct {
	Line                int
	ID, Verdict, Reason string
	Txs                 []string
}

// wantVerdicts runs verify, which must exit 0 if every call matched and otherwise 1.
func wantVerdicts(t *testing.T, u *rig.User, want verdictCounts, args ...string) []verifyFinding {
	t.Helper()
	var report struct {
		verdictCounts
		Findings []verifyFinding
	}
	code := 1
	if want == (verdictCounts{Matched: want.Matched}) {
		code = 0
	}
	u.Run(append([]string{"verify", "--json"}, args...)...).Want(code).JSON(&report)
	wantEqual(t, fmt.Sprint("the verdicts of ", args), report.verdictCounts, want)
	return report.Findings
}

// colleague has no key, no journal and no settings.
type colleague struct {
	*rig.User
	flags []string
}

func newColleague(t *testing.T, url string, account common.Address, token string) colleague {
	return colleague{rig.Bare(t), []string{"--rpc-url", url, "--account", account.Hex(), "--token", token}}
}

func (c colleague) args(file string, more ...string) []string {
	return slices.Concat([]string{c.Write("check.csv", file)}, c.flags, more)
}

func nextBlock(t *testing.T, node *rig.Node) string {
	t.Helper()
	head, err := node.Eth.BlockNumber(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(head + 1)
}

func TestAColleagueVerifiesAFile(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t, "--chain-id", "31337")
	u := rig.Ready(t, node)
	token := fundedToken(t, u, fixtures.StandardTokenMetaData.Bin).Hex()
	file := payoutList("10", 1, 2, 2, 3)
	_, january := submitFile(t, u, 0, u.Write("pay.csv", file), "--token", token, "--batch", "january")
	lastOfJanuary, nextMonth := fmt.Sprint(january[3].Block), time.Now().UTC().AddDate(0, 0, 30)
	node.RPC(t, nil, "anvil_mine", 80)
	node.RPC(t, nil, "evm_setNextBlockTimestamp", nextMonth.Unix())
	februaryStarts := nextBlock(t, node)
	_, february := submitFile(t, u, 0, u.Write("pay.csv", payoutList("10", 1, 2, 2)), "--token", token, "--batch", "february")
	c := newColleague(t, node.URL, u.Account.Address(), token)

	wantVerdicts(t, c.User, verdictCounts{Matched: 4}, c.args(file, "--since", "0", "--until", lastOfJanuary)...)
	wantVerdicts(t, c.User, verdictCounts{Matched: 4}, c.args(file, "--since", "2020-01-01", "--until", nextMonth.AddDate(0, 0, -1).Format(time.DateOnly))...)
	for _, since := range []string{februaryStarts, nextMonth.Format(time.DateOnly), nextMonth.Format(time.RFC3339)} {
		findings := wantVerdicts(t, c.User, verdictCounts{Matched: 3, Missing: 1}, c.args(file, "--since", since)...)
		wantEqual(t, "the missing row's line", findings[0].Line, 5)
	}
	findings := wantVerdicts(t, c.User, verdictCounts{Matched: 1, Repeated: 3}, c.args(file, "--since", "0")...)
	wantEqual(t, "the repeated row", fmt.Sprint(findings[0].Line, findings[0].Txs), fmt.Sprint(2, []string{january[0].Tx, february[0].Tx}))
	wantVerdicts(t, c.User, verdictCounts{Matched: 2, Missing: 1}, c.args(payoutList("10", 2, 2, 2), "--since", februaryStarts)...)
	wantVerdicts(t, c.User, verdictCounts{Missing: 1}, c.args(payoutList("10.01", 1), "--since", "0")...)
	c.Run(append([]string{"verify"}, c.args(file, "--since", "0")...)...).Want(1, "4 rows: 1 matched, 3 repeated", "line 2", february[0].Tx)

	// The journal knows that the two months are meant.
	wantVerdicts(t, u, verdictCounts{Matched: 7})
	wantVerdicts(t, u, verdictCounts{Matched: 4}, "--batch", "january", "--status", "succeeded", "--asset", token)
	wantVerdicts(t, u, verdictCounts{Matched: 2}, "--recipient", payee(2).Hex(), "--since", februaryStarts)
	wantVerdicts(t, u, verdictCounts{Matched: 4}, "--until", lastOfJanuary)
	u.Run("verify", "--asset", "native").Want(2, "no such finished call")

	node.RPC(t, nil, "anvil_mine", 40) // a block that is absent near the head may only be late
	for _, silently := range []bool{false, true} {
		pruned := node.Proxy(t, proxy.Options{PrunedBefore: february[0].Block - 10, PruneSilently: silently}).URL
		c := newColleague(t, pruned, u.Account.Address(), token)
		for _, since := range []string{"1", "2020-01-01"} {
			result := c.Run(append([]string{"verify"}, c.args(file, "--since", since)...)...).Want(2, "cannot supply 1 of", "archive endpoint")
			wantEqual(t, "the verdicts from part of the history", result.Stdout, "")
		}
		wantVerdicts(t, c.User, verdictCounts{Matched: 3, Missing: 1}, c.args(file, "--since", nextMonth.Format(time.DateOnly))...)
		u.Via(pruned).Run("verify").Want(2, "archive endpoint")
	}
}

func TestVerifyTellsShortAndRevertedRows(t *testing.T) {
	t.Parallel()
	u := rig.Ready(t, rig.Anvil(t))
	token, file := fundedToken(t, u, fixtures.FeeTokenMetaData.Bin).Hex(), payoutList("100", 1, 2)
	u.Run("submit", u.Write("pay.csv", file), "--token", token, acceptShort).Want(0)
	c := newColleague(t, u.Node.URL, u.Account.Address(), token)
	findings := wantVerdicts(t, c.User, verdictCounts{Short: 2}, c.args(file, "--since", "0")...)
	wantEqual(t, "the reason", findings[1].Reason, fmt.Sprintf("the recipient got %s of %s base units", rig.Coins(95), rig.Coins(100)))

	counter := newHitCounter(t, u.Node)
	calls := u.Write("calls.jsonl", counter.hits(0, 2)+jsonCall("bad", counter.address, []byte{1, 2, 3, 4}, `,"gas":50000`))
	_, rows := submitFile(t, u, 1, calls, "--send-reverting", "--batch", "calls")
	findings = wantVerdicts(t, u, verdictCounts{Matched: 2, Missing: 1}, calls, "--since", "0")
	wantEqual(t, "the reverted call", fmt.Sprint(findings[0].ID, findings[0].Txs), fmt.Sprint("bad", []string{rows[2].Tx}))
	wantVerdicts(t, u, verdictCounts{Matched: 3}, "--batch", "calls")
}

func TestVerifyHoldsTheJournalToTheChain(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	u := rig.Ready(t, node).Via(node.Proxy(t, proxy.Options{HideDevelopment: true}).URL)
	elsewhere := func() *rig.User { return u.With("LANES_STATE_DIR=" + t.TempDir()) }
	pay := func(u *rig.User, batch string, payees ...int) {
		u.Run("submit", u.Write("pay.csv", payoutList("0.5", payees...)), "--token", "native", "--batch", batch, "--adopt", "--yes").Want(0)
	}
	var before string
	node.RPC(t, &before, "evm_snapshot")
	pay(u, "first", 1, 2, 3)
	pay(elsewhere(), "second", 2, 4)
	findings := wantVerdicts(t, u, verdictCounts{Matched: 2, Repeated: 1})
	wantEqual(t, "the transactions of the repeated payout", len(slices.Compact(findings[0].Txs)), 2)

	node.RPC(t, nil, "evm_revert", before)
	u.Run("verify").Want(2, "the endpoint is at block")
	node.RPC(t, nil, "anvil_mine", 10)
	wantVerdicts(t, u, verdictCounts{Missing: 3})
	pay(elsewhere(), "again", 1)
	wantVerdicts(t, u, verdictCounts{Missing: 2, Misrecorded: 1})
}

func TestVerifyOnTheDevnet(t *testing.T) {
	t.Parallel()
	d := startDevnet(t, rig.Bare(t), "")
	file := d.Write("pay.csv", payoutList("1", 1, 2, 3))
	d.Run("submit", file, "--token", devnet.Token.Hex()).Want(0)
	node := rig.Attach(t, d.report.URL, nil)
	// With no logs and no index of transactions, it needs old state, whole blocks and their receipts.
	bare := node.Proxy(t, proxy.Options{HideLogs: func(uint64) bool { return true }, Intercept: func(c proxy.Call) *proxy.Reply {
		if c.Method == "eth_getTransactionReceipt" || c.Method == "eth_getTransactionByHash" {
			return proxy.Answer(nil)
		}
		return nil
	}})
	for _, url := range []string{node.URL, bare.URL} {
		wantVerdicts(t, d.User, verdictCounts{Matched: 3}, file, "--token", devnet.Token.Hex(), "--since", "1", "--rpc-url", url)
	}
	node.RPC(t, new(common.Hash), "eth_getStorageAt", devnet.Token, userop.LockSlot, "latest")
}

func TestVerifyRefusesWhatItCannotMean(t *testing.T) {
	t.Parallel()
	u := rig.Bare(t)
	for line, want := range map[string]string{
		"pay.csv":                               "needs --since",
		"pay.csv --since yesterday":             "a date such as",
		"pay.csv --since 1 --batch january":     "--batch selects from the journal",
		"--since 2027-02-01 --until 2027-01-31": "must be after --since",
		"--token native":                        "--asset",
		"--recipient ann":                       "--recipient must be an address",
		"--status paid":                         "--status takes",
	} {
		u.Run(strings.Fields("verify "+line)...).Want(2, want)
	}
}

package e2e

import (
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/rig"
)

type difference struct {
	Recipient            common.Address
	Name, Before, Amount string
	Line                 int
}

type review struct {
	Plan       string
	ToSend     int `json:"to_send"`
	Warnings   []previewWarning
	Comparison struct {
		Counts                    struct{ Joiners, Leavers, Changed, Unchanged int }
		Joiners, Leavers, Changed []difference
	}
}

func (u *treasurer) review(flags ...string) (document review) {
	u.t.Helper()
	u.submit(append(flags, "--dry-run", "--json")...).Want(0).JSON(&document)
	return document
}

// sheetOf makes a sheet from rows such as "Ann 0 12.5": a name, a payee's number and an amount.
func sheetOf(rows ...string) string {
	sheet := "Name,Wallet,Amount\n"
	for _, row := range rows {
		var name, amount string
		var wallet int
		_, _ = fmt.Sscan(row, &name, &wallet, &amount)
		sheet += fmt.Sprintf("%s,%s,%s\n", name, payee(wallet), amount)
	}
	return sheet
}

func TestAReviewerNeedsOnlyTheFileAnAddressAndAnEndpoint(t *testing.T) {
	t.Parallel()
	u := newTreasurer(t)
	u.Write("staff.csv", sheetOf("Ann 0 1250", "Bo 1 980.75"))
	u.submit("--batch", "may").Want(0, "Paid 2,230.75 GUARD to 2 recipients in 1 transaction. Fees: 0.")
	plan := u.review("--batch", "june").Plan

	// The node looks real through the proxy, and is a development node without it.
	for _, endpoint := range []string{u.wire.URL, u.Node.URL} {
		reviewer := rig.Bare(t)
		reviewer.Write("copy.csv", sheetOf("Robert 1 980.750", "Nobody 2 0", "Ann 0 1250"))
		dryRun := []string{"submit", "copy.csv", "--token", u.token.Hex(), "--batch", "june", "--dry-run", "--account", u.Account.Address().Hex(), "--rpc-url", endpoint}
		seen := reviewer.Run(append(dryRun, "--results", "results.jsonl", "--compare", "may")...).Want(2, "2,230.75", "normal for a reviewer", "--expect "+plan)
		if strings.Contains(seen.Stdout+seen.Stderr, "adopt") {
			t.Errorf("a reviewer is led to adopt the account: %s", seen)
		}
		wantEqual(t, "rows", fmt.Sprint(statusesOf(readRowResults(t, reviewer))), "[pending skipped pending]")
		var document review
		reviewer.Run(append(dryRun, "--json")...).Want(2).JSON(&document)
		wantEqual(t, "the reviewer's plan", document.Plan, plan)
		wantEqual(t, "rows that the reviewer sees", document.ToSend, 2)

		reviewer.Write("copy.csv", sheetOf("Ann 0 5000000000"))
		reviewer.Run(dryRun...).Want(2, "is missing", "lacks the account's journal")
	}
	u.submit("--batch", "june", "--expect", plan).Want(0)
	wantEqual(t, "the plan once it is paid", u.review("--batch", "june", "--resume").Plan, plan)
}

func statusesOf(rows []rowResult) (statuses []string) {
	for _, row := range rows {
		statuses = append(statuses, row.Status)
	}
	return statuses
}

func TestExpectSendsThatPlanOrNothing(t *testing.T) {
	t.Parallel()
	const otherPlan = "not the plan that was reviewed"
	u := newTreasurer(t)
	approved := sheetOf("Ann 0 1.5", "Bo 1 3")
	u.Write("staff.csv", approved)
	plan := u.review().Plan

	for _, sheet := range []string{sheetOf("Ann 0 1.500001", "Bo 1 3"), sheetOf("Ann 0 3", "Bo 1 1.5"), sheetOf("Ann 2 1.5", "Bo 1 3"),
		sheetOf("Ann 0 1.5"), sheetOf("Ann 0 1.5", "Bo 1 3", "Bo 1 3")} {
		u.Write("staff.csv", sheet)
		u.submit("--expect", plan).Want(2, otherPlan)
	}
	u.Write("staff.csv", approved)
	for _, flag := range []string{"--batch=may", "--token=native", "--from=" + payee(4).Hex(), "--accept-short-delivery", "--send-reverting"} {
		u.submit("--expect", plan, "--adopt", flag).Want(2, otherPlan)
	}
	u.submit("--expect", plan, "--dry-run", "--account", payee(5).Hex()).Want(2, otherPlan)
	for _, text := range []string{"", plan[:32], plan + "00"} {
		u.submit("--expect", text).Want(2, "64 hex digits")
	}
	u.Run("submit", "--expect", plan).Want(2, "--expect is for a file")
	wantEqual(t, "sends", u.wire.Counts().ByMethod["eth_sendRawTransaction"], 0)

	u.submit("--expect", plan).Want(0, plan)
	wantEqual(t, "payments", u.timesPaid(payee(0)), 1)
}

func TestAnUnfinishedRunNamesItsFileAndItsCommand(t *testing.T) {
	t.Parallel()
	const name, secret = "May's $pay.csv", "hunter2"
	node := rig.Anvil(t)
	u := rig.Ready(t, node)
	token := node.DeployToken(t, 6, u.Account.Address(), big.NewInt(1e12))
	u.Write(name, sheetOf("Ann 0 1", "Bo 1 2"))
	flags := []string{"--token", token.Hex(), "--batch", "may\t\"1\"", "--amount-column", "Amount"}
	var reviewed review
	u.Run(append([]string{"submit", name, "--dry-run", "--json"}, flags...)...).Want(0).JSON(&reviewed)

	trap := newSendTrap(t, node, 0)
	endpoint := strings.Replace(trap.URL, "//", "//me:"+secret+"@", 1)
	running := trap.submit(t, u, append([]string{name, "--expect", reviewed.Plan, "--rpc-url", endpoint, "--timeout", "30s"}, flags...)...)
	running.Signal(os.Interrupt)
	stopped := running.Wait().Want(3, "Not finished: 3.00 ")

	// Another plan settles nothing, though the first run's operation is waiting.
	u.Write("other.csv", sheetOf("Ann 0 1", "Bo 1 2", "Cy 2 3"))
	u.Run(append([]string{"submit", "other.csv", "--expect", reviewed.Plan}, flags...)...).Want(2, "not the plan")
	wantEqual(t, "paid", node.TokenBalance(t, token, payee(0)).Int64(), 0)

	var command string
	advice := regexp.MustCompile(`to finish ` + regexp.QuoteMeta(name) + `, .*--rpc-url added: (.*)`)
	for _, told := range []rig.Result{stopped, u.Run("status"), u.Run("journal", "show"), u.Run("submit", "other.csv", "--token", token.Hex())} {
		text := told.Stdout + told.Stderr
		found := advice.FindStringSubmatch(text)
		if found == nil || strings.Contains(text, secret) {
			t.Fatalf("the command is missing, or has a credential: %s", told)
		}
		command = found[1]
	}
	stored, _ := filepath.Glob(filepath.Join(u.StateDir, "*", "*"))
	for _, path := range stored {
		if content, _ := os.ReadFile(path); strings.Contains(string(content), secret) {
			t.Errorf("%s has a credential", path)
		}
	}
	u.StartAtTerminal(`lanes() { "$LANES" "$@"; }; `+command).Wait().Want(0, "Paid 3.00 ")
	wantEqual(t, "paid", node.TokenBalance(t, token, payee(0)).Int64(), 1e6)
}

func TestCompareShowsJoinersLeaversAndChanges(t *testing.T) {
	t.Parallel()
	u := newTreasurer(t)
	u.Write("staff.csv", sheetOf("Ann 0 1000", "Bo 1 900", "Cy 2 800", "Di 3 700", "Di 3 50", "Ed 4 600", "Flo 5 500"))
	u.submit("--batch", "may", "--compare", "april").Want(2, "no named batch")
	u.submit("--batch", "may").Want(0, "to 6 recipients (7 payments)")

	u.Write("staff.csv", sheetOf("Ann 0 1001", "Bo 1 9000", "Cy 2 0", "Di 3 750", "Ed 14 600", "Flo 5 500", "Gus 6 400"))
	u.submit("--batch", "june", "--compare", "April").Want(2, `no batch "April"`, `"may"`)
	u.submit("--batch", "june", "--compare", "").Want(2, "--compare needs")
	document := u.review("--batch", "june", "--compare", "may")
	got := document.Comparison
	wantEqual(t, "counts", fmt.Sprint(got.Counts), "{2 2 2 2}")
	wantEqual(t, "the largest change", got.Changed[0], difference{payee(1), "Bo", "900", "9000", 3})
	wantEqual(t, "a joiner", got.Joiners[1], difference{payee(6), "Gus", "0", "400", 8})
	wantEqual(t, "a leaver", got.Leavers[0], difference{payee(2), "Cy", "800", "0", 0})
	wantEqual(t, "the only warning", fmt.Sprint(len(document.Warnings), document.Warnings[0].Kind, document.Warnings[0].Lines), "1new_wallet[6]")
	wantPhrases(t, "the preview", u.submit("--batch", "june", "--compare", "may").Want(0).Stderr,
		"2 joiners, 2 leavers, 2 changed amounts, 2 unchanged", "900.00 9,000.00 GUARD Bo")

	// June's file under a second name differs from May as June did, so only the warning shows that it was paid.
	u.submit("--batch", "summer", "--compare", "may", "--dry-run").Want(0, "6 of 6 rows to send would repeat an earlier payment exactly", `in batch "june"`)

	u.writeStaff(wallets(1100)...)
	got = u.review("--batch", "july", "--compare", "june").Comparison
	wantEqual(t, "joiners, and those listed", fmt.Sprint(got.Counts.Joiners, len(got.Joiners)), "1094 1000")
}

func TestAPayoutsSummaryIsForThePersonWhoPays(t *testing.T) {
	t.Parallel()
	u := newTreasurer(t)
	u.Node.Transact(t, &u.token, nil, fixtures.NewGuardedToken().PackBlacklist(payee(1)))
	u.Write("staff.csv", sheetOf("Ann 0 5182300", "Bo 1 20", "Cy 2 0"))
	u.submit("--dry-run", "--results", "results.jsonl").Want(1)
	wantEqual(t, "rows foreseen", fmt.Sprint(statusesOf(readRowResults(t, u.User))), "[pending rejected skipped]")

	summary := u.submit().Want(1).Stdout
	wantPhrases(t, "the summary", summary, "Not paid: 20.00 GUARD to 1 recipient.", "line 3 (Bo) "+payee(1).Hex()+" 20.00 GUARD", "blacklisted", "Skipped 1 row")
	if !strings.HasPrefix(summary, "Paid 5,182,300.00 GUARD to 1 recipient in 1 transaction. Fees: ") || regexp.MustCompile("nonce|lane|bundle|operation|gas").MatchString(summary) {
		t.Errorf("the summary is:\n%s", summary)
	}

	u.Write("staff.csv", sheetOf("Ann 0 5182300", "Bo 3 20"))
	u.submit("--resume", "--verbose").Want(0, "Paid 20.00 GUARD to 1 recipient", "Paid by earlier runs: 5,182,300.00 GUARD", "Paid in all: 5,182,320.00 GUARD", "UNCHANGED")
	u.submit("--resume").Want(0, "This run paid nobody.")
}

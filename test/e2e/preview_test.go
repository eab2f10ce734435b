package e2e

import (
	"fmt"
	"math/big"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

const (
	questionPattern = `\[y/N\] `
	submitStaff     = `"$LANES" submit staff.csv --token "$TOKEN"`
)

// treasurer pays a token that can be paused and has a blacklist, on a node that passes for a real one.
type treasurer struct {
	*rig.User
	t     *testing.T
	wire  *proxy.Proxy
	token common.Address
}

func newTreasurer(t *testing.T, anvilFlags ...string) *treasurer {
	t.Helper()
	node := rig.Anvil(t, anvilFlags...)
	wire, token := node.Proxy(t, looksReal), node.Deploy(t, fixtures.GuardedTokenMetaData.Bin)
	u := rig.Ready(t, node, "ALLOW_MAINNET=1", "TOKEN="+token.Hex()).Via(wire.URL)
	node.Mint(t, token, u.Account.Address(), big.NewInt(1e15))
	return &treasurer{u, t, wire, token}
}

// writeStaff makes a sheet that pays each wallet 1.5 tokens.
func (u *treasurer) writeStaff(wallets ...common.Address) {
	var sheet strings.Builder
	sheet.WriteString("Name,Wallet,Amount,Team\n")
	for i, wallet := range wallets {
		fmt.Fprintf(&sheet, "Person %d,%s,1.5,ops\n", i, wallet)
	}
	u.Write("staff.csv", sheet.String())
}

func (u *treasurer) submit(flags ...string) rig.Result {
	return u.Run(append([]string{"submit", "staff.csv", "--token", u.token.Hex()}, flags...)...)
}

func (u *treasurer) timesPaid(wallet common.Address) int {
	return int(u.Node.TokenBalance(u.t, u.token, wallet).Int64() / 1_500_000)
}

// untilAsked runs a script at a terminal, and checks what the screen shows up to the question.
func (u *treasurer) untilAsked(script string, phrases ...string) *rig.Terminal {
	u.t.Helper()
	terminal := u.StartAtTerminal(script)
	terminal.Await(questionPattern)
	wantPhrases(u.t, "the screen", terminal.Screen(), phrases...)
	return terminal
}

func answer(terminal *rig.Terminal, keys string) rig.Result {
	terminal.Type(keys)
	return terminal.Wait()
}

func wantPhrases(t *testing.T, what, text string, phrases ...string) {
	t.Helper()
	words := strings.Join(strings.Fields(text), " ")
	for _, phrase := range phrases {
		if !strings.Contains(words, phrase) {
			t.Fatalf("%s lacks %q:\n%s", what, phrase, text)
		}
	}
}

func wallets(count int) []common.Address {
	list := make([]common.Address, count)
	for i := range list {
		list[i] = payee(i)
	}
	return list
}

func TestTheQuestionIsAskedOnTheTerminalWhateverIsPiped(t *testing.T) {
	t.Parallel()
	u := newTreasurer(t)
	u.writeStaff(wallets(2)...)
	preview := []string{u.Account.Address().Hex(), `recipient from "Wallet"`, `notes only "Name" and "Team"`, payee(1).Hex() + " 1.50 GUARD Person 1"}
	for paid, test := range []struct {
		script string
		logs   bool
	}{
		{script: submitStaff + ` --batch %d`},
		{script: submitStaff + ` --batch %d 2>&1 | tee log`, logs: true},
		{script: submitStaff + ` --batch %d --json >out 2>log </dev/null`, logs: true},
		{script: `cat staff.csv | "$LANES" submit - --token "$TOKEN" --batch %d >log 2>&1`, logs: true},
	} {
		script := fmt.Sprintf(test.script, paid)
		answer(u.untilAsked(script, preview...), "\n").Want(2)
		wantEqual(t, "payments after a refusal of "+script, u.timesPaid(payee(0)), paid)
		screen := answer(u.untilAsked(script), "y\n").Want(0).Stdout
		wantEqual(t, "payments after "+script, u.timesPaid(payee(0)), paid+1)
		if test.logs {
			wantPhrases(t, "the log", u.Read("log"), preview...)
		} else {
			wantEqual(t, "previews on the screen", strings.Count(screen, "expected fee"), 1)
		}
	}
}

func TestAQuestionThatCannotBeAnsweredSendsNothing(t *testing.T) {
	t.Parallel()
	const interrupt, endOfInput, suspend = "\x03", "\x04", "\x1a"
	u := newTreasurer(t)
	u.writeStaff(wallets(2)...)
	answer(u.untilAsked("exec "+submitStaff), interrupt).Want(3, "interrupted")
	answer(u.untilAsked(submitStaff), endOfInput).Want(2, "nothing was sent")
	u.StartAtTerminal("set -m; "+submitStaff+" & wait $!").Wait().Want(2, "a background job cannot ask", "--yes")
	answer(u.untilAsked("set -m; "+submitStaff+"; bg; wait %1"), suspend).Want(2, "a background job cannot ask")
	wantEqual(t, "payments", u.timesPaid(payee(0)), 0)

	u.StartAtTerminal("set -m; " + submitStaff + " --yes & wait $!").Wait().Want(0)
	u.StartAtTerminal("set -m; "+submitStaff+" --resume & wait $!").Wait().Want(0, "nothing is left to send")
	wantEqual(t, "payments", u.timesPaid(payee(0)), 1)
}

func TestTheQuestionSaysWhichRowsWillFail(t *testing.T) {
	t.Parallel()
	u, guarded := newTreasurer(t), fixtures.NewGuardedToken()
	u.writeStaff(wallets(300)...)
	for _, i := range []int{7, 299} { // a sample of the rows has neither
		u.Node.Transact(t, &u.token, nil, guarded.PackBlacklist(payee(i)))
	}
	terminal := u.untilAsked(submitStaff, "Pay 450.00 GUARD in 300 payments, of which 2 will fail?", "line 9 (Person 7)", "line 301 (Person 299)", "account is blacklisted")
	answer(terminal, "y\n").Want(1, "2 of 300 payments did not succeed", "Paid 447.00 GUARD to 298 recipients", "Not paid: 3.00 GUARD to 2 recipients.")
	wantEqual(t, "payments", u.timesPaid(payee(8)), 1)

	u.Node.Transact(t, &u.token, nil, guarded.PackPause())
	answer(u.untilAsked(submitStaff+" --batch next", "of which 300 will fail", "Pausable: paused", "expected fee none"), "n\n").Want(2)
	answer(u.untilAsked(submitStaff+" --batch next --send-reverting", "would fail 300; those that revert are sent"), "n\n").Want(2)
	wantPhrases(t, "a script's preview", u.submit("--batch", "next").Want(1).Stderr, "would fail 50 of a sample of 50", "Pausable: paused")
}

func TestTheDryRunAndTheQuestionShowOnePreview(t *testing.T) {
	t.Parallel()
	u := newTreasurer(t)
	u.Write("staff.csv", fmt.Sprintf("Name,Wallet,Amount,\x1b[2JNote\n\"Ann\x1b[2J\nwarning: no\",%s,1,a\nBo\u202e,%[1]s,20,b\n", payee(0)))
	dryRun := u.submit("--dry-run", "--batch", "may\x1b[2J").Want(0).Stdout
	screen := answer(u.untilAsked(submitStaff+` --batch $'may\e[2J'`), "n\n").Want(2).Stdout
	_, preview, _ := strings.Cut(dryRun, "\n\n")
	wantPhrases(t, "the screen", screen, strings.Join(strings.Fields(preview), " "), "Ann", "several rows share")
	if strings.ContainsAny(dryRun+screen, "\x1b\u202e") || strings.Contains(dryRun, "\nwarning: no") {
		t.Errorf("the file's text acts on the terminal:\n%q", screen)
	}
}

type previewWarning struct {
	Kind, Message string
	Recipient     common.Address
	Lines         []int
}

type previewDocument struct {
	Columns  []struct{ Name, Use string }
	Warnings []previewWarning
}

func TestThePreviewWarnsOfRecipients(t *testing.T) {
	t.Parallel()
	u := newTreasurer(t)
	var (
		burn, precompile = common.HexToAddress("0xdead"), common.HexToAddress("0x02")
		erc20            = u.Node.DeployToken(t, 6, payee(0), common.Big1)
		erc721, erc1155  = u.Node.Deploy(t, fixtures.TestERC721MetaData.Bin), u.Node.Deploy(t, fixtures.TestERC1155MetaData.Bin)
		notAToken        = u.Node.Deploy(t, fixtures.HostileMetaData.Bin)
	)
	u.writeStaff(payee(0), burn, precompile, u.LaneAccount, u.Venue, erc20, erc721, erc1155, notAToken, payee(1), payee(0))
	var document previewDocument
	u.submit("--dry-run", "--json").Want(0).JSON(&document)
	wantEqual(t, "columns", fmt.Sprint(document.Columns), "[{Name ignored} {Wallet recipient} {Amount amount} {Team ignored}]")
	var got []string
	for _, warning := range document.Warnings {
		got = append(got, fmt.Sprint(warning.Kind, warning.Lines))
		wantPhrases(t, "a warning", warning.Message, warning.Recipient.Hex())
	}
	wantEqual(t, "warnings", strings.Join(got, " "),
		"burn_address[3] precompile[4] own_contract[5] own_contract[6] token[7] token[8] token[9] shared_wallet[2 12]")

	// A script is told what costs no request, and is not stopped.
	wantPhrases(t, "a script's preview", u.submit().Want(0).Stderr, "is a burn address", "is a precompile", "line 2 (Person 0) and line 12 (Person 10)")
}

func TestThePreviewSaysWhoWasPaidBefore(t *testing.T) {
	t.Parallel()
	u := newTreasurer(t)
	u.writeStaff(wallets(2)...)
	if log := u.submit("--batch", "may").Want(0).Stderr; strings.Contains(log, "paid before") {
		t.Errorf("a first run was told:\n%s", log)
	}
	answer(u.untilAsked(submitStaff+" --batch june", "2 of 2 rows to send would repeat an earlier payment exactly, last paid on 2", `UTC, in batch "may"`), "n\n").Want(2)

	// An unrelated file with no batch is not refused, so even a run that asks nobody must say it.
	u.Write("staff.csv", fmt.Sprintf("Name,Wallet,Amount\nNew,%s,4\nAnn,%s,7\n", payee(9), payee(1)))
	var document previewDocument
	u.submit("--dry-run", "--json").Want(0).JSON(&document)
	if w := document.Warnings; len(w) != 1 || w[0].Kind != "paid_before" || fmt.Sprint(w[0].Lines) != "[3]" {
		t.Errorf("the warnings are %+v", w)
	}
	wantPhrases(t, "a script's preview", u.submit("--yes", "--json").Want(0).Stderr,
		"1 of 2 rows to send would pay someone who was already paid the same asset", `UTC "may" 1.50 GUARD 7.00 GUARD line 3 (Ann)`)
}

func TestCheckingRecipientsIsBoundedAndCostsAScriptNothing(t *testing.T) {
	t.Parallel()
	u := newTreasurer(t)
	lastProbed, unprobed := u.Node.DeployToken(t, 6, payee(0), common.Big1), u.Node.DeployToken(t, 6, payee(0), common.Big1)
	u.writeStaff(append(wallets(9_999), lastProbed, unprobed)...)
	u.wire.ResetCounts()
	var document previewDocument
	u.submit("--dry-run", "--json").Want(0).JSON(&document)
	if calls := u.wire.Counts().Calls; calls > 200 {
		t.Errorf("a dry run of 10,001 rows made %d requests", calls)
	}
	if w := document.Warnings; len(w) != 2 || w[0].Recipient != lastProbed || !strings.Contains(w[1].Message, "only the first 10000 of 10001") {
		t.Errorf("the warnings are %+v", w)
	}

	// With no terminal, and no --yes, nobody is asked and no recipient is looked at.
	u.writeStaff(lastProbed)
	if log := u.submit().Want(0).Stderr; strings.Contains(log, "warning") || strings.Contains(log, "[y/N]") {
		t.Errorf("a script was told:\n%s", log)
	}
}

func TestGeneratedCallsAreAskedAboutOnAMainnet(t *testing.T) {
	t.Parallel()
	mainnet, testnet := newTreasurer(t, "--chain-id", "1329"), newTreasurer(t)
	for command, phrase := range map[string]string{
		"submit":                        "Send 5 calls, of which 1 will fail?",
		"bench lanes":                   "Send 5 demo orders?",
		`bench sweep x "1 2 3" "1 2 4"`: "Send 7 demo orders?",
		"bench baseline":                "Send 3 demo orders for each",
	} {
		script := `ORDERS=5 BENCH_TXS=3 SWEEP_PAUSE_SECONDS=0 "$LANES" ` + command
		mainnet.wire.ResetCounts()
		answer(mainnet.untilAsked(script+" 2>&1 | cat", "1329", phrase), "n\n").Want(2, "nothing was sent")
		wantEqual(t, "sends after a refusal of "+command, mainnet.wire.Counts().ByMethod["eth_sendRawTransaction"], 0)
		answer(mainnet.untilAsked(script), "y\n").Want(0)
		mainnet.StartAtTerminal(script + " --yes").Wait().Want(0)
		testnet.StartAtTerminal(script).Wait().Want(0)
	}
}

package e2e

import (
	"encoding/csv"
	"math/big"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"
	"github.com/xuri/excelize/v2"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/units"
)

// guideReader types a page's commands into one shell, and pastes what they print into later ones.
type guideReader struct {
	*rig.User
	nodeURL    string
	transcript string
}

// toPaste finds in the transcript what each of the page's placeholders stands for.
var toPaste = map[string]*regexp.Regexp{
	"PASTE_THE_ADDRESS": regexp.MustCompile(`(?s).*for fees to (0x\w+)`),
	"PASTE_THE_PLAN":    regexp.MustCompile(`(?sm).*^plan +(\S+)`),
}

// follow goes through a page's blocks. The word after "sh" marks a block that is not simply to succeed, and
// a block of text shows lines that the commands before it print.
func (r *guideReader) follow(t *testing.T, page string) {
	t.Helper()
	var last rig.Result
	for _, block := range regexp.MustCompile("(?s)```(.*?)\n(.*?)```").FindAllStringSubmatch(page, -1) {
		switch kind, text := block[1], block[2]; kind {
		case "sh install": // the rig has done this
		case "sh devnet":
			r.nodeURL = r.StartProgram("sh", "-ec", strings.Replace(text, "lanes devnet", "exec lanes devnet --port 0", 1)).Await(`(http://[\d.:]+)\s`)
			rig.Eventually(t, "the devnet's settings", func() bool {
				_, err := os.Stat(filepath.Join(r.Dir, "practice", "devnet.env"))
				return err == nil
			})
		case "sh":
			last = r.enter(text).Want(0)
		case "sh refused":
			last = r.enter(text).Want(2)
		case "text":
			wantShown(t, last, text)
		default:
			t.Fatalf("the page has a block of unknown kind %q", kind)
		}
	}
}

// enter runs commands with the variables and the directory that the last ones left.
func (r *guideReader) enter(commands string) rig.Result {
	commands = strings.ReplaceAll(commands, "http://127.0.0.1:8545", r.nodeURL)
	for placeholder, pattern := range toPaste {
		if found := pattern.FindStringSubmatch(r.transcript); found != nil {
			commands = strings.ReplaceAll(commands, placeholder, found[1])
		}
	}
	const sameShell = `touch ~/shell; . ~/shell; cd "$PWD"; trap 'export -p > ~/shell' EXIT; set -ae; `
	result := r.StartProgram("bash", "-c", sameShell+commands).Wait()
	r.transcript += result.Stdout + result.Stderr
	return result
}

func (r *guideReader) address(variable string) common.Address {
	return common.HexToAddress(r.enter("printf $" + variable).Want(0).Stdout)
}

// wantShown finds each line in a command's output, with any spacing, and with any text in place of "...".
func wantShown(t *testing.T, result rig.Result, lines string) {
	t.Helper()
	for line := range strings.Lines(lines) {
		pattern := strings.NewReplacer(`\.\.\.`, `.*`, " ", " +").Replace(regexp.QuoteMeta(strings.Join(strings.Fields(line), " ")))
		if !regexp.MustCompile(pattern).MatchString(result.Stdout + result.Stderr) {
			t.Errorf("the page shows %q, but %s", line, result)
		}
	}
}

func wholeTokens(t *testing.T, text string) *big.Int {
	t.Helper()
	amount, err := units.Parse(strings.ReplaceAll(text, ",", ""), units.Ether)
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return amount
}

// owedBySamples adds up, by wallet, what the guide's workbooks show.
func owedBySamples(t *testing.T, names ...string) call.Totals {
	t.Helper()
	const walletColumn, amountColumn = 2, 3
	owed := call.Totals{}
	for _, name := range names {
		book, err := excelize.OpenFile(rig.Path("docs", "examples", "payroll", name))
		if err != nil {
			t.Fatal(err)
		}
		rows, err := book.GetRows("Payroll")
		if book.Close(); err != nil {
			t.Fatal(err)
		}
		for _, row := range rows[1 : len(rows)-1] { // between the header and the total
			owed.Add(common.HexToAddress(row[walletColumn]), wholeTokens(t, row[amountColumn]))
		}
	}
	return owed
}

// chargedByEntryPoint is the wei that the EntryPoint has taken from an account for its operations.
func chargedByEntryPoint(t *testing.T, node *rig.Node, account common.Address) *big.Int {
	t.Helper()
	logs, err := node.Eth.FilterLogs(t.Context(), ethereum.FilterQuery{
		FromBlock: common.Big0, Addresses: []common.Address{contracts.EntryPointAddress},
		Topics: [][]common.Hash{nil, nil, {common.BytesToHash(account[:])}},
	})
	if err != nil {
		t.Fatal(err)
	}
	charged := new(big.Int)
	for _, log := range logs {
		if event, err := contracts.NewEntryPoint().UnpackUserOperationEventEvent(&log); err == nil {
			charged.Add(charged, event.ActualGasCost)
		}
	}
	return charged
}

// sumExport adds up an export's amounts by recipient, and its fees.
func sumExport(t *testing.T, text string) (paid call.Totals, fees *big.Int) {
	t.Helper()
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(text, "\ufeff"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	paid, fees = call.Totals{}, new(big.Int)
	for _, row := range rows[1:] {
		cells := map[string]string{}
		for i, name := range rows[0] {
			cells[name] = row[i]
		}
		if cells["status"] == "succeeded" {
			paid.Add(common.HexToAddress(cells["recipient"]), wholeTokens(t, cells["amount"]))
		}
		fee, ok := new(big.Int).SetString(cells["fee"], 10)
		if !ok {
			t.Fatalf("the export has no fee in %q", row)
		}
		fees.Add(fees, fee)
	}
	return paid, fees
}

func TestPayrollGuide(t *testing.T) {
	t.Parallel()
	user := withLanesOnPath(t, rig.Bare(t))
	// The password file stands in for typing, and the home directory for the project's folder.
	reader := &guideReader{User: user.With("LANES_STATE_DIR", "TRADER_KEYSTORE_PASSWORD_FILE="+user.Write("password", "open sesame"))}
	for _, folder := range []string{"docs", "script"} {
		if err := os.Symlink(rig.Path(folder), filepath.Join(user.Dir, folder)); err != nil {
			t.Fatal(err)
		}
	}
	reader.follow(t, serveDoc(t, "payroll.md"))

	node, account, safe := rig.Attach(t, reader.nodeURL, nil), reader.address("ACCOUNT"), reader.address("SAFE")
	owed, inSafe := owedBySamples(t, "january.xlsx", "february-corrected.xlsx"), rig.Coins(5_000_000)
	exported, fees := sumExport(t, user.Read("practice/payments.csv"))
	wantEqual(t, "the people", len(owed), 303)
	wantEqual(t, "the people in the export", len(exported), len(owed))
	for person, sum := range owed {
		wantEqual(t, "the balance of "+person.Hex(), node.TokenBalance(t, devnet.Token, person).String(), sum.String())
		wantEqual(t, "the export's total for "+person.Hex(), exported[person].String(), sum.String())
		inSafe.Sub(inSafe, sum)
	}
	wantEqual(t, "the Safe's tokens", node.TokenBalance(t, devnet.Token, safe).String(), inSafe.String())
	wantEqual(t, "the export's fees", fees.String(), chargedByEntryPoint(t, node, account).String())

	// Of the 20 coins that the Safe sent, setting up and the payments' fees take less than 2.
	if coins := node.Balance(t, safe); coins.Cmp(rig.Coins(98)) < 0 {
		t.Errorf("the Safe ends with %d wei", coins)
	}
	reader.enter("lanes history --by batch").Want(0, "february")
}

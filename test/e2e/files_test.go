package e2e

import (
	"encoding/csv"
	"fmt"
	"math/big"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/rig"
)

// guideCommand matches a command in a guide, and the exit code that its comment promises, if any.
var guideCommand = regexp.MustCompile(`(?m)^lanes (submit [^#\n]*)(?:# exit (\d))?`)

func TestGuidesRunAsWritten(t *testing.T) {
	t.Parallel()
	for page, commands := range map[string]int{"payouts.md": 8, "calls.md": 1} {
		t.Run(page, func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(rig.Path("docs", page))
			if err != nil {
				t.Fatal(err)
			}
			user := rig.Bare(t)
			if err := os.CopyFS(user.Dir+"/docs/examples", os.DirFS(rig.Path("docs", "examples"))); err != nil {
				t.Fatal(err)
			}
			if strings.Contains(string(text), "devnet.env") {
				startDevnet(t, user, "--write-env devnet.env")
			}
			found := guideCommand.FindAllStringSubmatch(string(text), -1)
			if len(found) != commands {
				t.Fatalf("found %d commands, want %d", len(found), commands)
			}
			for _, command := range found {
				code, _ := strconv.Atoi(command[2])
				user.Run(strings.Fields(command[1])...).Want(code)
			}
		})
	}
}

func TestExamplesSucceedOnDev(t *testing.T) {
	t.Parallel()
	for example, want := range map[string]struct {
		flags string
		calls int
	}{
		"payouts.csv": {calls: 5}, "native.csv": {"--token native", 3}, "safe.csv": {calls: 3}, "calls.jsonl": {calls: 6},
	} {
		t.Run(example, func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(rig.Path("docs", "examples", example))
			if err != nil {
				t.Fatal(err)
			}
			var summary struct{ Calls, Succeeded int }
			rig.Bare(t).Stdin(string(text)).Run(strings.Fields("submit - --dev --json " + want.flags)...).Want(0).JSON(&summary)
			if summary.Calls != want.calls || summary.Succeeded != want.calls {
				t.Errorf("got %+v, want %d calls that succeed", summary, want.calls)
			}
		})
	}
}

func TestOneFilePaysEveryKindOfAsset(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	user := rig.Ready(t, node)
	account := user.Account.Address()
	erc721, erc1155 := fixtures.NewTestERC721(), fixtures.NewTestERC1155()
	token := node.DeployToken(t, 6, account, big.NewInt(2000e6))
	art, items := node.Deploy(t, fixtures.TestERC721MetaData.Bin), node.Deploy(t, fixtures.TestERC1155MetaData.Bin)
	node.Mint(t, art, account, big.NewInt(7))
	node.Transact(t, &items, nil, erc1155.PackMint(account, big.NewInt(9), big.NewInt(5)))

	ann, bob := common.HexToAddress("0xa11ce00000000000000000000000000000000001"), common.HexToAddress("0xb0b0000000000000000000000000000000000002")
	// This is how a spreadsheet with a German locale saves the file.
	file := fmt.Sprintf("\ufeffToken_Type;Token_Address;Receiver;Amount;ID\r\n"+
		"native;;%[1]s;0,25;\r\nerc20;%[3]s;%[1]s;1.243,50;\r\nerc20;%[3]s;%[2]s;0,000001;\r\nerc20;%[3]s;%[2]s;0,000001;\r\n"+
		"nft;%[4]s;%[2]s;;7\r\nnft;%[5]s;%[1]s;3;9\r\n", ann, bob, token, art, items)

	// The good rows above the bad ones must not be sent. The balances below would show it if they
	// were.
	user.Run("submit", user.Write("bad.csv", file+fmt.Sprintf("erc20;%[1]s;ann.eth;1;\r\nerc20;%[1]s;%[2]s;0,0000001;\r\n", token, ann))).
		Want(2, "line 8: recipient \"ann.eth\"", "line 9: amount")
	path := user.Write("march.csv", file)
	user.Run("submit", "--results", path, path).Want(2, "is the input")
	user.Run("submit", "--results", "results.csv", path).Want(0)

	for what, balance := range map[string]struct {
		got  *big.Int
		want int64
	}{
		"Ann's coin":   {node.Balance(t, ann), 25e16},
		"Ann's tokens": {node.TokenBalance(t, token, ann), 1243_500000},
		"Bob's tokens": {node.TokenBalance(t, token, bob), 2},
		"Bob's NFTs":   {node.ViewInt(t, art, erc721.PackBalanceOf(bob)), 1},
		"Ann's items":  {node.ViewInt(t, items, erc1155.PackBalanceOf(ann, big.NewInt(9))), 3},
	} {
		if balance.got.Cmp(big.NewInt(balance.want)) != 0 {
			t.Errorf("%s: got %v, want %d", what, balance.got, balance.want)
		}
	}

	results, err := csv.NewReader(strings.NewReader(user.Read("results.csv"))).ReadAll()
	if err != nil || len(results) != 7 {
		t.Fatalf("the results are %v, %v", results, err)
	}
	for i, want := range []string{
		fmt.Sprint(ann, " native 0.25  SEI 0.25"), fmt.Sprint(ann, token, " 1243.5  TEST 1243.5"),
		fmt.Sprint(bob, token, " 0.000001  TEST 0.000001"), fmt.Sprint(bob, token, " 0.000001  TEST 0.000001"),
		fmt.Sprint(bob, art, " 1 7 NFT 1"), fmt.Sprint(ann, items, " 3 9  3"),
	} {
		row := results[i+1]
		if row[1] != strconv.Itoa(i+2) || row[2] != "succeeded" || strings.Join(row[9:15], " ") != want {
			t.Errorf("result %d is %v, want line %d to pay %s", i, row, i+2, want)
		}
	}
}

func TestADoubtfulSheetIsPaidAsMeantOnceItsFlagIsGiven(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	user := rig.Ready(t, node)
	token := node.DeployToken(t, 6, user.Account.Address(), big.NewInt(1e12))
	for i, test := range []struct {
		text, refusal, hint string
		flags               []string
	}{
		{"%s\t4.000\n", `line 1: amount "4.000"`, `--decimal-mark comma if "4.000" means 4000`, []string{"--decimal-mark", "comma"}},
		{"Wallet,Qty,Rate,Total\n%s,40,100,4000\n", `line 2: column "Total"`, "--amount-column Total", []string{"--amount-column", "Total"}},
		{"address,Bob's $share\n%s,4000\n", `line 1: column "Bob's $share"`, `--amount-column 'Bob'\''s $share'`, []string{"--amount-column", "Bob's $share"}},
		{"Name,Konto,Amount\nAnn,%s,4000\n", "line 1: none of the columns", "--recipient-column Konto", []string{"--recipient-column", "Konto"}},
		{"to,amount,Currency\n%s,4000,JPY\n", `line 2: column "Currency" says "JPY"`, "--ignore-column Currency", []string{"--ignore-column", "Currency"}},
		{"to,amount,Network\n%s,4000,Polygon\n", `line 2: column "Network"`, "--ignore-column Network", []string{"--ignore-column", "Network"}},
		{"to,amount,Status\n%s,4000,HOLD\n", `line 2: column "Status"`, "--ignore-column Status", []string{"--ignore-column", "Status"}},
	} {
		recipient := common.Address{0xa1, 19: byte(i)}
		command := []string{"submit", "--token", token.Hex(), user.Write("sheet.csv", fmt.Sprintf(test.text, recipient))}
		user.Run(command...).Want(2, test.refusal, test.hint)
		user.Run(append(command, test.flags...)...).Want(0)
		wantEqual(t, "the balance after "+test.hint, node.TokenBalance(t, token, recipient).Int64(), 4000e6)
	}
}

func TestARowOfZeroIsSkipped(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	user := rig.Ready(t, node)
	account := user.Account.Address()
	token := node.DeployToken(t, 6, account, big.NewInt(1e12))
	ann, bob, cat := common.Address{0xa1}, common.Address{0xb0}, common.Address{0xca}
	holders := fmt.Sprintf("HolderAddress,Balance\n%s,\"1,000\"\n%s,\"2,500.5\"\n%s,0.00\n", ann, bob, cat)
	file := []string{"--token", token.Hex(), "--amount-column", "Balance", user.Write("holders.csv", holders)}

	var summary struct{ Calls, Succeeded, Skipped int }
	for _, again := range []string{"--resume=false", "--resume"} {
		user.Run(append([]string{"submit", "--json", "--results", "results.csv", again}, file...)...).Want(0).JSON(&summary)
		wantEqual(t, "the summary", fmt.Sprint(summary), "{3 2 1}")
		wantEqual(t, "skipped results", strings.Count(user.Read("results.csv"), ",4,skipped,"), 1)
		wantEqual(t, "Ann's tokens", node.TokenBalance(t, token, ann).Int64(), 1000e6)
		wantEqual(t, "Bob's tokens", node.TokenBalance(t, token, bob).Int64(), 2500_500000)
	}
	user.Run(append([]string{"verify", "--account", account.Hex(), "--since", "1"}, file...)...).Want(0)
}

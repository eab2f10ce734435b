package e2e

import (
	"encoding/csv"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/units"
)

const acceptShort = "--accept-short-delivery"

// fundedToken deploys a token, and gives the user a million of it.
func fundedToken(t *testing.T, u *rig.User, bin string) common.Address {
	token := u.Node.Deploy(t, bin)
	u.Node.Mint(t, token, u.Account.Address(), rig.Coins(1e6))
	return token
}

// payOut submits a file, and returns how many rows arrived short and each row's "status symbol received".
func payOut(t *testing.T, u *rig.User, code int, args ...string) (short int, rows []string) {
	t.Helper()
	var summary struct{ Short int }
	u.Run(append([]string{"submit", "--json", "--results", "paid.csv"}, args...)...).Want(code).JSON(&summary)
	table, err := csv.NewReader(strings.NewReader(u.Read("paid.csv"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range table[1:] {
		cell := func(column string) string { return row[slices.Index(table[0], column)] }
		rows = append(rows, cell("status")+" "+cell("symbol")+" "+cell("received"))
	}
	return summary.Short, rows
}

func wantRows(t *testing.T, got []string, want ...string) {
	t.Helper()
	wantEqual(t, "the results", strings.Join(got, ", "), strings.Join(want, ", "))
}

func TestATokenThatDeliversShortIsRefusedUntilAccepted(t *testing.T) {
	t.Parallel()
	u := rig.Ready(t, rig.Anvil(t))
	file := u.Write("pay.csv", payoutList("100", 1, 2, 3))
	for _, c := range []struct {
		symbol, bin string
		received    int64
	}{
		{"FEE", fixtures.FeeTokenMetaData.Bin, 95},
		{"HIDDEN", fixtures.HiddenFeeTokenMetaData.Bin, 95},
		{"IDLE", fixtures.IdleTokenMetaData.Bin, 0},
	} {
		token := fundedToken(t, u, c.bin)
		submit := func(flags ...string) rig.Result {
			return u.Run(append([]string{"submit", file, "--token", token.Hex()}, flags...)...)
		}
		finding := fmt.Sprintf("line 2 sends 100 of %s %s, and its recipient would get %d", c.symbol, token, c.received)
		submit().Want(2, finding, acceptShort)
		submit("--dry-run").Want(2, finding, acceptShort)
		submit("--dry-run", acceptShort).Want(0, finding)
		wantEqual(t, "the balance after the refusal", u.Node.TokenBalance(t, token, u.Account.Address()).String(), rig.Coins(1e6).String())

		short, rows := payOut(t, u, 0, file, "--token", token.Hex(), acceptShort)
		wantEqual(t, "rows that arrived short", short, 3)
		wantRows(t, rows, slices.Repeat([]string{fmt.Sprint("succeeded ", c.symbol, " ", c.received)}, 3)...)
		wantEqual(t, "what a recipient holds", u.Node.TokenBalance(t, token, payee(3)).String(), rig.Coins(c.received).String())

		// Nothing is left to send, so no flag is needed, and the amounts come from the journal.
		_, again := payOut(t, u, 0, file, "--token", token.Hex(), "--resume")
		wantRows(t, again, rows...)
		submit("--resume").Want(0, "arrived short")
	}
}

func TestARebasingTokenIsPaidAndMeasured(t *testing.T) {
	t.Parallel()
	u := rig.Ready(t, rig.Anvil(t))
	token := fundedToken(t, u, fixtures.RebasingTokenMetaData.Bin)
	short, rows := payOut(t, u, 0, u.Write("pay.csv", payoutList("100", 1, 2)), "--token", token.Hex())
	held := units.Format(u.Node.TokenBalance(t, token, payee(2)), units.Ether)
	if held == "100" {
		t.Fatal("the token lost nothing to rounding")
	}
	wantEqual(t, "rows that arrived short", short, 0)
	wantRows(t, rows, "succeeded REBASE "+held, "succeeded REBASE "+held)
}

func TestEveryKindOfAssetSaysWhatArrived(t *testing.T) {
	t.Parallel()
	u := rig.Ready(t, rig.Anvil(t))
	account := u.Account.Address()
	token := u.Node.DeployToken(t, 6, account, rig.Coins(1))
	art, items := u.Node.Deploy(t, fixtures.TestERC721MetaData.Bin), u.Node.Deploy(t, fixtures.TestERC1155MetaData.Bin)
	for id, flags := range [][]string{nil, {acceptShort}} {
		u.Node.Mint(t, art, account, big.NewInt(int64(id)))
		u.Node.Transact(t, &items, nil, fixtures.NewTestERC1155().PackMint(account, big.NewInt(int64(id)), big.NewInt(9)))
		file := u.Write("pay.csv", fmt.Sprintf("token_type,token_address,receiver,amount,id\nnative,,%[1]s,0.25,\nerc20,%[2]s,%[1]s,12.5,\nnft,%[3]s,%[1]s,,%[5]d\nnft,%[4]s,%[1]s,3,%[5]d\n",
			payee(id), token, art, items, id))
		short, rows := payOut(t, u, 0, append(flags, file)...)
		wantEqual(t, "rows that arrived short", short, 0)
		wantRows(t, rows, "succeeded SEI 0.25", "succeeded TEST 12.5", "succeeded NFT 1", "succeeded  3")
	}
}

// The fee begins after the check, while a killed run has its rows signed.
func TestAFeeThatTheSampleMissedIsReported(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		flags []string
		code  int
		row   string
	}{
		"refused":  {nil, 1, "unknown FEE 95"},
		"accepted": {[]string{acceptShort}, 0, "succeeded FEE 95"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := rig.Ready(t, rig.Anvil(t))
			token := fundedToken(t, u, fixtures.FeeTokenMetaData.Bin)
			u.Node.Mint(t, token, token, common.Big1) // so that the fee needs no new storage slot
			waive := func(waived bool) { u.Node.Transact(t, &token, nil, fixtures.NewFeeToken().PackSetFeeWaived(waived)) }
			waive(true)
			file := u.Write("pay.csv", payoutList("100", 1, 2))
			newSendTrap(t, u.Node, 0).submit(t, u, append(c.flags, file, "--token", token.Hex())...).Kill()
			waive(false)

			// What was signed is settled on its own terms, and a further row needs the flag again.
			u.Run("submit", u.Write("more.csv", payoutList("100", 1, 2, 3)), "--token", token.Hex(), "--resume").Want(2, "line 4 sends 100")
			short, rows := payOut(t, u, c.code, file, "--token", token.Hex())
			wantEqual(t, "rows that arrived short", short, 2)
			wantRows(t, rows, c.row, c.row)
			wantEqual(t, "what a recipient holds", u.Node.TokenBalance(t, token, payee(1)).String(), rig.Coins(95).String())
			if c.code == 0 {
				return
			}

			// Calling a short payout reverted would let --retry-failed pay it again in full.
			var unknown struct{ Calls []struct{ ID string } }
			u.Run("journal", "show", "--status", "unknown", "--json").Want(0).JSON(&unknown)
			u.Run("journal", "resolve", unknown.Calls[0].ID, "--status", "reverted").Want(2, "had an effect", "--status succeeded")
			u.Run("journal", "resolve", unknown.Calls[0].ID, "--status", "succeeded").Want(0)
		})
	}
}

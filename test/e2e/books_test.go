package e2e

import (
	"encoding/csv"
	"fmt"
	"math/big"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum"
	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/journal/journaltest"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
	"github.com/sei-lanes/lanes/internal/userop"
)

// historyRow is an element of the calls or the totals of history's JSON.
type historyRow struct {
	ID, Status, Batch, Recipient, Amount, Unsettled, Symbol, Name, Fee, Tx, URL, Time string

	ChainID uint64 `json:"chain_id"`
	Notes   map[string]string
}

func historyOf(u *rig.User, flags ...string) []historyRow {
	var document struct{ Calls, Totals []historyRow }
	u.Run(append([]string{"history", "--json"}, flags...)...).Want(0).JSON(&document)
	return append(document.Calls, document.Totals...)
}

// accountant has the user's journals, and no node and no key.
func accountant(u *rig.User) *rig.User {
	return u.With("LANES_RPC_URL", "LANES_CHAIN_ID", "TRADER_PRIVATE_KEY", "RELAYER_MNEMONIC")
}

// staffSheet pays each of some payees one token more than the last.
func staffSheet(count int) string {
	sheet := "Name,Wallet,Amount,Staff no,Memo\n"
	for i := range count {
		sheet += fmt.Sprintf("Zoë %d,%s,%d,00%[1]d,=1+%[1]d\n", i, payee(i), i+1)
	}
	return sheet
}

// wantBooksBalance checks the export of a machine against what the account has paid on the chain, and returns
// how many of its rows are overhead.
func (p *payroll) wantBooksBalance(machine *rig.User) (overhead int) {
	p.t.Helper()
	filter := userop.EventFilter(p.Account.Address())
	logs, err := p.Node.Eth.FilterLogs(p.t.Context(), ethereum.FilterQuery{FromBlock: common.Big0, Addresses: filter.Addresses, Topics: filter.Topics})
	wantEqual(p.t, "the error of reading logs", err, nil)
	fees, gas, paid := new(big.Int), new(big.Int), big.NewInt(int64(p.paid()))
	for _, log := range logs {
		event, _ := userop.ParseEvent(chain.Log{Topics: log.Topics, Data: log.Data})
		fees.Add(fees, event.GasCost)
		gas.Add(gas, new(big.Int).SetUint64(event.GasUsed))
	}

	accountant(machine).Run("history", "--results", "books.csv").Want(0)
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(machine.Read("books.csv"), "\ufeff"))).ReadAll()
	wantEqual(p.t, "the error of reading the export", err, nil)
	for _, row := range rows[1:] {
		cells := map[string]string{}
		for i, column := range rows[0] {
			cells[column] = row[i]
		}
		for column, left := range map[string]*big.Int{"fee": fees, "gas": gas, "received": paid} {
			if number, ok := new(big.Int).SetString(cells[column], 10); ok {
				left.Sub(left, number)
			}
		}
		if cells["status"] == "overhead" {
			overhead++
		}
	}
	wantEqual(p.t, "the fees, gas and tokens that the export lacks", fmt.Sprint(fees, gas, paid), "0 0 0")
	return overhead
}

func TestHistoryAnswersRecipientsAndAccountants(t *testing.T) {
	t.Parallel()
	for store, settings := range map[string]func(*testing.T) []string{
		"file":     func(*testing.T) []string { return nil },
		"postgres": func(t *testing.T) []string { return []string{"JOURNAL_URL=" + journaltest.StartPostgres(t).URL} },
	} {
		t.Run(store, func(t *testing.T) {
			t.Parallel()
			const rows = 23
			p := newPayroll(t, rows, append(settings(t), "RELAYER_COUNT=1")...)
			p.Write(payrollFile, staffSheet(rows))
			reader := accountant(p.User)

			running := p.stallAfter(p.User, 1, "--batch", "march")
			pending := historyOf(reader, "--status", "pending", "--recipient", payee(rowsPerBundle).Hex())
			if len(pending) != 1 || pending[0].Name != "Zoë 10" || pending[0].Amount != "11" {
				t.Fatalf("beside the engine, the pending payment is %+v", pending)
			}
			running.Signal(os.Interrupt)
			p.resume()
			running.Wait()
			p.pay(p.User, "--batch", "march", "--resume").Wait().Want(0)
			p.pay(p.User, "--batch", "april").Wait().Want(0)
			p.wantBooksBalance(p.User)

			result := readRowResults(t, p.User)[7]
			paid := historyOf(reader, "--recipient", strings.ToLower(payee(7).Hex()))
			wantEqual(t, "payments to one recipient", len(paid), 2)
			april := paid[1]
			wantEqual(t, "the second", fmt.Sprint(april.Batch, april.Amount, april.Name, april.Notes, april.URL),
				fmt.Sprint("april8Zoë 7", map[string]string{"Name": "Zoë 7", "Staff no": "007", "Memo": "=1+7"}, "https://testnet.seiscan.io/tx/"+result.Tx))
			reader.Run("history", "--recipient", payee(7).Hex()).Want(0, "2 payments: 2 succeeded", "8 "+april.Symbol+" to Zoë 7", "007", april.URL)
			wantEqual(t, "payments by name", len(historyOf(reader, "--name", "ZOË 22")), 2)
			reader.Run("history", "--recipient", payee(rows).Hex()).Want(0, "no record of ever paying "+payee(rows).Hex())
			reader.Run("history", "--recipient", payee(7).Hex(), "--batch", "marhc").Want(0, "matches these filters", `no batch "marhc": the journal has "april", "march"`)
			reader.Run("journal", "show", "--batch", "april", "--asset", april.Symbol).Want(0, "23 succeeded")

			totals := historyOf(reader, "--by", "batch", "--asset", strings.ToLower(april.Symbol))
			wantEqual(t, "totals by batch", fmt.Sprint(len(totals), " ", totals[0].Batch, " ", totals[0].Amount), "2 march 276")
			day := april.Time[:len(time.DateOnly)]
			wantEqual(t, "payments on the day", len(historyOf(reader, "--batch", "april", "--recipient", april.Recipient, "--since", day, "--until", day)), 1)
			wantEqual(t, "payments until 2020", len(historyOf(reader, "--until", "2020-12")), 0)
			reader.Run("history", "--asset", "DOGE").Want(2, `no asset called "DOGE"`, april.Symbol)
			reader.Run("history", "--since", "2027").Want(2, "a month such as")
		})
	}
}

func TestFeesEqualTheChainsThroughVoidsAndAnAdoption(t *testing.T) {
	t.Parallel()
	const rows = 12
	p := newPayroll(t, rows, "RELAYER_COUNT=1")
	p.Write(payrollFile, staffSheet(rows))
	p.payPartly(p.User, 1)
	p.Run("journal", "cancel").Want(0, "2 cancelled")
	p.pay(p.User, "--retry-failed").Wait().Want(0)
	wantEqual(t, "rows of overhead after a void", p.wantBooksBalance(p.User), 2)

	// Another machine reads it all back from the chain, and learns the names from the sheet.
	other := p.newMachine()
	p.pay(other, "--adopt", "--resume").Wait().Want(0)
	wantEqual(t, "rows of overhead after a takeover", p.wantBooksBalance(other), 2)
	wantEqual(t, "the name of a recovered call", historyOf(other, "--recipient", payee(11).Hex())[0].Name, "Zoë 11")
}

func TestHistorySaysWhenAmountsAreInBaseUnits(t *testing.T) {
	t.Parallel()
	u := rig.Ready(t, rig.Anvil(t))
	token := u.Node.DeployToken(t, 6, u.Account.Address(), big.NewInt(9e6))
	s := serve(t, u)
	transfer := contracts.NewTestToken().PackTransfer(payee(0), big.NewInt(2_500_000))
	s.statuses(200, postAndWait, servertest.Call("a", token, transfer, ""), "succeeded")
	accountant(u).Run("history").Want(0, "2,500,000 base units of "+token.Hex(), "in base units, not whole tokens")
	accountant(u).Run("history", "--results", "books.csv").Want(0, "in base units, not whole tokens")
	wantPhrases(t, "the export", u.Read("books.csv"), ",base_units", ",2500000")
}

func TestHistoryChoosesItsJournals(t *testing.T) {
	t.Parallel()
	p := newPayroll(t, 1)
	accountant(p.User).Run("history").Want(2, "there is no journal in")
	p.pay(p.Via(p.Node.URL)).Wait().Want(0)
	wantEqual(t, "the link of a call on a development node", historyOf(accountant(p.User))[0].URL, "")
	accountant(p.User).Run("journal", "show", "--all").Want(0, "1 succeeded")

	second := rig.Anvil(t, "--chain-id", "11155111")
	for _, node := range []*rig.Node{p.Node, second} {
		u := rig.NewUser(t, node).With("LANES_STATE_DIR="+p.StateDir, "TRADER_PRIVATE_KEY="+p.Account.Reveal(), "CONFIRMATIONS=1", "ALLOW_MAINNET=1")
		if node == second {
			node.Fund(t, p.Account.Address(), rig.Coins(1000))
			u.Run("deploy").Want(0)
			u.Run("delegate").Want(0)
		}
		u.Run("fund").Want(0)
		u.Via(node.Proxy(t, looksReal).URL).Run("submit", u.Write("coins.csv", payoutList("0.5", 3)), "--token", "native", "--yes", "--adopt").Want(0)
	}
	paid := historyOf(accountant(p.User), "--recipient", payee(3).Hex())
	wantEqual(t, "payments on two chains", fmt.Sprint(len(paid), paid[0].ChainID, paid[0].Symbol, paid[1].ChainID, paid[1].Symbol), "2 1328SEI11155111ETH")
	wantEqual(t, "payments on one of them", len(historyOf(accountant(p.User), "--asset", "native", "--chain-id", "1328")), 1)
	wantEqual(t, "payments on the development node", len(historyOf(accountant(p.User), "--development")), 1)

	stranger := rig.Ready(t, p.Node).With("LANES_STATE_DIR=" + p.StateDir)
	stranger.Run("submit", stranger.Write("coins.csv", payoutList("1", 4)), "--token", "native").Want(0)
	accountant(p.User).Run("history").Want(2, "2 accounts", p.Account.Address().Hex(), "--account")
	wantEqual(t, "the other account's payments", len(historyOf(accountant(p.User), "--account", stranger.Account.Address().Hex())), 1)
}

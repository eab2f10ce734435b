package e2e

import (
	"bytes"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

const (
	// payrollSupply is far more than any test pays, so that a second payment would go through and be seen.
	payrollSupply = 1_000_000
	rowsPerBundle = 10
	payrollFile   = "payroll.csv"

	usedElsewhere = "the account has been used without this journal"
)

var (
	payrollSettings = []string{"ALLOW_MAINNET=1", "MAX_FEE_GWEI=200", "MAX_CALLS_PER_OP=5", "MAX_OPS_PER_BUNDLE=2"}
	looksReal       = proxy.Options{HideDevelopment: true}
)

// payroll is an account that pays one token a row to the first few payees, through a proxy that makes its node
// pass for a real one.
type payroll struct {
	*faultFixture
	token common.Address
	rows  int
}

// newPayroll is on a chain that passes for Sei's, whose blocks are final at once.
func newPayroll(t *testing.T, rows int, settings ...string) *payroll {
	t.Helper()
	return payrollOf(newFaultFixture(t, rig.Anvil(t), 0, slices.Concat(payrollSettings, settings)...), rows)
}

// newSepoliaPayroll is on a chain that can reorganise, whose safe block trails its head by safeDepth.
func newSepoliaPayroll(t *testing.T, safeDepth, rows int, settings ...string) *payroll {
	t.Helper()
	node := rig.Anvil(t, "--chain-id", "11155111", "--slots-in-an-epoch", fmt.Sprint(safeDepth))
	return payrollOf(newFaultFixture(t, node, 0, slices.Concat(payrollSettings, settings)...), rows)
}

func payrollOf(f *faultFixture, rows int) *payroll {
	p := &payroll{f, f.Node.DeployToken(f.t, 0, f.Account.Address(), big.NewInt(payrollSupply)), rows}
	p.setFaults(looksReal)
	p.Write(payrollFile, payoutList("1", firstPayees(rows)...))
	return p
}

func firstPayees(count int) []int {
	payees := make([]int, count)
	for i := range payees {
		payees[i] = i
	}
	return payees
}

// newMachine is the same user with an empty state directory.
func (p *payroll) newMachine() *rig.User { return p.With("LANES_STATE_DIR=" + p.t.TempDir()) }

// pay starts submitting the payroll from a machine.
func (p *payroll) pay(machine *rig.User, flags ...string) *rig.Process {
	return p.payFile(machine, payrollFile, flags...)
}

func (p *payroll) payFile(machine *rig.User, file string, flags ...string) *rig.Process {
	return machine.Start(append([]string{"submit", file, "--token", p.token.Hex(), "--results", "results.jsonl", "--yes"}, flags...)...)
}

// payPartly kills a run once so many bundles of payments have landed, and the node has lost another.
func (p *payroll) payPartly(machine *rig.User, bundles int, flags ...string) {
	p.t.Helper()
	p.stallAfter(machine, bundles, flags...).Kill()
	p.resume()
}

// stallAfter starts a run, and returns once so many bundles of payments have landed. The node loses the rest.
func (p *payroll) stallAfter(machine *rig.User, bundles int, flags ...string) *rig.Process {
	p.t.Helper()
	var (
		mu     sync.Mutex
		passed []common.Hash
		lost   bool
	)
	p.intercept(func(tx *types.Transaction) *proxy.Reply {
		mu.Lock()
		defer mu.Unlock()
		switch {
		case !bytes.Contains(tx.Data(), p.token[:]) || slices.Contains(passed, tx.Hash()):
		case len(passed) < bundles:
			passed = append(passed, tx.Hash())
		default:
			lost = true
			return proxy.Answer(tx.Hash())
		}
		return nil
	})
	run := p.pay(machine, flags...)
	p.await(run, "some bundles to land and one to be lost", func() bool {
		mu.Lock()
		defer mu.Unlock()
		return lost && !slices.ContainsFunc(passed, func(tx common.Hash) bool { return !p.isMined(tx) })
	})
	return run
}

func (p *payroll) isMined(tx common.Hash) bool {
	receipt, _ := p.Node.Eth.TransactionReceipt(p.t.Context(), tx) // an error means not yet
	return receipt != nil
}

// transfer is a call for the service that pays a payee one token.
func (p *payroll) transfer(id string, to int) string {
	return servertest.Call(id, p.token, contracts.NewTestToken().PackTransfer(payee(to), common.Big1), "")
}

func (p *payroll) serve(machine *rig.User, flags ...string) *serveFixture {
	p.t.Helper()
	return &serveFixture{servertest.Start(machine, flags...), hitCounter{p.Node, p.counter}, p.t, machine}
}

// paid is how many tokens have left the account.
func (p *payroll) paid() int {
	return payrollSupply - int(p.Node.TokenBalance(p.t, p.token, p.Account.Address()).Int64())
}

// wantHoldings checks what the first payees hold, and that nobody else was paid.
func (p *payroll) wantHoldings(tokens ...int) {
	p.t.Helper()
	total := 0
	for i, want := range tokens {
		wantEqual(p.t, fmt.Sprint("tokens of payee ", i), int(p.Node.TokenBalance(p.t, p.token, payee(i)).Int64()), want)
		total += want
	}
	wantEqual(p.t, "tokens paid", p.paid(), total)
}

func (p *payroll) wantEachHolds(tokens int) {
	p.t.Helper()
	p.wantHoldings(slices.Repeat([]int{tokens}, p.rows)...)
}

// wantPaid checks that a run of the payroll succeeds, that each payee then holds so many tokens, and that each
// row's result names a transaction and a block in which the chain shows its payee paid.
func (p *payroll) wantPaid(run *rig.Process, tokens int) {
	p.t.Helper()
	run.Wait().Want(0)
	p.wantEachHolds(tokens)
	rows, receipts := readRowResults(p.t, p.User), map[string]*types.Receipt{}
	wantEqual(p.t, "rows in the results", len(rows), p.rows)
	for i, row := range rows {
		wantEqual(p.t, fmt.Sprint("the status of line ", row.Line), row.Status, "succeeded")
		if receipts[row.Tx] == nil {
			receipts[row.Tx] = p.receipt(common.HexToHash(row.Tx))
		}
		if !slices.ContainsFunc(receipts[row.Tx].Logs, func(log *types.Log) bool {
			return log.Address == p.token && log.BlockNumber == row.Block && common.BytesToAddress(log.Topics[2][:]) == payee(i)
		}) {
			p.t.Fatalf("the results have %+v, and the chain shows no such payment", row)
		}
	}
}

// countStatus is how many rows of the last results have a status.
func (p *payroll) countStatus(status string) int {
	return strings.Count(p.Read("results.jsonl"), fmt.Sprintf(`"status":%q`, status))
}

// replayEveryBundle has a stranger send again each bundle that the proxy has seen, including those that it lost.
func (p *payroll) replayEveryBundle() {
	p.t.Helper()
	var strangers []common.Address
	p.Node.RPC(p.t, &strangers, "eth_accounts")
	for _, tx := range p.sent() {
		var hash common.Hash
		p.Node.RPC(p.t, &hash, "eth_sendTransaction", map[string]any{
			"from": strangers[1], "to": tx.To(), "data": hexutil.Bytes(tx.Data()), "gas": hexutil.Uint64(tx.Gas()),
		})
		rig.Eventually(p.t, "a replayed bundle to be mined", func() bool { return p.isMined(hash) })
	}
}

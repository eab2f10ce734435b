package e2e

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/signer"
)

func TestPaymentsAreProvenThroughFaultyLogs(t *testing.T) {
	t.Parallel()
	for name, faults := range map[string]proxy.Options{
		"blocks with no logs":    {HideDevelopment: true, HideLogs: func(block uint64) bool { return block%2 == 0 }},
		"logIndex that restarts": {HideDevelopment: true, RestartLogIndex: true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPayroll(t, 8*rowsPerBundle)
			p.setFaults(faults)
			// Each block holds a bundle of every relayer.
			p.Node.RPC(t, nil, "evm_setAutomine", false)
			run := p.pay(p.User)
			for range 2 {
				p.await(run, "four bundles in the pool", func() bool {
					var pool struct{ Pending string }
					p.Node.RPC(t, &pool, "txpool_status")
					return pool.Pending == "0x4"
				})
				p.Node.RPC(t, nil, "evm_mine")
			}
			p.Node.RPC(t, nil, "evm_setAutomine", true)
			p.Node.RPC(t, nil, "evm_mine")
			p.wantPaid(run, 1)
			p.wantPaid(p.pay(p.newMachine(), "--adopt", "--resume"), 1)
		})
	}
}

func TestUnknownCallsAreMendedOnASoundEndpoint(t *testing.T) {
	t.Parallel()
	p := newPayroll(t, rowsPerBundle)
	p.setFaults(proxy.Options{HideDevelopment: true, HideLogs: func(uint64) bool { return true }, Intercept: func(c proxy.Call) *proxy.Reply {
		if c.Method == "eth_getTransactionReceipt" || c.Method == "eth_getBlockReceipts" {
			return proxy.Answer(nil)
		}
		return nil
	}})
	// On a busy machine, so short a timeout may stop the run before it has given up on the proof.
	var result rig.Result
	rig.Eventually(t, "the run to finish", func() bool {
		result = p.pay(p.User, "--timeout", "2s").Wait()
		return result.Code != 3
	})
	result.Want(1)
	wantEqual(t, "unknown rows", p.countStatus("unknown"), p.rows)
	p.wantEachHolds(1)

	p.setFaults(looksReal)
	p.wantPaid(p.pay(p.User, "--retry-failed"), 1)
}

func TestAPrunedEndpointIsRefusedUntilItsGapIsAccepted(t *testing.T) {
	t.Parallel()
	for name, silently := range map[string]bool{"with errors": false, "silently": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newPayroll(t, 3, "MAX_CALLS_PER_OP=1")
			p.wantPaid(p.pay(p.User, "--batch", "january"), 1)
			p.Node.RPC(t, nil, "anvil_mine", 2)
			oldest := p.height()
			p.wantPaid(p.pay(p.User, "--batch", "february"), 2)
			p.Node.RPC(t, nil, "anvil_mine", 40)
			p.setFaults(proxy.Options{HideDevelopment: true, PrunedBefore: oldest, PruneSilently: silently})

			elsewhere := p.newMachine()
			p.pay(elsewhere, statelessFlags("february")...).Wait().Want(2, "cannot supply 3 of the account's", "archive endpoint", "--adopt-since")
			p.pay(elsewhere, "--batch", "january", "--resume").Wait().Want(2, usedElsewhere)
			p.wantPaid(p.pay(elsewhere, "--batch", "february", "--resume", "--adopt-since", fmt.Sprint(oldest)), 2)
			p.wantPaid(p.pay(elsewhere, "--batch", "march"), 3)
		})
	}
}

// Each of these pays the payroll once, in packs whose labels the payroll's user cannot read.
var unreadableHistories = map[string]func(t *testing.T, rows int) *payroll{
	"first release": func(t *testing.T, rows int) *payroll {
		node := rig.Anvil(t)
		f := &faultFixture{t: t, proxy: node.Proxy(t, looksReal), counter: node.Deploy(t, fixtures.CounterMetaData.Bin)}
		f.User = rig.NewUser(t, node).Via(f.proxy.URL).With(payrollSettings...)
		p := payrollOf(f, rows)
		old := p.newMachine().OnFirstRelease()
		for _, command := range []string{"deploy", "delegate", "fund"} {
			old.Run(command).Want(0)
		}
		p.wantPaid(p.pay(old, "--batch", "may"), 1)
		p.Run("deploy").Want(0)
		p.Run("delegate", "--replace").Want(0)
		return p
	},
	"another mnemonic": func(t *testing.T, rows int) *payroll {
		p := newPayroll(t, rows)
		other := p.newMachine().With("RELAYER_MNEMONIC=" + signer.GenerateMnemonic().Reveal())
		other.Run("fund").Want(0)
		p.wantPaid(p.pay(other, "--batch", "may"), 1)
		return p
	},
}

func TestRowsThatEqualUnlabelledCallsAreInDoubt(t *testing.T) {
	t.Parallel()
	const inDoubt = "12 of 12 rows, the first being line 2, equal calls that the account ran under ids and a batch that cannot be read"
	for name, history := range unreadableHistories {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := history(t, 12)
			afterMay := fmt.Sprint(p.height() + 1)
			p.pay(p.User, statelessFlags("may")...).Wait().Want(2, inDoubt, "--assume-done", "--adopt-since")
			s := p.serve(p.User)
			s.refuses(http.StatusConflict, postCalls, p.transfer("invoice-1", 0), "does not say under which id")
			s.stop()

			// The first hint: those calls were this file's. A rerun that names no batch says the same.
			p.wantPaid(p.pay(p.User, append(statelessFlags("may"), "--assume-done")...), 1)
			p.wantPaid(p.pay(p.newMachine(), "--resume", "--adopt"), 1)

			// The second: they were an earlier payment. It holds on the machine that was refused, and on a new one.
			elsewhere := p.newMachine()
			p.pay(elsewhere, statelessFlags("june")...).Wait().Want(2, inDoubt)
			for _, machine := range []*rig.User{elsewhere, p.newMachine()} {
				p.wantPaid(p.pay(machine, append(statelessFlags("june"), "--adopt-since", afterMay)...), 2)
			}
		})
	}
}

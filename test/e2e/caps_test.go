package e2e

import (
	"fmt"
	"math/big"
	"net/http"
	"testing"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

func capSetting(u *rig.User, asset any, perDay int) string {
	return "LANES_POLICY_FILE=" + u.Write("policy.json", fmt.Sprintf(`{"caps":[{"asset":"%s","per_day":"%d"}]}`, asset, perDay))
}

func (p *payroll) capAt(perDay int) { p.User = p.With(capSetting(p.User, p.token, perDay)) }

// wantUsed checks how much of the daily cap is used, by offering a file that cannot fit.
func (p *payroll) wantUsed(tokens int) {
	p.t.Helper()
	file := p.Write("large.csv", payoutList(fmt.Sprint(payrollSupply/2), 5000))
	for _, mode := range []string{"--dry-run", "--yes"} {
		p.Run("submit", file, "--token", p.token.Hex(), "--batch", "large", mode).Want(2, fmt.Sprintf("count for %d,", tokens))
	}
}

func TestACorrectedFileFitsTheCapThatItsOriginalDid(t *testing.T) {
	t.Parallel()
	p := newPayroll(t, 6*rowsPerBundle, "RELAYER_COUNT=1")
	p.capAt(p.rows)
	p.payPartly(p.User, 1, "--batch", "may")

	payees := firstPayees(p.rows)
	payees[p.rows-1] = p.rows
	p.Write(payrollFile, payoutList("1", payees...))
	p.Run("submit", payrollFile, "--token", p.token.Hex(), "--batch", "may", "--resume", "--dry-run").Want(0)
	p.pay(p.User, "--batch", "may", "--resume").Wait().Want(0)
	wantEqual(t, "tokens paid", p.paid(), p.rows)
	p.wantUsed(p.rows)
}

func TestARejectedRequestUsesNoneOfTheCap(t *testing.T) {
	t.Parallel()
	user := rig.Ready(t, rig.Anvil(t))
	token := user.Node.DeployToken(t, 0, user.Account.Address(), big.NewInt(1))
	s := serve(t, user.With(capSetting(user, token, 100)))
	pay := func(id string) string {
		return servertest.Call(id, token, contracts.NewTestToken().PackTransfer(payee(0), big.NewInt(60)), "")
	}
	for range 10 {
		s.statuses(http.StatusOK, postAndWait, pay("a"), "rejected")
	}
	s.node.Mint(t, token, user.Account.Address(), big.NewInt(1000))
	s.statuses(http.StatusOK, postAndWait, pay("a"), "succeeded")
	s.refuses(http.StatusForbidden, postCalls, pay("b"), "count for 60,")
}

func TestCallsAboveTheFeeCeilingCountUntilTheyAreCancelled(t *testing.T) {
	t.Parallel()
	p := newPayroll(t, 0)
	p.capAt(1)
	p.Node.RPC(t, nil, "anvil_setNextBlockBaseFeePerGas", "0x10000000000")
	p.Node.RPC(t, nil, "evm_mine")
	s := p.serve(p.User)
	s.statuses(http.StatusAccepted, postCalls, p.transfer("a", 0), "pending")
	s.Kill()
	s = p.serve(p.User)
	s.refuses(http.StatusForbidden, postCalls, p.transfer("b", 1), "count for 1,")
	s.statuses(http.StatusOK, "DELETE /v1/calls/a", "", "cancelled")
	s.statuses(http.StatusAccepted, postCalls, p.transfer("b", 1), "pending")
}

func TestANewCapSeesTheLastDay(t *testing.T) {
	t.Parallel()
	p := newPayroll(t, 6)
	p.wantPaid(p.pay(p.User), 1)
	p.capAt(1)
	p.wantUsed(6)
	p.wantPaid(p.pay(p.User, "--resume"), 1)
}

func TestCallsThatAReorganisationUndidCountOnce(t *testing.T) {
	t.Parallel()
	p := newSepoliaPayroll(t, neverSafe, rowsPerBundle, "RELAYER_COUNT=1")
	p.capAt(p.rows)
	pay := func() {
		run := p.pay(p.User, "--resume")
		p.mineUntil("the run to end", run.Exited)
		p.wantPaid(run, 1)
	}
	start := p.height()
	pay()
	p.undoAfter(start)
	wantEqual(t, "tokens paid", p.paid(), 0)
	pay()
	p.wantUsed(p.rows)
}

func TestCallsThatADevelopmentNodeForgotDoNotCount(t *testing.T) {
	t.Parallel()
	user := rig.Ready(t, rig.Anvil(t))
	user = user.With(capSetting(user, "native", 10))
	file := user.Write("calls.jsonl", fmt.Sprintf(`{"id":"a","calls":[{"to":%q,"value":"4"},{"to":%q,"value":"6"}]}`, payee(0), payee(1)))
	for range 2 {
		var snapshot string
		user.Node.RPC(t, &snapshot, "evm_snapshot")
		user.Run("submit", file).Want(0)
		wantEqual(t, "wei paid", user.Node.Balance(t, payee(1)).Int64(), 6)
		user.Node.RPC(t, nil, "evm_revert", snapshot)
	}
}

func TestARunOfTheFirstReleaseThatFittedTheCapCanBeFinished(t *testing.T) {
	t.Parallel()
	f := newUpgradeFixture(t)
	f.User = f.With(capSetting(f.User, "native", upgradeCalls))
	f.old = f.OnFirstRelease()
	var file string
	for i := range upgradeCalls {
		file += fmt.Sprintf(`{"id":"%d","to":%q,"value":"1"}`+"\n", i, payee(0))
	}
	paid := func() int64 { return f.Node.Balance(t, payee(0)).Int64() }
	f.killMidway(f.old.Start("submit", f.Write("coins.jsonl", file)), paid)

	f.Run("deploy").Want(0)
	f.Run("delegate", "--replace").Want(0)
	f.Run("submit", "coins.jsonl").Want(0)
	wantEqual(t, "wei paid", paid(), upgradeCalls)
	f.Run("submit", f.Write("more.jsonl", fmt.Sprintf(`{"id":"more","to":%q,"value":"1"}`, payee(1)))).Want(2, "caps a day")
}

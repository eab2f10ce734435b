package e2e

import (
	"fmt"
	"math/big"
	"net/http"
	"strings"
	"testing"

	"github.com/sei-lanes/lanes/internal/rig"
)

func TestAChangedAmountIsNotPaidAsWell(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	u := rig.Ready(t, node)
	token := node.DeployToken(t, 18, u.Account.Address(), new(big.Int).Lsh(big.NewInt(1), 100))
	// Each row is a payee's number and an amount.
	submit := func(rows string, args ...string) rig.Result {
		file := "Name,Wallet,Amount\n"
		for row := range strings.FieldsSeq(rows) {
			file += fmt.Sprintf("Person %c,%s,%s\n", row[0], payee(int(row[0]-'0')), row[2:])
		}
		return u.Run(append([]string{"submit", u.Write("payroll.csv", file), "--token", token.Hex()}, args...)...)
	}

	submit("0=3236.46 1=10", "--batch", "apr").Want(0)
	for _, flags := range [][]string{{}, {"--resume"}, {"--retry-failed"}} {
		submit("0=3336.46 1=10", append(flags, "--batch", "apr")...).Want(2, "line 2 (Person 0) pays 3336.46", "was sent 3236.46", "restore the old row", "append the difference")
	}
	submit("0=3336.46 1=10", "--batch", "apr", "--resume", "--dry-run").Want(2, "1, for which the file is refused")
	submit("0=3336.46", "--resume").Want(2, "was sent 3236.46", "pass --batch apr")
	submit("0=3236.46 1=10 0=100", "--batch", "apr", "--resume").Want(0)
	wantEqual(t, "balance", node.TokenBalance(t, token, payee(0)).String(), "3336460000000000000000")

	submit("2=1.234567890123456789 3=9.876543210987654321").Want(0)
	for _, flags := range [][]string{{}, {"--resume"}} {
		submit("2=1.23456789012345 3=9.87654321098765 4=1", flags...).Want(2, "2 of 3 rows look like corrections")
	}
	wantEqual(t, "balance", node.TokenBalance(t, token, payee(2)).String(), "1234567890123456789")
	submit("2=7").Want(0)
}

func TestSomeOfAFilesEqualRowsAreNotTakenForThePaidOnes(t *testing.T) {
	t.Parallel()
	p := newPayroll(t, 200)
	everyone := firstPayees(200)
	half := p.Write("half.csv", payoutList("1", everyone...))
	p.Write(payrollFile, payoutList("1", append(everyone, everyone...)...))
	p.payPartly(p.User, 2, "--batch", "june")

	for range 2 {
		p.payFile(p.User, half, "--batch", "june", "--resume").Wait().Want(2, "1 of the 2 equal rows", "submit the earlier file whole")
		p.Run("journal", "cancel")
	}
	p.pay(p.User, "--batch", "june", "--retry-failed").Wait().Want(0)
	p.payFile(p.User, half, "--batch", "june", "--resume").Wait().Want(0, "nothing is left to send")
	p.wantEachHolds(2)
}

func TestAForgottenBatchIsNamed(t *testing.T) {
	t.Parallel()
	p := newPayroll(t, 2)
	p.pay(p.User, "--batch", "may").Wait().Want(0)
	p.pay(p.User, "--batch", "june").Wait().Want(0)
	p.pay(p.User, "--retry-failed").Wait().Want(2, `"may"`, "pass --batch june")

	first, second := p.transfer("inv-1", 0), p.transfer("inv-2", 1)
	p.Run("submit", p.Write("one.jsonl", first), "--batch", "january").Want(0)
	both := p.Write("both.jsonl", first+"\n"+second)
	p.Run("submit", both, "--resume").Want(2, "pass --batch january")
	p.Run("submit", both, "--batch", "january", "--resume").Want(0)
	p.serve(p.User).refuses(http.StatusConflict, postCalls, second, "january")
	p.wantEachHolds(3)
}

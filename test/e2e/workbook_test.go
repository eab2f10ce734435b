package e2e

import (
	"math/big"
	"os"
	"testing"

	"github.com/sei-lanes/lanes/internal/rig"
)

func TestAWorkbookIsPaidOnceHoweverItIsSaved(t *testing.T) {
	t.Parallel()
	u := rig.Ready(t, rig.Anvil(t))
	token := "--token=" + u.Node.DeployToken(t, 6, u.Account.Address(), big.NewInt(1e12)).Hex()
	book, text := rig.Path("internal/callfile/testdata/payroll.xlsx"), rig.Path("internal/callfile/testdata/payroll.csv")
	saved, err := os.ReadFile(book)
	if err != nil {
		t.Fatal(err)
	}
	since := nextBlock(t, u.Node)

	u.Run("submit", book, token).Want(2, "--sheet March or --sheet Faults")
	u.Run("submit", book, token, "--sheet=Faults").Want(2, `sheet "Faults" has 3 bad rows`, "cell B2")
	u.Run("submit", text, token, "--sheet=March").Want(2, "leave --sheet out")
	u.Stdin(string(saved)).Run("submit", "-", token, "--sheet=March").Want(0)
	u.Run("submit", text, token).Want(2, "3 of 3 rows were sent before")
	wantVerdicts(t, u, verdictCounts{Matched: 3}, book, token, "--sheet=March", "--since", since)
}

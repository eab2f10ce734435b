package e2e

import (
	"fmt"
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

// demandTip refuses a lower tip in geth's words.
func (f *faultFixture) demandTip(gwei int64) {
	least := big.NewInt(gwei * params.GWei)
	f.intercept(func(tx *types.Transaction) *proxy.Reply {
		if tx.GasTipCapIntCmp(least) >= 0 {
			return nil
		}
		return proxy.Refuse(-32000, fmt.Sprintf("transaction gas price below minimum: gas tip cap %d, minimum needed %d", tx.GasTipCap(), least))
	})
}

func TestAMinimumTipIsPaidByEveryKindOfTransaction(t *testing.T) {
	t.Parallel()
	f := newFaultFixture(t, rig.Anvil(t), 300, "MAX_FEE_GWEI=200")
	f.demandTip(25)
	f.With("RELAYER_FUNDING=5").Run("fund").Want(0)
	if sends := len(f.sent()); sends == 0 || f.sent()[sends-1].GasTipCap().Int64() != 25*params.GWei {
		t.Errorf("funding took %d sends, and the last did not offer just the minimum", sends)
	}
	f.wantRepaid(2)
}

func TestNothingIsSignedWhereOutcomesCannotBeRead(t *testing.T) {
	t.Parallel()
	f := newFaultFixture(t, rig.Anvil(t), 10)
	f.setFaults(refusing("eth_getLogs", proxy.Refuse(-32005, "limit exceeded")))
	f.submit().Wait().Want(2, "refuses eth_getLogs")
	if len(f.sent()) > 0 {
		t.Error("a transaction was sent")
	}
	f.User = f.Via(f.proxy.URL, f.Node.URL)
	f.wantEachOnce(f.submit())
}

func TestArcticBehindSeisPublicRateLimit(t *testing.T) {
	t.Parallel()
	d := startDevnet(t, rig.Bare(t), "--chain-id 713715 --rate-limit 10")
	d.Write("bank.jsonl", fmt.Sprintf(`{"to":"%s","function":"sendNative(string)","args":["sei1example"]}`, devnet.SeiBank))
	result := d.Run("submit", "bank.jsonl", "--json").Want(0)
	var summary struct{ Succeeded int }
	if result.JSON(&summary); summary.Succeeded != 1 {
		t.Error(result)
	}
}

func TestAMinimumTipAboveTheCeilingIsWaitedFor(t *testing.T) {
	t.Parallel()
	f := newFaultFixture(t, rig.Anvil(t), 10, "MAX_FEE_GWEI=20")
	f.demandTip(25)
	f.submitWith("--timeout", "5s").Wait().Want(3, "above the ceiling of 20 gwei", "MAX_FEE_GWEI")
	f.wantFeeCapsUpTo(big.NewInt(20 * params.GWei))
	f.User = f.With("MAX_FEE_GWEI=200")
	f.wantEachOnce(f.submit())
}

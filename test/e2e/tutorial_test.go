package e2e

import (
	"math/big"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

// roundReport is what the demo orders and the swaps both print under --json.
type roundReport struct {
	Calls, Succeeded, Reverted, Pending, Unexpected, Operations, Bundles int

	NonceBefore uint64 `json:"account_nonce_before"`
	NonceAfter  uint64 `json:"account_nonce_after"`
}

func (r roundReport) wantOneRevertIn(t *testing.T, calls int) {
	t.Helper()
	if r.Calls != calls || r.Succeeded != calls-1 || r.Reverted != 1 || r.Unexpected != 0 || r.NonceBefore != r.NonceAfter {
		t.Errorf("want %d calls, one revert and an unmoved nonce; got %+v", calls, r)
	}
}

type tutorialReport struct {
	roundReport
	Orders []struct {
		ID, Status, Reason string
		OrderID            string `json:"order_id"`
		Landing            uint64
	}
}

func venueFills(t *testing.T, user *rig.User) int64 {
	t.Helper()
	return user.Node.ViewInt(t, user.Venue, contracts.NewMockPerpVenue().PackLandedCount()).Int64()
}

// losingSendsAfter is the URL of an endpoint that passes on a few transactions and loses the rest.
func losingSendsAfter(t *testing.T, node *rig.Node, passed int32) string {
	t.Helper()
	var sends atomic.Int32
	return node.Proxy(t, proxy.Options{Intercept: func(c proxy.Call) *proxy.Reply {
		if c.Transaction() != nil && sends.Add(1) > passed {
			return proxy.Swallow(c)
		}
		return nil
	}}).URL
}

func TestTutorialNeedsNothingUnderDev(t *testing.T) {
	t.Parallel()
	rig.Bare(t).Run("submit", "--dev").Want(0,
		"=== preflight ===", "=== build ===", "matches EntryPoint.getUserOpHash", "=== submit ===",
		"=== per-order outcome ===", "expected revert", "=== summary ===", "UNCHANGED")
}

func TestTutorialFillsAllButOneAndStartsAfreshEachTime(t *testing.T) {
	t.Parallel()
	user := rig.Ready(t, rig.Anvil(t))
	nonce := user.Node.Nonce(t, user.Account.Address())

	var report tutorialReport
	user.Run("submit", "--json", "--results", "orders.jsonl").Want(0).JSON(&report)
	report.wantOneRevertIn(t, 24)
	if report.Operations != 24 || report.Bundles < 6 || len(report.Orders) != 24 {
		t.Fatalf("want 24 operations in bundles of at most 4, got %+v", report)
	}
	for i, order := range report.Orders {
		id, _ := new(big.Int).SetString(order.OrderID, 10)
		landing := user.Node.ViewInt(t, user.Venue, contracts.NewMockPerpVenue().PackLandingSeq(id)).Uint64()
		if order.Landing != landing || (landing == 0) != (i == 2) || (i == 2) != strings.HasPrefix(order.Reason, "Slippage(") {
			t.Errorf("order %d is reported as %+v, and the venue has it landing at %d", i, order, landing)
		}
	}
	if lines := strings.Count(user.Read("orders.jsonl"), "\n"); lines != 24 {
		t.Errorf("the results file has %d lines", lines)
	}

	user.With("VENUE", "LANE_ACCOUNT_IMPL", "ORDERS=40", "LANE_POOL_SIZE=3", "REVERT_ORDER_INDEX=-1").Run("submit").Want(0)
	if fills := venueFills(t, user); fills != 23+40 || user.Node.Nonce(t, user.Account.Address()) != nonce {
		t.Errorf("the venue has %d fills, or the account's nonce moved", fills)
	}
}

func TestTutorialGoesOnWithAnUnfinishedRun(t *testing.T) {
	t.Parallel()
	user := rig.Ready(t, rig.Anvil(t))
	var first, second tutorialReport
	user.Via(losingSendsAfter(t, user.Node, 0)).Run("submit", "--json", "--timeout", "1s").Want(3).JSON(&first)
	// The run keeps the size that it began with.
	user.With("ORDERS=5").Run("submit", "--json").Want(0).JSON(&second)
	second.wantOneRevertIn(t, 24)
	if fills := venueFills(t, user); first.Pending != 24 || fills != 23 || first.Orders[0].ID != second.Orders[0].ID {
		t.Errorf("%d fills after %+v and %+v", fills, first, second)
	}
}

func TestTutorialFailsWhenOtherOrdersRevert(t *testing.T) {
	t.Parallel()
	user := rig.Ready(t, rig.Anvil(t), "ORDERS=4")
	user.Via(losingSendsAfter(t, user.Node, 0)).Run("submit", "--timeout", "1s").Want(3)
	user.Node.Transact(t, &user.Venue, nil, contracts.NewMockPerpVenue().PackSetMark(rig.Coins(101)))
	user.Run("submit").Want(1, "3 of 4 orders", "Slippage(")
	user.Run("submit").Want(0)
}

func TestTutorialDryRunAndRefusals(t *testing.T) {
	t.Parallel()
	user := rig.NewUser(t, rig.Anvil(t))
	user.Run("deploy").Want(0)
	user.Run("submit").Want(2, "no demo venue", "lanes deploy --demo")
	user.Run("deploy", "--demo").Want(0)
	user.Run("submit").Want(2, "not delegated", "lanes delegate")
	user.Run("delegate").Want(0)
	user.Run("fund").Want(0)
	user.With("VENUE="+contracts.EntryPointAddress.Hex()).Run("submit").Want(2, "no demo venue")

	user.Run("submit", "--dry-run").Want(0, "Slippage(")
	user.Venue = contracts.VenueDeployment().Address()
	if fills := venueFills(t, user); fills != 0 {
		t.Errorf("the venue has %d fills", fills)
	}
}

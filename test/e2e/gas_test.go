package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/rig"
)

func wantNoRevertedBundle(f *faultFixture) {
	f.t.Helper()
	for _, tx := range f.sent() {
		if f.receipt(tx.Hash()).Status != 1 {
			f.t.Errorf("the bundle %s reverted", tx.Hash())
		}
	}
}

func TestCallsLandUnderAmsterdam(t *testing.T) {
	t.Parallel()
	f := newFaultFixture(t, rig.Geth(t), 300, "MAX_CALLS_PER_OP=1", "CONFIRMATIONS=1")
	f.wantEachOnce(f.submit())
	// The second time, the lanes are in use.
	f.writeHits(300, 300)
	f.submit().Wait().Want(0)
	f.wantHits(600)

	// These cost less to run than the floor charges for their data.
	sink := f.Node.Deploy(t, "0x60016000f3") // its code is one STOP
	var rows []string
	for i, size := range []int{300, 300, 300, 300, 300, 300, 300, 300, 20_000} {
		rows = append(rows, fmt.Sprintf(`{"id":"data%d","to":"%s","data":"0x%s"}`, i, sink, strings.Repeat("00", size)))
	}
	f.Write("data.jsonl", strings.Join(rows, "\n"))
	f.Run("submit", "data.jsonl").Want(0)
	f.With("MAX_CALLS_PER_OP").Run("submit", "data.jsonl", "--batch", "packed").Want(0)
	wantNoRevertedBundle(f)
}

func TestRelayersAreRepaidWhereTheLimitIsCharged(t *testing.T) {
	t.Parallel()
	net, err := devnet.Start(devnet.Options{ChargeLimit: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = net.Close() })
	f := newFaultFixture(t, rig.Attach(t, net.URL, net.Account), 1)
	// Nothing but a receipt shows how this chain charges. The journal keeps that for later runs.
	f.wantEachOnce(f.submit())
	for _, more := range []int64{1, 500} {
		f.calls += more
		f.writeHits(0, f.calls)
		f.wantRepaid(2, "--resume")
	}
}

func TestDeploySaysWhenBlocksAreTooSmallForTheCode(t *testing.T) {
	t.Parallel()
	rig.NewUser(t, rig.Geth(t, "--dev.gaslimit", "11500000")).Run("deploy").Want(2, "deploying EntryPoint takes about", "--dev.gaslimit")
}

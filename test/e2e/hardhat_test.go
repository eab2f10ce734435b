package e2e

import (
	"testing"

	"github.com/sei-lanes/lanes/internal/rig"
)

// Hardhat has no CREATE2 deployer, words its refusals in its own way, and mines a transaction as it takes it.
func TestSetUpAndPayOnHardhat(t *testing.T) {
	t.Parallel()
	f := newFaultFixture(t, rig.Hardhat(t), 600, "MAX_CALLS_PER_OP=50", "MAX_OPS_PER_BUNDLE=1")
	run := f.pauseAfter(5, f.submit)
	f.await(run, "some calls to land", func() bool { return f.hits() > 0 })
	run.Kill().Want(-1)
	if landed := f.hits(); landed == f.calls {
		t.Fatalf("all %d calls landed, so the kill did not fall in mid-run", landed)
	}
	f.resume()
	f.wantEachOnce(f.submit())
	f.Run("withdraw").Want(0)
	f.Run("delegate", "--revoke").Want(0, "no longer delegated")
}

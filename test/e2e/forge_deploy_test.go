package e2e

import (
	"testing"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/rig"
)

func TestForgeDeploysWhereLanesDoes(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	user := rig.NewUser(t, node)
	forge := user.With("FOUNDRY_BROADCAST=" + t.TempDir())
	forge.Dir = rig.Path()
	deploy := func() {
		forge.StartProgram(rig.Tool("forge"), "script", "script/Deploy.s.sol:Deploy",
			"--rpc-url", node.URL, "--broadcast", "--private-key", user.Account.Reveal(),
		).Wait().Want(0,
			"LANE_ACCOUNT_IMPL="+contracts.LaneAccountDeployment().Address().Hex(),
			"VENUE="+contracts.VenueDeployment().Address().Hex())
	}

	deploy()
	deploy()
	user.Run("deploy", "--demo").Want(0)
	if sent := node.Nonce(t, user.Account.Address()); sent != 3 {
		t.Errorf("%d transactions were sent for 3 contracts", sent)
	}
}

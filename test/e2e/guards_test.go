package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

func TestWriteGuardsBindEveryCommandThatSigns(t *testing.T) {
	t.Parallel()
	const (
		anvilKey      = "TRADER_PRIVATE_KEY=0xac0974bec39a17e36ba4a6b4d238ff944bacb478cbed5efcae784d7bf4f2ff80"
		anvilMnemonic = "RELAYER_MNEMONIC=test test test test test test test test test test test junk"
	)
	node := rig.Anvil(t, "--chain-id", "1329")
	wire := node.Proxy(t, proxy.Options{HideDevelopment: true})
	development := rig.NewUser(t, node)
	mainnet := development.Via(wire.URL)
	allowed := mainnet.With("ALLOW_MAINNET=1")

	for _, line := range []string{"deploy", "delegate", "fund", "dispense", "withdraw", "baseline", "submit", "bench lanes", "bench baseline"} {
		command := strings.Fields(line)
		mainnet.Run(command...).Want(2, "ALLOW_MAINNET=1")
		allowed.With(anvilKey).Run(command...).Want(2, "published test key")
		allowed.With(anvilMnemonic).Run(command...).Want(2, "published test mnemonic")
		development.With(anvilKey, anvilMnemonic).Run(command...).Want(2, "also relayer 0", "RELAYER_START_INDEX=1")
	}
	withCastKeystore(mainnet, "password").Run("deploy").Want(2, "ALLOW_MAINNET=1")
	mainnet.Run("status").Want(0)
	if sent := wire.Counts().ByMethod["eth_sendRawTransaction"]; sent > 0 {
		t.Errorf("%d transactions got past the guards", sent)
	}

	allowed.Run("deploy").Want(0)
	development.With(anvilKey, anvilMnemonic, "RELAYER_START_INDEX=1").Run("delegate").Want(0)
}

func TestDevLeavesTheUsersOwnSetupAlone(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	wire := node.Proxy(t, proxy.Options{})
	u := rig.NewUser(t, node).Via(wire.URL)
	scratch := t.TempDir()
	u = u.With("ORDERS=5", "RELAYER_MNEMONIC=not yet", "LANES_POLICY_FILE=missing", "LANES_STATE_DIR="+scratch, "TMPDIR="+scratch)
	var summary struct{ Calls int }
	u.Run("submit", "--dev", "--json").Want(0).JSON(&summary)
	left, err := os.ReadDir(scratch)
	if summary.Calls != 5 || wire.Counts().Messages > 0 || len(left) > 0 || err != nil {
		t.Errorf("sent %d calls, made %d requests of the configured node, and left %v (%v)", summary.Calls, wire.Counts().Messages, left, err)
	}
}

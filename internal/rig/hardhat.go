package rig

import (
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/sei-lanes/lanes/internal/rig/port"
)

// Hardhat starts a Hardhat 2 node with its defaults: chain 31337, a block for each transaction, and no
// CREATE2 deployer.
func Hardhat(t testing.TB) *Node {
	t.Helper()
	reserved := must(port.Reserve())(t)
	t.Cleanup(reserved.Release)
	cmd := exec.Command("node", Path("lib", "node_modules", "hardhat", "internal", "cli", "cli.js"),
		"node", "--hostname", "127.0.0.1", "--port", strconv.Itoa(reserved.Port))
	// CI keeps Hardhat from asking questions, reporting its use and looking for updates.
	cmd.Dir, cmd.Env = Path("lib"), []string{"HOME=" + t.TempDir(), "PATH=" + os.Getenv("PATH"), "CI=true"}
	node := must(launch(cmd, `JSON-RPC server at http://(127\.0\.0\.1:\d+)/`, anvilKey))(t)
	t.Cleanup(node.Stop)
	return node
}

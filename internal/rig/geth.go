package rig

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/crypto"
)

// Geth starts geth --dev on chain 1337, under Amsterdam. Its blocks have 60M gas, since deploying the
// EntryPoint takes over half of that. lanes treats it as a real chain. Without --dev.period it makes a
// block when there is a transaction.
func Geth(t testing.TB, flags ...string) *Node {
	t.Helper()
	flags = withDefaults(flags, "--http.port", "0", "--ws.port", "0", "--dev.gaslimit", "60000000", "--cache", "64",
		"--http.api", "eth,net,web3,dev")
	cmd := gethCommand(t, append(flags, "--dev", "--http", "--ws", "--ipcdisable")...)
	node := must(launch(cmd, `WebSocket enabled\s+url=ws://(127\.0\.0\.1:\d+)\s`, gethKey))(t)
	node.isReal = true
	t.Cleanup(node.Stop)
	return node
}

// GethBeforeAmsterdam is Geth with Prague's gas schedule, and blocks of blockGas.
func GethBeforeAmsterdam(t testing.TB, blockGas uint64, flags ...string) *Node {
	t.Helper()
	rich := crypto.PubkeyToAddress(must(crypto.HexToECDSA(gethKey))(t).PublicKey)
	genesis := core.DeveloperGenesisBlock(blockGas, &rich)
	genesis.Config.AmsterdamTime, genesis.Config.BogotaTime = nil, nil
	dir := t.TempDir()
	path := filepath.Join(dir, "genesis.json")
	if err := os.WriteFile(path, must(json.Marshal(genesis))(t), 0o600); err != nil {
		t.Fatal(err)
	}
	if output, err := gethCommand(t, "init", "--datadir", dir, path).CombinedOutput(); err != nil {
		t.Fatalf("geth init: %v\n%s", err, output)
	}
	gas := strconv.FormatUint(blockGas, 10)
	return Geth(t, slices.Concat(flags, []string{"--datadir", dir, "--miner.gaslimit", gas, "--lightkdf"})...)
}

func gethCommand(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	cmd := exec.Command(must(gethPath())(t), args...)
	home := t.TempDir()
	cmd.Env = []string{"HOME=" + home, "TMPDIR=" + home}
	return cmd
}

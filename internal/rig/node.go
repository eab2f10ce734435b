package rig

import (
	"cmp"
	"context"
	"crypto/ecdsa"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/ethclient"

	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig/port"
	"github.com/sei-lanes/lanes/internal/signer"
)

// StandardFlags configure the Anvil on which speed is measured. It runs behind a proxy that adds
// StandardRoundTrip.
var StandardFlags = []string{"--block-time", "0.5", "--gas-limit", "12500000", "--base-fee", "0"}

// StandardRoundTrip is the delay of the standard rig.
const StandardRoundTrip = 120 * time.Millisecond

// These are the well-known keys that the nodes fund. Hardhat has Anvil's.
const (
	anvilKey = "ac0974bec39a17e36ba4a6b4d238ff944bacb478cbed5efcae784d7bf4f2ff80"
	gethKey  = "b71c71a67e1177ad4e901695e1b4b9ee17ae16c6668d313eac2f96dbcda3f291"
)

// Node is a running chain, with a funded key that tests use to set it up.
type Node struct {
	URL, WebSocketURL string
	ChainID           uint64
	// Eth goes straight to the node, so that tests check outcomes without the code under test.
	Eth *ethclient.Client

	process *child
	isReal  bool
	richKey *ecdsa.PrivateKey
	sending sync.Mutex
}

// LaunchAnvil starts Anvil on a free port, on Prague and chain 1328 unless flags say otherwise.
// Without --block-time it makes a block for each transaction. The caller must Stop it.
func LaunchAnvil(flags ...string) (*Node, error) {
	flags = withDefaults(flags, "--port", "0", "--hardfork", "prague", "--chain-id", "1328")
	return launch(exec.Command(Tool("anvil"), flags...), `Listening on (127\.0\.0\.1:\d+)\s`, anvilKey)
}

// Anvil is LaunchAnvil for a test.
func Anvil(t testing.TB, flags ...string) *Node {
	t.Helper()
	node := must(LaunchAnvil(flags...))(t)
	t.Cleanup(node.Stop)
	return node
}

// Attach wraps a chain that the test started itself, such as a devnet. The rig sends from rich, which may be nil
// for a test that only reads.
func Attach(t testing.TB, url string, rich *signer.Key) *Node {
	t.Helper()
	node := must(connect(url, strings.TrimPrefix(cmp.Or(rich, signer.GenerateKey()).Reveal(), "0x")))(t)
	t.Cleanup(node.Stop)
	return node
}

// withDefaults adds each pair of flag and value whose flag is absent.
func withDefaults(flags []string, pairs ...string) []string {
	for pair := range slices.Chunk(pairs, 2) {
		if !slices.Contains(flags, pair[0]) {
			flags = slices.Concat(flags, pair)
		}
	}
	return flags
}

func launch(cmd *exec.Cmd, listening, key string) (*Node, error) {
	process, err := spawn(cmd)
	if err != nil {
		return nil, fmt.Errorf("%w; run `make tools`", err)
	}
	var node *Node
	address, err := process.await(listening)
	if err == nil {
		node, err = connect("http://"+address, key)
	}
	if err != nil {
		process.kill()
		return nil, err
	}
	node.process = process
	return node, nil
}

func connect(url, key string) (*Node, error) {
	richKey, err := crypto.HexToECDSA(key)
	if err != nil {
		return nil, err
	}
	eth, err := ethclient.Dial(url)
	if err != nil {
		return nil, err
	}
	chainID, err := eth.ChainID(context.Background())
	if err != nil {
		return nil, err
	}
	return &Node{
		URL: url, WebSocketURL: "ws" + strings.TrimPrefix(url, "http"), ChainID: chainID.Uint64(), Eth: eth, richKey: richKey,
	}, nil
}

// Stop kills the node. It may be called more than once.
func (n *Node) Stop() {
	n.Eth.Close()
	if n.process != nil {
		n.process.kill()
	}
}

// RPC calls any method, such as anvil_reorg, and decodes its answer into result unless that is nil.
func (n *Node) RPC(t testing.TB, result any, method string, params ...any) {
	t.Helper()
	if err := n.Eth.Client().CallContext(t.Context(), result, method, params...); err != nil {
		t.Fatalf("%s: %v", method, err)
	}
}

// Proxy puts the delay and fault proxy in front of the node. If the test closes it early, its URL
// refuses connections until the test ends.
func (n *Node) Proxy(t testing.TB, options proxy.Options) *proxy.Proxy {
	t.Helper()
	reserved := must(port.Reserve())(t)
	t.Cleanup(reserved.Release)
	p := must(proxy.StartOn(reserved.Port, n.URL, options))(t)
	t.Cleanup(p.Close)
	return p
}

package e2e

import (
	"bytes"
	"math/big"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

// newRealLookingFixture uses an Anvil that looks like a real chain such as Ethereum, with three
// confirmations.
func newRealLookingFixture(t *testing.T, calls int64, settings ...string) *faultFixture {
	f := newFaultFixture(t, rig.Anvil(t, "--chain-id", "424242", "--gas-limit", "6000000"), calls, append(settings, "ALLOW_MAINNET=1")...)
	f.setFaults(proxy.Options{HideDevelopment: true})
	f.Node.RPC(t, nil, "anvil_mine", 3)
	return f
}

// mineUntil makes blocks, on an Anvil that has stopped making its own.
func (f *faultFixture) mineUntil(what string, done func() bool) {
	f.t.Helper()
	rig.Eventually(f.t, what, func() bool {
		f.Node.RPC(f.t, nil, "evm_mine")
		return done()
	})
}

// awaitPolls returns once the run has read the chain's current state.
func (f *faultFixture) awaitPolls(run *rig.Process) {
	f.t.Helper()
	polls := func() int { return f.proxy.Counts().ByMethod["eth_getBlockByNumber"] }
	enough := polls() + 8
	f.await(run, "the run to read the head", func() bool { return polls() > enough })
}

func TestEvictedBundleIsSentAgainUnchanged(t *testing.T) {
	t.Parallel()
	f := newFaultFixture(t, rig.Anvil(t), 20, "BUNDLE_RECEIPT_TIMEOUT_MS=120000")
	f.Node.RPC(t, nil, "evm_setAutomine", false)
	run := f.submit()
	for range 2 {
		f.await(run, "the pool to hold the bundle", func() bool {
			var dropped *common.Hash
			if sent := f.sent(); len(sent) > 0 {
				f.Node.RPC(t, &dropped, "anvil_dropTransaction", sent[0].Hash())
			}
			return dropped != nil
		})
	}
	f.mineUntil("the run to end", run.Exited)
	f.wantEachOnce(run)
	if sent := f.sent(); slices.ContainsFunc(sent, func(tx *types.Transaction) bool { return tx.Hash() != sent[0].Hash() }) {
		t.Error("a second transaction was signed")
	}
}

// suggestingTip makes the node suggest this tip, with a base fee too small to matter.
func suggestingTip(tip int64) proxy.Options {
	return proxy.Options{Intercept: func(c proxy.Call) *proxy.Reply {
		if c.Method != "eth_maxPriorityFeePerGas" && c.Method != "eth_gasPrice" {
			return nil
		}
		return proxy.Answer((*hexutil.Big)(big.NewInt(tip)))
	}}
}

// wantReplaced checks that the one bundle landed at its first nonce, and not at its first price.
func (f *faultFixture) wantReplaced() {
	f.t.Helper()
	first := f.sent()[0]
	for _, tx := range f.sent() {
		if tx.Nonce() != first.Nonce() || !bytes.Equal(tx.Data(), first.Data()) {
			f.t.Errorf("%s is not the same bundle at the same nonce", tx.Hash())
		}
	}
	if receipt, _ := f.Node.Eth.TransactionReceipt(f.t.Context(), first.Hash()); receipt != nil {
		f.t.Error("the first price was mined")
	}
}

func TestHeldBundleIsReplacedOnGeth(t *testing.T) {
	t.Parallel()
	// This geth accepts a tip of 10 gwei into its mempool, but never mines it.
	f := newFaultFixture(t, rig.Geth(t, "--dev.period", "1", "--miner.gasprice", "11000000000"), 20, "BUNDLE_RECEIPT_TIMEOUT_MS=2000")
	f.setFaults(suggestingTip(10e9))
	f.wantEachOnce(f.submit())
	f.wantReplaced()
}

func TestHeldBundleIsReplacedOnAnvil(t *testing.T) {
	t.Parallel()
	f := newFaultFixture(t, rig.Anvil(t), 20, "BUNDLE_RECEIPT_TIMEOUT_MS=500")
	f.Node.RPC(t, nil, "evm_setAutomine", false)
	run := f.submit()
	f.await(run, "the pool to take a second price", func() bool {
		sent := f.sent()
		if len(sent) == 0 || sent[len(sent)-1].Hash() == sent[0].Hash() {
			return false
		}
		pooled, _, _ := f.Node.Eth.TransactionByHash(t.Context(), sent[len(sent)-1].Hash())
		return pooled != nil
	})
	f.mineUntil("the run to end", run.Exited)
	f.wantEachOnce(run)
	f.wantReplaced()
}

// Nitro's address filter refuses a transaction that touches a listed address, and says only
// "internal error".
func TestCallThatTheNodeWillNotCarryFailsAlone(t *testing.T) {
	t.Parallel()
	f := newFaultFixture(t, rig.Anvil(t), 40)
	listed := common.HexToAddress("0x11571ed11571ed11571ed11571ed11571ed11571")
	f.writeHits(0, f.calls, `{"id":"listed","to":"`+listed.Hex()+`","value":"1"}`)
	f.intercept(func(tx *types.Transaction) *proxy.Reply {
		if !bytes.Contains(tx.Data(), listed[:]) {
			return nil
		}
		return proxy.Refuse(-32000, "internal error")
	})
	f.submit().Wait().Want(1, "line 1", "the node refused its bundle: internal error")
	f.wantHits(f.calls)
}

func TestNodeWithNoBlockGasLimit(t *testing.T) {
	t.Parallel()
	for _, flags := range [][]string{{"--disable-block-gas-limit"}, {"--gas-limit", "1125899906842000"}} {
		f := newFaultFixture(t, rig.Anvil(t, flags...), 300)
		f.wantEachOnce(f.submitWith("--timeout", "20s"))
	}
}

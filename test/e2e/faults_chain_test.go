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

// newRealLookingOrdeal is on an Anvil that passes for a chain like Ethereum, with three confirmations.
func newRealLookingOrdeal(t *testing.T, calls int64, settings ...string) *ordeal {
	o := newOrdeal(t, rig.Anvil(t, "--chain-id", "424242", "--gas-limit", "6000000"), calls, append(settings, "ALLOW_MAINNET=1")...)
	o.inflict(proxy.Options{HideDevelopment: true})
	o.Node.RPC(t, nil, "anvil_mine", 3)
	return o
}

// mineUntil makes blocks, on an Anvil that has stopped making its own.
func (o *ordeal) mineUntil(what string, done func() bool) {
	o.t.Helper()
	rig.Eventually(o.t, what, func() bool {
		o.Node.RPC(o.t, nil, "evm_mine")
		return done()
	})
}

// awaitPolls returns once the run has looked at the chain as it is now.
func (o *ordeal) awaitPolls(run *rig.Process) {
	o.t.Helper()
	polls := func() int { return o.proxy.Counts().ByMethod["eth_getBlockByNumber"] }
	enough := polls() + 8
	o.await(run, "the run to read the head", func() bool { return polls() > enough })
}

func TestReorgWithinConfirmationsIsSurvived(t *testing.T) {
	t.Parallel()
	o := newRealLookingOrdeal(t, 600)
	o.Node.RPC(t, nil, "evm_setAutomine", false)
	run := o.submit()
	o.mineUntil("the first calls", func() bool { return o.hits() > 0 })
	o.Node.RPC(t, nil, "evm_mine")
	o.awaitPolls(run)
	o.Node.RPC(t, nil, "anvil_reorg", 2, []struct{}{})
	o.wantHits(0)
	o.mineUntil("the run to end", run.Exited)
	o.wantEachOnce(run)
}

func TestReorgBeyondConfirmationsStopsTheRunUntilAdopted(t *testing.T) {
	t.Parallel()
	o := newRealLookingOrdeal(t, 2000, "CONFIRMATIONS=1", "RELAYER_COUNT=1")
	start := o.height()
	o.swallowFrom(2)
	run := o.submit()
	o.awaitNonce(run, 2)
	undone := o.hits()
	o.Node.RPC(t, nil, "anvil_reorg", o.height()-start, []struct{}{})
	run.Wait().Want(3, "the journal and the chain disagree", "--adopt")

	o.resume()
	o.submit().Wait().Want(2, "the journal and the chain disagree", "--adopt")
	o.wantHits(0)

	// What was reported is never sent again, and the bundle that was in flight can no longer be told about.
	var summary struct{ Succeeded, Unknown int64 }
	o.submitWith("--adopt", "--json").Wait().Want(1).JSON(&summary)
	if summary.Unknown == 0 || summary.Succeeded+summary.Unknown != o.calls {
		t.Errorf("the run ended with %+v", summary)
	}
	o.wantHits(summary.Succeeded - undone)
}

func TestEvictedBundleIsSentAgainUnchanged(t *testing.T) {
	t.Parallel()
	o := newOrdeal(t, rig.Anvil(t), 20, "BUNDLE_RECEIPT_TIMEOUT_MS=120000")
	o.Node.RPC(t, nil, "evm_setAutomine", false)
	run := o.submit()
	for range 2 {
		o.await(run, "the pool to hold the bundle", func() bool {
			var dropped *common.Hash
			if sent := o.sent(); len(sent) > 0 {
				o.Node.RPC(t, &dropped, "anvil_dropTransaction", sent[0].Hash())
			}
			return dropped != nil
		})
	}
	o.mineUntil("the run to end", run.Exited)
	o.wantEachOnce(run)
	if sent := o.sent(); slices.ContainsFunc(sent, func(tx *types.Transaction) bool { return tx.Hash() != sent[0].Hash() }) {
		t.Error("a second transaction was signed")
	}
}

// quoting is a node that suggests this tip, beside a base fee too small to matter.
func quoting(tip int64) proxy.Options {
	return proxy.Options{Intercept: func(c proxy.Call) *proxy.Reply {
		if c.Method != "eth_maxPriorityFeePerGas" && c.Method != "eth_gasPrice" {
			return nil
		}
		return proxy.Answer((*hexutil.Big)(big.NewInt(tip)))
	}}
}

// wantReplaced checks that the one bundle landed at its first nonce, and not at its first price.
func (o *ordeal) wantReplaced() {
	o.t.Helper()
	first := o.sent()[0]
	for _, tx := range o.sent() {
		if tx.Nonce() != first.Nonce() || !bytes.Equal(tx.Data(), first.Data()) {
			o.t.Errorf("%s is not the same bundle at the same nonce", tx.Hash())
		}
	}
	if receipt, _ := o.Node.Eth.TransactionReceipt(o.t.Context(), first.Hash()); receipt != nil {
		o.t.Error("the first price was mined")
	}
}

func TestHeldBundleIsReplacedOnGeth(t *testing.T) {
	t.Parallel()
	// This geth pools a tip of 10 gwei, and does not mine it.
	o := newOrdeal(t, rig.Geth(t, "--dev.period", "1", "--miner.gasprice", "11000000000"), 20, "BUNDLE_RECEIPT_TIMEOUT_MS=2000")
	o.inflict(quoting(10e9))
	o.wantEachOnce(o.submit())
	o.wantReplaced()
}

func TestHeldBundleIsReplacedOnAnvil(t *testing.T) {
	t.Parallel()
	o := newOrdeal(t, rig.Anvil(t), 20, "BUNDLE_RECEIPT_TIMEOUT_MS=500")
	o.Node.RPC(t, nil, "evm_setAutomine", false)
	run := o.submit()
	o.await(run, "the pool to take a second price", func() bool {
		sent := o.sent()
		if len(sent) == 0 || sent[len(sent)-1].Hash() == sent[0].Hash() {
			return false
		}
		pooled, _, _ := o.Node.Eth.TransactionByHash(t.Context(), sent[len(sent)-1].Hash())
		return pooled != nil
	})
	o.mineUntil("the run to end", run.Exited)
	o.wantEachOnce(run)
	o.wantReplaced()
}

// Nitro's address filter says only "internal error" of a transaction that touches a listed address.
func TestCallThatTheNodeWillNotCarryFailsAlone(t *testing.T) {
	t.Parallel()
	o := newOrdeal(t, rig.Anvil(t), 40)
	listed := common.HexToAddress("0x11571ed11571ed11571ed11571ed11571ed11571")
	o.writeHits(0, o.calls, `{"id":"listed","to":"`+listed.Hex()+`","value":"1"}`)
	o.intercept(func(tx *types.Transaction) *proxy.Reply {
		if !bytes.Contains(tx.Data(), listed[:]) {
			return nil
		}
		return proxy.Refuse(-32000, "internal error")
	})
	o.submit().Wait().Want(1, "line 1", "the node refused its bundle: internal error")
	o.wantHits(o.calls)
}

func TestNodeWithNoBlockGasLimit(t *testing.T) {
	t.Parallel()
	for _, flags := range [][]string{{"--disable-block-gas-limit"}, {"--gas-limit", "1125899906842000"}} {
		o := newOrdeal(t, rig.Anvil(t, flags...), 300)
		o.wantEachOnce(o.submitWith("--timeout", "20s"))
	}
}

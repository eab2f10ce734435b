package e2e

import (
	"bytes"
	"encoding/json"
	"math/big"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/units"
)

func (f *faultFixture) setBaseFee(gwei int64) {
	wei := big.NewInt(gwei * params.GWei)
	// Retry, because a block that is being mined at that moment overwrites the next base fee.
	rig.Eventually(f.t, "a block at the new base fee", func() bool {
		f.Node.RPC(f.t, nil, "anvil_setNextBlockBaseFeePerGas", (*hexutil.Big)(wei))
		f.Node.RPC(f.t, nil, "evm_mine")
		head, err := f.Node.Eth.HeaderByNumber(f.t.Context(), nil)
		return err == nil && head.BaseFee.Cmp(wei) == 0
	})
}

func TestSpikeIsWaitedOutUnderACeilingThatRerunsKeep(t *testing.T) {
	t.Parallel()
	const waiting = `above the ceiling of ([\d.]+) gwei`
	f := newFaultFixture(t, rig.Anvil(t, "--gas-limit", "6000000"), 1500)
	first := f.pauseAfter(2, func() *rig.Process { return f.submitWith("--timeout", "5s") })
	f.setBaseFee(1000)
	f.resume()
	gwei := first.Await(waiting)
	first.Wait().Want(3, "MAX_FEE_GWEI")

	rerun := f.submit()
	if kept := rerun.Await(waiting); kept != gwei {
		t.Errorf("the ceiling was %s gwei, and the rerun's is %s", gwei, kept)
	}
	f.setBaseFee(1)
	f.wantEachOnce(rerun)
	ceiling, err := units.Parse(gwei, 9)
	if err != nil {
		t.Fatal(err)
	}
	f.wantFeeCapsUpTo(ceiling)
}

func TestWildQuoteIsNeverPaid(t *testing.T) {
	t.Parallel()
	f := newFaultFixture(t, rig.Anvil(t, "--gas-limit", "6000000"), 1500, "MAX_FEE_GWEI=50")
	run := f.pauseAfter(2, f.submit)
	f.setFaults(suggestingTip(params.Ether))
	run.Await("above the ceiling of 50 gwei")
	f.setFaults(proxy.Options{})
	f.resume()
	f.wantEachOnce(run)
	f.wantFeeCapsUpTo(big.NewInt(50 * params.GWei))
}

// Twelve full blocks take the base fee past the default ceiling. A node that makes blocks on demand
// would then make no more, and the price would never fall.
func TestLongRunDoesNotPriceItselfOut(t *testing.T) {
	t.Parallel()
	wantDoneAfterARiseOf := func(f *faultFixture, percent int64) {
		f.wantEachOnce(f.submit())
		first, highest := f.sent()[0].GasFeeCap(), slices.MaxFunc(f.sent(), (*types.Transaction).GasFeeCapCmp).GasFeeCap()
		if highest.Int64() < first.Int64()/100*(100+percent) {
			f.t.Errorf("fee caps rose only from %d to %d", first, highest)
		}
	}
	t.Run("anvil", func(t *testing.T) {
		t.Parallel()
		// One relayer's bundles each fill a block. The default ceiling is three quarters above the first fee cap.
		f := newFaultFixture(t, rig.Anvil(t, "--gas-limit", "6000000"), 5000, "RELAYER_COUNT=1", "RELAYER_FUNDING=10")
		f.setBaseFee(200)
		wantDoneAfterARiseOf(f, 70)
	})
	t.Run("geth", func(t *testing.T) {
		t.Parallel()
		// Geth makes an empty block now and then, so the rise in price varies.
		wantDoneAfterARiseOf(newFaultFixture(t, rig.GethBeforeAmsterdam(t, 6_000_000), 3000), 10)
	})
}

func TestBundlesStayUnderTheNodesFeeCap(t *testing.T) {
	t.Parallel()
	f := newFaultFixture(t, rig.Geth(t), 100, "RELAYER_FUNDING=10")
	f.setFaults(suggestingTip(150 * params.GWei))
	f.wantEachOnce(f.submit())
	dearest := slices.MaxFunc(f.sent(), func(a, b *types.Transaction) int { return a.Cost().Cmp(b.Cost()) }).Cost()
	if dearest.Cmp(rig.Coins(1)) > 0 || dearest.Cmp(big.NewInt(params.Ether/2)) < 0 {
		t.Errorf("the dearest bundle could cost %d wei, want between half a coin and the cap of one", dearest)
	}
}

func TestLowerFeeCapIsLearnedFromARefusal(t *testing.T) {
	t.Parallel()
	f := newFaultFixture(t, rig.Geth(t, "--rpc.txfeecap", "0.2"), 30, "RELAYER_FUNDING=10")
	f.setFaults(suggestingTip(150 * params.GWei))
	f.wantEachOnce(f.submit())
}

func TestRelayersRunDryInMidRun(t *testing.T) {
	t.Parallel()
	f := newFaultFixture(t, rig.Anvil(t, "--gas-limit", "6000000"), 2000)
	relayers := f.relayers()
	drain := func(relayers ...common.Address) {
		for _, relayer := range relayers {
			f.Node.RPC(t, nil, "anvil_setBalance", relayer, "0x1")
		}
	}
	f.swallowFrom(1)
	run := f.submit()
	f.awaitNonce(run, 1)
	drain(relayers[:3]...)
	// The drained relayers' bundles are refused for lack of funds, and the last relayer carries on
	// alone.
	f.swallowFrom(4)
	f.awaitNonce(run, 4)

	drain(relayers[3])
	f.resume()
	run.Await("no relayer can pay for a bundle; run `lanes fund`")
	f.Via(f.Node.URL).Run("fund").Want(0)
	f.wantEachOnce(run)
}

func (f *faultFixture) relayersHold() *big.Int {
	total := new(big.Int)
	for _, relayer := range f.relayers() {
		total.Add(total, f.Node.Balance(f.t, relayer))
	}
	return total
}

// wantRepaid sends the file, and compares what the relayers gain or lose with what the account pays.
func (f *faultFixture) wantRepaid(withinPercent int64, flags ...string) (paid *big.Int) {
	f.t.Helper()
	before := f.relayersHold()
	var summary struct{ Fee string }
	f.wantEachOnce(f.submitWith(append(flags, "--json")...)).JSON(&summary)
	paid, _ = new(big.Int).SetString(summary.Fee, 10)
	gain := new(big.Int).Sub(f.relayersHold(), before)
	thousandths := gain.Quo(gain.Mul(gain, big.NewInt(1000)), paid).Int64()
	f.t.Logf("the relayers gained %d thousandths of the fee", thousandths)
	if max(thousandths, -thousandths) > 10*withinPercent {
		f.t.Errorf("that is more than %d%% from breaking even", withinPercent)
	}
	return paid
}

func TestRelayersAreRepaidWhateverTheDeposit(t *testing.T) {
	t.Parallel()
	for name, deposit := range map[string]string{"no deposit": "0", "a deposit that runs out": "0.01"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			onBothNodes(t, "--gas-limit 6000000", "", func(t *testing.T, node *rig.Node) {
				f := newFaultFixture(t, node, 800, "ENTRYPOINT_DEPOSIT="+deposit)
				if paid := f.wantRepaid(2); paid.Cmp(big.NewInt(params.Ether/100)) < 0 {
					t.Errorf("the run cost %d wei, which the deposit covered", paid)
				}
			})
		})
	}
}

// chargeDataFees makes Anvil's OP-stack mode charge the real L1 fee, from the values in L1Block. It has no
// gas price oracle, so a proxy must answer for one by the same formula. The bytes that lanes asks
// about do not compress.
func chargeDataFees(t *testing.T, node *rig.Node) proxy.Options {
	t.Helper()
	const l1BaseFee, baseFeeScalar = 2000 * params.GWei, 1_000_000
	l1Block, oracle := "0x4200000000000000000000000000000000000015", []byte(`"0x420000000000000000000000000000000000000f"`)
	getL1Fee := hexutil.Encode(crypto.Keccak256([]byte("getL1Fee(bytes)"))[:4])

	node.RPC(t, nil, "anvil_setStorageAt", l1Block, "0x1", common.BigToHash(big.NewInt(l1BaseFee)))
	node.RPC(t, nil, "anvil_setStorageAt", l1Block, "0x3", common.BigToHash(new(big.Int).Lsh(big.NewInt(baseFeeScalar), 96)))
	return proxy.Options{Intercept: func(c proxy.Call) *proxy.Reply {
		var message struct{ Data hexutil.Bytes }
		if c.Method != "eth_call" || !bytes.Contains(c.Params[0], oracle) || !bytes.Contains(c.Params[0], []byte(getL1Fee)) ||
			json.Unmarshal(c.Params[0], &message) != nil {
			return nil
		}
		size := int64(len(message.Data) - 4 - 64)
		compressed := size + size/32 + 68 // FastLZ marks each 32 literal bytes, and the oracle adds a signature
		charged := (836_500*compressed - 42_585_600) / 1e6
		return proxy.Answer(common.BigToHash(big.NewInt(charged * 16 * l1BaseFee)))
	}}
}

func TestRelayersAreRepaidTheirDataFees(t *testing.T) {
	t.Parallel()
	f := newFaultFixture(t, rig.Anvil(t, "--network", "optimism", "--hardfork", "isthmus", "--gas-limit", "6000000"), 800, "RELAYER_FUNDING=10")
	f.setFaults(chargeDataFees(t, f.Node))
	paid, forGas := f.wantRepaid(5), new(big.Int)
	for _, tx := range f.sent() {
		receipt := f.receipt(tx.Hash())
		forGas.Add(forGas, new(big.Int).Mul(receipt.EffectiveGasPrice, new(big.Int).SetUint64(receipt.GasUsed)))
	}
	if new(big.Int).Sub(paid, forGas).Cmp(new(big.Int).Rsh(paid, 2)) < 0 {
		t.Errorf("of %d wei, %d went on gas, so data fees hardly counted", paid, forGas)
	}
}

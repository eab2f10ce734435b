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

func (o *ordeal) setBaseFee(gwei int64) {
	wei := big.NewInt(gwei * params.GWei)
	// A block that is being mined at that moment sets the next base fee itself.
	rig.Eventually(o.t, "a block at the new base fee", func() bool {
		o.Node.RPC(o.t, nil, "anvil_setNextBlockBaseFeePerGas", (*hexutil.Big)(wei))
		o.Node.RPC(o.t, nil, "evm_mine")
		head, err := o.Node.Eth.HeaderByNumber(o.t.Context(), nil)
		return err == nil && head.BaseFee.Cmp(wei) == 0
	})
}

func TestSpikeIsWaitedOutUnderACeilingThatRerunsKeep(t *testing.T) {
	t.Parallel()
	const waiting = `above the ceiling of ([\d.]+) gwei`
	o := newOrdeal(t, rig.Anvil(t, "--gas-limit", "6000000"), 1500)
	first := o.pauseAfter(2, func() *rig.Process { return o.submitWith("--timeout", "5s") })
	o.setBaseFee(1000)
	o.resume()
	gwei := first.Await(waiting)
	first.Wait().Want(3, "MAX_FEE_GWEI")

	rerun := o.submit()
	if kept := rerun.Await(waiting); kept != gwei {
		t.Errorf("the ceiling was %s gwei, and the rerun's is %s", gwei, kept)
	}
	o.setBaseFee(1)
	o.wantEachOnce(rerun)
	ceiling, err := units.Parse(gwei, 9)
	if err != nil {
		t.Fatal(err)
	}
	o.wantFeeCapsUpTo(ceiling)
}

func TestWildQuoteIsNeverPaid(t *testing.T) {
	t.Parallel()
	o := newOrdeal(t, rig.Anvil(t, "--gas-limit", "6000000"), 1500, "MAX_FEE_GWEI=50")
	run := o.pauseAfter(2, o.submit)
	o.inflict(quoting(params.Ether))
	run.Await("above the ceiling of 50 gwei")
	o.inflict(proxy.Options{})
	o.resume()
	o.wantEachOnce(run)
	o.wantFeeCapsUpTo(big.NewInt(50 * params.GWei))
}

// Twelve full blocks take the base fee past the default ceiling. A node that makes blocks on demand
// would then make no more, and the price would never fall.
func TestLongRunDoesNotPriceItselfOut(t *testing.T) {
	t.Parallel()
	wantDoneAfterARiseOf := func(o *ordeal, percent int64) {
		o.wantEachOnce(o.submit())
		first, highest := o.sent()[0].GasFeeCap(), slices.MaxFunc(o.sent(), (*types.Transaction).GasFeeCapCmp).GasFeeCap()
		if highest.Int64() < first.Int64()/100*(100+percent) {
			o.t.Errorf("fee caps rose only from %d to %d", first, highest)
		}
	}
	t.Run("anvil", func(t *testing.T) {
		t.Parallel()
		// One relayer's bundles each fill a block. The default ceiling is three quarters above the first fee cap.
		o := newOrdeal(t, rig.Anvil(t, "--gas-limit", "6000000"), 5000, "RELAYER_COUNT=1", "RELAYER_FUNDING=10")
		o.setBaseFee(200)
		wantDoneAfterARiseOf(o, 70)
	})
	t.Run("geth", func(t *testing.T) {
		t.Parallel()
		// It makes an empty block now and then, so how far the price rises varies.
		wantDoneAfterARiseOf(newOrdeal(t, rig.Geth(t, "--dev.gaslimit", "6000000"), 3000), 10)
	})
}

func TestBundlesStayUnderTheNodesFeeCap(t *testing.T) {
	t.Parallel()
	o := newOrdeal(t, rig.Geth(t), 100, "RELAYER_FUNDING=10")
	o.inflict(quoting(150 * params.GWei))
	o.wantEachOnce(o.submit())
	dearest := slices.MaxFunc(o.sent(), func(a, b *types.Transaction) int { return a.Cost().Cmp(b.Cost()) }).Cost()
	if dearest.Cmp(rig.Coins(1)) > 0 || dearest.Cmp(big.NewInt(params.Ether/2)) < 0 {
		t.Errorf("the dearest bundle could cost %d wei, want between half a coin and the cap of one", dearest)
	}
}

func TestLowerFeeCapIsLearnedFromARefusal(t *testing.T) {
	t.Parallel()
	o := newOrdeal(t, rig.Geth(t, "--rpc.txfeecap", "0.2"), 30, "RELAYER_FUNDING=10")
	o.inflict(quoting(150 * params.GWei))
	o.wantEachOnce(o.submit())
}

func TestRelayersRunDryInMidRun(t *testing.T) {
	t.Parallel()
	o := newOrdeal(t, rig.Anvil(t, "--gas-limit", "6000000"), 2000)
	relayers := o.relayers()
	drain := func(relayers ...common.Address) {
		for _, relayer := range relayers {
			o.Node.RPC(t, nil, "anvil_setBalance", relayer, "0x1")
		}
	}
	o.swallowFrom(1)
	run := o.submit()
	o.awaitNonce(run, 1)
	drain(relayers[:3]...)
	// Their bundles are refused for want of funds, and the last relayer carries on alone.
	o.swallowFrom(4)
	o.awaitNonce(run, 4)

	drain(relayers[3])
	o.resume()
	run.Await("no relayer can pay for a bundle; run `lanes fund`")
	o.Via(o.Node.URL).Run("fund").Want(0)
	o.wantEachOnce(run)
}

func (o *ordeal) relayersHold() *big.Int {
	total := new(big.Int)
	for _, relayer := range o.relayers() {
		total.Add(total, o.Node.Balance(o.t, relayer))
	}
	return total
}

// wantRepaid sends the file, and compares what the relayers gain or lose with what the account pays.
func (o *ordeal) wantRepaid(withinPercent int64) (paid *big.Int) {
	o.t.Helper()
	before := o.relayersHold()
	var summary struct{ Fee string }
	o.wantEachOnce(o.submitWith("--json")).JSON(&summary)
	paid, _ = new(big.Int).SetString(summary.Fee, 10)
	gain := new(big.Int).Sub(o.relayersHold(), before)
	thousandths := gain.Quo(gain.Mul(gain, big.NewInt(1000)), paid).Int64()
	o.t.Logf("the relayers gained %d thousandths of the fee", thousandths)
	if max(thousandths, -thousandths) > 10*withinPercent {
		o.t.Errorf("that is more than %d%% from breaking even", withinPercent)
	}
	return paid
}

func TestRelayersAreRepaidWhateverTheDeposit(t *testing.T) {
	t.Parallel()
	for name, deposit := range map[string]string{"no deposit": "0", "a deposit that runs out": "0.01"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			onBothNodes(t, "--gas-limit 6000000", "", func(t *testing.T, node *rig.Node) {
				o := newOrdeal(t, node, 800, "ENTRYPOINT_DEPOSIT="+deposit)
				if paid := o.wantRepaid(2); paid.Cmp(big.NewInt(params.Ether/100)) < 0 {
					t.Errorf("the run cost %d wei, which the deposit covered", paid)
				}
			})
		})
	}
}

// Anvil's OP-stack mode takes the real L1 fee from the relayers, by the figures in L1Block. It lacks
// the oracle, so the proxy quotes by the same rule for the bytes asked about, which do not compress.
func TestRelayersAreRepaidTheirDataFees(t *testing.T) {
	t.Parallel()
	const l1BaseFee, baseFeeScalar = 2000 * params.GWei, 1_000_000
	l1Block, oracle := "0x4200000000000000000000000000000000000015", []byte(`"0x420000000000000000000000000000000000000f"`)
	getL1Fee := hexutil.Encode(crypto.Keccak256([]byte("getL1Fee(bytes)"))[:4])

	o := newOrdeal(t, rig.Anvil(t, "--network", "optimism", "--hardfork", "isthmus", "--gas-limit", "6000000"), 800, "RELAYER_FUNDING=10")
	o.Node.RPC(t, nil, "anvil_setStorageAt", l1Block, "0x1", common.BigToHash(big.NewInt(l1BaseFee)))
	o.Node.RPC(t, nil, "anvil_setStorageAt", l1Block, "0x3", common.BigToHash(new(big.Int).Lsh(big.NewInt(baseFeeScalar), 96)))
	o.inflict(proxy.Options{Intercept: func(c proxy.Call) *proxy.Reply {
		var message struct{ Data hexutil.Bytes }
		if c.Method != "eth_call" || !bytes.Contains(c.Params[0], oracle) || !bytes.Contains(c.Params[0], []byte(getL1Fee)) ||
			json.Unmarshal(c.Params[0], &message) != nil {
			return nil
		}
		size := int64(len(message.Data) - 4 - 64)
		compressed := size + size/32 + 68 // FastLZ marks each 32 literal bytes, and the oracle adds a signature
		charged := (836_500*compressed - 42_585_600) / 1e6
		return proxy.Answer(common.BigToHash(big.NewInt(charged * 16 * l1BaseFee)))
	}})
	paid, forGas := o.wantRepaid(5), new(big.Int)
	for _, tx := range o.sent() {
		receipt := o.receipt(tx.Hash())
		forGas.Add(forGas, new(big.Int).Mul(receipt.EffectiveGasPrice, new(big.Int).SetUint64(receipt.GasUsed)))
	}
	if new(big.Int).Sub(paid, forGas).Cmp(new(big.Int).Rsh(paid, 2)) < 0 {
		t.Errorf("of %d wei, %d went on gas, so data fees hardly counted", paid, forGas)
	}
}

package bundler

import (
	"encoding/json"
	"fmt"
	"math/big"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/proxy"
)

type intercept = func(proxy.Call) *proxy.Reply

// behind redials the fixture's chain through one endpoint for each intercept.
func (f *fixture) behind(intercepts ...intercept) {
	var urls []string
	for _, each := range intercepts {
		p := must(proxy.Start(f.net.URL, proxy.Options{Intercept: each}))
		f.Cleanup(p.Close)
		urls = append(urls, p.URL)
	}
	f.Close()
	f.Client = must(chain.Dial(f.Context(), chain.Options{URLs: urls}))
}

// refusingSends refuses the transactions for which why has a message.
func refusingSends(why func(*types.Transaction) string) intercept {
	return func(c proxy.Call) *proxy.Reply {
		if tx := new(types.Transaction); tx.UnmarshalBinary(c.Transaction()) == nil {
			if message := why(tx); message != "" {
				return proxy.Refuse(-32000, message)
			}
		}
		return nil
	}
}

func burner(id string, gas int64) Item { return item(id, hostileAt, hostile.PackBurn(big.NewInt(gas))) }

func TestOneOddRefusalLeavesNoLimit(t *testing.T) {
	for _, words := range []string{"gas limit reached", "oversized data"} {
		t.Run(words, func(t *testing.T) {
			f := newFixture(t)
			var refused atomic.Bool
			f.behind(refusingSends(func(*types.Transaction) string {
				if refused.Swap(true) {
					return ""
				}
				return words
			}))
			before := f.Limits()
			f.send(Tuning{}, hits(0, 1)...)
			refused.Store(false)
			f.send(Tuning{}, hits(1, 100)...)
			f.wantHits(101)
			if after := f.Limits(); after.TxGas != before.TxGas || after.TxBytes != before.TxBytes {
				t.Errorf("the limits went from %+v to %+v", before, after)
			}
		})
	}
}

func TestAnEndpointThatRefusesEverySendIsPassedOver(t *testing.T) {
	f := newFixture(t)
	f.behind(refusingSends(func(*types.Transaction) string { return "gas limit reached" }), nil)
	before := f.Limits()
	f.send(Tuning{}, hits(0, 300)...)
	f.wantHits(300)
	if after := f.Limits(); after.TxGas != before.TxGas {
		t.Errorf("one endpoint lowered the limit of both to %d", after.TxGas)
	}
}

func TestASpellOfRefusedSendsFailsNoCall(t *testing.T) {
	f := newFixture(t)
	var refusals atomic.Int32
	f.behind(refusingSends(func(*types.Transaction) string {
		if refusals.Add(1) > 8 {
			return ""
		}
		return "gas limit reached"
	}))
	f.send(Tuning{}, append(hits(0, 50), burner("large", 3_000_000))...)
	f.wantHits(50)
	f.want("large", call.Succeeded, "")
}

func TestASpellOfAbortedSimulationsRejectsNoCall(t *testing.T) {
	f := newFixture(t)
	var refusals atomic.Int32
	f.behind(func(c proxy.Call) *proxy.Reply {
		var args struct{ Gas hexutil.Uint64 }
		if c.Method != "eth_call" || json.Unmarshal(c.Params[0], &args) != nil || args.Gas == 0 || refusals.Add(-1) < 0 {
			return nil
		}
		return proxy.Refuse(-32000, "execution aborted (timeout = 5s)")
	})
	before := f.Limits()
	refusals.Store(15)
	f.send(Tuning{}, burner("fair", 1_000_000), burner("large", 3_000_000))
	f.want("fair", call.Succeeded, "")
	f.want("large", call.Succeeded, "")
	if after := f.Limits(); after.CallGas != before.CallGas {
		t.Errorf("simulations are still held to %d gas", after.CallGas)
	}
}

func TestARealCapOnGasRejectsOnlyTheCallThatIsOverIt(t *testing.T) {
	f := newFixture(t)
	f.behind(refusingSends(func(tx *types.Transaction) string {
		if tx.Gas() <= params.MaxTxGas {
			return ""
		}
		return "transaction gas limit too high"
	}))
	huge := hits(50, 1)[0]
	huge.Call.Gas = 20_000_000
	f.send(Tuning{Timeout: 2 * time.Minute}, append(hits(0, 50), huge)...)
	f.wantHits(50)
	if got := f.results[huge.ID]; got.Status != call.Rejected {
		t.Errorf("the call is %+v", got)
	}
}

func TestAMinimumTipIsLearnedAndRepaid(t *testing.T) {
	least := big.NewInt(25 * params.GWei)
	// A minimum that is not named is found by doubling, and the voids signed on the way repay too little.
	for words, unpaidGas := range map[string]int64{
		fmt.Sprint("transaction gas price below minimum: gas tip cap 1, minimum needed ", least): 0,
		"transaction underpriced": 4 * 100_000,
	} {
		t.Run(words, func(t *testing.T) {
			f := newFixture(t)
			f.behind(refusingSends(func(tx *types.Transaction) string {
				if tx.GasTipCapIntCmp(least) >= 0 {
					return ""
				}
				return words
			}))
			coins := func() *big.Int {
				var relayers []common.Address
				for _, key := range f.net.Relayers {
					relayers = append(relayers, key.Address())
				}
				sum := new(big.Int)
				for _, wallet := range must(f.Wallets(f.Context(), relayers, chain.Latest)) {
					sum.Add(sum, wallet.Balance)
				}
				return sum
			}
			before := coins()
			e := f.open(Tuning{}, func(cfg *Config) { cfg.Ceiling = big.NewInt(200 * params.GWei) })
			e.Add(0, hits(0, 400))
			check(f.runUntil(e, Stats.Idle))
			f.wantHits(400)
			twoPercent := 400 * int64(f.Limits().Schedule.NewSlot-params.ColdSloadCostEIP2929) / 50
			if lost := before.Sub(before, coins()); lost.CmpAbs(big.NewInt((twoPercent+unpaidGas)*least.Int64())) > 0 {
				t.Errorf("the relayers lost %s wei", lost)
			}
			if tip := must(f.Fees(f.Context())).Tip; tip.Cmp(least) < 0 && !f.Limits().MinTip.OnTrial {
				t.Errorf("a plain transaction would offer %s", tip)
			}
		})
	}
}

package bundler

import (
	"bytes"
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/devnet"
)

func payout(i int) call.Step {
	return call.Step{To: devnet.Token, Data: token.PackTransfer(holder(i), big.NewInt(1e18))}
}

// The gas model must be close from above: too low and a block's last bundle does not fit, too high
// and blocks are left part empty.
func TestBundlesRepayTheirRelayer(t *testing.T) {
	venue := contracts.NewMockPerpVenue()
	order := func(i int) call.Step {
		return call.Step{To: contracts.VenueDeployment().Address(), Data: venue.PackPlace(big.NewInt(int64(i)), big.NewInt(1), new(big.Int).Lsh(common.Big1, 80))}
	}
	coins := func(i int) call.Step { return call.Step{To: holder(i), Value: big.NewInt(1e9)} }
	bulky := func(i int) call.Step { return call.Step{To: holder(i), Data: bytes.Repeat([]byte{1}, 10_000)} }
	unlike := func(i int) call.Step { return []func(int) call.Step{payout, coins}[i%2](i) }
	for name, c := range map[string]struct {
		count  int
		step   func(int) call.Step
		tuning Tuning
	}{
		"a lone payout":       {1, payout, Tuning{}},
		"a few payouts":       {8, payout, Tuning{}},
		"packed payouts":      {200, payout, Tuning{}},
		"payouts one by one":  {40, payout, Tuning{CallsPerOp: 1}},
		"orders four a time":  {4, order, Tuning{CallsPerOp: 1}},
		"orders one by one":   {40, order, Tuning{CallsPerOp: 1}},
		"packed orders":       {50, order, Tuning{}},
		"packed coins":        {100, coins, Tuning{}},
		"a lone coin payment": {1, coins, Tuning{}},
		"a lone order":        {1, order, Tuning{}},
		"calls in no run":     {100, unlike, Tuning{}},
		"bulky call data":     {10, bulky, Tuning{}},
	} {
		for model, options := range gasModels {
			t.Run(model+"/"+name, func(t *testing.T) {
				f := newFixtureOn(t, options)
				f.LearnCharging(options.ChargeLimit)
				count, mostRepaid := c.count, uint64(1015)
				if options.Fork == devnet.Amsterdam {
					count, mostRepaid = max(count/4, min(count, 10)), 1020 // fewer calls fit one bundle
				}
				if options.Fork == devnet.Amsterdam && c.tuning.CallsPerOp == 1 {
					// Each operation keeps room for new slots. The EntryPoint gives the relayer a tenth of that,
					// which is more than the operation owes it.
					mostRepaid = 1100
				}
				for _, round := range []string{"new lanes", "used lanes"} {
					e := f.open(c.tuning)
					var expected uint64
					f.onSend = func(tx *types.Transaction, send func() error) error {
						e.store.locked(func(s *state, _ time.Time) {
							for _, r := range s.relayers {
								if r.attempt != nil && r.attempt.gas == tx.Gas() {
									expected = r.attempt.cost.Expected()
								}
							}
						})
						return send()
					}
					e.Add(0, items(round, count, func(i int) call.Step { return c.step(i + 1000*len(round)) }))
					check(f.runUntil(e, Stats.Idle))

					totals := e.Stats().Totals
					repaid := share(1000, totals.Paid, totals.Fees)
					modelled := 1000 * expected / totals.GasUsed
					if totals.Bundles != 1 || totals.RevertedBundles != 0 {
						t.Fatalf("%s: %d bundles, %d reverted, want one that succeeded", round, totals.Bundles, totals.RevertedBundles)
					}
					if repaid < 985 || repaid > mostRepaid {
						t.Errorf("%s: the relayer got back %d thousandths of its fee", round, repaid)
					}
					if modelled < 998 || modelled > 1030 {
						t.Errorf("%s: the model gave %d thousandths of the gas used", round, modelled)
					}
				}
			})
		}
	}
}

package bundler

import (
	"math/big"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/packing"
)

const quickBlocks = 50 * time.Millisecond

// blocksOf reads the headers from the first block of a run to its last.
func (f *fixture) blocksOf(totals Totals) (headers []chain.Header) {
	for n := totals.FirstBlock; n <= totals.LastBlock; n++ {
		headers = append(headers, must(f.Header(f.Context(), chain.At(n))))
	}
	return headers
}

func TestRunCostsItsQuoteAtEitherPace(t *testing.T) {
	t.Parallel()
	for _, pace := range []fees.Pace{fees.Fast, fees.Cheap} {
		t.Run(string(pace), func(t *testing.T) {
			f, list := newFixtureOn(t, devnet.Options{Profile: devnet.Sei, BlockTime: quickBlocks}), items("pay", 600, payout)
			quote := must(packing.Forecast(t.Context(), packing.Proposal{
				Chain: f, Account: f.net.Account.Address(), Ceiling: fees.DefaultCeiling(f.Info().Fees), Pace: pace,
				Calls: len(list), Call: func(i int) *call.Call { return list[i].Call }, Sample: 48,
			}))
			totals := f.send(Tuning{Pace: pace}, list...)
			if percent := share(100, quote.Fee, totals.Paid); percent < 96 || percent > 104 {
				t.Errorf("the quote is %d%% of what was spent", percent)
			}
			raising := 0
			for _, block := range f.blocksOf(totals) {
				if block.GasUsed > 850_000 {
					raising++
				}
			}
			// A bundle that is overdue, as on a busy machine, may share its block with the next.
			if pace == fees.Cheap && raising > 2 || pace == fees.Fast && raising == 0 {
				t.Errorf("%d of %d blocks raised the base fee", raising, totals.Blocks)
			}
		})
	}
}

func TestCheapSendsCallsLargerThanItsRoom(t *testing.T) {
	f := newFixtureOn(t, devnet.Options{Profile: devnet.Sei, BlockTime: quickBlocks})
	list := items("large", 4, func(i int) call.Step { return call.Step{To: holder(i), Data: make([]byte, 120_000)} })
	totals := f.send(Tuning{Pace: fees.Cheap}, append(list, hits(0, 40)...)...)
	for _, large := range list {
		f.want(large.ID, call.Succeeded, "")
	}
	f.wantHits(40)
	if totals.GasUsed < 4*1_200_000 || totals.Blocks < 4 {
		t.Errorf("%d gas in %d blocks, want each large call in a block of its own", totals.GasUsed, totals.Blocks)
	}
}

func TestFastKeepsItsOwnLoadUnderTheCeiling(t *testing.T) {
	f := newFixtureOn(t, devnet.Options{Profile: devnet.Sei, BlockTime: 4 * quickBlocks})
	// One full block would take the price from 51 gwei to 51.375.
	ceiling := big.NewInt(51_200 * params.GWei / 1000)
	e := f.open(Tuning{}, func(cfg *Config) { cfg.Ceiling = ceiling })
	e.Add(0, items("pay", 400, payout))
	check(f.runUntil(e, Stats.Idle))
	blocks := f.blocksOf(e.Stats().Totals)
	for _, block := range blocks {
		if price := new(big.Int).Add(block.BaseFee, f.Info().Fees.Tip); price.Cmp(ceiling) > 0 || block.GasUsed > 4*850_000 {
			t.Errorf("block %d used %d gas at %d", block.Number, block.GasUsed, price)
		}
	}
}

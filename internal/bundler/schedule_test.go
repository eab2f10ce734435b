package bundler

import (
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/userop"
)

func TestAFarNodeGetsLargerBundlesAndThenEarlyRequestsForReceipts(t *testing.T) {
	const blockGas, relayers = 12_500_000, 4
	for _, c := range []struct {
		roundTrip       time.Duration
		bundlesPerBlock uint64
		earlyReceipts   int
	}{
		{120 * time.Millisecond, 2, 0},
		{400 * time.Millisecond, 1, 0},
		{700 * time.Millisecond, 1, relayers},
	} {
		now := time.Unix(1e9, 0)
		s := &state{view: newChainView(chain.Info{BlockTime: 500 * time.Millisecond}, finality{confirmations: 1}, nil, snapshot{roundTrip: c.roundTrip}, now)}
		s.view.limits.BlockGas = blockGas
		s.view.funds.balance, s.view.funds.deposit = rig.Coins(1), rig.Coins(1)
		s.view.head.BaseFee, s.view.ceiling, s.ceiling = common.Big1, common.Big256, common.Big256
		s.view.quote = chain.Fees{GasPrice: common.Big2, Tip: common.Big1, Median: common.Big2, DataFee: common.Big0, OperatorFee: common.Big0}
		halfABlock := packing.BundleCost{}.With(packing.WorstCase(&userop.Op{CallGas: blockGas / 2}, chain.GasSchedule{}))
		for range relayers {
			s.relayers = append(s.relayers, &relayer{
				balance: rig.Coins(1), attempt: &bundleAttempt{cost: halfABlock, broadcasting: true}, atNonce: nonceHistory{signed: []signedTx{{}}},
			})
		}
		bundles, early := s.capacity().BundlesPerBlock, len(s.planPoll(now).receipts)
		if bundles != c.bundlesPerBlock || early != c.earlyReceipts {
			t.Errorf("%s away: %d bundles a block and %d early receipts, want %d and %d", c.roundTrip, bundles, early, c.bundlesPerBlock, c.earlyReceipts)
		}
	}
}

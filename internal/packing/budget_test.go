package packing

import (
	"math/big"
	"testing"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
)

func marketAt(base, tip int64) fees.Market {
	return fees.Market{Fees: chain.Fees{Tip: big.NewInt(tip), DataFee: new(big.Int), OperatorFee: new(big.Int)}, BaseFee: big.NewInt(base)}
}

func TestBudgetSplitsABlockThatARelayerCannotAfford(t *testing.T) {
	const gwei = 1e9
	sei := Conditions{
		Limits: chain.Limits{BlockGas: 12_500_000, TxGas: 12_500_000, TxBytes: 1 << 20}, Market: marketAt(50*gwei, gwei),
		Ceiling: big.NewInt(204 * gwei), BumpPercent: 25, Room: 12_500_000, BundlesPerBlock: 2, Relayers: 4, Funds: big.NewInt(9e18),
	}
	if poor := sei.BudgetFor(big.NewInt(5e17)); poor.BundlesPerBlock != 4 || poor.gasGoal != 3_960_396 {
		t.Errorf("half a coin: %d bundles of at most %d gas", poor.BundlesPerBlock, poor.gasGoal)
	}
	if rich := sei.BudgetFor(big.NewInt(9e18)); rich.BundlesPerBlock != 2 {
		t.Errorf("nine coins: %d bundles", rich.BundlesPerBlock)
	}
}

func TestBudgetSplitsABlockThatTheByteCapWouldLeaveAGapIn(t *testing.T) {
	c := Conditions{
		Limits: chain.Limits{BlockGas: 12_500_000, TxGas: 12_500_000, TxBytes: 128 << 10}, Market: marketAt(0, 1),
		Ceiling: big.NewInt(4), Room: 12_500_000, BundlesPerBlock: 1, Relayers: 4, Funds: big.NewInt(9e18),
	}
	for gasPerByte, want := range map[uint64]uint64{0: 1, 350: 1, 40: 3, 28: 4, 5: 1} {
		c.GasPerByte = gasPerByte
		if got := c.BudgetFor(big.NewInt(9e18)).BundlesPerBlock; got != want {
			t.Errorf("%d gas a byte: %d bundles, want %d", gasPerByte, got, want)
		}
	}
}

package account

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/sei-lanes/lanes/internal/chain"
)

func TestLevelIsTheHighestAffordableShare(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		source, fee := rapid.Int64Range(0, 1000).Draw(t, "source"), rapid.Int64Range(0, 50).Draw(t, "fee")
		var balances []*big.Int
		for _, balance := range rapid.SliceOfN(rapid.Int64Range(0, 600), 0, 8).Draw(t, "balances") {
			balances = append(balances, big.NewInt(balance))
		}
		needed := func(share int64) int64 {
			total := share
			for _, balance := range balances {
				if lacks := share - balance.Int64(); lacks > 0 {
					total += lacks + fee
				}
			}
			return total
		}
		share := equalShare(big.NewInt(source), balances, big.NewInt(fee)).Int64()
		if needed(share) > source || needed(share+1) <= source {
			t.Fatalf("share %d needs %d, and one more needs %d", share, needed(share), needed(share+1))
		}
	})
}

func TestAutomaticTargetLeavesTheAccountHalf(t *testing.T) {
	holder := func(balance int64) Holder { return Holder{Wallet: chain.Wallet{Balance: big.NewInt(balance)}} }
	for balance, want := range map[int64]int64{1_000_000: 4000, 12_000: 2000, 0: 0} {
		setup := Snapshot{Account: holder(balance), Deposit: new(big.Int), Relayers: []Holder{holder(0), holder(0)}}
		if got := automaticTarget(setup.AllCoins(), len(setup.Relayers), 1000, big.NewInt(4)); got.Int64() != want {
			t.Errorf("a balance of %d gives %d, want %d", balance, got, want)
		}
	}
}

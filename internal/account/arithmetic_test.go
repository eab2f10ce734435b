package account

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/sei-lanes/lanes/internal/chain"
)

func TestQuote(t *testing.T) {
	for _, c := range []struct {
		gasPrice, tip, ceiling, wantCap, wantTip int64
		wantOK                                   bool
	}{
		{gasPrice: 51, tip: 1, ceiling: 204, wantCap: 102, wantTip: 1, wantOK: true},
		{gasPrice: 51, tip: 1, ceiling: 50, wantCap: 50, wantTip: 1, wantOK: true},
		{gasPrice: 51, tip: 1, ceiling: 49, wantCap: 49, wantTip: 1},
		{gasPrice: 10, tip: 10, ceiling: 4, wantCap: 4, wantTip: 4, wantOK: true},
		{wantOK: true},
	} {
		price, ok := Quote(chain.Fees{GasPrice: big.NewInt(c.gasPrice), Tip: big.NewInt(c.tip)}, big.NewInt(c.ceiling))
		if price.Cap.Int64() != c.wantCap || price.Tip.Int64() != c.wantTip || ok != c.wantOK {
			t.Errorf("%+v: got %v, %v", c, price, ok)
		}
	}
}

func TestOutbidIsTakenByEveryNodeAndStaysUnderTheCeiling(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		draw := func(name string) Price {
			feeCap := rapid.Int64Range(0, 1e6).Draw(t, name)
			return Price{big.NewInt(feeCap), big.NewInt(rapid.Int64Range(0, feeCap).Draw(t, name+" tip"))}
		}
		last, ceiling := draw("last"), rapid.Int64Range(0, 4e6).Draw(t, "ceiling")
		next, ok := last.outbid(draw("market"), rapid.IntRange(10, 1000).Draw(t, "percent"), big.NewInt(ceiling))
		if !ok {
			if ceiling > 2*last.Cap.Int64() {
				t.Fatal("gave up with room to spare")
			}
			return
		}
		rose := func(from, to *big.Int) bool { return to.Cmp(from) > 0 && 10*to.Int64() >= 11*from.Int64() }
		if !rose(last.Cap, next.Cap) || !rose(last.Tip, next.Tip) || next.Cap.Int64() > ceiling || next.Tip.Cmp(next.Cap) > 0 {
			t.Fatalf("%v replaces %v", next, last)
		}
	})
}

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
		share := level(big.NewInt(source), balances, big.NewInt(fee)).Int64()
		if needed(share) > source || needed(share+1) <= source {
			t.Fatalf("share %d needs %d, and one more needs %d", share, needed(share), needed(share+1))
		}
	})
}

func TestAutomaticTargetLeavesTheAccountHalf(t *testing.T) {
	holder := func(balance int64) Holder { return Holder{Wallet: chain.Wallet{Balance: big.NewInt(balance)}} }
	for balance, want := range map[int64]int64{1_000_000: 4000, 12_000: 2000, 0: 0} {
		setup := Snapshot{Account: holder(balance), Deposit: new(big.Int), Relayers: []Holder{holder(0), holder(0)}}
		if got := automaticTarget(setup, 1000, big.NewInt(4)); got.Int64() != want {
			t.Errorf("a balance of %d gives %d, want %d", balance, got, want)
		}
	}
}

package fees

import (
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"github.com/sei-lanes/lanes/internal/chain"
)

func TestFirstPrice(t *testing.T) {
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
		price, ok := FirstPrice(chain.Fees{GasPrice: big.NewInt(c.gasPrice), Tip: big.NewInt(c.tip)}, big.NewInt(c.ceiling))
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
		next, ok := last.Outbid(draw("market"), rapid.IntRange(10, 1000).Draw(t, "percent"), big.NewInt(ceiling))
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

func TestReplacementPrices(t *testing.T) {
	for name, c := range map[string]struct {
		base, tip, oldTip, oldCap, limit int64
		last                             bool
		wantTip, wantCap                 int64
		wantHigher                       bool
	}{
		"both rise":                     {100, 10, 10, 210, 1000, false, 13, 263, true},
		"a zero tip becomes one wei":    {100, 0, 0, 200, 1000, false, 1, 250, true},
		"it catches up with a spike":    {400, 50, 10, 210, 1000, false, 50, 850, true},
		"it stops at the limit":         {400, 50, 10, 210, 500, false, 50, 500, true},
		"the last nears the limit":      {100, 10, 10, 210, 1000, true, 13, 909, true},
		"at the limit, the tip rises":   {100, 10, 10, 500, 500, false, 13, 500, true},
		"nothing is left to raise":      {0, 500, 500, 500, 500, false, 500, 500, false},
		"the limit has fallen below it": {100, 10, 10, 500, 300, false, 13, 300, false},
	} {
		market := Market{Fees: chain.Fees{Tip: big.NewInt(c.tip)}, BaseFee: big.NewInt(c.base)}
		got, higher := market.Replacement(Price{Cap: big.NewInt(c.oldCap), Tip: big.NewInt(c.oldTip)}, 25, big.NewInt(c.limit), c.last)
		if got.Tip.Int64() != c.wantTip || got.Cap.Int64() != c.wantCap || higher != c.wantHigher {
			t.Errorf("%s: tip %v, cap %v, higher %v", name, got.Tip, got.Cap, higher)
		}
	}
}

func TestAMinimumTipUnderACeiling(t *testing.T) {
	market, ceiling := Market{Fees: chain.Fees{Tip: big.NewInt(1)}, BaseFee: big.NewInt(10)}, big.NewInt(40)
	for name, c := range map[string]struct {
		least           chain.MinTip
		repaid, offered int64
	}{
		"none":                     {chain.MinTip{}, 1, 1},
		"named":                    {chain.MinTip{Wei: 25, Named: true}, 25, 25},
		"on trial":                 {chain.MinTip{Wei: 25, Named: true, OnTrial: true}, 25, 1},
		"a guess over the ceiling": {chain.MinTip{Wei: 32}, 30, 30},
		"named, over the ceiling":  {chain.MinTip{Wei: 32, Named: true}, 32, 32},
		"that one, on trial":       {chain.MinTip{Wei: 32, Named: true, OnTrial: true}, 1, 1},
	} {
		m := market.WithMinTip(c.least, ceiling)
		if offered := m.FirstPrice(ceiling).Tip; m.Tip.Int64() != c.repaid || offered.Int64() != c.offered {
			t.Errorf("%s: operations repay %d, and a bundle offers %d", name, m.Tip, offered)
		}
	}
}

package fees

import (
	"math/big"
	"slices"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/consensus/misc/eip1559"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
	"pgregory.net/rapid"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/chain/profile"
)

var (
	ethereum = familyRule(chain.Info{}, 60_000_000)
	sei      = familyRule(chain.Info{Family: profile.Sei}, 12_500_000)
)

func gwei(n int64) *big.Int { return big.NewInt(n * params.GWei) }

func TestEthereumsRuleIsGeths(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parent := &types.Header{
			Number: common.Big1, GasLimit: ethereum.BlockGas, GasUsed: rapid.Uint64Range(0, ethereum.BlockGas).Draw(t, "gas"),
			BaseFee: big.NewInt(rapid.Int64Range(1, 1e13).Draw(t, "base fee")),
		}
		if got, want := ethereum.Next(parent.BaseFee, parent.GasUsed), eip1559.CalcBaseFee(params.AllDevChainProtocolChanges, parent); got.Cmp(want) != 0 {
			t.Errorf("got %d, want %d", got, want)
		}
	})
}

func TestMostGasKeepsTheFeeWithinItsLimit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rule := rapid.SampledFrom([]Rule{ethereum, sei}).Draw(t, "rule")
		base := rapid.Int64Range(1, 1e12).Draw(t, "base fee")
		fee, limit := big.NewInt(base), big.NewInt(rapid.Int64Range(base-base/8, base+base/7).Draw(t, "limit"))
		gas := rule.mostGas(fee, limit)
		if gas > 0 && rule.Next(fee, gas).Cmp(limit) > 0 {
			t.Errorf("%d gas takes the fee to %d", gas, rule.Next(fee, gas))
		}
		if base > 1e9 && gas < rule.BlockGas && rule.Next(fee, gas+100).Cmp(limit) <= 0 {
			t.Errorf("more than %d gas would do", gas)
		}
	})
}

func TestOPStackRuleIsReadFromTheHeader(t *testing.T) {
	for extra, want := range map[string]Rule{
		"":                                   {Target: 10_000_000, Rise: 20_000, Fall: 4_000},
		"000000000000000000":                 {Target: 10_000_000, Rise: 20_000, Fall: 4_000},
		"000000003200000003":                 {Target: 20_000_000, Rise: 40_000, Fall: 20_000},
		"01000000320000000300000000004c4b40": {Target: 20_000_000, Rise: 40_000, Fall: 20_000, Floor: 5_000_000},
	} {
		want.BlockGas = 60_000_000
		if got := RuleOf(chain.Info{Family: profile.OPStack, Head: chain.Header{Extra: common.FromHex(extra)}}, want.BlockGas); got != want {
			t.Errorf("%q: got %+v, want %+v", extra, got, want)
		}
	}
}

func FuzzOPStackRule(f *testing.F) {
	f.Add(common.FromHex("01000000320000000300000000004c4b40"), uint64(1_000_000))
	f.Add(common.FromHex("0000000001ffffffff"), uint64(60_000_000))
	f.Add(common.FromHex("000000000100000001"), uint64(0))
	f.Fuzz(func(t *testing.T, extra []byte, gas uint64) {
		if next := opStackRule(extra, 60_000_000).Next(gwei(1), gas); next.Sign() < 0 {
			t.Errorf("the fee is %d", next)
		}
	})
}

// stepsUnder is the history of a chain whose blocks are so many percent full.
func stepsUnder(rule Rule, fee *big.Int, percents ...uint64) (steps []Step) {
	for _, percent := range percents {
		gas := rule.BlockGas / 100 * percent
		steps = append(steps, Step{GasUsed: gas, Before: fee, After: rule.Next(fee, gas)})
		fee = rule.Next(fee, gas)
	}
	return steps
}

func TestLearn(t *testing.T) {
	flat := Rule{BlockGas: ethereum.BlockGas, Target: ethereum.Target}
	gentle := Rule{BlockGas: ethereum.BlockGas, Target: 39_000_000, Rise: 8_400, Fall: 15_600}
	lowerFloor, steeper := sei, sei
	lowerFloor.Floor, steeper.Rise = 10*params.GWei, 18_900
	for name, c := range map[string]struct {
		known, truth Rule
		fee          *big.Int
		percents     []uint64
	}{
		"no history":               {ethereum, ethereum, gwei(1), nil},
		"a fee that has decayed":   {ethereum, ethereum, big.NewInt(7), []uint64{0, 0, 0}},
		"Sei idle at its floor":    {sei, sei, gwei(50), []uint64{0, 1, 0}},
		"Sei with another floor":   {sei, lowerFloor, gwei(10), []uint64{0, 1, 0}},
		"Sei with another slope":   {sei, steeper, gwei(50), []uint64{0, 90, 0}},
		"a fixed fee, idle":        {ethereum, flat, gwei(1), []uint64{0, 0}},
		"a fixed fee, full":        {ethereum, flat, gwei(1), []uint64{100}},
		"a fixed fee that moves":   {flat, ethereum, gwei(1), []uint64{100, 10}},
		"another target and slope": {ethereum, gentle, gwei(30), []uint64{20, 70, 55, 95, 40}},
	} {
		got := c.known.Learn(stepsUnder(c.truth, c.fee, c.percents...))
		// What was learned must foretell another stretch of the chain.
		if i := slices.IndexFunc(stepsUnder(c.truth, c.fee, 0, 100, 100, 30, 60, 0, 80), got.isContradictedBy); i >= 0 {
			t.Errorf("%s: learned %+v, which is wrong about block %d", name, got, i)
		}
	}
}

func TestAnyHistoryGivesAUsableRule(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rule := rapid.SampledFrom([]Rule{ethereum, sei}).Draw(t, "rule")
		fee := rapid.Map(rapid.Int64Range(0, 1e11), big.NewInt)
		info := chain.Info{Head: chain.Header{BaseFee: fee.Draw(t, "head")}, Fees: chain.Fees{Tip: gwei(1)}}
		info.Fees.History = rapid.SliceOfN(rapid.Custom(func(t *rapid.T) chain.PastBlock {
			return chain.PastBlock{Fullness: rapid.Float64Range(-1, 2).Draw(t, "fullness"), BaseFee: fee.Draw(t, "fee"), NextBaseFee: fee.Draw(t, "next")}
		}), 0, 8).Draw(t, "history")
		throttle := ThrottleAt(info, rule.BlockGas, rapid.SampledFrom([]Pace{Fast, Cheap}).Draw(t, "pace"), fee.Draw(t, "ceiling"))
		if p := throttle.Project(payouts(500)); p.Gas < 500*26_000 || p.Fee.Sign() < 0 {
			t.Errorf("%+v gives %+v", throttle.Rule, p)
		}
	})
}

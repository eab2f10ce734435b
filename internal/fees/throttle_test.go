package fees

import (
	"math/big"
	"testing"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/units"
)

func payouts(calls uint64) Load {
	return Load{Calls: calls, CallGas: 26_000, CallBilled: 26_000, BundleGas: 70_000, CallsPerBundle: 230, CallsPerBlock: calls, FillPercent: 98}
}

func throttleOn(rule Rule, pace Pace, baseFee *big.Int) Throttle {
	rate := new(big.Int).Add(baseFee, gwei(1))
	return Throttle{Rule: rule, Pace: pace, Ceiling: units.Times(rate, 4), Tip: gwei(1), BaseFee: baseFee, Raised: new(big.Int)}
}

// follow sends all that the throttle allows for so many blocks. It gives the gas sent, and the range of the price.
func follow(t *Throttle, blocks int) (gas uint64, lowest, highest *big.Int) {
	lowest, highest = t.Ceiling, new(big.Int)
	for range blocks {
		sent := min(t.Allowed(3), Room(t.Rule.BlockGas, t.Others))
		*t, gas = t.after(sent), gas+sent
		rate := new(big.Int).Add(t.BaseFee, t.Tip)
		lowest, highest = units.Lesser(lowest, rate), units.Greater(highest, rate)
	}
	return gas, lowest, highest
}

func TestFastHoldsThePriceJustUnderTheCeiling(t *testing.T) {
	crowded := throttleOn(ethereum, Fast, gwei(10))
	crowded.Others = 20_000_000
	for name, c := range map[string]struct {
		Throttle
		gasPerBlock uint64
	}{
		"ethereum":     {throttleOn(ethereum, Fast, gwei(10)), 29_900_000},
		"from nothing": {throttleOn(ethereum, Fast, big.NewInt(7)), 29_900_000},
		"crowded":      {crowded, 9_900_000},
		"sei":          {throttleOn(sei, Fast, gwei(50)), 4_000_000},
	} {
		_, _, onTheWay := follow(&c.Throttle, 300)
		gas, lowest, highest := follow(&c.Throttle, 100)
		if units.Greater(onTheWay, highest).Cmp(c.Ceiling) > 0 || units.Raise(lowest, 5).Cmp(c.Ceiling) < 0 || gas/100 < c.gasPerBlock {
			t.Errorf("%s: %d gas a block at %d to %d, under a ceiling of %d", name, gas/100, lowest, highest, c.Ceiling)
		}
	}
}

func TestCheapTakesWhatOthersLeaveOfTheTarget(t *testing.T) {
	for others, want := range map[uint64]uint64{0: 850_000, 400_000: 450_000, 9_000_000: 250_000} {
		throttle := throttleOn(sei, Cheap, gwei(50))
		throttle.Others = others
		if got := throttle.Allowed(3); got != want {
			t.Errorf("beside %d gas: allowed %d, want %d", others, got, want)
		}
	}
}

func TestCheapWaitsOutTheRiseFromALargeCall(t *testing.T) {
	throttle := throttleOn(sei, Cheap, gwei(50))
	run := throttle.Project(Load{Calls: 500, CallGas: 9_000_000, CallBilled: 9_000_000, CallsPerBundle: 1, CallsPerBlock: 1, FillPercent: 98})
	if idle := units.Times(gwei(51), run.Billed); run.Fee.Cmp(units.Raise(idle, 1)) > 0 || run.Blocks > 1500 {
		t.Errorf("%d blocks cost %d, where an idle chain asks %d", run.Blocks, run.Fee, idle)
	}
	throttle = throttle.after(9_000_000)
	if throttle.Allowed(3) != 0 {
		t.Error("it did not wait")
	}
	if throttle.Quiet = true; throttle.Allowed(3) == 0 {
		t.Error("it waits for a block that may never come")
	}
}

func TestProjectionCountsItsOwnLoadAndThatOfOthers(t *testing.T) {
	throttle := throttleOn(sei, Fast, gwei(50))
	alone := throttle.Project(payouts(60_000))
	// A fee that grows by 0.73% in each of 130 blocks averages 1.66 times its start.
	if mean := GasFor(alone.Fee, units.Times(gwei(1), alone.Billed)); alone.Blocks != 130 || mean < 82 || mean > 85 {
		t.Errorf("%d blocks at a mean of %d gwei", alone.Blocks, mean)
	}
	throttle.Others = sei.BlockGas / 4
	if crowded := throttle.Project(payouts(60_000)); crowded.Blocks < 170 || crowded.Fee.Cmp(units.Raise(alone.Fee, 15)) < 0 {
		t.Errorf("beside others it takes %d blocks and %d, and alone %d", crowded.Blocks, crowded.Fee, alone.Fee)
	}
}

func TestOthersLoadCountsWhileItLasts(t *testing.T) {
	for want, fullness := range map[uint64][]float64{40: {0.3, 0.9, 0.4, 0.5, 0.1}, 0: {1, 1, 1, 1, 0, 0, 0}, 10: {0.1, 0.1, 1}} {
		var history []chain.PastBlock
		for _, share := range fullness {
			history = append(history, chain.PastBlock{Fullness: share})
		}
		if got := lastingLoad(StepsOf(history, 100)); got != want {
			t.Errorf("%v: got %d, want %d", fullness, got, want)
		}
	}
}

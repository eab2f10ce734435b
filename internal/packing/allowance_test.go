package packing

import (
	"testing"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/userop"
)

var prague = chain.Limits{BlockGas: 12_500_000, TxGas: 12_500_000, Schedule: chain.GasSchedule{GasPrices: chain.PraguePrices()}}

func TestAllowanceThatRanOutDoublesOnceHoweverOftenItIsMeasured(t *testing.T) {
	c := Candidate{Call: &call.Call{Steps: []call.Step{{}}}, RanOutOf: 100_000}
	for range 3 {
		c.Need = Simulator{}.needOf(c, userop.Trial{Gas: 30_000, Allowance: 42_500}, 0, gasRange{}, prague)
		if c.Need.Allowance != 200_000 || !c.Need.Final {
			t.Fatalf("need is %+v", c.Need)
		}
	}
}

// A pair's first swap in a new second fills two slots. One that also runs before the swap that warmed
// the pair must stay clear of the last sixteenth of its allowance, where it would read as starved.
func TestASwapWarmedByAnotherFunctionHasRoomToRunFirst(t *testing.T) {
	const warm, coldPair = 50_000, 70_000
	buy, sell := &call.Call{Steps: []call.Step{{Data: []byte{1, 1, 1, 1}}}}, &call.Call{Steps: []call.Step{{Data: []byte{2, 2, 2, 2}}}}
	calls := []*call.Call{buy, sell, buy, sell}
	trials := []userop.Trial{{Gas: warm + coldPair}, {Gas: warm}, {Gas: warm}, {Gas: warm}}
	ranges := gasRanges(calls, trials)
	for i, c := range calls {
		trials[i].Allowance = trials[i].Gas + trials[i].Gas/4
		need := Simulator{OneCallEach: true}.needOf(Candidate{Call: c}, trials[i], i, ranges[FunctionOf(c)], prague)
		if line := need.Allowance - need.Allowance/16; line <= warm+coldPair+2*prague.Schedule.NewSlot {
			t.Errorf("call %d is starved from %d gas", i, line)
		}
	}
}

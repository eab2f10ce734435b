package packing

import (
	"testing"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/userop"
)

func TestAllowanceThatRanOutDoublesOnceHoweverOftenItIsMeasured(t *testing.T) {
	c := Candidate{Call: &call.Call{Steps: []call.Step{{}}}, RanOutOf: 100_000}
	for range 3 {
		c.Need = Simulator{NewSlotGas: ethereumNewSlotGas}.needOf(c, userop.Trial{Gas: 30_000, Allowance: 42_500}, 0, gasRange{}, 10_000_000)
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
		need := Simulator{NewSlotGas: ethereumNewSlotGas, OneCallEach: true}.needOf(Candidate{Call: c}, trials[i], i, ranges[FunctionOf(c)], 10_000_000)
		if line := need.Allowance - need.Allowance/16; line <= warm+coldPair+2*ethereumNewSlotGas {
			t.Errorf("call %d is starved from %d gas", i, line)
		}
	}
}

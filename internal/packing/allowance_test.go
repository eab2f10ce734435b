package packing

import (
	"testing"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/userop"
)

func TestAllowanceThatRanOutDoublesOnceHoweverOftenItIsMeasured(t *testing.T) {
	c := Candidate{Call: &call.Call{}, RanOutOf: 100_000}
	for range 3 {
		c.Need = Simulator{NewSlotGas: ethereumNewSlotGas}.needOf(c, userop.Trial{Gas: 30_000, Allowance: 42_500}, 0, gasRange{}, 10_000_000)
		if c.Need.Allowance != 200_000 || !c.Need.Final {
			t.Fatalf("need is %+v", c.Need)
		}
	}
}

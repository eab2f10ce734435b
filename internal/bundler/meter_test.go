package bundler

import (
	"testing"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/userop"
)

func TestStarvedCallsAllowanceDoublesOnceHoweverOftenItIsMeasured(t *testing.T) {
	starved := &ticket{Item: Item{Call: &call.Call{}}, starvedOn: 100_000}
	for range 3 {
		starved.need = meter{newSlot: ethereumNewSlot}.needOf(starved, userop.Trial{Gas: 30_000}, warmth{}, 10_000_000)
		if starved.need.allowance != 200_000 || !starved.need.final {
			t.Fatalf("need is %+v", starved.need)
		}
	}
}

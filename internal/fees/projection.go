package fees

import (
	"math/big"
	"slices"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/units"
)

// ThrottleAt is the throttle of a run that starts on the chain as dialling found it.
func ThrottleAt(info chain.Info, blockGas uint64, pace Pace, ceiling *big.Int) Throttle {
	rule := RuleOf(info, blockGas)
	return Throttle{
		Rule: rule, Pace: pace, Ceiling: ceiling, Tip: info.Fees.Tip,
		BaseFee: rule.Next(info.Head.BaseFee, info.Head.GasUsed), Raised: new(big.Int),
		Others: lastingLoad(StepsOf(info.Fees.History, blockGas)),
	}
}

// lastingLoad is the median gas of the latest blocks, or less if the last three show that the load has ended.
func lastingLoad(steps []Step) uint64 {
	if len(steps) == 0 {
		return 0
	}
	used := make([]uint64, len(steps))
	for i, s := range steps {
		used[i] = s.GasUsed
	}
	lately := slices.Max(used[max(len(used)-3, 0):])
	slices.Sort(used)
	return min(used[(len(used)-1)/2], lately)
}

// Load is the calls of a run, taken to be all alike.
type Load struct {
	Calls uint64
	// CallGas is what a call adds to a block, and CallBilled what the account is billed for it.
	CallGas, CallBilled uint64
	// CallUncounted is the part of CallGas that the base fee does not answer. Under EIP-8037, it answers only
	// the larger of a block's state gas and its other gas.
	CallUncounted uint64
	// BundleGas is what a bundle uses beside its calls.
	BundleGas uint64
	// CallsPerBundle and CallsPerBlock are the most that fit, whatever the price. Neither is zero.
	CallsPerBundle, CallsPerBlock uint64
	// FillPercent is how much of its room the run can fill. The rest goes to the unused ends of gas limits.
	FillPercent uint64
	// StartsAfter is how many blocks pass before the first bundle is sent.
	StartsAfter uint64
}

// Projection is what a Load should take.
type Projection struct {
	Blocks      uint64 // from its first to its last
	Gas, Billed uint64
	Fee         *big.Int
}

// Project sends a load through the throttle, block by block, and adds up what it pays.
func (t Throttle) Project(load Load) Projection {
	for range load.StartsAfter {
		t = t.displacing(0)
	}
	p := Projection{Fee: new(big.Int)}
	for left := load.Calls; left > 0; p.Blocks++ {
		allowed, room := t.Allowed(1), Room(t.Rule.BlockGas, t.Others)
		calls := min(load.callsIn(min(allowed, room/100*load.FillPercent)), load.CallsPerBlock, left)
		overhead := load.bundlesFor(calls) * load.BundleGas
		gas, billed := calls*load.CallGas+overhead, calls*load.CallBilled+overhead
		rate := units.Lesser(new(big.Int).Add(t.BaseFee, t.Tip), t.Ceiling)
		p.Fee.Add(p.Fee, units.Times(rate, billed))
		p.Gas, p.Billed, left = p.Gas+gas, p.Billed+billed, left-calls
		if counted := gas - calls*load.CallUncounted; allowed == Unlimited {
			t = t.after(counted)
		} else {
			t = t.displacing(counted)
		}
	}
	return p
}

// displacing is as after, but other senders only take what the gas leaves of the target. They cannot stay
// above it for long, since the fee rises until they give way.
func (t Throttle) displacing(gas uint64) Throttle {
	others := t.Others
	t.Others = min(others, t.Rule.Target-min(gas, t.Rule.Target))
	t = t.after(gas)
	t.Others = others
	return t
}

// callsIn is how many calls go with this much gas. One call goes even if it needs more.
func (l Load) callsIn(gas uint64) uint64 {
	if gas == 0 {
		return 0
	}
	fullBundle := l.BundleGas + l.CallsPerBundle*l.CallGas
	rest := gas % fullBundle
	return max(gas/fullBundle*l.CallsPerBundle+(rest-min(rest, l.BundleGas))/l.CallGas, 1)
}

func (l Load) bundlesFor(calls uint64) uint64 {
	return (calls + l.CallsPerBundle - 1) / l.CallsPerBundle
}

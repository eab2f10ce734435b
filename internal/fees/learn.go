package fees

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/units"
)

// steepest bounds a learned slope, in millionths, so that one odd block cannot make a rule absurd.
const steepest = million / 4

// Step is what one block did to the base fee.
type Step struct {
	GasUsed       uint64
	Before, After *big.Int
}

// StepsOf turns a node's fee history into steps.
func StepsOf(history []chain.PastBlock, blockGas uint64) []Step {
	steps := make([]Step, len(history))
	for i, block := range history {
		steps[i] = Step{GasUsed: uint64(min(max(block.Fullness, 0), 1) * float64(blockGas)), Before: block.BaseFee, After: block.NextBaseFee}
	}
	return steps
}

// change is how far the base fee moved, up or down, in millionths.
func (s Step) change() uint64 {
	moved := units.Minus(s.After, s.Before)
	return min(GasFor(units.Times(moved.Abs(moved), million), s.Before), million)
}

// Learn corrects the rule where the steps contradict it, and keeps the parts of which they show nothing.
func (r Rule) Learn(steps []Step) Rule {
	// Rounding hides the rule in a fee of a few wei.
	steps = slices.DeleteFunc(slices.Clone(steps), func(s Step) bool { return s.Before.Cmp(big.NewInt(million)) < 0 })
	for _, s := range steps {
		r.Floor = units.Lesser(r.floor(), s.Before).Uint64()
	}
	if !slices.ContainsFunc(steps, r.isContradictedBy) {
		return r
	}
	slices.SortStableFunc(steps, func(a, b Step) int { return cmp.Compare(a.GasUsed, b.GasUsed) })
	var rising, falling, still []Step
	for _, s := range steps {
		switch direction := s.After.Cmp(s.Before); {
		case direction == 0:
			still = append(still, s)
		case direction < 0:
			falling = append(falling, s)
		case s.GasUsed >= r.BlockGas/8: // a rise after less is too weak a sign of what a full block does
			rising = append(rising, s)
		}
	}
	r.Target = r.targetShownBy(rising, falling)
	r.learnFromStill(still, len(rising)+len(falling) > 0)
	if len(rising) > 0 {
		if fullest := rising[len(rising)-1]; fullest.GasUsed > r.Target+r.clearGap() {
			r.Rise = min(fullest.change()*(r.BlockGas-r.Target)/(fullest.GasUsed-r.Target), steepest)
		}
	}
	for _, s := range slices.Backward(falling) {
		if s.After.Cmp(r.floor()) < 0 {
			r.Floor = 0
		}
		// The emptiest block comes last, and decides. A fall that ended on the floor was cut short.
		if s.GasUsed < r.Target-r.Target/8 && s.After.Cmp(r.floor()) > 0 {
			r.Fall = min(s.change()*r.Target/(r.Target-s.GasUsed), steepest)
		}
	}
	return r
}

// clearGap is how much two amounts of gas must differ for a slope to be drawn between them.
func (r Rule) clearGap() uint64 { return r.BlockGas / 32 }

func (r Rule) isContradictedBy(s Step) bool {
	const tolerance = 100 // millionths, beside a sixteenth of the change
	miss := Step{Before: s.Before, After: new(big.Int).Add(s.Before, units.Minus(s.After, r.Next(s.Before, s.GasUsed)))}
	return miss.change() > tolerance+s.change()/16
}

// targetShownBy is where the line through the rises, or else through the falls, meets no change. Both are
// in order of gas.
func (r Rule) targetShownBy(rising, falling []Step) uint64 {
	if len(rising) > 1 {
		near, far := rising[0], rising[len(rising)-1]
		if far.GasUsed > near.GasUsed+r.clearGap() && far.change() > near.change() {
			return near.GasUsed - min(near.change()*(far.GasUsed-near.GasUsed)/(far.change()-near.change()), near.GasUsed)
		}
	}
	if len(falling) > 1 {
		far, near := falling[0], falling[len(falling)-1]
		if near.GasUsed > far.GasUsed+r.clearGap() && far.change() > near.change() {
			return min(near.GasUsed+near.change()*(near.GasUsed-far.GasUsed)/(far.change()-near.change()), r.BlockGas)
		}
	}
	if len(rising) > 0 && rising[0].GasUsed <= r.Target {
		return rising[0].GasUsed / 2 // all that is known is that it is lower
	}
	return r.Target
}

// learnFromStill takes in the blocks that left the base fee as it was, in order of gas.
func (r *Rule) learnFromStill(still []Step, othersMoved bool) {
	if len(still) == 0 {
		return
	}
	emptiest, fullest := still[0], still[len(still)-1]
	didNotFall := emptiest.GasUsed < r.Target-r.Target/8
	didNotRise := fullest.GasUsed > r.Target+r.clearGap()
	switch {
	case !othersMoved && (didNotRise || didNotFall && r.Floor == 0):
		// Where no floor is known, a fee that never moves is taken to be fixed until a block raises it.
		r.Rise, r.Fall = 0, 0
	case didNotFall && emptiest.Before.IsUint64():
		r.Floor = emptiest.Before.Uint64()
	}
}

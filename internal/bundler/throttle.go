package bundler

import (
	"math/big"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
)

// stepsKept is how many of the latest blocks the rule of the base fee is checked against.
const stepsKept = 20

// baseFeeWatch is what the engine knows of how the base fee answers load, and of its own part in the fee.
type baseFeeWatch struct {
	rule   fees.Rule
	steps  []fees.Step
	raised *big.Int
}

func newBaseFeeWatch(info chain.Info, blockGas uint64) baseFeeWatch {
	return baseFeeWatch{rule: fees.RuleOf(info, blockGas), steps: fees.StepsOf(info.Fees.History, blockGas), raised: new(big.Int)}
}

// sawBlock takes in a final block, of whose gas other senders used so much.
func (w *baseFeeWatch) sawBlock(parent, block chain.Header, others uint64) {
	if block.Number == parent.Number+1 {
		step := fees.Step{GasUsed: parent.GasUsed, Before: parent.BaseFee, After: block.BaseFee}
		w.steps = append(w.steps[max(len(w.steps)+1-stepsKept, 0):], step)
		w.rule = w.rule.Learn(w.steps)
	}
	if block.GasLimit != parent.GasLimit {
		w.rule = w.rule.Resized(block.GasLimit)
	}
	w.raised = w.rule.Raised(w.raised, block.BaseFee, block.GasUsed, others)
}

// throttle says how much new gas the price allows.
func (s *state) throttle() fees.Throttle {
	v, rule := &s.view, s.view.baseFee.rule
	return fees.Throttle{
		Rule: rule, Pace: s.tuning.Pace, Ceiling: s.ceiling, Tip: v.market().Tip,
		BaseFee: rule.Next(v.head.BaseFee, v.head.GasUsed), Raised: v.baseFee.raised, Others: v.pace.others(),
		Quiet: v.polledAt.Sub(v.headAt) > max(quietAfter, 3*v.pace.blockTime),
	}
}

// noteIncluded finds the bundles in a head that has yet to get its confirmations. They can no longer share
// a block with the next ones.
func (s *state) noteIncluded() {
	if s.view.confirmations == 1 {
		return
	}
	inHead := func(tx signedTx) bool { return slices.Contains(s.view.head.Transactions, tx.hash) }
	for _, r := range s.relayers {
		if r.attempt != nil && slices.ContainsFunc(r.atNonce.signed, inHead) {
			r.attempt.included = true
		}
	}
}

// gasAwaitingBlock is the expected gas of the bundles that the next block may take. It leaves out those that
// are overdue, so that one stuck bundle does not hold up every other.
func (s *state) gasAwaitingBlock(now time.Time) (gas uint64) {
	overdueAfter := max(s.view.cyclePlus(4), 2*s.view.pace.resendAfter())
	for _, r := range s.relayers {
		if a := r.attempt; a != nil && !a.included && now.Sub(a.began) < overdueAfter {
			gas += a.cost.Expected()
		}
	}
	return gas
}

package bundler

import (
	"cmp"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/packing"
)

// bundleAttempt is one relayer's attempt to land a set of operations at one nonce. It may sign several
// transactions for them, at rising prices.
type bundleAttempt struct {
	ops  []*operation
	cost packing.BundleCost
	// simulateFirst asks for the signed bundle to be simulated before gas is spent on it.
	simulateFirst bool

	nonce uint64
	gas   uint64
	price fees.Price
	began time.Time
	// recovered is the transaction that an earlier process signed and journaled for it, if any.
	recovered []byte

	// broadcasting is set while signing and journaling are done, and the relayer is only sending.
	broadcasting bool
	// ended is set, and done is closed, when nothing is left for the attempt to do.
	ended bool
	done  chan struct{}
	// included is set once its transaction has been seen in a block that is not final yet.
	included bool
	// nonceUsed is set if a final block has used its nonce.
	nonceUsed bool
}

func (a *bundleAttempt) add(op *operation) { a.ops, a.cost = append(a.ops, op), a.cost.With(op.cost) }

func (a *bundleAttempt) end() {
	if !a.ended {
		a.ended = true
		close(a.done)
	}
}

// hasSettledOp reports that the bundle would revert, because one of its slots is used.
func (a *bundleAttempt) hasSettledOp() bool {
	return slices.ContainsFunc(a.ops, (*operation).isSettled)
}

// obsolete reports that the bundle would revert, or carries an operation that is no longer wanted.
func (a *bundleAttempt) obsolete() bool {
	return a.ended || a.hasSettledOp() || slices.ContainsFunc(a.ops, (*operation).needsVoidRecord)
}

// setBack passes a setback on to every operation.
func (a *bundleAttempt) setBack(s setback, now time.Time) {
	for _, op := range a.ops {
		op.handleSetback(s, now)
	}
}

// nextMove decides how a relayer's attempt goes on, and prepares for that. A transaction's first move
// is always to be sent, unless it is obsolete.
func (s *state) nextMove(r *relayer, d *delivery, first bool, now time.Time) move {
	a := r.attempt
	if classOf(d.refusal) == chain.Underpriced {
		for _, op := range a.ops {
			s.voidIfUnderpaying(op, now)
		}
	}
	if a.obsolete() || !s.view.funds.delegated {
		return giveUp
	}
	a.broadcasting = true
	s.progress.sent()
	if first {
		return resend
	}

	c, bumpsLeft := s.capacity(), s.tuning.MaxAttempts-1-r.atNonce.bumps
	if s.writer.takingOver {
		// The former writer may have left a transaction at this nonce. Outbid it, even past the bump limit.
		bumpsLeft = max(bumpsLeft, 2)
	}
	if c.Limits.MinTip.Wei > 0 && classOf(d.refusal) == chain.Underpriced && a.price.Tip.Cmp(c.Market.Tip) < 0 {
		// Meeting the endpoint's minimum is not a bid against other senders, so the bump limit does not apply.
		bumpsLeft = max(bumpsLeft, 2)
	}
	limit := c.BudgetFor(r.balance).HighestFeeCap(a.gas, a.cost.Size())
	higher, canRise := c.Market.Replacement(*r.atNonce.highest, s.tuning.BumpPercent, limit, bumpsLeft == 1)
	room := s.view.pace.room(c.Limits.BlockGas)
	next := d.next(now, prospects{
		belowBaseFee: a.price.Cap.Cmp(c.Market.BaseFee) < 0,
		aboveCeiling: c.Market.Rate().Cmp(s.ceiling) > 0,
		canReprice:   canRise && bumpsLeft > 0,
		crowdedOut:   isCrowdedOut(a, room, s.view.cyclePlus(4), now),
		patience:     cmp.Or(s.tuning.ReceiptTimeout, max(12*time.Second, s.view.cyclePlus(3))),
	})
	switch next {
	case reprice:
		r.reprice(higher)
	case split:
		r.crowdedOut(room, now)
	case giveUp:
		r.gaveUp(d.refusal, now)
		s.auditWanted = true
	case resend:
	}
	return next
}

// voidIfUnderpaying voids an operation that was signed before a much higher minimum tip was known. It
// cannot be signed again, and would not repay its relayer.
func (s *state) voidIfUnderpaying(op *operation, now time.Time) {
	if s.view.limits.MinTip.Wei == 0 || len(op.pending) == 0 {
		return
	}
	if market := s.view.market(); market.Underpays(op.Op.Tip) && market.Rate().Cmp(s.ceiling) <= 0 {
		op.handleSetback(setback{kind: overtaken, reason: "the node wants a higher tip than it repays"}, now)
	}
}

// finishAttempt frees a relayer, and lets any relayer take the operations that did not settle.
func (s *state) finishAttempt(r *relayer, now time.Time) {
	nonceUsed := r.attempt.nonceUsed
	open := r.finishAttempt()
	s.ops.unassign(open)
	if nonceUsed {
		for _, op := range open {
			op.handleSetback(setback{kind: nonceUsedWithoutProof}, now)
			s.auditWanted = true
		}
	}
}

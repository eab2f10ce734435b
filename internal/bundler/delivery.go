package bundler

import (
	"errors"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
)

// mostRefusals is how often a node is asked, when its refusal may or may not last.
const mostRefusals = 4

// move is what a relayer does next with a transaction that has not landed.
type move uint8

const (
	resend  move = iota // send the same bytes again
	reprice             // sign the same bundle at a higher price, with the same nonce
	split               // send its calls in smaller bundles, because blocks have no room for it
	giveUp              // let other relayers take the operations; this one's next bundle reuses the nonce
)

// delivery is what the node has said about one signed transaction. No answer proves anything about
// the operations in it. The answers only decide how to go on trying.
type delivery struct {
	heldSince, refusedSince time.Time
	refusal                 *chain.SendError // the latest answer, or nil if the node took the transaction
	refusals                int              // in a row
}

// classOf treats the lack of a refusal as the node having the transaction.
func classOf(refusal *chain.SendError) chain.Class {
	if refusal == nil {
		return chain.AlreadyKnown
	}
	return refusal.Class
}

// answered notes the answer to a send, and returns how long to wait before the next move.
func (d *delivery) answered(err error, now time.Time, resendAfter time.Duration) time.Duration {
	var refusal *chain.SendError
	if err != nil && !errors.As(err, &refusal) {
		refusal = &chain.SendError{Class: chain.Transient, Message: err.Error()}
	}
	if classOf(refusal) == chain.AlreadyKnown {
		if d.heldSince.IsZero() {
			d.heldSince = now
		}
		d.refusal, d.refusals = nil, 0
		return resendAfter
	}
	if classOf(d.refusal) != refusal.Class {
		d.refusedSince = now
	}
	d.refusal = refusal
	d.refusals++
	switch {
	case refusal.Class == chain.NonceUsed:
		return resendAfter
	case d.hopeless():
		return 0
	case refusal.Class == chain.Transient:
		return min(retryPause/4<<min(d.refusals, 5), resendAfter)
	default:
		return min(retryPause<<min(d.refusals-1, 5), resendAfter)
	}
}

func (d *delivery) hopeless() bool {
	class := classOf(d.refusal)
	if class == chain.OverLimit {
		return d.refusals > 1 // one such refusal may be a passing fault, and voiding costs gas
	}
	return refusedForGood(class) || class == chain.Unrecognised && d.refusals >= mostRefusals
}

func refusedForGood(class chain.Class) bool {
	return class == chain.InsufficientFunds || class == chain.OverLimit || class == chain.GasTooLow || class == chain.Forbidden
}

// prospects is what the state of the chain means for a transaction.
type prospects struct {
	belowBaseFee bool // its fee cap is under the base fee
	aboveCeiling bool // gas costs more than the ceiling
	canReprice   bool
	crowdedOut   bool
	patience     time.Duration // how long a node may hold it unmined
}

// next decides a transaction's next move.
func (d *delivery) next(now time.Time, p prospects) move {
	class := classOf(d.refusal)
	priceRefused := class == chain.Underpriced || class == chain.ReplacementUnderpriced
	heldTooLong := class == chain.AlreadyKnown && !d.heldSince.IsZero() && now.Sub(d.heldSince) >= p.patience
	switch {
	case d.hopeless():
		return giveUp
	case class == chain.NonceUsed && now.Sub(d.refusedSince) >= p.patience:
		// No final block has used the nonce, so this may be a mempool that allows no replacement.
		return giveUp
	case class == chain.NonceUsed, p.aboveCeiling:
		return resend
	case p.crowdedOut && class == chain.AlreadyKnown && !p.belowBaseFee:
		return split
	case p.canReprice && (priceRefused || p.belowBaseFee || heldTooLong):
		return reprice
	case priceRefused && d.refusals >= mostRefusals, p.belowBaseFee && heldTooLong:
		return giveUp
	default:
		return resend
	}
}

// isCrowdedOut reports whether a bundle is overdue, needs more gas than other senders leave in a block,
// and could be made smaller.
func isCrowdedOut(a *bundleAttempt, room uint64, overdueAfter time.Duration, now time.Time) bool {
	first := a.ops[0]
	hasSpareGas := first.strikes > 0 && first.fitsAloneIn(room)
	couldShrink := len(a.ops) > 1 || first.canBeSplit() || hasSpareGas
	return a.gas > room && couldShrink && now.Sub(first.draftedAt) >= overdueAfter
}

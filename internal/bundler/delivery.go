package bundler

import (
	"errors"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
)

// move is what a relayer does next with a transaction that has not landed.
type move uint8

const (
	resend  move = iota // the same bytes
	reprice             // another transaction at the same nonce
	split               // others have left no room in a block for it: send its calls in smaller bundles
	giveUp              // let other relayers take the operations; the nonce stays this one's next
)

// delivery is what the node has said of one signed transaction. No answer proves anything about
// its operations; it only decides how to go on trying.
type delivery struct {
	heldSince, refusedSince time.Time
	refusal                 *chain.SendError // the latest answer, unless the node took the transaction
	refusals                int              // in a row
}

// answered notes an answer, and returns how long to wait before the next move.
func (d *delivery) answered(err error, now time.Time, resendAfter time.Duration) time.Duration {
	refusal := &chain.SendError{Class: chain.AlreadyKnown}
	if err != nil && !errors.As(err, &refusal) {
		refusal = &chain.SendError{Class: chain.Transient, Message: err.Error()}
	}
	if refusal.Class == chain.AlreadyKnown {
		if d.heldSince.IsZero() {
			d.heldSince = now
		}
		d.refusal, d.refusals = nil, 0
		return resendAfter
	}
	if d.refusal == nil || d.refusal.Class != refusal.Class {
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

// mostRefusals is how often a node is asked, where its refusal may or may not last.
const mostRefusals = 4

func (d *delivery) hopeless() bool {
	return d.refusal != nil && (refusedForGood(d.refusal.Class) || d.refusal.Class == chain.Unrecognised && d.refusals >= mostRefusals)
}

func refusedForGood(class chain.Class) bool {
	return class == chain.InsufficientFunds || class == chain.OverLimit || class == chain.GasTooLow || class == chain.Forbidden
}

// outlook is what the market means for a transaction.
type outlook struct {
	belowBase    bool // its fee cap is under the base fee
	aboveCeiling bool
	canReprice   bool
	patience     time.Duration // for a node that holds it unmined
	tooBig       bool          // it could be smaller, and blocks have long had less room than it needs
}

func (d *delivery) next(now time.Time, o outlook) move {
	class := chain.AlreadyKnown
	if d.refusal != nil {
		class = d.refusal.Class
	}
	refusedPrice := class == chain.Underpriced || class == chain.ReplacementUnderpriced
	heldTooLong := class == chain.AlreadyKnown && !d.heldSince.IsZero() && now.Sub(d.heldSince) >= o.patience
	switch {
	case d.hopeless():
		return giveUp
	case class == chain.NonceUsed && now.Sub(d.refusedSince) >= o.patience:
		return giveUp // no final block has used it, so it may be a pool that allows no replacement
	case class == chain.NonceUsed, o.aboveCeiling:
		return resend
	case o.tooBig && class == chain.AlreadyKnown && !o.belowBase:
		return split
	case o.canReprice && (refusedPrice || o.belowBase || heldTooLong):
		return reprice
	case refusedPrice && d.refusals >= mostRefusals, o.belowBase && heldTooLong:
		return giveUp
	default:
		return resend
	}
}

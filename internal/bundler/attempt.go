package bundler

import (
	"slices"
	"time"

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
	raw   []byte // the latest transaction, once it is in the journal
	began time.Time

	// broadcasting is set while signing and journaling are done, and the relayer is only sending.
	broadcasting bool
	// ended is set, and done is closed, when the chain has left nothing for the attempt to do.
	ended bool
	done  chan struct{}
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

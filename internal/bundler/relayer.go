package bundler

import (
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/units"
)

// relayer is an account that only pays for gas. It has one nonce in use at a time, so it never leaves a gap.
type relayer struct {
	signer.Signer
	// attempts hands work to the relayer's goroutine.
	attempts chan *bundleAttempt

	balance *big.Int
	nonce   uint64 // it moves on only when a final block has used it
	atNonce nonceHistory

	attempt   *bundleAttempt // nil unless it is carrying
	failures  int            // attempts given up in a row
	restUntil time.Time
	bundles   int // mined
}

// nonceHistory is what a relayer has signed at its present nonce. Any of it may be what lands.
type nonceHistory struct {
	signed  []signedTx
	highest *fees.Price
	bumps   int
	// unwanted is set if one of the transactions carries a cancelled call, or is too large for the room that blocks have.
	unwanted bool
}

type signedTx struct {
	hash        common.Hash
	gasLimit    uint64
	expectedGas uint64
}

// relayerStage is what a relayer is doing.
type relayerStage uint8

const (
	relayerFree      relayerStage = iota
	relayerResting                // after a failure, so that the others get the work
	relayerCarrying               // signing, journaling or sending a bundle
	relayerReturning              // its attempt has ended, and its goroutine is about to say so
)

func (r *relayer) stage(now time.Time) relayerStage {
	switch {
	case r.attempt != nil && r.attempt.ended && r.attempt.broadcasting:
		return relayerReturning
	case r.attempt != nil:
		return relayerCarrying
	case now.Before(r.restUntil):
		return relayerResting
	default:
		return relayerFree
	}
}

// setPrice gives a new attempt its gas limit and its first price.
func (r *relayer) setPrice(a *bundleAttempt, budget packing.BundleBudget) {
	a.gas = min(budget.GasLimit(a.cost), budget.GasCap())
	if len(a.ops) == 1 && a.ops[0].strikes > 0 {
		// Strikes add spare gas, which must not make the bundle too large for the room in a block.
		a.gas = min(a.gas, max(budget.Room, budget.GasLimit(a.ops[0].cost.SmallestBundle())))
	}
	limit := budget.HighestFeeCap(a.gas, a.cost.Size())
	a.price = budget.Market.FirstPrice(limit)
	if a.isUrgent() {
		a.price = aheadOfOurOwn(a.price, limit)
	}
	if earlier := r.atNonce.highest; earlier != nil && (r.atNonce.unwanted || earlier.Cap.Cmp(budget.Market.BaseFee) < 0) {
		// An unwanted or unmineable transaction may still hold this nonce in the mempool. Outbid it, even past the bump limit.
		a.price, _ = budget.Market.Replacement(*earlier, budget.BumpPercent, limit, false)
	}
}

// start hands a priced attempt to the relayer's goroutine.
func (r *relayer) start(a *bundleAttempt, now time.Time) {
	a.nonce, a.done, a.began = r.nonce, make(chan struct{}), now
	r.attempt = a
	r.attempts <- a // this never blocks, since the relayer had no attempt
}

// noteSigned adds a transaction that is in the journal.
func (r *relayer) noteSigned(tx signedTx, price fees.Price) {
	if r.atNonce.highest != nil {
		price = price.AtLeast(*r.atNonce.highest)
	}
	r.atNonce.signed, r.atNonce.highest = append(r.atNonce.signed, tx), &price
}

// reprice has the attempt signed again at a higher price.
func (r *relayer) reprice(higher fees.Price) {
	r.attempt.price, r.attempt.broadcasting = higher, false
	r.atNonce.bumps++
}

// crowdedOut notes that the attempt is too large for the room that other senders leave.
func (r *relayer) crowdedOut(room uint64, now time.Time) {
	r.atNonce.unwanted = true
	r.attempt.setBack(setback{kind: crowdedOut, room: room, bundleOps: len(r.attempt.ops)}, now)
}

// gaveUp notes an attempt that could not be delivered. It blames the bundle, the relayer or both, by
// the node's refusal, which is nil if the node took the transaction and never mined it.
func (r *relayer) gaveUp(refusal *chain.SendError, now time.Time) {
	class := classOf(refusal)
	if class == chain.OverLimit {
		r.attempt.setBack(setback{kind: overLimit}, now)
		return
	}
	// Any relayer would get the same answer about a bundle's size. An unrecognised answer may be about
	// either the bundle or the relayer, unless the operations have failed before.
	onlyTheBundle := class == chain.GasTooLow || class == chain.Unrecognised && r.attempt.ops[0].strikes > 0
	if onlyTheBundle || class == chain.Unrecognised {
		r.attempt.setBack(setback{kind: bundleFailed, reason: "the node refused its bundle: " + refusal.Message}, now)
	}
	if !onlyTheBundle {
		r.failures++
		r.restUntil = now.Add(2 * retryPause << min(r.failures, 5))
	}
}

// finishAttempt frees the relayer, and returns the operations that its attempt left unsettled.
func (r *relayer) finishAttempt() []*operation {
	open := slices.DeleteFunc(slices.Clone(r.attempt.ops), (*operation).isSettled)
	r.attempt = nil
	return open
}

// setNonce takes the relayer's nonce from a final block, which ends any attempt at the old one.
func (r *relayer) setNonce(nonce uint64) {
	r.nonce, r.atNonce = nonce, nonceHistory{}
	if r.attempt != nil {
		r.attempt.nonceUsed = true
		r.attempt.end()
	}
}

// mined notes that a final block holds one of the relayer's transactions. A loss comes off the balance, and a
// gain is left for the auditor to read.
func (r *relayer) mined(loss *big.Int) {
	r.setNonce(r.nonce + 1)
	r.failures = 0
	r.bundles++
	if loss.Sign() > 0 {
		r.balance = units.Minus(r.balance, loss)
	}
}

// dropTransactions is the record that removes a relayer's transactions from the journal, up to a nonce.
// It is written when that nonce is used. It is also written when a reorganisation has taken nonces back,
// so that the relayer may sign at an earlier one. If a dropped transaction lands after all, its logs
// settle its operations as anyone else's transaction would.
func dropTransactions(relayer common.Address, upTo uint64) journal.Record {
	return journal.Record{Mined: &journal.Mined{Relayer: relayer, Nonce: upTo}}
}

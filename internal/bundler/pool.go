package bundler

import (
	"errors"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/units"
)

// relayerPool is the relayers, in the order in which they are given work. Where a method takes
// balances or nonces, there is one for each relayer, in that order.
type relayerPool []*relayer

func newRelayerPool(keys []signer.Signer) (pool relayerPool) {
	for _, key := range keys {
		pool = append(pool, &relayer{Signer: key, attempts: make(chan *bundleAttempt, 1)})
	}
	return pool
}

func (p relayerPool) addresses() []common.Address {
	addresses := make([]common.Address, len(p))
	for i, r := range p {
		addresses[i] = r.Address()
	}
	return addresses
}

func (p relayerPool) where(keep func(*relayer) bool) relayerPool {
	return slices.DeleteFunc(slices.Clone(p), func(r *relayer) bool { return !keep(r) })
}

// anyReturning reports whether a relayer is about to become free.
func (p relayerPool) anyReturning(now time.Time) bool {
	return slices.ContainsFunc(p, func(r *relayer) bool { return r.stage(now) == relayerReturning })
}

// gasInFlight is the expected gas of the bundles being carried.
func (p relayerPool) gasInFlight() (gas uint64) {
	for _, r := range p {
		if r.attempt != nil {
			gas += r.attempt.cost.Expected()
		}
	}
	return gas
}

// countUsable counts the relayers that have not just failed, and can pay for more than so much gas.
func (p relayerPool) countUsable(rate *big.Int, gas uint64) (count uint64) {
	for _, r := range p {
		if r.failures == 0 && fees.GasFor(r.balance, rate) > gas {
			count++
		}
	}
	return count
}

// working leaves out the relayers whose last attempt failed, unless that is all of them.
func (p relayerPool) working() relayerPool {
	if working := p.where(func(r *relayer) bool { return r.failures == 0 }); len(working) > 0 {
		return working
	}
	return p
}

// stuck lists the relayers that have failed, or have been carrying one bundle for too long.
func (p relayerPool) stuck(now time.Time, tooLong time.Duration) relayerPool {
	return p.where(func(r *relayer) bool { return r.failures > 0 || r.attempt != nil && now.Sub(r.attempt.began) > tooLong })
}

func (p relayerPool) highestBalance() *big.Int {
	highest := new(big.Int)
	for _, r := range p {
		highest = units.Greater(highest, r.balance)
	}
	return highest
}

// setBalances takes balances from the latest block. New funds end a relayer's rest, since the lack of
// them may have been the cause.
func (p relayerPool) setBalances(balances []*big.Int) {
	for i, r := range p {
		if r.balance != nil && balances[i].Cmp(r.balance) > 0 && r.attempt == nil {
			r.restUntil = time.Time{}
		}
		r.balance = balances[i]
	}
}

// raiseNonces takes nonces from a final block, which the follower may have passed since.
func (p relayerPool) raiseNonces(nonces []uint64) {
	for i, r := range p {
		if nonces[i] > r.nonce {
			r.setNonce(nonces[i])
		}
	}
}

// recordsToRewind drops the journal's transactions at nonces that a reorganisation has put out of reach.
func (p relayerPool) recordsToRewind(sent map[common.Address][]journal.Transaction) (records []journal.Record) {
	for _, r := range p {
		if signed := sent[r.Address()]; len(signed) > 0 && signed[0].Nonce > r.nonce {
			records = append(records, dropTransactions(r.Address(), signed[0].Nonce))
		}
	}
	return records
}

// keepCounts takes over what an earlier pool of the same relayers has counted.
func (p relayerPool) keepCounts(earlier relayerPool) {
	for i, r := range p {
		r.bundles = earlier[i].bundles
	}
}

// endSettledAttempts ends the attempts that have a settled operation. Someone else may have landed
// it, and the relayer's own bundle could then only revert.
func (p relayerPool) endSettledAttempts() {
	for _, r := range p {
		if r.attempt != nil && r.attempt.hasSettledOp() {
			r.attempt.end()
		}
	}
}

// recallCancelled ends the attempts that carry a cancelled call, so that voids can replace them at once.
func (p relayerPool) recallCancelled() {
	for _, r := range p {
		if a := r.attempt; a != nil && !a.included && slices.ContainsFunc(a.ops, (*operation).needsVoidRecord) {
			r.atNonce.unwanted = r.atNonce.unwanted || !a.nonceUsed
			a.end()
		}
	}
}

// inOrderOfWork puts first the relayers whose next transaction will push an unwanted one out of the mempool.
func (p relayerPool) inOrderOfWork() relayerPool {
	unwanted := func(r *relayer) bool { return r.atNonce.unwanted }
	if !slices.ContainsFunc(p, unwanted) {
		return p
	}
	return append(p.where(unwanted), p.where(func(r *relayer) bool { return !unwanted(r) })...)
}

// broadcasts lists the latest transaction of each relayer that is sending one.
func (p relayerPool) broadcasts() (txs []common.Hash) {
	for _, r := range p {
		if signed := r.atNonce.signed; r.attempt != nil && r.attempt.broadcasting && len(signed) > 0 {
			txs = append(txs, signed[len(signed)-1].hash)
		}
	}
	return txs
}

// minedIn finds the relayers' transactions in a block.
func (p relayerPool) minedIn(block chain.Header) (mined []minedBundle) {
	included := make(map[common.Hash]bool, len(block.Transactions))
	for _, hash := range block.Transactions {
		included[hash] = true
	}
	for _, r := range p {
		if i := slices.IndexFunc(r.atNonce.signed, func(tx signedTx) bool { return included[tx.hash] }); i >= 0 {
			mined = append(mined, minedBundle{relayer: r, signedTx: r.atNonce.signed[i]})
		}
	}
	return mined
}

// carriedOps lists the operations of every attempt.
func (p relayerPool) carriedOps() (ops []*operation) {
	for _, r := range p {
		if r.attempt != nil {
			ops = append(ops, r.attempt.ops...)
		}
	}
	return ops
}

// checkInvariants checks that each relayer works only at its present nonce and under the ceiling, and
// sends only what is in the journal.
func (p relayerPool) checkInvariants(ceiling *big.Int) error {
	var broken violations
	for _, r := range p {
		if (r.atNonce.highest == nil) != (len(r.atNonce.signed) == 0) {
			broken.add("relayer %s must have a price exactly when it has signed at its nonce", r.Address())
		}
		switch a := r.attempt; {
		case a == nil || a.nonceUsed && a.ended:
		case a.nonce != r.nonce:
			broken.add("relayer %s is at nonce %d, and is still sending at %d", r.Address(), r.nonce, a.nonce)
		case a.price.Cap.Cmp(ceiling) > 0 || a.price.Tip.Cmp(a.price.Cap) > 0:
			broken.add("relayer %s offers a tip of %s and a cap of %s, under a ceiling of %s", r.Address(), a.price.Tip, a.price.Cap, ceiling)
		case a.hasSettledOp() && !a.ended:
			broken.add("relayer %s is still sending a settled operation", r.Address())
		case a.broadcasting && (len(r.atNonce.signed) == 0 || slices.ContainsFunc(a.ops, func(op *operation) bool { return op.stage == opDrafted })):
			broken.add("relayer %s is sending what is not in the journal", r.Address())
		}
	}
	return errors.Join(broken...)
}

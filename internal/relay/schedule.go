package relay

import (
	"errors"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
)

const (
	// maxAhead keeps one sender from taking the whole window.
	maxAhead = 128
	// mempoolBatch is how many of a sender's transactions go in one batch to a node that has a
	// mempool.
	mempoolBatch = 16
	// maxNonceReads bounds the nonces read in one round, so that a surge of new senders starts moving at once.
	maxNonceReads = 4000
)

// batch is consecutive transactions of one sender that are sent together.
type batch struct {
	sender *sender
	txs    []*heldTx
}

// setNonces is the only writer of next and cursor, so that c.ahead stays correct.
func (c *cache) setNonces(s *sender, next, cursor uint64) {
	c.ahead -= s.ahead()
	s.next, s.cursor = next, max(next, cursor)
	c.ahead += s.ahead()
}

// ready reports whether a sender's next transaction may be sent now. A node with a mempool gets a
// batch only after it has answered the last one. A sequencer answers only once the block is made,
// so sends to it overlap. That is safe because it parks a nonce that arrives before its
// predecessor.
func (c *cache) ready(s *sender, now time.Time) bool {
	switch {
	case !s.known || now.Before(s.notBefore) || s.at(s.cursor) == nil:
		return false
	case s.failures > 0:
		return s.sending == 0 && s.ahead() == 0
	}
	return s.ahead() < maxAhead && (c.sendWaits || s.sending == 0)
}

func (c *cache) enqueue(s *sender, now time.Time) {
	if !s.queued && c.ready(s, now) {
		s.queued, c.readyQueue = true, append(c.readyQueue, s)
	}
}

// take returns batches to send until the window is full, serving the senders in turn.
func (c *cache) take(now time.Time) []batch {
	var batches []batch
	for len(c.readyQueue) > 0 && c.ahead < c.pacer.window() {
		s := c.readyQueue[0]
		s.queued, c.readyQueue = false, c.readyQueue[1:]
		if !c.ready(s, now) {
			continue
		}
		size := min(mempoolBatch, maxAhead-s.ahead(), c.pacer.window()-c.ahead)
		if c.sendWaits || s.failures > 0 {
			size = 1
		}
		b := batch{sender: s}
		for tx := s.at(s.cursor); tx != nil && len(b.txs) < size; tx = s.at(s.cursor) {
			b.txs = append(b.txs, tx)
			c.setNonces(s, s.next, s.cursor+1)
		}
		s.sending++
		batches = append(batches, b)
		c.enqueue(s, now)
	}
	return batches
}

// handleAnswers records the upstream's answer to each transaction of a batch. An answer never
// removes a transaction from the cache. Only the sender's nonce on chain does that.
func (c *cache) handleAnswers(b batch, answers []error, now time.Time) {
	s := b.sender
	s.sending--
	s.active = now
	for i, tx := range b.txs {
		failure, failed := errors.AsType[*chain.SendError](answers[i])
		switch {
		case c.byHash[tx.hash] != tx: // replaced or settled meanwhile
		case !failed:
			tx.reason, tx.refused = "", false
			if c.sendWaits {
				c.advance(s, tx.Nonce+1, now)
			}
		case tx.Nonce >= s.next:
			c.handleRefusal(s, tx, failure, now)
		}
	}
	c.enqueue(s, now)
}

func (c *cache) handleRefusal(s *sender, tx *heldTx, failure *chain.SendError, now time.Time) {
	tx.reason, tx.refused = failure.Message, false
	switch failure.Class {
	case chain.Transient:
		c.pacer.pushedBack(now)
	case chain.NonceGap:
		// A gap at the sender's next nonce means that the chain may have been reorganised, so read
		// the nonce again. A gap further on only means that an earlier transaction failed.
		s.known = s.known && tx.Nonce > s.next
	case chain.AlreadyKnown, chain.NonceUsed, chain.Underpriced, chain.ReplacementUnderpriced:
	case chain.InsufficientFunds, chain.GasTooLow, chain.OverLimit, chain.Forbidden, chain.Unrecognised:
		tx.refused = true
	}
	if tx.Nonce < s.cursor {
		c.rewind(s, tx.Nonce, now)
	}
}

// rewind makes a sender resend from nonce, after a pause and one transaction at a time.
func (c *cache) rewind(s *sender, nonce uint64, now time.Time) {
	c.setNonces(s, s.next, nonce)
	if !now.Before(s.notBefore) {
		s.notBefore, s.checkAt = now.Add(backoff(s.failures)), now
		s.failures++
	}
}

// advance notes that every nonce below next is in a block.
func (c *cache) advance(s *sender, next uint64, now time.Time) {
	if next <= s.next {
		return
	}
	c.pacer.landed(int(min(next, s.cursor)-s.next), now)
	c.setNonces(s, next, s.cursor)
	s.failures, s.notBefore, s.active = 0, time.Time{}, now
}

// sweep queues the senders whose pause is over, rewinds those whose transactions the upstream seems
// to have lost, and returns the senders whose nonces should be read.
func (c *cache) sweep(now time.Time) []common.Address {
	var due []common.Address
	for address, s := range c.senders {
		forwarded := s.txs[0].Nonce < s.cursor
		if forwarded && s.sending == 0 && now.Sub(s.active) > c.pacer.lostAfter() {
			s.known, s.active, s.checkAt = false, now, now
			if s.ahead() > 0 {
				c.rewind(s, s.next, now)
			}
		}
		c.enqueue(s, now)
		onlyWaitsItsTurn := s.queued && !forwarded
		if len(due) < maxNonceReads && !now.Before(s.checkAt) && !onlyWaitsItsTurn {
			due = append(due, address)
		}
	}
	return due
}

// handleNonces records a sender's nonce at the latest block, and at the newest block with enough
// confirmations.
func (c *cache) handleNonces(address common.Address, latest, final uint64, now time.Time) {
	s := c.senders[address]
	if s == nil {
		return
	}
	// A lower nonce than ours usually comes from a lagging node, so believe it only when ours is in
	// doubt.
	if c.advance(s, latest, now); !s.known {
		s.known = true
		c.setNonces(s, latest, latest)
	}
	// With a mempool, reading the nonce is the only way to see progress, so read it often. Read it
	// less often for a sequencer, whose answers show progress, and for a sender that is blocked.
	wait := c.pacer.period / 4
	if c.sendWaits || s.at(s.next) == nil || s.failures > 0 {
		wait = max(c.pacer.period, backoff(s.failures)/4)
	}
	s.checkAt = now.Add(wait)
	c.forget(s, len(s.between(0, min(final, latest))), Superseded)
	c.enqueue(s, now)
}

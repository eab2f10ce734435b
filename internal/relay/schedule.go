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
	// poolRun is how many of a sender's transactions go to a pool in one batch.
	poolRun = 16
	// maxChecks bounds the nonces read in one round, so that a surge of new senders starts moving at once.
	maxChecks = 4000
)

// flight is consecutive transactions of one sender, sent together.
type flight struct {
	sender *sender
	txs    []*held
}

// move is the only writer of next and cursor, so that c.ahead stays their sum.
func (c *cache) move(s *sender, next, cursor uint64) {
	c.ahead -= s.ahead()
	s.next, s.cursor = next, max(next, cursor)
	c.ahead += s.ahead()
}

// ready reports whether a sender's next transaction may go now. A pool gets each batch only after
// the last is answered. A sequencer answers a block later, so there sends overlap: it parks a
// nonce that overtakes its predecessor.
func (c *cache) ready(s *sender, now time.Time) bool {
	switch {
	case !s.known || now.Before(s.notBefore) || s.at(s.cursor) == nil:
		return false
	case s.strikes > 0:
		return s.flights == 0 && s.ahead() == 0
	}
	return s.ahead() < maxAhead && (c.sendWaits || s.flights == 0)
}

func (c *cache) enqueue(s *sender, now time.Time) {
	if !s.inLine && c.ready(s, now) {
		s.inLine, c.line = true, append(c.line, s)
	}
}

// take fills the window with flights, one sender at a time in turn.
func (c *cache) take(now time.Time) []flight {
	var flights []flight
	for len(c.line) > 0 && c.ahead < c.pace.window() {
		s := c.line[0]
		s.inLine, c.line = false, c.line[1:]
		if !c.ready(s, now) {
			continue
		}
		size := min(poolRun, maxAhead-s.ahead(), c.pace.window()-c.ahead)
		if c.sendWaits || s.strikes > 0 {
			size = 1
		}
		f := flight{sender: s}
		for tx := s.at(s.cursor); tx != nil && len(f.txs) < size; tx = s.at(s.cursor) {
			f.txs = append(f.txs, tx)
			c.move(s, s.next, s.cursor+1)
		}
		s.flights++
		flights = append(flights, f)
		c.enqueue(s, now)
	}
	return flights
}

// answered takes the upstream's answer to each transaction of a flight. No answer drops a transaction:
// only the chain's nonce does.
func (c *cache) answered(f flight, answers []error, now time.Time) {
	s := f.sender
	s.flights--
	s.active = now
	for i, tx := range f.txs {
		failure, failed := errors.AsType[*chain.SendError](answers[i])
		switch {
		case c.byHash[tx.hash] != tx: // replaced or settled meanwhile
		case !failed:
			tx.reason, tx.refused = "", false
			if c.sendWaits {
				c.advance(s, tx.Nonce+1, now)
			}
		case tx.Nonce >= s.next:
			c.objected(s, tx, failure, now)
		}
	}
	c.enqueue(s, now)
}

func (c *cache) objected(s *sender, tx *held, failure *chain.SendError, now time.Time) {
	tx.reason, tx.refused = failure.Message, false
	switch failure.Class {
	case chain.Transient:
		c.pace.pushedBack(now)
	case chain.NonceGap:
		// The chain may have gone back. Behind a failed predecessor, it is only what was to be expected.
		s.known = s.known && tx.Nonce > s.next
	case chain.AlreadyKnown, chain.NonceUsed, chain.Underpriced, chain.ReplacementUnderpriced:
	case chain.InsufficientFunds, chain.GasTooLow, chain.OverLimit, chain.Forbidden, chain.Unrecognised:
		tx.refused = true
	}
	if tx.Nonce < s.cursor {
		c.retreat(s, tx.Nonce, now)
	}
}

// retreat has a sender go again from nonce, after a pause and one transaction at a time.
func (c *cache) retreat(s *sender, nonce uint64, now time.Time) {
	c.move(s, s.next, nonce)
	if !now.Before(s.notBefore) {
		s.notBefore, s.checkAt = now.Add(backoff(s.strikes)), now
		s.strikes++
	}
}

// advance notes that every nonce below next is in a block.
func (c *cache) advance(s *sender, next uint64, now time.Time) {
	if next <= s.next {
		return
	}
	c.pace.landed(int(min(next, s.cursor)-s.next), now)
	c.move(s, next, s.cursor)
	s.strikes, s.notBefore, s.active = 0, time.Time{}, now
}

// sweep wakes the senders whose pause is over, takes back what the upstream seems to have lost,
// and returns the senders whose nonces are worth reading.
func (c *cache) sweep(now time.Time) []common.Address {
	var due []common.Address
	for address, s := range c.senders {
		forwarded := s.txs[0].Nonce < s.cursor
		if forwarded && s.flights == 0 && now.Sub(s.active) > c.pace.patience() {
			s.known, s.active, s.checkAt = false, now, now
			if s.ahead() > 0 {
				c.retreat(s, s.next, now)
			}
		}
		c.enqueue(s, now)
		onlyWaitsItsTurn := s.inLine && !forwarded
		if len(due) < maxChecks && !now.Before(s.checkAt) && !onlyWaitsItsTurn {
			due = append(due, address)
		}
	}
	return due
}

// observed takes a sender's nonce at the latest block, and at the latest with enough confirmations.
func (c *cache) observed(address common.Address, latest, final uint64, now time.Time) {
	s := c.senders[address]
	if s == nil {
		return
	}
	// A lower nonce is believed only when ours is in doubt: it is usually a lagging node's.
	if c.advance(s, latest, now); !s.known {
		s.known = true
		c.move(s, latest, latest)
	}
	// Reads are all that shows a pool draining. A sequencer's answers show it, and a blocked sender can wait.
	wait := c.pace.period / 4
	if c.sendWaits || s.at(s.next) == nil || s.strikes > 0 {
		wait = max(c.pace.period, backoff(s.strikes)/4)
	}
	s.checkAt = now.Add(wait)
	c.forget(s, len(s.between(0, min(final, latest))), Superseded)
	c.enqueue(s, now)
}

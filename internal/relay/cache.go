package relay

import (
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/lru"
	"github.com/ethereum/go-ethereum/crypto"
)

// remembered is how many transactions keep a status after they have left the cache.
const remembered = 100_000

// Capacity bounds what the relay holds.
type Capacity struct {
	Transactions, PerSender, Bytes int
}

// cache is everything held, and every decision about it. It does no I/O, reads no clock and takes no lock.
type cache struct {
	capacity  Capacity
	sendWaits bool
	pace      pace

	senders map[common.Address]*sender
	byHash  map[common.Hash]*held
	bytes   int
	gone    lru.BasicLRU[common.Hash, Status]

	line  []*sender // those with something to forward, served in turn
	ahead int       // the sum of every sender's
}

func newCache(capacity Capacity, sendWaits bool, blockTime time.Duration) *cache {
	return &cache{
		capacity: capacity, sendWaits: sendWaits, pace: newPace(blockTime),
		senders: map[common.Address]*sender{}, byHash: map[common.Hash]*held{},
		gone: lru.NewBasicLRU[common.Hash, Status](remembered),
	}
}

func newHeld(r record) *held { return &held{record: r, hash: crypto.Keccak256Hash(r.Raw)} }

// vet returns the transactions of one group that are to be stored, and a verdict on each of the group.
// One that is held already is neither stored nor refused.
func (c *cache) vet(group []*held) (fresh []*held, verdicts []error) {
	count, bytes, perSender := len(c.byHash), c.bytes, map[common.Address]int{}
	verdicts = make([]error, len(group))
	for i, tx := range group {
		s := c.senders[tx.From]
		if s == nil {
			s = new(sender)
		}
		// A full relay still takes what would set a sender moving again.
		unblocks := s.at(tx.Nonce) != nil || s.known && tx.Nonce == s.next
		before, _ := c.gone.Peek(tx.hash)
		switch {
		case c.byHash[tx.hash] != nil:
		case before.State == Replaced:
			verdicts[i] = fmt.Errorf("transaction was replaced by %s", before.ReplacedBy)
		case s.known && tx.Nonce < s.next:
			verdicts[i] = fmt.Errorf("nonce too low: next nonce %d, tx nonce %d", s.next, tx.Nonce)
		case !unblocks && count >= c.capacity.Transactions:
			verdicts[i] = fmt.Errorf("%w: it holds %d transactions; try again later", ErrFull, c.capacity.Transactions)
		case !unblocks && len(s.txs)+perSender[tx.From] >= c.capacity.PerSender:
			verdicts[i] = fmt.Errorf("%w: it holds %d transactions of this sender; try again later", ErrFull, c.capacity.PerSender)
		case bytes+len(tx.Raw)-s.bytesAt(tx.Nonce) > c.capacity.Bytes:
			verdicts[i] = fmt.Errorf("%w: it holds up to %d bytes; try again later", ErrFull, c.capacity.Bytes)
		default:
			fresh = append(fresh, tx)
			count, bytes = count+1, bytes+max(len(tx.Raw)-s.bytesAt(tx.Nonce), 0)
			perSender[tx.From]++
		}
	}
	return fresh, verdicts
}

// add holds a durable transaction, in place of any other at its nonce.
func (c *cache) add(tx *held, now time.Time) {
	if c.byHash[tx.hash] != nil {
		return
	}
	s := c.senders[tx.From]
	if s == nil {
		s = new(sender)
		c.senders[tx.From] = s
	}
	i, replaces := s.search(tx.Nonce)
	if replaces {
		c.release(s.txs[i], Status{State: Replaced, ReplacedBy: tx.hash})
		s.txs[i] = tx
		s.strikes, s.notBefore = 0, time.Time{}
		c.move(s, s.next, min(s.cursor, tx.Nonce))
	} else {
		s.txs = slices.Insert(s.txs, i, tx)
	}
	c.byHash[tx.hash] = tx
	c.bytes += len(tx.Raw)
	c.gone.Remove(tx.hash)
	c.enqueue(s, now)
}

func (c *cache) release(tx *held, status Status) {
	delete(c.byHash, tx.hash)
	c.bytes -= len(tx.Raw)
	status.From = tx.From
	c.gone.Add(tx.hash, status)
}

// forget drops a sender's first n transactions, and the sender with its last.
func (c *cache) forget(s *sender, n int, state State) {
	if n == 0 {
		return
	}
	address := s.txs[0].From
	for _, tx := range s.txs[:n] {
		c.release(tx, Status{State: state})
	}
	clear(s.txs[:n])
	if s.txs = s.txs[n:]; len(s.txs) == 0 {
		c.move(s, s.next, s.next)
		delete(c.senders, address)
	}
}

// expire drops all that a sender holds once its first transaction that is in no block, which the
// rest wait for, is older than cutoff. It returns what the log must be told.
func (c *cache) expire(cutoff time.Time) (expiries []record) {
	young := func(tx *held) bool { return tx.Accepted >= cutoff.Unix() }
	for address, s := range c.senders {
		first, _ := s.search(s.next)
		if s.flights > 0 || first == len(s.txs) || young(s.txs[first]) {
			continue
		}
		last := s.txs[len(s.txs)-1]
		if !s.known {
			// The old ones may have landed long ago, and then the young wait for nothing.
			if i := slices.IndexFunc(s.txs[first:], young); i >= 0 {
				last = s.txs[first+i-1]
			}
		}
		expiry := record{From: address, Nonce: last.Nonce, Expired: true}
		c.replay(expiry)
		expiries = append(expiries, expiry)
	}
	return expiries
}

// replay applies one record of the log.
func (c *cache) replay(stored record) {
	if !stored.Expired {
		c.add(newHeld(stored), time.Time{})
	} else if s := c.senders[stored.From]; s != nil {
		c.forget(s, len(s.between(0, stored.Nonce+1)), Expired)
	}
}

// status is false for a transaction that the relay neither holds nor remembers.
func (c *cache) status(hash common.Hash) (Status, bool) {
	tx := c.byHash[hash]
	if tx == nil {
		return c.gone.Peek(hash)
	}
	s := c.senders[tx.From]
	status := Status{State: Held, From: tx.From, Reason: tx.reason}
	switch front := s.at(s.cursor); {
	case tx.refused:
		status.State = Refused
	case tx.Nonce < s.cursor:
		status.State = Forwarded
	case s.known && front == nil:
		status.Reason = fmt.Sprintf("waiting for a transaction with nonce %d", s.cursor)
	case front != nil && front.refused:
		status.Reason = fmt.Sprintf("waiting behind %s, which was refused", front.hash)
	}
	return status, true
}

// nonces lists what is held for a sender, in order.
func (c *cache) nonces(address common.Address) []uint64 {
	var nonces []uint64
	if s := c.senders[address]; s != nil {
		for _, tx := range s.txs {
			nonces = append(nonces, tx.Nonce)
		}
	}
	return nonces
}

func (c *cache) records() []record {
	records := make([]record, 0, len(c.byHash))
	for _, s := range c.senders {
		for _, tx := range s.txs {
			records = append(records, tx.record)
		}
	}
	return records
}

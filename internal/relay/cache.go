package relay

import (
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/lru"
	"github.com/ethereum/go-ethereum/crypto"
)

// maxReleased is how many transactions keep a status after they have left the cache. As many again
// are remembered as replaced.
const maxReleased = 100_000

// Capacity bounds what the relay holds.
type Capacity struct {
	Transactions, PerSender, Bytes int
}

// cache holds the transactions and makes every decision about them. It does no I/O, reads no clock
// and takes no lock.
type cache struct {
	capacity  Capacity
	sendWaits bool
	pacer     pacer

	senders  map[common.Address]*sender
	byHash   map[common.Hash]*heldTx
	bytes    int
	released lru.BasicLRU[common.Hash, Status]
	// replaced must outlast restarts and other traffic, or a wallet's repeat would undo a cancellation.
	replaced lru.BasicLRU[common.Hash, record]

	readyQueue []*sender // senders with something to forward, served in turn
	ahead      int       // the sum of ahead() over all senders
}

func newCache(capacity Capacity, sendWaits bool, blockTime time.Duration) *cache {
	return &cache{
		capacity: capacity, sendWaits: sendWaits, pacer: newPacer(blockTime),
		senders: map[common.Address]*sender{}, byHash: map[common.Hash]*heldTx{},
		released: lru.NewBasicLRU[common.Hash, Status](maxReleased), replaced: lru.NewBasicLRU[common.Hash, record](maxReleased),
	}
}

func newHeld(r record) *heldTx { return &heldTx{record: r, hash: crypto.Keccak256Hash(r.Raw)} }

// admit decides which transactions of a group to store, and returns an error or nil for each one. A
// transaction that is already held is neither stored nor refused.
func (c *cache) admit(group []*heldTx) (fresh []*heldTx, errs []error) {
	count, bytes, perSender := len(c.byHash), c.bytes, map[common.Address]int{}
	errs = make([]error, len(group))
	taken := map[common.Hash]bool{}
	for i, tx := range group {
		s := c.senders[tx.From]
		if s == nil {
			s = new(sender)
		}
		// Even a full relay takes a replacement, or the nonce that a sender is stuck on.
		unblocks := s.at(tx.Nonce) != nil || s.known && tx.Nonce == s.next
		before, replaced := c.replaced.Peek(tx.hash)
		switch {
		case c.byHash[tx.hash] != nil || taken[tx.hash]:
		case replaced:
			errs[i] = fmt.Errorf("transaction was replaced by %s", before.ReplacedBy)
		case s.known && tx.Nonce < s.next:
			errs[i] = fmt.Errorf("nonce too low: next nonce %d, tx nonce %d", s.next, tx.Nonce)
		case !unblocks && count >= c.capacity.Transactions:
			errs[i] = fmt.Errorf("%w: it holds %d transactions; try again later", ErrFull, c.capacity.Transactions)
		case !unblocks && len(s.txs)+perSender[tx.From] >= c.capacity.PerSender:
			errs[i] = fmt.Errorf("%w: it holds %d transactions of this sender; try again later", ErrFull, c.capacity.PerSender)
		case bytes+len(tx.Raw)-s.bytesAt(tx.Nonce) > c.capacity.Bytes:
			errs[i] = fmt.Errorf("%w: it holds up to %d bytes; try again later", ErrFull, c.capacity.Bytes)
		default:
			fresh, taken[tx.hash] = append(fresh, tx), true
			count, bytes = count+1, bytes+max(len(tx.Raw)-s.bytesAt(tx.Nonce), 0)
			perSender[tx.From]++
		}
	}
	return fresh, errs
}

// add holds a transaction that is already in the log. It replaces any other with the same nonce.
func (c *cache) add(tx *heldTx, now time.Time) {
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
		c.release(s.txs[i])
		c.replay(record{From: tx.From, Nonce: tx.Nonce, Replaced: s.txs[i].hash, ReplacedBy: tx.hash})
		s.txs[i] = tx
		s.failures, s.notBefore = 0, time.Time{}
		c.setNonces(s, s.next, min(s.cursor, tx.Nonce))
	} else {
		s.txs = slices.Insert(s.txs, i, tx)
	}
	c.byHash[tx.hash] = tx
	c.bytes += len(tx.Raw)
	c.released.Remove(tx.hash)
	c.replaced.Remove(tx.hash)
	c.enqueue(s, now)
}

func (c *cache) release(tx *heldTx) {
	delete(c.byHash, tx.hash)
	c.bytes -= len(tx.Raw)
}

// forget drops a sender's first n transactions, and the sender too if none are left.
func (c *cache) forget(s *sender, n int, state State) {
	if n == 0 {
		return
	}
	address := s.txs[0].From
	for _, tx := range s.txs[:n] {
		c.release(tx)
		c.released.Add(tx.hash, Status{State: state, From: tx.From})
	}
	clear(s.txs[:n])
	if s.txs = s.txs[n:]; len(s.txs) == 0 {
		c.setNonces(s, s.next, s.next)
		delete(c.senders, address)
	}
}

// expire drops all of a sender's transactions once its first unmined one is older than cutoff,
// because the rest cannot be mined without that one. It returns the records to add to the log.
func (c *cache) expire(cutoff time.Time) (expiries []record) {
	young := func(tx *heldTx) bool { return tx.Accepted >= cutoff.Unix() }
	for address, s := range c.senders {
		first, _ := s.search(s.next)
		if s.sending > 0 || first == len(s.txs) || young(s.txs[first]) {
			continue
		}
		last := s.txs[len(s.txs)-1]
		if !s.known {
			// The chain's nonce has not been read yet. The old transactions may have landed long
			// ago and be blocking nothing, so keep the young ones.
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
	switch s := c.senders[stored.From]; {
	case stored.Replaced != common.Hash{}:
		c.replaced.Add(stored.Replaced, stored)
	case !stored.Expired:
		c.add(newHeld(stored), time.Time{})
	case s != nil:
		c.forget(s, len(s.between(0, stored.Nonce+1)), Expired)
	}
}

// status reports false for a transaction that the relay neither holds nor remembers.
func (c *cache) status(hash common.Hash) (Status, bool) {
	if old, replaced := c.replaced.Peek(hash); replaced {
		return Status{State: Replaced, From: old.From, ReplacedBy: old.ReplacedBy}, true
	}
	tx := c.byHash[hash]
	if tx == nil {
		return c.released.Peek(hash)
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

// logBytes is about the size of the records.
func (c *cache) logBytes() int {
	return c.bytes*4/3 + len(c.byHash)*recordOverhead + c.replaced.Len()*3*recordOverhead
}

// records is what a compacted log must hold.
func (c *cache) records() []record {
	records := make([]record, 0, c.replaced.Len()+len(c.byHash))
	for _, hash := range c.replaced.Keys() { // oldest first, so that a replay forgets them in the same order
		old, _ := c.replaced.Peek(hash)
		records = append(records, old)
	}
	for _, s := range c.senders {
		for _, tx := range s.txs {
			records = append(records, tx.record)
		}
	}
	return records
}

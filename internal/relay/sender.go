package relay

import (
	"cmp"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
)

// record is what the log keeps of a transaction, an expiry or a replacement.
type record struct {
	From     common.Address `json:"from"`
	Nonce    uint64         `json:"nonce"`
	Raw      []byte         `json:"raw"`
	Accepted int64          `json:"accepted"` // Unix seconds
	// Expired means that the sender's transactions up to and including Nonce were dropped.
	Expired bool `json:"expired,omitempty"`
	// These stand for a replaced transaction once compaction has dropped its own record.
	Replaced   common.Hash `json:"replaced,omitzero"`
	ReplacedBy common.Hash `json:"replaced_by,omitzero"`
}

// heldTx is a transaction that the relay has accepted and not yet released.
type heldTx struct {
	record
	hash    common.Hash
	reason  string // why the upstream last refused it
	refused bool   // the refusal is one that waiting will not fix
}

// sender holds one address's transactions, and tracks which have been forwarded and which mined.
type sender struct {
	txs []*heldTx // by nonce

	known  bool   // next has been read from the chain
	next   uint64 // the first nonce that is not yet mined
	cursor uint64 // the first nonce not yet forwarded; never below next

	sending   int // sends that await their answer
	failures  int // failures since next last moved
	active    time.Time
	notBefore time.Time
	checkAt   time.Time
	queued    bool
}

func (s *sender) search(nonce uint64) (int, bool) {
	return slices.BinarySearchFunc(s.txs, nonce, func(tx *heldTx, n uint64) int { return cmp.Compare(tx.Nonce, n) })
}

func (s *sender) at(nonce uint64) *heldTx {
	if i, found := s.search(nonce); found {
		return s.txs[i]
	}
	return nil
}

// between returns the transactions with from <= nonce < to.
func (s *sender) between(from, to uint64) []*heldTx {
	first, _ := s.search(from)
	end, _ := s.search(to)
	return s.txs[first:max(first, end)]
}

// ahead is how many of its transactions are upstream and not yet in a block.
func (s *sender) ahead() int { return int(s.cursor - s.next) }

func (s *sender) bytesAt(nonce uint64) int {
	if tx := s.at(nonce); tx != nil {
		return len(tx.Raw)
	}
	return 0
}

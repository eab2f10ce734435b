package relay

import (
	"cmp"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
)

// record is what the log keeps of a transaction, or of an expiry.
type record struct {
	From     common.Address `json:"from"`
	Nonce    uint64         `json:"nonce"`
	Raw      []byte         `json:"raw"`
	Accepted int64          `json:"accepted"` // Unix seconds
	// Expired says that the sender's transactions up to and with Nonce were dropped.
	Expired bool `json:"expired,omitempty"`
}

// held is a transaction that the relay answers for.
type held struct {
	record
	hash    common.Hash
	reason  string // the upstream's last objection
	refused bool   // and waiting alone will not mend it
}

// sender is one address's transactions, and how far along them the chain and the relay are.
type sender struct {
	txs []*held // by nonce

	known  bool   // next has been read from the chain
	next   uint64 // the first nonce that is in no block
	cursor uint64 // the first nonce not yet forwarded; never below next

	flights   int // sends that await their answer
	strikes   int // failures since next last moved
	active    time.Time
	notBefore time.Time
	checkAt   time.Time
	inLine    bool
}

func (s *sender) search(nonce uint64) (int, bool) {
	return slices.BinarySearchFunc(s.txs, nonce, func(tx *held, n uint64) int { return cmp.Compare(tx.Nonce, n) })
}

func (s *sender) at(nonce uint64) *held {
	if i, found := s.search(nonce); found {
		return s.txs[i]
	}
	return nil
}

// between returns the transactions from nonce from up to, and without, nonce to.
func (s *sender) between(from, to uint64) []*held {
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

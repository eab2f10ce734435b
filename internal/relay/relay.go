// Package relay is a relayer cache. It accepts signed transactions at once, stores them durably,
// and forwards them as fast as the chain can mine them.
package relay

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"math/big"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal/disk"
	"github.com/sei-lanes/lanes/internal/journal/wal"
)

// ErrFull refuses a transaction because there is no room. It uses geth's wording, which wallets
// know to retry.
var ErrFull = errors.New("txpool is full at the relay")

// The log is compacted once it is larger than twice its live records plus compactSlack.
const (
	compactSlack   = 1 << 20
	recordOverhead = 128
)

// Chain is the upstream. *chain.Client is one.
type Chain interface {
	Info() chain.Info
	Limits() chain.Limits
	Header(ctx context.Context, at chain.At) (chain.Header, error)
	Nonces(ctx context.Context, addresses []common.Address, at chain.At) ([]uint64, error)
	Receipt(ctx context.Context, tx common.Hash) (chain.Receipt, error)
	SendAll(ctx context.Context, raws [][]byte) []error
	Forward(ctx context.Context, method string, params []json.RawMessage) (json.RawMessage, error)
}

// Config is all that a relay needs.
type Config struct {
	Chain         Chain
	FS            disk.FS
	StateDir      string
	Capacity      Capacity
	Confirmations uint64        // blocks, counting its own, before a mined transaction is dropped
	ExpireAfter   time.Duration // zero holds a transaction for ever
	Logger        *slog.Logger
}

// Relay is safe for concurrent use.
type Relay struct {
	config      Config
	chain       Chain
	signer      types.Signer
	maxTxBytes  uint64 // fixed at the start, so that one refused transaction cannot shrink it for everyone
	lock        disk.Lock
	log         *wal.Log[record]
	groupCommit wal.Group[*submission]
	wake        chan struct{}
	fatal       chan error

	// storing is held from when a record is appended until it is in the cache, so that compaction
	// sees it in both places or in neither.
	storing sync.Mutex
	mu      sync.Mutex
	cache   *cache
}

// LogPath gives each chain, and each development node, its own log. Transactions held for a local
// fork are then never sent to the real chain.
func LogPath(stateDir string, info chain.Info) string {
	name := fmt.Sprint(info.ChainID)
	if info.Development() {
		name += fmt.Sprintf("-dev-%x", crypto.Keccak256([]byte(info.Instance))[:8])
	}
	return filepath.Join(stateDir, "relay", name, "held.jsonl")
}

// Open takes the log's lock and reads what an earlier run held. It forwards nothing until Run.
func Open(config Config) (*Relay, error) {
	info := config.Chain.Info()
	path := LogPath(config.StateDir, info)
	lock, err := config.FS.Lock(path+".lock", fmt.Sprintf("lanes relay, process %d", os.Getpid()))
	if err != nil {
		return nil, err
	}
	r := &Relay{
		config: config, chain: config.Chain, lock: lock, maxTxBytes: config.Chain.Limits().TxBytes,
		signer: types.LatestSignerForChainID(new(big.Int).SetUint64(info.ChainID)),
		wake:   make(chan struct{}, 1), fatal: make(chan error, 1),
		cache: newCache(config.Capacity, info.SendWaits, info.BlockTime),
	}
	r.groupCommit.Flush = r.store
	r.log, err = wal.Open(config.FS, path, func(stored record) error {
		r.cache.replay(stored)
		return nil
	})
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), lock.Close())
	}
	return r, nil
}

// Close releases the log. What is held stays in it for the next run.
func (r *Relay) Close() error { return errors.Join(r.log.Close(), r.lock.Close()) }

// submission is a transaction on its way into the log.
type submission struct {
	tx  *heldTx
	err error
}

// Accept checks and stores transactions, and returns an error or nil for each. Nil means that the
// transaction is durable.
func (r *Relay) Accept(raws [][]byte) []error {
	submissions := make([]*submission, len(raws))
	for i, raw := range raws {
		submissions[i] = new(submission)
		submissions[i].tx, submissions[i].err = r.check(raw)
	}
	if valid := slices.DeleteFunc(slices.Clone(submissions), func(s *submission) bool { return s.err != nil }); len(valid) > 0 {
		if err := r.groupCommit.Do(valid...); err != nil {
			r.fail(fmt.Errorf("cannot store transactions: %w", err))
			for _, s := range valid {
				s.err = errors.New("the relay cannot store transactions, and is stopping; try again later")
			}
		}
	}
	errs := make([]error, len(raws))
	for i, s := range submissions {
		errs[i] = s.err
	}
	return errs
}

func (r *Relay) check(raw []byte) (*heldTx, error) {
	if uint64(len(raw)) > r.maxTxBytes {
		return nil, fmt.Errorf("oversized data: %d bytes, and the chain takes %d", len(raw), r.maxTxBytes)
	}
	var tx types.Transaction
	switch err := tx.UnmarshalBinary(raw); {
	case err != nil:
		return nil, fmt.Errorf("not a signed transaction: %w", err)
	case tx.Type() == types.BlobTxType:
		return nil, fmt.Errorf("%w: the relay holds no blobs", types.ErrTxTypeNotSupported)
	case !tx.Protected():
		return nil, errors.New("only replay-protected (EIP-155) transactions are relayed")
	case tx.Nonce() == math.MaxUint64:
		return nil, errors.New("nonce has max value")
	}
	from, err := types.Sender(r.signer, &tx)
	if err != nil {
		return nil, fmt.Errorf("invalid sender: %w", err)
	}
	return newHeld(record{From: from, Nonce: tx.Nonce(), Raw: raw, Accepted: time.Now().Unix()}), nil
}

// store makes one group of offers durable with one fsync. Only then can they be forwarded.
func (r *Relay) store(submissions []*submission) error {
	r.storing.Lock()
	defer r.storing.Unlock()
	group := make([]*heldTx, len(submissions))
	for i, s := range submissions {
		group[i] = s.tx
	}
	r.mu.Lock()
	fresh, errs := r.cache.admit(group)
	r.mu.Unlock()
	for i, s := range submissions {
		s.err = errs[i]
	}
	if len(fresh) == 0 {
		return nil
	}
	records := make([]record, len(fresh))
	for i, tx := range fresh {
		records[i] = tx.record
	}
	if err := r.write(records); err != nil {
		return err
	}
	r.update(func(c *cache, now time.Time) {
		for _, tx := range fresh {
			c.add(tx, now)
		}
	})
	return nil
}

// expire drops the transactions that are too old, and logs that. Otherwise a restart would bring
// them back and might forward them.
func (r *Relay) expire() error {
	if r.config.ExpireAfter == 0 {
		return nil
	}
	r.storing.Lock()
	defer r.storing.Unlock()
	var expiries []record
	r.update(func(c *cache, now time.Time) { expiries = c.expire(now.Add(-r.config.ExpireAfter)) })
	if len(expiries) == 0 {
		return nil
	}
	return r.write(expiries)
}

func (r *Relay) write(records []record) error {
	if err := r.lock.Held(); err != nil {
		return err
	}
	return r.log.Append(records...)
}

// compact removes mined transactions from the log. Until it has, a restart reads them again, and
// drops them once it sees their nonces used.
func (r *Relay) compact() error {
	r.mu.Lock()
	live := r.cache.logBytes()
	r.mu.Unlock()
	if r.log.Size() < int64(compactSlack+2*live) {
		return nil
	}
	r.storing.Lock()
	r.mu.Lock()
	mark, records := r.log.Mark(), r.cache.records()
	r.mu.Unlock()
	r.storing.Unlock()
	if err := r.lock.Held(); err != nil {
		return err
	}
	return r.log.Compact(mark, slices.Values(records))
}

// update changes the cache under its lock, and wakes Run to forward whatever became ready.
func (r *Relay) update(change func(*cache, time.Time)) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change(r.cache, time.Now())
	select {
	case r.wake <- struct{}{}:
	default:
	}
}

// fail ends Run with the first error that it is given.
func (r *Relay) fail(err error) {
	select {
	case r.fatal <- err:
	default:
	}
}

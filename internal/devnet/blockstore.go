package devnet

import (
	"context"
	"runtime"
	"sync/atomic"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/consensus/beacon"
	"github.com/ethereum/go-ethereum/consensus/ethash"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/rawdb"
	"github.com/ethereum/go-ethereum/core/state"
	"github.com/ethereum/go-ethereum/core/txpool"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/ethdb"
)

// A blockStore appends blocks to a go-ethereum chain. It writes the state that building a block
// produced, instead of importing the block. An import would execute every transaction again, and
// would require a later timestamp for each block and Ethereum's own base fee rule.
type blockStore struct {
	*core.BlockChain
	db     ethdb.Database
	rules  rules
	signer types.Signer
	// checkers limits how many signatures are checked at once. Without it a surge fills Go's run
	// queue, and the sequencer waits behind every check.
	checkers chan struct{}
	moved    atomic.Pointer[chan struct{}] // closed and replaced when the head or a tag moves
	// clockAhead is added to the time of each new block, in nanoseconds.
	clockAhead atomic.Int64
}

func newBlockStore(chain *core.BlockChain, db ethdb.Database, r rules) *blockStore {
	store := &blockStore{BlockChain: chain, db: db, rules: r, signer: types.LatestSigner(chain.Config())}
	store.checkers = make(chan struct{}, runtime.GOMAXPROCS(0))
	store.moved.Store(new(make(chan struct{})))
	store.setTags(0, 0)
	return store
}

// newMemoryBlockStore starts a chain with no node around it.
func newMemoryBlockStore(genesis *core.Genesis, r rules) (*blockStore, error) {
	db := rawdb.NewMemoryDatabase()
	config := &core.BlockChainConfig{StateScheme: rawdb.HashScheme, ArchiveMode: true, TxLookupLimit: -1}
	chain, err := core.NewBlockChain(db, genesis, beacon.New(ethash.NewFaker()), config)
	if err != nil {
		return nil, err
	}
	return newBlockStore(chain, db, r), nil
}

func (s *blockStore) height() uint64 { return s.CurrentBlock().Number.Uint64() }

func (s *blockStore) setTags(safe, finalized uint64) {
	s.SetSafe(s.GetHeaderByNumber(safe))
	s.SetFinalized(s.GetHeaderByNumber(finalized))
	s.notifyWatchers()
}

func (s *blockStore) notifyWatchers() { close(*s.moved.Swap(new(make(chan struct{})))) }

// watch calls onChange now, and again whenever the head or a tag moves, until onChange fails or ctx
// ends. A slow watcher does not delay the chain.
func (s *blockStore) watch(ctx context.Context, onChange func() error) error {
	for {
		moved := *s.moved.Load()
		if err := onChange(); err != nil {
			return err
		}
		select {
		case <-moved:
		case <-ctx.Done():
			return nil
		}
	}
}

// headState is the state after the latest block.
func (s *blockStore) headState() (*state.StateDB, error) {
	head := s.CurrentBlock()
	return s.StateAt(head.Root, head.Number, head.Time)
}

// nonce is the sender's nonce after the latest block.
func (s *blockStore) nonce(sender common.Address) (uint64, error) {
	head, err := s.headState()
	if err != nil {
		return 0, err
	}
	return head.GetNonce(sender), nil
}

// executed reports whether a block holds the transaction.
func (s *blockStore) executed(hash common.Hash) bool {
	_, tx := s.GetCanonicalTransaction(hash)
	return tx != nil
}

// check runs go-ethereum's stateless checks and returns the sender. It runs on the submitter's
// goroutine and caches the sender in tx, so that the sequencer does not have to recover signatures.
func (s *blockStore) check(tx *types.Transaction) (common.Address, error) {
	s.checkers <- struct{}{}
	defer func() { <-s.checkers }()
	err := txpool.ValidateTransaction(tx, s.CurrentBlock(), s.signer, &txpool.ValidationOptions{
		Config:  s.Config(),
		Accept:  1<<types.LegacyTxType | 1<<types.AccessListTxType | 1<<types.DynamicFeeTxType | 1<<types.SetCodeTxType,
		MaxSize: s.rules.txBytes,
		MinTip:  common.Big0,
	})
	if err != nil {
		return common.Address{}, err
	}
	return types.Sender(s.signer, tx)
}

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

// A ledger appends blocks to a go-ethereum chain. It writes the state that building left behind
// instead of importing the block. An import would execute every transaction a second time, and
// would demand a new second for each block and Ethereum's own base fee.
type ledger struct {
	*core.BlockChain
	db     ethdb.Database
	rules  rules
	signer types.Signer
	// checkers bounds the checks in progress. Without it a surge fills the scheduler's run queue,
	// and the sequencer waits behind every signature in it.
	checkers chan struct{}
	moved    atomic.Pointer[chan struct{}] // closed and replaced when the head or a tag moves
}

func newLedger(chain *core.BlockChain, db ethdb.Database, r rules) *ledger {
	l := &ledger{BlockChain: chain, db: db, rules: r, signer: types.LatestSigner(chain.Config())}
	l.checkers = make(chan struct{}, runtime.GOMAXPROCS(0))
	l.moved.Store(new(make(chan struct{})))
	l.setTags(0, 0)
	return l
}

// newMemoryLedger starts a chain with no node around it.
func newMemoryLedger(genesis *core.Genesis, r rules) (*ledger, error) {
	db := rawdb.NewMemoryDatabase()
	config := &core.BlockChainConfig{StateScheme: rawdb.HashScheme, ArchiveMode: true, TxLookupLimit: -1}
	chain, err := core.NewBlockChain(db, genesis, beacon.New(ethash.NewFaker()), config)
	if err != nil {
		return nil, err
	}
	return newLedger(chain, db, r), nil
}

func (l *ledger) height() uint64 { return l.CurrentBlock().Number.Uint64() }

func (l *ledger) setTags(safe, finalized uint64) {
	l.SetSafe(l.GetHeaderByNumber(safe))
	l.SetFinalized(l.GetHeaderByNumber(finalized))
	l.announce()
}

func (l *ledger) announce() { close(*l.moved.Swap(new(make(chan struct{})))) }

// watch calls look now, and again after the head or a tag has moved, until look fails or ctx ends.
// A slow watcher holds up nobody.
func (l *ledger) watch(ctx context.Context, look func() error) error {
	for {
		moved := *l.moved.Load()
		if err := look(); err != nil {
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
func (l *ledger) headState() (*state.StateDB, error) {
	head := l.CurrentBlock()
	return l.StateAt(head.Root, head.Number, head.Time)
}

// nonce is the sender's nonce after the latest block.
func (l *ledger) nonce(sender common.Address) (uint64, error) {
	head, err := l.headState()
	if err != nil {
		return 0, err
	}
	return head.GetNonce(sender), nil
}

// executed reports whether a block holds the transaction.
func (l *ledger) executed(hash common.Hash) bool {
	_, tx := l.GetCanonicalTransaction(hash)
	return tx != nil
}

// check makes go-ethereum's stateless checks and returns the sender. It runs on the submitter's
// goroutine and leaves the sender cached in tx, so that sequencing recovers no signatures.
func (l *ledger) check(tx *types.Transaction) (common.Address, error) {
	l.checkers <- struct{}{}
	defer func() { <-l.checkers }()
	err := txpool.ValidateTransaction(tx, l.CurrentBlock(), l.signer, &txpool.ValidationOptions{
		Config:  l.Config(),
		Accept:  1<<types.LegacyTxType | 1<<types.AccessListTxType | 1<<types.DynamicFeeTxType | 1<<types.SetCodeTxType,
		MaxSize: l.rules.txBytes,
		MinTip:  common.Big0,
	})
	if err != nil {
		return common.Address{}, err
	}
	return types.Sender(l.signer, tx)
}

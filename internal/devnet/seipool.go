package devnet

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/txpool"
	"github.com/ethereum/go-ethereum/core/txpool/txorder"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/holiman/uint256"
)

const (
	seiPoolSize = 5000
	// The mempool drops any transaction at whichever of these limits comes first.
	seiPoolLifetime = 5 * time.Second
	seiPoolBlocks   = 10
)

// These are Sei's refusals. An error from its application layer reaches the client without its
// detail, which leaves a leading colon.
var (
	errSeiInCache   = errors.New("tx already exists in cache")
	errSeiNonceHeld = errors.New("tx with this nonce already in mempool")
	errSeiPoolFull  = errors.New("mempool full")
	errSeiTooLarge  = errors.New("tx too large")
	errSeiSequence  = errors.New(": incorrect account sequence")
	errSeiFee       = errors.New(": insufficient fee")
	errSeiFunds     = errors.New(": insufficient funds")
	errSeiOutOfGas  = errors.New(": out of gas")
	errSeiChainID   = errors.New(": invalid chain-id")
	errSeiUnknown   = errors.New(": unknown")
)

// A seiPool is Sei's mempool. It orders transactions by tip, and drops them after a few seconds.
type seiPool struct {
	store *blockStore
	gap   Gap
	size  int

	mu      sync.Mutex
	byNonce map[senderNonce]*seiEntry
	byHash  map[common.Hash]*seiEntry
}

type seiEntry struct {
	senderNonce
	tx        *types.Transaction
	expires   time.Time
	lastBlock uint64
}

func newSeiPool(store *blockStore, gap Gap) *seiPool {
	return &seiPool{store: store, gap: gap, size: seiPoolSize, byNonce: map[senderNonce]*seiEntry{}, byHash: map[common.Hash]*seiEntry{}}
}

func (p *seiPool) admit(_ context.Context, tx *types.Transaction) error {
	sender, err := p.store.check(tx)
	if err != nil {
		return asSeiError(tx, p.store, err)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	head := p.store.CurrentBlock()
	state, err := p.store.StateAt(head.Root, head.Number, head.Time)
	if err != nil {
		return err
	}
	at, confirmed := senderNonce{sender, tx.Nonce()}, state.GetNonce(sender)
	existing, next := p.byNonce[at], p.firstFree(sender, confirmed)
	switch {
	case p.gap == GapReject && at.nonce != next:
		return fmt.Errorf("bad nonce: got %d, want %d", at.nonce, next)
	case p.byHash[tx.Hash()] != nil, at.nonce < confirmed && p.store.executed(tx.Hash()):
		return errSeiInCache
	case at.nonce < confirmed:
		return errSeiSequence
	case tx.GasFeeCapIntCmp(p.store.rules.nextBaseFee(head)) < 0:
		return errSeiFee
	case state.GetBalance(sender).ToBig().Cmp(tx.Cost()) < 0:
		return errSeiFunds
	case p.gap == GapDrop && at.nonce > next:
		return nil
	case existing != nil && tx.GasTipCapCmp(existing.tx) <= 0:
		return errSeiNonceHeld
	case existing != nil:
		p.remove(existing)
	case len(p.byHash) >= p.size:
		return errSeiPoolFull
	}
	entry := &seiEntry{at, tx, time.Now().Add(seiPoolLifetime), head.Number.Uint64() + seiPoolBlocks}
	p.byNonce[at], p.byHash[tx.Hash()] = entry, entry
	return nil
}

// asSeiError turns one of go-ethereum's stateless refusals into Sei's.
func asSeiError(tx *types.Transaction, store *blockStore, err error) error {
	switch {
	case errors.Is(err, txpool.ErrOversizedData):
		return errSeiTooLarge
	case errors.Is(err, txpool.ErrGasLimit):
		return errSeiOutOfGas
	case tx.ChainId().Cmp(store.Config().ChainID) != 0:
		return errSeiChainID
	default:
		return errSeiUnknown
	}
}

// firstFree is the sender's first nonce, from the one given, that the pool does not hold.
func (p *seiPool) firstFree(sender common.Address, nonce uint64) uint64 {
	for p.byNonce[senderNonce{sender, nonce}] != nil {
		nonce++
	}
	return nonce
}

func (p *seiPool) remove(e *seiEntry) {
	delete(p.byNonce, e.senderNonce)
	delete(p.byHash, e.tx.Hash())
}

func (p *seiPool) nextNonce(sender common.Address) (uint64, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	confirmed, err := p.store.nonce(sender)
	return p.firstFree(sender, confirmed), err
}

func (p *seiPool) pooled(hash common.Hash) *types.Transaction {
	p.mu.Lock()
	defer p.mu.Unlock()
	if entry := p.byHash[hash]; entry != nil {
		return entry.tx
	}
	return nil
}

func (p *seiPool) gather(context.Context) {}

// fill stops at the first transaction that does not fit, even if a smaller one behind it would.
func (p *seiPool) fill(b *blockBuilder) {
	order := txorder.NewTransactionsByPriceAndNonce(p.store.signer, p.ready(b), b.header.BaseFee)
	for !order.Empty() {
		best, _ := order.Peek()
		switch err := b.apply(best.Tx); {
		case err == nil:
			order.Shift()
		case errors.Is(err, core.ErrGasLimitReached):
			return
		default:
			order.Pop()
		}
	}
}

// ready lists each sender's transactions up to its first gap.
func (p *seiPool) ready(b *blockBuilder) map[common.Address][]*txpool.LazyTransaction {
	p.mu.Lock()
	defer p.mu.Unlock()
	ready := map[common.Address][]*txpool.LazyTransaction{}
	for at, entry := range p.byNonce {
		if at.nonce != b.state.GetNonce(at.sender) {
			continue
		}
		for ; entry != nil; entry = p.byNonce[senderNonce{at.sender, entry.nonce + 1}] {
			tx := entry.tx
			ready[at.sender] = append(ready[at.sender], &txpool.LazyTransaction{
				Tx: tx, Time: tx.Time(), GasFeeCap: uint256.MustFromBig(tx.GasFeeCap()), GasTipCap: uint256.MustFromBig(tx.GasTipCap()),
			})
		}
	}
	return ready
}

// sealed removes the transactions whose nonces the block used, and silently drops those that have
// waited too long.
func (p *seiPool) sealed(block *types.Block) error {
	state, err := p.store.headState()
	if err != nil {
		return err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, e := range p.byHash {
		if e.nonce < state.GetNonce(e.sender) || block.NumberU64() >= e.lastBlock || time.Now().After(e.expires) {
			p.remove(e)
		}
	}
	return nil
}

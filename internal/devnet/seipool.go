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
	// A pooled transaction, ready or gapped, vanishes at whichever of these comes first.
	seiPoolLifetime = 5 * time.Second
	seiPoolBlocks   = 10
)

// Sei's refusals. Those of its application lose their detail on the way out, all but a colon.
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

// A seiPool is Sei's mempool: ordered by tip, and quick to forget.
type seiPool struct {
	ledger *ledger
	gap    Gap
	size   int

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

func newSeiPool(l *ledger, gap Gap) *seiPool {
	return &seiPool{ledger: l, gap: gap, size: seiPoolSize, byNonce: map[senderNonce]*seiEntry{}, byHash: map[common.Hash]*seiEntry{}}
}

func (p *seiPool) admit(_ context.Context, tx *types.Transaction) error {
	sender, err := p.ledger.check(tx)
	if err != nil {
		return seiWording(tx, p.ledger, err)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	head := p.ledger.CurrentBlock()
	state, err := p.ledger.StateAt(head.Root, head.Number, head.Time)
	if err != nil {
		return err
	}
	at, confirmed := senderNonce{sender, tx.Nonce()}, state.GetNonce(sender)
	rival, next := p.byNonce[at], p.firstFree(sender, confirmed)
	switch {
	case p.gap == GapReject && at.nonce != next:
		return fmt.Errorf("bad nonce: got %d, want %d", at.nonce, next)
	case p.byHash[tx.Hash()] != nil, at.nonce < confirmed && p.ledger.executed(tx.Hash()):
		return errSeiInCache
	case at.nonce < confirmed:
		return errSeiSequence
	case tx.GasFeeCapIntCmp(p.ledger.rules.nextBaseFee(head)) < 0:
		return errSeiFee
	case state.GetBalance(sender).ToBig().Cmp(tx.Cost()) < 0:
		return errSeiFunds
	case p.gap == GapDrop && at.nonce > next:
		return nil
	case rival != nil && tx.GasTipCapCmp(rival.tx) <= 0:
		return errSeiNonceHeld
	case rival != nil:
		p.remove(rival)
	case len(p.byHash) >= p.size:
		return errSeiPoolFull
	}
	entry := &seiEntry{at, tx, time.Now().Add(seiPoolLifetime), head.Number.Uint64() + seiPoolBlocks}
	p.byNonce[at], p.byHash[tx.Hash()] = entry, entry
	return nil
}

// seiWording turns one of go-ethereum's stateless refusals into Sei's.
func seiWording(tx *types.Transaction, l *ledger, err error) error {
	switch {
	case errors.Is(err, txpool.ErrOversizedData):
		return errSeiTooLarge
	case errors.Is(err, txpool.ErrGasLimit):
		return errSeiOutOfGas
	case tx.ChainId().Cmp(l.Config().ChainID) != 0:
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
	confirmed, err := p.ledger.nonce(sender)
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

// fill stops at the first transaction that does not fit, though a smaller one behind it might.
func (p *seiPool) fill(d *draft) {
	order := txorder.NewTransactionsByPriceAndNonce(p.ledger.signer, p.ready(d), d.header.BaseFee)
	for !order.Empty() {
		best, _ := order.Peek()
		switch err := d.apply(best.Tx); {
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
func (p *seiPool) ready(d *draft) map[common.Address][]*txpool.LazyTransaction {
	p.mu.Lock()
	defer p.mu.Unlock()
	ready := map[common.Address][]*txpool.LazyTransaction{}
	for at, entry := range p.byNonce {
		if at.nonce != d.state.GetNonce(at.sender) {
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

// sealed forgets what the block used and, with no word to the senders, what has waited too long.
func (p *seiPool) sealed(block *types.Block) error {
	state, err := p.ledger.headState()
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

package bench

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/params"
	"github.com/ethereum/go-ethereum/rpc"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/chain/profile"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/signer"
)

const (
	surgeChainID = profile.NitroDev
	surgeSockets = 8
	// surgeStall is how long a surge may go with nothing landing before it fails.
	surgeStall = time.Minute
)

// Surge is a set of plain transfers, each from its own wallet, to be sent all at once to a Nitro
// devnet.
type Surge struct {
	nitro   devnet.NitroOptions
	wallets types.GenesisAlloc
	txs     []*types.Transaction
	raws    []hexutil.Bytes
}

// Landing is what the chain's own blocks show of a surge.
type Landing struct {
	Landed   int     `json:"landed"`
	Repeated int     `json:"repeated"`
	Blocks   int     `json:"blocks"`
	Seconds  float64 `json:"seconds"` // from the first offer to the last block
	// PerSecond is the sequencer's throughput from its first block to its last. The first block's
	// transactions are not counted.
	PerSecond float64 `json:"per_second"`
}

// DirectSurge is a surge sent straight to the sequencer, with no retries.
type DirectSurge struct {
	Landing
	Shed   int `json:"shed"` // answered with context deadline exceeded
	Failed int `json:"failed"`
}

// NewSurge makes the wallets and signs their transactions.
func NewSurge(ctx context.Context, count int, nitro devnet.NitroOptions) (*Surge, error) {
	s := &Surge{nitro: nitro, wallets: types.GenesisAlloc{}, txs: make([]*types.Transaction, count), raws: make([]hexutil.Bytes, count)}
	var funding sync.Mutex
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := 0; i < count && ctx.Err() == nil; i++ {
		group.Go(func() (err error) {
			key := signer.GenerateKey()
			s.txs[i], err = signer.SignTx(ctx, key, surgeChainID, &types.DynamicFeeTx{
				To: &common.Address{0x5e}, Value: big.NewInt(1), Gas: params.TxGas, GasFeeCap: big.NewInt(100 * params.GWei),
			})
			if err != nil {
				return err
			}
			s.raws[i], err = s.txs[i].MarshalBinary()
			funding.Lock()
			defer funding.Unlock()
			s.wallets[key.Address()] = types.Account{Balance: big.NewInt(params.Ether)}
			return err
		})
	}
	return s, errors.Join(group.Wait(), ctx.Err())
}

// Direct offers every transaction to a fresh sequencer at once, and waits for every answer.
func (s *Surge) Direct(ctx context.Context) (DirectSurge, error) {
	var shed, failed atomic.Int64
	landing, err := s.onFreshChain(ctx, func(ctx context.Context, d *devnet.Devnet, begin func()) (int, error) {
		// A socket carries any number of waiting sends. Over HTTP each would need a connection.
		var sockets [surgeSockets]*rpc.Client
		for i := range sockets {
			socket, err := rpc.DialContext(ctx, d.WebSocketURL)
			if err != nil {
				return 0, err
			}
			defer socket.Close()
			sockets[i] = socket
		}
		begin()
		var sends sync.WaitGroup
		for i, raw := range s.raws {
			sends.Go(func() {
				switch err := sockets[i%surgeSockets].CallContext(ctx, nil, "eth_sendRawTransaction", raw); {
				case err == nil:
				case strings.Contains(err.Error(), "context deadline exceeded"):
					shed.Add(1)
				default:
					failed.Add(1)
				}
			})
		}
		sends.Wait()
		return len(s.raws) - int(shed.Load()+failed.Load()), nil
	})
	return DirectSurge{Landing: landing, Shed: int(shed.Load()), Failed: int(failed.Load())}, err
}

// onFreshChain starts a devnet, runs offer, and follows the blocks until the number of transactions
// that offer returns have landed. Offer must call begin just before its first send.
func (s *Surge) onFreshChain(ctx context.Context, offer func(ctx context.Context, d *devnet.Devnet, begin func()) (int, error)) (Landing, error) {
	d, err := devnet.Start(devnet.Options{Profile: devnet.Nitro, ChainID: surgeChainID, Nitro: s.nitro, Alloc: s.wallets})
	if err != nil {
		return Landing{}, err
	}
	defer d.Close()
	client, err := chain.Dial(ctx, chain.Options{URLs: []string{d.URL}, RetryFor: surgeStall})
	if err != nil {
		return Landing{}, err
	}
	defer client.Close()

	tally := newBlockCount(s.txs, client.Info().Head.Number)
	var began time.Time
	var expected atomic.Int64
	expected.Store(int64(len(s.txs)) + 1) // unreachable until offer returns the real count
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() error {
		count, err := offer(ctx, d, func() { began = time.Now() })
		expected.Store(int64(count))
		return err
	})
	group.Go(func() error {
		for waiting := time.Now(); int64(tally.Landed) < expected.Load(); time.Sleep(25 * time.Millisecond) {
			if err := tally.catchUp(ctx, client); err != nil {
				return err
			}
			if min(time.Since(waiting), time.Since(tally.last)) > surgeStall {
				return fmt.Errorf("nothing landed for %s, with %d of %d in blocks", surgeStall, tally.Landed, len(s.txs))
			}
		}
		return nil
	})
	err = group.Wait()
	return tally.landing(began), err
}

// blockCount counts a surge's transactions in blocks.
type blockCount struct {
	Landing
	seen        map[common.Hash]bool
	height      uint64
	first, last time.Time
	atFirst     int
}

func newBlockCount(txs []*types.Transaction, height uint64) *blockCount {
	t := &blockCount{seen: make(map[common.Hash]bool, len(txs)), height: height}
	for _, tx := range txs {
		t.seen[tx.Hash()] = false
	}
	return t
}

func (t *blockCount) catchUp(ctx context.Context, client *chain.Client) error {
	for {
		header, err := client.Header(ctx, chain.At(t.height+1))
		if errors.Is(err, chain.ErrNotFound) {
			return nil
		}
		if err != nil {
			return err
		}
		for _, hash := range header.Transactions {
			if before, ours := t.seen[hash]; before {
				t.Repeated++
			} else if ours {
				t.seen[hash] = true
				t.Landed++
			}
		}
		t.height, t.Blocks, t.last = header.Number, t.Blocks+1, time.Now()
		if t.Blocks == 1 {
			t.first, t.atFirst = t.last, t.Landed
		}
	}
}

func (t *blockCount) landing(began time.Time) Landing {
	if t.Blocks > 0 {
		t.Seconds = t.last.Sub(began).Seconds()
	}
	if t.Blocks > 1 {
		t.PerSecond = float64(t.Landed-t.atFirst) / t.last.Sub(t.first).Seconds()
	}
	return t.Landing
}

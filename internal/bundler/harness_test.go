package bundler

import (
	"context"
	"fmt"
	"math/big"
	"sync"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/holiman/uint256"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/units"
)

var (
	counterAt    = common.Address{0xc0, 1}
	hostileAt    = common.Address{0xc0, 2}
	falseTokenAt = common.Address{0xc0, 3}
	sequencedAt  = common.Address{0xc0, 4}

	counter   = fixtures.NewCounter()
	hostile   = fixtures.NewHostile()
	sequenced = fixtures.NewSequenced()
	token     = contracts.NewTestToken()
)

// world is a real EVM with the real EntryPoint, a real journal, and someone else with a key.
type world struct {
	*testing.T
	*chain.Client
	net      *devnet.Devnet
	journal  *journal.Journal
	stranger *signer.Key
	// onSend, if set, stands between the engine and the node.
	onSend func(tx *types.Transaction, send func() error) error
	// onCall and onHeader, if set, may change or fail a read before it is made.
	onCall   func(chain.Message) error
	onHeader func(*chain.At) error

	mu      sync.Mutex
	results map[string]call.Result
}

func newWorld(t *testing.T) *world {
	t.Parallel()
	w := &world{T: t, stranger: signer.GenerateKey(), results: map[string]call.Result{}}
	w.net = must(devnet.Start(devnet.Options{Fund: []common.Address{w.stranger.Address()}, Alloc: types.GenesisAlloc{
		counterAt:    {Code: common.FromHex(fixtures.CounterRuntimeHex), Balance: new(big.Int)},
		hostileAt:    {Code: common.FromHex(fixtures.HostileRuntimeHex), Balance: new(big.Int)},
		falseTokenAt: {Code: common.FromHex(fixtures.FalseTokenRuntimeHex), Balance: new(big.Int)},
		sequencedAt:  {Code: common.FromHex(fixtures.SequencedRuntimeHex), Balance: new(big.Int)},
	}}))
	w.Client = must(chain.Dial(t.Context(), chain.Options{URLs: []string{w.net.URL}, ChainID: w.net.ChainID}))
	w.journal = must(journal.Open(t.Context(), journal.Options{
		Identity: journal.Identity{ChainID: w.net.ChainID, Account: w.net.Account.Address(), Instance: w.Info().Instance},
		StateDir: t.TempDir(),
	}))
	t.Cleanup(func() {
		w.Close()
		check(w.journal.Close())
		check(w.net.Close())
	})
	return w
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func (w *world) Send(ctx context.Context, raw []byte) error {
	if w.onSend == nil {
		return w.Client.Send(ctx, raw)
	}
	var tx types.Transaction
	check(tx.UnmarshalBinary(raw))
	return w.onSend(&tx, func() error { return w.Client.Send(ctx, raw) })
}

func (w *world) Call(ctx context.Context, m chain.Message, at chain.At) ([]byte, error) {
	if w.onCall != nil {
		if err := w.onCall(m); err != nil {
			return nil, err
		}
	}
	return w.Client.Call(ctx, m, at)
}

func (w *world) Header(ctx context.Context, at chain.At) (chain.Header, error) {
	if w.onHeader != nil {
		if err := w.onHeader(&at); err != nil {
			return chain.Header{}, err
		}
	}
	return w.Client.Header(ctx, at)
}

// open makes an engine. Its tuning times out well before the test would.
func (w *world) open(tuning Tuning) *Engine {
	if tuning.Timeout == 0 {
		tuning.Timeout = time.Minute
	}
	cfg := Config{
		Chain: w, Journal: w.journal, Account: w.net.Account, Delegate: contracts.LaneAccountDeployment().Address(),
		Ceiling: fees.DefaultCeiling(w.Info().Fees), Tuning: tuning,
		OnFinished: func(entries []journal.Entry) {
			w.mu.Lock()
			defer w.mu.Unlock()
			for _, entry := range entries {
				w.results[entry.ID] = entry.Result
			}
		},
	}
	for _, key := range w.net.Relayers {
		cfg.Relayers = append(cfg.Relayers, key)
	}
	return must(Open(w.Context(), cfg))
}

// runUntil runs an engine until the condition holds or it fails.
func (w *world) runUntil(e *Engine, holds func(Stats) bool) error {
	ctx, stop := context.WithCancel(w.Context())
	var running sync.WaitGroup
	running.Go(func() { _ = e.Run(ctx) }) // Wait returns the same error
	defer running.Wait()
	defer stop()
	return e.Wait(ctx, holds)
}

// send takes items to their outcomes on a new engine.
func (w *world) send(tuning Tuning, items ...Item) Totals {
	w.Helper()
	e := w.open(tuning)
	e.Add(0, items)
	if err := w.runUntil(e, Stats.Idle); err != nil {
		w.Fatal(err)
	}
	return e.Stats().Totals
}

// share is part / whole, counted in units of which whole has scale.
func share(scale uint64, part, whole *big.Int) uint64 {
	return new(big.Int).Div(units.Times(part, scale), whole).Uint64()
}

func wide(n *big.Int) *uint256.Int { return uint256.MustFromBig(n) }

// transact lands a plain transaction.
func (w *world) transact(from signer.Signer, to common.Address, data []byte, auths ...types.SetCodeAuthorization) {
	ctx, fee := context.WithoutCancel(w.Context()), fees.DefaultCeiling(w.Info().Fees)
	nonce := must(w.Wallets(ctx, []common.Address{from.Address()}, chain.Latest))[0].Nonce
	var tx types.TxData = &types.DynamicFeeTx{
		ChainID: new(big.Int).SetUint64(w.net.ChainID), Nonce: nonce, GasTipCap: fee, GasFeeCap: fee, Gas: 10_000_000, To: &to, Data: data,
	}
	if len(auths) > 0 {
		tx = &types.SetCodeTx{ChainID: wide(new(big.Int).SetUint64(w.net.ChainID)), Nonce: nonce, GasTipCap: wide(fee), GasFeeCap: wide(fee), Gas: 100_000, To: to, AuthList: auths}
	}
	check(w.Client.Send(ctx, must(must(signer.SignTx(ctx, from, w.net.ChainID, tx)).MarshalBinary())))
}

func (w *world) read(to common.Address, data []byte) int64 {
	return new(big.Int).SetBytes(must(w.Call(w.Context(), chain.Message{To: to, Data: data}, chain.Latest))).Int64()
}

func (w *world) wantHits(want int64) {
	w.Helper()
	if total, distinct := w.read(counterAt, counter.PackTotal()), w.read(counterAt, counter.PackDistinct()); total != want || distinct != want {
		w.Errorf("the counter has %d hits on %d ids, want %d of each", total, distinct, want)
	}
}

func (w *world) want(id string, status call.Status, reason string) {
	w.Helper()
	if got := w.results[id]; got.Status != status || got.Reason != reason {
		w.Errorf("%s is %s (%q), want %s (%q)", id, got.Status, got.Reason, status, reason)
	}
}

func item(id string, to common.Address, data []byte) Item {
	c := &call.Call{ID: id, Steps: []call.Step{{To: to, Data: data}}}
	return Item{Ref: journal.Ref{Key: journal.Key{ID: id}, Content: c.Content()}, Call: c}
}

func items(prefix string, count int, step func(i int) call.Step) []Item {
	list := make([]Item, count)
	for i := range list {
		s := step(i)
		list[i] = item(fmt.Sprint(prefix, i), s.To, s.Data)
		list[i].Call.Steps[0].Value = s.Value
	}
	return list
}

func hits(from, count int) []Item {
	return items(fmt.Sprint("hit", from, "+"), count, func(i int) call.Step {
		return call.Step{To: counterAt, Data: counter.PackHit(big.NewInt(int64(from + i)))}
	})
}

func holder(i int) common.Address {
	return common.BytesToAddress(crypto.Keccak256(big.NewInt(int64(i)).Bytes()))
}

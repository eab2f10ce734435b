package bundler

import (
	"context"
	"flag"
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
	feeTokenAt   = common.Address{0xc0, 5}

	counter   = fixtures.NewCounter()
	hostile   = fixtures.NewHostile()
	sequenced = fixtures.NewSequenced()
	token     = contracts.NewTestToken()
)

// fixture is a real EVM with the real EntryPoint, a real journal, and someone else with a key.
type fixture struct {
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

// gasModels are the ways of charging gas that the engine is tested under.
var gasModels = map[string]devnet.Options{
	"prague":            {},
	"amsterdam":         {Fork: devnet.Amsterdam},
	"charges the limit": {ChargeLimit: true},
}

var fork = flag.String("fork", string(devnet.Prague), "the devnet's fork, for tests that choose none")

func newFixture(t *testing.T) *fixture {
	return newFixtureOn(t, devnet.Options{Fork: devnet.Fork(*fork)})
}

func newFixtureOn(t *testing.T, options devnet.Options) *fixture {
	t.Parallel()
	f := &fixture{T: t, stranger: signer.GenerateKey(), results: map[string]call.Result{}}
	options.Fund, options.Alloc = []common.Address{f.stranger.Address()}, types.GenesisAlloc{
		counterAt:    {Code: common.FromHex(fixtures.CounterRuntimeHex), Balance: new(big.Int)},
		hostileAt:    {Code: common.FromHex(fixtures.HostileRuntimeHex), Balance: new(big.Int)},
		falseTokenAt: {Code: common.FromHex(fixtures.FalseTokenRuntimeHex), Balance: new(big.Int)},
		sequencedAt:  {Code: common.FromHex(fixtures.SequencedRuntimeHex), Balance: new(big.Int)},
		feeTokenAt:   {Code: common.FromHex(fixtures.FeeTokenRuntimeHex), Balance: new(big.Int)},
	}
	f.net = must(devnet.Start(options))
	f.Client = must(chain.Dial(t.Context(), chain.Options{URLs: []string{f.net.URL}, ChainID: f.net.ChainID}))
	t.Cleanup(func() {
		f.Close()
		check(f.net.Close())
	})
	f.journal = f.newJournal()
	return f
}

func (f *fixture) newJournal() *journal.Journal {
	opened := must(journal.Open(f.Context(), journal.Options{
		Identity: journal.Identity{ChainID: f.net.ChainID, Account: f.net.Account.Address(), Instance: f.Info().Instance},
		StateDir: f.TempDir(),
	}))
	f.Cleanup(func() { check(opened.Close()) })
	return opened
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

func (f *fixture) Send(ctx context.Context, raw []byte) error {
	if f.onSend == nil {
		return f.Client.Send(ctx, raw)
	}
	var tx types.Transaction
	check(tx.UnmarshalBinary(raw))
	return f.onSend(&tx, func() error { return f.Client.Send(ctx, raw) })
}

func (f *fixture) Call(ctx context.Context, m chain.Message, at chain.At) ([]byte, error) {
	if f.onCall != nil {
		if err := f.onCall(m); err != nil {
			return nil, err
		}
	}
	return f.Client.Call(ctx, m, at)
}

func (f *fixture) Header(ctx context.Context, at chain.At) (chain.Header, error) {
	if f.onHeader != nil {
		if err := f.onHeader(&at); err != nil {
			return chain.Header{}, err
		}
	}
	return f.Client.Header(ctx, at)
}

func (f *fixture) open(tuning Tuning, adjust ...func(*Config)) *Engine {
	return must(Open(f.Context(), f.config(tuning, adjust...)))
}

// config describes an engine. Its tuning times out well before the test would.
func (f *fixture) config(tuning Tuning, adjust ...func(*Config)) Config {
	if tuning.Timeout == 0 {
		tuning.Timeout = time.Minute
	}
	cfg := Config{
		Chain: f, Journal: f.journal, Account: f.net.Account, Delegate: contracts.LaneAccountDeployment().Address(),
		Ceiling: fees.DefaultCeiling(f.Info().Fees), Tuning: tuning,
		OnViolation: func(err error) { f.Error(err) },
		OnFinished: func(entries []journal.Entry) {
			f.mu.Lock()
			defer f.mu.Unlock()
			for _, entry := range entries {
				f.results[entry.ID] = entry.Result
			}
		},
	}
	for _, key := range f.net.Relayers {
		cfg.Relayers = append(cfg.Relayers, key)
	}
	for _, change := range adjust {
		change(&cfg)
	}
	return cfg
}

// stateOf hands out the state of an engine that is not running.
func stateOf(e *Engine) *state { return e.store.state }

// onChain has an engine use another node.
func onChain(node Chain) func(*Config) { return func(cfg *Config) { cfg.Chain = node } }

// runUntil runs an engine until the condition holds or it fails.
func (f *fixture) runUntil(e *Engine, holds func(Stats) bool) error {
	ctx, stop := context.WithCancel(f.Context())
	var running sync.WaitGroup
	running.Go(func() { _ = e.Run(ctx) }) // Wait returns the same error
	defer running.Wait()
	defer stop()
	return e.Wait(ctx, holds)
}

// send takes items to their outcomes on a new engine.
func (f *fixture) send(tuning Tuning, items ...Item) Totals {
	f.Helper()
	e := f.open(tuning)
	e.Add(0, items)
	if err := f.runUntil(e, Stats.Idle); err != nil {
		f.Fatal(err)
	}
	return e.Stats().Totals
}

// share is part / whole, counted in units of which whole has scale.
func share(scale uint64, part, whole *big.Int) uint64 {
	return new(big.Int).Div(units.Times(part, scale), whole).Uint64()
}

func wide(n *big.Int) *uint256.Int { return uint256.MustFromBig(n) }

// transact lands a plain transaction.
func (f *fixture) transact(from signer.Signer, to common.Address, data []byte, auths ...types.SetCodeAuthorization) {
	ctx, fee := context.WithoutCancel(f.Context()), fees.DefaultCeiling(f.Info().Fees)
	nonce := must(f.Wallets(ctx, []common.Address{from.Address()}, chain.Latest))[0].Nonce
	var tx types.TxData = &types.DynamicFeeTx{
		ChainID: new(big.Int).SetUint64(f.net.ChainID), Nonce: nonce, GasTipCap: fee, GasFeeCap: fee, Gas: 10_000_000, To: &to, Data: data,
	}
	if len(auths) > 0 {
		tx = &types.SetCodeTx{ChainID: wide(new(big.Int).SetUint64(f.net.ChainID)), Nonce: nonce, GasTipCap: wide(fee), GasFeeCap: wide(fee), Gas: 100_000, To: to, AuthList: auths}
	}
	check(f.Client.Send(ctx, must(must(signer.SignTx(ctx, from, f.net.ChainID, tx)).MarshalBinary())))
}

func (f *fixture) read(to common.Address, data []byte) int64 {
	return new(big.Int).SetBytes(must(f.Call(f.Context(), chain.Message{To: to, Data: data}, chain.Latest))).Int64()
}

func (f *fixture) wantHits(want int64) {
	f.Helper()
	if total, distinct := f.read(counterAt, counter.PackTotal()), f.read(counterAt, counter.PackDistinct()); total != want || distinct != want {
		f.Errorf("the counter has %d hits on %d ids, want %d of each", total, distinct, want)
	}
}

func (f *fixture) want(id string, status call.Status, reason string) {
	f.Helper()
	if got := f.results[id]; got.Status != status || got.Reason != reason {
		f.Errorf("%s is %s (%q), want %s (%q)", id, got.Status, got.Reason, status, reason)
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

package devnet

import (
	"context"
	"math/big"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/txpool"
	"github.com/ethereum/go-ethereum/core/txpool/legacypool"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/core/vm"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/signer"
)

const ms = time.Millisecond

// burner uses all the gas that it is given.
var burner = common.HexToAddress("0xb0b")

// A fixture is a profile's sequencer on the real EVM and a virtual clock, with no sockets.
type fixture struct {
	sequencer
	t       *testing.T
	genesis *core.Genesis
	keys    []*signer.Key
	began   time.Time
}

func withFixture(t *testing.T, options Options, test func(*fixture)) {
	t.Parallel()
	core.SenderCacher() // its goroutines never end, so they must start outside synctest's bubble
	synctest.Test(t, func(t *testing.T) {
		r := must(options.withDefaults().rules())
		genesis := newGenesis(r)
		genesis.Alloc[burner] = types.Account{Code: []byte{byte(vm.INVALID)}, Balance: new(big.Int)}
		keys := testKeys(t)
		for _, key := range keys {
			genesis.Alloc[key.Address()] = types.Account{Balance: whole(fundedCoins).ToBig()}
		}
		f := newFixture(t, genesis, r)
		f.keys = keys
		test(f)
	})
}

// testKeys are the same in every test, so that options can name one.
func testKeys(t *testing.T) (keys []*signer.Key) {
	t.Helper()
	for _, digit := range "12345678" {
		keys = append(keys, must(signer.ParseKey(strings.Repeat(string(digit), 64))))
	}
	return keys
}

func newFixture(t *testing.T, genesis *core.Genesis, r rules) *fixture {
	store := must(newMemoryBlockStore(genesis, r))
	t.Cleanup(store.Stop)
	pool := must(txpool.New(1, store, []txpool.SubPool{legacypool.New(legacypool.DefaultConfig, store)}))
	t.Cleanup(func() { _ = pool.Close() })
	f := &fixture{sequencer: sequencer{store, r.newTxSource(store, pool)}, t: t, genesis: genesis, began: time.Now()}
	f.start(f.run)
	synctest.Wait()
	return f
}

// start runs a part until the test ends, and fails the test if the part fails.
func (f *fixture) start(part func(context.Context) error) {
	done := make(chan error)
	go func() { done <- part(f.t.Context()) }()
	f.t.Cleanup(func() {
		if err := <-done; err != nil {
			f.t.Error(err)
		}
	})
}

// at moves the clock to a time since the start, and waits for everything that is due by then.
func (f *fixture) at(elapsed time.Duration) {
	time.Sleep(time.Until(f.began.Add(elapsed)))
	synctest.Wait()
}

type edit func(*types.DynamicFeeTx)

func burning(gas uint64) edit { return func(tx *types.DynamicFeeTx) { tx.To, tx.Gas = &burner, gas } }
func tipping(gwei int64) edit {
	return func(tx *types.DynamicFeeTx) { tx.GasTipCap = big.NewInt(gwei * params.GWei) }
}
func capped(gwei int64) edit {
	return func(tx *types.DynamicFeeTx) { tx.GasFeeCap = big.NewInt(gwei * params.GWei) }
}
func carrying(size int) edit {
	return func(tx *types.DynamicFeeTx) { tx.Data, tx.Gas = make([]byte, size), params.TxGas+10*uint64(size) }
}

func transfer(from signer.Signer, chainID, nonce uint64, edits ...edit) *types.Transaction {
	tx := &types.DynamicFeeTx{Nonce: nonce, To: &common.Address{0xaa}, Gas: params.TxGas}
	for _, apply := range slices.Concat([]edit{tipping(1), capped(100)}, edits) {
		apply(tx)
	}
	return must(signer.SignTx(context.Background(), from, chainID, tx))
}

func (f *fixture) tx(sender int, nonce uint64, edits ...edit) *types.Transaction {
	return transfer(f.keys[sender], f.store.rules.chainID, nonce, edits...)
}

// A send is a call of eth_sendRawTransaction that may not have returned yet.
type send struct {
	*fixture
	done     chan struct{}
	err      error
	answered time.Duration // since the start
}

// send returns once the transaction has gone as far as it can without the clock moving.
func (f *fixture) send(tx *types.Transaction) *send {
	s := &send{fixture: f, done: make(chan struct{})}
	go func() {
		s.err = f.txSource.admit(f.t.Context(), tx)
		s.answered = time.Since(f.began)
		close(s.done)
	}()
	synctest.Wait()
	return s
}

// gets waits for the answer, and checks that it is a refusal with these words. Empty words mean
// success.
func (s *send) gets(refusal string) *send {
	s.t.Helper()
	<-s.done
	wantRefusal(s.t, s.err, refusal)
	return s
}

func (s *send) succeeds() *send { s.t.Helper(); return s.gets("") }

func (s *send) after(elapsed time.Duration) {
	s.t.Helper()
	equal(s.t, "time of the answer", s.answered, elapsed)
}

func (f *fixture) wantBlock(number uint64, want ...*types.Transaction) {
	f.t.Helper()
	block := f.store.GetBlockByNumber(number)
	if block == nil {
		f.t.Fatalf("there is no block %d", number)
	}
	if got := hashes(block.Transactions()); !slices.Equal(got, hashes(want)) {
		f.t.Errorf("block %d holds %v, want %v", number, got, hashes(want))
	}
}

func hashes(txs []*types.Transaction) (list []common.Hash) {
	for _, tx := range txs {
		list = append(list, tx.Hash())
	}
	return list
}

func wantRefusal(t *testing.T, err error, words string) {
	t.Helper()
	if (err == nil) != (words == "") || err != nil && !strings.Contains(err.Error(), words) {
		t.Errorf("got %v, want refusal %q", err, words)
	}
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

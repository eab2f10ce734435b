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

// A bench is a profile's sequencer on the real EVM and a virtual clock, with no sockets.
type bench struct {
	sequencer
	t       *testing.T
	genesis *core.Genesis
	keys    []*signer.Key
	began   time.Time
}

func onBench(t *testing.T, options Options, test func(*bench)) {
	t.Parallel()
	core.SenderCacher() // its goroutines never end, so they must start outside the bubble
	synctest.Test(t, func(t *testing.T) {
		r := must(options.withDefaults().rules())
		genesis := newGenesis(r)
		genesis.Alloc[burner] = types.Account{Code: []byte{byte(vm.INVALID)}, Balance: new(big.Int)}
		keys := testKeys(t)
		for _, key := range keys {
			genesis.Alloc[key.Address()] = types.Account{Balance: whole(fundedCoins).ToBig()}
		}
		b := newBench(t, genesis, r)
		b.keys = keys
		test(b)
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

func newBench(t *testing.T, genesis *core.Genesis, r rules) *bench {
	l := must(newMemoryLedger(genesis, r))
	t.Cleanup(l.Stop)
	pool := must(txpool.New(1, l, []txpool.SubPool{legacypool.New(legacypool.DefaultConfig, l)}))
	t.Cleanup(func() { _ = pool.Close() })
	b := &bench{sequencer: sequencer{l, r.newIntake(l, pool)}, t: t, genesis: genesis, began: time.Now()}
	b.start(b.run)
	synctest.Wait()
	return b
}

// start runs a part until the test ends, and fails the test if the part fails.
func (b *bench) start(part func(context.Context) error) {
	done := make(chan error)
	go func() { done <- part(b.t.Context()) }()
	b.t.Cleanup(func() {
		if err := <-done; err != nil {
			b.t.Error(err)
		}
	})
}

// at moves the clock to a time since the start, and lets all that is due happen.
func (b *bench) at(elapsed time.Duration) {
	time.Sleep(time.Until(b.began.Add(elapsed)))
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

func (b *bench) tx(sender int, nonce uint64, edits ...edit) *types.Transaction {
	return transfer(b.keys[sender], b.ledger.rules.chainID, nonce, edits...)
}

// A send is a call of eth_sendRawTransaction that may not have returned yet.
type send struct {
	*bench
	done     chan struct{}
	err      error
	answered time.Duration // since the start
}

// send returns once the transaction has gone as far as it can without the clock moving.
func (b *bench) send(tx *types.Transaction) *send {
	s := &send{bench: b, done: make(chan struct{})}
	go func() {
		s.err = b.intake.admit(b.t.Context(), tx)
		s.answered = time.Since(b.began)
		close(s.done)
	}()
	synctest.Wait()
	return s
}

// gets waits for the answer: a refusal with these words, or success if there are none.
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

func (b *bench) wantBlock(number uint64, want ...*types.Transaction) {
	b.t.Helper()
	block := b.ledger.GetBlockByNumber(number)
	if block == nil {
		b.t.Fatalf("there is no block %d", number)
	}
	if got := hashes(block.Transactions()); !slices.Equal(got, hashes(want)) {
		b.t.Errorf("block %d holds %v, want %v", number, got, hashes(want))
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

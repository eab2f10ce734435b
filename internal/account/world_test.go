package account_test

import (
	"context"
	"errors"
	"math/big"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/signer"
)

// world is a chain with the contracts in place, a funded owner that is not set up, and three
// empty relayers.
type world struct {
	*account.Sender
	node     *faulty
	owner    signer.Signer
	relayers []signer.Signer
	roster   account.Roster
}

// faulty is a real node with a test's own hand on its sends and receipts.
type faulty struct {
	*chain.Client
	real    bool // hides that it is a development node
	send    func(tx *types.Transaction, forward func() error) error
	receipt func(tx common.Hash) (chain.Receipt, error)
	// meanwhile runs once, before the first reading of a single wallet, which follows an inspection.
	meanwhile func()
}

func (f *faulty) Info() chain.Info {
	info := f.Client.Info()
	if f.real {
		info.Instance = ""
	}
	return info
}

func (f *faulty) Send(ctx context.Context, raw []byte) error {
	forward := func() error { return f.Client.Send(ctx, raw) }
	if f.send == nil {
		return forward()
	}
	tx := new(types.Transaction)
	if err := tx.UnmarshalBinary(raw); err != nil {
		return err
	}
	return f.send(tx, forward)
}

func (f *faulty) Receipt(ctx context.Context, tx common.Hash) (chain.Receipt, error) {
	if f.receipt != nil {
		return f.receipt(tx)
	}
	return f.Client.Receipt(ctx, tx)
}

func (f *faulty) Wallets(ctx context.Context, addresses []common.Address, at chain.At) ([]chain.Wallet, error) {
	if happen := f.meanwhile; happen != nil && len(addresses) == 1 {
		f.meanwhile = nil
		happen()
	}
	return f.Client.Wallets(ctx, addresses, at)
}

func newWorld(t *testing.T, options devnet.Options) *world {
	t.Helper()
	w := &world{owner: signer.GenerateKey()}
	w.roster.Account = w.owner.Address()
	for range 3 {
		relayer := signer.GenerateKey()
		w.relayers, w.roster.Relayers = append(w.relayers, relayer), append(w.roster.Relayers, relayer.Address())
	}
	options.Fund = append(options.Fund, w.owner.Address())
	network := must(devnet.Start(options))
	t.Cleanup(func() { _ = network.Close() })
	w.node = &faulty{Client: must(chain.Dial(t.Context(), chain.Options{URLs: []string{network.URL}, ChainID: network.ChainID}))}
	t.Cleanup(w.node.Close)
	w.Sender = &account.Sender{Chain: w.node, PollInterval: 10 * time.Millisecond, Timeout: 30 * time.Second}
	return w
}

func (w *world) wallet(t *testing.T, address common.Address) chain.Wallet {
	return must(w.node.Wallets(t.Context(), []common.Address{address}, chain.Latest))[0]
}

// pay is a transfer from the owner to a relayer.
func (w *world) pay(relayer int, wei int64) account.Tx {
	return account.Tx{Purpose: "pay", To: w.roster.Relayers[relayer], Value: big.NewInt(wei)}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// wantError fails the test unless err is an E whose text holds those words.
func wantError[E error](t *testing.T, err error, words string) {
	t.Helper()
	if found, ok := errors.AsType[E](err); !ok || !strings.Contains(found.Error(), words) {
		t.Fatalf("got %#v, want a %T with %q", err, found, words)
	}
}

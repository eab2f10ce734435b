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

// fixture is a chain with the contracts in place, a funded owner that is not set up, and three
// empty relayers.
type fixture struct {
	*account.Sender
	node     *faultyNode
	owner    signer.Signer
	relayers []signer.Signer
	roster   account.Roster
}

// faultyNode is a real node whose sends and receipts a test can intercept.
type faultyNode struct {
	*chain.Client
	real    bool // hides that it is a development node
	send    func(tx *types.Transaction, forward func() error) error
	receipt func(tx common.Hash) (chain.Receipt, error)
	// meanwhile runs once, just before a single wallet is first read. That is after Inspect has
	// taken its snapshot, and before anything is sent.
	meanwhile func()
}

func (n *faultyNode) Info() chain.Info {
	info := n.Client.Info()
	if n.real {
		info.Instance = ""
	}
	return info
}

func (n *faultyNode) Send(ctx context.Context, raw []byte) error {
	forward := func() error { return n.Client.Send(ctx, raw) }
	if n.send == nil {
		return forward()
	}
	tx := new(types.Transaction)
	if err := tx.UnmarshalBinary(raw); err != nil {
		return err
	}
	return n.send(tx, forward)
}

func (n *faultyNode) Receipt(ctx context.Context, tx common.Hash) (chain.Receipt, error) {
	if n.receipt != nil {
		return n.receipt(tx)
	}
	return n.Client.Receipt(ctx, tx)
}

func (n *faultyNode) Wallets(ctx context.Context, addresses []common.Address, at chain.At) ([]chain.Wallet, error) {
	if happen := n.meanwhile; happen != nil && len(addresses) == 1 {
		n.meanwhile = nil
		happen()
	}
	return n.Client.Wallets(ctx, addresses, at)
}

func newFixture(t *testing.T, options devnet.Options) *fixture {
	t.Helper()
	f := &fixture{owner: signer.GenerateKey()}
	f.roster.Account = f.owner.Address()
	for range 3 {
		relayer := signer.GenerateKey()
		f.relayers, f.roster.Relayers = append(f.relayers, relayer), append(f.roster.Relayers, relayer.Address())
	}
	options.Fund = append(options.Fund, f.owner.Address())
	network := must(devnet.Start(options))
	t.Cleanup(func() { _ = network.Close() })
	f.node = &faultyNode{Client: must(chain.Dial(t.Context(), chain.Options{URLs: []string{network.URL}, ChainID: network.ChainID}))}
	t.Cleanup(f.node.Close)
	f.Sender = &account.Sender{Chain: f.node, PollInterval: 10 * time.Millisecond, Timeout: 30 * time.Second}
	return f
}

func (f *fixture) wallet(t *testing.T, address common.Address) chain.Wallet {
	return must(f.node.Wallets(t.Context(), []common.Address{address}, chain.Latest))[0]
}

// pay is a transfer from the owner to a relayer.
func (f *fixture) pay(relayer int, wei int64) account.Tx {
	return account.Tx{Purpose: "pay", To: f.roster.Relayers[relayer], Value: big.NewInt(wei)}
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

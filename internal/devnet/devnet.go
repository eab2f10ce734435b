// Package devnet runs a throwaway chain in this process, with the contracts deployed and an
// account ready to send. Execution, state and JSON-RPC are go-ethereum's. Admission, ordering and
// block timing are written here, to follow geth, Sei or Nitro.
package devnet

import (
	"context"
	"errors"
	"maps"
	"math/big"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/types"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/signer"
)

// Devnet is a running chain. It lives in memory, listens only on loopback, and logs nothing.
type Devnet struct {
	// URL and WebSocketURL share a port.
	URL, WebSocketURL string
	ChainID           uint64
	// Account is delegated to LaneAccount and holds coins, test tokens and an EntryPoint deposit.
	Account *signer.Key
	// Relayers are the funded keys of Mnemonic.
	Mnemonic *signer.Mnemonic
	Relayers []*signer.Key
	// ForwarderURL, FeedURL and ParentURL are set for the Nitro profile.
	ForwarderURL, FeedURL, ParentURL string

	store    *blockStore
	lifetime context.Context
	stop     context.CancelFunc
	workers  *errgroup.Group
	closers  []func()
	closed   sync.Once
}

// Start returns a chain that is already answering. The caller must Close it.
func Start(options Options) (*Devnet, error) {
	options = options.withDefaults()
	r, err := options.rules()
	if err != nil {
		return nil, err
	}
	d := &Devnet{ChainID: r.chainID, Account: signer.GenerateKey(), Mnemonic: signer.GenerateMnemonic()}
	if d.Relayers, err = d.Mnemonic.Keys(options.RelayerStart, options.Relayers); err != nil {
		return nil, err
	}
	d.lifetime, d.stop = context.WithCancel(context.Background())
	d.workers, d.lifetime = errgroup.WithContext(d.lifetime)
	if err := d.start(options, r); err != nil {
		return nil, errors.Join(err, d.Close())
	}
	return d, nil
}

func (d *Devnet) start(options Options, r rules) error {
	genesis := newGenesis(r)
	if err := d.fillGenesis(genesis, options); err != nil {
		return err
	}
	if options.Profile == Nitro {
		maps.Copy(genesis.Alloc, arbOSContracts(r))
	}
	if r.sei {
		genesis.Alloc[SeiBank] = types.Account{Code: seiBankCode(), Balance: new(big.Int)}
	}
	n, err := d.addNode(genesis, r)
	if err != nil {
		return err
	}
	d.store = n.store
	rpcServer, url, err := d.serveRPC(options.Port, n, n.txSource.admit)
	if err != nil {
		return err
	}
	d.URL, d.WebSocketURL = url, strings.Replace(url, "http", "ws", 1)
	if options.Profile == Nitro {
		return d.startRollup(options, genesis, n, rpcServer)
	}
	return nil
}

func (d *Devnet) addNode(genesis *core.Genesis, r rules) (*node, error) {
	n, err := startNode(genesis, r)
	if err != nil {
		return nil, err
	}
	d.onClose(func() { _ = n.stack.Close() }) // the node is in memory, so a failure loses nothing
	d.run(n.run)
	return n, nil
}

// run starts a part of the devnet. If one part fails, all stop.
func (d *Devnet) run(part func(context.Context) error) {
	d.workers.Go(func() error { return part(d.lifetime) })
}

func (d *Devnet) onClose(release func()) { d.closers = append(d.closers, release) }

// AdvanceClock moves the time of later blocks forward. So a test can choose the block in which a fork comes.
func (d *Devnet) AdvanceClock(by time.Duration) { d.store.clockAhead.Add(int64(by)) }

// Done is closed when the devnet has stopped, by Close or by a failure that Close then returns.
func (d *Devnet) Done() <-chan struct{} { return d.lifetime.Done() }

// Close stops the chain and discards it. It may be called more than once.
func (d *Devnet) Close() error {
	d.stop()
	err := d.workers.Wait()
	d.closed.Do(func() {
		for _, release := range slices.Backward(d.closers) {
			release()
		}
	})
	return err
}

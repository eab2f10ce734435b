package devnet

import (
	"errors"
	"os"
	"time"

	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/rawdb"
	"github.com/ethereum/go-ethereum/eth"
	"github.com/ethereum/go-ethereum/eth/ethconfig"
	"github.com/ethereum/go-ethereum/eth/filters"
	gethnode "github.com/ethereum/go-ethereum/node"
	"github.com/ethereum/go-ethereum/p2p"
)

// A node is an in-memory go-ethereum full node with no peers. This package's sequencer makes its
// blocks.
type node struct {
	sequencer
	stack   *gethnode.Node
	backend *eth.Ethereum
	filters *filters.FilterAPI
}

func startNode(genesis *core.Genesis, r rules) (*node, error) {
	stack, err := gethnode.New(&gethnode.Config{
		P2P: p2p.Config{NoDiscovery: true, NoDial: true},
		// No keystore is used, but the node would create a directory unless it is given one that
		// exists.
		KeyStoreDir: string(os.PathSeparator),
	})
	if err != nil {
		return nil, err
	}
	config := ethconfig.Defaults
	config.Genesis, config.SyncMode = genesis, ethconfig.FullSync
	// Every state is kept, in a database that is already in memory and so needs no caches.
	config.StateScheme, config.NoPruning = rawdb.HashScheme, true
	config.TrieCleanCache, config.TrieDirtyCache, config.SnapshotCache = 0, 0, 0
	config.TransactionHistory, config.LogNoHistory = 0, true
	config.TxPool.NoLocals = true
	config.Miner.GasCeil, config.RPCGasCap = genesis.GasLimit, r.callGas
	backend, err := eth.New(stack, &config)
	if err == nil {
		err = errors.Join(stack.Start(), markIndexed(backend))
	}
	if err != nil {
		return nil, errors.Join(err, stack.Close())
	}
	store := newBlockStore(backend.BlockChain(), backend.ChainDb(), r)
	return &node{
		sequencer: sequencer{store: store, txSource: r.newTxSource(store, backend.TxPool())},
		stack:     stack,
		backend:   backend,
		filters:   filters.NewFilterAPI(filters.NewFilterSystem(backend.APIBackend, filters.Config{})),
	}, nil
}

// markIndexed marks the genesis block as indexed, because the transaction indexer runs only when
// the head changes. Until then the node would answer an unknown hash with an error and not with
// null.
func markIndexed(backend *eth.Ethereum) error {
	rawdb.WriteTxIndexTail(backend.ChainDb(), 0)
	if err := backend.BlockChain().SetHead(0); err != nil {
		return err
	}
	for !backend.BlockChain().TxIndexDone() {
		time.Sleep(time.Millisecond)
	}
	return nil
}

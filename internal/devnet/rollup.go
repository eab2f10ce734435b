package devnet

import (
	"context"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/sei-lanes/lanes/internal/signer"
)

// The Nitro profile's other listeners, as offsets from the sequencer's port.
const (
	forwarderPort = 1 + iota
	feedPort
	parentPort
	rollupPorts = parentPort
)

// startRollup starts the rest of a Nitro chain around its sequencer: the forwarder, the parent
// chain, the batch poster, the validator and the feed.
func (d *Devnet) startRollup(options Options, genesis *core.Genesis, child *node, sequencerRPC *rpc.Server) error {
	port := func(offset int) int {
		if options.Port == 0 {
			return 0
		}
		return options.Port + offset
	}
	target := rpc.DialInProc(sequencerRPC)
	d.onClose(target.Close)
	var err error
	if _, d.ForwarderURL, err = d.serveRPC(port(forwarderPort), child, forwardTo(target)); err != nil {
		return err
	}

	key, r := signer.GenerateKey(), parentRules(options.Nitro)
	parent, err := d.addNode(parentGenesis(r, key.Address()), r)
	if err != nil {
		return err
	}
	if _, d.ParentURL, err = d.serveRPC(port(parentPort), parent, parent.txSource.admit); err != nil {
		return err
	}
	d.run((&poster{child: child.store, parent: &parent.sequencer, key: key, delay: options.Nitro.BatchPosterMaxDelay}).run)

	replica, err := newMemoryBlockStore(genesis, child.store.rules)
	if err != nil {
		return err
	}
	d.onClose(replica.Stop)
	d.run((&validator{parent: parent.store, replica: replica, child: child.store}).run)

	address, err := d.listen(port(feedPort), feed{lifetime: d.lifetime, child: child.store, parent: parent.store})
	d.FeedURL = "ws://" + address
	return err
}

const forwarderTimeout = 30 * time.Second

// forwardTo relays each transaction to the sequencer and returns its answer. Like Nitro's
// forwarder, it stores nothing, and finishes the send even if its own caller disconnects.
func forwardTo(target *rpc.Client) submitter {
	return func(ctx context.Context, tx *types.Transaction) error {
		raw, err := tx.MarshalBinary()
		if err != nil {
			return err
		}
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), forwarderTimeout)
		defer cancel()
		return target.CallContext(ctx, nil, "eth_sendRawTransaction", hexutil.Bytes(raw))
	}
}

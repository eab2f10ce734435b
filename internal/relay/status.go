package relay

import (
	"context"
	"errors"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
)

// State is what has become of a transaction.
type State string

// The states of a transaction.
const (
	Held       State = "held"       // stored, and waiting its turn
	Forwarded  State = "forwarded"  // upstream, and not yet in a block
	Refused    State = "refused"    // the upstream will not take it as things stand
	Landed     State = "landed"     // in a block, whether it succeeded or reverted
	Replaced   State = "replaced"   // the relay was given another for its nonce
	Superseded State = "superseded" // its nonce is used, and the chain has no receipt for it
	Expired    State = "expired"    // held for longer than the operator allows
	Unknown    State = "unknown"
)

// Status is the result of relay_getTransactionStatus.
type Status struct {
	State      State          `json:"status"`
	From       common.Address `json:"from,omitzero"`
	Reason     string         `json:"reason,omitempty"`
	ReplacedBy common.Hash    `json:"replaced_by,omitzero"`
	Block      uint64         `json:"block,omitempty"`
}

// Status returns what became of a transaction. A receipt overrides the cache, because a transaction
// may land even after it was replaced or refused.
func (r *Relay) Status(ctx context.Context, hash common.Hash) (Status, error) {
	// Read the cache before the receipt, so that a transaction that lands in between is not
	// reported as superseded.
	r.mu.Lock()
	status, known := r.cache.status(hash)
	r.mu.Unlock()
	receipt, err := r.chain.Receipt(ctx, hash)
	switch {
	case err == nil:
		return Status{State: Landed, From: receipt.From, Block: receipt.Block}, nil
	case !errors.Is(err, chain.ErrNotFound) && (!known || status.State == Superseded):
		return Status{}, err
	case !known:
		return Status{State: Unknown}, nil
	}
	return status, nil
}

// Stats is the result of relay_stats.
type Stats struct {
	Held      int `json:"held"`
	Bytes     int `json:"bytes"`
	Senders   int `json:"senders"`
	Forwarded int `json:"forwarded"`
	Window    int `json:"window"`
}

// Stats says how full the relay is.
func (r *Relay) Stats() Stats {
	r.mu.Lock()
	defer r.mu.Unlock()
	c := r.cache
	return Stats{Held: len(c.byHash), Bytes: c.bytes, Senders: len(c.senders), Forwarded: c.ahead, Window: c.pacer.window()}
}

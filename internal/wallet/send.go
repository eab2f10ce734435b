package wallet

import (
	"context"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/jsonrpc"
)

// sendTransaction returns the call's own hash once the call is durable.
func (r request) sendTransaction(ctx context.Context, c jsonrpc.Call) (hash common.Hash, _ error) {
	args, err := jsonrpc.Param[transactionArgs](c, 0)
	if err != nil {
		return hash, err
	}
	wanted, err := r.callOf(args)
	if err != nil {
		return hash, err
	}
	gas, err := r.try(ctx, wanted)
	if err != nil {
		return hash, err
	}
	shown := newStandIn(wanted.Steps[0], gas)
	hash = shown.transaction(r.chainID).Hash()
	wanted.ID = callID(hash)
	return hash, r.accept(ctx, []*call.Call{wanted}, shown.notes())
}

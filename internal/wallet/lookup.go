package wallet

import (
	"context"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/jsonrpc"
	"github.com/sei-lanes/lanes/internal/service"
)

const (
	// receiptPatience is how long a request for a pending call's receipt waits for it. Clients ask once for
	// each new block, and may see the call's block before the engine has read it. On a quiet chain, they
	// would then never ask again.
	receiptPatience = 4 * time.Second
	mostHeldPolls   = 4096
)

const journalOutOfReach = "the journal is out of reach"

// owns also knows the key's calls that were read back from the chain, whose scope is a placeholder.
func (r request) owns(record service.Record) bool {
	return call.SameName(record.Scope.Stored(), r.scope().Stored())
}

// pick chooses among the calls with one id. The key's own comes first, and then any other that it may see.
func (r request) pick(records []service.Record) *service.Record {
	i := slices.IndexFunc(records, r.owns)
	if i < 0 {
		i = slices.IndexFunc(records, func(record service.Record) bool { return record.Scope.Batch == "" && r.key.Sees(record.Scope) })
	}
	if i < 0 {
		return nil
	}
	return &records[i]
}

// find returns nil if the key knows no call with the id.
func (r request) find(ctx context.Context, id string) (*service.Record, error) {
	records, err := r.lookups.ask(ctx, id)
	if err != nil {
		return nil, r.unavailable(journalOutOfReach, err)
	}
	return r.pick(records), nil
}

// awaitOutcome is find that waits a while for a pending call.
func (r request) awaitOutcome(ctx context.Context, id string) (*service.Record, error) {
	if r.sends || !r.heldPolls.TryAcquire(1) {
		return r.find(ctx, id)
	}
	defer r.heldPolls.Release(1)
	for impatient := time.After(receiptPatience); ; {
		changed := r.service.Changed()
		record, err := r.find(ctx, id)
		if record == nil || record.Status != call.Pending {
			return record, err
		}
		select {
		case <-changed:
		case <-impatient:
			return record, nil
		case <-ctx.Done():
			return record, nil
		}
	}
}

func (r request) transactionByHash(ctx context.Context, c jsonrpc.Call) (any, error) {
	hash, err := jsonrpc.Param[common.Hash](c, 0)
	if err != nil {
		return nil, err
	}
	record, err := r.find(ctx, callID(hash))
	if err != nil {
		return nil, err // null would mean that it was dropped
	}
	if record != nil {
		if shown, ok := standInOf(record.Notes); ok {
			return r.transactionOf(shown, record), nil
		}
	}
	return r.read(ctx, c)
}

func (r request) transactionReceipt(ctx context.Context, c jsonrpc.Call) (any, error) {
	hash, err := jsonrpc.Param[common.Hash](c, 0)
	if err != nil {
		return nil, err
	}
	// Without the journal, the node's null is still true: there is no receipt yet. An error would end the client's wait.
	switch record, _ := r.awaitOutcome(ctx, callID(hash)); {
	case record == nil:
		return r.read(ctx, c)
	case !hasVerdict(record.Status):
		return jsonrpc.Null, nil
	default:
		return r.receiptOf(hash, record), nil
	}
}

package wallet

import (
	"context"
	"slices"

	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/jsonrpc"
	"github.com/sei-lanes/lanes/internal/service"
)

const batchVersion = "2.0.0"

// batchCode is the status of a batch in EIP-5792.
type batchCode int

const (
	batchPending        batchCode = 100
	batchConfirmed      batchCode = 200
	batchFailedOffChain batchCode = 400
	batchReverted       batchCode = 500
	batchPartlyReverted batchCode = 600
)

func batchCodeOf(statuses []call.Status) batchCode {
	failed := slices.ContainsFunc(statuses, call.Status.NoEffect)
	switch {
	case slices.ContainsFunc(statuses, func(s call.Status) bool { return !hasVerdict(s) }):
		return batchPending
	case !failed:
		return batchConfirmed
	case slices.Contains(statuses, call.Succeeded):
		return batchPartlyReverted
	case slices.Contains(statuses, call.Reverted):
		return batchReverted
	}
	return batchFailedOffChain
}

// batchStatus answers wallet_getCallsStatus.
type batchStatus struct {
	Version string         `json:"version"`
	ID      batchID        `json:"id"`
	ChainID hexutil.Uint64 `json:"chainId"`
	Status  batchCode      `json:"status"`
	Atomic  bool           `json:"atomic"`
	// Receipts has one for each call that ran, under the hash of its bundle. Outcomes has one for every call.
	Receipts []execution `json:"receipts"`
	Outcomes []outcome   `json:"outcomes"`
}

var errUnknownID = jsonrpc.Errorf(codeUnknownID, "no batch with this id was accepted, or it has been pruned")

func (r request) callsStatus(ctx context.Context, c jsonrpc.Call) (none batchStatus, _ error) {
	id, err := jsonrpc.Param[batchID](c, 0)
	if err != nil {
		return none, err
	}
	records, shape, err := r.findBatch(ctx, id)
	if err != nil {
		return none, err
	}
	status := batchStatus{Version: batchVersion, ID: id, ChainID: hexutil.Uint64(r.chainID), Atomic: shape.atomic, Receipts: []execution{}}
	statuses := make([]call.Status, len(records))
	for i, record := range records {
		outcome := r.outcomeOf(record)
		statuses[i], status.Outcomes = record.Status, append(status.Outcomes, outcome)
		if ran := record.Status == call.Succeeded || record.Status == call.Reverted; ran && outcome.Bundle != nil {
			status.Receipts = append(status.Receipts, r.executionOf(*outcome.Bundle, record))
		}
	}
	status.Status = batchCodeOf(statuses)
	return status, nil
}

// findBatch returns a batch's calls in their order.
func (r request) findBatch(ctx context.Context, id batchID) ([]*service.Record, batchShape, error) {
	first, err := r.find(ctx, id.callID(0))
	if err != nil {
		return nil, batchShape{}, err
	} else if first == nil {
		return nil, batchShape{}, errUnknownID
	}
	shape, known := batchShapeOf(first.Notes)
	if !known {
		return nil, shape, jsonrpc.Errorf(codeUnavailable, "the batch was read back from the chain, which does not say how many calls it had; "+
			"GET /v1/calls/%s has its first", first.ID)
	}
	var ids []string
	for position := 1; position < shape.calls; position++ {
		ids = append(ids, id.callID(position))
	}
	found, err := r.service.Records(ctx, ids)
	if err != nil {
		return nil, shape, r.unavailable(journalOutOfReach, err)
	}
	records := []*service.Record{first}
	for _, sameID := range found {
		i := slices.IndexFunc(sameID, func(record service.Record) bool { return record.Scope == first.Scope })
		if i < 0 {
			return nil, shape, errUnknownID
		}
		records = append(records, &sameID[i])
	}
	return records, shape, nil
}

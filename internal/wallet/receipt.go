package wallet

import (
	"math/big"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/userop"
)

// hasVerdict reports whether a receipt can tell the truth about a call. One whose status is unknown may
// have had an effect: success would hide the doubt, and failure would have it sent again. So it stays pending.
func hasVerdict(status call.Status) bool { return status == call.Succeeded || status.NoEffect() }

// outcome is what this endpoint adds to the standard answers.
type outcome struct {
	CallID string       `json:"callId"` // in /v1/calls
	Status call.Status  `json:"callStatus"`
	Reason string       `json:"reason,omitempty"`
	Bundle *common.Hash `json:"bundleTransactionHash"` // nil until one has landed
}

func (e *Endpoint) outcomeOf(record *service.Record) outcome {
	o := outcome{CallID: record.ID, Status: record.Status, Reason: userop.Reword(record.Reason, e.abis)}
	if record.Status != call.Pending && record.Placement.Landed() {
		o.Bundle = &record.Placement.Tx
	}
	return o
}

// place is where a transaction is on the chain. It is all nil for a pending one.
type place struct {
	BlockHash   *common.Hash    `json:"blockHash"`
	BlockNumber *hexutil.Uint64 `json:"blockNumber"`
	Index       *hexutil.Uint64 `json:"transactionIndex"`
}

// placeOf gives a call its bundle's place. A call that never ran needs a receipt too, or its client would
// wait for ever, and clients refuse one with no block. It is given the block at which this process started.
func (e *Endpoint) placeOf(record *service.Record) place {
	if !hasVerdict(record.Status) {
		return place{}
	}
	start := e.service.Chain().Info().Head
	hash, number := start.Hash, start.Number
	if p := record.Placement; p.Landed() {
		hash, number = p.BlockHash, p.Block
	}
	return place{&hash, new(hexutil.Uint64(number)), new(hexutil.Uint64(traceOf(record).TxIndex))}
}

// traceOf is empty for a call that never ran, or whose bundle's receipt the node withheld.
func traceOf(record *service.Record) call.Trace {
	if record.Effects == nil || record.Effects.Trace == nil {
		return call.Trace{}
	}
	return *record.Effects.Trace
}

// execution is what every kind of receipt says of a call that has its verdict.
type execution struct {
	place
	Hash    common.Hash    `json:"transactionHash"`
	Status  hexutil.Uint64 `json:"status"`
	GasUsed hexutil.Uint64 `json:"gasUsed"`
	Logs    []*types.Log   `json:"logs"`
}

// executionOf shows a call under a transaction's hash. Each log keeps its true index in the block.
func (e *Endpoint) executionOf(hash common.Hash, record *service.Record) execution {
	trace := traceOf(record)
	x := execution{place: e.placeOf(record), Hash: hash, GasUsed: hexutil.Uint64(trace.Gas), Logs: make([]*types.Log, len(trace.Logs))}
	if record.Status == call.Succeeded {
		x.Status = hexutil.Uint64(types.ReceiptStatusSuccessful)
	}
	for i, log := range trace.Logs {
		x.Logs[i] = &types.Log{
			Address: log.Address, Topics: append([]common.Hash{}, log.Topics...), Data: log.Data, Index: uint(log.Index),
			TxHash: hash, TxIndex: uint(trace.TxIndex),
			BlockHash: record.Placement.BlockHash, BlockNumber: record.Placement.Block, BlockTimestamp: record.Placement.BlockTime,
		}
	}
	return x
}

// receipt answers eth_getTransactionReceipt.
type receipt struct {
	execution
	outcome
	Type              hexutil.Uint64  `json:"type"`
	From              common.Address  `json:"from"`
	To                *common.Address `json:"to"`
	ContractAddress   *common.Address `json:"contractAddress"` // always null
	CumulativeGasUsed hexutil.Uint64  `json:"cumulativeGasUsed"`
	EffectiveGasPrice *hexutil.Big    `json:"effectiveGasPrice"`
	Bloom             types.Bloom     `json:"logsBloom"`
	// Fee is the call's share of what its operation cost, overhead included.
	Fee *hexutil.Big `json:"callFee"`
}

func (e *Endpoint) receiptOf(hash common.Hash, record *service.Record) receipt {
	r := receipt{execution: e.executionOf(hash, record), outcome: e.outcomeOf(record), Type: types.DynamicFeeTxType, From: e.account}
	r.CumulativeGasUsed, r.Bloom = r.GasUsed, types.CreateBloom(&types.Receipt{Logs: r.Logs})
	r.Fee, r.EffectiveGasPrice = feeOf(record)
	if shown, ok := standInOf(record.Notes); ok {
		r.To = &shown.To
	}
	return r
}

// feeOf is zero for a call that has cost nothing.
func feeOf(record *service.Record) (fee, perGas *hexutil.Big) {
	cost := record.Cost
	if cost == nil || cost.Gas == 0 {
		return new(hexutil.Big), new(hexutil.Big)
	}
	return (*hexutil.Big)(cost.Fee), (*hexutil.Big)(new(big.Int).Div(cost.Fee, new(big.Int).SetUint64(cost.Gas)))
}

// transaction answers eth_getTransactionByHash.
type transaction struct {
	place
	outcome
	Hash       common.Hash      `json:"hash"`
	Type       hexutil.Uint64   `json:"type"`
	ChainID    hexutil.Uint64   `json:"chainId"`
	From       common.Address   `json:"from"`
	To         common.Address   `json:"to"`
	Value      *hexutil.Big     `json:"value"`
	Input      hexutil.Bytes    `json:"input"`
	Nonce      hexutil.Uint64   `json:"nonce"`
	Gas        hexutil.Uint64   `json:"gas"`
	GasPrice   *hexutil.Big     `json:"gasPrice"`
	AccessList types.AccessList `json:"accessList"`

	// Clients insist on these, and they are all zero.
	FeeCap  hexutil.Uint64 `json:"maxFeePerGas"`
	TipCap  hexutil.Uint64 `json:"maxPriorityFeePerGas"`
	V       hexutil.Uint64 `json:"v"`
	R       hexutil.Uint64 `json:"r"`
	S       hexutil.Uint64 `json:"s"`
	YParity hexutil.Uint64 `json:"yParity"`
}

func (e *Endpoint) transactionOf(shown standIn, record *service.Record) transaction {
	_, price := feeOf(record)
	return transaction{
		place: e.placeOf(record), outcome: e.outcomeOf(record), Hash: shown.transaction(e.chainID).Hash(),
		Type: types.DynamicFeeTxType, ChainID: hexutil.Uint64(e.chainID), From: e.account, To: shown.To,
		Value: (*hexutil.Big)(shown.Value), Input: shown.Data, Nonce: hexutil.Uint64(shown.nonce), Gas: hexutil.Uint64(shown.gas),
		GasPrice: price, AccessList: types.AccessList{},
	}
}

package relay

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/jsonrpc"
)

// blockedPrefixes match the eth_ methods that are not passed upstream. They would use the
// upstream's own keys, bypass the queue, choose a nonce without counting held transactions, or need
// a WebSocket.
var blockedPrefixes = []string{"eth_send", "eth_resend", "eth_sign", "eth_accounts", "eth_fillTransaction", "eth_subscribe", "eth_unsubscribe"}

// extraAllowed are the methods outside eth_ that are passed upstream. The metadata methods let a
// client recognise a development node through the relay.
var extraAllowed = []string{"net_version", "web3_clientVersion", "anvil_metadata", "hardhat_metadata"}

func passesThrough(method string) bool {
	return slices.Contains(extraAllowed, method) || strings.HasPrefix(method, "eth_") &&
		!slices.ContainsFunc(blockedPrefixes, func(prefix string) bool { return strings.HasPrefix(method, prefix) })
}

// read answers any call but a send.
func (r *Relay) read(ctx context.Context, c jsonrpc.Call) (any, error) {
	switch {
	case c.Method == "relay_stats":
		return r.Stats(), nil
	case c.Method == "relay_getTransactionStatus":
		hash, err := jsonrpc.Param[common.Hash](c, 0)
		if err != nil {
			return nil, err
		}
		return r.Status(ctx, hash)
	case c.Method == "eth_getTransactionCount" && len(c.Params) == 2 && string(c.Params[1]) == `"pending"`:
		return r.pendingNonce(ctx, c)
	case c.Method == "eth_getTransactionByHash":
		return r.transaction(ctx, c)
	case passesThrough(c.Method):
		return r.chain.Forward(ctx, c.Method, c.Params)
	}
	return nil, jsonrpc.NoMethod(c.Method)
}

// pendingNonce is the upstream's pending nonce, advanced past the consecutive nonces that are held
// here.
func (r *Relay) pendingNonce(ctx context.Context, c jsonrpc.Call) (hexutil.Uint64, error) {
	address, err := jsonrpc.Param[common.Address](c, 0)
	if err != nil {
		return 0, err
	}
	// Read the cache before the upstream, so that a transaction that lands in between is counted by
	// one of the two.
	r.mu.Lock()
	nonces := r.cache.nonces(address)
	r.mu.Unlock()
	result, err := r.chain.Forward(ctx, c.Method, c.Params)
	if err != nil {
		return 0, err
	}
	var next hexutil.Uint64
	if err := json.Unmarshal(result, &next); err != nil {
		return 0, fmt.Errorf("the upstream's nonce: %w", err)
	}
	for _, nonce := range nonces {
		if nonce == uint64(next) {
			next++
		}
	}
	return next, nil
}

// transaction shows a held transaction as pending, because a wallet takes null to mean that it was
// dropped.
func (r *Relay) transaction(ctx context.Context, c jsonrpc.Call) (any, error) {
	hash, err := jsonrpc.Param[common.Hash](c, 0)
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	stored := r.cache.byHash[hash]
	r.mu.Unlock()
	result, err := r.chain.Forward(ctx, c.Method, c.Params)
	if stored == nil || err == nil && string(result) != "null" {
		return result, err
	}
	return asPending(stored.record)
}

func asPending(stored record) (json.RawMessage, error) {
	var tx types.Transaction
	if err := tx.UnmarshalBinary(stored.Raw); err != nil {
		return nil, err
	}
	text, err := tx.MarshalJSON()
	if err != nil {
		return nil, err
	}
	fields := map[string]any{"from": stored.From, "blockHash": nil, "blockNumber": nil, "transactionIndex": nil}
	if err := json.Unmarshal(text, &fields); err != nil {
		return nil, err
	}
	fields["gasPrice"] = (*hexutil.Big)(tx.GasPrice())
	return json.Marshal(fields)
}

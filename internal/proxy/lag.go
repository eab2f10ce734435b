package proxy

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/ethereum/go-ethereum/common/hexutil"
)

// LagBlocks is how far behind the head a lagging answer is.
const LagBlocks = 2

// blockParam is the position of the block number among each method's parameters.
var blockParam = map[string]int{
	"eth_getBlockByNumber": 0, "eth_call": 1, "eth_estimateGas": 1,
	"eth_getBalance": 1, "eth_getCode": 1, "eth_getTransactionCount": 1, "eth_getStorageAt": 2,
}

// laggingNode answers as a node whose head is at height.
type laggingNode struct {
	proxy  *Proxy
	height hexutil.Uint64
}

func (p *Proxy) laggingNode(ctx context.Context) *laggingNode {
	head := ask[hexutil.Uint64](ctx, p, "eth_blockNumber")
	return &laggingNode{p, head - min(head, LagBlocks)}
}

// rewrite changes a call to read at the lagging head. If the call asks for something newer, it
// returns the reply that a lagging node would give.
func (l *laggingNode) rewrite(ctx context.Context, call *Call) *Reply {
	if call.Method == "eth_blockNumber" {
		return Answer(l.height)
	}
	if len(call.Params) == 0 {
		return nil
	}
	switch call.Method {
	case "eth_getLogs":
		return l.rewriteLogs(ctx, call)
	case "eth_getBlockByHash":
		if l.lacksBlock(ctx, call.Params[0]) {
			return Answer(nil)
		}
	case "eth_getTransactionReceipt":
		if ask[struct{ BlockNumber hexutil.Uint64 }](ctx, l.proxy, call.Method, call.Params[0]).BlockNumber > l.height {
			return Answer(nil)
		}
	}
	at, ok := blockParam[call.Method]
	switch {
	case !ok || at >= len(call.Params):
	case string(call.Params[at]) == `"latest"`:
		call.Params = slices.Clone(call.Params)
		call.Params[at] = encode(l.height)
	case l.beyond(call.Params[at]) && call.Method == "eth_getBlockByNumber":
		return Answer(nil)
	case l.beyond(call.Params[at]):
		return Refuse(-32000, "header not found")
	}
	return nil
}

// rewriteLogs silently leaves out the blocks beyond the lagging head, as the worst nodes do.
func (l *laggingNode) rewriteLogs(ctx context.Context, call *Call) *Reply {
	var query map[string]json.RawMessage
	if json.Unmarshal(call.Params[0], &query) != nil {
		return nil
	}
	switch {
	case query["blockHash"] != nil && l.lacksBlock(ctx, query["blockHash"]), l.beyond(query["fromBlock"]):
		return Answer([]struct{}{})
	case l.beyond(query["toBlock"]):
		query["toBlock"] = encode(l.height)
		call.Params = []json.RawMessage{encode(query)}
	}
	return nil
}

func (l *laggingNode) beyond(param json.RawMessage) bool {
	var number hexutil.Uint64
	return json.Unmarshal(param, &number) == nil && number > l.height
}

func (l *laggingNode) lacksBlock(ctx context.Context, hash json.RawMessage) bool {
	return ask[struct{ Number hexutil.Uint64 }](ctx, l.proxy, "eth_getBlockByHash", hash, encode(false)).Number > l.height
}

// ask makes a call of the proxy's own, which is not counted. Any failure gives the zero value.
func ask[T any](ctx context.Context, p *Proxy, method string, params ...json.RawMessage) T {
	var reply struct{ Result T }
	call := Call{Version: "2.0", ID: encode(1), Method: method, Params: append([]json.RawMessage{}, params...)}
	_ = json.Unmarshal(p.post(ctx, encode(call)).body, &reply)
	return reply.Result
}

package proxy

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common/hexutil"
)

// object is a JSON object whose other fields must pass unchanged.
type object map[string]json.RawMessage

// quantity reads a number in hex. It reports false for anything else, such as a tag.
func quantity(raw json.RawMessage) (uint64, bool) {
	var n hexutil.Uint64
	err := json.Unmarshal(raw, &n)
	return uint64(n), err == nil && !bytes.Equal(raw, []byte("null"))
}

func prunedAt(block uint64) *Reply { return Refuse(-32000, fmt.Sprintf("height %d is pruned", block)) }

// refuseHistory turns away a call that names blocks which the node would not serve.
func (o Options) refuseHistory(call Call) *Reply {
	if at, ok := blockParam[call.Method]; ok && at < len(call.Params) && call.Method != "eth_getBlockByNumber" {
		if block, ok := quantity(call.Params[at]); ok && block < max(o.StateFrom, o.PrunedBefore) {
			return Refuse(-32000, "missing trie node")
		}
	}
	var query object
	if call.Method != "eth_getLogs" || len(call.Params) == 0 || json.Unmarshal(call.Params[0], &query) != nil {
		return nil
	}
	from, hasFrom := quantity(query["fromBlock"])
	to, hasTo := quantity(query["toBlock"])
	switch {
	case hasFrom && hasTo && o.LogRangeCap > 0 && to >= from+o.LogRangeCap:
		return Refuse(-32000, fmt.Sprintf("block range too large (%d), maximum allowed is %d blocks", to-from+1, o.LogRangeCap))
	case hasFrom && from < o.PrunedBefore && !o.PruneSilently:
		return prunedAt(from)
	}
	return nil
}

func (o Options) editsHistory() bool {
	return o.HideLogs != nil || o.RestartLogIndex || o.PrunedBefore > 0
}

// editHistory changes the node's replies to those of a node with gaps in its history.
func (o Options) editHistory(calls []Call, replies []*Reply) {
	if !o.editsHistory() {
		return
	}
	methods := make(map[string]string, len(calls))
	for _, call := range calls {
		methods[string(call.ID)] = call.Method
	}
	for _, reply := range replies {
		method := methods[string(reply.ID)]
		objects, isList, err := parse[object](reply.Result)
		if err != nil || len(objects) == 0 || objects[0] == nil {
			continue
		}
		switch method {
		case "eth_getLogs":
			reply.Result = encode(o.editLogs(slices.DeleteFunc(objects, o.hides)))
		case "eth_getTransactionReceipt", "eth_getBlockReceipts":
			for _, receipt := range objects {
				logs, _, _ := parse[object](receipt["logs"])
				receipt["logs"] = encode(o.editLogs(logs))
			}
			reply.Result = format(objects, isList)
			o.prune(reply, objects[0]["blockNumber"])
		case "eth_getTransactionByHash":
			o.prune(reply, objects[0]["blockNumber"])
		case "eth_getBlockByNumber", "eth_getBlockByHash":
			o.prune(reply, objects[0]["number"])
		}
	}
}

func (o Options) hides(log object) bool {
	block, _ := quantity(log["blockNumber"])
	return block < o.PrunedBefore || o.HideLogs != nil && o.HideLogs(block)
}

func (o Options) editLogs(logs []object) []object {
	if o.RestartLogIndex {
		next := map[string]hexutil.Uint64{}
		for _, log := range logs {
			tx := string(log["transactionHash"])
			log["logIndex"] = encode(next[tx])
			next[tx]++
		}
	}
	return logs
}

// prune withholds a reply about a pruned block. The first block stays, since it is what identifies a chain.
func (o Options) prune(reply *Reply, number json.RawMessage) {
	switch block, ok := quantity(number); {
	case !ok || block == 0 || block >= o.PrunedBefore:
	case o.PruneSilently:
		reply.Result = encode(nil)
	default:
		reply.Result, reply.Error = nil, prunedAt(block).Error
	}
}

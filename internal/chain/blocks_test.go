package chain_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"math/big"
	"sync/atomic"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

// history is five blocks: a deployment, a mint, a plain transfer, an empty block and a mint.
func history(t *testing.T) (*rig.Node, chain.Filter) {
	t.Helper()
	node := rig.Anvil(t)
	token := node.DeployToken(t, 18, someone, big.NewInt(1))
	node.Fund(t, someone, big.NewInt(1))
	node.RPC(t, nil, "anvil_mine", 1)
	node.Mint(t, token, someone, big.NewInt(2))
	return node, chain.Filter{Addresses: []common.Address{token}}
}

func TestBlocksReturnsOnlyWhatIsCertain(t *testing.T) {
	t.Parallel()
	node, filter := history(t)
	logs := func(byNumber, byHash *proxy.Reply) proxy.Options {
		return proxy.Options{Intercept: func(call proxy.Call) *proxy.Reply {
			switch {
			case call.Method != "eth_getLogs":
				return nil
			case bytes.Contains(call.Params[0], []byte("blockHash")):
				return byHash
			}
			return byNumber
		}}
	}
	none := proxy.Answer([]int{})
	orphaned := proxy.Answer([]map[string]any{{"blockHash": common.Hash{1}, "data": "0x09"}})
	unknownHash := answering("eth_getBlockByHash", proxy.Answer(nil))
	for name, c := range map[string]struct {
		options proxy.Options
		blocks  int
	}{
		"an honest node":                {proxy.Options{}, 4},
		"no logs by number":             {logs(none, nil), 4},
		"logs of another block":         {logs(orphaned, nil), 4},
		"a refusal by number":           {logs(proxy.Refuse(-32000, "no"), nil), 4},
		"another block's logs by hash":  {logs(nil, orphaned), 1},
		"a node that lacks the hash":    {logs(nil, proxy.Refuse(-32000, "unknown block")), 1},
		"no logs for a hash it lacks":   {unknownHash, 1},
		"a node that lags all the time": {proxy.Options{Lag: 1}, 2},
	} {
		head, blocks, err := dial(t, node.Proxy(t, c.options).URL).Blocks(t.Context(), 2, 7, filter)
		if err != nil || len(blocks) != c.blocks || head.Number < blocks[len(blocks)-1].Number {
			t.Errorf("%s: head %d, %d blocks, error %v; want %d blocks", name, head.Number, len(blocks), err, c.blocks)
			continue
		}
		for i, block := range blocks {
			minted := byte(0)
			for _, log := range block.Logs {
				minted += log.Data[len(log.Data)-1]
			}
			if block.Number != uint64(2+i) || minted != []byte{1, 0, 0, 2}[i] {
				t.Errorf("%s: block %d is %+v", name, 2+i, block)
			}
		}
	}
}

func TestPollingPastTheHeadIsNotRetried(t *testing.T) {
	t.Parallel()
	node, filter := history(t)
	for _, words := range []string{"block range extends beyond current head block", "6 is after latest available block", "new words"} {
		p := node.Proxy(t, answering("eth_getLogs", proxy.Refuse(-32000, words)))
		client := dial(t, p.URL)
		head, blocks, err := client.Blocks(t.Context(), 6, 2, filter)
		if head.Number != 5 || len(blocks) > 0 || err != nil || client.Health()[0].Failures > 0 {
			t.Errorf("%q: head %d, %d blocks, error %v, %+v", words, head.Number, len(blocks), err, client.Health())
		}
	}
}

func TestPrunedHistoryIsNamed(t *testing.T) {
	t.Parallel()
	node, filter := history(t)
	client := dial(t, node.Proxy(t, answering("eth_getLogs", proxy.Refuse(-32000, "height 2 is pruned"))).URL)
	_, _, blocksErr := client.Blocks(t.Context(), 2, 1, filter)
	_, logsErr := client.Logs(t.Context(), 1, 5, filter)
	if !errors.Is(blocksErr, chain.ErrPruned) || !errors.Is(logsErr, chain.ErrPruned) {
		t.Errorf("got %v and %v", blocksErr, logsErr)
	}
}

func TestLogsLearnsTheRangeCap(t *testing.T) {
	t.Parallel()
	node, filter := history(t)
	for _, words := range []string{"query exceeds max block range 2", "query returned more than 10000 results"} {
		client := dial(t, node.Proxy(t, proxy.Options{Intercept: func(call proxy.Call) *proxy.Reply {
			var query struct{ FromBlock, ToBlock hexutil.Uint64 }
			if call.Method == "eth_getLogs" && json.Unmarshal(call.Params[0], &query) == nil && query.ToBlock-query.FromBlock >= 2 {
				return proxy.Refuse(-32005, words)
			}
			return nil
		}}).URL)
		logs, err := client.Logs(t.Context(), 0, 5, filter)
		if err != nil || len(logs) != 2 || logs[0].Block != 2 || logs[1].Block != 5 {
			t.Errorf("%q: got %+v, %v", words, logs, err)
		}
	}
}

func TestAHeaderIsReadAndNeverRecomputed(t *testing.T) {
	t.Parallel()
	hash := common.Hash{0x5e, 0x1}
	p := rig.Anvil(t).Proxy(t, answering("eth_getBlockByNumber", proxy.Answer(map[string]any{
		"number": "0x9", "hash": hash, "gasLimit": "0xbebc20", "l1BlockNumber": "0x1", "nonce": nil, "logsBloom": "0x",
	})))
	client := dial(t, p.URL)
	if head := client.Info().Head; head.Hash != hash || head.Number != 9 || head.BaseFee.Sign() != 0 {
		t.Errorf("got %+v", head)
	}
	p.Set(proxy.Options{})
	if _, err := client.Header(t.Context(), 99); !errors.Is(err, chain.ErrNotFound) {
		t.Errorf("a block beyond the head gave %v", err)
	}
}

func TestReceipts(t *testing.T) {
	t.Parallel()
	p := rig.Anvil(t).Proxy(t, proxy.Options{})
	client := dial(t, p.URL)
	receipt := func(extra ...string) *proxy.Reply {
		fields := map[string]string{"status": "0x1", "blockHash": common.Hash{1}.Hex(), "gasUsed": "0x64", "effectiveGasPrice": "0x2"}
		for i := 0; i < len(extra); i += 2 {
			fields[extra[i]] = extra[i+1]
		}
		return proxy.Answer(fields)
	}
	const notFound = -1
	for name, c := range map[string]struct {
		reply *proxy.Reply
		fee   int64
	}{
		"plain":      {receipt("type", "0x6a"), 200},
		"Isthmus":    {receipt("l1Fee", "0x3e8", "operatorFeeScalar", "0x7530", "operatorFeeConstant", "0x5"), 200 + 1000 + 3 + 5},
		"Jovian":     {receipt("operatorFeeScalar", "0x2", "daFootprintGasScalar", "0x190"), 200 + 20_000},
		"flashblock": {receipt("blockHash", common.Hash{}.Hex()), notFound},
		"null":       {proxy.Answer(nil), notFound},
		"indexing":   {proxy.Refuse(-32000, "transaction indexing is in progress"), notFound},
	} {
		p.Set(answering("eth_getTransactionReceipt", c.reply))
		got, err := client.Receipt(t.Context(), common.Hash{2})
		if c.fee == notFound && !errors.Is(err, chain.ErrNotFound) || c.fee != notFound && (err != nil || got.Fee.Int64() != c.fee) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestLogsGrowTheirRangeUntilTheNodeRefuses(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	const blocks = 1_000_000
	for name, c := range map[string]struct {
		widest   hexutil.Uint64
		words    string
		messages int
	}{
		"no cap":            {blocks, "", 4},
		"a named cap":       {10_000, "query exceeds max block range 10000", 15},
		"an unusual reason": {20_000, "upgrade your plan", 12},
	} {
		var covered atomic.Uint64
		p := node.Proxy(t, proxy.Options{Intercept: func(call proxy.Call) *proxy.Reply {
			var query struct{ FromBlock, ToBlock hexutil.Uint64 }
			if call.Method != "eth_getLogs" || json.Unmarshal(call.Params[0], &query) != nil {
				return nil
			}
			if query.ToBlock-query.FromBlock >= c.widest {
				return proxy.Refuse(-32000, c.words)
			}
			covered.Add(uint64(query.ToBlock - query.FromBlock + 1))
			return proxy.Answer([]int{})
		}})
		client := dial(t, p.URL)
		p.ResetCounts()
		// A slow answer is asked for again, so the counts are not exact.
		if _, err := client.Logs(t.Context(), 1, blocks, chain.Filter{}); err != nil || covered.Load() < blocks || p.Counts().Messages > 2*c.messages {
			t.Errorf("%s: %d blocks in %d messages; error %v", name, covered.Load(), p.Counts().Messages, err)
		}
	}
}

func TestLogsAreInTheOrderOfTheirTransactions(t *testing.T) {
	t.Parallel()
	node, block, first, second := rig.Anvil(t), common.Hash{0xb}, common.Hash{2}, common.Hash{1}
	for name, positions := range map[string][2]hexutil.Uint64{"true": {0, 1}, "absent": {0, 0}, "false": {1, 0}} {
		log := func(tx common.Hash, position, index hexutil.Uint64, mark string) map[string]any {
			return map[string]any{"blockHash": block, "transactionHash": tx, "transactionIndex": position, "logIndex": index, "data": hexutil.Bytes(mark)}
		}
		client := dial(t, node.Proxy(t, proxy.Options{Intercept: func(call proxy.Call) *proxy.Reply {
			switch {
			case call.Method == "eth_getLogs":
				return proxy.Answer([]any{log(second, positions[1], 0, "c"), log(first, positions[0], 1, "b"), log(second, positions[1], 1, "d"), log(first, positions[0], 0, "a")})
			case call.Method == "eth_getBlockByNumber" && string(call.Params[0]) == `"0x9"`:
				return proxy.Answer(map[string]any{"number": "0x9", "hash": block, "transactions": []common.Hash{first, second}})
			}
			return nil
		}}).URL)
		_, blocks, err := client.Blocks(t.Context(), 9, 1, chain.Filter{})
		check(t, err)
		var marks []byte
		for _, log := range blocks[0].Logs {
			marks = append(marks, log.Data...)
		}
		if string(marks) != "abcd" {
			t.Errorf("with positions that are %s, the order is %s", name, marks)
		}
	}
}

func TestStateThatWasDroppedIsNotWaitedFor(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t, "--prune-history", "8")
	node.RPC(t, nil, "anvil_mine", 300)
	if _, err := dial(t, node.URL).Call(t.Context(), chain.Message{To: someone}, 5); !errors.Is(err, chain.ErrPruned) {
		t.Errorf("got %v", err)
	}
}

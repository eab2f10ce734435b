package chain_test

import (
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

func TestHeadersAreAnUnbrokenRun(t *testing.T) {
	t.Parallel()
	node, _ := history(t)
	missingThird := proxy.Options{Intercept: func(call proxy.Call) *proxy.Reply {
		if call.Method == "eth_getBlockByNumber" && string(call.Params[0]) == `"0x3"` {
			return proxy.Answer(nil)
		}
		return nil
	}}
	for name, c := range map[string]struct {
		options     proxy.Options
		from        uint64
		count, want int
	}{
		"past the head":                 {proxy.Options{}, 2, 7, 4},
		"the head comes next":           {proxy.Options{}, 2, 3, 4},
		"the head alone":                {proxy.Options{}, 5, 0, 1},
		"the head is further on":        {proxy.Options{}, 2, 1, 1},
		"nothing new":                   {proxy.Options{}, 6, 2, 0},
		"a block is missing":            {missingThird, 2, 7, 1},
		"a node that lags all the time": {proxy.Options{Lag: 1}, 2, 7, 2},
	} {
		client := dial(t, node.Proxy(t, c.options).URL)
		head, run, err := client.Headers(t.Context(), c.from, c.count)
		if err != nil || len(run) != c.want || client.Health()[0].Failures > 0 {
			t.Errorf("%s: %d blocks, error %v, %+v; want %d blocks", name, len(run), err, client.Health(), c.want)
		}
		for i, block := range run {
			if block.Number != c.from+uint64(i) || block.Number > head.Number {
				t.Errorf("%s: at %d is block %d, under head %d", name, i, block.Number, head.Number)
			}
		}
	}
}

func TestLogsInABlockAreCertain(t *testing.T) {
	t.Parallel()
	node, filter := history(t)
	orphaned := proxy.Answer([]map[string]any{{"blockHash": common.Hash{1}, "data": "0x09"}})
	const mint, plainTransfer = 5, 3
	for name, c := range map[string]struct {
		options proxy.Options
		block   chain.At
		logs    int
		err     error
	}{
		"a mint":                      {proxy.Options{}, mint, 1, nil},
		"no logs":                     {proxy.Options{}, plainTransfer, 0, nil},
		"another block's logs":        {answering("eth_getLogs", orphaned), mint, 0, chain.ErrNotFound},
		"a node that lacks the hash":  {answering("eth_getLogs", proxy.Refuse(-32000, "unknown block")), mint, 0, chain.ErrNotFound},
		"no logs for a hash it lacks": {answering("eth_getBlockByHash", proxy.Answer(nil)), plainTransfer, 0, chain.ErrNotFound},
		"a node that has pruned it":   {answering("eth_getLogs", proxy.Refuse(-32000, "height 5 is pruned")), mint, 0, chain.ErrPruned},
	} {
		p := node.Proxy(t, proxy.Options{})
		client := dial(t, p.URL)
		block, err := client.Header(t.Context(), c.block)
		check(t, err)
		p.Set(c.options)
		if logs, err := client.LogsIn(t.Context(), block, filter); len(logs) != c.logs || !errors.Is(err, c.err) {
			t.Errorf("%s: %d logs, error %v", name, len(logs), err)
		}
	}
}

func TestABloomRulesOutOnlyWhatIsAbsent(t *testing.T) {
	t.Parallel()
	node, _ := history(t)
	client, minted, other := dial(t, node.URL), common.BytesToHash(someone[:]), common.Hash{31: 7}
	mint, err := client.Header(t.Context(), 5)
	check(t, err)
	plain, err := client.Header(t.Context(), 3)
	check(t, err)
	if !mint.MayHaveTopic(minted) || mint.MayHaveTopic(other) || !plain.MayHaveTopic(other) {
		t.Errorf("got %t, %t and %t", mint.MayHaveTopic(minted), mint.MayHaveTopic(other), plain.MayHaveTopic(other))
	}
}

func TestPeekingPastTheHeadIsNotRetried(t *testing.T) {
	t.Parallel()
	node, filter := history(t)
	for _, words := range []string{"block range extends beyond current head block", "6 is after latest available block"} {
		p := node.Proxy(t, proxy.Options{})
		client := dial(t, p.URL)
		p.Set(answering("eth_getLogs", proxy.Refuse(-32000, words)))
		p.ResetCounts()
		if logs := client.PeekLogs(t.Context(), 6, filter); len(logs) > 0 || p.Counts().ByMethod["eth_getLogs"] != 1 || client.Health()[0].Failures > 0 {
			t.Errorf("%q: %d logs, %+v, %+v", words, len(logs), p.Counts(), client.Health())
		}
	}
}

func TestPrunedHistoryIsNamed(t *testing.T) {
	t.Parallel()
	node, filter := history(t)
	client := dial(t, node.Proxy(t, answering("eth_getLogs", proxy.Refuse(-32000, "height 2 is pruned"))).URL)
	if _, err := client.Logs(t.Context(), 1, 5, filter); !errors.Is(err, chain.ErrPruned) {
		t.Errorf("got %v", err)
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
		header, err := client.Header(t.Context(), 9)
		check(t, err)
		logs, err := client.LogsIn(t.Context(), header, chain.Filter{})
		check(t, err)
		var marks []byte
		for _, log := range logs {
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

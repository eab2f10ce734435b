package proxy_test

import (
	"context"
	"math/big"
	"slices"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/rpc"

	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

func connect(t *testing.T, url string) *rpc.Client {
	t.Helper()
	client, err := rpc.Dial(url)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return client
}

func TestDelaysAndCountsOnBothTransports(t *testing.T) {
	t.Parallel()
	const roundTrip = 50 * time.Millisecond
	p := rig.Anvil(t).Proxy(t, proxy.Options{RoundTrip: roundTrip})
	for _, url := range []string{p.URL, p.WebSocketURL} {
		client, chainID, began := connect(t, url), "", time.Now()
		err := client.BatchCall([]rpc.BatchElem{
			{Method: "eth_chainId", Result: &chainID},
			{Method: "eth_getBalance", Args: []any{common.Address{}, "pending"}, Result: new(string)},
		})
		if took := time.Since(began); err != nil || chainID != "0x530" || took < roundTrip {
			t.Errorf("%s gave %q and %v after %s", url, chainID, err, took)
		}
	}
	if c := p.Counts(); c.Messages != 2 || c.Calls != 4 || c.Pending != 2 || c.ByMethod["eth_chainId"] != 2 {
		t.Errorf("counted %+v", c)
	}
}

func TestFaultsChangeAnswers(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	node.RPC(t, nil, "anvil_mine", 4)
	payee := common.Address{1, 2}
	paid := node.Transact(t, &payee, big.NewInt(9), nil).TxHash
	for name, c := range map[string]struct {
		options proxy.Options
		method  string
		params  []any
		want    any // nil is null, and false an error
	}{
		"a swallowed send":   {proxy.Options{SwallowSends: 1}, "eth_sendRawTransaction", []any{"0x01"}, hexutil.Encode(crypto.Keccak256([]byte{1}))},
		"a null receipt":     {proxy.Options{NullReceipts: 1}, "eth_getTransactionReceipt", []any{paid}, nil},
		"a hidden node":      {proxy.Options{HideDevelopment: true}, "anvil_metadata", nil, false},
		"a throttled call":   {proxy.Options{Throttle: 1}, "eth_chainId", nil, false},
		"a lagging head":     {proxy.Options{Lag: 1}, "eth_blockNumber", nil, "0x3"},
		"a lagging receipt":  {proxy.Options{Lag: 1}, "eth_getTransactionReceipt", []any{paid}, nil},
		"a lagging balance":  {proxy.Options{Lag: 1}, "eth_getBalance", []any{payee, "latest"}, "0x0"},
		"state it lacks":     {proxy.Options{Lag: 1}, "eth_getBalance", []any{payee, "0x5"}, false},
		"an honest baseline": {proxy.Options{}, "eth_getBalance", []any{payee, "0x5"}, "0x9"},
	} {
		var got any
		if err := connect(t, node.Proxy(t, c.options).URL).Call(&got, c.method, c.params...); err != nil {
			got = false
		}
		if got != c.want {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestALostReplyStillReachesTheNode(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	client := connect(t, node.Proxy(t, proxy.Options{LoseReplies: 1}).URL)
	ctx, cancel := context.WithCancel(t.Context())
	answer := make(chan error)
	go func() { answer <- client.CallContext(ctx, nil, "anvil_setNonce", common.Address{1, 2}, "0x7") }()
	rig.Eventually(t, "the call to take effect", func() bool { return node.Nonce(t, common.Address{1, 2}) == 7 })
	if cancel(); <-answer == nil {
		t.Error("the reply arrived")
	}
}

func TestASeedRepeatsItsFaults(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	throttled := func(seed uint64) (pattern []bool) {
		client := connect(t, node.Proxy(t, proxy.Options{Seed: seed, Throttle: 0.5}).URL)
		for range 32 {
			pattern = append(pattern, client.Call(nil, "eth_chainId") != nil)
		}
		return pattern
	}
	if first := throttled(1); !slices.Equal(first, throttled(1)) || slices.Equal(first, throttled(2)) {
		t.Errorf("seed 1 gave %v", first)
	}
}

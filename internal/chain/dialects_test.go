package chain_test

import (
	"bytes"
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

func TestEachWordingOfARevertGivesItsData(t *testing.T) {
	t.Parallel()
	p := rig.Anvil(t).Proxy(t, proxy.Options{})
	client := dial(t, p.URL)
	for refusal, want := range map[string][]byte{
		`{"code":-32015,"message":"VM execution error.","data":"Reverted 0xbeef"}`:                       {0xbe, 0xef},
		`{"code":-32015,"message":"VM execution error","data":"Out of gas"}`:                             nil,
		`{"code":-32603,"message":"Error: Transaction reverted","data":{"message":"x","data":"0xbeef"}}`: {0xbe, 0xef},
	} {
		p.Set(answering("eth_call", &proxy.Reply{Error: []byte(refusal)}))
		_, err := client.Call(t.Context(), chain.Message{To: someone}, chain.Latest)
		if got := wantError[*chain.RevertError](t, err).Data; !bytes.Equal(got, want) {
			t.Errorf("%s gave %x", refusal, got)
		}
	}
}

func TestNumbersMayHaveLeadingZeros(t *testing.T) {
	t.Parallel()
	client := dial(t, rig.Anvil(t).Proxy(t, proxy.Options{Intercept: func(call proxy.Call) *proxy.Reply {
		return map[string]*proxy.Reply{
			"eth_getBalance": proxy.Answer(common.Hash{31: 77}), "eth_getTransactionCount": proxy.Answer("0x05"),
			"eth_chainId": proxy.Answer("0x0530"), "eth_gasPrice": proxy.Answer(9),
		}[call.Method]
	}}).URL)
	wallets, err := client.Wallets(t.Context(), []common.Address{someone}, chain.Latest)
	check(t, err)
	if info := client.Info(); wallets[0].Balance.Int64() != 77 || wallets[0].Nonce != 5 || info.ChainID != 1328 || info.Fees.GasPrice.Int64() != 9 {
		t.Errorf("got %+v and %+v", wallets, info)
	}
}

func TestAReplyThatIsNotUnderstoodFailsOver(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	verify := walletChecker(t, node)
	for _, reply := range []*proxy.Reply{
		proxy.Answer("plenty"), proxy.Answer(nil), proxy.Refuse(-32000, "the hamster is tired"), proxy.Refuse(-32601, "method not found"),
	} {
		verify(dial(t, node.Proxy(t, answering("eth_getBalance", reply)).URL, node.URL))
	}
}

func TestAnEndpointOutOfCreditFailsOver(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	verify := walletChecker(t, node)
	raw, _ := transfer(t, node, fundedKey(t, node), 0)
	var broke atomic.Bool
	first := gateway(t, node.Proxy(t, proxy.Options{}), func(w http.ResponseWriter, _ *http.Request) bool {
		if !broke.Load() {
			return false
		}
		w.WriteHeader(http.StatusPaymentRequired)
		fmt.Fprint(w, `{"jsonrpc":"2.0","id":1,"error":{"code":-32000,"message":"Payment Required"}}`)
		return true
	})
	reader, sender := dial(t, first, node.URL), dial(t, first, node.URL)
	broke.Store(true)
	verify(reader)
	check(t, sender.Send(t.Context(), raw))
	verify(dial(t, first, node.URL))
}

func TestABatchThatFailsWholeIsHalvedWhateverTheError(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	verify := walletChecker(t, node)
	for _, status := range []int{http.StatusBadGateway, http.StatusTooManyRequests, 0} {
		var strict atomic.Bool
		client := dial(t, gateway(t, node.Proxy(t, proxy.Options{}), func(w http.ResponseWriter, r *http.Request) bool {
			if !strict.Load() || r.ContentLength < 3000 {
				return false
			}
			if status == 0 {
				panic(http.ErrAbortHandler)
			}
			w.WriteHeader(status)
			return true
		}))
		strict.Store(true)
		verify(client)
	}
}

func TestASpellOfRefusingEverythingTeachesNoLimit(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	verify := walletChecker(t, node)
	var refusals atomic.Int32
	p := node.Proxy(t, proxy.Options{})
	client := dial(t, gateway(t, p, func(w http.ResponseWriter, _ *http.Request) bool {
		if refusals.Add(-1) < 0 {
			return false
		}
		w.WriteHeader(http.StatusRequestEntityTooLarge)
		return true
	}))
	before := client.Limits()
	refusals.Store(6)
	_, err := client.Call(t.Context(), chain.Message{To: someone, Data: make([]byte, 100_000)}, chain.Latest)
	check(t, err)
	p.ResetCounts()
	verify(client)
	// On a loaded machine a batch may be asked twice.
	if counts := p.Counts(); counts.Calls < 40*counts.Messages || client.Limits().CallBytes != before.CallBytes {
		t.Errorf("then it took %+v, under %+v", counts, client.Limits())
	}
}

func TestLogsAreCheckedWithoutARequest(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	good, bad := node.Proxy(t, proxy.Options{}), node.Proxy(t, answering("eth_getLogs", proxy.Refuse(-32005, "limit exceeded")))
	client := dial(t, good.URL)
	good.Set(answering("eth_getLogs", proxy.Refuse(-32601, "it was asked again")))
	check(t, client.CheckLogs(t.Context()))
	_ = wantError[*chain.NoLogsError](t, dial(t, bad.URL).CheckLogs(t.Context()))
	check(t, dial(t, bad.URL, node.URL).CheckLogs(t.Context()))
}

func TestAutobahnsBlocksFollowOneAnotherAndItsPrecompilesHaveCode(t *testing.T) {
	t.Parallel()
	d, err := devnet.Start(devnet.Options{Profile: devnet.Sei, BlockTime: 20 * time.Millisecond})
	check(t, err)
	t.Cleanup(func() { check(t, d.Close()) })
	client := dial(t, d.URL)
	rig.Eventually(t, "a run of three blocks", func() bool {
		_, run, err := client.Headers(t.Context(), 1, 3)
		check(t, err)
		return len(run) >= 3 && run[2].Parent == common.Hash{}
	})
	codes, err := client.Code(t.Context(), []common.Address{devnet.SeiBank, someone}, chain.Latest)
	if err != nil || len(codes[0]) != 1 || len(codes[1]) != 0 {
		t.Errorf("got %x, %v", codes, err)
	}
}

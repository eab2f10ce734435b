package chain_test

import (
	"bytes"
	"fmt"
	"io"
	"log/slog"
	"math/big"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

func TestDialAsksEverythingInOneBatch(t *testing.T) {
	t.Parallel()
	p := rig.Anvil(t).Proxy(t, proxy.Options{Reorder: true})
	dial(t, p.URL)
	// On a loaded machine the batch may be asked twice, but no other message may follow it.
	counts := p.Counts()
	if counts.Messages != counts.ByMethod["eth_chainId"] || counts.Pending > 0 {
		t.Errorf("dialling took %+v", counts)
	}
}

func TestDialRecognisesEachKindOfChain(t *testing.T) {
	t.Parallel()
	anvil := func(chainID string, options proxy.Options) func(*testing.T) string {
		return func(t *testing.T) string {
			return rig.Anvil(t, "--chain-id", chainID, "--gas-limit", "20000000").Proxy(t, options).URL
		}
	}
	profile := func(profile devnet.Profile) func(*testing.T) string {
		return func(t *testing.T) string {
			d, err := devnet.Start(devnet.Options{Profile: profile})
			check(t, err)
			t.Cleanup(func() { check(t, d.Close()) })
			return d.WebSocketURL
		}
	}
	type facts struct {
		development, reorganises, packsByLimit, feeCapped bool
		confirmations, txGas, txBytes, blockBytes         uint64
	}
	hidden := proxy.Options{HideDevelopment: true}
	for name, c := range map[string]struct {
		start func(*testing.T) string
		want  facts
	}{
		"Anvil with Sei's id": {anvil("1328", proxy.Options{}), facts{true, false, false, false, 1, 20e6, 128 << 10, 0}},
		"Sei":                 {anvil("1329", hidden), facts{false, false, true, false, 1, 20e6, 1 << 20, 0}},
		"Arctic-1":            {anvil("713715", hidden), facts{false, false, true, false, 1, 20e6, 1 << 20, 0}},
		"an unknown chain":    {anvil("77", hidden), facts{false, true, false, true, 3, params.MaxTxGas, 128 << 10, 0}},
		"the Sei devnet":      {profile(devnet.Sei), facts{true, false, true, false, 1, 12.5e6, 1 << 20, 0}},
		"the Nitro devnet":    {profile(devnet.Nitro), facts{true, false, false, false, 1, 32e6, 95_000, 95_000}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			client := dial(t, c.start(t))
			info, limits := client.Info(), client.Limits()
			got := facts{
				info.Development(), info.Reorganises, info.PacksByLimit, limits.TxFee != nil,
				info.Confirmations, limits.TxGas, limits.TxBytes, limits.BlockBytes,
			}
			if got != c.want {
				t.Errorf("got %+v, want %+v", got, c.want)
			}
			// geth silently lowers a call's gas to its cap.
			if name == "the Sei devnet" && limits.CallGas != 10e6 {
				t.Errorf("the simulation cap was measured as %d", limits.CallGas)
			}
		})
	}
}

func TestRollupFees(t *testing.T) {
	t.Parallel()
	words := func(values ...int64) *proxy.Reply {
		var data hexutil.Bytes
		for _, v := range values {
			data = append(data, common.BigToHash(big.NewInt(v)).Bytes()...)
		}
		return proxy.Answer(data)
	}
	node := rig.Anvil(t, "--chain-id", "77")
	for name, c := range map[string]struct {
		selectors         map[string]*proxy.Reply
		dataFee, operator int64
		inGas             bool
	}{
		"OP-stack": {map[string]*proxy.Reply{"0x49948e0e": words(2048*700 - 1), "0x275aedd2": words(3_000_000)}, 700, 3, false},
		"Nitro":    {map[string]*proxy.Reply{"0x612af178": words(7e6, 32e6, 32e6), "0x77d488a2": words(4096, 50, 9)}, 100, 0, true},
	} {
		client := dial(t, node.Proxy(t, proxy.Options{HideDevelopment: true, Intercept: func(call proxy.Call) *proxy.Reply {
			for selector, reply := range c.selectors {
				if call.Method == "eth_call" && bytes.Contains(call.Params[0], []byte(selector)) {
					return reply
				}
			}
			return nil
		}}).URL)
		fresh, err := client.Fees(t.Context())
		check(t, err)
		for _, fees := range []chain.Fees{client.Info().Fees, fresh} {
			if fees.DataFee.Int64() != c.dataFee || fees.OperatorFee.Int64() != c.operator || fees.DataFeeInGas != c.inGas {
				t.Errorf("%s: got %+v", name, fees)
			}
		}
		if info := client.Info(); info.Confirmations != 1 || !info.Reorganises {
			t.Errorf("%s: got %+v", name, info)
		}
	}
}

func TestOptionalMethodsMayBeMissing(t *testing.T) {
	t.Parallel()
	p := rig.Anvil(t).Proxy(t, proxy.Options{Intercept: func(call proxy.Call) *proxy.Reply {
		if call.Method == "eth_feeHistory" || call.Method == "eth_maxPriorityFeePerGas" || call.Method == "eth_call" {
			return proxy.Refuse(-32601, "no")
		}
		return nil
	}})
	client := dial(t, p.URL)
	fees, err := client.Fees(t.Context())
	check(t, err)
	if fees.Median.Cmp(fees.GasPrice) != 0 || fees.Tip.Sign() == 0 || client.Limits().CallGas != client.Limits().BlockGas {
		t.Errorf("got %+v and %+v", fees, client.Limits())
	}
}

func TestAThrottledProbeDoesNotMakeADevelopmentNodeLookReal(t *testing.T) {
	t.Parallel()
	p := rig.Anvil(t).Proxy(t, proxy.Options{})
	p.Set(proxy.Options{Intercept: func(call proxy.Call) *proxy.Reply {
		if strings.HasSuffix(call.Method, "_metadata") && p.Counts().Messages < 3 {
			return proxy.Refuse(-32007, "request limit reached")
		}
		return nil
	}})
	if !dial(t, p.URL).Info().Development() {
		t.Error("the node was taken for a real one")
	}
}

func TestDialWaitsForANodeThatIsOnlySlow(t *testing.T) {
	t.Parallel()
	// A fork is like this, while it fetches state from its parent.
	ready := time.Now().Add(3 * time.Second)
	dial(t, rig.Anvil(t).Proxy(t, proxy.Options{Intercept: func(call proxy.Call) *proxy.Reply {
		if call.Method == "eth_feeHistory" {
			time.Sleep(time.Until(ready))
		}
		return nil
	}}).URL)
}

func TestDialRefuses(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	node.Fund(t, someone, big.NewInt(1))
	try := func(chainID uint64, urls ...string) error {
		_, err := chain.Dial(t.Context(), chain.Options{URLs: urls, ChainID: chainID})
		return err
	}
	if wrong := wantError[*chain.WrongChainError](t, try(1, node.URL)); wrong.Got != 1328 || wrong.Want != 1 {
		t.Errorf("got %+v", wrong)
	}

	hidden := proxy.Options{HideDevelopment: true}
	parent, fork := node.Proxy(t, hidden), rig.Anvil(t, "--fork-url", node.URL)
	_ = wantError[*chain.MixedEndpointsError](t, try(1328, parent.URL, fork.URL))
	_ = wantError[*chain.MixedEndpointsError](t, try(1328, node.URL, fork.URL))
	namesake := rig.Anvil(t)
	namesake.Fund(t, someone, big.NewInt(2))
	_ = wantError[*chain.MixedEndpointsError](t, try(1328, parent.URL, namesake.Proxy(t, hidden).URL))

	silent := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	}))
	defer silent.Close()
	_ = wantError[*chain.UnreachableError](t, try(1328, silent.URL))
}

func TestCredentialsReachNoErrorOrLog(t *testing.T) {
	t.Parallel()
	elsewhere := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {
		t.Error("a redirect was followed")
	}))
	defer elsewhere.Close()
	var urls []string
	for _, status := range []int{200, 307, 400, 401, 404, 502} {
		for _, format := range []string{"%q", `{"error":{"code":-1,"message":%q}}`} {
			echo := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				user, password, _ := r.BasicAuth()
				w.Header().Set("Location", elsewhere.URL)
				w.WriteHeader(status)
				fmt.Fprintf(w, format, fmt.Sprintln(r.URL, r.URL.Path, r.URL.Query(), user, password, r.Header["Authorization"]))
			}))
			t.Cleanup(echo.Close)
			urls = append(urls, echo.URL, "ws"+strings.TrimPrefix(echo.URL, "http"))
		}
	}
	for _, url := range append(urls, "ftp://127.0.0.1", "http://[bad") {
		url = strings.Replace(url, "//", "//hushUser:hush%2FWord@", 1) + "/v2/hush%20Path?key=hush%2BQuery"
		var log bytes.Buffer
		logger := slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
		_, err := chain.Dial(t.Context(), chain.Options{URLs: []string{url}, Logger: logger, RetryFor: 1})
		if shown := fmt.Sprint(err, &log); err == nil || strings.Contains(shown, "hush") || strings.Contains(shown, "aHVzaF") {
			t.Errorf("%s gave %s", url, shown)
		}
	}
}

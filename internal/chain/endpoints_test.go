package chain_test

import (
	"errors"
	"fmt"
	"math/big"
	"net/http"
	"net/http/httptest"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
)

// walletChecker funds one of 21 addresses, and returns a function that checks that a client reads all
// their wallets correctly.
func walletChecker(t *testing.T, node *rig.Node) (verify func(*chain.Client)) {
	t.Helper()
	var addresses []common.Address
	for i := range int64(21) {
		addresses = append(addresses, common.BigToAddress(big.NewInt(1e9+i)))
	}
	at := node.Transact(t, &addresses[7], big.NewInt(77), nil).BlockNumber.Int64()
	return func(client *chain.Client) {
		wallets, err := client.Wallets(t.Context(), addresses, chain.At(at))
		if err != nil {
			t.Error(err)
		}
		for i, wallet := range wallets {
			if (wallet.Balance.Int64() == 77) != (i == 7) {
				t.Errorf("wallet %d has %d", i, wallet.Balance)
			}
		}
	}
}

func TestReadsSurviveEveryFaultAtOnce(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	verify := walletChecker(t, node)
	var group sync.WaitGroup
	for seed := range uint64(4) {
		p := node.Proxy(t, proxy.Options{})
		faults := proxy.Options{Seed: seed, LoseReplies: 0.15, Throttle: 0.1, Lag: 0.1, Reorder: true}
		url := p.WebSocketURL
		if seed%2 == 0 {
			url, faults.BatchCap = p.URL, 10
		}
		client := dial(t, url)
		p.Set(faults)
		group.Go(func() {
			for p.Counts().Faults < 4 && !t.Failed() {
				verify(client)
			}
		})
	}
	group.Wait()
}

func TestABatchCapOnASocketIsLearnedFromSilence(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	walletChecker(t, node)(dial(t, node.Proxy(t, proxy.Options{BatchCap: 10}).WebSocketURL))
}

// gateway passes each request to a proxy, unless refuse has answered it.
func gateway(t *testing.T, p *proxy.Proxy, refuse func(http.ResponseWriter, *http.Request) bool) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !refuse(w, r) {
			p.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func TestEachWayOfRefusingALongBatchIsLearned(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	verify := walletChecker(t, node)
	for _, c := range []struct {
		status int
		body   string
	}{
		{200, `{"id":null,"error":{"code":-32014,"message":"maximum 10 calls in 1 batch"}}`},
		{200, `{"id":null,"error":{"code":-32600,"message":"no"}}`},
		{413, "Request Entity Too Large"},
		{400, "no"},
	} {
		var refusals atomic.Int32
		client := dial(t, gateway(t, node.Proxy(t, proxy.Options{}), func(w http.ResponseWriter, r *http.Request) bool {
			if r.ContentLength < 1500 {
				return false
			}
			refusals.Add(1)
			w.WriteHeader(c.status)
			fmt.Fprint(w, c.body)
			return true
		}))
		verify(client)
		refusals.Store(0)
		if verify(client); refusals.Load() > 0 {
			t.Errorf("%v: the cap was not remembered", c)
		}
	}
}

func TestRetryAfterIsObeyed(t *testing.T) {
	t.Parallel()
	var refused atomic.Pointer[time.Time]
	dial(t, gateway(t, rig.Anvil(t).Proxy(t, proxy.Options{}), func(w http.ResponseWriter, _ *http.Request) bool {
		if now := time.Now(); refused.CompareAndSwap(nil, &now) {
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(http.StatusTooManyRequests)
			return true
		}
		return false
	}))
	if waited := time.Since(*refused.Load()); waited < time.Second {
		t.Errorf("asked again after %s", waited)
	}
}

func TestFailsOverAndComesBack(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	verify := walletChecker(t, node)
	first, second := node.Proxy(t, proxy.Options{}), node.Proxy(t, proxy.Options{})
	var down atomic.Bool
	client := dial(t, gateway(t, first, func(w http.ResponseWriter, _ *http.Request) bool {
		if !down.Load() {
			return false
		}
		w.WriteHeader(http.StatusBadGateway)
		return true
	}), second.WebSocketURL)

	down.Store(true)
	verify(client)
	if health := client.Health(); health[0].Healthy || !health[1].Healthy || second.Counts().ByMethod["eth_getBalance"] == 0 {
		t.Fatalf("after failing over: %+v", health)
	}
	down.Store(false)
	rig.Eventually(t, "the first endpoint's return", func() bool {
		verify(client)
		return client.Health()[0].Healthy
	})
}

func TestAnEndpointThatWasDownIsCheckedBeforeUse(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	raw, _ := transfer(t, node, fundedKey(t, node), 0)
	parent, fork := node.Proxy(t, proxy.Options{HideDevelopment: true}), rig.Anvil(t, "--fork-url", node.URL)
	parent.SetUpstream("")
	client := dial(t, parent.URL, fork.URL)
	parent.SetUpstream(node.URL)
	rig.Eventually(t, "the parent to be tried", func() bool {
		_ = client.Send(t.Context(), raw) // only where it goes matters
		return client.Health()[0].Failures > 1
	})
	if parent.Counts().ByMethod["eth_sendRawTransaction"] > 0 || fork.Balance(t, someone).Sign() == 0 {
		t.Error("a transaction for the fork went to its parent")
	}
}

func TestARestartedDevelopmentNodeIsNeverFollowed(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	raw, _ := transfer(t, node, fundedKey(t, node), 0)
	p := node.Proxy(t, proxy.Options{})
	client := dial(t, p.URL)
	p.SetUpstream(rig.Anvil(t).URL)
	_, _, err := client.Headers(t.Context(), 0, 1)
	_, later := client.Fees(t.Context())
	for _, err := range []error{err, later, client.Send(t.Context(), raw)} {
		if !errors.Is(err, chain.ErrChainChanged) {
			t.Errorf("got %v", err)
		}
	}
}

func TestAnEndpointWhoseHeadStandsStillIsLeft(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	node.RPC(t, nil, "anvil_mine", 5)
	client := dial(t, node.Proxy(t, proxy.Options{Lag: 1}).URL, node.URL)
	rig.Eventually(t, "the true head", func() bool {
		head, _, err := client.Headers(t.Context(), 0, 0)
		check(t, err)
		return head.Number == 5
	})
}

func TestResendsGoRoundTheEndpoints(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	raw, _ := transfer(t, node, fundedKey(t, node), 0)
	client := dial(t, node.Proxy(t, proxy.Options{SwallowSends: 1}).URL, node.URL)
	check(t, client.Send(t.Context(), raw))
	check(t, client.Send(t.Context(), raw))
	rig.Eventually(t, "the transfer", func() bool { return node.Balance(t, someone).Sign() > 0 })
}

func TestAReadGivesUpOnANodeThatHasGone(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	raw, _ := transfer(t, node, fundedKey(t, node), 0)
	p := node.Proxy(t, proxy.Options{})
	client, err := chain.Dial(t.Context(), chain.Options{URLs: []string{p.URL}, RetryFor: 100 * time.Millisecond})
	check(t, err)
	p.SetUpstream("")
	_, err = client.Header(t.Context(), chain.Latest)
	_ = wantError[*chain.UnreachableError](t, err)
	if failure := wantError[*chain.SendError](t, client.Send(t.Context(), raw)); failure.Answered || failure.Class != chain.Transient {
		t.Errorf("got %+v", failure)
	}
}

func TestDialsReadsAndSendsBehindARateLimit(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	verify, key := walletChecker(t, node), fundedKey(t, node)
	raws := make([][]byte, 12)
	for nonce := range raws {
		raws[nonce], _ = transfer(t, node, key, uint64(nonce))
	}
	client := dial(t, node.Proxy(t, proxy.Options{RateLimit: 10}).URL)
	verify(client)
	rig.Eventually(t, "every send to be taken", func() bool {
		failures := client.SendAll(t.Context(), raws)
		raws = slices.DeleteFunc(raws, func([]byte) bool {
			failure := failures[0]
			failures = failures[1:]
			return failure == nil
		})
		return len(raws) == 0
	})
}

package e2e

import (
	"encoding/hex"
	"encoding/json"
	"io"
	"math/big"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/crypto"
	collector "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	spans "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/protobuf/proto"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

func TestServeRefusesToStartUnsafely(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	tokenless := rig.Ready(t, node)
	user := tokenless.With("LANES_API_TOKEN=" + servertest.Token)
	start := func(u *rig.User, flags ...string) rig.Result {
		return u.Run(append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...)
	}
	start(tokenless).Want(2, "LANES_API_TOKEN is not set")
	start(user.With("LANES_API_TOKEN="+strings.Repeat("x", 31))).Want(2, "at least 32")
	// These runs have no token, so they could not go on to listen there even if this guard were
	// broken.
	start(tokenless, "--listen", "0.0.0.0:0").Want(2, "--behind-proxy")
	start(tokenless, "--listen", ":0").Want(2, "--behind-proxy")
	start(tokenless, "--listen", ":0", "--behind-proxy").Want(2, "LANES_API_TOKEN is not set")
	start(user, "--listen", "8550").Want(2, "a host and a port")
	start(user, "--tls-cert", "cert.pem").Want(2, "go together")
	start(user, "--tls-cert", "cert.pem", "--tls-key", "key.pem").Want(2, "cert.pem")
	start(user, "--max-waiting", "0").Want(2, "at least 1")
	start(user.With("LANES_POLICY_FILE=none.json")).Want(2, "LANES_POLICY_FILE")
	start(rig.NewUser(t, node).With("LANES_API_TOKEN="+servertest.Token)).Want(2, "lanes delegate")

	s := serve(t, user)
	s.statuses(200, postAndWait, s.hit(0), "succeeded")
	start(user).Want(2, "another lanes process")

	// When the node looks like a real chain it gets another journal, which knows nothing of that
	// call.
	live := user.Via(node.Proxy(t, proxy.Options{HideDevelopment: true}).URL)
	start(live, "--listen", strings.TrimPrefix(s.URL, "http://")).Want(2, "MAX_FEE_GWEI is not set")
	live = live.With("MAX_FEE_GWEI=50")
	start(live).Want(2, "--adopt")
	start(live).Want(2, "--adopt")
	start(live, "--adopt", "--listen", strings.TrimPrefix(s.URL, "http://")).Want(2, "choose another --listen")
	s.statuses(200, postAndWait, s.hit(1), "succeeded") // the running service has not been shut out
	s.stop()
	s.Service = servertest.Start(live, "--adopt")
	s.statuses(200, postAndWait, s.hit(2), "succeeded")
}

func TestServeStartsAfreshOnARewoundNode(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)))
	var snapshot string
	s.node.RPC(t, &snapshot, "evm_snapshot")
	s.statuses(200, postAndWait, s.hit(0), "succeeded")
	s.stop()
	s.node.RPC(t, nil, "evm_revert", snapshot)
	s.Service = servertest.Start(s.user)
	s.refuses(404, "GET /v1/calls/hit-0", "", "no call")
	s.statuses(200, postAndWait, s.hit(0), "succeeded")
	s.wantOnceEach(t, 1)
}

func TestServeExitsWhenTheNodeBecomesAnotherChain(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)))
	s.node.RPC(t, nil, "anvil_reset")
	s.Wait().Want(3, "no longer the chain")
}

func TestServeOverTLSWithJSONLogs(t *testing.T) {
	t.Parallel()
	user := rig.Ready(t, rig.Anvil(t))
	client := writeCertificate(t, user)
	s := serve(t, user, "--json", "--tls-cert", "cert.pem", "--tls-key", "key.pem")
	s.HTTP = client
	result := s.statuses(200, postAndWait, s.hit(0), "succeeded")[0]
	if _, err := s.Follow(t.Context(), "0", func(event servertest.Result) bool {
		wantEqual(t, "the event", event, result)
		return false
	}); err != nil {
		t.Fatal(err)
	}

	submit := []string{"submit", user.Write("hit.jsonl", s.hit(1)), "--server", s.URL}
	user.With("LANES_API_TOKEN="+servertest.Token).Run(submit...).Want(2, "certificate")
	user.With("LANES_API_TOKEN="+servertest.Token, "SSL_CERT_FILE=cert.pem").Run(submit...).Want(0)

	var logged servertest.Result
	if err := json.Unmarshal([]byte(s.Await(`(\{.*"call finished".*\})\n`)), &logged); err != nil {
		t.Fatal(err)
	}
	result.Output = "" // the log holds no return values
	wantEqual(t, "the log's record", logged, result)
	var report struct{ Role, Token string }
	s.stop().JSON(&report)
	wantEqual(t, "the report", report.Role+report.Token, "leader")
}

func TestServeTracesACallUnderItsRequest(t *testing.T) {
	t.Parallel()
	var mu sync.Mutex
	byName := map[string]*spans.Span{}
	mock := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		var export collector.ExportTraceServiceRequest
		body, _ := io.ReadAll(r.Body)
		if err := proto.Unmarshal(body, &export); err != nil || r.URL.Path != "/v1/traces" {
			t.Errorf("the collector got %s: %v", r.URL.Path, err)
		}
		mu.Lock()
		defer mu.Unlock()
		for _, resource := range export.GetResourceSpans() {
			for _, span := range resource.GetScopeSpans()[0].GetSpans() {
				byName[span.GetName()] = span
			}
		}
	}))
	defer mock.Close()
	const traceID = "4bf92f3577b34da6a3ce929d0e0e4736"
	user := rig.Ready(t, rig.Anvil(t)).With("OTEL_EXPORTER_OTLP_ENDPOINT=" + mock.URL)

	s := serve(t, user.With("OTEL_SDK_DISABLED=true"))
	s.Want(t, 404, "GET /v1/calls/untraced", "")
	s.stop()
	s.Service = servertest.Start(user)
	s.Want(t, 200, postAndWait, s.hit(0), "traceparent", "00-"+traceID+"-00f067aa0ba902b7-01")
	s.stop()

	mu.Lock()
	defer mu.Unlock()
	request, call := byName[postCalls], byName["call"]
	wantEqual(t, "spans", len(byName), 2)
	wantEqual(t, "the call's trace", hex.EncodeToString(call.GetTraceId()), traceID)
	wantEqual(t, "the call's parent", string(call.GetParentSpanId()), string(request.GetSpanId()))
	wantEqual(t, "the call's id", call.GetAttributes()[0].GetValue().GetStringValue(), "hit-0")
}

func TestServeTopsUpOnlyWhatWasSpent(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t, "--base-fee", "5000000000")
	// With no allowance for a bundle's overhead, relayer 0 is repaid less than it spends.
	user := rig.Ready(t, node, "RELAYER_COUNT=2", "RELAYER_FUNDING=5", "ENTRYPOINT_DEPOSIT=0.01")
	s := &serveFixture{hitCounter: newHitCounter(t, node), t: t, user: user}
	// The EntryPoint's charge for unused gas would make up the loss, so the calls get little to spare.
	hits := strings.ReplaceAll(s.hits(0, 100), "}\n", `,"gas":100000}`+"\n")
	user.With("RELAYER_COUNT=1", "PRE_VERIFICATION_GAS=1", "MAX_CALLS_PER_OP=1").Run("submit", user.Write("hits.jsonl", hits)).Want(0)
	node.RPC(t, nil, "anvil_setNextBlockBaseFeePerGas", "0x1")
	node.RPC(t, nil, "evm_mine")
	relayers, err := user.Mnemonic.Keys(0, 1)
	if err != nil {
		t.Fatal(err)
	}
	robbed := relayers[0].Address()
	lost := new(big.Int).Sub(rig.Coins(5), node.Balance(t, robbed))

	closed := user.With("LANES_POLICY_FILE=" + user.Write("policy.json", `{"allow":[]}`))
	emptyBothAndStart := func() {
		deposit := crypto.Keccak256Hash(common.LeftPadBytes(user.Account.Address().Bytes(), 32), make([]byte, 32))
		node.RPC(t, nil, "anvil_setStorageAt", contracts.EntryPointAddress, deposit, common.Hash{})
		node.RPC(t, nil, "anvil_setBalance", robbed, "0x0")
		s.Service = servertest.Start(closed)
		id := s.Await(`topping up id=(\w+) to=` + contracts.EntryPointAddress.Hex() + ` coins=0.01\n`)
		s.Await(`top-up finished id=` + id + ` status=succeeded`)
		s.awaitMetric("lanes_queue_calls", 0)
		s.refuses(404, "GET /v1/calls/"+id, "", "no call")
	}
	emptyBothAndStart()
	id := s.Await(`topping up id=(\w+) to=` + robbed.Hex())
	block, _ := new(big.Int).SetString(s.Await(`id=`+id+` status=succeeded .* block=(\d+)\n`), 10)
	if given, err := node.Eth.BalanceAt(t.Context(), robbed, block); err != nil || given.Cmp(lost) != 0 {
		t.Fatalf("the relayer lost %s on bundles, and was given %s (%v)", lost, given, err)
	}

	// When the relayer is emptied again it gets no top-up, although the deposit's top-up shows that
	// the service checked.
	s.stop()
	emptyBothAndStart()
	wantEqual(t, "the robbed relayer's balance", node.Balance(t, robbed).Sign(), 0)

	events := 0
	if _, err := s.Follow(t.Context(), "0", func(servertest.Result) bool {
		if events++; events == 1 {
			s.Signal(os.Interrupt) // the stream ends once it has had every outcome
		}
		return true
	}); err != nil {
		t.Fatal(err)
	}
	s.Wait().Want(0)
	wantEqual(t, "events, which leave out top-ups", events, 100)
}

package relay

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"math/big"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/journal/disk"
	"github.com/sei-lanes/lanes/internal/jsonrpc"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/signer"
)

var payee = common.Address{0x50}

// fixture is a devnet, a proxy in front of it, and the settings for a relay in front of the proxy.
type fixture struct {
	*rig.Node
	t       testing.TB
	wallets []*signer.Key
	proxy   *proxy.Proxy
	config  Config
}

func newFixture(t testing.TB, options devnet.Options) *fixture {
	d, err := devnet.Start(options)
	check(t, err)
	t.Cleanup(func() { check(t, d.Close()) })
	f := &fixture{Node: rig.Attach(t, d.URL, d.Account), t: t, wallets: d.Relayers}
	f.proxy = f.Proxy(t, proxy.Options{})
	client, err := chain.Dial(t.Context(), chain.Options{URLs: []string{f.proxy.URL}})
	check(t, err)
	t.Cleanup(client.Close)
	f.config = Config{Chain: client, FS: disk.OS{}, StateDir: t.TempDir(), Capacity: roomy, Confirmations: 1, Logger: slog.New(slog.DiscardHandler)}
	return f
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f *fixture) open() *Relay {
	r, err := Open(f.config)
	check(f.t, err)
	f.t.Cleanup(func() { _ = r.Close() }) // some tests have closed it already
	return r
}

// runUntil runs the relay until done.
func (f *fixture) runUntil(r *Relay, what string, done func() bool) {
	f.t.Helper()
	ctx, stop := context.WithCancel(f.t.Context())
	ended := make(chan error, 1)
	go func() { ended <- r.Run(ctx) }()
	rig.Eventually(f.t, what, done)
	stop()
	check(f.t, <-ended)
}

func (f *fixture) drain(r *Relay) {
	f.t.Helper()
	f.runUntil(r, "the relay to empty", func() bool { return r.Stats().Held == 0 })
}

func (f *fixture) pay(from *signer.Key, nonce uint64, wei int64, data ...byte) []byte {
	tx, err := signer.SignTx(f.t.Context(), from, f.ChainID, &types.DynamicFeeTx{
		Nonce: nonce, To: &payee, Value: big.NewInt(wei), Data: data, Gas: params.TxGas + 10*uint64(len(data)),
		GasTipCap: big.NewInt(params.GWei), GasFeeCap: big.NewInt(100 * params.GWei),
	})
	check(f.t, err)
	raw, err := tx.MarshalBinary()
	check(f.t, err)
	return raw
}

func (f *fixture) status(r *Relay, raw []byte) Status {
	status, err := r.Status(f.t.Context(), crypto.Keccak256Hash(raw))
	check(f.t, err)
	return status
}

func TestEverythingLandsThroughAFaultyEndpoint(t *testing.T) {
	t.Parallel()
	for _, profile := range []devnet.Profile{devnet.Sei, devnet.Nitro, devnet.Geth} {
		t.Run(string(profile), func(t *testing.T) {
			t.Parallel()
			options := devnet.Options{Profile: profile}
			if profile != devnet.Nitro {
				options.BlockTime = 100 * time.Millisecond
			}
			f := newFixture(t, options)
			var sends atomic.Int32
			f.proxy.Set(proxy.Options{BatchCap: 10, Reorder: true, Intercept: func(call proxy.Call) *proxy.Reply {
				if call.Transaction() == nil {
					return nil
				}
				return map[int32]*proxy.Reply{
					3: proxy.Refuse(-32000, "context deadline exceeded"), 9: proxy.Swallow(call), 30: proxy.Refuse(429, "slow down"),
				}[sends.Add(1)]
			}})
			r := f.open()
			const each = 30
			for nonce := range uint64(each) {
				for _, wallet := range f.wallets {
					check(t, r.Accept([][]byte{f.pay(wallet, each-1-nonce, 1)})[0])
				}
			}
			f.drain(r)
			if paid := f.Balance(t, payee).Int64(); paid != int64(each*len(f.wallets)) {
				t.Errorf("%d payments landed", paid)
			}
		})
	}
}

func TestAReplacementSurvivesARestart(t *testing.T) {
	t.Parallel()
	f := newFixture(t, devnet.Options{})
	r := f.open()
	first, second := f.pay(f.wallets[0], 0, 1), f.pay(f.wallets[0], 0, 20)
	check(t, errors.Join(r.Accept([][]byte{first, second, second})...))
	if _, err := Open(f.config); err == nil {
		t.Fatal("a second relay opened the same log")
	}
	check(t, r.Close())

	r = f.open()
	f.drain(r)
	old, replacement := f.status(r, first), f.status(r, second)
	if old.ReplacedBy != crypto.Keccak256Hash(second) || replacement.State != Landed || f.Balance(t, payee).Int64() != 20 {
		t.Errorf("the first is %+v, and the second %+v", old, replacement)
	}
	stale := f.pay(f.wallets[0], 0, 300)
	check(t, r.Accept([][]byte{stale})[0])
	if f.drain(r); f.status(r, stale).State != Superseded || f.status(r, nil).State != Unknown {
		t.Errorf("a used nonce is %+v", f.status(r, stale))
	}
}

func TestARefusedTransactionLandsOnceItsCauseIsMended(t *testing.T) {
	t.Parallel()
	f := newFixture(t, devnet.Options{})
	r, pauper := f.open(), signer.GenerateKey()
	unfunded, other := f.pay(pauper, 0, 1), f.pay(f.wallets[0], 0, 1)
	check(t, errors.Join(r.Accept([][]byte{unfunded, other})...))
	f.runUntil(r, "the refusal", func() bool {
		status := f.status(r, unfunded)
		return status.State == Refused && strings.Contains(status.Reason, "insufficient funds") && f.status(r, other).State == Landed
	})
	f.Fund(t, pauper.Address(), rig.Coins(1))
	if f.drain(r); f.status(r, unfunded).State != Landed {
		t.Errorf("it is %+v", f.status(r, unfunded))
	}
}

func TestCompactionKeepsOnlyWhatIsHeld(t *testing.T) {
	t.Parallel()
	f := newFixture(t, devnet.Options{})
	r, gapped := f.open(), f.pay(f.wallets[1], 7, 1)
	raws := [][]byte{gapped}
	for nonce := range uint64(12) {
		raws = append(raws, f.pay(f.wallets[0], nonce, 1, make([]byte, 100_000)...))
	}
	check(t, errors.Join(r.Accept(raws)...))
	f.runUntil(r, "compaction", func() bool { return r.Stats().Held == 1 && r.log.Size() < compactSlack })
	check(t, r.Close())
	if status := f.status(f.open(), gapped); status.State != Held {
		t.Errorf("after a restart it is %+v", status)
	}
}

func TestACancelledPaymentStaysReplaced(t *testing.T) {
	t.Parallel()
	f := newFixture(t, devnet.Options{})
	r, payment, cancellation := f.open(), f.pay(f.wallets[1], 1, 1000), f.pay(f.wallets[1], 1, 0)
	raws := [][]byte{payment, cancellation, payment}
	for nonce := range uint64(12) {
		raws = append(raws, f.pay(f.wallets[0], nonce, 0, make([]byte, 100_000)...))
	}
	check(t, errors.Join(r.Accept(raws)...))
	f.runUntil(r, "compaction", func() bool { return r.Stats().Held == 1 && r.log.Size() < compactSlack })
	check(t, r.Close())

	r = f.open()
	errs := r.Accept([][]byte{payment, f.pay(f.wallets[1], 0, 0)})
	check(t, errs[1])
	f.drain(r)
	if status := f.status(r, payment); errs[0] == nil || status.ReplacedBy != crypto.Keccak256Hash(cancellation) || f.Balance(t, payee).Sign() != 0 {
		t.Errorf("the repeat got %v, and the payment is %+v", errs[0], status)
	}
}

// The log keeps what has landed until it is compacted, so a restart reads it again.
func TestAnOldLandedTransactionDoesNotExpireItsSuccessors(t *testing.T) {
	t.Parallel()
	f := newFixture(t, devnet.Options{})
	r := f.open()
	f.acceptedAnHourAgo(r, f.pay(f.wallets[0], 0, 1))
	f.drain(r)
	young := f.pay(f.wallets[0], 1, 1)
	check(t, errors.Join(r.Accept([][]byte{young})[0], r.Close()))

	f.config.ExpireAfter = 30 * time.Minute
	r = f.open()
	if f.drain(r); f.status(r, young).State != Landed {
		t.Errorf("it is %+v", f.status(r, young))
	}
}

func TestWhatHasExpiredStaysGoneAfterARestart(t *testing.T) {
	t.Parallel()
	f := newFixture(t, devnet.Options{})
	f.config.ExpireAfter = 30 * time.Minute
	r, gapped := f.open(), f.pay(f.wallets[0], 1, 20)
	f.acceptedAnHourAgo(r, gapped)
	f.drain(r)
	check(t, errors.Join(r.Accept([][]byte{f.pay(f.wallets[0], 0, 1)})[0], r.Close()))

	r = f.open()
	if f.drain(r); f.status(r, gapped).State != Expired || f.Balance(t, payee).Int64() != 1 {
		t.Errorf("it is %+v, and the payee has %d", f.status(r, gapped), f.Balance(t, payee))
	}
}

func (f *fixture) acceptedAnHourAgo(r *Relay, raw []byte) {
	tx, err := r.check(raw)
	check(f.t, err)
	tx.Accepted -= 3600
	check(f.t, r.store([]*submission{{tx: tx}}))
}

func TestNothingIsAcceptedThatCannotBeStored(t *testing.T) {
	t.Parallel()
	f := newFixture(t, devnet.Options{})
	r := f.open()
	check(t, os.Remove(LogPath(f.config.StateDir, f.config.Chain.Info())+".lock"))
	if r.Accept([][]byte{f.pay(f.wallets[0], 0, 1)})[0] == nil || r.Stats().Held > 0 {
		t.Error("it was accepted")
	}
	if err := r.Run(t.Context()); !errors.Is(err, disk.ErrReplaced) {
		t.Errorf("the relay ended with %v", err)
	}
}

func post(handler http.Handler, body string, changes ...func(*http.Request)) *httptest.ResponseRecorder {
	req := httptest.NewRequest(http.MethodPost, "http://127.0.0.1:8551", strings.NewReader(body))
	req.Header.Set("Content-Type", "application/json; charset=utf-8")
	for _, change := range changes {
		change(req)
	}
	recorder := httptest.NewRecorder()
	handler.ServeHTTP(recorder, req)
	return recorder
}

func rpcCall(method string, params ...any) string {
	text, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": "a", "method": method, "params": params})
	return string(text)
}

func TestAnswers(t *testing.T) {
	t.Parallel()
	f := newFixture(t, devnet.Options{})
	handler, wallet := f.open().Handler(""), f.wallets[0]
	send := func(raw []byte) string { return rpcCall("eth_sendRawTransaction", hexutil.Bytes(raw)) }
	signed := func(s types.Signer) []byte {
		key, _ := crypto.GenerateKey()
		raw, _ := types.MustSignNewTx(key, s, &types.LegacyTx{Gas: params.TxGas}).MarshalBinary()
		return raw
	}
	first := f.pay(wallet, 0, 1)
	hash := crypto.Keccak256Hash(first)
	for _, c := range [][2]string{
		{send(first), fmt.Sprintf(`{"jsonrpc":"2.0","id":"a","result":%q}`, hash)},
		{send(first), hash.Hex()},
		{"[" + send(f.pay(wallet, 1, 1)) + "," + send(f.pay(wallet, 3, 1)) + "," + rpcCall("relay_stats") + "]", `"held":3`},
		{rpcCall("eth_getTransactionCount", wallet.Address(), "pending"), `"result":"0x2"`},
		{rpcCall("eth_getTransactionCount", wallet.Address(), "latest"), `"result":"0x0"`},
		{rpcCall("eth_getTransactionByHash", hash), `"blockNumber":null`},
		{rpcCall("eth_getTransactionReceipt", hash), `"result":null`},
		{rpcCall("relay_getTransactionStatus", hash), `"status":"held"`},
		{rpcCall("anvil_metadata"), f.config.Chain.Info().Instance},
		{rpcCall("eth_call", map[string]string{"data": "0x60015f5360015ffd"}, "latest"), `"code":3,"message":"execution reverted","data":"0x01"`},

		{send(signed(types.NewEIP155Signer(big.NewInt(5)))), "invalid chain id"},
		{send(signed(types.HomesteadSigner{})), "replay-protected"},
		{send(append(bytes.Clone(first[:len(first)-32]), bytes.Repeat([]byte{0xff}, 32)...)), "invalid sender"},
		{send(first[:20]), "not a signed transaction"},
		{send(make([]byte, 200_000)), "oversized data"},
		{rpcCall("eth_sendRawTransaction", 5), "-32602"},
		{rpcCall("relay_getTransactionStatus"), "-32602"},
		{rpcCall("eth_sendRawTransactionSync", hexutil.Bytes(first)), "-32601"},
		{rpcCall("eth_fillTransaction", struct{}{}), "-32601"},
		{rpcCall("txpool_status"), "-32601"},
		{`{"id":1,"method":`, "-32700"},
		{"[]", "-32600"},
		{"[7]", `[{"jsonrpc":"2.0","id":null,"error":{"code":-32600`},
		{"[" + strings.Repeat("{},", jsonrpc.MaxBatchCalls) + "{}]", "batch too large"},
		{strings.Repeat(" ", jsonrpc.MaxBodyBytes+1), "too large"},
		{rpcCall("relay_stats"), `"held":3`},
	} {
		if got := post(handler, c[0]).Body.String(); !strings.Contains(got, c[1]) {
			t.Errorf("%.200s\ngot  %s\nwant %s", c[0], got, c[1])
		}
	}
}

func TestABatchsAnswersAreBounded(t *testing.T) {
	t.Parallel()
	f := newFixture(t, devnet.Options{})
	r, raw := f.open(), f.pay(f.wallets[0], 0, 1, make([]byte, 100_000)...)
	check(t, r.Accept([][]byte{raw})[0])
	read := jsonrpc.Call{Method: "eth_getTransactionByHash", Params: []json.RawMessage{fmt.Appendf(nil, "%q", crypto.Keccak256Hash(raw))}}
	responses := r.answerAll(t.Context(), slices.Repeat([]jsonrpc.Call{read}, 200))
	if first, last := responses[0].Error, responses[199].Error; first != nil || last == nil || !strings.Contains(last.Message, "too large") {
		t.Errorf("of 40 MB of answers, the first met %v and the last %v", first, last)
	}
}

func TestWhoMayAsk(t *testing.T) {
	t.Parallel()
	r := newFixture(t, devnet.Options{}).open()
	header := func(name, value string) func(*http.Request) {
		return func(req *http.Request) { req.Header.Set(name, value) }
	}
	for name, c := range map[string]struct {
		token  string
		change func(*http.Request)
		want   int
	}{
		"the token":             {"sesame", header("Authorization", "Bearer sesame"), 200},
		"in lower case":         {"sesame", header("Authorization", "bearer sesame"), 200},
		"it as a password":      {"sesame", func(req *http.Request) { req.SetBasicAuth("anyone", "sesame") }, 200},
		"another token":         {"sesame", header("Authorization", "Bearer sesam"), 401},
		"no token, on loopback": {"sesame", header("Accept", "*/*"), 401},
		"localhost":             {"", func(req *http.Request) { req.Host = "localhost:8551" }, 200},
		"a rebound name":        {"", func(req *http.Request) { req.Host = "127.0.0.1.example:8551" }, 403},
		"a form":                {"", header("Content-Type", "text/plain"), 415},
	} {
		if got := post(r.Handler(c.token), rpcCall("relay_stats"), c.change).Code; got != c.want {
			t.Errorf("%s: status %d, want %d", name, got, c.want)
		}
	}
}

func FuzzRequest(f *testing.F) {
	fx := newFixture(f, devnet.Options{})
	r := fx.open()
	f.Add([]byte(rpcCall("eth_sendRawTransaction", hexutil.Bytes(fx.pay(fx.wallets[0], 0, 1)))))
	f.Add([]byte(`[{"id":null,"method":"relay_stats"},{"method":"relay_stats"},null,{"id":{},"params":{}}]`))
	f.Fuzz(func(t *testing.T, body []byte) {
		if _, err := json.Marshal(jsonrpc.Answerer(r.answerAll).Reply(t.Context(), body)); err != nil {
			t.Error(err)
		}
	})
}

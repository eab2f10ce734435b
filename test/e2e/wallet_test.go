package e2e

import (
	"encoding/json"
	"fmt"
	"math/big"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/ethereum/go-ethereum/accounts/abi/bind/v2"
	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/journal/journaltest"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

func (w walletClient) wantMined(hash common.Hash, status uint64) {
	w.t.Helper()
	if receipt, err := bind.WaitMined(w.t.Context(), w, hash); err != nil || receipt.Status != status {
		w.t.Fatalf("want the status %d, got %+v (%v)", status, receipt, err)
	}
}

// answersFor is all that the endpoint says of a hash and of a batch.
func (w walletClient) answersFor(hash common.Hash, batch string) string {
	w.t.Helper()
	return fmt.Sprintf("%s\n%s\n%s", ask[json.RawMessage](w, "eth_getTransactionByHash", hash),
		ask[json.RawMessage](w, "eth_getTransactionReceipt", hash), ask[json.RawMessage](w, "wallet_getCallsStatus", batch))
}

func TestWalletAnswersOnAStandbyAndAfterARestart(t *testing.T) {
	t.Parallel()
	user := rig.Ready(t, rig.Anvil(t)).With("JOURNAL_URL=" + journaltest.StartPostgres(t).URL)
	s := serve(t, user)
	standby := servertest.Start(user.With("LANES_STATE_DIR=" + t.TempDir()))
	w, onStandby := dialWallet(t, s.Service, servertest.Token), dialWallet(t, standby, servertest.Token)

	hash := w.send(s.walletHit(0))
	onStandby.wantMined(hash, 1)
	ask[json.RawMessage](w, "wallet_sendCalls", w.batch("b", false, s.walletHit(1), s.walletHit(2)))
	rig.Eventually(t, "the batch", func() bool { return onStandby.batchStatus("b") == 200 })
	answers := w.answersFor(hash, "b")
	wantEqual(t, "the standby's answers", onStandby.answersFor(hash, "b"), answers)
	_ = onStandby.refuses(-32002, "standby", "eth_sendTransaction", s.walletHit(3))
	_ = onStandby.refuses(-32002, "standby", "wallet_sendCalls", w.batch("c", false, s.walletHit(3)))

	standby.Kill()
	s.stop()
	w = dialWallet(t, servertest.Start(user), servertest.Token)
	wantEqual(t, "the answers after a restart", w.answersFor(hash, "b"), answers)
	_ = w.refuses(5720, "has been used", "wallet_sendCalls", w.batch("b", true, s.walletHit(3)))
	s.wantOnceEach(t, 3)
}

func TestWalletKeepsAPendingCallThroughAKill(t *testing.T) {
	t.Parallel()
	user := rig.Ready(t, rig.Anvil(t))
	s := serve(t, user.With("MAX_FEE_GWEI=0.000001"))
	hash := dialWallet(t, s.Service, servertest.Token).send(s.walletHit(0))
	s.Kill()
	w := dialWallet(t, servertest.Start(user), servertest.Token)
	w.wantMined(hash, 1)
	if tx, _, err := w.TransactionByHash(t.Context(), hash); err != nil || tx.Hash() != hash {
		t.Fatalf("the transaction is %+v (%v)", tx, err)
	}
	s.wantOnceEach(t, 1)
}

// The account's own transactions have low nonces, and must not be taken for replacements meanwhile.
func TestWalletEndsTheWaitForACancelledCall(t *testing.T) {
	t.Parallel()
	user := rig.Ready(t, rig.Anvil(t, "--block-time", "0.5"))
	s := serve(t, user.With("MAX_FEE_GWEI=0.000001"))
	script := s.StartScript(user, "wallet_waits.cjs")
	hashes := strings.Fields(script.Await(`sent (.*)\n`))
	w := dialWallet(t, s.Service, servertest.Token)
	wantEqual(t, "a pending call's receipt", ask[*walletOutcome](w, "eth_getTransactionReceipt", hashes[0]), nil)
	user.Run("fund").Want(0)
	for _, hash := range hashes {
		s.statuses(200, "DELETE /v1/calls/"+ask[walletOutcome](w, "eth_getTransactionByHash", hash).CallID, "", "cancelled")
	}
	script.Wait().Want(0, "ended reverted cancelled true CALL_EXCEPTION")
}

func TestWalletReportsCallsThatFailOnChain(t *testing.T) {
	t.Parallel()
	user := rig.Ready(t, rig.Anvil(t))
	s := serve(t, user)
	w, abi, hostile := dialWallet(t, s.Service, servertest.Token), fixtures.NewHostile(), s.node.Deploy(t, fixtures.HostileMetaData.Bin)
	s.node.Transact(t, &hostile, nil, abi.PackSetGasToBurn(big.NewInt(1)))
	s.node.RPC(t, nil, "evm_setAutomine", false)
	risky := walletTx{To: hostile, Data: abi.PackFailIfClosed()}
	reverts, starves, works := w.send(risky), w.send(walletTx{To: hostile, Data: abi.PackCatchBurnSetGas()}), w.send(s.walletHit(0))
	ask[json.RawMessage](w, "wallet_sendCalls", w.batch("b", true, s.walletHit(1), risky))
	s.awaitMetric("lanes_signed_calls", 4)
	wantEqual(t, "the signed batch", w.batchStatus("b"), 100)

	s.node.RPC(t, nil, "anvil_setStorageAt", hostile, "0x0", common.BigToHash(big.NewInt(1e9))) // the gas to burn
	s.node.RPC(t, nil, "anvil_setStorageAt", hostile, "0x1", common.BigToHash(common.Big1))     // closed
	s.mineAgain()
	w.wantMined(reverts, 0)
	w.wantMined(works, 1)
	wantEqual(t, "the reason", ask[walletOutcome](w, "eth_getTransactionReceipt", reverts).Reason, "closed")
	rig.Eventually(t, "the batch to revert", func() bool { return w.batchStatus("b") == 500 })

	rig.Eventually(t, "an unknown call", func() bool { return ask[walletOutcome](w, "eth_getTransactionByHash", starves).CallStatus == "unknown" })
	wantEqual(t, "its receipt", ask[*walletOutcome](w, "eth_getTransactionReceipt", starves), nil)
	s.wantOnceEach(t, 1)
}

func TestWalletKeepsKeysApart(t *testing.T) {
	t.Parallel()
	user := rig.Ready(t, rig.Anvil(t))
	addKey := func(name string, flags ...string) string {
		var added struct{ Key string }
		user.Run(append([]string{"api-key", "add", name, "--json"}, flags...)...).Want(0).JSON(&added)
		return added.Key
	}
	policy := user.Write("policy.json", `{"allow":[{"to":"any","selectors":["none"]}]}`)
	keys := []string{addKey("game", "--scope", "send", "--policy", policy), addKey("shop", "--scope", "send"), addKey("desk", "--scope", "read")}
	s := serve(t, user)
	game, shop, desk := dialWallet(t, s.Service, keys[0]), dialWallet(t, s.Service, keys[1]), dialWallet(t, s.Service, keys[2])

	hash := shop.send(s.walletHit(0))
	ask[json.RawMessage](shop, "wallet_sendCalls", shop.batch("order-1", false, s.walletHit(1)))
	shop.wantMined(hash, 1)
	rig.Eventually(t, "the batch", func() bool { return shop.batchStatus("order-1") == 200 })
	wantEqual(t, "what a read key sees", desk.answersFor(hash, "order-1"), shop.answersFor(hash, "order-1"))
	_ = desk.refuses(4100, "read key", "eth_sendTransaction", s.walletHit(9))
	_ = desk.refuses(4100, "read key", "wallet_sendCalls", desk.batch("c", true, s.walletHit(9)))

	wantEqual(t, "another key's transaction", ask[*walletOutcome](game, "eth_getTransactionByHash", hash), nil)
	wantEqual(t, "another key's receipt", ask[*walletOutcome](game, "eth_getTransactionReceipt", hash), nil)
	_ = game.refuses(5730, "no batch", "wallet_getCallsStatus", "order-1")
	_ = game.refuses(-32003, "policy", "eth_sendTransaction", s.walletHit(9))
	_ = game.refuses(-32003, "policy", "wallet_sendCalls", game.batch("order-1", false, s.walletHit(9)))
	ask[json.RawMessage](game, "wallet_sendCalls", game.batch("order-1", true, walletTx{To: payee(0), Value: 5}))
	rig.Eventually(t, "the other key's batch", func() bool { return game.batchStatus("order-1") == 200 })
	wantEqual(t, "its payment", s.node.Balance(t, payee(0)).Int64(), 5)
	s.wantOnceEach(t, 2)

	s.refuses(401, "POST /rpc", `{"id":1,"method":"eth_accounts"}`, "Bearer", "Authorization", "Bearer wrong")
	s.stop().Want(0, "refused a request", "key=desk")
}

func TestWalletPassesOnOnlyReads(t *testing.T) {
	t.Parallel()
	const secret = "s3cr3t-api-key"
	node := rig.Anvil(t)
	upstream, _ := url.Parse(node.URL)
	var echoes atomic.Bool
	gateway := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if echoes.Load() {
			fmt.Fprintf(w, `{"jsonrpc":"2.0","id":1,"error":{"code":-32602,"message":"bad call to %s","data":%q}}`, r.URL, r.URL)
			return
		}
		r.URL.Path = "/"
		httputil.NewSingleHostReverseProxy(upstream).ServeHTTP(w, r)
	}))
	t.Cleanup(gateway.Close)
	s := serve(t, rig.Ready(t, node).Via(gateway.URL+"/"+secret))
	w := dialWallet(t, s.Service, servertest.Token)

	for _, method := range []string{"eth_sendRawTransaction", "eth_sendRawTransactionSync", "eth_sign", "eth_signTransaction", "eth_signTypedData_v4", "personal_sign"} {
		_ = w.refuses(-32004, "this endpoint", method)
	}
	for _, method := range []string{"anvil_setBalance", "evm_mine", "debug_traceCall", "eth_sendUnsignedTransaction", "eth_fillTransaction", "eth_newFilter", "wallet_sendTransaction"} {
		_ = w.refuses(-32601, "does not exist", method)
	}
	_ = w.refuses(-32602, "no code", "eth_sendTransaction", walletTx{To: payee(0), Data: []byte{1}})

	// An id of /v1/calls that is a real transaction's hash does not hide that transaction.
	plain := node.Transact(t, new(payee(1)), big.NewInt(1), nil).TxHash
	s.statuses(200, postAndWait, servertest.Call(plain.Hex(), s.address, s.walletHit(0).Data, ""), "succeeded")
	batch := s.Want(t, 200, "POST /rpc", fmt.Sprintf(`[{"id":1,"method":"eth_getBalance","params":["%s","latest"]},
		{"id":2,"method":"eth_getTransactionReceipt","params":["%s"]}, {"id":3,"method":"evm_mine"}]`, payee(1), plain), "Content-Type", "application/json").Body
	for _, want := range []string{`"id":1,"result":"0x1"`, `"gasUsed":"0x5208"`, `"id":3,"error"`} {
		if !strings.Contains(batch, want) {
			t.Errorf("want %s in %s", want, batch)
		}
	}
	s.Want(t, 415, "POST /rpc", `{"id":1,"method":"eth_accounts"}`, "Content-Type", "text/plain")

	echoes.Store(true)
	if answer := s.Want(t, 200, "POST /rpc", `{"id":1,"method":"eth_gasPrice"}`, "Content-Type", "application/json").Body; !strings.Contains(answer, "bad call") || strings.Contains(answer, secret) {
		t.Errorf("want the node's error without its key, got %s", answer)
	}
}

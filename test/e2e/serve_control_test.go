package e2e

import (
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

func TestAPauseOutlastsAKillAndOnlyTheNewestPriceLands(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)))
	price := func(i int) string { return s.hitWith(i, `,"order":"eth","supersede":true`) }
	s.holdSigned(price(0))
	s.Want(t, 200, "POST /v1/pause", "")
	wantEqual(t, "it waits for", s.statuses(202, postCalls, price(1), "pending")[0].WaitingFor, "paused")
	s.Want(t, 202, postCalls, servertest.Array(2, 500, price))
	s.Kill()
	s.mineAgain()

	s.Service = servertest.Start(s.user)
	s.awaitAnswer("GET /v1/calls/hit-0", "succeeded")
	s.awaitAnswer("GET /v1/calls/hit-498", "superseded")
	s.awaitAnswer("GET /v1/status", `"paused":true,"waiting_for":"paused","queue":{"calls":1,`)
	s.user.Run("status").Want(0, "paused")
	wantEqual(t, "calls that ran", s.total(t), 1)
	s.Want(t, 200, "POST /v1/resume", "")
	s.statuses(200, postAndWait, price(499), "succeeded")
	s.statuses(200, postAndWait, price(1), "cancelled")
	s.wantOnceEach(t, 2)
}

func TestAPriorityCallPassesEveryBundleThatIsWaiting(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t, "--gas-limit", "8000000")))
	urgent := func(i int) string { return s.hitWith(i, `,"priority":"high"`) }
	s.statuses(200, postAndWait, urgent(0), "succeeded")
	s.holdSigned(servertest.Array(2, 2500, s.hit))
	s.statuses(202, postCalls, urgent(1), "pending")
	s.awaitAnswer("GET /v1/calls/hit-1", `"waiting_for":"block"`)
	rig.Eventually(t, "four bundles in the pool", func() bool {
		var pool struct{ Pending string }
		s.node.RPC(t, &pool, "txpool_status")
		return pool.Pending == "0x4"
	})
	s.node.RPC(t, nil, "evm_mine")
	s.statuses(200, postAndWait, urgent(1), "succeeded")
	wantEqual(t, "the backlog waits for", s.statuses(200, "GET /v1/calls/hit-2499", "", "pending")[0].WaitingFor, "turn")
}

func TestCallsSayThatTheyWaitForTheNodeAndExpireWithoutIt(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	wire := node.Proxy(t, proxy.Options{})
	s := serve(t, rig.Ready(t, node).Via(wire.URL))
	s.statuses(200, postAndWait, s.hit(0), "succeeded")
	thawed := make(chan struct{})
	wire.Set(proxy.Options{Intercept: func(proxy.Call) *proxy.Reply { <-thawed; return nil }})

	s.statuses(202, postCalls, s.hit(1), "pending")
	s.statuses(200, postAndWait, s.hitWith(2, fmt.Sprintf(`,"deadline":%d`, time.Now().Unix()+3)), "expired")
	s.awaitAnswer("GET /v1/calls/hit-1", `"waiting_for":"node_unreachable"`)
	s.awaitAnswer("GET /v1/status", `"waiting_for":"node_unreachable"`)
	s.awaitMetric(`lanes_obstacle{obstacle="node_unreachable"}`, 1)
	s.refuses(503, postCalls, servertest.Call("new", payee(0), []byte{1}, ""), `"code":"node_unavailable"`)
	s.statuses(202, postCalls, s.hit(3), "pending")
	s.statuses(200, "DELETE /v1/calls/hit-3", "", "cancelled")

	close(thawed)
	s.statuses(200, postAndWait, s.hit(1), "succeeded")
	s.awaitAnswer("GET /v1/status", `"waiting_for":null`)
	s.wantOnceEach(t, 2)
	s.user.With("MAX_FEE_GWEI=0.000000001").Run("status").Want(0, "gas costs more than the fee ceiling")
}

func TestCallsAreListedNewestFirstByEveryFilter(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)))
	token := s.node.DeployToken(t, 18, s.user.Account.Address(), big.NewInt(5))
	transfer := func(id string, amount int64) string {
		return servertest.Call(id, token, contracts.NewTestToken().PackTransfer(payee(0), big.NewInt(amount)), "")
	}
	s.statuses(200, postAndWait, s.hit(0), "succeeded")
	s.statuses(200, postAndWait+"&batch=may", transfer("token", 5), "succeeded")
	s.statuses(200, postAndWait, transfer("short", 5), "rejected")
	s.statuses(200, postAndWait, coinCall("coin", payee(0), 1, ""), "succeeded")
	s.Want(t, 200, "POST /v1/pause", "")
	s.statuses(202, postCalls, s.hit(1)+"\n"+s.hit(2)+"\n", "pending pending")

	for query, want := range map[string]string{
		"":                                "hit-2 hit-1 coin short may/token hit-0",
		"status=pending":                  "hit-2 hit-1",
		"status=succeeded":                "coin may/token hit-0",
		"batch=may":                       "may/token",
		"to=" + s.address.Hex():           "hit-2 hit-1 hit-0",
		"to=" + token.Hex():               "short may/token",
		"to=" + payee(0).Hex():            "coin",
		"recipient=" + payee(0).Hex():     "coin short may/token",
		"until=2020-01-01":                "",
		"since=2020-01-01&status=pending": "hit-2 hit-1",
	} {
		wantEqual(t, query, s.list(query), want)
		wantEqual(t, query+", one at a time", s.list(query+"&limit=1"), want)
	}
	s.refuses(400, "GET /v1/calls?cursor=abc", "", "cursor")
	s.refuses(400, "GET /v1/calls?since=2027", "", "since must be")
	s.refuses(422, "GET /v1/calls?status=done", "", `"code":"invalid_parameter"`)
}

func TestSimulationSaysWhatCallsWouldDoAndStoresNothing(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	steadyTip := node.Proxy(t, proxy.Options{Intercept: func(call proxy.Call) *proxy.Reply {
		if call.Method == "eth_maxPriorityFeePerGas" {
			return proxy.Answer("0x3b9aca00")
		}
		return nil
	}})
	s := serve(t, rig.Ready(t, node).Via(steadyTip.URL))
	s.statuses(200, postAndWait, s.hit(0), "succeeded")
	token := s.node.DeployToken(t, 18, s.user.Account.Address(), big.NewInt(5))
	tooMuch := servertest.Call("short", token, contracts.NewTestToken().PackTransfer(payee(0), big.NewInt(6)), "")
	body := "[" + s.hit(1) + "," + tooMuch + "," + s.hitWith(2, `,"deadline":1`) + "]"
	simulated := s.statuses(200, "POST /v1/simulate", body, "succeeded rejected expired")
	wantEqual(t, "the calls that are stored", s.list(""), "hit-0")
	s.Want(t, 200, "POST /v1/simulate", strings.Replace(s.hit(1), `"id":"hit-1",`, "", 1))

	var costs [2]struct {
		Gas int64
		Fee json.Number
	}
	for i, route := range []string{"POST /v1/simulate", postAndWait} {
		if err := json.Unmarshal([]byte(s.Want(t, 200, route, s.hit(1)).Body), &costs[i]); err != nil {
			t.Fatal(err)
		}
	}
	quoted, _ := costs[0].Fee.Int64()
	paid, _ := costs[1].Fee.Int64()
	if slices.ContainsFunc([]int64{100 * quoted / paid, 100 * costs[0].Gas / costs[1].Gas}, func(percent int64) bool { return percent < 85 || percent > 115 }) {
		t.Errorf("simulated %+v, and it took %+v", costs[0], costs[1])
	}
	wantEqual(t, "the reason", simulated[1].Reason, s.statuses(200, postAndWait, tooMuch, "rejected")[0].Reason)
}

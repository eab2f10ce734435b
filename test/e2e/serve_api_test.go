package e2e

import (
	"bufio"
	"fmt"
	"math/big"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

func TestServeRefusesBadRequestsWhole(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)))
	s.statuses(200, postAndWait, s.hit(0), "succeeded")

	for _, route := range []string{postCalls, "GET /v1/calls/hit-0", "DELETE /v1/calls/hit-0", "GET /v1/events", "GET /metrics", "GET /openapi.json", "GET /nothing"} {
		for _, given := range []string{"", "Bearer", "Bearer " + servertest.Token + "x", "Basic " + servertest.Token} {
			s.refuses(401, route, s.hit(1), "LANES_API_TOKEN", "Authorization", given)
		}
	}
	s.Want(t, 200, "GET /healthz", "", "Authorization", "")
	s.Want(t, 200, "GET /readyz", "", "Authorization", "")

	good, to := s.hit(1), `"to":"`+s.address.Hex()+`"`
	beside := func(bad string) string { return "[" + good + "," + bad + "]" }
	for _, c := range []struct {
		code                int
		route, body, phrase string
	}{
		{400, postCalls, "", "required"},
		{400, postCalls, "[]", "no calls"},
		{400, postCalls + "?dry_run=true", good, `"code":"unknown_parameter"`},
		{400, postCalls + "?batch=", good, `"code":"invalid_parameter"`},
		{400, postCalls + "?batch=a&batch=b", good, `"code":"invalid_parameter"`},
		{400, postCalls + "?batch=a;b", good, `"code":"invalid_parameter"`},
		{400, postCalls + "?batch=lanes:top-ups", good, "cannot begin with"},
		{400, "DELETE /v1/calls/hit-0?bach=a", "", `"code":"unknown_parameter"`},
		{400, postCalls, s.hitWith(1, `,"supersede":true`), `needs an \"order\" key`},
		{400, postCalls, s.hitWith(1, `,"priority":"urgent"`), `\"high\" or \"normal\"`},
		{400, postCalls, "[" + good, "JSON"},
		{400, postCalls, good + good, ""},
		{400, postCalls, strings.Repeat("[", 100_000), ""},
		{400, postCalls, beside(`{` + to + `,"data":"0x01"}`), `needs an \"id\"`},
		{400, postCalls, beside(good), "also that of call 1"},
		{400, postCalls, beside(`{"id":"x",` + to + `,"dat":"0x"}`), `"location":"body[1]"`},
		{400, postCalls, beside(servertest.Call("x", s.user.Account.Address(), []byte{1}, "")), "itself"},
		{400, postCalls, beside(servertest.Call("x", contracts.EntryPointAddress, nil, `,"value":"1"`)), "EntryPoint"},
		{400, postCalls, beside(servertest.Call("x", payee(1), []byte{1, 2, 3, 4}, "")), "code"},
		{409, postCalls, beside(servertest.Call("hit-0", s.address, []byte{1}, "")), "hit-0"},
		{409, postCalls, beside(s.hitWith(0, `,"order":"k"`)), "order key"},
		{413, postCalls, servertest.Array(1, 10_002, s.hit), "limit is 10000"},
		{413, postCalls, good + strings.Repeat(" ", 16<<20+1-len(good)), "16777216"},
		{422, postCalls + "?wait=soon", good, "wait"},
		{422, postAndWait + "&timeout=0", good, "timeout"},
		{404, "GET /v1/calls/hit-1", "", "no call"},
		{404, "GET /v1/calls/%00%ff" + strings.Repeat("x", 1000), "", "no call"},
		{404, "DELETE /v1/calls/hit-1", "", "no call"},
		{409, "DELETE /v1/calls/hit-0", "", "succeeded"},
		{404, "GET /docs", "", "no such route"},
		{405, "PUT /v1/calls/hit-1", good, "GET, DELETE"},
	} {
		s.refuses(c.code, c.route, c.body, c.phrase)
	}
	s.refuses(400, "GET /v1/events", "", "Last-Event-ID", "Last-Event-ID", "-1")
	s.refuses(409, "GET /v1/events", "", "another journal", "Last-Event-ID", "2")
	preflight := s.refuses(405, "OPTIONS /v1/calls", "", "POST", "Origin", "http://localhost", "Access-Control-Request-Method", "POST")
	wantEqual(t, "CORS header", preflight.Header.Get("Access-Control-Allow-Origin"), "")

	s.statuses(200, postAndWait, s.hit(0)+strings.Repeat(" ", 16<<20-len(s.hit(0))), "succeeded")
	s.wantOnceEach(t, 1)
	if log := s.stop().Stderr; strings.Contains(log, servertest.Token) || !strings.Contains(log, "id=hit-0 status=succeeded lane=1 tx=0x") {
		t.Fatalf("want the outcome in the log, and no token:\n%s", log)
	}
}

func TestServeAsksForARepeatWhenItCannotCheckATarget(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	wire := node.Proxy(t, proxy.Options{})
	s := serve(t, rig.Ready(t, node).Via(wire.URL))
	wire.Set(proxy.Options{Intercept: func(call proxy.Call) *proxy.Reply {
		if call.Method != "eth_getCode" {
			return nil // a development node that refuses to name its instance counts as another chain
		}
		return proxy.Refuse(-32602, "invalid params")
	}})
	s.refuses(503, postCalls, s.hit(0), "cannot ask the chain")
	wire.Set(proxy.Options{})
	s.statuses(200, postAndWait, s.hit(0), "succeeded")
}

func TestServeSendsEachIDOnce(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)))

	// Half of the clients post an id with one content, and half post it with another.
	const ids, racers = 20, 6
	var codes [ids][racers]int
	var racing sync.WaitGroup
	for id := range ids {
		for racer := range racers {
			racing.Go(func() {
				reply, _ := s.Try(t.Context(), http.MethodPost, "/v1/calls?wait=true", s.hitWith(id, fmt.Sprintf(`,"value":"%d"`, racer%2)))
				codes[id][racer] = reply.Code
			})
		}
	}
	racing.Wait()
	for id, got := range codes {
		if got != [racers]int{200, 409, 200, 409, 200, 409} && got != [racers]int{409, 200, 409, 200, 409, 200} {
			t.Errorf("id %d: the racers got %v", id, got)
		}
	}

	const odd = "a/b ?#%é\u202e"
	call := servertest.Call("odd", s.address, fixtures.NewCounter().PackHit(big.NewInt(ids)), "")
	call = strings.Replace(call, "odd", odd, 1)
	if reply := s.Want(t, 202, postCalls, call); !strings.HasPrefix(reply.Body, "{") {
		t.Fatalf("one call is answered with one result, not %s", reply.Body)
	}
	first := s.statuses(200, postAndWait, call, "succeeded")[0]
	s.stop()
	s.Service = servertest.Start(s.user)
	wantEqual(t, "a repeat after a restart", s.statuses(202, postCalls, "["+call+"]", "succeeded")[0], first)
	wantEqual(t, "the stored result", s.statuses(200, "GET /v1/calls/"+url.PathEscape(odd), "", "succeeded")[0], first)
	wantEqual(t, "its id", first.ID, odd)
	s.wantOnceEach(t, ids+1)

	for id, encoded := range map[string]string{"/": "%2F", "//": "%2F%2F", ".": "%2E", "..": "%2E%2E", "../x": "..%2Fx"} {
		s.statuses(200, postAndWait, servertest.Call(id, payee(0), nil, `,"value":"1"`), "succeeded")
		wantEqual(t, "the id", s.statuses(200, "GET /v1/calls/"+encoded, "", "succeeded")[0].ID, id)
		s.refuses(409, "DELETE /v1/calls/"+encoded, "", "too late")
	}
}

func TestServeRetriesARejectedCallUnlessItWasOvertaken(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)))
	owner := s.user.Account.Address()
	token := s.node.DeployToken(t, 18, owner, big.NewInt(1))
	pay := func(id string, amount int64, extra string) string {
		return servertest.Call(id, token, contracts.NewTestToken().PackTransfer(payee(0), big.NewInt(amount)), extra)
	}
	free, first, overtaken := pay("free", 10, ""), pay("first", 100, `,"order":"a"`), pay("overtaken", 1000, `,"order":"b"`)
	all := "[" + free + "," + first + "," + overtaken + "]"
	s.statuses(200, postAndWait, all, "rejected rejected rejected")
	s.statuses(200, postAndWait, pay("later", 1, `,"order":"b"`), "succeeded")

	s.node.Mint(t, token, owner, big.NewInt(10_000))
	s.statuses(200, postAndWait, all, "succeeded succeeded rejected")
	wantEqual(t, "paid", s.node.TokenBalance(t, token, payee(0)).Int64(), 111)
}

func TestServeCancelsHonestlyAndBoundsItsQueue(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)), "--max-waiting", "3", "--max-waiting-mib", "1")
	const ordered = `,"order":"k"`
	s.holdSigned(s.hitWith(0, ordered))
	s.statuses(202, postAndWait+"&timeout=1", s.hitWith(1, ordered), "pending")

	full := s.refuses(429, postCalls, servertest.Array(2, 4, s.hit), "limit of 3 calls")
	wantEqual(t, "Retry-After", full.Header.Get("Retry-After"), "1")
	s.refuses(404, "GET /v1/calls/hit-2", "", "no call")
	s.statuses(202, postCalls, servertest.Array(0, 2, func(i int) string { return s.hitWith(i, ordered) }), "pending pending")
	if s.Metric(t, "lanes_queue_calls") != 2 || s.Metric(t, "lanes_oldest_call_age_seconds") < 1 {
		t.Fatal("the metrics do not show two calls that have waited a second")
	}

	s.statuses(200, "DELETE /v1/calls/hit-1", "", "cancelled")
	s.statuses(202, "DELETE /v1/calls/hit-0", "", "pending")
	s.mineAgain()
	// The bundle and the operation that voids it compete, and either may land.
	outcome, _ := s.Want(t, 200, postAndWait, s.hitWith(0, ordered)).Results()
	wantEqual(t, "calls that ran when the result is "+outcome[0].Status, s.total(t), map[string]int{"succeeded": 1, "cancelled": 0}[outcome[0].Status])
	s.statuses(200, postAndWait, s.hitWith(1, ordered), "cancelled")

	s.stop()
	s.Service = servertest.Start(s.user, "--max-waiting-mib", "1")
	s.refuses(429, postCalls, servertest.Array(0, 9, func(i int) string {
		return servertest.Call(fmt.Sprint("big-", i), s.address, make([]byte, 128<<10), "")
	}), "1048576 bytes")
}

func TestServeKeepsPolicyTotalsAcrossARestart(t *testing.T) {
	t.Parallel()
	user := rig.Ready(t, rig.Anvil(t))
	token := user.Node.DeployToken(t, 0, user.Account.Address(), big.NewInt(1000))
	s := serve(t, user.With("LANES_POLICY_FILE="+user.Write("policy.json", fmt.Sprintf(
		`{"allow":[{"to":"%s","selectors":["transfer(address,uint256)","approve(address,uint256)"]}],"caps":[{"asset":"%[1]s","per_call":"10","per_day":"50"}]}`, token))))
	pay := func(id string, amount int64) string {
		return servertest.Call(id, token, contracts.NewTestToken().PackTransfer(payee(0), big.NewInt(amount)), "")
	}
	step := fmt.Sprintf(`{"to":"%s","data":"0x%x"}`, token, contracts.NewTestToken().PackApprove(payee(0), big.NewInt(6)))
	s.refuses(403, postCalls, "["+pay("a", 1)+","+s.hit(0)+"]", "body[1]")
	s.refuses(403, postCalls, pay("a", 11), "caps a call")
	s.refuses(403, postCalls, `{"id":"a","calls":[`+step+","+step+"]}", "caps a call")
	s.refuses(404, "GET /v1/calls/a", "", "no call")

	var racing sync.WaitGroup
	for i := range 30 {
		racing.Go(func() { _, _ = s.Try(t.Context(), http.MethodPost, "/v1/calls?wait=true", pay(fmt.Sprint(i), 7)) })
	}
	racing.Wait()
	wantEqual(t, "paid by racing requests", s.node.TokenBalance(t, token, payee(0)).Int64(), 49)

	s.Kill()
	s.Service = servertest.Start(s.user)
	s.refuses(403, postCalls, pay("a", 2), "count for 49")
	s.statuses(200, postAndWait, pay("a", 1), "succeeded")
	s.statuses(200, postAndWait, pay("a", 1), "succeeded")
}

func TestServeIsNotHeldUpByAReaderThatNeverReads(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)))
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, s.URL+"/v1/events", nil)
	request.Header.Set("Authorization", "Bearer "+servertest.Token)
	stream, err := s.HTTP.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer stream.Body.Close()

	// Expired calls cost the chain nothing, and with long ids their events overflow the sockets.
	const calls = 20_000
	expired := func(i int) string {
		return servertest.Call(fmt.Sprintf("%0256d", i), common.Address{1}, nil, `,"value":"1","deadline":"2020-01-01T00:00:00Z"`)
	}
	s.Want(t, 200, postAndWait, servertest.Array(0, calls/2, expired))
	s.Want(t, 200, postAndWait, servertest.Array(calls/2, calls, expired))
	s.statuses(200, postAndWait, s.hit(0), "succeeded")

	lines, events := bufio.NewScanner(stream.Body), 0
	for lines.Scan() && !strings.Contains(lines.Text(), "hit-0") {
		if strings.HasPrefix(lines.Text(), "data: ") {
			events++
		}
	}
	wantEqual(t, "events before the last", events, calls)
}

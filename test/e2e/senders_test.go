//go:build unix

package e2e

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/sei-lanes/lanes/internal/proxy"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/rig/port"
	"github.com/sei-lanes/lanes/internal/server/servertest"
	"github.com/sei-lanes/lanes/internal/signer"
)

// senderFlag writes a user's account and chain in the operator's directory, with any more lines.
func senderFlag(operator *rig.User, name string, user *rig.User, more ...string) string {
	var file strings.Builder
	for _, variable := range []string{"LANES_RPC_URL", "LANES_CHAIN_ID", "TRADER_PRIVATE_KEY", "RELAYER_MNEMONIC"} {
		fmt.Fprintf(&file, "%s=%q\n", variable, user.Env[variable])
	}
	return "--sender=" + name + "=" + operator.Write(name+".env", file.String()+strings.Join(more, "\n"))
}

// senderFixture is one sender of a running process, whose keys the operator manages.
func senderFixture(t *testing.T, s *servertest.Service, operator *rig.User, name string, node *rig.Node) *serveFixture {
	t.Helper()
	return &serveFixture{s.Sender(name), newHitCounter(t, node), t, operator}
}

func TestThreeChainsInOneProcessThroughAKillAndAnOutage(t *testing.T) {
	t.Parallel()
	servertest.SendThroughAKillAndAnOutage(t, 200, 0)
}

func TestSendersKeepTheirSettingsKeysAndOutcomesApart(t *testing.T) {
	t.Parallel()
	node := rig.Anvil(t)
	userA, userB := rig.Ready(t, node), rig.Ready(t, node)
	hookA, hookOfKey := servertest.NewReceiver(t), servertest.NewReceiver(t)
	// Neither the environment nor .env may reach a sender: this policy allows nothing.
	operator := rig.Bare(t).With("LANES_CHAIN_ID=5")
	operator.Write("nothing.json", `{"allow":[]}`)
	operator.Write(".env", "LANES_POLICY_FILE=nothing.json\n")
	process := servertest.Start(operator, "--json", senderFlag(operator, "a", userA, hookA.Settings()...), senderFlag(operator, "b", userB))
	root := &serveFixture{Service: process, t: t, user: operator}
	a, b := senderFixture(t, process, operator, "a", node), senderFixture(t, process, operator, "b", node)
	a.AwaitReady(t)
	b.AwaitReady(t)
	process.Await(`apply to none: LANES_CHAIN_ID \(in the environment\), LANES_POLICY_FILE \(.env line 1\)`)
	root.refuses(404, "GET /v1/status", "", "no_such_sender")
	root.refuses(404, "GET /senders/c/v1/status", "", "no_such_sender")

	onlyB := b.withKey("only-b", "admin", "--sender", "b", "--webhook", hookOfKey.URL)
	key := onlyB.Key()
	a.statuses(200, postAndWait, a.hit(0), "succeeded")
	onlyB.statuses(200, postAndWait, strings.Replace(b.hit(0), "hit-0", "b/0", 1), "succeeded")
	onlyB.statuses(200, "GET /v1/calls/b%2F0", "", "succeeded")
	a.refuses(404, "GET /v1/calls/b%2F0", "", "not_found")
	operator.With("LANES_API_TOKEN="+key).Run("submit", operator.Write("calls.jsonl", b.hits(1, 2)), "--server", b.URL).Want(0)
	a.wantOnceEach(t, 1)
	b.wantOnceEach(t, 3)
	operator.StartProgram(rig.Tool("cast"), "rpc", "eth_accounts", "--rpc-url", b.WalletURL(key)).Wait().
		Want(0, strings.ToLower(userB.Account.Address().Hex()))

	for _, route := range []string{
		postCalls, "GET /v1/calls", "GET /v1/calls/hit-0", "DELETE /v1/calls/hit-0", "POST /v1/simulate", "GET /v1/events", "GET /v1/status",
		"POST /v1/pause", "POST /v1/resume", "GET /v1/submit", "POST /rpc", "GET /metrics", "GET /v1/senders",
	} {
		a.as(key).refuses(403, route, "", "limited to other senders")
	}
	root.as(key).refuses(403, "GET /senders/c/v1/status", "", "limited to other senders")
	wantEqual(t, "the senders of the limited key", strings.TrimSpace(root.as(key).Want(t, 200, "GET /v1/senders", "").Body),
		`{"senders":[{"name":"b","path":"/senders/b","serving":true,"problem":null}]}`)
	for line := range strings.Lines(root.as(key).Want(t, 200, "GET /metrics", "").Body) {
		if line[0] != '#' && !strings.Contains(line, `sender="b"`) {
			t.Fatalf("the limited key sees %s", line)
		}
	}
	root.awaitMetric(`lanes_outcomes_total{sender="a",status="succeeded"}`, 1)
	wantEqual(t, "what a's webhook got", resultIDs(hookA.Await(1)), "hit-0")
	wantEqual(t, "what the key's webhook got first", hookOfKey.Await(3)[0].ID, "b/0")
	for name, receiver := range map[string]*servertest.Receiver{"a": hookA, "b": hookOfKey} {
		for _, delivery := range receiver.Deliveries() {
			if !strings.Contains(delivery.Body, `"sender":"`+name+`"`) {
				t.Errorf("want sender %s in %s", name, delivery.Body)
			}
		}
	}

	// A reload is all or nothing, over every sender.
	senderFlag(operator, "a", userA, "LANES_POLICY_FILE=nothing.json")
	senderFlag(operator, "b", userB, "MAX_FEE_GWEI=lots")
	process.Signal(syscall.SIGHUP)
	process.Await(`nothing has changed.*sender b: MAX_FEE_GWEI`)
	a.statuses(200, postAndWait, a.hit(1), "succeeded")
	senderFlag(operator, "b", userA, "MAX_FEE_GWEI=7")
	process.Signal(syscall.SIGHUP)
	process.Await(`nothing has changed.*sender b: TRADER_PRIVATE_KEY .* has changed`)
	operator.Run("api-key", "add", "typo", "--scope", "read", "--sender", "c").Want(0)
	senderFlag(operator, "b", userB, "MAX_FEE_GWEI=777", "CONFIRMATIONS=2", "LANES_POLICY_FIEL=nothing.json")
	process.Signal(syscall.SIGHUP)
	process.Await(`(?s)LANES_POLICY_FIEL .* is not a setting.*only a restart applies the changes to CONFIRMATIONS".*does not have","key":"typo"`)
	b.awaitAnswer("GET /v1/status", `"fee_ceiling":"777000000000"`)
	process.Await(`(?s)nothing has changed.*reloaded`)
	a.refuses(403, postCalls, a.hit(2), "policy")
	root.stop().Want(0, `"msg":"refused a request","sender":"a"`)
}

func TestASenderJoinsLateAndStopsAlone(t *testing.T) {
	t.Parallel()
	node, operator := rig.Anvil(t), rig.Bare(t)
	steadyUser, lateUser := rig.Ready(t, node), rig.Ready(t, node)
	reserved, err := port.Reserve()
	if err != nil {
		t.Fatal(err)
	}
	defer reserved.Release()
	process := servertest.Start(operator, senderFlag(operator, "steady", steadyUser),
		senderFlag(operator, "late", lateUser.Via(fmt.Sprintf("http://127.0.0.1:%d/s3cret", reserved.Port))),
		senderFlag(operator, "wrong", steadyUser.With("LANES_CHAIN_ID=5")))
	root := &serveFixture{Service: process, t: t}
	steady, late := senderFixture(t, process, operator, "steady", node), senderFixture(t, process, operator, "late", node)
	root.AwaitReady(t)
	root.awaitAnswer("GET /v1/senders", `"/senders/late","serving":false,"problem":"its node is not answering`)
	root.awaitAnswer("GET /v1/senders", `"/senders/wrong","serving":false,"problem":"it has stopped`)
	late.refuses(503, postCalls, late.hit(0), "sender_unavailable")
	root.awaitMetric(`lanes_ready{sender="late"}`, 0)
	steady.statuses(200, postAndWait, steady.hit(0), "succeeded")

	front, err := proxy.StartOn(reserved.Port, node.URL, proxy.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer front.Close()
	late.AwaitReady(t)
	late.statuses(200, postAndWait, late.hit(0), "succeeded")

	lateUser.Run("submit", lateUser.Write("calls.jsonl", late.hits(1, 1)), "--adopt").Want(0)
	_, _ = late.Try(t.Context(), "POST", "/v1/calls", late.hit(2)) // it may have noticed already
	late.awaitAnswer("GET /readyz", "needs an operator")
	steady.statuses(200, postAndWait, steady.hit(1), "succeeded")
	root.Want(t, 200, "GET /healthz", "")
	root.Want(t, 200, "GET /readyz", "")
	process.Signal(syscall.SIGTERM)
	if ended := process.Wait().Want(3, "error: sender late: ", "sender wrong: "); strings.Contains(ended.Stderr, "s3cret") {
		t.Errorf("a URL's secret is in the log: %s", ended)
	}
	late.wantOnceEach(t, 2)
}

func TestMistakesInSendersAreRefusedWithNoNode(t *testing.T) {
	t.Parallel()
	operator := rig.Bare(t).With("LANES_API_TOKEN=" + servertest.Token)
	nowhere, err := port.Reserve()
	if err != nil {
		t.Fatal(err)
	}
	defer nowhere.Release()
	newUser := func(mnemonic *signer.Mnemonic) *rig.User {
		return operator.Via(fmt.Sprint("http://127.0.0.1:", nowhere.Port)).
			With("LANES_CHAIN_ID=1328", "TRADER_PRIVATE_KEY="+signer.GenerateKey().Reveal(), "RELAYER_MNEMONIC="+mnemonic.Reveal())
	}
	mnemonic := signer.GenerateMnemonic()
	first, other := newUser(mnemonic), newUser(signer.GenerateMnemonic())
	spares, err := mnemonic.SpareKeys(0, 7)
	if err = errors.Join(err, os.Symlink(operator.Dir, filepath.Join(operator.Dir, "link"))); err != nil {
		t.Fatal(err)
	}
	a := senderFlag(operator, "a", first, "OPERATION_JOURNAL_PATH=j.jsonl")
	for flag, phrase := range map[string]string{
		a:                         "two senders are named a",
		"--sender=b":              "number 2 must be NAME=ENV_FILE",
		"--sender=b=":             "number 2 must be NAME=ENV_FILE",
		"--sender=B/c=a.env":      "a sender's name is",
		"--sender=b=missing.env":  "sender b: cannot read the settings file",
		"--rpc-url=http://[::1]/": "--rpc-url does not go with --sender",
		"--adopt":                 "--adopt does not go with --sender",
		senderFlag(operator, "b", other.With("TRADER_PRIVATE_KEY")):                                  "sender b: the account's key is not set",
		senderFlag(operator, "c", other, "LANES_POLICY_FILE=missing.json"):                           "sender c: LANES_POLICY_FILE",
		senderFlag(operator, "d", other.With("TRADER_PRIVATE_KEY="+first.Env["TRADER_PRIVATE_KEY"])): "the account of sender a and the account of sender d",
		senderFlag(operator, "e", newUser(mnemonic), "RELAYER_START_INDEX=3"):                        "a relayer of sender a and a relayer of sender e",
		senderFlag(operator, "f", other.With("TRADER_PRIVATE_KEY="+spares[6].Reveal())):              "a relayer of sender a and the account of sender f",
		senderFlag(operator, "g", other, "OPERATION_JOURNAL_PATH=link/j.jsonl"):                      "senders a and g have one journal file",
	} {
		operator.With("TRADER_PRIVATE_KEY="+other.Env["TRADER_PRIVATE_KEY"]).Run("serve", "--listen", "127.0.0.1:0", a, flag).Want(2, phrase)
	}

	// The same keys on another chain are no mistake, and nor is another part of the mnemonic.
	s := servertest.Start(operator, a, senderFlag(operator, "h", first.With("LANES_CHAIN_ID=5")),
		senderFlag(operator, "i", newUser(mnemonic), "RELAYER_START_INDEX=4"))
	s.Want(t, 200, "GET /healthz", "")
	s.Want(t, 503, "GET /readyz", "")
	s.Signal(syscall.SIGTERM)
	s.Wait().Want(0)
}

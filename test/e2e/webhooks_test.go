//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"syscall"
	"testing"

	"github.com/sei-lanes/lanes/internal/journal/journaltest"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

const operatorsWebhook = `{webhook="LANES_WEBHOOK_URL"}`

// verifyWithNode has the npm package standardwebhooks check every delivery so far.
func verifyWithNode(user *rig.User, receiver *servertest.Receiver, secret string) rig.Result {
	deliveries, _ := json.Marshal(receiver.Deliveries())
	return user.With("SECRET="+secret, "NODE_PATH="+rig.Path("lib", "node_modules")).Stdin(string(deliveries)).
		StartProgram("node", rig.Path("test", "e2e", "testdata", "webhooks.cjs")).Wait()
}

func resultIDs(results []servertest.Result) string {
	var ids []string
	for _, result := range results {
		ids = append(ids, result.ID)
	}
	return strings.Join(ids, " ")
}

// wantAsStreamed ends the test unless a receiver gets count outcomes, as the event stream has them after an id.
func wantAsStreamed(t *testing.T, s *servertest.Service, after string, receiver *servertest.Receiver, count int) {
	t.Helper()
	delivered := receiver.Await(count)
	var streamed []servertest.Result
	if _, err := s.Follow(t.Context(), after, func(result servertest.Result) bool {
		streamed = append(streamed, result)
		return len(streamed) < count
	}); err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "what was delivered", resultIDs(delivered), resultIDs(streamed))
}

func awaitDeliveries(t *testing.T, receiver *servertest.Receiver, more int) {
	t.Helper()
	before := len(receiver.Deliveries())
	rig.Eventually(t, "more attempts", func() bool { return len(receiver.Deliveries()) >= before+more })
}

func TestAWebhookLosesNothingToRefusalsKillsAndPruning(t *testing.T) {
	t.Parallel()
	const calls, password = 600, "s3cretKey"
	s, receiver := serve(t, rig.Ready(t, rig.Anvil(t))), servertest.NewReceiver(t)
	s.statuses(200, postAndWait, s.hit(0), "succeeded") // before there is a webhook
	s.stop()
	receiver.URL = strings.Replace(receiver.URL, "//", "//me:"+password+"@", 1) + "/" + password + "?key=" + password
	user := s.user.With(receiver.Settings()...)

	receiver.Down.Store(true)
	s.Service = servertest.Start(user, "--verbose")
	s.Want(t, 200, postAndWait, servertest.Array(1, calls, s.hit))
	awaitDeliveries(t, receiver, 2)
	s.awaitMetric("lanes_webhook_healthy"+operatorsWebhook, 0)
	if s.Metric(t, "lanes_webhook_lag_seconds"+operatorsWebhook) == 0 || s.Metric(t, "lanes_webhook_failures_total"+operatorsWebhook) == 0 {
		t.Error("the metrics do not show that the receiver is down")
	}
	status := s.Want(t, 200, "GET /v1/status", "").Body
	if !strings.Contains(status, `"healthy":false,"error":"it answered 503"`) {
		t.Errorf("the status does not show that the receiver is down: %s", status)
	}
	if shown := s.Want(t, 200, "GET /metrics", "").Body + status + s.Kill().Want(-1, "it answered 503").Stderr; strings.Contains(shown, password) {
		t.Errorf("the URL's credentials are shown: %s", shown)
	}
	user.Run("journal", "prune", "--older-than", "0s", "--yes").Want(0, "Forgot 1 calls", "some calls are kept")

	// The same message comes again from the archive, and the kills fall among the later ones.
	s.Service = servertest.Start(user)
	awaitDeliveries(t, receiver, 1)
	receiver.Down.Store(false)
	receiver.Await(1)
	s.Kill()
	s.Service = servertest.Start(user)
	wantAsStreamed(t, s.Service, "1", receiver, calls-1)
	s.awaitMetric("lanes_webhook_lag_seconds"+operatorsWebhook, 0)

	// What settles while the service stops is delivered before it exits.
	s.holdSigned(s.hit(calls))
	s.Signal(syscall.SIGTERM)
	rig.Eventually(t, "the service to be stopping", func() bool { return !s.Ready(t.Context()) })
	s.mineAgain()
	s.Wait().Want(0)
	wantEqual(t, "the last outcome", resultIDs(receiver.Await(calls)[calls-1:]), fmt.Sprint("hit-", calls))
	verifyWithNode(user, receiver, servertest.WebhookSecret).Want(0, fmt.Sprint("verified ", len(receiver.Deliveries())))
	user.Run("journal", "prune", "--older-than", "0s", "--yes").Want(0, fmt.Sprintf("Forgot %d calls", calls))
}

func TestAWebhookLosesNothingToAFailover(t *testing.T) {
	t.Parallel()
	const calls = 300
	receiver := servertest.NewReceiver(t)
	user := rig.Ready(t, rig.Anvil(t)).With(receiver.Settings()...).With("JOURNAL_URL=" + journaltest.StartPostgres(t).URL)
	s := serve(t, user)
	standby := servertest.Start(user.With("LANES_STATE_DIR=" + t.TempDir()))
	s.Want(t, 200, postAndWait, servertest.Array(0, calls, s.hit))
	receiver.Await(calls)

	receiver.Down.Store(true)
	s.Want(t, 200, postAndWait, servertest.Array(calls, 2*calls, s.hit))
	s.Want(t, 202, postCalls, servertest.Array(2*calls, 3*calls, s.hit))
	awaitDeliveries(t, receiver, 3) // the pause is long by now, so it is not frozen in a request
	s.Signal(syscall.SIGSTOP)
	rig.Eventually(t, "the standby to be ready", func() bool { return standby.Ready(t.Context()) })
	receiver.Down.Store(false)
	wantAsStreamed(t, standby, "0", receiver, 3*calls)

	// The receiver would object if the former leader now repeated its message.
	s.Signal(syscall.SIGCONT)
	s.Await("standing by")
	standby.Want(t, 200, postAndWait, s.hit(3*calls))
	wantAsStreamed(t, standby, "0", receiver, 3*calls+1)
}

func TestAKeysWebhookGetsOnlyWhatTheKeyMaySee(t *testing.T) {
	t.Parallel()
	type client struct {
		Key    string
		Secret string `json:"webhook_secret"`
		*servertest.Receiver
	}
	user, clients := rig.Ready(t, rig.Anvil(t)), map[string]*client{}
	add := func(name, scope string) {
		clients[name] = &client{Receiver: servertest.NewReceiver(t)}
		user.Run("api-key", "add", name, "--scope", scope, "--webhook", clients[name].URL, "--json").Want(0).JSON(clients[name])
	}
	add("game", "send")
	add("dead", "send")
	add("books", "read")
	clients["dead"].Down.Store(true)
	s := serve(t, user)
	add("game2", "send")
	s.Signal(syscall.SIGHUP)
	s.Await("reloaded")
	for i, name := range []string{"dead", "game", "game2", "", "game", "game2"} {
		token := servertest.Token
		if name != "" {
			token = clients[name].Key
		}
		s.Want(t, 200, postAndWait, s.hit(i), "Authorization", "Bearer "+token)
	}
	for name, want := range map[string]string{"game": "hit-1 hit-4", "game2": "hit-2 hit-5", "books": "hit-0 hit-1 hit-2 hit-3 hit-4 hit-5"} {
		wantEqual(t, "what "+name+" got", resultIDs(clients[name].Await(len(strings.Fields(want)))), want)
	}
	s.stop()
	wantEqual(t, "what game got in the end", resultIDs(clients["game"].Await(2)), "hit-1 hit-4")
	verifyWithNode(user, clients["game"].Receiver, clients["game"].Secret).Want(0, "verified 2")
	verifyWithNode(user, clients["game"].Receiver, clients["game2"].Secret).Want(1, "No matching signature")
}

func TestServeChecksItsWebhookSettings(t *testing.T) {
	t.Parallel()
	user, receiver := rig.Bare(t), servertest.NewReceiver(t)
	url, secret := receiver.Settings()[0], receiver.Settings()[1]
	user.With(url).Run("serve", "--dev").Want(2, "LANES_WEBHOOK_SECRET (unset) must be set together with")
	user.With(url, "LANES_WEBHOOK_SECRET=whsec_c2hvcnQ=").Run("serve", "--dev").Want(2, "at least 16 random bytes", "openssl rand")
	user.With("LANES_WEBHOOK_URL=ftp://127.0.0.1", secret).Run("serve", "--dev").Want(2, "LANES_WEBHOOK_URL", "http(s)://")
	user.Write(".env", url+"\n"+secret+"\n")
	user.Start("serve", "--dev", "--listen", "127.0.0.1:0").Await("--dev ignores LANES_WEBHOOK_URL")
}

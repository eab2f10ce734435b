package e2e

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"math/big"
	"net"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

func TestEachRouteAdmitsOnlyItsKindsOfKey(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)))
	clients := map[string]*serveFixture{
		"none": s.as("lanes_unknown"), "read": s.withKey("audit", "read"), "send": s.withKey("game", "send"), "admin": s.withKey("ops", "admin"),
	}
	const everyKey = "read send admin"
	admitted := map[string]string{
		"GET /healthz": "none " + everyKey, "GET /readyz": "none " + everyKey,
		"GET /v1/calls": everyKey, "GET /v1/calls/{id}": everyKey, "GET /v1/events": everyKey, "GET /v1/status": everyKey, "GET /v1/senders": everyKey,
		"POST /v1/simulate": everyKey, "POST /rpc": everyKey, "GET /v1/submit": "admin", "GET /metrics": "read admin",
		"POST /v1/calls": "send admin", "DELETE /v1/calls/{id}": "send admin", "POST /v1/pause": "admin", "POST /v1/resume": "admin",
		"GET /v1/export": everyKey, "GET /v1/activity": "read admin",
		"POST /console/session": everyKey, "GET /console/session": everyKey, "DELETE /console/session": everyKey,
	}
	var api struct {
		Paths map[string]map[string]json.RawMessage
	}
	if err := json.Unmarshal([]byte(clients["send"].Want(t, 200, "GET /openapi.json", "").Body), &api); err != nil {
		t.Fatal(err)
	}
	for route, methods := range api.Paths {
		for method := range methods {
			method = strings.ToUpper(method)
			kinds, listed := admitted[method+" "+route]
			if !listed {
				t.Errorf("%s %s is not in this test", method, route)
			}
			for kind, client := range clients {
				// The header makes the stream of events answer at once.
				reply, err := client.Try(t.Context(), method, route, "", "Last-Event-ID", "x")
				if refused := reply.Code == 401 || reply.Code == 403; err != nil || refused == strings.Contains(kinds, kind) {
					t.Errorf("%s %s answers a %s key with %d (%v)", method, route, kind, reply.Code, err)
				}
			}
		}
	}
	if log := s.stop().Stderr; !strings.Contains(log, "code=forbidden") || !strings.Contains(log, "key=audit") || strings.Contains(log, "lanes_") {
		t.Errorf("want the refusals in the log, by the key's name alone:\n%s", log)
	}
}

// events reads the stream from its start, up to a call with the id "last".
func (s *serveFixture) events() string {
	var names []string
	if _, err := s.Follow(s.t.Context(), "0", func(event servertest.Result) bool {
		names = append(names, path.Join(event.Key, event.Batch, event.ID))
		return event.ID != "last"
	}); err != nil {
		s.t.Fatal(err)
	}
	return strings.Join(names, " ")
}

func TestNoKeyReachesAnothersCalls(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)))
	// One name begins the other, which a search by prefix could confuse.
	game, games, audit := s.withKey("game", "send"), s.withKey("games", "send"), s.withKey("audit", "read")
	s.statuses(200, postAndWait, coinCall("operator", payee(0), 1, ""), "succeeded")
	games.statuses(200, postAndWait+"&batch=secret", coinCall("a", payee(1), 1, ""), "succeeded")
	games.refuses(409, postCalls, coinCall("a", payee(1), 1, ""), `"code":"other_batch"`)
	game.statuses(200, postAndWait, coinCall("a", payee(1), 1, ""), "succeeded")
	wantEqual(t, "each key's own payment", s.node.Balance(t, payee(1)).Int64(), 2)

	s.Want(t, 200, "POST /v1/pause", "")
	games.statuses(202, postCalls, coinCall("price", payee(2), 1, `,"order":"k"`), "pending")
	game.statuses(202, postCalls, coinCall("last", payee(3), 1, `,"order":"k","supersede":true`), "pending")
	for _, method := range []string{"GET", "DELETE"} {
		for _, target := range []string{"operator", "price", "a?batch=secret"} {
			game.refuses(404, method+" /v1/calls/"+target, "", `"code":"not_found"`)
		}
		game.refuses(403, method+" /v1/calls/price?key=games", "", `"code":"forbidden"`)
		game.refuses(400, method+" /v1/calls/price?batch=lanes:key:games:", "", `"code":"invalid_parameter"`)
	}
	game.refuses(403, "GET /v1/calls?key=games", "", `"code":"forbidden"`)
	game.refuses(403, "GET /v1/events?key=games", "", `"code":"forbidden"`)
	game.refuses(400, postCalls+"?key=games", s.hit(0), `"code":"unknown_parameter"`)
	wantEqual(t, "a send key lists", game.list("limit=1"), "game/last game/a")
	wantEqual(t, "a read key lists", audit.list("limit=2"), "game/last games/price game/a games/secret/a operator")
	wantEqual(t, "one key's calls", audit.list("key=games"), "games/price games/secret/a")
	audit.statuses(200, "GET /v1/calls/price?key=games", "", "pending")
	s.statuses(200, "DELETE /v1/calls/price?key=games", "", "cancelled")

	s.Want(t, 200, "POST /v1/resume", "")
	wantEqual(t, "a send key's stream", game.events(), "game/a game/last")
	wantEqual(t, "a read key's stream", audit.events(), "operator games/secret/a game/a games/price game/last")
}

func dailyCap(wei int) string {
	return fmt.Sprintf(`{"allow":[{"to":"any","selectors":["none"]}],"caps":[{"asset":"native","per_day":"%d"}]}`, wei)
}

func TestAKeyIsBoundByItsOwnPolicyAndTheServices(t *testing.T) {
	t.Parallel()
	user := rig.Ready(t, rig.Anvil(t))
	s := serve(t, user.With("LANES_POLICY_FILE="+user.Write("service.json", dailyCap(25))))
	own := user.Write("key.json", dailyCap(10))
	first, second := s.withKey("first", "send", "--policy", own), s.withKey("second", "send", "--policy", own)
	s.statuses(200, postAndWait, coinCall("a", payee(0), 10, ""), "succeeded")
	first.statuses(200, postAndWait, coinCall("a", payee(0), 6, ""), "succeeded")
	s.Want(t, 200, "POST /v1/pause", "")
	first.statuses(202, postCalls, coinCall("b", payee(0), 4, ""), "pending")
	first.refuses(403, postCalls, s.hit(0), `"code":"policy"`)

	s.Kill()
	s.Service = servertest.Start(s.user)
	first.URL, second.URL = s.URL, s.URL
	for _, route := range []string{postCalls, "POST /v1/simulate"} {
		first.refuses(403, route, coinCall("c", payee(0), 1, ""), "caps a day at 10 ")
		second.refuses(403, route, coinCall("a", payee(0), 6, ""), "caps a day at 25 ")
	}
	second.statuses(202, postCalls, coinCall("a", payee(0), 5, ""), "pending")
	first.statuses(200, "DELETE /v1/calls/b", "", "cancelled")
	first.statuses(202, postCalls, coinCall("c", payee(0), 4, ""), "pending")
	first.refuses(403, postCalls, coinCall("d", payee(0), 1, ""), `"code":"daily_cap"`)
}

func TestAPIKeyCommandsKeepSecrets(t *testing.T) {
	t.Parallel()
	user := rig.Bare(t).With("LANES_API_KEYS_FILE=keys.json")
	var added struct {
		Key           string
		WebhookSecret string `json:"webhook_secret"`
	}
	user.Run("api-key", "add", "game", "--scope", "send", "--webhook", "https://me:hunter2@example.com/hunter2", "--json").Want(0).JSON(&added)
	if info, err := os.Stat(filepath.Join(user.Dir, "keys.json")); err != nil || info.Mode().Perm() != 0o600 || strings.Contains(user.Read("keys.json"), added.Key) {
		t.Errorf("the file must be private, and lack the key: %v, %v", info, err)
	}
	listed := user.Run("api-key", "list").Want(0, "game", "send", "example.com").String() + user.Run("api-key", "list", "--json").Want(0).String()
	if strings.Contains(listed, "hunter2") || strings.Contains(listed, added.WebhookSecret) {
		t.Errorf("a secret is in %s", listed)
	}
	for args, want := range map[string]string{
		"game --scope read": "exists", "Game --scope read": "lower-case", "a:b --scope read": "lower-case", "x --scope root": "read, send or admin",
		"x": "scope", "x --scope send --policy missing.json": "--policy: no such file", "x --scope send --policy=": "--policy", "x --scope read --webhook example.com": "http",
	} {
		user.Run(append([]string{"api-key", "add"}, strings.Fields(args)...)...).Want(2, want)
	}
	user.Run("api-key", "revoke", "game").Want(0)
	user.Run("api-key", "revoke", "game").Want(2, "no key has that name")
}

// writeCertificate makes one for loopback, and returns a client that trusts no other.
func writeCertificate(t *testing.T, user *rig.User) *http.Client {
	t.Helper()
	public, private, _ := ed25519.GenerateKey(nil)
	template := &x509.Certificate{SerialNumber: big.NewInt(1), NotAfter: time.Now().Add(time.Hour), IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, public, private)
	if err != nil {
		t.Fatal(err)
	}
	key, _ := x509.MarshalPKCS8PrivateKey(private)
	user.Write("cert.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate})))
	user.Write("key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM([]byte(user.Read("cert.pem")))
	return &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted}, ForceAttemptHTTP2: true}}
}

func TestSIGHUPReloadsEverythingOrNothing(t *testing.T) {
	t.Parallel()
	user := rig.Ready(t, rig.Anvil(t))
	user.Write("policy.json", dailyCap(10))
	user.Write(".env", "LANES_POLICY_FILE=policy.json\nMAX_FEE_GWEI=0.000000001\n")
	oldClient := writeCertificate(t, user)
	s := serve(t, user, "--tls-cert", "cert.pem", "--tls-key", "key.pem")
	s.HTTP = oldClient
	game := s.withKey("game", "send")
	wantEqual(t, "it waits for", game.statuses(202, postCalls, coinCall("a", payee(0), 10, ""), "pending")[0].WaitingFor, "above_ceiling")
	streamEnded := make(chan struct{})
	go func(reader servertest.Service) {
		_, _ = reader.Follow(t.Context(), "0", func(servertest.Result) bool { return true }) // any end will do
		close(streamEnded)
	}(*game.Service)

	user.Run("api-key", "revoke", "game").Want(0)
	newClient := writeCertificate(t, user)
	for _, broken := range []struct{ env, policy, cause string }{
		{"LANES_POLICY_FILE=policy.json\nMAX_FEE_GWEI=100\n", "{", "LANES_POLICY_FILE: "},
		{"LANES_POLICY_FILE=policy.json\nMAX_FEE_GWEI=lots\n", dailyCap(20), "MAX_FEE_GWEI"},
		{"MAX_FEE_GWEI=100\n", dailyCap(20), "no longer set"},
	} {
		user.Write(".env", broken.env)
		user.Write("policy.json", broken.policy)
		s.Signal(syscall.SIGHUP)
		s.Await("nothing has changed.*(" + broken.cause + ")")
		oldClient.CloseIdleConnections()
		game.awaitAnswer("GET /v1/calls/a", "above_ceiling")
		s.refuses(403, postCalls, coinCall("b", payee(0), 10, ""), "caps a day at 10 ")
	}

	user.Write(".env", "LANES_POLICY_FILE=policy.json\nMAX_FEE_GWEI=100\n")
	s.Signal(syscall.SIGHUP)
	s.HTTP, game.HTTP = newClient, newClient
	game.awaitAnswer("GET /v1/calls/a", "unauthorized")
	<-streamEnded
	s.awaitAnswer("GET /v1/calls/a?key=game", "succeeded")
	s.statuses(200, postAndWait, coinCall("b", payee(0), 10, ""), "succeeded")
	s.stop()
}

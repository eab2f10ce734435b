package e2e

import (
	"cmp"
	"encoding/json"
	"flag"
	"io"
	"math/big"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

var screenshots = flag.String("screenshots", "", "write pictures of the console's screens to this directory")

// browse runs one of the scripts that use the console in headless Chromium.
func browse(t *testing.T, user *rig.User, s *servertest.Service, script string, settings ...string) *rig.Process {
	t.Helper()
	chromium, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	if err != nil {
		t.Fatal(err)
	}
	return s.StartScript(user, script, append(settings, "URL="+s.URL, "KEY="+s.Key(), "CHROMIUM="+chromium, "SCREENSHOTS="+*screenshots)...)
}

func TestConsoleFollowsFindsAndControlsCalls(t *testing.T) {
	t.Parallel()
	user := rig.Ready(t, rig.Anvil(t))
	token := user.Node.DeployToken(t, 6, user.Account.Address(), big.NewInt(1e12))
	s := serve(t, user)
	browse(t, user, s.Service, "console_calls.cjs", "TOKEN="+token.Hex(), "READ_KEY="+s.withKey("audit", "read").Key()).Wait().Want(0)
}

func TestConsoleExplainsAnOutage(t *testing.T) {
	t.Parallel()
	user := rig.Bare(t)
	devnets := servertest.StartDevnets(t, user)
	s := servertest.StartOn(user, devnets)
	browser := browse(t, user, s, "console_outage.cjs")
	browser.Await("stop the node")
	devnets[1].Signal(syscall.SIGSTOP)
	browser.Await("start the node")
	devnets[1].Signal(syscall.SIGCONT)
	browser.Await("kill the service")
	s.Kill()
	browser.Wait().Want(0)
}

// signIn returns the cookie that stands for the client's key.
func (s *serveFixture) signIn() *http.Cookie {
	s.t.Helper()
	cookie, err := http.ParseSetCookie(s.Want(s.t, 200, "POST /console/session", "").Header.Get("Set-Cookie"))
	if err != nil {
		s.t.Fatal(err)
	}
	return cookie
}

// wantWith sends a request that has a cookie and no key.
func (s *serveFixture) wantWith(cookie *http.Cookie, code int, route string, headers ...string) string {
	s.t.Helper()
	return s.Want(s.t, code, route, "", append(headers, "Authorization", "", "Cookie", cookie.Name+"="+cookie.Value)...).Body
}

func TestTheConsolesCookieIsGoodForLittle(t *testing.T) {
	t.Parallel()
	s := serve(t, rig.Ready(t, rig.Anvil(t)))
	game := s.withKey("game", "send")
	s.statuses(200, postAndWait, coinCall("operator", payee(0), 1, ""), "succeeded")
	game.statuses(200, postAndWait, coinCall("player", payee(0), 1, ""), "succeeded")

	admin := s.signIn()
	if !admin.HttpOnly || admin.SameSite != http.SameSiteStrictMode || admin.Secure || strings.Contains(admin.Value, s.Key()) {
		t.Errorf("the cookie is %s", admin)
	}
	for _, route := range []string{postCalls, "POST /rpc", "POST /v1/simulate", "GET /v1/submit", "POST /console/session"} {
		s.wantWith(admin, 403, route)
	}
	for _, elsewhere := range [][]string{{"Sec-Fetch-Site", "cross-site"}, {"Sec-Fetch-Site", "same-site"}, {"Origin", "http://127.0.0.1:1"}} {
		for _, route := range []string{"POST /v1/pause", "DELETE /v1/calls/operator", "DELETE /console/session"} {
			wantPhrases(t, route, s.wantWith(admin, 403, route, elsewhere...), `"code":"cross_origin"`)
		}
	}
	s.wantWith(admin, 200, "POST /v1/pause", "Sec-Fetch-Site", "same-origin")
	s.wantWith(admin, 200, "DELETE /console/session")
	s.wantWith(admin, 401, "GET /v1/status")

	player := game.signIn()
	for _, route := range []string{"GET /v1/calls", "GET /v1/calls?id=operator", "GET /v1/export", "GET /v1/export?id=operator"} {
		body := s.wantWith(player, 200, route)
		if strings.Contains(body, "operator") || strings.Contains(body, "player") == strings.Contains(route, "?") {
			t.Errorf("%s gives a send key %s", route, body)
		}
	}
	s.wantWith(player, 403, "GET /v1/export?key=other")
	s.user.Run("api-key", "revoke", "game").Want(0)
	s.withKey("game", "send")
	s.wantWith(player, 401, "GET /v1/status")
}

func TestTheConsolesCookieIsSecureBehindAProxy(t *testing.T) {
	t.Parallel()
	if cookie := serve(t, rig.Ready(t, rig.Anvil(t)), "--behind-proxy").signIn(); !cookie.Secure || !strings.HasPrefix(cookie.Name, "__Host-") {
		t.Errorf("the cookie is %s", cookie)
	}
}

func TestDemoGivesTheConsoleSomethingToShow(t *testing.T) {
	t.Parallel()
	user := rig.Bare(t)
	user.Run("serve", "--demo").Want(2, "add --dev")
	service := servertest.Start(user, "--dev", "--demo")
	s := service.As(service.Await(`token: (\S+)\n`))

	response, err := http.Get(s.Await(`console: (\S+) `))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	page, _ := io.ReadAll(response.Body)
	wantPhrases(t, "the page", string(page), "<title>lanes</title>")
	wantPhrases(t, "its policy", response.Header.Get("Content-Security-Policy"), "default-src 'none'", "script-src 'self';", "frame-ancestors 'none'")

	rig.Eventually(t, "a sample with calls and fees", func() bool {
		type sample struct {
			Succeeded int
			Fees      string
		}
		var activity struct{ Samples []sample }
		err := json.Unmarshal([]byte(s.Want(t, 200, "GET /v1/activity", "").Body), &activity)
		return err == nil && slices.ContainsFunc(activity.Samples, func(each sample) bool { return each.Succeeded > 0 && each.Fees != "0" })
	})
	s.Signal(syscall.SIGTERM)
	s.Wait().Want(0)
}

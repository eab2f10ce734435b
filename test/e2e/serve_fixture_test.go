package e2e

import (
	"encoding/json"
	"fmt"
	"math/big"
	"net/http"
	"path"
	"strings"
	"syscall"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/contracts/fixtures"
	"github.com/sei-lanes/lanes/internal/rig"
	"github.com/sei-lanes/lanes/internal/server/servertest"
)

const (
	postCalls   = "POST /v1/calls"
	postAndWait = "POST /v1/calls?wait=true"
)

// serveFixture is a running service, its user, and a contract that counts the calls that it sends.
type serveFixture struct {
	*servertest.Service
	hitCounter
	t    *testing.T
	user *rig.User
}

func serve(t *testing.T, user *rig.User, flags ...string) *serveFixture {
	t.Helper()
	counter := newHitCounter(t, user.Node)
	return &serveFixture{servertest.Start(user, flags...), counter, t, user}
}

func (s *serveFixture) hit(i int) string { return s.hitWith(i, "") }

func (s *serveFixture) hitWith(i int, extra string) string {
	return servertest.Call(fmt.Sprint("hit-", i), s.address, fixtures.NewCounter().PackHit(big.NewInt(int64(i))), extra)
}

// statuses sends a request, and ends the test unless the answer has this code and these statuses.
func (s *serveFixture) statuses(code int, route, body, want string) []servertest.Result {
	s.t.Helper()
	results, err := s.Want(s.t, code, route, body).Results()
	var got []string
	for _, result := range results {
		got = append(got, result.Status)
	}
	if err != nil || strings.Join(got, " ") != want {
		s.t.Fatalf("%s: want %s, got %+v (%v)", route, want, results, err)
	}
	return results
}

// refuses ends the test unless the answer is a problem document with this code that contains
// phrase.
func (s *serveFixture) refuses(code int, route, body, phrase string, headers ...string) servertest.Reply {
	s.t.Helper()
	reply := s.Want(s.t, code, route, body, headers...)
	if reply.Header.Get("Content-Type") != "application/problem+json" || !strings.Contains(reply.Body, phrase) {
		s.t.Fatalf("%s: want a problem that says %q, got %s %s", route, phrase, reply.Header.Get("Content-Type"), reply.Body)
	}
	return reply
}

func (s *serveFixture) awaitMetric(series string, value float64) {
	s.t.Helper()
	rig.Eventually(s.t, fmt.Sprint(series, " to be ", value), func() bool { return s.Metric(s.t, series) == value })
}

// holdSigned stops the chain, and posts a call that is then signed and sent but not mined.
func (s *serveFixture) holdSigned(call string) {
	s.t.Helper()
	s.node.RPC(s.t, nil, "evm_setAutomine", false)
	s.Want(s.t, http.StatusAccepted, postCalls, call)
	rig.Eventually(s.t, "a bundle in the pool", func() bool {
		var pool struct{ Pending string }
		s.node.RPC(s.t, &pool, "txpool_status")
		return pool.Pending != "0x0"
	})
}

func (s *serveFixture) mineAgain() {
	s.node.RPC(s.t, nil, "evm_setAutomine", true)
	s.node.RPC(s.t, nil, "evm_mine")
}

func (s *serveFixture) stop() rig.Result {
	s.t.Helper()
	s.Signal(syscall.SIGTERM)
	return s.Wait().Want(0)
}

// as is the fixture as a client with another key sees it.
func (s serveFixture) as(key string) *serveFixture {
	s.Service = s.As(key)
	return &s
}

// withKey adds a key to the running service, and returns its client.
func (s *serveFixture) withKey(name, scope string, flags ...string) *serveFixture {
	s.t.Helper()
	var added struct{ Key string }
	s.user.Run(append([]string{"api-key", "add", name, "--scope", scope, "--json"}, flags...)...).Want(0).JSON(&added)
	s.Signal(syscall.SIGHUP)
	client := s.as(added.Key)
	client.awaitAnswer("GET /v1/status", `"role"`)
	return client
}

// awaitAnswer repeats a request until its answer has a phrase.
func (s *serveFixture) awaitAnswer(route, phrase string) {
	s.t.Helper()
	method, target, _ := strings.Cut(route, " ")
	rig.Eventually(s.t, route+" to answer "+phrase, func() bool {
		reply, err := s.Try(s.t.Context(), method, target, "")
		return err == nil && strings.Contains(reply.Body, phrase)
	})
}

// list follows every page of a listing, and names each call as key/batch/id.
func (s *serveFixture) list(query string) string {
	s.t.Helper()
	var names []string
	for cursor := ""; ; {
		var page struct {
			Calls []servertest.Result
			Next  string
		}
		if err := json.Unmarshal([]byte(s.Want(s.t, 200, "GET /v1/calls?"+query+cursor, "").Body), &page); err != nil {
			s.t.Fatal(err)
		}
		for _, result := range page.Calls {
			names = append(names, path.Join(result.Key, result.Batch, result.ID))
		}
		if cursor = "&cursor=" + page.Next; page.Next == "" {
			return strings.Join(names, " ")
		}
	}
}

func coinCall(id string, to common.Address, wei int, extra string) string {
	return servertest.Call(id, to, nil, fmt.Sprintf(`,"value":"%d"%s`, wei, extra))
}

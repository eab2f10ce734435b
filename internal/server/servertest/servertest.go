// Package servertest runs `lanes serve` and talks to it as a client does, for tests and benchmarks.
package servertest

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/rig"
)

// Token is the token of every Service.
const Token = "a-token-for-tests-of-forty-characters-xx"

// Service is a running `lanes serve`.
type Service struct {
	*rig.Process
	URL  string
	HTTP *http.Client
	key  string // empty for Token
}

// As returns a client of the same service that presents another key.
func (s Service) As(key string) *Service {
	s.key = key
	return &s
}

// Key is the one that this client presents.
func (s *Service) Key() string { return cmp.Or(s.key, Token) }

// Start serves on a free port, and returns once that is open.
func Start(u *rig.User, flags ...string) *Service {
	process := u.With("LANES_API_TOKEN=" + Token).Start(append([]string{"serve", "--listen", "127.0.0.1:0"}, flags...)...)
	return &Service{
		Process: process, URL: process.Await(`(?:serving |"url": ")(https?://[\d.:]+)[ "]`),
		HTTP: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 256}},
	}
}

// Result is what the API says of a call.
type Result struct {
	ID, Status, Reason, Tx, Output string
	Batch, Key                     string
	WaitingFor                     string `json:"waiting_for"`
	Block                          uint64
	// Event is the type of the event that carried it. An outcome's event has none.
	Event string `json:"-"`
}

// Reply is an answer, read whole.
type Reply struct {
	Code   int
	Header http.Header
	Body   string
}

// Results decodes one result or an array of them.
func (r Reply) Results() (results []Result, err error) {
	if !strings.HasPrefix(r.Body, "[") {
		r.Body = "[" + r.Body + "]"
	}
	err = json.Unmarshal([]byte(r.Body), &results)
	return results, err
}

// Call is a call in JSON. Extra holds more members, each after a comma.
func Call(id string, to common.Address, data []byte, extra string) string {
	return fmt.Sprintf(`{"id":%q,"to":"%#x","data":"0x%x"%s}`, id, to[:], data, extra)
}

// Array joins the calls from first up to last, which is left out.
func Array(first, last int, call func(i int) string) string {
	calls := make([]string, 0, last-first)
	for i := first; i < last; i++ {
		calls = append(calls, call(i))
	}
	return "[" + strings.Join(calls, ",") + "]"
}

// open sends a request with the token. Headers are names and values in turn.
func (s *Service) open(ctx context.Context, method, path, body string, headers ...string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, method, s.URL+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+s.Key())
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	return s.HTTP.Do(request)
}

// Try sends a request with the token. Headers are names and values in turn.
func (s *Service) Try(ctx context.Context, method, path, body string, headers ...string) (Reply, error) {
	response, err := s.open(ctx, method, path, body, headers...)
	if err != nil {
		return Reply{}, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return Reply{response.StatusCode, response.Header, string(text)}, err
}

// Want ends the test unless a request, such as "GET /readyz", is answered with code.
func (s *Service) Want(t testing.TB, code int, route, body string, headers ...string) Reply {
	t.Helper()
	method, path, _ := strings.Cut(route, " ")
	reply, err := s.Try(t.Context(), method, path, body, headers...)
	if err != nil || reply.Code != code {
		t.Fatalf("%s: want %d, got %d %.500s (%v)", route, code, reply.Code, reply.Body, err)
	}
	return reply
}

// Ready reports whether /readyz passes.
func (s *Service) Ready(ctx context.Context) bool {
	reply, err := s.Try(ctx, http.MethodGet, "/readyz", "")
	return err == nil && reply.Code == http.StatusOK
}

// Metric is the value of one series, named with its labels as /metrics prints them.
func (s *Service) Metric(t testing.TB, series string) float64 {
	t.Helper()
	page := s.Want(t, http.StatusOK, "GET /metrics", "").Body
	match := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(series) + ` (\S+)$`).FindStringSubmatch(page)
	if match == nil {
		t.Fatalf("/metrics has no %s", series)
	}
	value, err := strconv.ParseFloat(match[1], 64)
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// Follow passes on the events after an id, or from now if it is empty, until each returns false
// or the stream ends. It returns the id to go on from.
func (s *Service) Follow(ctx context.Context, after string, each func(Result) bool) (string, error) {
	response, err := s.open(ctx, http.MethodGet, "/v1/events", "", "Last-Event-ID", after)
	if err != nil {
		return after, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return after, fmt.Errorf("/v1/events answered %s", response.Status)
	}
	id, event, data := after, "", ""
	lines := bufio.NewScanner(response.Body)
	for lines.Scan() {
		switch field, value, _ := strings.Cut(lines.Text(), ": "); field {
		case "id":
			id = value
		case "event":
			event = value
		case "data":
			data = value
		case "":
			if after = id; data == "" {
				continue
			}
			result := Result{Event: event}
			if err := json.Unmarshal([]byte(data), &result); err != nil || !each(result) {
				return after, err
			}
			event, data = "", ""
		}
	}
	return after, lines.Err()
}

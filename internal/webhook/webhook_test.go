package webhook

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sei-lanes/lanes/internal/apikey"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/service"
)

// memoryFeed gives outcomes two at a time, so that messages span pages.
type memoryFeed struct {
	mu       sync.Mutex
	outcomes []service.Outcome
	cursors  map[string]service.Cursor
	changed  chan struct{}
	held     error
}

func (f *memoryFeed) OutcomesAfter(_ context.Context, serial uint64) (service.OutcomePage, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	last := min(serial+2, uint64(len(f.outcomes)))
	return service.OutcomePage{Outcomes: slices.Clone(f.outcomes[serial:last]), Last: last, Changed: f.changed}, nil
}

func (f *memoryFeed) Subscribe(_ context.Context, readers []string) (cursors []service.Cursor, _ error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, reader := range readers {
		if _, known := f.cursors[reader]; !known {
			f.cursors[reader] = service.Cursor{Reader: reader, After: uint64(len(f.outcomes))}
		}
		cursors = append(cursors, f.cursors[reader])
	}
	return cursors, nil
}

func (f *memoryFeed) Move(_ context.Context, cursor service.Cursor) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.cursors[cursor.Reader] = cursor
	return nil
}

func (f *memoryFeed) Hold(context.Context) error { return f.held }

// attempt is a request as the receiver saw it.
type attempt struct {
	at             time.Time
	path, id, body string
}

func (a attempt) String() string {
	var message struct {
		Type string
		Data []struct{ ID string }
	}
	_ = json.Unmarshal([]byte(a.body), &message)
	return fmt.Sprint(a.path, " ", message.Type, message.Data)
}

// fixture is a dispatcher on a virtual clock, whose requests reach only answer.
type fixture struct {
	*Dispatcher
	t        *testing.T
	feed     *memoryFeed
	mu       sync.Mutex
	answer   answerer
	attempts []attempt
}

type answerer func(*http.Request) (code int, header http.Header, err error)

func status(code int, headers ...string) answerer {
	return func(*http.Request) (int, http.Header, error) {
		header := http.Header{}
		for pair := range slices.Chunk(headers, 2) {
			header.Set(pair[0], pair[1])
		}
		return code, header, nil
	}
}

func (f *fixture) RoundTrip(r *http.Request) (*http.Response, error) {
	body, _ := io.ReadAll(r.Body)
	f.mu.Lock()
	f.attempts = append(f.attempts, attempt{time.Now(), r.URL.Path, r.Header.Get("webhook-id"), string(body)})
	answer := f.answer
	f.mu.Unlock()
	code, header, err := answer(r)
	if err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: code, Header: header, Body: http.NoBody}, nil
}

func (f *fixture) answerWith(answer answerer) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.answer = answer
}

func withFixture(t *testing.T, test func(*testing.T, *fixture)) {
	synctest.Test(t, func(t *testing.T) {
		f := &fixture{t: t, feed: &memoryFeed{cursors: map[string]service.Cursor{}, changed: make(chan struct{})}, answer: status(204)}
		f.Dispatcher = New("", func(r service.Result) callfile.Record { return callfile.Record{ID: r.ID, Result: r.Result} }, slog.New(slog.DiscardHandler))
		f.client.Transport = f
		f.set("a", "/a")
		test(t, f)
	})
}

// set takes the names of send keys and the paths of their webhooks, in turn.
func (f *fixture) set(namesAndPaths ...string) {
	var keys []*apikey.Key
	for pair := range slices.Chunk(namesAndPaths, 2) {
		hook := apikey.Webhook{URL: "http://127.0.0.1" + pair[1], Secret: "whsec_" + strings.Repeat("A", 32)}
		keys = append(keys, &apikey.Key{Name: pair[0], Scope: apikey.ScopeSend, Webhook: hook})
	}
	receivers, err := Receivers(apikey.Webhook{}, keys)
	if err := errors.Join(err, f.Set(f.t.Context(), receivers)); err != nil {
		f.t.Fatal(err)
	}
}

// lead starts a term. The function that it returns ends the term as SIGTERM does.
func (f *fixture) lead() (stop func()) {
	ending, ended := make(chan struct{}), make(chan error, 1)
	if err := f.enrol(f.t.Context(), f.feed); err != nil {
		f.t.Fatal(err)
	}
	go func() { ended <- f.Follow(f.t.Context(), ending) }()
	return func() {
		close(ending)
		if err := <-ended; err != nil {
			f.t.Error(err)
		}
	}
}

// finish journals a result for each id, under the key that is the id's first letter.
func (f *fixture) finish(result call.Result, ids ...string) {
	f.feed.mu.Lock()
	for _, id := range ids {
		f.feed.outcomes = append(f.feed.outcomes, service.Outcome{
			Serial: uint64(len(f.feed.outcomes) + 1), Time: time.Now(), Result: service.Result{ID: id, Scope: call.Scope{Key: id[:1]}, Result: result},
		})
	}
	close(f.feed.changed)
	f.feed.changed = make(chan struct{})
	f.feed.mu.Unlock()
}

// take returns the attempts since it was last called, once all is quiet.
func (f *fixture) take() (attempts []attempt) {
	synctest.Wait()
	f.mu.Lock()
	defer f.mu.Unlock()
	attempts, f.attempts = f.attempts, nil
	return attempts
}

func (f *fixture) want(summary string) []attempt {
	f.t.Helper()
	attempts := f.take()
	if got := fmt.Sprint(attempts); got != "["+summary+"]" {
		f.t.Fatalf("got %s, want [%s]", got, summary)
	}
	return attempts
}

var succeeded = call.Result{Status: call.Succeeded}

func withLog(bytes int) call.Result {
	return call.Result{Status: call.Succeeded, Effects: &call.Effects{Trace: &call.Trace{Logs: []call.Log{{Data: make([]byte, bytes)}}}}}
}

func TestMessagesAreSplitBySizeAndByType(t *testing.T) {
	withFixture(t, func(t *testing.T, f *fixture) {
		f.lead()()
		f.finish(withLog(4000), "a1", "b1", "a2", "a3")
		f.finish(call.Result{Status: call.Pending}, "a2", "a3")
		f.finish(withLog(MaxBodyBytes), "a2")
		f.lead()
		attempts := f.want("/a calls.finished[{a1} {a2}] /a calls.finished[{a3}] /a calls.undone[{a2} {a3}] /a calls.finished[{a2}]")
		if large := attempts[3].body; !strings.HasSuffix(large, `"truncated":true}]}`) || strings.Contains(large, "logs") {
			t.Errorf("a result that is too large came as %s", large)
		}
	})
}

func TestAMessageIsTheSameInALaterTerm(t *testing.T) {
	withFixture(t, func(t *testing.T, f *fixture) {
		f.answerWith(status(503))
		stop := f.lead()
		f.finish(succeeded, "a1", "a2", "a3")
		first := f.want("/a calls.finished[{a1} {a2} {a3}]")[0]
		f.finish(succeeded, "a4")
		start := time.Now()
		if stop(); time.Since(start) > 0 {
			t.Error("a receiver that is down held up the end of the term")
		}

		time.Sleep(time.Hour)
		f.answerWith(status(200))
		stop = f.lead()
		later := f.want("/a calls.finished[{a1} {a2} {a3}] /a calls.finished[{a4}]")
		if later[0].id != first.id || later[0].body != first.body || later[1].id == first.id {
			t.Errorf("%s came again as %s, and then %s", first.id, later[0].id, later[1].id)
		}
		f.finish(succeeded, "b1")
		stop()
		f.lead()
		if f.want(""); f.feed.cursors["webhook:own:a"].After != 5 {
			t.Errorf("the cursor has not passed another key's outcome: %+v", f.feed.cursors)
		}
	})
}

func TestRetries(t *testing.T) {
	hang := func(r *http.Request) (int, http.Header, error) {
		<-r.Context().Done()
		return 0, nil, r.Context().Err()
	}
	midnight := time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC) // where the virtual clock starts
	for name, c := range map[string]struct {
		answer      answerer
		least, most int // attempts in just under two hours
	}{
		"an error":          {status(500), 480, 650},
		"a redirect":        {status(307, "Location", "/elsewhere"), 480, 650},
		"no answer":         {hang, 240, 280},
		"a wait in seconds": {status(429, "Retry-After", "600"), 12, 12},
		"a wait for a date": {status(503, "Retry-After", midnight.Add(3*time.Hour).Format(http.TimeFormat)), 2, 2},
		"an absurd wait":    {status(503, "Retry-After", "99999999999999999999999"), 2, 2},
		"a wait of nothing": {status(503, "Retry-After", "0"), 480, 650},
	} {
		t.Run(name, func(t *testing.T) {
			withFixture(t, func(t *testing.T, f *fixture) {
				f.answerWith(c.answer)
				f.lead()
				f.finish(succeeded, "a1")
				const wait = 2*time.Hour - time.Second
				time.Sleep(wait)
				attempts, state := f.take(), f.States()[0]
				differs := func(a attempt) bool { return a.path != "/a" || a.id != attempts[0].id }
				if len(attempts) < c.least || len(attempts) > c.most || slices.ContainsFunc(attempts, differs) {
					t.Errorf("got %d attempts, want %d to %d of one message", len(attempts), c.least, c.most)
				}
				if state.Failing < c.least-1 || state.Lag() != wait || state.Delivered != 0 {
					t.Errorf("while it is down, the state is %+v", state)
				}
				f.answerWith(status(200))
				time.Sleep(longestRetryAfter)
				if state := f.States()[0]; state.Failing != 0 || state.Lag() != 0 || state.Delivered != 1 {
					t.Errorf("once it is up, the state is %+v", state)
				}
			})
		})
	}
}

func TestAnErrorShowsNoCredentials(t *testing.T) {
	withFixture(t, func(t *testing.T, f *fixture) {
		f.set("a", "/s3cret?key=t0ken")
		f.answerWith(func(r *http.Request) (int, http.Header, error) {
			return 0, nil, fmt.Errorf("malformed response %q", r.URL.RequestURI())
		})
		f.lead()
		f.finish(succeeded, "a1")
		if f.take(); f.States()[0].LastError != `malformed response "***"` {
			t.Errorf("the state is %+v", f.States())
		}
	})
}

func TestReceiversComeAndGo(t *testing.T) {
	withFixture(t, func(_ *testing.T, f *fixture) {
		f.answerWith(status(404))
		f.lead()
		f.finish(succeeded, "a1", "b1")
		f.want("/a calls.finished[{a1}]")

		f.answerWith(status(200))
		f.set("a", "/mended", "b", "/b")
		f.want("/mended calls.finished[{a1}]")
		f.set("b", "/b")
		f.finish(succeeded, "a2", "b2")
		f.want("/b calls.finished[{b2}]")
		f.set("a", "/back", "b", "/b")
		f.want("/back calls.finished[{a2}]")
	})
}

func TestOnlyALeaderDelivers(t *testing.T) {
	withFixture(t, func(_ *testing.T, f *fixture) {
		f.feed.held = journal.ErrStopped
		f.lead()
		f.finish(succeeded, "a1")
		time.Sleep(time.Minute)
		f.want("")
	})
}

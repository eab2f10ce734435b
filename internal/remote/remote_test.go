package remote

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/iotest"
)

func TestParseServer(t *testing.T) {
	for address, want := range map[string]string{
		"http://127.0.0.1:8550":            "ws://127.0.0.1:8550/v1/submit",
		"http://localhost:8550/":           "ws://localhost:8550/v1/submit",
		"http://[::1]:8550":                "ws://[::1]:8550/v1/submit",
		"https://lanes.example/under/this": "wss://lanes.example/under/this/v1/submit",
		"http://lanes.example":             ErrInTheClear.Error(),
		"http://127.0.0.1.example":         ErrInTheClear.Error(),
		"https://me:secret@lanes.example":  ErrBadURL.Error(),
		"https://lanes.example?key=secret": ErrBadURL.Error(),
		"127.0.0.1:8550":                   ErrBadURL.Error(),
		"":                                 ErrBadURL.Error(),
	} {
		var got string
		if server, err := ParseServer(address); err != nil {
			got = err.Error()
		} else {
			got = server.route.String()
		}
		if got != want {
			t.Errorf("%q gives %q, want %q", address, got, want)
		}
	}
}

// serveOnce returns a server whose runs handle does, and a channel for what Serve returns.
func serveOnce(t *testing.T, handle Handler) (Server, <-chan error) {
	served := make(chan error, 1)
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { served <- Serve(r.Context(), w, r, handle) }))
	t.Cleanup(listener.Close)
	server, err := ParseServer(listener.URL)
	if err != nil {
		t.Fatal(err)
	}
	return server, served
}

func TestAFileThatIsTooLargeOrCutShortBeginsNoRun(t *testing.T) {
	for name, file := range map[string]io.Reader{
		"too large": bytes.NewReader(make([]byte, MaxFileBytes+1)),
		"cut short": io.MultiReader(bytes.NewReader(make([]byte, 1<<20)), iotest.ErrReader(io.ErrClosedPipe)),
	} {
		server, served := serveOnce(t, func(context.Context, Request, []byte, User) int {
			t.Errorf("a file that was %s was run", name)
			return 0
		})
		socket, err := server.dial(t.Context(), "key")
		if err != nil {
			t.Fatal(err)
		}
		c := newConn(socket)
		_ = errors.Join(sendJSON(c, kindRequest, Request{}), c.send(kindFile, file)) // either end may notice first
		if err := <-served; err == nil {
			t.Errorf("a file that was %s was taken", name)
		}
		socket.Close()
	}
}

func TestResultsAreSavedOnlyOnceTheClientSaysSo(t *testing.T) {
	results := strings.Repeat("a row\n", 100_000)
	var full, second error
	server, served := serveOnce(t, func(_ context.Context, _ Request, _ []byte, user User) int {
		full, second = user.Save(strings.NewReader(results)), user.Save(strings.NewReader(results))
		return 3
	})
	var saved []string
	code, err := server.Submit(t.Context(), "key", Request{}, nil, User{Save: func(sent io.Reader) error {
		if saved == nil {
			saved = []string{}
			return errors.New("the disk is full")
		}
		text, err := io.ReadAll(sent)
		saved = append(saved, string(text))
		return err
	}})
	if err := errors.Join(err, <-served, second); err != nil || code != 3 || len(saved) != 1 || saved[0] != results {
		t.Errorf("the run ended with %d and %v, and saved %d files", code, err, len(saved))
	}
	if full == nil || full.Error() != "the disk is full" {
		t.Errorf("the server heard %v of a full disk", full)
	}
}

package server

import (
	"io"
	"log/slog"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"go.opentelemetry.io/otel/trace/noop"

	"github.com/sei-lanes/lanes/internal/apikey"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/web"
)

// pipeListener is a network that a fake clock can wait on.
type pipeListener chan net.Conn

func (l pipeListener) Accept() (net.Conn, error) {
	if conn, open := <-l; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (l pipeListener) Close() error { close(l); return nil }
func (pipeListener) Addr() net.Addr { return &net.UnixAddr{} }

func TestSlowClientsAreCutOff(t *testing.T) {
	const headers = " HTTP/1.1\r\nHost: lanes\r\nAuthorization: Bearer token\r\n"
	for name, c := range map[string]struct {
		sends     string
		readAfter time.Duration
		cutAfter  time.Duration
		answer    string
	}{
		"headers never end":  {"POST /v1/calls" + headers, 0, web.HeaderTimeout, ""},
		"body never ends":    {"POST /v1/calls" + headers + "Content-Length: 100\r\n\r\n{", 0, web.BodyTimeout, "HTTP/1.1 408"},
		"answer is not read": {"GET /openapi.json" + headers + "\r\n", web.WriteTimeout + time.Second, web.WriteTimeout + time.Second, ""},
		"idle":               {"GET /healthz" + headers + "\r\n", 0, web.IdleTimeout, "HTTP/1.1 200"},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				keys, _ := apikey.NewRing("token", nil, nil)
				s := New(Config{Keys: keys, Tracer: noop.Tracer{}, Logger: slog.New(slog.DiscardHandler)})
				s.Add("", s.Logger).NewAPI(new(service.Service), APIConfig{}).Open()
				server, listener := s.httpServer(), make(pipeListener)
				go func() { _ = server.Serve(listener) }()
				defer server.Close()
				client, accepted := net.Pipe()
				listener <- accepted

				start := time.Now()
				if _, err := io.WriteString(client, c.sends); err != nil {
					t.Fatal(err)
				}
				time.Sleep(c.readAfter)
				answer, err := io.ReadAll(client)
				statusLine := string(answer[:min(len(answer), len("HTTP/1.1 200"))])
				if took := time.Since(start); err != nil || took.Truncate(time.Second) != c.cutAfter || statusLine != c.answer {
					t.Fatalf("cut off after %s with %q (%v), want %s and %q", took, strings.TrimSpace(string(answer)), err, c.cutAfter, c.answer)
				}
			})
		})
	}
}

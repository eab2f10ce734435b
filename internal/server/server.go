// Package server is the HTTP front end of a process's services. It parses requests, calls a service
// and words the answers, and it exports metrics and traces.
//
// A Server has what the process has once: the listener, the keys, the routes and the room for bodies. A Sender
// is a name under it, which exists from the start. A SenderAPI answers for that name once its service is up.
package server

import (
	"context"
	"log/slog"
	"net"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"go.opentelemetry.io/otel/trace"
	"golang.org/x/time/rate"

	"github.com/sei-lanes/lanes/internal/apikey"
	"github.com/sei-lanes/lanes/internal/web"
)

// Config is what a server needs beside its senders.
type Config struct {
	Keys    *apikey.Ring // until SetKeys
	Version string
	// Secure says that clients come by HTTPS, to this server or to a proxy in front of it.
	Secure bool
	Tracer trace.Tracer
	Logger *slog.Logger
	// DroppedLogLines counts the lines that the Logger has lost.
	DroppedLogLines func() uint64
}

// Server answers HTTP requests for some senders.
type Server struct {
	Config
	senders []*Sender
	// registry and requests hold the metrics that belong to no named sender.
	registry   *prometheus.Registry
	requests   *prometheus.CounterVec
	stuckAfter time.Duration
	keys       atomic.Pointer[keyring]
	sessions   sessions
	// refusalsLogged keeps a flood of bad requests from filling the log. The metrics count them all.
	refusalsLogged *rate.Limiter
}

// New returns a server with no senders.
func New(cfg Config) *Server {
	s := &Server{Config: cfg, registry: newProcessRegistry(cfg), stuckAfter: stuckAfter, refusalsLogged: rate.NewLimiter(10, 100)}
	s.requests = newRequestCounter(s.registry)
	s.sessions.secure = cfg.Secure
	s.SetKeys(cfg.Keys)
	return s
}

// Serve answers on the listener for as long as work runs, as web.Serve does.
func (s *Server) Serve(ctx context.Context, listener net.Listener, work func(context.Context) error) error {
	return web.Serve(ctx, s.httpServer(), listener, work)
}

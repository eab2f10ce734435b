// Package server is the HTTP front end of a service.Service. It parses requests, calls the service
// and words the answers, and it exports the service's metrics and traces.
package server

import (
	"context"
	"log/slog"
	"net"
	"sync/atomic"
	"time"

	"go.opentelemetry.io/otel/trace"
	"golang.org/x/time/rate"

	"github.com/sei-lanes/lanes/internal/abis"
	"github.com/sei-lanes/lanes/internal/apikey"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/remote"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/web"
	"github.com/sei-lanes/lanes/internal/webhook"
)

// Config is what a server needs beside its service.
type Config struct {
	Keys    *apikey.Ring // until SetKeys
	Version string
	ABIs    *abis.Set // decodes the errors and events in results
	SentOn  callfile.SentOn
	Tracer  trace.Tracer
	Logger  *slog.Logger
	// DroppedLogLines counts the lines that the Logger has lost.
	DroppedLogLines func() uint64
	// Submit does the run of a file that `lanes submit --server` hands over.
	Submit remote.Handler
}

// Server answers HTTP requests for one service.
type Server struct {
	Config
	service    *service.Service
	metrics    *metrics
	webhooks   *webhook.Dispatcher
	stuckAfter time.Duration
	keys       atomic.Pointer[keyring]
	// refusalsLogged keeps a flood of bad requests from filling the log. The metrics count them all.
	refusalsLogged *rate.Limiter
	// fileSlot is full while a file is being sent. One at a time keeps runs in order, and bounds the memory.
	fileSlot chan struct{}
	// stopping is closed when the service begins to stop, which interrupts a file.
	stopping <-chan struct{}
	// closing is closed once the last outcome is in, which ends the event streams.
	closing chan struct{}
}

// New returns a server for a service. Start the service with the server's Observer, and then Serve.
func New(svc *service.Service, cfg Config) *Server {
	s := &Server{Config: cfg, service: svc, metrics: newMetrics(svc, cfg), stuckAfter: stuckAfter, refusalsLogged: rate.NewLimiter(10, 100), closing: make(chan struct{})}
	s.fileSlot = make(chan struct{}, 1)
	s.webhooks = webhook.New(s.recordOf, cfg.Logger)
	s.metrics.registry.MustRegister(webhookScrape{s.webhooks})
	s.SetKeys(cfg.Keys)
	return s
}

// Observer feeds the server's metrics.
func (s *Server) Observer() service.Observer { return s.metrics }

// Serve runs the function that the service's StartServing returned, and answers on the listener until
// that has stopped. It returns the service's error.
func (s *Server) Serve(ctx context.Context, listener net.Listener, serve service.ServeFunc) error {
	// A file's connection is not one that web.Serve waits for.
	defer s.takeFileSlot()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s.stopping = ctx.Done()
	return web.Serve(ctx, s.httpServer(), listener, func(ctx context.Context) error {
		defer close(s.closing)
		return serve(ctx)
	})
}

// Package server is the HTTP front end of a service.Service. It parses requests, calls the service
// and words the answers, and it exports the service's metrics and traces.
package server

import (
	"context"
	"log/slog"
	"net"

	"go.opentelemetry.io/otel/trace"

	"github.com/sei-lanes/lanes/internal/abis"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/web"
)

// Config is what a server needs beside its service.
type Config struct {
	Token   string
	Version string
	ABIs    *abis.Set // decodes the errors and events in results
	SentOn  callfile.SentOn
	Tracer  trace.Tracer
	Logger  *slog.Logger
}

// Server answers HTTP requests for one service.
type Server struct {
	Config
	service *service.Service
	metrics *metrics
	// closing is closed once the last outcome is in, which ends the event streams.
	closing chan struct{}
}

// New returns a server for a service. Start the service with the server's Observer, and then Serve.
func New(svc *service.Service, cfg Config) *Server {
	return &Server{Config: cfg, service: svc, metrics: newMetrics(svc), closing: make(chan struct{})}
}

// Observer feeds the server's metrics.
func (s *Server) Observer() service.Observer { return s.metrics }

// Serve runs the function that the service's StartServing returned, and answers on the listener until
// that has stopped. It returns the service's error.
func (s *Server) Serve(ctx context.Context, listener net.Listener, serve service.ServeFunc) error {
	return web.Serve(ctx, s.httpServer(), listener, func(ctx context.Context) error {
		defer close(s.closing)
		return serve(ctx)
	})
}

package server

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"strconv"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sei-lanes/lanes/internal/web"
)

// connectionGroup is the context key of the service.Group that a connection has.
type connectionGroup struct{}

func (s *Server) httpServer() *http.Server {
	server := web.NewServer(s.guard(s.routes()), s.Logger)
	server.ConnContext = func(ctx context.Context, _ net.Conn) context.Context {
		return context.WithValue(ctx, connectionGroup{}, s.service.NewGroup())
	}
	return server
}

// guard checks the token of every request, and traces and counts it.
func (s *Server) guard(routes http.Handler) http.Handler {
	return http.HandlerFunc(func(raw http.ResponseWriter, r *http.Request) {
		w := &response{ResponseWriter: raw, status: http.StatusOK}
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		switch path := r.URL.Path; {
		case path != healthPath && path != readyPath && !web.Bears(r, s.Token):
			w.Header().Set("WWW-Authenticate", "Bearer")
			writeProblem(w, http.StatusUnauthorized, "send the header Authorization: Bearer, with the value of LANES_API_TOKEN")
		case strings.HasPrefix(path, callsPath):
			s.traced(routes, w, r)
		default:
			routes.ServeHTTP(w, r)
		}
		s.metrics.requests.WithLabelValues(strconv.Itoa(w.status)).Inc()
	})
}

func writeProblem(w http.ResponseWriter, status int, detail string) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(huma.NewError(status, detail)) // the client may have gone
}

// response remembers its status, and adds Retry-After to the answers that call for a retry.
type response struct {
	http.ResponseWriter
	status int
}

func (w *response) WriteHeader(status int) {
	w.status = status
	if status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	w.ResponseWriter.WriteHeader(status)
}

func (w *response) Unwrap() http.ResponseWriter { return w.ResponseWriter }

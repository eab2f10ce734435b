// Package web holds what the HTTP servers share: token checks, limits on slow clients and on bodies, and shutdown.
package web

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"
)

// The limits on slow clients.
const (
	HeaderTimeout = 10 * time.Second
	BodyTimeout   = 30 * time.Second
	WriteTimeout  = 30 * time.Second // for each write
	IdleTimeout   = 2 * time.Minute
)

const (
	maxHeaderBytes = 16 << 10
	// An HTTP/2 connection has a window for all its streams, so that those that wait for a Budget stall no other.
	maxStreams   = 250
	streamWindow = 128 << 10
	// Grace is how long answers in progress get once the server stops.
	Grace = 2 * time.Second
)

// NewServer returns a server that cuts slow clients off.
func NewServer(handler http.Handler, log *slog.Logger) *http.Server {
	return &http.Server{
		Handler:           http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { handler.ServeHTTP(timedWriter{w}, r) }),
		ReadHeaderTimeout: HeaderTimeout, ReadTimeout: BodyTimeout, IdleTimeout: IdleTimeout, MaxHeaderBytes: maxHeaderBytes,
		HTTP2:    &http.HTTP2Config{MaxConcurrentStreams: maxStreams, MaxReceiveBufferPerStream: streamWindow, MaxReceiveBufferPerConnection: maxStreams * streamWindow},
		ErrorLog: slog.NewLogLogger(log.Handler(), slog.LevelDebug),
	}
}

// Serve answers on the listener for as long as work runs. The context of work ends with ctx, or
// when the listener fails. Requests that outlast the grace are cut off, so they must be safe to repeat.
func Serve(ctx context.Context, server *http.Server, listener net.Listener, work func(context.Context) error) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	served := make(chan error, 1)
	go func() {
		defer stop()
		served <- server.Serve(listener)
	}()

	err := work(ctx)
	ending, cancel := context.WithTimeout(context.WithoutCancel(ctx), Grace)
	defer cancel()
	if server.Shutdown(ending) != nil {
		_ = server.Close() // it fails only on the listener, which Shutdown has closed
	}
	if failure := <-served; !errors.Is(failure, http.ErrServerClosed) {
		return errors.Join(err, failure)
	}
	return err
}

// timedWriter times each write rather than the whole answer, which is long for a wait or a stream.
type timedWriter struct{ http.ResponseWriter }

func (w timedWriter) Write(data []byte) (int, error) {
	if err := http.NewResponseController(w.ResponseWriter).SetWriteDeadline(time.Now().Add(WriteTimeout)); err != nil {
		return 0, err
	}
	return w.ResponseWriter.Write(data)
}

func (w timedWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

package server

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/json"
	"log/slog"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
)

// The limits on slow clients, and on a database that is away.
const (
	headerTimeout  = 10 * time.Second
	bodyTimeout    = 30 * time.Second
	writeTimeout   = 30 * time.Second // for each write
	idleTimeout    = 2 * time.Minute
	readTimeout    = 5 * time.Second
	maxHeaderBytes = 16 << 10
)

type connectionGroup struct{}

func (s *Server) httpServer() *http.Server {
	return &http.Server{
		Handler:           s.guard(s.routes()),
		ReadHeaderTimeout: headerTimeout, ReadTimeout: bodyTimeout, IdleTimeout: idleTimeout, MaxHeaderBytes: maxHeaderBytes,
		ErrorLog: slog.NewLogLogger(s.log.Handler(), slog.LevelDebug),
		ConnContext: func(ctx context.Context, _ net.Conn) context.Context {
			return context.WithValue(ctx, connectionGroup{}, s.newGroup())
		},
	}
}

// newGroup starts far above the groups of resumed calls, which are the journal's request numbers.
func (s *Server) newGroup() uint64 { return 1<<63 + s.groups.Add(1) }

// guard is what every request passes through.
func (s *Server) guard(routes http.Handler) http.Handler {
	token := sha256.Sum256([]byte(s.Token))
	return http.HandlerFunc(func(raw http.ResponseWriter, r *http.Request) {
		w := &response{ResponseWriter: raw, control: http.NewResponseController(raw), status: http.StatusOK}
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		switch path := r.URL.Path; {
		case path != healthPath && path != readyPath && !bears(r, token):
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

// bears compares digests, so that its time shows not even the token's length.
func bears(r *http.Request, token [sha256.Size]byte) bool {
	scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	digest := sha256.Sum256([]byte(given))
	return subtle.ConstantTimeCompare(digest[:], token[:]) == 1 && strings.EqualFold(scheme, "Bearer")
}

func writeProblem(w http.ResponseWriter, status int, detail string) {
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(huma.NewError(status, detail)) // the client may have gone
}

// response times each write rather than the whole answer, which for a wait or a stream is long.
type response struct {
	http.ResponseWriter
	control *http.ResponseController
	status  int
}

func (w *response) WriteHeader(status int) {
	w.status = status
	if status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	w.ResponseWriter.WriteHeader(status)
}

func (w *response) Write(data []byte) (int, error) {
	if err := w.control.SetWriteDeadline(time.Now().Add(writeTimeout)); err != nil {
		return 0, err
	}
	return w.ResponseWriter.Write(data)
}

func (w *response) Unwrap() http.ResponseWriter { return w.ResponseWriter }

package server

import (
	"context"
	"encoding/json"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/sei-lanes/lanes/internal/apikey"
	"github.com/sei-lanes/lanes/internal/console"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/web"
)

// connection is the context key of a connection's *connectionGroups.
type connection struct{}

// connectionGroups has a connection's group in each service that it has posted to.
type connectionGroups struct {
	mu     sync.Mutex
	groups map[*service.Service]service.Group
}

func (s *SenderAPI) connectionGroup(ctx context.Context) service.Group {
	c := ctx.Value(connection{}).(*connectionGroups)
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, made := c.groups[s.service]; !made {
		c.groups[s.service] = s.service.NewGroup()
	}
	return c.groups[s.service]
}

func (s *Server) httpServer() *http.Server {
	server := web.NewServer(s.guard(withinBudget(s.routes())), s.Logger)
	server.ConnContext = func(ctx context.Context, _ net.Conn) context.Context {
		return context.WithValue(ctx, connection{}, &connectionGroups{groups: map[*service.Service]service.Group{}})
	}
	return server
}

// guard finds the sender and checks the key of every request, and traces and counts it. It logs those that are refused.
func (s *Server) guard(routes http.Handler) http.Handler {
	return http.HandlerFunc(func(raw http.ResponseWriter, r *http.Request) {
		w := &response{ResponseWriter: raw, status: http.StatusOK}
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		r, name, sender := s.address(r)
		key, public := s.keys.Load().authenticate(r), r.URL.Path == healthPath || r.URL.Path == readyPath
		r = r.WithContext(context.WithValue(r.Context(), client{}, key))
		sessionRefusal := checkSession(r)
		switch {
		case name == "" && console.Has(r):
			console.Serve(w, r)
		case key == nil && !public:
			w.Header().Set("WWW-Authenticate", "Bearer")
			writeProblem(w, refuse(http.StatusUnauthorized, codeUnauthorized,
				"send the header Authorization: Bearer, with an API key or LANES_API_TOKEN; only a URL that ends in /rpc can hold the key instead"))
		case !public && sessionRefusal != nil:
			writeProblem(w, sessionRefusal)
		case !public && (name != "" || sender != nil) && !key.Reaches(name): // whether or not such a sender exists
			writeProblem(w, refuse(http.StatusForbidden, codeForbidden, "this key is limited to other senders"))
		case name != "" && sender == nil:
			writeProblem(w, refuse(http.StatusNotFound, codeNoSuchSender, "no sender has this name; /v1/senders lists them"))
		case strings.HasPrefix(r.URL.Path, callsPath):
			s.traced(routes, w, r)
		default:
			routes.ServeHTTP(w, r)
		}
		requests := s.requests
		if sender != nil {
			requests = sender.requests
		}
		requests.WithLabelValues(strconv.Itoa(w.status)).Inc()
		if w.refusal != nil && !public {
			s.logRefusal(r, key, w.refusal)
		}
	})
}

// logRefusal leaves out the path and query of a stranger's request, which could hold a misplaced key.
func (s *Server) logRefusal(r *http.Request, key *apikey.Key, refusal *Problem) {
	log := s.Logger
	if sender := senderOf(r.Context()); sender != nil {
		log = sender.log
	}
	switch log := log.With("status", refusal.Status, "code", refusal.Code, "from", r.RemoteAddr); {
	case !s.refusalsLogged.Allow():
	case key == nil:
		log.Warn("refused a request")
	case refusal.Code == codeNotFound:
		log.Debug("refused a request", "key", key.Name)
	default:
		log.Warn("refused a request", "key", key.Name, "detail", refusal.Detail)
	}
}

func writeProblem(w http.ResponseWriter, problem *Problem) {
	noteRefusal(w, problem)
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(problem.Status)
	_ = json.NewEncoder(w).Encode(problem) // the client may have gone
}

// noteRefusals is the huma transformer that does for a handler's errors what writeProblem does.
func noteRefusals(ctx huma.Context, _ string, body any) (any, error) {
	if problem, refused := body.(*Problem); refused {
		_, w := humago.Unwrap(ctx)
		noteRefusal(w, problem)
	}
	return body, nil
}

func noteRefusal(w http.ResponseWriter, problem *Problem) {
	if guarded, ok := w.(*response); ok {
		guarded.refusal = problem
	}
}

// response remembers its status, and adds Retry-After to the answers that call for a retry.
type response struct {
	http.ResponseWriter
	status  int
	refusal *Problem
}

func (w *response) WriteHeader(status int) {
	w.status = status
	if status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable {
		w.Header().Set("Retry-After", "1")
	}
	w.ResponseWriter.WriteHeader(status)
}

func (w *response) Unwrap() http.ResponseWriter { return w.ResponseWriter }

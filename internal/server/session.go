package server

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/sei-lanes/lanes/internal/apikey"
	"github.com/sei-lanes/lanes/internal/console"
	"github.com/sei-lanes/lanes/internal/remote"
)

const (
	sessionPath     = console.Path + "/session"
	sessionLifetime = 12 * time.Hour
	sessionsPerKey  = 64
)

// sessions lets a browser stand for a key without holding it. They are kept in memory, so a restart ends them.
type sessions struct {
	secure bool // browsers reach the server by HTTPS

	mu   sync.Mutex
	open []session // the oldest first
}

type session struct {
	digest  [sha256.Size]byte // of its cookie's value, so that a comparison's timing reveals nothing
	key     *apikey.Key
	expires time.Time
}

// cookie has no value. A browser shares a host's cookies among its ports, so the name has the port.
func (s *sessions) cookie(r *http.Request) http.Cookie {
	name := "lanes_session" + (&url.URL{Host: r.Host}).Port()
	if s.secure {
		name = "__Host-" + name // so that no other subdomain can set it
	}
	return http.Cookie{Name: name, Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: s.secure}
}

// begin returns the cookie of a new session. A key that has its fill of them loses its oldest.
func (s *sessions) begin(r *http.Request, key *apikey.Key) http.Cookie {
	cookie := s.cookie(r)
	cookie.Value, cookie.MaxAge = rand.Text(), int(sessionLifetime.Seconds())
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open = append(s.open, session{sha256.Sum256([]byte(cookie.Value)), key, time.Now().Add(sessionLifetime)})
	held := 0
	for i, each := range slices.Backward(s.open) {
		if each.key.Name != key.Name {
			continue
		}
		if held++; held > sessionsPerKey {
			s.open = slices.Delete(s.open, i, i+1)
			break
		}
	}
	return cookie
}

// presentedBy returns the test for the session whose cookie a request has.
func (s *sessions) presentedBy(r *http.Request) func(session) bool {
	cookie, err := r.Cookie(s.cookie(r).Name)
	if err != nil {
		return func(session) bool { return false }
	}
	digest := sha256.Sum256([]byte(cookie.Value))
	return func(each session) bool { return each.digest == digest }
}

// find returns the key of a request's session as the ring now has it, or nil.
func (s *sessions) find(r *http.Request, ring *apikey.Ring) *apikey.Key {
	presented := s.presentedBy(r)
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.open, presented); i >= 0 && time.Now().Before(s.open[i].expires) {
		return ring.Current(s.open[i].key)
	}
	return nil
}

func (s *sessions) end(ended func(session) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.open = slices.DeleteFunc(s.open, ended)
}

// bySession reports whether a request relies on a cookie. One that presents a key is judged by that alone.
func bySession(r *http.Request) bool { return r.Header.Get("Authorization") == "" }

var sameOrigin = http.NewCrossOriginProtection()

// checkSession refuses what a cookie is not good for. It can never send a call or begin another session, so a
// stolen one spends nothing and does not last. A WebSocket is a GET, which the check of origins would let through.
func checkSession(r *http.Request) *Problem {
	reads := (r.Method == http.MethodGet || r.Method == http.MethodHead) && r.URL.Path != remote.Path
	cancels := r.Method == http.MethodDelete && strings.HasPrefix(r.URL.Path, callsPath+"/")
	signsOut := r.Method == http.MethodDelete && r.URL.Path == sessionPath
	switch {
	case !bySession(r):
		return nil
	case sameOrigin.Check(r) != nil:
		return refuse(http.StatusForbidden, codeCrossOrigin, "the console's cookie is not good for a request from another origin")
	case reads, cancels, signsOut, r.URL.Path == pausePath, r.URL.Path == resumePath:
		return nil
	}
	return refuse(http.StatusForbidden, codeForbidden, "the console's cookie can only read, pause, resume and cancel; send the key itself")
}

// Identity is the key that a request presented, or that its session stands for.
type Identity struct {
	Name  string       `json:"name"`
	Scope apikey.Scope `json:"scope" enum:"read,send,admin"`
}

// SessionInput gives a handler its request. Huma reads only exported types.
type SessionInput struct{ request *http.Request }

// Resolve implements huma.Resolver.
func (in *SessionInput) Resolve(ctx huma.Context) []error {
	in.request, _ = humago.Unwrap(ctx)
	return nil
}

type sessionOutput struct {
	Cookie []http.Cookie `header:"Set-Cookie"`
	Body   Identity
}

func (s *Server) routeSession(api huma.API) {
	answer := func(ctx context.Context, cookies ...http.Cookie) (*sessionOutput, error) {
		return &sessionOutput{cookies, Identity{keyOf(ctx).Name, keyOf(ctx).Scope}}, nil
	}
	huma.Register(api, huma.Operation{
		OperationID: "signIn", Method: http.MethodPost, Path: sessionPath, Summary: "Trade a key for the console's cookie", Errors: []int{401, 403},
	}, func(ctx context.Context, in *SessionInput) (*sessionOutput, error) {
		s.Logger.Info("signed in to the console", "key", keyOf(ctx).Name, "from", in.request.RemoteAddr)
		s.sessions.end(s.sessions.presentedBy(in.request))
		return answer(ctx, s.sessions.begin(in.request, keyOf(ctx)))
	})
	huma.Register(api, huma.Operation{
		OperationID: "getSession", Method: http.MethodGet, Path: sessionPath, Summary: "Get the name and scope of the key", Errors: []int{401},
	}, func(ctx context.Context, _ *struct{}) (*sessionOutput, error) { return answer(ctx) })
	huma.Register(api, huma.Operation{
		OperationID: "signOut", Method: http.MethodDelete, Path: sessionPath, Summary: "End the cookie's session", Errors: []int{401, 403},
	}, func(ctx context.Context, in *SessionInput) (*sessionOutput, error) {
		s.sessions.end(s.sessions.presentedBy(in.request))
		gone := s.sessions.cookie(in.request)
		gone.MaxAge = -1
		return answer(ctx, gone)
	})
}

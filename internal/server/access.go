package server

import (
	"context"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/sei-lanes/lanes/internal/apikey"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/web"
)

// client is the context key of the *apikey.Key that a request presented.
type client struct{}

// keyOf is nil only on the public routes.
func keyOf(ctx context.Context) *apikey.Key {
	key, _ := ctx.Value(client{}).(*apikey.Key)
	return key
}

// keyring is the keys that are accepted until the next reload, which closes replaced.
type keyring struct {
	*apikey.Ring
	sessions *sessions
	replaced chan struct{}
}

// SetKeys replaces the keys that the server accepts, and ends the sessions of those that are gone.
func (s *Server) SetKeys(keys *apikey.Ring) {
	if last := s.keys.Swap(&keyring{keys, &s.sessions, make(chan struct{})}); last != nil {
		close(last.replaced)
	}
	s.sessions.end(func(each session) bool { return keys.Current(each.key) == nil })
}

// authenticate returns a request's key, or nil. A browser repeats a URL's password by itself, also for
// another site's forms. So only /rpc takes one, for the wallets that cannot set a header.
func (k *keyring) authenticate(r *http.Request) *apikey.Key {
	if bySession(r) {
		return k.sessions.find(r, k.Ring)
	}
	if _, password, given := r.BasicAuth(); given && r.URL.Path == rpcPath {
		return k.Find(password)
	}
	return k.Find(web.BearerToken(r))
}

// needs is the middleware of an operation that only some keys may use.
func needs(right apikey.Right) huma.Middlewares {
	return huma.Middlewares{func(ctx huma.Context, next func(huma.Context)) {
		if key := keyOf(ctx.Context()); key.Can(right) {
			next(ctx)
		} else {
			_, w := humago.Unwrap(ctx)
			writeProblem(w, refuse(http.StatusForbidden, codeForbidden, fmt.Sprintf("a %s key cannot use this route", key.Scope)))
		}
	}}
}

// refuseStrayParameters keeps a misspelt or empty parameter, such as a batch, from being taken for none.
func refuseStrayParameters(ctx huma.Context, next func(huma.Context)) {
	r, w := humago.Unwrap(ctx)
	if problem := checkQuery(r.URL.RawQuery, ctx.Operation()); problem != nil && strings.HasPrefix(r.URL.Path, "/v1/") {
		writeProblem(w, problem)
	} else {
		next(ctx)
	}
}

func checkQuery(raw string, operation *huma.Operation) *Problem {
	if raw == "" {
		return nil
	}
	query, err := url.ParseQuery(raw)
	if err != nil {
		return refuse(http.StatusBadRequest, codeInvalidParameter, "the query does not parse; percent-encode its values")
	}
	known := map[string]*huma.Param{}
	for _, parameter := range operation.Parameters {
		if parameter.In == "query" {
			known[parameter.Name] = parameter
		}
	}
	for name, values := range query {
		switch parameter := known[name]; {
		case parameter == nil:
			return refuse(http.StatusBadRequest, codeUnknownParameter,
				fmt.Sprintf("this route has no parameter %.40q; it takes %q", name, slices.Sorted(maps.Keys(known))))
		case len(values) > 1 || values[0] == "" && parameter.Schema.Type == huma.TypeString:
			return refuse(http.StatusBadRequest, codeInvalidParameter, fmt.Sprintf("the parameter %s needs exactly one value", name))
		}
	}
	return nil
}

// ScopeInput is the parameters that say whose calls a request means. Huma reads only exported types.
type ScopeInput struct {
	Batch string `query:"batch" doc:"The batch that the calls were posted in"`
	Key   string `query:"key" doc:"For a read or admin key: the name of the send key that posted the calls"`
}

// scopeFor is the scope that the parameters name. It is the client's own unless they name a key.
func (in ScopeInput) scopeFor(key *apikey.Key) (call.Scope, error) {
	scope := call.Scope{Key: key.Owner(), Batch: in.Batch}
	if in.Key != "" {
		scope.Key = in.Key
	}
	if !key.Sees(scope) {
		return scope, refuse(http.StatusForbidden, codeForbidden, "a send key can reach only its own calls")
	}
	if err := scope.Check(); err != nil {
		return scope, refuse(http.StatusBadRequest, codeInvalidParameter, err.Error())
	}
	return scope, nil
}

package server

import (
	"context"
	"log/slog"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/prometheus/client_golang/prometheus"
)

const sendersPrefix = "/senders/"

// Absence says why a sender is not serving. Anyone who probes may read it, so it names no path and no host.
type Absence string

// The reasons.
const (
	Starting    Absence = "it is starting"
	NodeDown    Absence = "its node is not answering; it joins once the node does"
	JournalHeld Absence = "another process has its journal; it joins once that one stops"
	CannotStart Absence = "it cannot start, and keeps trying; the log says why"
	Stopped     Absence = "it has stopped, and needs an operator; the log says why"
)

// Sender is one account on one chain, as the server knows it whether or not it is serving.
type Sender struct {
	name     string
	server   *Server
	log      *slog.Logger
	registry *prometheus.Registry
	requests *prometheus.CounterVec
	state    atomic.Pointer[senderState]
}

// senderState has one field set.
type senderState struct {
	api     *SenderAPI
	absence Absence
}

// Add makes a sender, which is Starting. One with no name has its routes at the root, and must be the only one.
// Call it before Serve.
func (s *Server) Add(name string, log *slog.Logger) *Sender {
	sender := &Sender{name: name, server: s, log: log, registry: prometheus.NewRegistry(), requests: s.requests}
	sender.registerMetrics()
	sender.SetAbsent(Starting)
	s.senders = append(s.senders, sender)
	return sender
}

// Path is the prefix of the sender's routes.
func (s *Sender) Path() string {
	if s.name == "" {
		return ""
	}
	return sendersPrefix + s.name
}

// SetAbsent makes the sender's routes answer 503 with a reason.
func (s *Sender) SetAbsent(why Absence) { s.state.Store(&senderState{absence: why}) }

// api refuses for a nil Sender too, which is what a request has at the root of a server whose senders have names.
func (s *Sender) api() (*SenderAPI, *Problem) {
	if s == nil {
		return nil, refuse(http.StatusNotFound, codeNoSuchSender, "this route is a sender's, so put /senders/NAME before it; /v1/senders lists the names")
	}
	state := s.state.Load()
	if state.api == nil {
		return nil, refuse(http.StatusServiceUnavailable, codeSenderAbsent, "this sender is not serving: "+string(state.absence))
	}
	return state.api, nil
}

// addressee is the context key of the *Sender that a request names.
type addressee struct{}

func senderOf(ctx context.Context) *Sender {
	sender, _ := ctx.Value(addressee{}).(*Sender)
	return sender
}

// address takes any sender's prefix off a request. The sender is nil if none has that name.
func (s *Server) address(r *http.Request) (_ *http.Request, name string, sender *Sender) {
	// The escaped path is cut, so that an id keeps its encoded slashes.
	rest, prefixed := strings.CutPrefix(r.URL.EscapedPath(), sendersPrefix)
	if prefixed {
		name, rest, _ = strings.Cut(rest, "/")
	}
	if i := slices.IndexFunc(s.senders, func(sender *Sender) bool { return sender.name == name }); i >= 0 {
		sender = s.senders[i]
	}
	r = r.WithContext(context.WithValue(r.Context(), addressee{}, sender))
	if name != "" {
		route := url.URL{RawPath: "/" + rest, RawQuery: r.URL.RawQuery}
		route.Path, _ = url.PathUnescape(route.RawPath) // it was escaped just now
		r.URL = &route
	}
	return r, name, sender
}

// addressed is the sender that a request names, or else all of them.
func (s *Server) addressed(ctx context.Context) []*Sender {
	if sender := senderOf(ctx); sender != nil {
		return []*Sender{sender}
	}
	return s.senders
}

// reached is those of the addressed senders that a request's key is good for.
func (s *Server) reached(ctx context.Context) []*Sender {
	return slices.DeleteFunc(slices.Clone(s.addressed(ctx)), func(sender *Sender) bool { return !keyOf(ctx).Reaches(sender.name) })
}

// SenderList is the senders that a key may reach.
type SenderList struct {
	Senders []SenderEntry `json:"senders" nullable:"false"`
}

// SenderEntry says where a sender's routes are, and whether they answer.
type SenderEntry struct {
	Name    string  `json:"name" doc:"Empty for a process that was given no --sender"`
	Path    string  `json:"path" doc:"The prefix of its routes" example:"/senders/base"`
	Serving bool    `json:"serving" doc:"It leads or stands by, so its routes answer"`
	Problem *string `json:"problem" doc:"Why it is not serving, or null"`
}

type sendersOutput struct{ Body SenderList }

func (s *Server) listSenders(ctx context.Context, _ *struct{}) (*sendersOutput, error) {
	entries := []SenderEntry{}
	for _, sender := range s.reached(ctx) {
		state := sender.state.Load()
		entry := SenderEntry{Name: sender.name, Path: sender.Path(), Serving: state.api != nil}
		if !entry.Serving {
			entry.Problem = new(string(state.absence))
		}
		entries = append(entries, entry)
	}
	return &sendersOutput{SenderList{entries}}, nil
}

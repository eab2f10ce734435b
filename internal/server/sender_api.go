package server

import (
	"context"
	"log/slog"
	"net/http"
	"sync"

	"github.com/sei-lanes/lanes/internal/abis"
	"github.com/sei-lanes/lanes/internal/apikey"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/remote"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/wallet"
	"github.com/sei-lanes/lanes/internal/webhook"
)

// APIConfig is what a SenderAPI needs beside its service.
type APIConfig struct {
	ABIs   *abis.Set // decodes the errors and events in results
	SentOn callfile.SentOn
	// Submit does the run of a file that `lanes submit --server` hands over.
	Submit remote.Handler
}

// SenderAPI answers a sender's routes from its service.
type SenderAPI struct {
	APIConfig
	Logger   *slog.Logger
	sender   *Sender
	service  *service.Service
	metrics  *metrics
	activity activity
	webhooks *webhook.Dispatcher
	wallet   *wallet.Endpoint
	// exporting is held while a sheet is written. One at a time bounds the load on the journal.
	exporting sync.Mutex
	// fileSlot is full while a file is being sent. One at a time keeps runs in order, and bounds the memory.
	fileSlot chan struct{}
	// stopping is closed when the service begins to stop, which interrupts a file.
	stopping chan struct{}
	// closing is closed once the last outcome is in, which ends the event streams.
	closing chan struct{}
}

// NewAPI returns the front end of a service that has not started. Start the service with its Observer and its
// Webhooks, and then call Open and Run.
func (s *Sender) NewAPI(svc *service.Service, cfg APIConfig) *SenderAPI {
	api := &SenderAPI{
		APIConfig: cfg, Logger: s.log, sender: s, service: svc, wallet: wallet.New(svc, cfg.SentOn.ChainID, cfg.ABIs, s.log),
		fileSlot: make(chan struct{}, 1), stopping: make(chan struct{}), closing: make(chan struct{}),
	}
	api.webhooks = webhook.New(s.name, api.recordOf, s.log)
	api.metrics = newMetrics(s.name, scrape{svc}, webhookScrape{api.webhooks})
	api.activity.Observer = api.metrics
	return api
}

// Observer feeds the sender's metrics and activity.
func (s *SenderAPI) Observer() service.Observer { return &s.activity }

// Open makes the sender's routes answer.
func (s *SenderAPI) Open() { s.sender.state.Store(&senderState{api: s}) }

// Run runs the function that the service's StartServing returned, and then ends the streams and any file.
func (s *SenderAPI) Run(ctx context.Context, serve service.ServeFunc) error {
	defer s.awaitFile() // its connection is not one that web.Serve waits for
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	context.AfterFunc(ctx, func() { close(s.stopping) })
	defer close(s.closing)
	go s.activity.record(ctx, s.service.Status)
	return serve(ctx)
}

// presentKey is for a request that lasts. It returns the request's key as it is now, or nil if that is no longer
// good for this sender, and a channel that is closed at the next reload.
func (s *SenderAPI) presentKey(r *http.Request) (*apikey.Key, <-chan struct{}) {
	keys := s.sender.server.keys.Load()
	if key := keys.authenticate(r); key != nil && key.Reaches(s.sender.name) {
		return key, keys.replaced
	}
	return nil, keys.replaced
}

// ofSender makes a route's handler out of one that answers for the sender that a request names.
func ofSender[In, Out any](handle func(*SenderAPI, context.Context, *In) (*Out, error)) func(context.Context, *In) (*Out, error) {
	return func(ctx context.Context, input *In) (*Out, error) {
		api, problem := senderOf(ctx).api()
		if problem != nil {
			return nil, problem
		}
		return handle(api, ctx, input)
	}
}

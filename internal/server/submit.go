package server

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/sei-lanes/lanes/internal/apikey"
	"github.com/sei-lanes/lanes/internal/remote"
)

// fileEndsWithin is how long an interrupted file is given to settle and report, before the next one is refused or
// the process exits.
const fileEndsWithin = 10 * time.Second

// routeSubmit adds the route of `lanes submit --server`. A file sees the whole journal, so only an admin may send one.
func routeSubmit(api huma.API) {
	huma.Register(api, huma.Operation{
		OperationID: "submitFile", Method: http.MethodGet, Path: remote.Path, Summary: "Carry a run of `lanes submit --server`",
		Description:   "This is a WebSocket that only that command speaks.",
		DefaultStatus: http.StatusSwitchingProtocols, Middlewares: needs(apikey.Administer),
		Errors: []int{400, 401, 403, 409, 503},
	}, ofSender((*SenderAPI).getSubmit))
}

func (s *SenderAPI) getSubmit(context.Context, *struct{}) (*huma.StreamResponse, error) {
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		r, w := humago.Unwrap(ctx)
		if problem := s.submitFile(w, r); problem != nil {
			writeProblem(w, problem)
		}
	}}, nil
}

func (s *SenderAPI) submitFile(w http.ResponseWriter, r *http.Request) *Problem {
	if !remote.Speaks(r) {
		return refuse(http.StatusBadRequest, codeBadRequest,
			"this route is for `lanes submit --server`, of the service's own version; a proxy in between must pass WebSockets on")
	}
	if !s.takeFileSlot() {
		return refuse(http.StatusConflict, codeFileInProgress, "the service is busy with another file; try again once that has ended")
	}
	defer func() { <-s.fileSlot }()
	if _, err := s.service.Intake(); err != nil {
		return s.unavailable(err)
	}

	ctx, interrupt := context.WithCancelCause(context.WithoutCancel(r.Context()))
	defer interrupt(nil)
	go func() { interrupt(s.whyToStop(ctx, r)) }()
	log := s.Logger.With("key", keyOf(r.Context()).Name, "from", r.RemoteAddr)
	err := remote.Serve(ctx, w, r, func(ctx context.Context, request remote.Request, file []byte, user remote.User) int {
		log.Info("received a file", "file", request.File, "bytes", len(file), "dry_run", request.DryRun)
		code := s.Submit(ctx, request, file, user)
		log.Info("done with a file", "file", request.File, "exit_code", code)
		return code
	})
	if err != nil {
		log.Warn("a file did not arrive", "cause", err)
	}
	return nil
}

// takeFileSlot waits a little, so that a file can be submitted again as soon as its client has been killed.
func (s *SenderAPI) takeFileSlot() bool {
	select {
	case s.fileSlot <- struct{}{}:
		return true
	case <-time.After(fileEndsWithin):
		return false
	}
}

func (s *SenderAPI) awaitFile() {
	if s.takeFileSlot() {
		<-s.fileSlot
	}
}

// whyToStop waits until the service stops, or a reload takes away the right of a request's key to send files. It
// returns nil if ctx ends first.
func (s *SenderAPI) whyToStop(ctx context.Context, r *http.Request) error {
	for {
		key, reloaded := s.presentKey(r)
		if key == nil || !key.Can(apikey.Administer) {
			return errors.New("the service no longer takes this key")
		}
		select {
		case <-reloaded:
		case <-s.stopping:
			return errors.New("the service is stopping")
		case <-ctx.Done():
			return nil
		}
	}
}

package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/service"
)

// The limits of one request.
const (
	maxBodyBytes       = 16 << 20
	maxCallsPerRequest = 10_000
)

// logsByDefault is "logs" for a call that does not say. It costs each call a little gas.
const logsByDefault = true

type postInput struct {
	Wait    bool   `query:"wait" doc:"Answer once every call has its outcome"`
	Timeout int    `query:"timeout" default:"120" minimum:"1" maximum:"3600" doc:"Seconds after which a wait answers 202 with the results so far"`
	RawBody []byte `contentType:"application/json"`
}

type postOutput struct {
	Status int
	Body   results
}

func (s *Server) postCalls(ctx context.Context, input *postInput) (*postOutput, error) {
	intake, err := s.service.Intake()
	if err != nil {
		return nil, s.unavailable(err)
	}
	calls, isArray, err := callfile.ParseCalls(input.RawBody, s.service.Account(), logsByDefault)
	if err != nil {
		return nil, problem(http.StatusBadRequest, err, isArray)
	}
	if len(calls) > maxCallsPerRequest {
		return nil, huma.NewError(http.StatusRequestEntityTooLarge,
			fmt.Sprintf("the request has %d calls, and the limit is %d; split it", len(calls), maxCallsPerRequest))
	}

	// Groups take turns for the space in blocks. An array is a group, and so are the single calls of
	// one connection. Otherwise a flood of single calls would get a turn each, and an array only one.
	request := service.Request{Calls: calls, Group: ctx.Value(connectionGroup{}).(service.Group), OnFinished: s.callTracer(ctx)}
	if len(calls) > 1 {
		request.Group = s.service.NewGroup()
	}
	receipt, err := intake.Accept(ctx, request)
	if err != nil {
		return nil, s.refusal(err, isArray)
	}
	output := &postOutput{Status: http.StatusAccepted, Body: results{make([]callfile.Record, len(calls)), isArray}}
	if input.Wait {
		ctx, cancel := context.WithTimeout(ctx, time.Duration(input.Timeout)*time.Second)
		defer cancel()
		if receipt.Wait(ctx) {
			output.Status = http.StatusOK
		}
	}
	for i, result := range receipt.Results {
		output.Body.records[i] = s.recordOf(result)
	}
	return output, nil
}

func (s *Server) recordOf(result service.Result) callfile.Record {
	return callfile.Record{ID: result.ID, Result: result.Result, SentOn: s.SentOn, ABIs: s.ABIs}
}

type callInput struct {
	ID string `path:"id" doc:"Percent-encoded"`
}

type callOutput struct {
	Status int
	Body   record
}

func (s *Server) getCall(ctx context.Context, input *callInput) (*callOutput, error) {
	result, err := s.service.Result(ctx, input.ID)
	switch {
	case errors.Is(err, service.ErrNotFound):
		return nil, huma.Error404NotFound("no call with this id was accepted, or it has been pruned")
	case err != nil:
		return nil, s.unavailable(err)
	}
	return &callOutput{http.StatusOK, record{s.recordOf(result)}}, nil
}

func (s *Server) cancelCall(ctx context.Context, input *callInput) (*callOutput, error) {
	intake, err := s.service.Intake()
	if err != nil {
		return nil, s.unavailable(err)
	}
	if err := intake.Cancel(ctx, input.ID); err != nil {
		return nil, s.unavailable(err)
	}
	output, err := s.getCall(ctx, input)
	if err != nil {
		return nil, err
	}
	switch status := output.Body.Result.Status; {
	case status == call.Pending:
		output.Status = http.StatusAccepted
	case status.Ran():
		return nil, huma.Error409Conflict(fmt.Sprintf("it is too late to cancel: the call's status is %s", status))
	}
	return output, nil
}

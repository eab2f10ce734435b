package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/web"
)

const maxCallsPerRequest = 10_000

// logsByDefault is "logs" for a call that does not say. It costs each call a little gas.
const logsByDefault = true

type postInput struct {
	Batch   string `query:"batch" doc:"Scopes the ids: the same id in another batch is another call"`
	Wait    bool   `query:"wait" doc:"Answer once every call has its outcome"`
	Timeout int    `query:"timeout" default:"120" minimum:"1" maximum:"3600" doc:"Seconds after which a wait answers 202 with the results so far"`
	BodyInput
}

// jsonLines is the media type of a body that has a call on each line. Even one such line is answered with an array.
const jsonLines = "application/x-ndjson"

type postOutput struct {
	Status int
	Body   results
}

func (s *SenderAPI) postCalls(ctx context.Context, input *postInput) (*postOutput, error) {
	calls, isArray, err := s.readCalls(&input.BodyInput)
	if err != nil {
		return nil, err
	}
	intake, err := s.service.Intake()
	if err != nil {
		return nil, s.unavailable(err)
	}
	key := keyOf(ctx)
	scope, err := ScopeInput{Batch: input.Batch}.scopeFor(key)
	if err != nil {
		return nil, err
	}

	// Groups take turns for the space in blocks. An array is a group, and so are the single calls of
	// one connection. Otherwise a flood of single calls would get a turn each, and an array only one.
	request := service.Request{
		Scope: scope, Policy: key.Policy, Calls: calls,
		Group: s.connectionGroup(ctx), OnFinished: s.callTracer(ctx),
	}
	if len(calls) > 1 {
		request.Group = s.service.NewGroup()
	}
	receipt, err := intake.Accept(ctx, request)
	if err != nil {
		return nil, s.refusal(err, isArray)
	}
	output := &postOutput{Status: http.StatusAccepted}
	if input.Wait {
		web.BodyDone(ctx)
		ctx, cancel := context.WithTimeout(ctx, time.Duration(input.Timeout)*time.Second)
		defer cancel()
		if receipt.Wait(ctx) {
			output.Status = http.StatusOK
		}
	}
	output.Body = results{s.recordsOf(receipt.Results...), isArray}
	return output, nil
}

// readCalls shares its parser with files.
func (s *SenderAPI) readCalls(input *BodyInput) (calls []*call.Call, isArray bool, err error) {
	body, err := input.read()
	if err != nil {
		return nil, false, err
	}
	calls, isArray, err = callfile.ParseCalls(body, s.service.Account(), logsByDefault)
	isArray = isArray || input.mediaType == jsonLines || input.mediaType == "application/jsonl"
	if err != nil {
		return nil, false, problem(http.StatusBadRequest, codeInvalidCall, err, isArray)
	}
	if len(calls) > maxCallsPerRequest {
		return nil, false, refuse(http.StatusRequestEntityTooLarge, codeTooLarge,
			fmt.Sprintf("the request has %d calls, and the limit is %d; split it", len(calls), maxCallsPerRequest))
	}
	return calls, isArray, nil
}

func (s *SenderAPI) recordsOf(results ...service.Result) []callfile.Record {
	records := make([]callfile.Record, len(results))
	for i, waitingFor := range s.service.WaitingFor(results) {
		records[i] = s.recordOf(results[i])
		records[i].WaitingFor = waitingFor
	}
	return records
}

func (s *SenderAPI) recordOf(result service.Result) callfile.Record {
	return callfile.Record{ID: result.ID, Batch: result.Scope.Stored(), Result: result.Result, SentOn: s.SentOn, ABIs: s.ABIs}
}

type callInput struct {
	ID string `path:"id" doc:"Percent-encoded"`
	ScopeInput
}

type callOutput struct {
	Status int
	Body   record
}

func (s *SenderAPI) getCall(ctx context.Context, input *callInput) (*callOutput, error) {
	scope, err := input.scopeFor(keyOf(ctx))
	if err != nil {
		return nil, err
	}
	result, err := s.service.Result(ctx, scope, input.ID)
	if err != nil {
		return nil, s.notFound(err)
	}
	return &callOutput{http.StatusOK, record{s.recordsOf(result)[0]}}, nil
}

func (s *SenderAPI) cancelCall(ctx context.Context, input *callInput) (*callOutput, error) {
	scope, err := input.scopeFor(keyOf(ctx))
	if err != nil {
		return nil, err
	}
	intake, err := s.service.Intake()
	if err != nil {
		return nil, s.unavailable(err)
	}
	result, final, err := intake.Cancel(ctx, scope, input.ID)
	switch {
	case err != nil:
		return nil, s.notFound(err)
	case result.Status.Ran():
		return nil, refuse(http.StatusConflict, codeTooLate, fmt.Sprintf("it is too late to cancel: the call's status is %s", result.Status))
	case !final:
		return &callOutput{http.StatusAccepted, record{s.recordsOf(result)[0]}}, nil
	}
	return &callOutput{http.StatusOK, record{s.recordsOf(result)[0]}}, nil
}

func (s *SenderAPI) notFound(err error) *Problem {
	if errors.Is(err, service.ErrNotFound) {
		return refuse(http.StatusNotFound, codeNotFound, "no call with this id was accepted in this batch, or it has been pruned; a send key's calls need ?key=NAME from any other key")
	}
	return s.unavailable(err)
}

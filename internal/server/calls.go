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
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/policy"
)

// The limits of one request.
const (
	maxBodyBytes       = 16 << 20
	maxCallsPerRequest = 10_000
)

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
	l, err := s.ready()
	if err != nil {
		return nil, err
	}
	calls, isArray, err := callfile.ParseCalls(input.RawBody, s.Setup.Roster.Account)
	if err != nil {
		return nil, problem(http.StatusBadRequest, err, isArray)
	}
	if len(calls) > maxCallsPerRequest {
		return nil, huma.NewError(http.StatusRequestEntityTooLarge,
			fmt.Sprintf("the request has %d calls, and the limit is %d; split it", len(calls), maxCallsPerRequest))
	}
	if err := checkIDs(calls); err != nil {
		return nil, problem(http.StatusBadRequest, err, isArray)
	}
	if err := s.targets.Check(ctx, calls); errors.As(err, new(*callfile.CallError)) {
		return nil, problem(http.StatusBadRequest, err, isArray)
	} else if err != nil {
		return nil, huma.Error503ServiceUnavailable("cannot ask the chain about a new target; send the request again: " + err.Error())
	}

	// Requests take turns at the blocks. Single calls take theirs by connection, or a flood of
	// them would have a turn each and an array only one.
	posted := &submission{calls: calls, group: ctx.Value(connectionGroup{}).(uint64), span: spanOf(ctx)}
	if len(calls) > 1 {
		posted.group = s.newGroup()
	}
	if err := l.intake.submit(posted); err != nil {
		return nil, s.refusal(err, isArray)
	}
	if input.Wait {
		l.await(ctx, posted.standings, time.Duration(input.Timeout)*time.Second)
	}
	return answer(posted.standings, input.Wait, isArray), nil
}

func checkIDs(calls []*call.Call) error {
	first := make(map[string]int, len(calls))
	for i, c := range calls {
		if c.ID == "" {
			return &callfile.CallError{Index: i, Err: errors.New(`it needs an "id", which is what makes sending it again safe`)}
		}
		if earlier, repeated := first[c.ID]; repeated {
			return &callfile.CallError{Index: i, Err: fmt.Errorf("the id %q is also that of call %d", c.ID, earlier+1)}
		}
		first[c.ID] = i
	}
	return nil
}

// refusal answers a submission that was not accepted, or is not known to have been.
func (s *Server) refusal(err error, isArray bool) error {
	switch {
	case errors.As(err, new(*conflictError)):
		return problem(http.StatusConflict, err, isArray)
	case errors.As(err, new(*policy.ViolationError)):
		return problem(http.StatusForbidden, err, isArray)
	case errors.As(err, new(*fullError)):
		return problem(http.StatusTooManyRequests, err, isArray)
	}
	return s.unreachable(err)
}

// problem also says where in an array the fault is, for a program to read.
func problem(status int, err error, isArray bool) error {
	var hint string
	if errors.Is(err, callfile.ErrEntryPoint) {
		hint = "; its deposit is managed by `lanes fund` and `lanes withdraw`"
	}
	fault, inCall := errors.AsType[*callfile.CallError](err)
	switch {
	case !inCall:
		return huma.NewError(status, err.Error()+hint)
	case !isArray:
		return huma.NewError(status, fault.Err.Error()+hint)
	}
	return huma.NewError(status, err.Error()+hint, &huma.ErrorDetail{Location: fmt.Sprintf("body[%d]", fault.Index), Message: fault.Err.Error() + hint})
}

func (l *leader) await(ctx context.Context, standings []*standing, timeout time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	for _, s := range standings {
		if s.queued == nil {
			continue
		}
		select {
		case <-s.queued.done:
		case <-l.ended:
			return
		case <-ctx.Done():
			return
		}
	}
}

func answer(standings []*standing, waited, isArray bool) *postOutput {
	output := &postOutput{Status: http.StatusAccepted, Body: results{make([]callfile.Record, len(standings)), isArray}}
	complete := waited
	for i, s := range standings {
		result := s.entry.Result
		if waited && s.queued != nil && s.queued.isDone() {
			result = s.queued.outcome
		}
		output.Body.records[i] = callfile.Record{ID: s.entry.ID, Result: result}
		complete = complete && result.Status != call.Pending
	}
	if complete {
		output.Status = http.StatusOK
	}
	return output
}

type callInput struct {
	ID string `path:"id" doc:"Percent-encoded"`
}

type callOutput struct {
	Status int
	Body   record
}

func (s *Server) getCall(ctx context.Context, input *callInput) (*callOutput, error) {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	store, err := s.current(ctx)
	if err != nil {
		return nil, err
	}
	found, err := store.Lookup(ctx, []string{input.ID})
	if err != nil {
		return nil, s.unreachable(err)
	}
	entry, known := usersEntry(found[0])
	if !known {
		return nil, huma.Error404NotFound("no call with this id was accepted, or it has been pruned")
	}
	return &callOutput{http.StatusOK, record{callfile.Record{ID: entry.ID, Result: entry.Result}}}, nil
}

func (s *Server) cancelCall(ctx context.Context, input *callInput) (*callOutput, error) {
	l, err := s.ready()
	if err != nil {
		return nil, err
	}
	if err := l.engine.Cancel(ctx, journal.Key{ID: input.ID, Batch: userBatch}); err != nil {
		return nil, s.unreachable(err)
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

package server

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/policy"
	"github.com/sei-lanes/lanes/internal/service"
)

// Code says why a request was refused. Programs rely on it, so one is never renamed.
type Code string

// docs/serve.md lists these.
const (
	codeBadRequest       Code = "bad_request"
	codeUnknownParameter Code = "unknown_parameter"
	codeInvalidParameter Code = "invalid_parameter"
	codeInvalidCall      Code = "invalid_call"
	codeUnauthorized     Code = "unauthorized"
	codeForbidden        Code = "forbidden"
	codeCrossOrigin      Code = "cross_origin"
	codePolicy           Code = "policy"
	codeDailyCap         Code = "daily_cap"
	codeNotFound         Code = "not_found"
	codeNoSuchRoute      Code = "no_such_route"
	codeNoSuchSender     Code = "no_such_sender"
	codeWrongMethod      Code = "wrong_method"
	codeTimeout          Code = "timeout"
	codeIDConflict       Code = "id_conflict"
	codeOtherBatch       Code = "other_batch"
	codeHeldByRun        Code = "held_by_run"
	codeInDoubt          Code = "in_doubt"
	codeTooLate          Code = "too_late"
	codeOtherJournal     Code = "other_journal"
	codeTooLarge         Code = "too_large"
	codeFileInProgress   Code = "file_in_progress"
	codeQueueFull        Code = "queue_full"
	codeBusy             Code = "busy"
	codeStandby          Code = "standby"
	codeStopping         Code = "stopping"
	codeSenderAbsent     Code = "sender_unavailable"
	codeStuck            Code = "stuck"
	codeNoJournal        Code = "journal_unavailable"
	codeNoNode           Code = "node_unavailable"
	codeInternal         Code = "internal"
)

// Problem is the body of every refusal.
type Problem struct { //nolint:errname // the API's schema takes this name, which is RFC 9457's
	huma.ErrorModel
	Code Code `json:"code" doc:"Why the request was refused. It is stable, and detail is not" example:"queue_full"`
}

func refuse(status int, code Code, detail string) *Problem {
	return &Problem{huma.ErrorModel{Type: "about:blank", Title: http.StatusText(status), Status: status, Detail: detail}, code}
}

// This is how huma lets a program shape the refusals that it makes itself, and their schema.
func init() {
	codes := map[int]Code{
		http.StatusBadRequest: codeBadRequest, http.StatusRequestTimeout: codeTimeout,
		http.StatusRequestEntityTooLarge: codeTooLarge, http.StatusUnprocessableEntity: codeInvalidParameter,
	}
	huma.NewError = func(status int, detail string, causes ...error) huma.StatusError {
		problem := refuse(status, cmp.Or(codes[status], codeInternal), detail)
		for _, cause := range causes {
			problem.Add(cause)
		}
		return problem
	}
}

var conflictCodes = map[admission.Verdict]Code{
	admission.OtherContent: codeIDConflict, admission.OtherBatch: codeOtherBatch, admission.HeldByRun: codeHeldByRun, admission.InDoubt: codeInDoubt,
}

// refusal answers a request whose calls were not accepted, or are not known to have been.
func (s *SenderAPI) refusal(err error, isArray bool) *Problem {
	conflict, isConflict := errors.AsType[*admission.ConflictError](err)
	violation, isViolation := errors.AsType[*policy.ViolationError](err)
	switch {
	case isConflict:
		return problem(http.StatusConflict, conflictCodes[conflict.Verdict], err, isArray)
	case isViolation && violation.Daily:
		return problem(http.StatusForbidden, codeDailyCap, err, isArray)
	case errors.Is(err, admission.ErrOrderReserved):
		return problem(http.StatusConflict, codeFileInProgress, err, isArray)
	case isViolation:
		return problem(http.StatusForbidden, codePolicy, err, isArray)
	case errors.As(err, new(*admission.QueueFullError)):
		return problem(http.StatusTooManyRequests, codeQueueFull, err, isArray)
	case errors.As(err, new(*admission.CallError)), errors.As(err, new(*callfile.CallError)):
		return problem(http.StatusBadRequest, codeInvalidCall, err, isArray)
	case errors.As(err, new(*callfile.LookupError)):
		return refuse(http.StatusServiceUnavailable, codeNoNode, "cannot ask the chain about a new target; send the request again: "+err.Error())
	}
	return s.unavailable(err)
}

// unavailable answers when the service cannot take a request now. The cause of a failure goes only
// to the log, because it names paths and hosts, and anyone may probe.
func (s *SenderAPI) unavailable(err error) *Problem {
	switch {
	case errors.Is(err, service.ErrStandby):
		return refuse(http.StatusServiceUnavailable, codeStandby, "this process is a standby; write to the one whose /readyz answers 200")
	case errors.Is(err, service.ErrStopping):
		return refuse(http.StatusServiceUnavailable, codeStopping, "this process is stopping; send the request again")
	case !errors.Is(err, service.ErrNoJournal):
		s.Logger.Debug("cannot use the journal", "cause", err)
	}
	return refuse(http.StatusServiceUnavailable, codeNoJournal, "the journal is out of reach; send the request again")
}

// problem is the answer for an error. For an array it also gives the position of the call at fault,
// in a form that a program can read.
func problem(status int, code Code, err error, isArray bool) *Problem {
	var index int
	if refused, ok := errors.AsType[*admission.CallError](err); ok {
		index, err = refused.Index, refused.Err
	} else if invalid, ok := errors.AsType[*callfile.CallError](err); ok {
		index, err = invalid.Index, invalid.Err
	} else {
		isArray = false
	}
	detail := describe(err)
	if !isArray {
		return refuse(status, code, detail)
	}
	located := refuse(status, code, fmt.Sprintf("call %d: %s", index+1, detail))
	located.Add(&huma.ErrorDetail{Location: fmt.Sprintf("body[%d]", index), Message: detail})
	return located
}

// describe words an error for a client, with what the client can do about it.
func describe(err error) string {
	conflict, isConflict := errors.AsType[*admission.ConflictError](err)
	switch {
	case isConflict && conflict.Verdict == admission.HeldByRun:
		return fmt.Sprintf("the id %q is pending in a file's unfinished run; unless that file is being sent, submit it again, or run `lanes journal cancel`", conflict.ID)
	case isConflict && conflict.Verdict == admission.InDoubt:
		return fmt.Sprintf("the account has run a call equal to %q, and the chain does not say under which id; "+
			"if that was not this call, the operator can serve with --adopt-since and a later block", conflict.ID)
	case isConflict && conflict.Verdict == admission.OtherBatch:
		return fmt.Sprintf("the id %q is known with this content in batch %q; `lanes journal show` has its outcome. If this is another call, give it an id of its own",
			conflict.ID, conflict.Batch)
	case isConflict:
		return fmt.Sprintf("the id %q is known with another target, value, data or order key; give this call an id of its own", conflict.ID)
	case errors.As(err, new(*admission.QueueFullError)), errors.Is(err, admission.ErrOrderReserved):
		return err.Error() + "; send it again later"
	case errors.Is(err, callfile.ErrEntryPoint):
		return err.Error() + "; its deposit is managed by `lanes fund` and `lanes withdraw`"
	}
	return err.Error()
}

package server

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/policy"
	"github.com/sei-lanes/lanes/internal/service"
)

// refusal answers a request whose calls were not accepted, or are not known to have been.
func (s *Server) refusal(err error, isArray bool) error {
	switch {
	case errors.As(err, new(*admission.ConflictError)):
		return problem(http.StatusConflict, err, isArray)
	case errors.As(err, new(*policy.ViolationError)):
		return problem(http.StatusForbidden, err, isArray)
	case errors.As(err, new(*admission.QueueFullError)):
		return problem(http.StatusTooManyRequests, err, isArray)
	case errors.As(err, new(*admission.CallError)), errors.As(err, new(*callfile.CallError)):
		return problem(http.StatusBadRequest, err, isArray)
	case errors.As(err, new(*callfile.LookupError)):
		return huma.Error503ServiceUnavailable("cannot ask the chain about a new target; send the request again: " + err.Error())
	}
	return s.unavailable(err)
}

// unavailable answers when the service cannot take a request now. The cause of a failure goes only
// to the log, because it names paths and hosts, and anyone may probe.
func (s *Server) unavailable(err error) error {
	switch {
	case errors.Is(err, service.ErrStandby):
		return huma.Error503ServiceUnavailable("this process is a standby; write to the one whose /readyz answers 200")
	case errors.Is(err, service.ErrStopping):
		return huma.Error503ServiceUnavailable("this process is stopping; send the request again")
	case !errors.Is(err, service.ErrNoJournal):
		s.Logger.Debug("cannot use the journal", "cause", err)
	}
	return huma.Error503ServiceUnavailable("the journal is out of reach; send the request again")
}

// problem is the answer for an error. For an array it also gives the position of the call at fault,
// in a form that a program can read.
func problem(status int, err error, isArray bool) error {
	var index int
	if refused, ok := errors.AsType[*admission.CallError](err); ok {
		index, err = refused.Index, refused.Err
	} else if invalid, ok := errors.AsType[*callfile.CallError](err); ok {
		index, err = invalid.Index, invalid.Err
	} else {
		return huma.NewError(status, describe(err))
	}
	detail := describe(err)
	if !isArray {
		return huma.NewError(status, detail)
	}
	return huma.NewError(status, fmt.Sprintf("call %d: %s", index+1, detail), &huma.ErrorDetail{Location: fmt.Sprintf("body[%d]", index), Message: detail})
}

// describe words an error for a client, with what the client can do about it.
func describe(err error) string {
	conflict, isConflict := errors.AsType[*admission.ConflictError](err)
	switch {
	case isConflict && conflict.Verdict == admission.HeldByRun:
		return fmt.Sprintf("the id %q is pending in a file's unfinished run; submit that file again, or run `lanes journal cancel`", conflict.ID)
	case isConflict && conflict.Verdict == admission.InDoubt:
		return fmt.Sprintf("the account has run a call equal to %q, and the chain does not say under which id; "+
			"if that was not this call, the operator can serve with --adopt-since and a later block", conflict.ID)
	case isConflict && conflict.Verdict == admission.OtherBatch:
		return fmt.Sprintf("the id %q is known with this content in batch %q; `lanes journal show` has its outcome. If this is another call, give it an id of its own",
			conflict.ID, conflict.Batch)
	case isConflict:
		return fmt.Sprintf("the id %q is known with another target, value, data or order key; give this call an id of its own", conflict.ID)
	case errors.As(err, new(*admission.QueueFullError)):
		return err.Error() + "; send it again later"
	case errors.Is(err, callfile.ErrEntryPoint):
		return err.Error() + "; its deposit is managed by `lanes fund` and `lanes withdraw`"
	}
	return err.Error()
}

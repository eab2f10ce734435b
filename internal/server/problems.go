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
	status := http.StatusForbidden
	cause := err
	inCall, hasIndex := errors.AsType[*admission.CallError](err)
	if hasIndex {
		cause = inCall.Err
	}
	if conflict, ok := errors.AsType[*admission.ConflictError](cause); ok {
		status, cause = http.StatusConflict, describeConflict(conflict)
	} else if errors.As(cause, new(*admission.QueueFullError)) {
		status, cause = http.StatusTooManyRequests, fmt.Errorf("%w; send it again later", cause)
	} else if !errors.As(cause, new(*policy.ViolationError)) {
		return s.unavailable(err)
	}
	if hasIndex {
		cause = &callfile.CallError{Index: inCall.Index, Err: cause}
	}
	return problem(status, cause, isArray)
}

func describeConflict(conflict *admission.ConflictError) error {
	if conflict.Verdict == admission.HeldByRun {
		return fmt.Errorf("the id %q is pending in a file's unfinished run; submit that file again, or run `lanes journal cancel`", conflict.ID)
	}
	return fmt.Errorf("the id %q is known with another target, value, data or order key; give this call an id of its own", conflict.ID)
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

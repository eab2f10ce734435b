package wallet

import (
	"context"
	"errors"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/jsonrpc"
	"github.com/sei-lanes/lanes/internal/policy"
	"github.com/sei-lanes/lanes/internal/service"
)

var errRepeatedID = jsonrpc.Errorf(codeRepeatedID, "the id has been used; wallet_getCallsStatus says what became of that batch")

func (e *Endpoint) intake() (*service.Intake, error) {
	intake, err := e.service.Intake()
	if err != nil {
		return nil, jsonrpc.Errorf(codeUnavailable, "%v, so nothing was accepted; send to the process whose /readyz answers 200", err)
	}
	return intake, nil
}

// accept journals calls whose ids must be new, with the same notes on each. It fails only if none was accepted.
func (r request) accept(ctx context.Context, calls []*call.Call, notes call.Notes) error {
	intake, err := r.intake()
	if err != nil {
		return err
	}
	if err := ctx.Err(); err != nil { // the client has gone, or is about to
		return r.unavailable("the request took too long, so nothing was accepted; send it again", err)
	}
	_, err = intake.Accept(ctx, service.Request{
		Scope: r.scope(), Policy: r.key.Policy, Calls: calls, Notes: notes, OnlyNew: true, Group: r.group(),
	})
	if refusal := r.refusalOf(err); refusal != nil || err == nil {
		return refusal
	}
	// The write may have been made. An error would have the client send again, so it gets its hash or id.
	// As with any node, that is no promise, and looking it up shows whether the call is there.
	r.log.Warn("a wallet was answered for a call that may not be in the journal", "id", calls[0].ID, "cause", err)
	return nil
}

// refusalOf is nil unless an error of the intake proves that it accepted nothing.
func (e *Endpoint) refusalOf(err error) error {
	conflict, isConflict := errors.AsType[*admission.ConflictError](err)
	switch {
	case isConflict && conflict.Verdict == admission.InDoubt:
		return jsonrpc.Errorf(codeRejected, "the account has run an equal call that the journal cannot name; "+
			"if that was not this call, the operator can serve with --adopt-since and a later block")
	case isConflict:
		return errRepeatedID
	case errors.As(err, new(*policy.ViolationError)):
		return jsonrpc.Errorf(codeRejected, "%v", err)
	case errors.As(err, new(*admission.QueueFullError)):
		return jsonrpc.Errorf(codeLimitExceeded, "%v; send it again later", err)
	case errors.As(err, new(*admission.CallError)), errors.As(err, new(*callfile.CallError)):
		return invalid("%v", err)
	case errors.As(err, new(*callfile.LookupError)):
		return e.unavailable("cannot ask the chain about a new target, so nothing was accepted; send it again", err)
	case errors.Is(err, service.ErrUndecided):
		return e.unavailable(journalOutOfReach+", so nothing was accepted; send it again", err)
	}
	return nil
}

// group gives each key one turn at the space in blocks, however many connections its clients open.
func (r request) group() service.Group {
	r.mu.Lock()
	defer r.mu.Unlock()
	if _, known := r.groups[r.key.Name]; !known {
		r.groups[r.key.Name] = r.service.NewGroup()
	}
	return r.groups[r.key.Name]
}

package wallet

import (
	"errors"
	"fmt"
	"log/slog"
	"testing"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/service"
)

func TestOnlyProofThatNothingWasAcceptedIsAnError(t *testing.T) {
	e, lost := &Endpoint{log: slog.New(slog.DiscardHandler)}, errors.New("the connection was lost")
	for _, c := range []struct {
		err  error
		code int
	}{
		{lost, 0}, // perhaps after the write
		{fmt.Errorf("%w: %w", service.ErrUndecided, lost), codeUnavailable},
		{&callfile.LookupError{Err: lost}, codeUnavailable},
		{&admission.QueueFullError{}, codeLimitExceeded},
		{&admission.CallError{Err: &admission.ConflictError{Verdict: admission.InDoubt}}, codeRejected},
	} {
		if refusal := e.refusalOf(c.err); codeOf(refusal) != c.code {
			t.Errorf("%v: want the code %d, got %v", c.err, c.code, refusal)
		}
	}
}

package bundler

import (
	"errors"
	"fmt"
	"time"
)

// ErrStopped is a Wait on an engine whose Run was ended by its context.
var ErrStopped = errors.New("the engine has stopped")

// HistoryError means that the journal records something that this chain does not have.
type HistoryError struct{ How string }

func (e *HistoryError) Error() string {
	return "the journal and the chain disagree: " + e.How + ". Check that the endpoint is in sync and on the right chain. " +
		"If the chain really was reorganised or reset, check the latest outcomes with `lanes journal show`, then pass --adopt"
}

// ForeignError means that the account's lanes were used by something that is not this journal.
type ForeignError struct{ How string }

func (e *ForeignError) Error() string {
	return e.How + ". Stop whatever else sends for this account, find out what it sent, then pass --adopt"
}

// StalledError is a Wait that saw no progress for the timeout.
type StalledError struct {
	After   time.Duration
	Waiting string
}

func (e *StalledError) Error() string {
	if e.Waiting == "" {
		return fmt.Sprintf("no progress for %s", e.After)
	}
	return fmt.Sprintf("no progress for %s: %s", e.After, e.Waiting)
}

func verificationGasError(set uint64) error {
	return fmt.Errorf("VERIFICATION_GAS_LIMIT=%d is too low to validate an operation on this chain; unset it to have it measured", set)
}

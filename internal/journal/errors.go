package journal

import (
	"errors"
	"fmt"

	"github.com/sei-lanes/lanes/internal/call"
)

var (
	// ErrLocked means that another process holds the lock or the lease.
	ErrLocked = errors.New("another lanes process is using this account on this chain")
	// ErrUnusable means that the journal is damaged, incomplete, moved, too new or someone else's.
	ErrUnusable = errors.New("the journal cannot be used")
	// ErrStopped means that a write failed, or the lock or lease was lost. Whether the commit
	// that met it happened is known only by opening the journal again.
	ErrStopped = errors.New("the journal has stopped taking writes")
	// ErrLapsed is Held's answer while the database has not confirmed the lease in time. Unlike
	// ErrStopped, it passes if the database returns before a standby takes over.
	ErrLapsed = errors.New("the journal's lease may have lapsed")
	// ErrInvalid means that a record does not fit the state. Nothing of its commit was written.
	ErrInvalid = errors.New("the journal refused a record")
	// ErrReadOnly means that a journal opened with Options.ReadOnly was asked to write.
	ErrReadOnly = errors.New("the journal is open for reading only")
	// ErrClosed means that the journal was used after Close.
	ErrClosed = errors.New("the journal is closed")
	// ErrUnfinishedRun is Prune's refusal: the rest of that run is told from what was sent before.
	ErrUnfinishedRun = errors.New("a run is unfinished")
)

// ConflictError means that a record would let a call take effect twice. It matches ErrInvalid.
type ConflictError struct {
	Key    Key
	Status call.Status // that the call has
}

func (e *ConflictError) Error() string {
	return fmt.Sprintf("%v: call %q in batch %q is already %v", ErrInvalid, e.Key.ID, e.Key.Batch, e.Status)
}

func (e *ConflictError) Unwrap() error { return ErrInvalid }

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: "+format, append([]any{ErrInvalid}, args...)...)
}

func unusable(format string, args ...any) error {
	return fmt.Errorf("%w: "+format, append([]any{ErrUnusable}, args...)...)
}

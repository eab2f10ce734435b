package journal

import (
	"errors"
	"fmt"
	"strings"

	"github.com/sei-lanes/lanes/internal/call"
)

var (
	// ErrLocked means that another process holds the lock or the lease.
	ErrLocked = errors.New("another lanes process is using this account on this chain")
	// ErrCannotLock means that the lock file could not be created or opened.
	ErrCannotLock = errors.New("cannot lock the journal")
	// ErrUnusable means that the journal is damaged, incomplete, moved, too new or someone else's.
	ErrUnusable = errors.New("the journal cannot be used")
	// ErrNotJournal means that the file holds something else. It matches ErrUnusable.
	ErrNotJournal = unusable("this file is not a lanes journal")
	// ErrStopped means that a write failed, or that the lock or lease was lost. Only opening the
	// journal again shows whether the commit that got this error was stored.
	ErrStopped = errors.New("the journal has stopped taking writes")
	// ErrLapsed means that the database has not renewed the lease in time. Unlike ErrStopped, it goes
	// away if the database returns before a standby takes over.
	ErrLapsed = errors.New("the journal's lease may have lapsed")
	// ErrInvalid means that a record does not fit the state. Nothing of its commit was written.
	ErrInvalid = errors.New("the journal refused a record")
	// ErrReadOnly means that a journal opened with Options.ReadOnly was asked to write.
	ErrReadOnly = errors.New("the journal is open for reading only")
	// ErrClosed means that the journal was used after Close.
	ErrClosed = errors.New("the journal is closed")
)

// LockedError says who holds the lock or the lease. It matches ErrLocked.
type LockedError struct {
	Holder string // its Options.Holder, or empty if that is not known
	Cause  error
}

func (e *LockedError) Error() string { return fmt.Sprintf("%v: %v", ErrLocked, e.Cause) }

func (e *LockedError) Unwrap() []error { return []error{ErrLocked, e.Cause} }

// HeldBy reports whether the holder gave a command as its Options.Command.
func (e *LockedError) HeldBy(command string) bool { return strings.HasPrefix(e.Holder, command+",") }

// ConflictError means that a record would let a call take effect twice. It matches ErrInvalid.
type ConflictError struct {
	Key    Key
	Status call.Status // the call's present status
}

func (e *ConflictError) Error() string {
	return fmt.Sprintf("%v: call %q in batch %q is already %v", ErrInvalid, e.Key.ID, e.Key.Batch, e.Status)
}

func (e *ConflictError) Unwrap() error { return ErrInvalid }

// ArchiveError means that the finished or spooled calls which the log counts on are missing or damaged. It matches
// ErrUnusable.
type ArchiveError struct {
	InFile bool // and not in PostgreSQL
	Err    error
}

func (e *ArchiveError) Error() string {
	return fmt.Sprintf("%v: its finished calls are missing or damaged: %v", ErrUnusable, e.Err)
}

func (e *ArchiveError) Unwrap() []error { return []error{ErrUnusable, e.Err} }

// UnfinishedRunError is Prune's refusal. Resuming a run needs the outcomes of the rows that it has
// already sent.
type UnfinishedRunError struct{ Run uint64 }

func (e *UnfinishedRunError) Error() string {
	return fmt.Sprintf("a run is unfinished (run %d), and pruning could make it send rows twice", e.Run)
}

// MovedError means that the journal now lives in another store. It matches ErrUnusable.
type MovedError struct{ From, To string }

func (e *MovedError) Error() string {
	return fmt.Sprintf("%v: it was moved from %s to %s", ErrUnusable, e.From, e.To)
}

func (e *MovedError) Unwrap() error { return ErrUnusable }

// InterruptedMoveError means that a move into this store has not finished. It matches ErrUnusable.
type InterruptedMoveError struct{ From, To string }

func (e *InterruptedMoveError) Error() string {
	return fmt.Sprintf("%v: its move from %s to %s was interrupted", ErrUnusable, e.From, e.To)
}

func (e *InterruptedMoveError) Unwrap() error { return ErrUnusable }

// NothingToMoveError means that the source of a move is empty. It matches ErrUnusable.
type NothingToMoveError struct{ Location string }

func (e *NothingToMoveError) Error() string {
	return fmt.Sprintf("%v: %s holds nothing to move", ErrUnusable, e.Location)
}

func (e *NothingToMoveError) Unwrap() error { return ErrUnusable }

func invalid(format string, args ...any) error {
	return fmt.Errorf("%w: "+format, append([]any{ErrInvalid}, args...)...)
}

func unusable(format string, args ...any) error {
	return fmt.Errorf("%w: "+format, append([]any{ErrUnusable}, args...)...)
}

// NotSpooledError refuses to take a call that is not in the spool.
type NotSpooledError struct{ Key Key }

func (e *NotSpooledError) Error() string { return fmt.Sprintf("call %q is not spooled", e.Key.ID) }

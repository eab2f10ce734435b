// Package disk puts the filesystem behind an interface, so that tests can fill the disk, fail an fsync
// or cut the power.
package disk

import (
	"errors"
	"fmt"
	"io"
)

// ErrReplaced means that the path of an open file or a held lock now names another file, or none.
var ErrReplaced = errors.New("deleted or replaced while in use")

// FS is a filesystem with POSIX semantics: an open file outlives its name, and a change to a
// directory is durable only after SyncDir. What it creates is private to the user.
type FS interface {
	// Open opens a file for reading.
	Open(path string) (File, error)
	// Append opens an existing file for reading and appending.
	Append(path string) (File, error)
	// Create opens an empty file for reading and appending, and durably makes its directory.
	Create(path string) (File, error)
	// Exists does not open the file, because closing it would release SQLite's locks on it.
	Exists(path string) (bool, error)
	Rename(from, to string) error
	Remove(path string) error
	// List returns the names in a directory, sorted. A missing directory is empty.
	List(dir string) ([]string, error)
	SyncDir(dir string) error
	// Lock takes an exclusive lock that ends with the process, or fails with *LockedError.
	Lock(path, holder string) (Lock, error)
}

// File is an open file.
type File interface {
	io.ReaderAt
	io.WriteCloser
	Size() (int64, error)
	Truncate(size int64) error
	Sync() error
	// IsAt fails with ErrReplaced unless path names this file.
	IsAt(path string) error
}

// Lock is a lock that was taken.
type Lock interface {
	// Held fails with ErrReplaced once another process could take the same lock.
	Held() error
	// Close releases the lock. It leaves the file, which another process may have open.
	io.Closer
}

// LockedError means that another process holds a lock.
type LockedError struct {
	Path   string
	Holder string // as the holder describes itself
}

func (e *LockedError) Error() string {
	if e.Holder == "" {
		return fmt.Sprintf("%s is held by another process", e.Path)
	}
	return fmt.Sprintf("%s is held by %q", e.Path, e.Holder)
}

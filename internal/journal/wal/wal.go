// Package wal is a checksummed, append-only log of JSON records, with group commit and compaction.
//
// Each line holds the records of one fsync, so a crash can tear only the last line. The caller
// keeps other writers away, with a disk.Lock.
package wal

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"iter"
	"path/filepath"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"github.com/sei-lanes/lanes/internal/journal/disk"
)

// Log is a log that is open for writing. It is safe for concurrent use.
type Log[R any] struct {
	fs    disk.FS
	path  string
	group Group[R]
	end   atomic.Pointer[Mark]

	// fileLock guards the fields below. It is not a sync.Mutex, because testing/synctest cannot advance
	// its clock while a goroutine waits for one.
	fileLock *semaphore.Weighted
	file     disk.File
	failed   error
}

// Read passes a log's records to apply, oldest first. It changes nothing and works beside a writer.
// It fails with fs.ErrNotExist, ErrNotLog or *DamageError, which wraps any error of apply.
func Read[R any](fsys disk.FS, path string, apply func(R) error) error {
	file, err := fsys.Open(path)
	if err != nil {
		return err
	}
	_, err = replay(file, apply)
	return errors.Join(err, file.Close())
}

// Create makes a log of the given records atomically, in place of any file at path.
func Create[R any](fsys disk.FS, path string, records ...R) error {
	next, err := newReplacement(fsys, path)
	if err != nil {
		return err
	}
	if err = next.encode(records); err == nil {
		err = next.install()
	}
	return errors.Join(err, next.file.Close())
}

// Open reads a log as Read does, creating an empty one if there is none, and readies it for
// appending. A torn tail is dropped by the first Append, so opening changes no byte.
func Open[R any](fsys disk.FS, path string, apply func(R) error) (*Log[R], error) {
	file, err := fsys.Append(path)
	if errors.Is(err, fs.ErrNotExist) {
		if err = Create[R](fsys, path); err == nil {
			file, err = fsys.Append(path)
		}
	}
	if err != nil {
		return nil, err
	}
	end, err := replay(file, apply)
	if err == nil {
		// A killed writer may have left lines that can be read but are not yet durable.
		err = errors.Join(file.Sync(), fsys.SyncDir(filepath.Dir(path)))
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	log := &Log[R]{fs: fsys, path: path, file: file, fileLock: semaphore.NewWeighted(1)}
	log.group.Flush = log.flush
	log.end.Store(&end)
	return log, nil
}

func replay[R any](file disk.File, apply func(R) error) (Mark, error) {
	size, err := file.Size()
	if err != nil {
		return Mark{}, err
	}
	return scan(file, Mark{}, size, decoder(apply))
}

// Append makes records durable, all or none. Concurrent calls share an fsync. After one failure every
// later call fails, because the contents of the file are then unknown.
func (l *Log[R]) Append(records ...R) error { return l.group.Do(records...) }

func (l *Log[R]) flush(records []R) error {
	payload, err := json.Marshal(records)
	if err != nil {
		return err
	}
	return l.exclusively(func() error {
		start := l.Mark()
		line, end := start.frame(payload)
		if err := l.trim(start); err != nil {
			return err
		}
		if _, err = l.file.Write(line); err == nil {
			err = l.file.Sync()
		}
		if err != nil {
			// After a failed fsync the kernel may go on showing a line that it will never store.
			return errors.Join(err, l.file.Truncate(start.offset))
		}
		l.end.Store(&end)
		return nil
	})
}

// trim durably drops whatever follows the last good line.
func (l *Log[R]) trim(end Mark) error {
	size, err := l.file.Size()
	switch {
	case err != nil || size == end.offset:
		return err
	case size < end.offset:
		return &fs.PathError{Op: "append to", Path: l.path, Err: disk.ErrReplaced}
	}
	if err := l.file.Truncate(end.offset); err != nil {
		return err
	}
	return l.file.Sync()
}

// exclusively runs a change to the file, unless an earlier one failed.
func (l *Log[R]) exclusively(change func() error) error {
	_ = l.fileLock.Acquire(context.Background(), 1) // fails only with its context
	defer l.fileLock.Release(1)
	if l.failed == nil {
		l.failed = l.file.IsAt(l.path)
	}
	if l.failed == nil {
		l.failed = change()
	}
	return l.failed
}

// Mark returns the end of what is durable. It is valid until the next Compact returns.
func (l *Log[R]) Mark() Mark { return *l.end.Load() }

// Size is the length of the log in bytes.
func (l *Log[R]) Size() int64 { return l.Mark().offset }

// Compact replaces the records before mark with those of snapshot, atomically. Appends go on
// meanwhile, and wait only while the lines after mark are copied. Run one Compact at a time.
func (l *Log[R]) Compact(mark Mark, snapshot iter.Seq[R]) error {
	next, err := newReplacement(l.fs, l.path)
	if err != nil {
		return err
	}
	unused := next.file
	if err = fill(next, snapshot); err == nil {
		err = l.exclusively(func() error {
			if _, err := scan(l.file, mark, l.Size(), next.write); err != nil {
				return err
			}
			if err := next.install(); err != nil {
				return err
			}
			l.file, unused = next.file, l.file
			l.end.Store(&next.end)
			return nil
		})
	}
	if err != nil {
		_ = l.fs.Remove(next.temporary()) // this only frees space: the next compaction overwrites it
	}
	return errors.Join(err, unused.Close())
}

// Close waits for a write in progress and closes the file.
func (l *Log[R]) Close() error {
	_ = l.fileLock.Acquire(context.Background(), 1)
	defer l.fileLock.Release(1)
	l.failed = fs.ErrClosed
	return l.file.Close()
}

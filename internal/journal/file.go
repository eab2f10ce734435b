package journal

import (
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/sei-lanes/lanes/internal/clock"
	"github.com/sei-lanes/lanes/internal/journal/disk"
	"github.com/sei-lanes/lanes/internal/journal/format1"
	"github.com/sei-lanes/lanes/internal/journal/wal"
)

// fileStore is the Store on a local disk: a log file, and beside it a database of finished calls.
type fileStore struct {
	options Options
	path    string
	locks   []disk.Lock
	log     *wal.Log[Item] // nil when read-only
	archive fileArchive

	oldDir    format1.Dir
	oldTables []format1.Table // that the header lists, if it has format 1
}

func openFile(ctx context.Context, options Options) (Store, error) {
	path := options.path()
	f := &fileStore{options: options, path: path, archive: newFileArchive(options, databasePath(path)), oldDir: format1.Beside(options.FS, path)}
	if options.ReadOnly {
		return f, nil
	}
	// Two locks are needed. Processes with one state directory could name different journal files, and
	// processes with different state directories could name the same file.
	for _, name := range [...]string{options.stem(), path} {
		if err := f.lock(ctx, name+".lock"); err != nil {
			return nil, errors.Join(err, f.Close())
		}
	}
	return f, nil
}

func (f *fileStore) Location() string { return f.path }

func (f *fileStore) lock(ctx context.Context, path string) error {
	for {
		lock, err := f.options.FS.Lock(path, f.options.Holder())
		if err == nil {
			f.locks = append(f.locks, lock)
			return nil
		}
		held, locked := errors.AsType[*disk.LockedError](err)
		if !locked {
			return fmt.Errorf("%w: %w", ErrCannotLock, err)
		}
		if !f.options.Standby {
			return &LockedError{Holder: held.Holder, Cause: err}
		}
		if err := clock.Sleep(ctx, pollInterval); err != nil {
			return err
		}
	}
}

func (f *fileStore) Read(ctx context.Context, into *Replay) error {
	err := f.readLog(func(next Item) error {
		if next.Header != nil {
			f.oldTables = next.Header.Tables
		}
		return into.Add(next)
	})
	switch damage, damaged := errors.AsType[*wal.DamageError](err); {
	case errors.Is(err, wal.ErrNotLog):
		return ErrNotJournal
	case damaged && errors.Is(err, ErrUnusable):
		return damage.Err
	case damaged:
		return unusable("it is damaged at %w; nothing was changed; restore it from a backup", damage)
	case err != nil:
		return err
	}
	if err = f.oldDir.Check(f.oldTables); err == nil {
		err = f.archive.load(ctx)
	}
	if err != nil && ctx.Err() == nil {
		return &ArchiveError{InFile: true, Err: err}
	}
	return err
}

func (f *fileStore) readLog(add func(Item) error) error {
	// The log is looked for last. Otherwise a writer could create both in between.
	finished, err := f.findFinished()
	if err != nil {
		return err
	}
	empty := EmptySnapshot(f.options.Identity)
	switch found, err := f.options.FS.Exists(f.path); {
	case err != nil:
		return err
	case !found && finished != "":
		return unusable("the file is missing, but its finished calls are in %s; restore it from a backup, "+
			"or move those away to start afresh", finished)
	case !found && f.options.ReadOnly:
		return add(empty)
	case !found:
		if err := wal.Create(f.options.FS, f.path, empty); err != nil {
			return err
		}
	}
	if f.options.ReadOnly {
		return wal.Read(f.options.FS, f.path, add)
	}
	f.log, err = wal.Open(f.options.FS, f.path, add)
	return err
}

// findFinished returns the path of the finished calls, in either format, or nothing if there are none.
func (f *fileStore) findFinished() (string, error) {
	if tables, err := f.oldDir.Tables(); err != nil || len(tables) > 0 {
		return f.oldDir.Path, err
	}
	if found, err := f.options.FS.Exists(databasePath(f.path)); !found {
		return "", err
	}
	return databasePath(f.path), nil
}

func (f *fileStore) Archive() Archive { return f.archive }

func (f *fileStore) Format1() Format1Outcomes {
	tables := f.oldTables
	return func(_ context.Context, visit func(Entry) error) error {
		var decoder outcomeDecoder
		var stopped error
		err := f.oldDir.Read(tables, func(serial uint64, data []byte) error {
			outcome, err := decoder.decode(serial, data)
			if err != nil {
				return err
			}
			stopped = visit(outcome)
			return stopped
		})
		if err != nil && stopped == nil {
			return &ArchiveError{InFile: true, Err: err}
		}
		return stopped
	}
}

func (f *fileStore) Append(commits []Item) error { return f.log.Append(commits...) }

func (f *fileStore) Mark() func(iter.Seq[Item]) error {
	mark := f.log.Mark()
	return func(snapshot iter.Seq[Item]) error {
		if err := f.log.Compact(mark, snapshot); err != nil {
			return err
		}
		return f.oldDir.Remove()
	}
}

func (f *fileStore) Held() error {
	for _, lock := range f.locks {
		if err := lock.Held(); err != nil {
			return err
		}
	}
	return nil
}

func (f *fileStore) Interrupt() {}

func (f *fileStore) Close() error {
	err := f.archive.Close()
	if f.log != nil {
		err = errors.Join(err, f.log.Close())
	}
	for _, lock := range f.locks {
		err = errors.Join(err, lock.Close())
	}
	return err
}

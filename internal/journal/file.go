package journal

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"

	"github.com/sei-lanes/lanes/internal/clock"
	"github.com/sei-lanes/lanes/internal/journal/archive"
	"github.com/sei-lanes/lanes/internal/journal/disk"
	"github.com/sei-lanes/lanes/internal/journal/wal"
)

// fileStore is the Store on a local disk: a log file, and beside it a directory of archive tables. The
// log's header lists the tables that belong to it.
type fileStore struct {
	options Options
	path    string
	locks   []disk.Lock
	log     *wal.Log[Item] // nil when read-only
	archive *archive.Archive
}

func archiveDir(path string) string { return path + ".finished" }

func openFile(ctx context.Context, options Options) (Store, error) {
	path := options.path()
	f := &fileStore{options: options, path: path, archive: archive.New(options.FS, archiveDir(path))}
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
		if _, locked := errors.AsType[*disk.LockedError](err); !locked {
			return fmt.Errorf("%w: %w", ErrCannotLock, err)
		}
		if !f.options.Standby {
			return fmt.Errorf("%w: %w", ErrLocked, err)
		}
		if err := clock.Sleep(ctx, pollInterval); err != nil {
			return err
		}
	}
}

func (f *fileStore) Read(_ context.Context, into *Replay) error {
	// After a reader has opened the log, a writer may compact it and delete the tables that it lists.
	// The reader then starts again.
	const attempts = 5
	var err error
	for range attempts {
		if err = f.readOnce(into); !f.options.ReadOnly || !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	switch damage, damaged := errors.AsType[*wal.DamageError](err); {
	case errors.Is(err, wal.ErrNotLog):
		return ErrNotJournal
	case errors.Is(err, archive.ErrUnreadable):
		return unusable("%w; restore %s together with the journal, from one backup", damage.Err, archiveDir(f.path))
	case damaged && errors.Is(err, ErrUnusable):
		return damage.Err
	case damaged:
		return unusable("it is damaged at %w; nothing was changed; restore it from a backup", damage)
	}
	return err
}

func (f *fileStore) readOnce(into *Replay) (err error) {
	add := func(next Item) error {
		if err := into.Add(next); err != nil || next.Header == nil {
			return err
		}
		return f.archive.Load(next.Header.Tables)
	}
	// The tables are listed before the log is read. Otherwise a table that a writer adds in between
	// would make the log look like an old copy.
	lastOnDisk, err := f.archive.LastSerialOnDisk()
	if err != nil {
		return err
	}
	empty := EmptySnapshot(f.options.Identity)
	switch exists, err := f.exists(); {
	case err != nil:
		return err
	case !exists && lastOnDisk > 0:
		return unusable("the file is missing, but its finished calls are in %s; restore it from a backup, "+
			"or move that directory away to start afresh", archiveDir(f.path))
	case !exists && f.options.ReadOnly:
		return add(empty)
	case !exists:
		if err := wal.Create(f.options.FS, f.path, empty); err != nil {
			return err
		}
	}
	if f.options.ReadOnly {
		err = wal.Read(f.options.FS, f.path, add)
	} else {
		f.log, err = wal.Open(f.options.FS, f.path, add)
	}
	if err == nil && into.state != nil && lastOnDisk > into.state.next.Serial && into.state.next.Move == (move{}) {
		return unusable("it ends at outcome %d, but %s reaches %d, so it is an old copy; restore both from one backup",
			into.state.next.Serial, archiveDir(f.path), lastOnDisk)
	}
	return err
}

func (f *fileStore) exists() (bool, error) {
	file, err := f.options.FS.Open(f.path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	return true, file.Close()
}

func (f *fileStore) Append(commits []Item) error { return f.log.Append(commits...) }

func (f *fileStore) Mark() func(iter.Seq[Item]) error {
	mark := f.log.Mark()
	return func(snapshot iter.Seq[Item]) error {
		err := f.log.Compact(mark, func(yield func(Item) bool) {
			for next := range snapshot {
				if next.Header != nil {
					next.Header.Tables = f.archive.Parts()
				}
				if !yield(next) {
					return
				}
			}
		})
		if err != nil {
			return err
		}
		return f.archive.Sweep()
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

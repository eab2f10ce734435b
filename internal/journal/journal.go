package journal

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sei-lanes/lanes/internal/clock"
	"github.com/sei-lanes/lanes/internal/journal/wal"
)

// Journal is safe for concurrent use. Its readers see a commit only once it is durable.
type Journal struct {
	options Options
	store   Store
	commits wal.Group[*commitRequest]
	stopped atomic.Pointer[error]
	// outdated is set while the stored snapshot has an earlier format.
	outdated atomic.Bool
	// format1 stands in for the archive while the journal is outdated and read-only.
	format1    atomic.Pointer[format1Archive]
	rehearsing atomic.Bool

	// writeLock is held to change the state, and across the write that makes the change durable.
	writeLock chanMutex
	logSize   logSize
	// compactionLock is held for the whole of a compaction. It is taken before writeLock.
	compactionLock chanMutex
	sweeper        sweeper

	mu    sync.RWMutex // guards what readers see of state, and is never held across I/O
	state *state

	close func() error
}

// Open opens a journal, creating it if need be. Unless it is read-only, it fails with ErrLocked
// while another process has it open.
func Open(ctx context.Context, options Options) (*Journal, error) {
	j, err := open(ctx, options)
	if err != nil {
		return nil, err
	}
	if err := j.state.durable.Move.check(j.Location()); err != nil {
		return nil, errors.Join(err, j.Close())
	}
	return j, nil
}

func open(ctx context.Context, options Options) (j *Journal, err error) {
	j = &Journal{options: options.withDefaults(), writeLock: newChanMutex(), compactionLock: newChanMutex()}
	j.commits.Flush = j.flush
	j.close = sync.OnceValue(j.shutDown)
	if options.Database != nil {
		j.store, err = options.Database.Open(ctx, j.options)
	} else {
		j.store, err = openFile(ctx, j.options)
	}
	if err != nil {
		return nil, err
	}
	if err := j.load(ctx, j.checkArchive, j.checkSpool); err != nil {
		return nil, errors.Join(err, j.store.Close())
	}
	return j, nil
}

// load brings the state up to date with the store, and then runs checks.
func (j *Journal) load(ctx context.Context, checks ...func(context.Context) error) (err error) {
	// After a reader has read the log, the writer may prune or migrate what that log counts on. The reader
	// then starts again.
	const attempts = 3
	for range attempts {
		err = j.readLog(ctx)
		for _, step := range append(checks, j.reviewUnknown) {
			if err == nil {
				err = step(ctx)
			}
		}
		if _, mismatch := errors.AsType[*ArchiveError](err); !mismatch || !j.options.ReadOnly {
			break
		}
	}
	if err != nil {
		return fmt.Errorf("%s: %w", j.Location(), err)
	}
	return nil
}

func (j *Journal) readLog(ctx context.Context) error {
	r := &Replay{identity: j.options.Identity, state: j.state, shared: true, outdated: j.outdated.Load()}
	if err := j.store.Read(ctx, r); err != nil {
		return err
	}
	if err := r.end(); err != nil {
		return err
	}
	if err := j.followFormat(ctx, r); err != nil {
		return err
	}
	j.logSize = r.logSize
	j.publish(r.state)
	return nil
}

func (j *Journal) publish(s *state) {
	j.mu.Lock()
	defer j.mu.Unlock()
	s.publish()
	j.state = s
}

// Refresh makes a read-only journal catch up with what the writer has committed.
func (j *Journal) Refresh(ctx context.Context) error {
	if !j.options.ReadOnly || j.rehearsing.Load() {
		return nil
	}
	j.writeLock.lock()
	defer j.writeLock.unlock()
	if err := j.load(ctx); err != nil {
		return err
	}
	return j.state.durable.Move.check(j.Location())
}

// Location is the journal's path, or its database without credentials.
func (j *Journal) Location() string { return j.store.Location() }

// Held returns nil while this process has the lock or lease and no write has failed. It is cheap. Every
// error but ErrLapsed is permanent.
func (j *Journal) Held() error {
	if j.options.ReadOnly {
		return ErrReadOnly
	}
	if stopped := j.stopped.Load(); stopped != nil {
		return *stopped
	}
	err := j.store.Held()
	if err == nil || errors.Is(err, ErrLapsed) {
		return err
	}
	return j.stopWrites(err)
}

// Hold is like Held, but waits while the answer is ErrLapsed. So each of its errors is permanent.
func (j *Journal) Hold(ctx context.Context) error {
	for {
		if err := j.Held(); !errors.Is(err, ErrLapsed) {
			return err
		}
		if err := clock.Sleep(ctx, pollInterval); err != nil {
			return err
		}
	}
}

// writable is like Held, but allows a lapsed lease. That is safe for a write, because the store itself
// refuses it if another process has taken over.
func (j *Journal) writable() error {
	if err := j.Held(); !errors.Is(err, ErrLapsed) {
		return err
	}
	return nil
}

// stopWrites makes every later write fail. It returns the error of the first call, so that the original
// cause is the one reported.
func (j *Journal) stopWrites(cause error) error {
	err := fmt.Errorf("%w: %s: %w", ErrStopped, j.Location(), cause)
	j.stopped.CompareAndSwap(nil, &err)
	return *j.stopped.Load()
}

// Close finishes the writes in progress and releases the lock or lease. It may be called twice.
func (j *Journal) Close() error { return j.close() }

func (j *Journal) shutDown() error {
	j.store.Interrupt()
	j.compactionLock.lock()
	defer j.compactionLock.unlock()
	j.writeLock.lock()
	defer j.writeLock.unlock()
	var err error
	// Compacting now spares the next start from replaying a long log. A journal that was only opened
	// keeps its format, so that the release which wrote it can still use it.
	if j.Held() == nil && !j.outdated.Load() && j.logSize.exceeds(j.options.CompactAfter/8) {
		err = j.compactNow()
	}
	j.stopped.Store(&ErrClosed)
	return errors.Join(err, j.store.Close())
}

// pollInterval is how often a lock that is taken, or a lease that is in doubt, is checked again.
const pollInterval = 100 * time.Millisecond

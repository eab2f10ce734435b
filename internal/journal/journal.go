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
	commits wal.Group[*request]
	stopped atomic.Pointer[error]

	// turn is held to change the state, and across the write that makes a change durable.
	turn   token
	growth growth
	// maintenance is held for the whole of a compaction. It is taken before turn.
	maintenance token

	mu    sync.RWMutex // guards the durable side of state, and is never held across I/O
	state *state

	close func() error
}

// token is a mutex that testing/synctest can wait on.
type token chan struct{}

func (t token) take() { t <- struct{}{} }
func (t token) give() { <-t }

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
	j = &Journal{options: options.withDefaults(), turn: make(token, 1), maintenance: make(token, 1)}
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
	if err := j.load(ctx); err != nil {
		return nil, errors.Join(err, j.store.Close())
	}
	return j, nil
}

// load brings the state up to date with the store.
func (j *Journal) load(ctx context.Context) error {
	r := &Replay{identity: j.options.Identity, state: j.state, shared: true}
	err := j.store.Read(ctx, r)
	if err == nil {
		err = r.end()
	}
	if err != nil {
		return fmt.Errorf("%s: %w", j.Location(), err)
	}
	j.growth = r.growth
	j.publish(r.state)
	return nil
}

func (j *Journal) publish(s *state) {
	j.mu.Lock()
	defer j.mu.Unlock()
	s.publish()
	j.state = s
}

// Refresh shows a read-only journal what the writer has committed since it was opened or refreshed.
func (j *Journal) Refresh(ctx context.Context) error {
	if !j.options.ReadOnly {
		return nil
	}
	j.turn.take()
	defer j.turn.give()
	if err := j.load(ctx); err != nil {
		return err
	}
	return j.state.durable.Move.check(j.Location())
}

// Location is the journal's path, or its database without credentials.
func (j *Journal) Location() string { return j.store.Location() }

// Held fails unless the lock or lease is still ours and no write has failed. It is cheap.
// Every error but ErrLapsed is final.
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
	return j.poison(err)
}

// Hold is Held that waits out ErrLapsed, so that each of its errors is final.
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

// writable is Held for a write, which a lapsed lease need not stop: the database checks its epoch.
func (j *Journal) writable() error {
	if err := j.Held(); !errors.Is(err, ErrLapsed) {
		return err
	}
	return nil
}

// poison stops all later writes, and returns the first reason for that.
func (j *Journal) poison(cause error) error {
	err := fmt.Errorf("%w: %s: %w", ErrStopped, j.Location(), cause)
	j.stopped.CompareAndSwap(nil, &err)
	return *j.stopped.Load()
}

// Close finishes the writes in progress and releases the lock or lease. It may be called twice.
func (j *Journal) Close() error { return j.close() }

func (j *Journal) shutDown() error {
	j.store.Interrupt()
	j.maintenance.take()
	defer j.maintenance.give()
	j.turn.take()
	defer j.turn.give()
	var err error
	// Compacting now spares the next start from replaying a long log.
	if j.Held() == nil && j.growth.exceeds(j.options.CompactAfter/4) {
		err = j.compactNow()
	}
	j.stopped.Store(&ErrClosed)
	return errors.Join(err, j.store.Close())
}

// pollInterval is how often a lock that is taken, or a lease that is in doubt, is checked again.
const pollInterval = 100 * time.Millisecond

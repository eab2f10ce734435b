package postgres

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sei-lanes/lanes/internal/clock"
	"github.com/sei-lanes/lanes/internal/journal"
)

// The lease is renewed this many times in its length, so that a few failed renewals do not lose it.
const renewalsPerLease = 10

var errTakenOver = permanentError{errors.New("another process has taken over its lease")}

// acquire takes the lease once it has lapsed, so it waits out a holder that was killed. If it sees the
// holder renew, that holder is alive, and acquire fails unless this process is a standby.
func (s *store) acquire(ctx context.Context) error {
	var firstSeen string
	for {
		var holder, expires string
		err := s.retry(ctx, attemptTimeout, func(ctx context.Context) (err error) {
			holder, expires, err = s.tryAcquire(ctx)
			return err
		})
		switch {
		case err != nil:
			return err
		case s.epoch != 0:
			s.renewing.Go(s.keepRenewing)
			return nil
		case firstSeen == "":
			firstSeen = expires
			s.options.Logger.Info("waiting for the journal's lease", "holder", holder)
		case expires != firstSeen && !s.options.Standby:
			return &journal.LockedError{Holder: holder, Cause: fmt.Errorf("its lease is held by %q", holder)}
		}
		if err := clock.Sleep(ctx, pollInterval); err != nil {
			return err
		}
	}
}

func (s *store) tryAcquire(ctx context.Context) (holder, expires string, err error) {
	const inspect = `SELECT id, holder, expires::text, session, expires < now() OR session = $2 FROM lanes_journals WHERE name = $1`
	var session string
	var free bool
	err = s.leasePool.QueryRow(ctx, inspect, s.options.Name(), s.session).Scan(&s.id, &holder, &expires, &session, &free)
	if errors.Is(err, pgx.ErrNoRows) {
		if _, err := s.leasePool.Exec(ctx, `INSERT INTO lanes_journals (name) VALUES ($1) ON CONFLICT DO NOTHING`, s.options.Name()); err != nil {
			return "", "", err
		}
		return s.tryAcquire(ctx)
	}
	if err != nil || !free {
		return holder, expires, err
	}
	if session != "" && session != s.session {
		// A frozen holder may have stopped in mid-transaction, with rows locked.
		_, err := s.leasePool.Exec(ctx, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
			WHERE application_name = $1 AND usename = current_user`, session)
		if err != nil {
			return "", "", err
		}
	}
	asked := time.Now()
	err = s.leasePool.QueryRow(ctx, `UPDATE lanes_journals SET epoch = epoch + 1, holder = $2, session = $3, expires = now() + $4
		WHERE id = $1 AND (expires < now() OR session = $3) RETURNING epoch`,
		s.id, s.options.Holder(), s.session, s.lease).Scan(&s.epoch)
	if errors.Is(err, pgx.ErrNoRows) { // another standby was quicker
		return holder, expires, nil
	}
	s.confirmed.Store(&asked)
	return holder, expires, err
}

// keepRenewing extends the lease for as long as the epoch is ours. That includes after an outage,
// unless a standby took over meanwhile.
func (s *store) keepRenewing() {
	for clock.Sleep(s.untilClose, s.lease/renewalsPerLease) == nil {
		asked := time.Now()
		ctx, cancel := context.WithTimeout(s.untilClose, s.lease/2)
		renewed, err := s.leasePool.Exec(ctx, `UPDATE lanes_journals SET expires = now() + $3 WHERE id = $1 AND epoch = $2`,
			s.id, s.epoch, s.lease)
		cancel()
		switch {
		case err != nil:
			s.options.Logger.Debug("the journal's lease was not renewed", "error", err)
		case renewed.RowsAffected() == 0:
			s.takenOver.Store(true)
			return
		default:
			s.confirmed.Store(&asked)
		}
	}
}

// Held measures the lease from when its renewal was asked for, so that it lapses here before it does in
// the database.
func (s *store) Held() error {
	switch age := time.Since(*s.confirmed.Load()); {
	case s.takenOver.Load():
		return errTakenOver
	case age > s.lease+maxOutage:
		return fmt.Errorf("the database has not renewed the lease for %v", age.Round(time.Second))
	case age > s.lease:
		return journal.ErrLapsed
	}
	return nil
}

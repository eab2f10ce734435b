package journal

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sei-lanes/lanes/internal/clock"
)

// renewalsPerLease renewals must fail in a row before a lease lapses.
const renewalsPerLease = 10

var errDeposed = finalError{errors.New("another process has taken over its lease")}

// acquire takes the lease once it has lapsed. Unless this is a standby, it refuses as soon as it
// sees the holder renew: a killed holder is waited out, a live one is not.
func (p *postgres) acquire(ctx context.Context) error {
	var firstSeen string
	for {
		var holder, expires string
		err := p.retry(ctx, attemptTimeout, func(ctx context.Context) (err error) {
			holder, expires, err = p.tryAcquire(ctx)
			return err
		})
		switch {
		case err != nil:
			return err
		case p.epoch != 0:
			p.renewing.Go(p.keepRenewing)
			return nil
		case firstSeen == "":
			firstSeen = expires
			p.options.Logger.Info("waiting for the journal's lease", "holder", holder)
		case expires != firstSeen && !p.options.Standby:
			return fmt.Errorf("%w: its lease is held by %q", ErrLocked, holder)
		}
		if err := clock.Sleep(ctx, pollInterval); err != nil {
			return err
		}
	}
}

func (p *postgres) tryAcquire(ctx context.Context) (holder, expires string, err error) {
	const inspect = `SELECT id, holder, expires::text, session, expires < now() OR session = $2 FROM lanes_journals WHERE name = $1`
	var session string
	var free bool
	err = p.leasePool.QueryRow(ctx, inspect, p.options.name(), p.session).Scan(&p.id, &holder, &expires, &session, &free)
	if errors.Is(err, pgx.ErrNoRows) {
		if _, err := p.leasePool.Exec(ctx, `INSERT INTO lanes_journals (name) VALUES ($1) ON CONFLICT DO NOTHING`, p.options.name()); err != nil {
			return "", "", err
		}
		return p.tryAcquire(ctx)
	}
	if err != nil || !free {
		return holder, expires, err
	}
	if session != "" && session != p.session {
		// A frozen holder may have stopped in mid-transaction, with rows locked.
		_, err := p.leasePool.Exec(ctx, `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
			WHERE application_name = $1 AND usename = current_user`, session)
		if err != nil {
			return "", "", err
		}
	}
	asked := time.Now()
	err = p.leasePool.QueryRow(ctx, `UPDATE lanes_journals SET epoch = epoch + 1, holder = $2, session = $3, expires = now() + $4
		WHERE id = $1 AND (expires < now() OR session = $3) RETURNING epoch`,
		p.id, p.options.holder(), p.session, p.options.Lease).Scan(&p.epoch)
	if errors.Is(err, pgx.ErrNoRows) { // another standby was quicker
		return holder, expires, nil
	}
	p.confirmed.Store(&asked)
	return holder, expires, err
}

// keepRenewing extends the lease while its epoch is ours, which it still is after an outage that
// no standby profited from.
func (p *postgres) keepRenewing() {
	for clock.Sleep(p.life, p.options.Lease/renewalsPerLease) == nil {
		asked := time.Now()
		ctx, cancel := context.WithTimeout(p.life, p.options.Lease/2)
		renewed, err := p.leasePool.Exec(ctx, `UPDATE lanes_journals SET expires = now() + $3 WHERE id = $1 AND epoch = $2`,
			p.id, p.epoch, p.options.Lease)
		cancel()
		switch {
		case err != nil:
			p.options.Logger.Debug("the journal's lease was not renewed", "error", err)
		case renewed.RowsAffected() == 0:
			p.deposed.Store(true)
			return
		default:
			p.confirmed.Store(&asked)
		}
	}
}

// held counts the lease from when it was asked for, so it lapses here before it does in the database.
func (p *postgres) held() error {
	switch age := time.Since(*p.confirmed.Load()); {
	case p.deposed.Load():
		return errDeposed
	case age > p.options.Lease+p.options.Patience:
		return fmt.Errorf("the database has not renewed the lease for %v", age.Round(time.Second))
	case age > p.options.Lease:
		return ErrLapsed
	}
	return nil
}

func (p *postgres) interrupt() { p.stopWaiting() }

func (p *postgres) close() error {
	p.end()
	p.renewing.Wait()
	if p.epoch != 0 {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		// If this fails, the lease lapses by itself.
		_, _ = p.leasePool.Exec(ctx, `UPDATE lanes_journals SET epoch = epoch + 1, session = '', expires = '-infinity'
			WHERE id = $1 AND epoch = $2`, p.id, p.epoch)
	}
	p.leasePool.Close()
	p.pool.Close()
	return nil
}

package postgres

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/sei-lanes/lanes/internal/clock"
)

const (
	// attemptTimeout bounds one try of an ordinary statement, so that a dead connection is given up.
	attemptTimeout = 15 * time.Second
	// bulkTimeout bounds one try of work that grows with the journal.
	bulkTimeout = 30 * time.Minute
	// pollInterval is how often a taken lease or an unreachable database is tried again.
	pollInterval = 100 * time.Millisecond
)

// PostgreSQL's error codes.
const (
	undefinedTable   = "42P01"
	lockNotAvailable = "55P03"
)

func sqlState(err error) string {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal.Code
	}
	return ""
}

// permanentError marks an error that this package raised, and that no retry can mend.
type permanentError struct{ error }

func (e permanentError) Unwrap() error { return e.error }

func transient(err error) bool {
	if _, permanent := errors.AsType[permanentError](err); permanent {
		return false
	}
	code := sqlState(err)
	// An error with no code came from the connection. The classes listed are: connection exception,
	// invalid transaction state, rollback, insufficient resources, and operator intervention.
	return code == "" || code == lockNotAvailable || slices.Contains([]string{"08", "25", "40", "53", "57"}, code[:2])
}

// retry repeats idempotent work while the database is away, for up to maxOutage.
func (s *store) retry(ctx context.Context, timeout time.Duration, work func(context.Context) error) error {
	var failing time.Time
	for {
		attempt, cancel := context.WithTimeout(ctx, timeout)
		err := work(attempt)
		cancel()
		if err == nil || !transient(err) || ctx.Err() != nil {
			return err
		}
		if failing.IsZero() {
			failing = time.Now()
			s.options.Logger.Warn("waiting for the journal's database", "error", err)
		}
		if time.Since(failing) > maxOutage || clock.Sleep(s.untilInterrupt, pollInterval) != nil {
			return fmt.Errorf("the database is out of reach: %w", err)
		}
	}
}

func (s *store) transact(ctx context.Context, options pgx.TxOptions, work func(context.Context, pgx.Tx) error) error {
	return s.retry(ctx, bulkTimeout, func(ctx context.Context) error {
		return pgx.BeginTxFunc(ctx, s.pool, options, func(tx pgx.Tx) error { return work(ctx, tx) })
	})
}

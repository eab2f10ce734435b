package journal

import (
	"context"
	"crypto/rand"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sei-lanes/lanes/internal/clock"
)

// A migration is never edited once released; its number is its place in this directory.
//
//go:embed migrations/*.sql
var migrations embed.FS

const (
	// attemptTimeout bounds one try of an ordinary statement, so that a dead connection is left.
	attemptTimeout = 15 * time.Second
	// bulkTimeout bounds one try of work that grows with the journal.
	bulkTimeout = 30 * time.Minute

	undefinedTable   = "42P01"
	lockNotAvailable = "55P03"
)

func openPostgres(ctx context.Context, options Options) (store, string, error) {
	config, err := pgxpool.ParseConfig(options.URL)
	// The error may quote the password, and a slash in one turns the rest of it into the database's name.
	if err != nil || strings.Contains(config.ConnConfig.Database, "@") {
		return nil, "", errors.New("JOURNAL_URL is not a valid PostgreSQL URL; " +
			"write it as postgres://user:password@host:5432/database, with the password percent-encoded")
	}
	p := &postgres{options: options, session: "lanes " + rand.Text()}
	p.life, p.end = context.WithCancel(context.Background())
	p.waiting, p.stopWaiting = context.WithCancel(p.life)
	server := config.ConnConfig
	location := fmt.Sprintf("postgres://%s/%s", net.JoinHostPort(server.Host, strconv.Itoa(int(server.Port))), server.Database)
	server.RuntimeParams["application_name"] = p.session
	server.RuntimeParams["default_transaction_isolation"] = "read committed"
	server.RuntimeParams["lock_timeout"] = "1s"
	server.RuntimeParams["idle_in_transaction_session_timeout"] = "5s"
	server.RuntimeParams["enable_seqscan"] = "off" // plans are cached while the tables are still small
	config.MaxConns = max(config.MaxConns, 8)
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, `SELECT set_config('synchronous_commit', 'on', false)
			WHERE current_setting('synchronous_commit') <> 'remote_apply'`)
		return err
	}
	if p.pool, err = pgxpool.NewWithConfig(p.life, config); err == nil {
		// The lease has a connection of its own, so that busy readers cannot make it lapse.
		config = config.Copy()
		config.MaxConns, config.MinConns, config.MinIdleConns = 1, 0, 0
		p.leasePool, err = pgxpool.NewWithConfig(p.life, config)
	}
	if err != nil {
		p.end()
		return nil, "", fmt.Errorf("%s: %w", location, err)
	}
	if err := p.start(ctx); err != nil {
		return nil, "", errors.Join(fmt.Errorf("%s: %w", location, err), p.close())
	}
	return p, location, nil
}

func (p *postgres) start(ctx context.Context) error {
	first, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	version, err := schemaVersion(first, p.pool)
	if err != nil {
		return fmt.Errorf("cannot reach the journal's database: %w; check JOURNAL_URL", err)
	}
	steps, err := fs.Glob(migrations, "migrations/*.sql")
	switch {
	case err != nil:
		return err
	case version > len(steps):
		return unusable("its tables have version %d and this release knows %d; upgrade lanes", version, len(steps))
	case p.options.ReadOnly:
		return nil
	case version < len(steps):
		if err := p.transact(ctx, pgx.TxOptions{}, func(ctx context.Context, tx pgx.Tx) error { return migrate(ctx, tx, steps) }); err != nil {
			return fmt.Errorf("creating the journal's tables: %w", err)
		}
	}
	return p.acquire(ctx)
}

func schemaVersion(ctx context.Context, pool *pgxpool.Pool) (version int, err error) {
	err = pool.QueryRow(ctx, `SELECT count(*) FROM lanes_migrations`).Scan(&version)
	if sqlState(err) == undefinedTable {
		return 0, nil
	}
	return version, err
}

func migrate(ctx context.Context, tx pgx.Tx, steps []string) error {
	_, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtext('lanes_migrations'));
		CREATE TABLE IF NOT EXISTS lanes_migrations (version int PRIMARY KEY, applied timestamptz NOT NULL DEFAULT now())`)
	if err != nil {
		return err
	}
	for i, step := range steps {
		script, err := migrations.ReadFile(step)
		if err != nil {
			return err
		}
		added, err := tx.Exec(ctx, `INSERT INTO lanes_migrations (version) VALUES ($1) ON CONFLICT DO NOTHING`, i+1)
		if err == nil && added.RowsAffected() == 1 {
			_, err = tx.Exec(ctx, string(script))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", step, err)
		}
	}
	return nil
}

func sqlState(err error) string {
	if refusal, ok := errors.AsType[*pgconn.PgError](err); ok {
		return refusal.Code
	}
	return ""
}

// finalError marks an error of our own, which no retry can mend.
type finalError struct{ error }

func (e finalError) Unwrap() error { return e.error }

func transient(err error) bool {
	if _, final := errors.AsType[finalError](err); final {
		return false
	}
	code := sqlState(err)
	// The classes are: connection, transaction state, rollback, resources, and shutdown.
	return code == "" || code == lockNotAvailable || slices.Contains([]string{"08", "25", "40", "53", "57"}, code[:2])
}

// retry repeats idempotent work while the database is away, for up to Options.Patience.
func (p *postgres) retry(ctx context.Context, timeout time.Duration, work func(context.Context) error) error {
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
			p.options.Logger.Warn("waiting for the journal's database", "error", err)
		}
		if time.Since(failing) > p.options.Patience || clock.Sleep(p.waiting, pollInterval) != nil {
			return fmt.Errorf("the database is out of reach: %w", err)
		}
	}
}

func (p *postgres) transact(ctx context.Context, options pgx.TxOptions, work func(context.Context, pgx.Tx) error) error {
	return p.retry(ctx, bulkTimeout, func(ctx context.Context) error {
		return pgx.BeginTxFunc(ctx, p.pool, options, func(tx pgx.Tx) error { return work(ctx, tx) })
	})
}

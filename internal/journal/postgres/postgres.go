// Package postgres keeps journals in a PostgreSQL database that several processes share.
//
// The writer holds a lease, and each new holder raises the epoch in the journal's row. Every write
// updates that row on condition of its epoch, so a former holder can write nothing. Every write is
// also idempotent, so it can be repeated when its answer is lost.
package postgres

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/sei-lanes/lanes/internal/journal"
)

const (
	defaultLease = 5 * time.Second
	// maxOutage is how long the database may be out of reach before the journal gives up.
	maxOutage = 2 * time.Minute
)

var (
	// ErrBadURL means that Database.URL does not parse. It gives no detail, which could show the password.
	ErrBadURL = errors.New("the journal's database URL is not a valid PostgreSQL URL")
	// ErrCannotConnect means that Open's first query failed.
	ErrCannotConnect = errors.New("cannot reach the journal's database")
)

// Database is a PostgreSQL database, as a place to keep journals.
type Database struct {
	URL   string        // may hold a password, which no error repeats
	Lease time.Duration // how long a lease lasts unless it is renewed; zero for the default
}

var _ journal.Database = Database{}

// store is one journal in the database. It implements journal.Store.
type store struct {
	options         journal.Options
	location        string
	pool, leasePool *pgxpool.Pool
	session         string // the application_name of this store's connections

	untilClose, untilInterrupt context.Context
	cancel, interrupt          context.CancelFunc

	id, epoch int64 // both are zero when read-only
	lease     time.Duration
	renewing  sync.WaitGroup
	confirmed atomic.Pointer[time.Time] // when the last renewal that succeeded was asked for
	takenOver atomic.Bool

	head       int64  // the last position that was read or appended
	generation int64  // identifies the snapshot that was read
	reach      uint64 // the highest serial that lanes_outcomes must hold, for a journal of format 1
	// readID is the id of the journal that was read. A reader may start before its journal has one.
	readID atomic.Int64
}

// Open implements journal.Database. A writer also creates or migrates the tables.
func (d Database) Open(ctx context.Context, options journal.Options) (journal.Store, error) {
	s, err := d.connect(ctx, options)
	if err != nil {
		return nil, err
	}
	return s, nil
}

func (d Database) connect(ctx context.Context, options journal.Options) (*store, error) {
	config, err := pgxpool.ParseConfig(d.URL)
	// The parser's error may quote the password. An unescaped slash in a password parses, but puts the
	// rest of it in the database's name, which errors would show.
	if err != nil || strings.Contains(config.ConnConfig.Database, "@") {
		return nil, ErrBadURL
	}
	s := &store{options: options, lease: cmp.Or(d.Lease, defaultLease), session: "lanes " + rand.Text()}
	s.untilClose, s.cancel = context.WithCancel(context.Background())
	s.untilInterrupt, s.interrupt = context.WithCancel(s.untilClose)
	server := config.ConnConfig
	s.location = fmt.Sprintf("postgres://%s/%s", net.JoinHostPort(server.Host, strconv.Itoa(int(server.Port))), server.Database)
	server.RuntimeParams["application_name"] = s.session
	server.RuntimeParams["default_transaction_isolation"] = "read committed"
	server.RuntimeParams["lock_timeout"] = "1s"
	server.RuntimeParams["idle_in_transaction_session_timeout"] = "5s"
	// A plan that was made while the tables were small would stay cached. These settings leave the planner
	// one choice: to probe an index for each key that is asked for.
	for _, plan := range [...]string{"enable_seqscan", "enable_hashjoin", "enable_mergejoin", "enable_material", "enable_sort", "jit"} {
		server.RuntimeParams[plan] = "off"
	}
	config.MaxConns = max(config.MaxConns, 8)
	config.AfterConnect = func(ctx context.Context, conn *pgx.Conn) error {
		_, err := conn.Exec(ctx, `SELECT set_config('synchronous_commit', 'on', false)
			WHERE current_setting('synchronous_commit') <> 'remote_apply'`)
		return err
	}
	if s.pool, err = pgxpool.NewWithConfig(s.untilClose, config); err == nil {
		// The lease has a connection of its own, so that busy readers cannot make it lapse.
		config = config.Copy()
		config.MaxConns, config.MinConns, config.MinIdleConns = 1, 0, 0
		s.leasePool, err = pgxpool.NewWithConfig(s.untilClose, config)
	}
	if err != nil {
		s.cancel()
		return nil, fmt.Errorf("%s: %w", s.location, err)
	}
	if err := s.start(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", s.location, err), s.Close())
	}
	return s, nil
}

func (s *store) start(ctx context.Context) error {
	first, cancel := context.WithTimeout(ctx, attemptTimeout)
	defer cancel()
	version, err := schemaVersion(first, s.pool)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrCannotConnect, err)
	}
	steps, err := fs.Glob(migrations, "migrations/*.sql")
	switch {
	case err != nil:
		return err
	case version > len(steps):
		return fmt.Errorf("%w: its tables have version %d and this release knows %d; upgrade lanes", journal.ErrUnusable, version, len(steps))
	case s.options.ReadOnly:
		return nil
	case version < len(steps):
		if err := s.transact(ctx, pgx.TxOptions{}, func(ctx context.Context, tx pgx.Tx) error { return migrate(ctx, tx, steps) }); err != nil {
			return fmt.Errorf("creating the journal's tables: %w", err)
		}
	}
	return s.acquire(ctx)
}

func (s *store) Location() string { return s.location }

func (s *store) Interrupt() { s.interrupt() }

func (s *store) Close() error {
	s.cancel()
	s.renewing.Wait()
	if s.epoch != 0 {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		// If this fails, the lease lapses by itself.
		_, _ = s.leasePool.Exec(ctx, `UPDATE lanes_journals SET epoch = epoch + 1, session = '', expires = '-infinity'
			WHERE id = $1 AND epoch = $2`, s.id, s.epoch)
	}
	s.leasePool.Close()
	s.pool.Close()
	return nil
}

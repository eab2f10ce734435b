// Package sqlite keeps a file journal's finished calls in a SQLite database.
//
// The database is in WAL mode, so readers and the writer never wait for each other. Its -wal and -shm
// files are kept when it is closed, so that a reader has nothing to create.
package sqlite

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"

	"modernc.org/sqlite"

	"github.com/sei-lanes/lanes/internal/journal/disk"
	"github.com/sei-lanes/lanes/internal/journal/sqldb"
)

const (
	readSettings = "mode=ro&_pragma=busy_timeout(10000)&_pragma=cache_size(-2000)"
	maxReaders   = 4
)

var dialect = strings.NewReplacer(sqldb.Ours, "TRUE", sqldb.OursFound, "TRUE", sqldb.Asked, "(SELECT value FROM json_each($1)) AS asked")

// DB implements sqldb.DB. It touches no file until it is used, and its first change creates the database.
type DB struct {
	path    string
	readers *sql.DB
	// bareReaders read a database that has no -wal file, without making one.
	bareReaders *sql.DB
	writer      *writer // nil before the first change
	file        atomic.Pointer[fs.FileInfo]
}

var _ sqldb.DB = (*DB)(nil)

// New returns the database at a path.
func New(path string) *DB {
	return &DB{path: path, readers: openPool(path, readSettings), bareReaders: openPool(path, readSettings+"&immutable=1")}
}

func openPool(path, settings string) *sql.DB {
	pool := sql.OpenDB(connector{path, settings})
	pool.SetMaxOpenConns(maxReaders)
	pool.SetMaxIdleConns(maxReaders)
	return pool
}

// connector makes connections that leave the -wal and -shm files in place.
type connector struct{ path, settings string }

func (connector) Driver() driver.Driver { return &sqlite.Driver{} }

func (c connector) Connect(context.Context) (driver.Conn, error) {
	path, err := filepath.Abs(c.path)
	if err != nil {
		return nil, err
	}
	conn, err := c.Driver().Open((&url.URL{Scheme: "file", Path: path, RawQuery: c.settings}).String())
	if err != nil {
		return nil, err
	}
	if _, err := conn.(sqlite.FileControl).FileControlPersistWAL("main", 1); err != nil {
		return nil, errors.Join(err, conn.Close())
	}
	return conn, nil
}

// checkFile fails unless the path names the file that it named at first. It must not open the file,
// because closing it would release the locks that SQLite holds for this process.
func (d *DB) checkFile() error {
	now, err := os.Stat(d.path)
	if err == nil {
		d.file.CompareAndSwap(nil, &now)
	}
	if first := d.file.Load(); first != nil && (errors.Is(err, fs.ErrNotExist) || err == nil && !os.SameFile(*first, now)) {
		return fmt.Errorf("%s was %w", d.path, disk.ErrReplaced)
	}
	return err
}

// Query implements sqldb.DB.
func (d *DB) Query(ctx context.Context, query string, args []any, read func(sqldb.Rows) error) error {
	if err := d.checkFile(); err != nil {
		return err
	}
	ask := func(pool *sql.DB) error {
		rows, err := pool.QueryContext(ctx, dialect.Replace(query), bindable(args)...)
		if err != nil {
			return d.named(err)
		}
		return d.named(errors.Join(read(rows), rows.Close()))
	}
	// A writer makes the -wal file before it changes anything. If there is still none after the query,
	// nothing changed during it.
	if d.isBare() {
		if err := ask(d.bareReaders); d.isBare() {
			return err
		}
	}
	return ask(d.readers)
}

func (d *DB) isBare() bool {
	_, err := os.Stat(d.path + "-wal")
	return errors.Is(err, fs.ErrNotExist)
}

func (d *DB) named(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", d.path, err)
}

// bindable turns the list for sqldb.Asked into JSON, since SQLite has no arrays.
func bindable(args []any) []any {
	if len(args) == 0 {
		return nil
	}
	list, isList := args[0].([]int64)
	if !isList {
		return args
	}
	text := []byte{'['}
	for i, number := range list {
		if i > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendInt(text, number, 10)
	}
	return append([]any{string(text) + "]"}, args[1:]...)
}

// CountCalls implements sqldb.DB. SQLite counts a whole table quickly, by the pages of its index of ids.
// So this also notices if that index has lost entries.
func (d *DB) CountCalls(ctx context.Context, through uint64) (count uint64, err error) {
	err = d.queryRow(ctx, fmt.Sprintf(`SELECT (SELECT count(*) FROM lanes_calls) - count(*) FROM lanes_calls WHERE serial > %d`, through), &count)
	return count, err
}

func (d *DB) queryRow(ctx context.Context, query string, into ...any) error {
	return d.Query(ctx, query, nil, func(rows sqldb.Rows) error {
		if !rows.Next() {
			return errors.Join(rows.Err(), sql.ErrNoRows)
		}
		return rows.Scan(into...)
	})
}

// Close must not overlap with a change. Queries fail afterwards.
func (d *DB) Close() error {
	err := errors.Join(d.readers.Close(), d.bareReaders.Close())
	if d.writer != nil {
		err = errors.Join(err, d.named(d.writer.close()))
	}
	return err
}

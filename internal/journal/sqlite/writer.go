package sqlite

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sei-lanes/lanes/internal/journal/disk"
	"github.com/sei-lanes/lanes/internal/journal/sqldb"
)

//go:embed schema.sql
var schema string

const (
	// A transaction changes pages all over the indexes. A large cache and rare checkpoints keep a page from
	// being written again and again. The driver takes twice the cache's size in memory.
	writeSettings = "mode=rw&_txlock=immediate&_pragma=busy_timeout(10000)&_pragma=synchronous(full)&_pragma=fullfsync(1)" +
		"&_pragma=cache_size(-16000)&_pragma=wal_autocheckpoint(32000)"
)

// writer is the one connection that changes the database.
type writer struct{ *sql.DB }

// Transact implements sqldb.DB.
func (d *DB) Transact(change func(sqldb.Tx) error) error {
	if err := d.openWriter(); err != nil {
		return err
	}
	tx, err := d.writer.BeginTx(context.Background(), nil)
	if err != nil {
		return d.named(err)
	}
	if err := change(transaction{tx}); err != nil {
		_ = tx.Rollback() // after some errors SQLite has already rolled back
		return d.named(err)
	}
	if err := tx.Commit(); err != nil {
		return d.named(err)
	}
	return d.checkFile()
}

func (d *DB) openWriter() error {
	err := d.checkFile()
	if errors.Is(err, fs.ErrNotExist) {
		err = errors.Join(d.named(create(d.path)), d.checkFile())
	}
	if err != nil || d.writer != nil {
		return err
	}
	d.writer = &writer{openPool(d.path, writeSettings)}
	return d.named(d.writer.mark(inUse))
}

// create builds an empty database under another name, so that one which exists is always whole.
// SQLite gives its other files the mode of the first.
func create(path string) error {
	var files disk.OS
	temporary := path + ".tmp"
	for _, stale := range [...]string{path + "-wal", path + "-shm"} {
		if err := os.Remove(stale); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	file, err := files.Create(temporary)
	if err != nil {
		return err
	}
	pool := openPool(temporary, "mode=rw&_pragma=journal_mode(off)")
	_, err = pool.ExecContext(context.Background(), schema+"PRAGMA journal_mode = wal")
	if err := errors.Join(err, pool.Close(), file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := files.Rename(temporary, path); err != nil {
		return err
	}
	return files.SyncDir(filepath.Dir(path))
}

// The database's user_version says whether a writer has it open. See Verify.
const atRest, inUse = 0, 1

func (w *writer) mark(state int) error {
	_, err := w.ExecContext(context.Background(), fmt.Sprintf("PRAGMA user_version = %d", state))
	return err
}

// close empties the -wal file into the database. If a reader is in the way for long, it leaves that to the
// next writer.
func (w *writer) close() error {
	err := w.mark(atRest)
	if err == nil {
		_, err = w.ExecContext(context.Background(), "PRAGMA busy_timeout = 500; PRAGMA wal_checkpoint(truncate)")
	}
	return errors.Join(err, w.Close())
}

type transaction struct{ tx *sql.Tx }

func (t transaction) Exec(statement string, args ...any) error {
	_, err := t.tx.ExecContext(context.Background(), dialect.Replace(statement), bindable(args)...)
	return err
}

// Insert adds one row at a time. For a statement of several, SQLite would first save each page that it
// changes, which costs more than the insert.
func (t transaction) Insert(table string, columns []string, values []any) error {
	statement, err := t.tx.PrepareContext(context.Background(),
		fmt.Sprintf("INSERT INTO %s (%s) VALUES (%s)", table, strings.Join(columns, ","), strings.Repeat(",?", len(columns))[1:]))
	if err != nil {
		return err
	}
	defer statement.Close()
	for row := range slices.Chunk(values, len(columns)) {
		if _, err := statement.ExecContext(context.Background(), row...); err != nil {
			return err
		}
	}
	return nil
}

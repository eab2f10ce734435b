package journal

import (
	"context"
	"io"

	"github.com/sei-lanes/lanes/internal/journal/disk"
	"github.com/sei-lanes/lanes/internal/journal/sqlite"
)

// fileArchive is the archive beside a log file.
type fileArchive interface {
	Archive
	io.Closer
	// load is called after each reading of the log.
	load(context.Context) error
}

func databasePath(log string) string { return log + ".sqlite" }

func newFileArchive(options Options, path string) fileArchive {
	if _, onDisk := options.FS.(disk.OS); !onDisk {
		return newLogArchive(options, path)
	}
	db := sqlite.New(path)
	return sqliteArchive{NewSQLArchive(db), db, options.ReadOnly}
}

type sqliteArchive struct {
	Archive
	db       *sqlite.DB
	readOnly bool
}

// load verifies the database only for the writer. To a reader, every database that is in use looks like a
// copy that was made while it was.
func (a sqliteArchive) load(ctx context.Context) error {
	if a.readOnly {
		return nil
	}
	return a.db.Verify(ctx)
}

func (a sqliteArchive) Close() error { return a.db.Close() }

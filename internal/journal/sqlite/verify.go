package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/sync/errgroup"
)

// indexedTable is a table with the columns by which its rows are looked up. Each has an index named after it.
type indexedTable struct {
	name, indexPrefix string
	columns           []string
}

var indexedTables = [...]indexedTable{
	{"lanes_calls", "by_", []string{"id_key", "batch_key", "content_key", "recipient_key", "order_tag"}},
	{"lanes_spool", "spool_by_", []string{"id_key", "order_tag"}},
}

// Verify is for a writer to call first. A copy that was made while a writer was at work may mix old pages
// with new ones, and SQLite would then miss rows without an error. So unless the last writer closed the
// database, Verify compares each index with the table.
func (d *DB) Verify(ctx context.Context) error {
	var state int
	if err := d.queryRow(ctx, "PRAGMA user_version", &state); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	wal, err := os.Stat(d.path + "-wal")
	if noWrites := errors.Is(err, fs.ErrNotExist) || err == nil && wal.Size() == 0; state == atRest && noWrites {
		return nil
	}
	var comparing errgroup.Group
	for _, table := range indexedTables {
		comparing.Go(func() error { return d.compareIndexes(ctx, table) })
	}
	if err := comparing.Wait(); err != nil {
		return err
	}
	return d.openWriter() // closing it spares the next start this work
}

// compareIndexes sums the row ids in each index. An entry that is lost or doubled changes the sum.
func (d *DB) compareIndexes(ctx context.Context, table indexedTable) error {
	inTable := make([]int64, len(table.columns))
	var sums []string
	var into []any
	for i, column := range table.columns {
		sums, into = append(sums, fmt.Sprintf("coalesce(sum(rowid) FILTER (WHERE %s IS NOT NULL), 0)", column)), append(into, &inTable[i])
	}
	if err := d.queryRow(ctx, "SELECT "+strings.Join(sums, ",")+" FROM "+table.name+" NOT INDEXED", into...); err != nil {
		return err
	}
	for i, column := range table.columns {
		var inIndex int64
		query := fmt.Sprintf("SELECT coalesce(sum(rowid), 0) FROM %s INDEXED BY %s WHERE %s IS NOT NULL", table.name, table.indexPrefix+column, column)
		if err := d.queryRow(ctx, query, &inIndex); err != nil {
			return err
		}
		if inIndex != inTable[i] {
			return fmt.Errorf("%s: its index %s does not match its rows", d.path, table.indexPrefix+column)
		}
	}
	return nil
}

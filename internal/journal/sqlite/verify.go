package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
)

// indexedColumns are the columns of lanes_calls by which calls are looked up. Each has an index named after it.
var indexedColumns = [...]string{"id_key", "batch_key", "content_key", "recipient_key", "order_tag"}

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
	if err := d.compareIndexes(ctx); err != nil {
		return err
	}
	return d.openWriter() // closing it spares the next start this work
}

// compareIndexes sums the serials in each index. An entry that is lost or doubled changes the sum.
func (d *DB) compareIndexes(ctx context.Context) error {
	var inTable [len(indexedColumns)]int64
	var sums []string
	var into []any
	for i, column := range indexedColumns {
		sums, into = append(sums, fmt.Sprintf("coalesce(sum(serial) FILTER (WHERE %s IS NOT NULL), 0)", column)), append(into, &inTable[i])
	}
	if err := d.queryRow(ctx, "SELECT "+strings.Join(sums, ",")+" FROM lanes_calls NOT INDEXED", into...); err != nil {
		return err
	}
	for i, column := range indexedColumns {
		var inIndex int64
		query := fmt.Sprintf("SELECT coalesce(sum(serial), 0) FROM lanes_calls INDEXED BY by_%[1]s WHERE %[1]s IS NOT NULL", column)
		if err := d.queryRow(ctx, query, &inIndex); err != nil {
			return err
		}
		if inIndex != inTable[i] {
			return fmt.Errorf("%s: its index by_%s does not match its rows", d.path, column)
		}
	}
	return nil
}

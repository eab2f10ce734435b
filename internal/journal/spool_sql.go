package journal

import (
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal/sqldb"
)

// spoolTable holds the spooled calls that compaction has taken out of the log, by place. The log says which of them
// still wait. Changes are as in Archive.
type spoolTable interface {
	// AddSpooled replaces whatever follows a place with calls, which come by rising place.
	AddSpooled(after uint64, calls []*Entry) error
	// SweepSpooled drops the calls below a place.
	SweepSpooled(below uint64) error
	// SpoolBounds returns the lowest place and the highest, or zeros.
	SpoolBounds(ctx context.Context) (first, last uint64, err error)
	// SpooledAt returns the calls that it has at some sorted places, in that order.
	SpooledAt(ctx context.Context, places []uint64) ([]Entry, error)
	// SpooledByID is as ByID in archiveReader.
	SpooledByID(ctx context.Context, tags []call.Tag, visit func(index int, spooled Entry)) error
	// LastSpooled returns, for each order key, its highest place up to a limit, or zero.
	LastSpooled(ctx context.Context, orders []string, through uint64) ([]uint64, error)
	// PlacesOf lists an order key's places in a span, from the lowest.
	PlacesOf(ctx context.Context, order string, within span) ([]uint64, error)
}

var spoolColumns = []string{"place", "id_key", "order_tag", "entry", "checksum"}

// checksumOf guards a call that will be signed, since SQLite's pages have no checksums.
func checksumOf(encoded []byte) int64 { return int64(crc32.ChecksumIEEE(encoded)) }

func (a sqlArchive) AddSpooled(after uint64, calls []*Entry) error {
	return a.db.Transact(func(tx sqldb.Tx) error {
		if err := tx.Exec(`DELETE FROM lanes_spool WHERE place > $1 AND {ours}`, int64(after)); err != nil {
			return err
		}
		var values []any
		for page := range slices.Chunk(calls, spooledPerPage) {
			values = values[:0]
			for _, entry := range page {
				encoded, err := json.Marshal(entry)
				if err != nil {
					return err
				}
				var byOrder any
				if entry.Order != "" {
					byOrder = orderTag(entry.Order)
				}
				values = append(values, int64(entry.Place), tagKey(call.TagOf(entry.ID)), byOrder, encoded, checksumOf(encoded))
			}
			if err := tx.Insert("lanes_spool", spoolColumns, values); err != nil {
				return err
			}
		}
		return nil
	})
}

func (a sqlArchive) SweepSpooled(below uint64) error {
	return a.db.Transact(func(tx sqldb.Tx) error {
		return tx.Exec(`DELETE FROM lanes_spool WHERE place < $1 AND {ours}`, int64(below))
	})
}

func (a sqlArchive) SpoolBounds(ctx context.Context) (first, last uint64, _ error) {
	bounds, err := sqldb.Collect(ctx, a.db, scanPair, `SELECT coalesce((SELECT min(place) FROM lanes_spool WHERE {ours}), 0),
		coalesce((SELECT max(place) FROM lanes_spool WHERE {ours}), 0)`)
	if err != nil {
		return 0, 0, err
	}
	return uint64(bounds[0][0]), uint64(bounds[0][1]), nil
}

func (a sqlArchive) SpooledAt(ctx context.Context, places []uint64) (calls []Entry, _ error) {
	rows, err := a.readSpooled("place")(ctx, keysOf(places, serialKey))
	slices.SortFunc(rows, func(x, y *callRow) int { return byPlace(&x.Entry, &y.Entry) })
	for _, row := range rows {
		calls = append(calls, row.Entry)
	}
	return calls, err
}

func (a sqlArchive) SpooledByID(ctx context.Context, tags []call.Tag, visit func(int, Entry)) error {
	return visitByKeys(ctx, keysOf(tags, tagKey), a.readSpooled("id_key"), visit)
}

// readSpooled returns a function that finds the rows with some values in an indexed column.
func (a sqlArchive) readSpooled(column string) func(context.Context, []int64) ([]*callRow, error) {
	return func(ctx context.Context, keys []int64) ([]*callRow, error) {
		return sqldb.Collect(ctx, a.db, scanSpooled, `SELECT value, place, entry, checksum FROM {asked} CROSS JOIN lanes_spool WHERE `+column+` = value AND {ours found}`, keys)
	}
}

func scanSpooled(rows sqldb.Rows) (*callRow, error) {
	var row callRow
	var place, checksum int64
	var encoded []byte
	if err := rows.Scan(&row.key, &place, &encoded, &checksum); err != nil {
		return nil, err
	}
	if checksum != checksumOf(encoded) || json.Unmarshal(encoded, &row.Entry) != nil || row.Place != uint64(place) {
		return nil, fmt.Errorf("waiting call %d is damaged", place)
	}
	return &row, nil
}

func (a sqlArchive) LastSpooled(ctx context.Context, orders []string, through uint64) ([]uint64, error) {
	return a.lastOfOrders(ctx, "lanes_spool", "place", orders, through)
}

func (a sqlArchive) PlacesOf(ctx context.Context, order string, within span) ([]uint64, error) {
	scan := func(rows sqldb.Rows) (place uint64, err error) {
		err = rows.Scan(&place)
		return place, err
	}
	// The tag is a range for the same reason as in lastOfOrders.
	return sqldb.Collect(ctx, a.db, scan, `SELECT place FROM lanes_spool
		WHERE order_tag BETWEEN $1 AND $1 AND place > $2 AND place <= $3 AND {ours} ORDER BY order_tag, place`,
		orderTag(order), int64(within.after), int64(within.through))
}

package journal

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"maps"
	"math"
	"slices"
	"sort"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal/sqldb"
)

// sqlArchive is the Archive in SQLite or PostgreSQL.
type sqlArchive struct{ db sqldb.DB }

// NewSQLArchive returns the archive in a database.
func NewSQLArchive(db sqldb.DB) Archive { return sqlArchive{db} }

func (a sqlArchive) Add(after uint64, outcomes []*Entry) error {
	// This many rows are turned into values at a time, which bounds memory.
	const perInsert = 1024
	return a.db.Transact(func(tx sqldb.Tx) error {
		for _, statement := range [...]string{
			`DELETE FROM lanes_calls WHERE serial > $1 AND {ours}`,
			`DELETE FROM lanes_placements WHERE first_serial > $1 AND {ours}`,
		} {
			if err := tx.Exec(statement, int64(after)); err != nil {
				return err
			}
		}
		var calls, placements []any
		for page := range slices.Chunk(outcomes, perInsert) {
			calls, placements = calls[:0], placements[:0]
			for together := range placedTogether(page) {
				placements = appendPlacementRow(placements, together)
				for _, outcome := range together {
					var err error
					if calls, err = appendCallRow(calls, outcome, together[0].Serial); err != nil {
						return err
					}
				}
			}
			if err := tx.Insert("lanes_placements", placementColumns, placements); err != nil {
				return err
			}
			if err := tx.Insert("lanes_calls", callColumns, calls); err != nil {
				return err
			}
		}
		return nil
	})
}

// Rename replaces whole rows, which takes a few statements however many there are.
func (a sqlArchive) Rename(namings []Naming) error {
	bySerial := make(map[uint64]Naming, len(namings))
	for _, naming := range namings {
		bySerial[naming.Serial] = naming
	}
	serials := keysOf(slices.Sorted(maps.Keys(bySerial)), serialKey)
	var values []any
	for page := range slices.Chunk(serials, pageSize) {
		rows, err := a.readCalls(context.Background(), queryByKeys("serial"), page)
		if err != nil {
			return err
		}
		for _, row := range rows {
			bySerial[row.Serial].apply(&row.Entry)
			if values, err = appendCallRow(values, &row.Entry, uint64(row.placement)); err != nil {
				return err
			}
		}
	}
	return a.db.Transact(func(tx sqldb.Tx) error {
		if err := tx.Exec(`DELETE FROM lanes_calls WHERE serial IN (SELECT value FROM {asked}) AND {ours found}`, serials); err != nil {
			return err
		}
		return tx.Insert("lanes_calls", callColumns, values)
	})
}

func (a sqlArchive) Forget(through uint64, keep []uint64) error {
	return a.db.Transact(func(tx sqldb.Tx) error {
		err := tx.Exec(`DELETE FROM lanes_calls WHERE serial NOT IN (SELECT value FROM {asked}) AND serial <= $2 AND {ours}`,
			keysOf(keep, serialKey), int64(through))
		if err != nil {
			return err
		}
		return tx.Exec(`DELETE FROM lanes_placements WHERE first_serial <= $1 AND last_serial <= $1 AND {ours}
			AND first_serial NOT IN (SELECT placement FROM lanes_calls WHERE serial <= $1 AND {ours})`, int64(through))
	})
}

func (a sqlArchive) ByID(ctx context.Context, tags []call.Tag, visit func(int, Entry)) error {
	return a.byKeys(ctx, "id_key", keysOf(tags, tagKey), visit)
}

func (a sqlArchive) ByContent(ctx context.Context, contents []call.Digest, visit func(int, Entry)) error {
	asID := func(content call.Digest) int64 { return tagKey(call.TagOf(firstRowID(content))) }
	if err := a.byKeys(ctx, "id_key", keysOf(contents, asID), visit); err != nil {
		return err
	}
	return a.byKeys(ctx, "content_key", keysOf(contents, contentKey), visit)
}

func (a sqlArchive) ByRecipient(ctx context.Context, recipients []common.Address, visit func(int, Entry)) error {
	return a.byKeys(ctx, "recipient_key", keysOf(recipients, recipientKey), visit)
}

func (a sqlArchive) BySerial(ctx context.Context, serials []uint64, visit func(int, Entry)) error {
	return a.byKeys(ctx, "serial", keysOf(serials, serialKey), visit)
}

func keysOf[T any](values []T, key func(T) int64) []int64 {
	keys := make([]int64, len(values))
	for i, value := range values {
		keys[i] = key(value)
	}
	return keys
}

// byKeys finds the outcomes that have some values in an indexed column.
func (a sqlArchive) byKeys(ctx context.Context, column string, keys []int64, visit func(int, Entry)) error {
	read := func(ctx context.Context, keys []int64) ([]*callRow, error) {
		return a.readCalls(ctx, queryByKeys(column), keys)
	}
	return visitByKeys(ctx, keys, read, visit)
}

// visitByKeys passes visit each row that read finds, with the index of its key. It asks in the order of the keys, so
// that each page of their index is read once.
func visitByKeys(ctx context.Context, keys []int64, read func(context.Context, []int64) ([]*callRow, error), visit func(int, Entry)) error {
	byKey := make([]int, len(keys))
	for i := range byKey {
		byKey[i] = i
	}
	slices.SortFunc(byKey, func(x, y int) int { return cmp.Compare(keys[x], keys[y]) })
	for page := range slices.Chunk(byKey, pageSize) {
		rows, err := read(ctx, slices.Compact(keysOf(page, func(i int) int64 { return keys[i] })))
		if err != nil {
			return err
		}
		for _, row := range rows {
			at := sort.Search(len(page), func(i int) bool { return keys[page[i]] >= row.key })
			for ; at < len(page) && keys[page[at]] == row.key; at++ {
				visit(page[at], row.Entry)
			}
		}
	}
	return nil
}

func queryByKeys(column string) string {
	return `SELECT value, ` + storedColumns + ` FROM {asked} CROSS JOIN lanes_calls WHERE ` + column + ` = value AND {ours found}`
}

// readCalls runs a query for a key and storedColumns, and then gives each outcome its placement and time.
func (a sqlArchive) readCalls(ctx context.Context, query string, args ...any) ([]*callRow, error) {
	calls, err := sqldb.Collect(ctx, a.db, newCallScanner(), query, args...)
	if err != nil || len(calls) == 0 {
		return nil, err
	}
	firsts := keysOf(calls, func(row *callRow) int64 { return row.placement })
	slices.Sort(firsts)
	placements, err := sqldb.Collect(ctx, a.db, scanPlacement, `SELECT `+storedPlacement+`
		FROM {asked} CROSS JOIN lanes_placements WHERE first_serial = value AND {ours found}`, slices.Compact(firsts))
	if err != nil {
		return nil, err
	}
	slices.SortFunc(placements, func(x, y placementRow) int { return cmp.Compare(x.first, y.first) })
	for _, row := range calls {
		at, found := slices.BinarySearchFunc(placements, row.placement, func(p placementRow, first int64) int { return cmp.Compare(p.first, first) })
		if !found {
			return nil, fmt.Errorf("outcome %d is damaged, or was pruned while it was being read", row.Serial)
		}
		row.Placement, row.Time = placements[at].placement, placements[at].journaled
	}
	return calls, nil
}

func (a sqlArchive) LastRan(ctx context.Context, orders []string, through uint64) ([]uint64, error) {
	return a.lastOfOrders(ctx, "lanes_calls", "serial", orders, through)
}

// lastOfOrders returns, for each order key, the highest value of a column up to a limit, or zero.
func (a sqlArchive) lastOfOrders(ctx context.Context, table, column string, orders []string, through uint64) ([]uint64, error) {
	// With an equal tag, PostgreSQL may walk the whole table in the column's order. A range makes it use the tag's index.
	query := fmt.Sprintf(`SELECT value, coalesce((SELECT %[2]s FROM %[1]s
		WHERE order_tag BETWEEN value AND value AND %[2]s <= $2 AND {ours} ORDER BY order_tag DESC, %[2]s DESC LIMIT 1), 0) FROM {asked}`, table, column)
	tags, last := keysOf(orders, orderTag), map[int64]int64{}
	for page := range slices.Chunk(tags, pageSize) {
		rows, err := sqldb.Collect(ctx, a.db, scanPair, query, page, int64(through))
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			last[row[0]] = row[1]
		}
	}
	serials := make([]uint64, len(orders))
	for i, tag := range tags {
		serials[i] = uint64(last[tag])
	}
	return serials, nil
}

func scanPair(rows sqldb.Rows) (pair [2]int64, err error) {
	err = rows.Scan(&pair[0], &pair[1])
	return pair, err
}

func (a sqlArchive) Scan(ctx context.Context, within span, filter Filter, size int) iter.Seq2[[]Entry, error] {
	conditions := `serial > $1 AND serial <= $2 AND {ours}`
	if filter.Recipient != nil {
		conditions += fmt.Sprintf(` AND recipient_key = %d`, recipientKey(*filter.Recipient))
	} else {
		conditions += inBatch(filter.Batch)
	}
	if filter.Status != nil {
		conditions += fmt.Sprintf(` AND status = %d`, *filter.Status)
	}
	var bounds []any
	if filter.Key != "" {
		// No text has the byte 0xff, so these two enclose every batch of the key.
		first := call.Scope{Key: filter.Key}.Stored()
		conditions, bounds = conditions+` AND batch >= $4 AND batch < $5`, []any{[]byte(first), []byte(first + "\xff")}
	}
	query := `SELECT serial, ` + storedColumns + ` FROM lanes_calls WHERE ` + conditions + ` ORDER BY serial LIMIT $3`
	return func(yield func([]Entry, error) bool) {
		left, err := a.narrowToTimes(ctx, within, filter)
		for err == nil && left.after < left.through {
			var rows []*callRow
			args := append([]any{int64(left.after), int64(left.through), int64(size)}, bounds...)
			if rows, err = a.readCalls(ctx, query, args...); len(rows) == 0 {
				break
			}
			page := make([]Entry, len(rows))
			for i, row := range rows {
				page[i], left.after = row.Entry, row.Serial
			}
			if !yield(page, nil) || len(rows) < size {
				return
			}
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

// narrowToTimes leaves out the serials before the first outcome of a filter's period, and after the last.
func (a sqlArchive) narrowToTimes(ctx context.Context, within span, filter Filter) (span, error) {
	if within.after >= within.through || filter.Since.IsZero() && filter.Until.IsZero() {
		return within, nil
	}
	until := int64(math.MaxInt64)
	if !filter.Until.IsZero() {
		until = filter.Until.Unix()
	}
	bounds, err := sqldb.Collect(ctx, a.db, scanPair, `SELECT coalesce(min(first_serial - 1), 0), coalesce(max(last_serial), 0)
		FROM lanes_placements WHERE happened BETWEEN $1 AND $2 AND {ours}`, filter.Since.Unix(), until)
	if err != nil {
		return span{}, err
	}
	return span{max(within.after, uint64(bounds[0][0])), min(within.through, uint64(bounds[0][1]))}, nil
}

func (a sqlArchive) ShortKeys(ctx context.Context, through uint64, batch *string) (keys []shortKey, _ error) {
	// No query may run for long, because PostgreSQL's are timed.
	const serialsPerQuery = 1 << 17
	query := `SELECT ` + shortKeyColumn + ` FROM lanes_calls WHERE serial > $1 AND serial <= $2 AND {ours}` + inBatch(batch)
	var key int64
	scan := func(rows sqldb.Rows) (shortKey, error) {
		err := rows.Scan(&key)
		return shortKey(key), err
	}
	for after := uint64(0); after < through; after += serialsPerQuery {
		some, err := sqldb.Collect(ctx, a.db, scan, query, int64(after), int64(min(after+serialsPerQuery, through)))
		if err != nil {
			return nil, err
		}
		keys = append(keys, some...)
	}
	return keys, nil
}

func (a sqlArchive) LastOfBatches(ctx context.Context, through uint64) ([]uint64, error) {
	scan := func(rows sqldb.Rows) (serial uint64, err error) {
		err = rows.Scan(&serial)
		return serial, err
	}
	return sqldb.Collect(ctx, a.db, scan, `SELECT max(serial) FROM lanes_calls
		WHERE batch_key IS NOT NULL AND serial <= $1 AND {ours} GROUP BY batch_key`, int64(through))
}

// inBatch is the condition that narrows a query to a named batch, or else nothing.
func inBatch(batch *string) string {
	if batch == nil || *batch == "" {
		return ""
	}
	return fmt.Sprintf(` AND batch_key = %d`, batchKey(*batch))
}

func (a sqlArchive) Count(ctx context.Context, through uint64) (uint64, error) {
	return a.db.CountCalls(ctx, through)
}

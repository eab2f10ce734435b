// Package sqldb is what the journal's queries need of SQLite or PostgreSQL, so that they are written once.
//
// Both databases have the tables lanes_calls, lanes_placements and lanes_spool. A statement numbers its parameters from
// $1, and may use three words that each database spells in its own way: Ours, OursFound and Asked.
package sqldb

import "context"

const (
	// Ours is a condition that holds for the rows of this journal.
	Ours = "{ours}"
	// OursFound is Ours for rows that are found by the values in Asked. No index can serve it, so the
	// only way to run the query is to look each value up.
	OursFound = "{ours found}"
	// Asked is a table named asked. Its one column, value, holds the []int64 that is passed as $1.
	Asked = "{asked}"
)

// DB holds one journal's finished calls. It is safe for concurrent use by many readers and one writer.
type DB interface {
	// Query passes a query's rows to read. It may run the query, and call read, more than once.
	Query(ctx context.Context, query string, args []any, read func(Rows) error) error
	// CountCalls counts the rows of lanes_calls up to a serial.
	CountCalls(ctx context.Context, through uint64) (uint64, error)
	// Transact makes changes, all or none, and returns once they are durable. It may call change more
	// than once.
	Transact(change func(Tx) error) error
}

// Rows is the answer to a query.
type Rows interface {
	Next() bool
	Scan(into ...any) error
	Err() error
}

// Tx is a transaction.
type Tx interface {
	Exec(statement string, args ...any) error
	// Insert adds rows. Their values follow each other, one for each column.
	Insert(table string, columns []string, values []any) error
}

// Collect returns one value for each row of a query.
func Collect[T any](ctx context.Context, db DB, scan func(Rows) (T, error), query string, args ...any) (all []T, err error) {
	err = db.Query(ctx, query, args, func(rows Rows) error {
		for all = all[:0]; rows.Next(); {
			value, err := scan(rows)
			if err != nil {
				return err
			}
			all = append(all, value)
		}
		return rows.Err()
	})
	return all, err
}

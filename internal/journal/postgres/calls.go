package postgres

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/journal/sqldb"
)

// calls is one journal's rows in the tables of finished calls. It implements sqldb.DB.
type calls struct{ *store }

func (s *store) Archive() journal.Archive { return journal.NewSQLArchive(calls{s}) }

func (c calls) spell(statement string) string {
	statement = strings.ReplaceAll(statement, sqldb.Ours, fmt.Sprint("journal = ", c.readID.Load()))
	statement = strings.ReplaceAll(statement, sqldb.OursFound, fmt.Sprint("journal + 0 = ", c.readID.Load()))
	return strings.ReplaceAll(statement, sqldb.Asked, "unnest($1::bigint[]) AS asked (value)")
}

func (c calls) Query(ctx context.Context, query string, args []any, read func(sqldb.Rows) error) error {
	return c.retry(ctx, attemptTimeout, func(ctx context.Context) error {
		rows, _ := c.pool.Query(ctx, c.spell(query), args...) // the rows report its error
		err := read(rows)
		if rows.Close(); err != nil && rows.Err() == nil {
			return permanentError{err}
		}
		return err
	})
}

func (c calls) CountCalls(ctx context.Context, through uint64) (count uint64, err error) {
	err = c.retry(ctx, bulkTimeout, func(ctx context.Context) error {
		return c.pool.QueryRow(ctx, c.spell(`SELECT count(*) FROM lanes_calls WHERE serial <= $1 AND {ours}`), through).Scan(&count)
	})
	return count, err
}

func (c calls) Transact(change func(sqldb.Tx) error) error {
	return c.fenced(0, func(ctx context.Context, tx pgx.Tx) error { return change(transaction{c, ctx, tx}) })
}

type transaction struct {
	calls calls
	ctx   context.Context
	tx    pgx.Tx
}

func (t transaction) Exec(statement string, args ...any) error {
	_, err := t.tx.Exec(t.ctx, t.calls.spell(statement), args...)
	return err
}

func (t transaction) Insert(table string, columns []string, values []any) error {
	var rows [][]any
	for row := range slices.Chunk(values, len(columns)) {
		rows = append(rows, append(row, t.calls.id))
	}
	_, err := t.tx.CopyFrom(t.ctx, pgx.Identifier{table}, append(slices.Clip(columns), "journal"), pgx.CopyFromRows(rows))
	return err
}

package postgres

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/sei-lanes/lanes/internal/journal"
)

// List implements journal.Database. A journal's identity is in the header of its snapshot.
func (d Database) List(ctx context.Context) (identities []journal.Identity, err error) {
	s, err := d.connect(ctx, journal.Options{ReadOnly: true})
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	ctx, cancel := context.WithTimeout(ctx, bulkTimeout)
	defer cancel()
	rows, _ := s.pool.Query(ctx, `SELECT items FROM lanes_snapshots WHERE position = 1 ORDER BY journal DESC`) // the rows report its error
	identities, err = pgx.CollectRows(rows, func(row pgx.CollectableRow) (journal.Identity, error) {
		items, err := pgx.RowTo[[1]journal.Item](row)
		return items[0].Identity(), err
	})
	if err != nil && sqlState(err) != undefinedTable {
		return nil, fmt.Errorf("%s: listing its journals: %w", s.location, err)
	}
	return identities, nil
}

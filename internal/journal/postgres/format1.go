package postgres

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/sei-lanes/lanes/internal/journal"
)

// Format1 reads the table lanes_outcomes, in which each outcome is JSON.
func (s *store) Format1() journal.Format1Outcomes {
	const pageSize = 8192
	id, reach := s.readID.Load(), s.reach
	return func(ctx context.Context, visit func(journal.Entry) error) error {
		for last := uint64(0); ; {
			var page []journal.Entry
			err := s.retry(ctx, attemptTimeout, func(ctx context.Context) (err error) {
				rows, _ := s.pool.Query(ctx, `SELECT entry FROM lanes_outcomes WHERE journal = $1 AND serial > $2 ORDER BY serial LIMIT $3`,
					id, last, pageSize) // the rows report its error
				page, err = pgx.CollectRows(rows, pgx.RowTo[journal.Entry])
				return err
			})
			if err == nil && len(page) == 0 && last < reach {
				err = &journal.ArchiveError{Err: fmt.Errorf("lanes_outcomes ends at outcome %d, not %d", last, reach)}
			}
			if err != nil || len(page) == 0 {
				return err
			}
			for _, outcome := range page {
				if err := visit(outcome); err != nil {
					return err
				}
				last = outcome.Serial
			}
		}
	}
}

package postgres

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/sei-lanes/lanes/internal/journal"
)

func (s *store) Read(ctx context.Context, into *journal.Replay) error {
	consistent := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	err := s.transact(ctx, consistent, func(ctx context.Context, tx pgx.Tx) error {
		var id, head, generation int64
		err := tx.QueryRow(ctx, `SELECT id, head, generation, reach FROM lanes_journals WHERE name = $1`, s.options.Name()).
			Scan(&id, &head, &generation, &s.reach)
		if err != nil && !errors.Is(err, pgx.ErrNoRows) {
			return err
		}
		if generation == 0 {
			return permanentError{pgx.ErrNoRows}
		}
		s.readID.Store(id)
		known, after := s.generation, s.head
		s.generation = 0 // if this read breaks off, the next starts again from the snapshot
		if generation != known {
			after = 0
			err = replayRows(ctx, tx, into, `SELECT items FROM lanes_snapshots WHERE journal = $1 ORDER BY position`, id)
		}
		if err == nil {
			err = replayRows(ctx, tx, into, `SELECT items FROM lanes_commits WHERE journal = $1 AND position > $2 ORDER BY position`, id, after)
		}
		if err == nil {
			s.head, s.generation = head, generation
		}
		return err
	})
	if !errors.Is(err, pgx.ErrNoRows) && sqlState(err) != undefinedTable {
		return err
	}
	empty := journal.EmptySnapshot(s.options.Identity)
	if err := into.Add(empty); err != nil || s.options.ReadOnly {
		return err
	}
	s.readID.Store(s.id)
	return s.Mark()(slices.Values([]journal.Item{empty}))
}

func replayRows(ctx context.Context, tx pgx.Tx, into *journal.Replay, query string, args ...any) error {
	rows, _ := tx.Query(ctx, query, args...) // the rows report its error
	var stored []byte
	_, err := pgx.ForEachRow(rows, []any{&stored}, func() error {
		var items []journal.Item
		err := json.Unmarshal(stored, &items)
		for i := 0; err == nil && i < len(items); i++ {
			err = into.Add(items[i])
		}
		if err != nil && !errors.Is(err, journal.ErrUnusable) {
			err = fmt.Errorf("%w: it is damaged: %w; restore it from a backup", journal.ErrUnusable, err)
		}
		if err != nil {
			return permanentError{err}
		}
		return nil
	})
	return err
}

func (s *store) Append(commits []journal.Item) error {
	items, err := json.Marshal(commits)
	if err != nil {
		return err
	}
	s.head++
	return s.retry(s.untilClose, attemptTimeout, func(ctx context.Context) error {
		// The head is checked as well as the epoch, because a failover to a lagging replica loses
		// commits but keeps the epoch. The head may already be the new one, if this is a retry.
		var fenced int
		err := s.pool.QueryRow(ctx, `
			WITH fence AS (UPDATE lanes_journals SET head = $3 WHERE id = $1 AND epoch = $2 AND head IN ($3 - 1::bigint, $3) RETURNING id),
			     added AS (INSERT INTO lanes_commits SELECT id, $3, $4 FROM fence ON CONFLICT DO NOTHING)
			SELECT count(*) FROM fence`, s.id, s.epoch, s.head, items).Scan(&fenced)
		if err == nil && fenced == 0 {
			return permanentError{errors.New("another process has taken over its lease, or the database has lost commits")}
		}
		return err
	})
}

// fenced runs a transaction that commits only if the epoch is still ours. It locks the journal's row
// last, so that commits and lease renewals need not wait for the work.
func (s *store) fenced(newSnapshots int, work func(context.Context, pgx.Tx) error) error {
	return s.transact(s.untilClose, pgx.TxOptions{}, func(ctx context.Context, tx pgx.Tx) error {
		if err := work(ctx, tx); err != nil {
			return err
		}
		fence, err := tx.Exec(ctx, `UPDATE lanes_journals SET generation = generation + $3 WHERE id = $1 AND epoch = $2`,
			s.id, s.epoch, newSnapshots)
		if err == nil && fence.RowsAffected() == 0 {
			return errTakenOver
		}
		return err
	})
}

func (s *store) Mark() func(iter.Seq[journal.Item]) error {
	head := s.head
	return func(snapshot iter.Seq[journal.Item]) error {
		return s.fenced(1, func(ctx context.Context, tx pgx.Tx) error {
			_, err := tx.Exec(ctx, `WITH old AS (DELETE FROM lanes_snapshots WHERE journal = $1),
				format1 AS (DELETE FROM lanes_outcomes WHERE journal = $1)
				DELETE FROM lanes_commits WHERE journal = $1 AND position <= $2`, s.id, head)
			if err != nil {
				return err
			}
			position := 0
			for next := range snapshot {
				position++
				if _, err := tx.Exec(ctx, `INSERT INTO lanes_snapshots VALUES ($1, $2, $3)`, s.id, position, []journal.Item{next}); err != nil {
					return err
				}
			}
			return nil
		})
	}
}

package postgres

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// pageSize is how many outcomes or names go into one statement.
const pageSize = 8192

// ofJournal selects by name, because a reader may start before its journal has an id.
const ofJournal = `journal = (SELECT id FROM lanes_journals WHERE name = $1)`

// storedOutcome is the entry column. Most payouts arrive in full, so a flag stands for those effects.
type storedOutcome struct {
	journal.Entry
	PaidInFull bool `json:"full,omitempty"`
}

func storedOf(entry journal.Entry) storedOutcome {
	if entry.Effects != call.PaidInFull {
		return storedOutcome{Entry: entry}
	}
	entry.Effects = nil
	return storedOutcome{entry, true}
}

func (o storedOutcome) entry() journal.Entry {
	if o.PaidInFull {
		o.Effects = call.PaidInFull
	}
	return o.Entry
}

func (s *store) Archive(outcomes []journal.IndexedOutcome) error {
	for page := range slices.Chunk(outcomes, pageSize) {
		var serials, times []int64
		var ids, batches, orders, contents [][]byte
		var entries []string
		for _, outcome := range page {
			entry, err := json.Marshal(storedOf(*outcome.Entry))
			if err != nil {
				return err
			}
			serials, times, entries = append(serials, int64(outcome.Serial)), append(times, outcome.Time.UnixNano()), append(entries, string(entry))
			ids, batches, orders = append(ids, []byte(outcome.ID)), append(batches, []byte(outcome.Batch)), append(orders, []byte(outcome.RanOrder))
			contents = append(contents, []byte(outcome.ContentKey))
		}
		err := s.fenced(0, func(ctx context.Context, tx pgx.Tx) error {
			_, err := tx.Exec(ctx, `INSERT INTO lanes_outcomes
				SELECT $1, * FROM unnest($2::bigint[], $3::bytea[], $4::bytea[], $5::bytea[], $6::bytea[], $7::bigint[], $8::json[])
				ON CONFLICT DO NOTHING`, s.id, serials, ids, batches, orders, contents, times, entries)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (s *store) Forget(before time.Time, keep []uint64) (dropped journal.Forgotten, err error) {
	// Times are stored in nanoseconds, which cannot represent every time.
	if before.After(journal.EndOfTime) {
		before = journal.EndOfTime
	}
	if before.Unix() < 0 {
		return dropped, nil
	}
	err = s.fenced(0, func(ctx context.Context, tx pgx.Tx) error {
		// The outer query sees the table as it was before the DELETE, so it can count the deleted rows
		// that were a call's latest.
		return tx.QueryRow(ctx, `
			WITH gone AS (DELETE FROM lanes_outcomes WHERE journal = $1 AND unix_nano < $2 AND serial <> ALL($3) RETURNING id, batch, serial)
			SELECT count(*), count(*) FILTER (WHERE NOT EXISTS (SELECT FROM lanes_outcomes later
				WHERE journal = $1 AND later.id = gone.id AND later.batch = gone.batch AND later.serial > gone.serial))
			FROM gone`, s.id, before.UnixNano(), append([]uint64{0}, keep...)).Scan(&dropped.Outcomes, &dropped.Calls)
	})
	return dropped, err
}

// indexedRow is a query's answer for one of the names asked, with that name's position.
type indexedRow[T any] struct {
	Index int
	Value T
}

// queryNames runs a query for each page of names. The query takes the page as $2, and returns rows of a
// position, counted from 1, and a value.
func queryNames[T any](ctx context.Context, s *store, query string, names []string, visit func(int, T)) error {
	for start := 0; start < len(names); start += pageSize {
		var page [][]byte
		for _, name := range names[start:min(start+pageSize, len(names))] {
			page = append(page, []byte(name))
		}
		rows, err := collect(ctx, s, pgx.RowToStructByPos[indexedRow[T]], query, page)
		if err != nil {
			return err
		}
		for _, row := range rows {
			visit(start+row.Index-1, row.Value)
		}
	}
	return nil
}

func collect[T any](ctx context.Context, s *store, scan pgx.RowToFunc[T], query string, args ...any) (all []T, err error) {
	err = s.retry(ctx, attemptTimeout, func(ctx context.Context) error {
		rows, _ := s.pool.Query(ctx, query, append([]any{s.options.Name()}, args...)...) // the rows report its error
		all, err = pgx.CollectRows(rows, scan)
		return err
	})
	return all, err
}

func (s *store) Find(ctx context.Context, ids []string, visit func(int, journal.Entry)) error {
	// OFFSET 0 keeps the planner to one probe of the index for each id, whatever its statistics say.
	return queryNames(ctx, s, `SELECT place, entry FROM unnest($2::bytea[]) WITH ORDINALITY AS asked (name, place),
		LATERAL (SELECT journal, serial, entry FROM lanes_outcomes WHERE id = asked.name OFFSET 0) AS found
		WHERE `+ofJournal+` ORDER BY serial`, ids, decoding(visit))
}

func (s *store) FindByContent(ctx context.Context, keys []string, visit func(int, journal.Entry)) error {
	return queryNames(ctx, s, `SELECT place, entry FROM unnest($2::bytea[]) WITH ORDINALITY AS asked (name, place),
		LATERAL (SELECT journal, serial, entry FROM lanes_outcomes WHERE effect = asked.name AND effect <> '' OFFSET 0) AS found
		WHERE `+ofJournal+` ORDER BY serial`, keys, decoding(visit))
}

func decoding(visit func(int, journal.Entry)) func(int, storedOutcome) {
	return func(index int, stored storedOutcome) { visit(index, stored.entry()) }
}

func (s *store) LastRan(ctx context.Context, orders []string) ([]uint64, error) {
	serials := make([]uint64, len(orders))
	return serials, queryNames(ctx, s, `SELECT place, (SELECT coalesce(max(serial), 0) FROM lanes_outcomes
			WHERE `+ofJournal+` AND ran_order = asked.name AND ran_order <> '')
		FROM unnest($2::bytea[]) WITH ORDINALITY AS asked (name, place)`,
		orders, func(i int, serial uint64) { serials[i] = serial })
}

func (s *store) Outcomes(ctx context.Context, afterSerial uint64, limit int) ([]journal.Entry, error) {
	scan := func(row pgx.CollectableRow) (journal.Entry, error) {
		stored, err := pgx.RowTo[storedOutcome](row)
		return stored.entry(), err
	}
	return collect(ctx, s, scan,
		`SELECT entry FROM lanes_outcomes WHERE `+ofJournal+` AND serial > $2 ORDER BY serial LIMIT $3`, afterSerial, limit)
}

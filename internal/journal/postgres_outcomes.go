package journal

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/sei-lanes/lanes/internal/journal/archive"
)

// ofJournal selects by name, since a reader may start before its journal has an id.
const ofJournal = `journal = (SELECT id FROM lanes_journals WHERE name = $1)`

func (p *postgres) keep(outcomes []*held) error {
	for page := range slices.Chunk(outcomes, pageSize) {
		var serials, times []int64
		var ids, batches, orders, effects [][]byte
		var entries []string
		for _, h := range page {
			entry, err := json.Marshal(&h.Entry)
			if err != nil {
				return err
			}
			serials, times, entries = append(serials, int64(h.Serial)), append(times, h.Time.UnixNano()), append(entries, string(entry))
			ids, batches, orders = append(ids, []byte(h.ID)), append(batches, []byte(h.Batch)), append(orders, []byte(h.ranOrder()))
			effects = append(effects, []byte(h.effect()))
		}
		err := p.fenced(0, func(ctx context.Context, tx pgx.Tx) error {
			_, err := tx.Exec(ctx, `INSERT INTO lanes_outcomes
				SELECT $1, * FROM unnest($2::bigint[], $3::bytea[], $4::bytea[], $5::bytea[], $6::bytea[], $7::bigint[], $8::json[])
				ON CONFLICT DO NOTHING`, p.id, serials, ids, batches, orders, effects, times, entries)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *postgres) forget(before time.Time, spared []uint64) (dropped archive.Dropped, err error) {
	if before.After(endOfTime) {
		before = endOfTime
	}
	if before.Unix() < 0 {
		return dropped, nil
	}
	err = p.fenced(0, func(ctx context.Context, tx pgx.Tx) error {
		// The outer query sees the table as it was, so it counts the rows that were a call's latest.
		return tx.QueryRow(ctx, `
			WITH gone AS (DELETE FROM lanes_outcomes WHERE journal = $1 AND unix_nano < $2 AND serial <> ALL($3) RETURNING id, batch, serial)
			SELECT count(*), count(*) FILTER (WHERE NOT EXISTS (SELECT FROM lanes_outcomes later
				WHERE journal = $1 AND later.id = gone.id AND later.batch = gone.batch AND later.serial > gone.serial))
			FROM gone`, p.id, before.UnixNano(), append([]uint64{0}, spared...)).Scan(&dropped.Outcomes, &dropped.Calls)
	})
	return dropped, err
}

// indexedRow answers for the name at an index.
type indexedRow[T any] struct {
	Index int
	Value T
}

// queryNames runs a query for each page of names, which it takes as $2 and numbers from 1.
func queryNames[T any](ctx context.Context, p *postgres, query string, names []string, visit func(int, T)) error {
	for start := 0; start < len(names); start += pageSize {
		var page [][]byte
		for _, name := range names[start:min(start+pageSize, len(names))] {
			page = append(page, []byte(name))
		}
		rows, err := collect(ctx, p, pgx.RowToStructByPos[indexedRow[T]], query, page)
		if err != nil {
			return err
		}
		for _, row := range rows {
			visit(start+row.Index-1, row.Value)
		}
	}
	return nil
}

func collect[T any](ctx context.Context, p *postgres, scan pgx.RowToFunc[T], query string, args ...any) (all []T, err error) {
	err = p.retry(ctx, attemptTimeout, func(ctx context.Context) error {
		rows, _ := p.pool.Query(ctx, query, append([]any{p.options.name()}, args...)...) // the rows report its error
		all, err = pgx.CollectRows(rows, scan)
		return err
	})
	return all, err
}

func (p *postgres) find(ctx context.Context, ids []string, visit func(int, Entry)) error {
	// OFFSET 0 keeps the planner to one probe of the index for each id, whatever its statistics say.
	return queryNames(ctx, p, `SELECT place, entry FROM unnest($2::bytea[]) WITH ORDINALITY AS asked (name, place),
		LATERAL (SELECT journal, serial, entry FROM lanes_outcomes WHERE id = asked.name OFFSET 0) AS found
		WHERE `+ofJournal+` ORDER BY serial`, ids, visit)
}

func (p *postgres) findEffects(ctx context.Context, effects []string, visit func(int, Entry)) error {
	return queryNames(ctx, p, `SELECT place, entry FROM unnest($2::bytea[]) WITH ORDINALITY AS asked (name, place),
		LATERAL (SELECT journal, serial, entry FROM lanes_outcomes WHERE effect = asked.name AND effect <> '' OFFSET 0) AS found
		WHERE `+ofJournal+` ORDER BY serial`, effects, visit)
}

func (p *postgres) lastRan(ctx context.Context, orders []string) ([]uint64, error) {
	serials := make([]uint64, len(orders))
	return serials, queryNames(ctx, p, `SELECT place, (SELECT coalesce(max(serial), 0) FROM lanes_outcomes
			WHERE `+ofJournal+` AND ran_order = asked.name AND ran_order <> '')
		FROM unnest($2::bytea[]) WITH ORDINALITY AS asked (name, place)`,
		orders, func(i int, serial uint64) { serials[i] = serial })
}

func (p *postgres) outcomes(ctx context.Context, afterSerial uint64, limit int) ([]Entry, error) {
	return collect(ctx, p, pgx.RowTo[Entry],
		`SELECT entry FROM lanes_outcomes WHERE `+ofJournal+` AND serial > $2 ORDER BY serial LIMIT $3`, afterSerial, limit)
}

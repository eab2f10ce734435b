package journal

import (
	"context"
	"encoding/json"
	"errors"
	"iter"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// postgres keeps a journal in a database that several processes share. Every write updates the
// journal's row on condition of its epoch, so a former holder of the lease can write nothing, and
// every write can be repeated when its answer is lost.
type postgres struct {
	options         Options
	pool, leasePool *pgxpool.Pool
	session         string

	life, waiting    context.Context // until close, and until interrupt
	end, stopWaiting context.CancelFunc

	id, epoch int64 // zero when read-only
	renewing  sync.WaitGroup
	confirmed atomic.Pointer[time.Time]
	deposed   atomic.Bool

	head       int64 // the last position read or appended
	generation int64 // of the snapshot that was read
}

// lastStored is the highest archived serial of a row of lanes_journals.
const lastStored = `(SELECT coalesce(max(serial), 0) FROM lanes_outcomes WHERE journal = lanes_journals.id)`

func (p *postgres) read(ctx context.Context, into *replay) error {
	consistent := pgx.TxOptions{IsoLevel: pgx.RepeatableRead, AccessMode: pgx.ReadOnly}
	err := p.transact(ctx, consistent, func(ctx context.Context, tx pgx.Tx) error {
		var id, head, generation, reach, stored int64
		err := tx.QueryRow(ctx, `SELECT id, head, generation, reach, `+lastStored+` FROM lanes_journals WHERE name = $1`, p.options.name()).
			Scan(&id, &head, &generation, &reach, &stored)
		if err != nil && !errors.Is(err, pgx.ErrNoRows) {
			return err
		}
		if generation == 0 {
			return finalError{pgx.ErrNoRows}
		}
		if stored < reach {
			return finalError{unusable("lanes_outcomes ends at outcome %d, not %d; restore every lanes_* table from one backup", stored, reach)}
		}
		known, after := p.generation, p.head
		p.generation = 0 // so that a read which breaks off starts again from the snapshot
		if generation != known {
			after = 0
			err = replayRows(ctx, tx, into, `SELECT items FROM lanes_snapshots WHERE journal = $1 ORDER BY position`, id)
		}
		if err == nil {
			err = replayRows(ctx, tx, into, `SELECT items FROM lanes_commits WHERE journal = $1 AND position > $2 ORDER BY position`, id, after)
		}
		if err == nil {
			p.head, p.generation = head, generation
		}
		return err
	})
	if !errors.Is(err, pgx.ErrNoRows) && sqlState(err) != undefinedTable {
		return err
	}
	fresh := &snapshot{header: header{Version: formatVersion, Identity: p.options.Identity}}
	if err := into.add(item{Header: &fresh.header}); err != nil || p.options.ReadOnly {
		return err
	}
	return p.mark()(fresh.items())
}

func replayRows(ctx context.Context, tx pgx.Tx, into *replay, query string, args ...any) error {
	rows, _ := tx.Query(ctx, query, args...) // the rows report its error
	var stored []byte
	_, err := pgx.ForEachRow(rows, []any{&stored}, func() error {
		var items []item
		err := json.Unmarshal(stored, &items)
		for i := 0; err == nil && i < len(items); i++ {
			err = into.add(items[i])
		}
		if err != nil && !errors.Is(err, ErrUnusable) {
			err = unusable("it is damaged: %w; restore it from a backup", err)
		}
		if err != nil {
			return finalError{err}
		}
		return nil
	})
	return err
}

func (p *postgres) append(commits []item) error {
	items, err := json.Marshal(commits)
	if err != nil {
		return err
	}
	p.head++
	return p.retry(p.life, attemptTimeout, func(ctx context.Context) error {
		// The head is checked too, since a failover to a lagging replica keeps the epoch.
		var fenced int
		err := p.pool.QueryRow(ctx, `
			WITH fence AS (UPDATE lanes_journals SET head = $3 WHERE id = $1 AND epoch = $2 AND head IN ($3 - 1::bigint, $3) RETURNING id),
			     added AS (INSERT INTO lanes_commits SELECT id, $3, $4 FROM fence ON CONFLICT DO NOTHING)
			SELECT count(*) FROM fence`, p.id, p.epoch, p.head, items).Scan(&fenced)
		if err == nil && fenced == 0 {
			return finalError{errors.New("another process has taken over its lease, or the database has lost commits")}
		}
		return err
	})
}

// fenced runs a transaction that commits only under our epoch. It takes the journal's row last, so
// that commits and renewals do not wait for the work.
func (p *postgres) fenced(newSnapshots int, work func(context.Context, pgx.Tx) error) error {
	return p.transact(p.life, pgx.TxOptions{}, func(ctx context.Context, tx pgx.Tx) error {
		if err := work(ctx, tx); err != nil {
			return err
		}
		fence, err := tx.Exec(ctx, `UPDATE lanes_journals SET generation = generation + $3, reach = `+lastStored+` WHERE id = $1 AND epoch = $2`,
			p.id, p.epoch, newSnapshots)
		if err == nil && fence.RowsAffected() == 0 {
			return errDeposed
		}
		return err
	})
}

func (p *postgres) mark() func(iter.Seq[item]) error {
	head := p.head
	return func(snapshot iter.Seq[item]) error {
		return p.fenced(1, func(ctx context.Context, tx pgx.Tx) error {
			_, err := tx.Exec(ctx, `WITH old AS (DELETE FROM lanes_snapshots WHERE journal = $1)
				DELETE FROM lanes_commits WHERE journal = $1 AND position <= $2`, p.id, head)
			if err != nil {
				return err
			}
			position := 0
			for next := range snapshot {
				position++
				if _, err := tx.Exec(ctx, `INSERT INTO lanes_snapshots VALUES ($1, $2, $3)`, p.id, position, []item{next}); err != nil {
					return err
				}
			}
			return nil
		})
	}
}

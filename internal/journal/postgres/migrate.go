package postgres

import (
	"context"
	"embed"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

// A migration is never edited once released. Its version is its position in this directory.
//
//go:embed migrations/*.sql
var migrations embed.FS

func schemaVersion(ctx context.Context, pool *pgxpool.Pool) (version int, err error) {
	err = pool.QueryRow(ctx, `SELECT count(*) FROM lanes_migrations`).Scan(&version)
	if sqlState(err) == undefinedTable {
		return 0, nil
	}
	return version, err
}

func migrate(ctx context.Context, tx pgx.Tx, steps []string) error {
	_, err := tx.Exec(ctx, `SELECT pg_advisory_xact_lock(hashtext('lanes_migrations'));
		CREATE TABLE IF NOT EXISTS lanes_migrations (version int PRIMARY KEY, applied timestamptz NOT NULL DEFAULT now())`)
	if err != nil {
		return err
	}
	for i, step := range steps {
		script, err := migrations.ReadFile(step)
		if err != nil {
			return err
		}
		added, err := tx.Exec(ctx, `INSERT INTO lanes_migrations (version) VALUES ($1) ON CONFLICT DO NOTHING`, i+1)
		if err == nil && added.RowsAffected() == 1 {
			_, err = tx.Exec(ctx, string(script))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", step, err)
		}
	}
	return nil
}

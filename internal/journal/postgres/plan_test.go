package postgres

import (
	"context"
	"strings"
	"testing"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/journal/journaltest"
	"github.com/sei-lanes/lanes/internal/journal/sqldb"
)

// explainer keeps the plan of the latest query, and finds no rows.
type explainer struct {
	calls
	plan string
}

func (e *explainer) Query(ctx context.Context, query string, args []any, _ func(sqldb.Rows) error) error {
	lines, err := sqldb.Collect(ctx, e.calls, func(rows sqldb.Rows) (line string, err error) {
		err = rows.Scan(&line)
		return line, err
	}, "EXPLAIN "+query, args...)
	e.plan = strings.Join(lines, "\n")
	return err
}

// A plan that is made while the tables are empty is still in use when they are large.
func TestLookUpsUseTheirIndexesOnEmptyTables(t *testing.T) {
	t.Parallel()
	_, s := mustOpen(t, newOptions(Database{URL: journaltest.StartPostgres(t).URL}))
	db, ctx := &explainer{calls: calls{s}}, t.Context()
	archive, tags, ignore := journal.NewSQLArchive(db), []call.Tag{1, 2, 3}, func(int, journal.Entry) {}
	for _, c := range []struct {
		column string
		lookUp func() error
	}{
		{"id_key", func() error { return archive.ByID(ctx, tags, ignore) }},
		{"serial", func() error { return archive.BySerial(ctx, []uint64{1, 2}, ignore) }},
		{"order_tag", func() error { _, err := archive.LastRan(ctx, []string{"key"}, 9); return err }},
		{"id_key", func() error { return archive.SpooledByID(ctx, tags, ignore) }},
		{"place", func() error { _, err := archive.SpooledAt(ctx, []uint64{1, 2}); return err }},
		{"order_tag", func() error { _, err := archive.LastSpooled(ctx, []string{"key"}, 9); return err }},
	} {
		ok(t, c.lookUp())
		_, condition, _ := strings.Cut(db.plan, "Index Cond: ")
		if !strings.HasPrefix(strings.TrimLeft(condition, "("), c.column+" ") || strings.Contains(db.plan, "Join Filter") {
			t.Errorf("a look-up by %s has the plan\n%s", c.column, db.plan)
		}
	}
}

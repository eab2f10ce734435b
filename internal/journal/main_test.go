package journal_test

import (
	"testing"

	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/journal/journaltest"
	"github.com/sei-lanes/lanes/internal/journal/postgres"
)

// Package postgres imports journal, so only this external test package may import both. It hands
// the database to the tests inside package journal, which run against both stores.
func TestMain(m *testing.M) {
	journal.SharedDatabase = func(t testing.TB) journal.Database {
		return postgres.Database{URL: journaltest.SharedPostgres(t).URL}
	}
	journaltest.Main(m)
}

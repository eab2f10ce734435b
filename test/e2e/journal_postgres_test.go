package e2e

import (
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

	"github.com/sei-lanes/lanes/internal/journal/journaltest"
	"github.com/sei-lanes/lanes/internal/rig"
)

// One run starts on the file, is moved to PostgreSQL, and there outlives a frozen process and a
// restart of the database.
func TestRunOutlivesAMoveAFrozenHolderAndADatabaseRestart(t *testing.T) {
	t.Parallel()
	database := journaltest.StartPostgres(t)
	o := newFaultFixture(t, rig.Anvil(t, "--block-time", "0.25", "--gas-limit", "6000000"), 4000)
	o.pauseAfter(2, o.submit).Kill()

	onFile := o.User
	onFile.Run("journal", "move", "--to", "postgres").Want(2, "JOURNAL_URL is not set")
	o.User = onFile.With("JOURNAL_URL=" + database.URL)
	moved := o.Run("journal", "move", "--to", "postgres").Want(0, "Moved")
	onFile.Run("submit", "hits.jsonl").Want(2, "was moved")

	frozen := o.pauseAfter(2, o.submit)
	refused := o.submit().Wait().Want(2, "lanes submit")
	frozen.Signal(syscall.SIGSTOP)
	epoch, successor := leaseEpoch(t, database), o.submit()
	o.await(successor, "the lease to pass", func() bool { return leaseEpoch(t, database) > epoch })
	swallowed := len(o.sent())
	o.await(successor, "the successor to send", func() bool { return len(o.sent()) > swallowed })
	frozen.Signal(syscall.SIGCONT)
	if err := database.Restart(); err != nil {
		t.Fatal(err)
	}
	o.resume()
	deposed := frozen.Wait().Want(3, "taken over")
	finished := o.wantEachOnce(successor)

	o.Run("journal", "move", "--to", "file").Want(0, "Moved 4000 outcomes")
	onFile.Run("submit", "hits.jsonl").Want(2, "--resume")
	for _, result := range []rig.Result{moved, refused, deposed, finished} {
		if strings.Contains(result.String(), journaltest.Password) {
			t.Errorf("the password is in %s", result)
		}
	}
}

func leaseEpoch(t *testing.T, database *journaltest.Postgres) (epoch int64) {
	t.Helper()
	conn, err := pgx.Connect(t.Context(), database.URL)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close(t.Context())
	if err := conn.QueryRow(t.Context(), `SELECT epoch FROM lanes_journals`).Scan(&epoch); err != nil {
		t.Fatal(err)
	}
	return epoch
}

package e2e

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/journal/journaltest"
	"github.com/sei-lanes/lanes/internal/rig"
)

// shownCall is what both releases show of a call.
type shownCall struct {
	ID, Batch, Status, Reason, Tx, Time string
	Run, Lane, Sequence, Block          uint64
}

func shownCalls(u *rig.User) []shownCall {
	var shown struct{ Calls []shownCall }
	u.Run("journal", "show", "--all", "--json").Want(0).JSON(&shown)
	return shown.Calls
}

func TestAJournalOfTheFirstReleaseMigratesWhole(t *testing.T) {
	t.Parallel()
	t.Run("file", func(t *testing.T) {
		t.Parallel()
		f := newUpgradeFixture(t)
		f.wantJournalMigrated()
		if left, _ := filepath.Glob(filepath.Join(f.StateDir, "*.finished")); len(left) > 0 {
			t.Errorf("%q is left", left)
		}
	})
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		f := newUpgradeFixture(t)
		f.User = f.With("JOURNAL_URL=" + journaltest.StartPostgres(t).URL)
		f.old = f.OnFirstRelease()
		f.wantJournalMigrated()
	})
}

func (f *upgradeFixture) wantJournalMigrated() {
	// This forgets nothing. It archives every outcome, and in this build it raises the format.
	rewrite := []string{"journal", "prune", "--older-than", "365d"}
	f.resume()
	f.old.Run("submit", "hits.jsonl", "--batch", "archived").Want(0)
	f.old.Run(rewrite...).Want(0)
	f.old.Run("submit", "hits.jsonl", "--batch", "in the log").Want(0)
	want := shownCalls(f.old)
	wantEqual(f.t, "the calls of the first release", len(want), 2*upgradeCalls)
	wantWhole := func() {
		f.t.Helper()
		if got := shownCalls(f.User); !slices.Equal(got, want) {
			f.t.Fatalf("the journal shows %d calls, and they are not the %d that it had", len(got), len(want))
		}
	}
	wantWhole()
	recalled := historyOf(accountant(f.User), "--batch", "archived")
	wantEqual(f.t, "calls in the history", len(recalled), upgradeCalls)
	wantEqual(f.t, "the first one's transaction", recalled[0].Tx, want[0].Tx)
	accountant(f.User).Run("history", "--recipient", payee(0).Hex()).Want(0, "the first release kept no recipient")
	wantEqual(f.t, "the calls once this build has read them", len(shownCalls(f.old)), len(want))

	// Wherever the kills fall, the journal must be whole. The delays spread them over one migration.
	began := time.Now()
	f.Run("journal", "show").Want(0)
	for step, start := 0, time.Since(began); step < 8; step++ {
		killed := f.Start(rewrite...)
		time.Sleep(start/2 + time.Duration(step)*start/4)
		killed.Kill()
		wantWhole()
	}
	f.Run(rewrite...).Want(0)
	wantWhole()
	f.old.Run("journal", "show").Want(2, "upgrade lanes")

	f.Run("deploy").Want(0)
	f.Run("delegate", "--replace").Want(0)
	for _, batch := range []string{"archived", "in the log"} {
		f.Run("submit", "hits.jsonl", "--batch", batch, "--resume").Want(0)
	}
	wantEqual(f.t, "the calls that ran", f.hits(), 2*upgradeCalls)
}

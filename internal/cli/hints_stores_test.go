package cli

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/journal/postgres"
	"github.com/sei-lanes/lanes/internal/signer/kms"
)

func TestStoreErrorsGetTheirHints(t *testing.T) {
	for err, want := range map[error]string{
		&chain.ChangedError{}:                  "check what answers at that URL",
		&chain.ChangedError{Development: true}: "restarted or reset; run the command again to start afresh",
		journal.ErrStopped:                     "run the same command again",
		journal.ErrCannotLock:                  "LANES_STATE_DIR",
		journal.ErrNotJournal:                  "pending-ops.json",
		&journal.MovedError{}:                  "set or unset JOURNAL_URL",
		&journal.InterruptedMoveError{}:        "`lanes journal move`",
		&journal.NothingToMoveError{}:          "LANES_STATE_DIR and JOURNAL_URL",
		&journal.UnfinishedRunError{}:          "`lanes journal cancel`",
		postgres.ErrBadURL:                     "JOURNAL_URL as postgres://",
		postgres.ErrCannotConnect:              "check JOURNAL_URL",
		kms.ErrNoRegion:                        "AWS_REGION",
	} {
		if got := explain(fmt.Errorf("wrapped: %w", err)); !strings.Contains(got, want) {
			t.Errorf("%q lacks %q", got, want)
		}
	}
}

package cli

import (
	"errors"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/journal/postgres"
	"github.com/sei-lanes/lanes/internal/signer/kms"
)

// storesHint is the next step after an error of the journal, a signer or the node, or empty.
func storesHint(err error) string {
	if errors.As(err, new(*chain.NoLogsError)) {
		return "add an endpoint that serves logs to LANES_RPC_URL"
	}
	if changed, ok := errors.AsType[*chain.ChangedError](err); ok {
		if changed.Development {
			return "run the command again to start afresh"
		}
		return "check what answers at that URL, then run the command again"
	}
	if archive, ok := errors.AsType[*journal.ArchiveError](err); ok {
		if archive.InFile {
			return "restore the journal and the files whose names begin with its own from one backup; " +
				"or move them all away and pass --adopt, which reads what was sent back from the chain"
		}
		return "restore every lanes_* table from one backup; " +
			"or point JOURNAL_URL at an empty database and pass --adopt, which reads what was sent back from the chain"
	}
	switch {
	case errors.Is(err, journal.ErrStopped):
		return "mend the cause and run the same command again"
	case errors.Is(err, journal.ErrCannotLock):
		return "check LANES_STATE_DIR and OPERATION_JOURNAL_PATH"
	case errors.Is(err, journal.ErrNotJournal):
		return "if it is the TypeScript tool's pending-ops.json, let that tool finish what is in it; " +
			"then unset OPERATION_JOURNAL_PATH, or point it at a new file"
	case has[*journal.MovedError](err):
		return "set or unset JOURNAL_URL to use it there"
	case has[*journal.InterruptedMoveError](err):
		return "run `lanes journal move` again"
	case has[*journal.NothingToMoveError](err):
		return "check LANES_STATE_DIR and JOURNAL_URL"
	case has[*journal.UnfinishedRunError](err):
		return "finish it with the command that `lanes status` shows, or give it up with `lanes journal cancel`"
	case errors.Is(err, postgres.ErrBadURL):
		return "write JOURNAL_URL as postgres://user:password@host:5432/database, with the password percent-encoded"
	case errors.Is(err, postgres.ErrCannotConnect):
		return "check JOURNAL_URL"
	case errors.Is(err, kms.ErrNoRegion):
		return "export AWS_REGION, or name the key by its ARN"
	}
	return ""
}

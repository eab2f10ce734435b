package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/journal"
)

func newJournalMoveCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "move --to postgres|file",
		Short: "Move the journal between its file and PostgreSQL",
		Long: `Move the whole journal between its file and the PostgreSQL database at JOURNAL_URL.

Stop whatever is sending first. Afterwards the source refuses to open, so nothing can be sent from a
stale copy. If the move is interrupted, run it again.`,
		Example: "  JOURNAL_URL=postgres://lanes@db.example.com/lanes lanes journal move --to postgres",
		Args:    cobra.NoArgs,
	}
	s.addAccountFlag(cmd)
	destination := cmd.Flags().String("to", "", "the `STORE` to move it to: postgres or file")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *destination != "postgres" && *destination != "file" {
			return fmt.Errorf("--to needs postgres or file, not %q", *destination)
		}
		database, err := s.JournalOptions(cmd.Context())
		if err != nil {
			return err
		}
		if database.Database == nil {
			return withHint(errors.New("JOURNAL_URL is not set"), "set it to the database that the journal is to enter or leave")
		}
		file := database
		file.Database = nil
		from, to, next := file, database, "Keep JOURNAL_URL set wherever this account sends."
		if *destination == "file" {
			from, to, next = database, file, "Now unset JOURNAL_URL."
		}
		moved, err := journal.Move(cmd.Context(), from, to)
		if err != nil {
			return err
		}
		return failed(s.print(moved, func() error {
			s.io.Printf("Moved %d outcomes and %d pending calls from %s to %s.\n%s\n",
				moved.Outcomes, moved.Waiting+moved.Signed, moved.From, moved.To, next)
			return nil
		}))
	}
	return cmd
}

package cli

import "github.com/spf13/cobra"

func newJournalCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "journal",
		Short:   "See what became of calls, give up a run, resolve unknown calls, or forget old ones",
		Example: "  lanes journal show\n  lanes journal show --batch 2027-01\n  lanes journal cancel",
		Args:    cobra.NoArgs,
	}
	cmd.AddCommand(
		newJournalShowCommand(s),
		newJournalCancelCommand(s),
		newJournalResolveCommand(s),
		newJournalPruneCommand(s),
		newJournalMoveCommand(s),
	)
	return cmd
}

package cli

import "github.com/spf13/cobra"

func newDispenseCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "dispense",
		Short: "Wait for coins at relayer 0, and split them over the pool",
		Long: `Wait for coins at relayer 0, and split them over the pool.

Every relayer that holds less than relayer 0 keeps is brought up to exactly that share. The account
and the deposit are untouched, and the account's key is not needed.`,
		Example: "  lanes dispense --timeout 10m",
		Args:    cobra.NoArgs,
	}
	s.addAccountFlag(cmd)
	timeout := addTimeoutFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx := cmd.Context()
		relayers, _, err := s.idleRelayers(ctx, 1)
		if err != nil {
			return err
		}
		roster, err := s.Roster(ctx)
		if err != nil {
			return err
		}
		sender, err := s.Sender(ctx, *timeout)
		if err != nil {
			return err
		}
		return s.printMove(sender.Dispense(ctx, relayers[0], roster))
	}
	return cmd
}

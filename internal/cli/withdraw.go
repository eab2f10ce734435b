package cli

import (
	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/account"
)

func newWithdrawCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "withdraw",
		Short: "Return the relayers' balances and the deposit to the account",
		Long: `Return the relayers' balances and the EntryPoint deposit to the account.

A relayer keeps what its transfer offered for gas and did not spend. It refuses while the journal
holds anything signed and unsettled.`,
		Example: "  lanes withdraw && lanes delegate --revoke",
		Args:    cobra.NoArgs,
	}
	timeout := addTimeoutFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx := cmd.Context()
		owner, err := s.Account(ctx)
		if err != nil {
			return err
		}
		relayers, state, err := s.idleRelayers(ctx, s.settings.Relayers.Count)
		if err != nil {
			return err
		}
		if err := account.CheckSettled(state); err != nil {
			return err
		}
		sender, err := s.Sender(ctx, *timeout)
		if err != nil {
			return err
		}
		return s.printMove(sender.Withdraw(ctx, owner, relayers))
	}
	return cmd
}

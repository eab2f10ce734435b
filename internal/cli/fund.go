package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/chain/profile"
	"github.com/sei-lanes/lanes/internal/config"
)

func newFundCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fund",
		Short: "Top up the relayers and the EntryPoint deposit from the account",
		Long: `Top each relayer up to RELAYER_FUNDING and the EntryPoint deposit up to ENTRYPOINT_DEPOSIT.

Unset, they are 0.5 and 1 on Sei. Elsewhere each pays for a full bundle at the fee ceiling, as long
as that leaves the account half of its coins. Where four relayers cannot fill a block and
RELAYER_COUNT is unset, it funds more, within that half. Nothing is taken back, and it works beside a
running engine.`,
		Example: "  lanes fund\n  RELAYER_FUNDING=2 lanes fund",
		Args:    cobra.NoArgs,
	}
	timeout := addTimeoutFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx := cmd.Context()
		if _, err := s.Relayers(ctx); err != nil {
			return err
		}
		owner, err := s.Account(ctx)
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
		_, spares, err := s.deriveSpares(s.sparesWanted(s.client))
		if err != nil {
			return err
		}
		return s.printMove(sender.Fund(ctx, owner, roster, fundingTargets(s.settings), spares...))
	}
	return cmd
}

func fundingTargets(settings *config.Settings) account.Targets {
	defaults := profile.Of(settings.ChainID)
	return account.Targets{
		Relayer: cmp.Or(settings.Relayers.Funding, defaults.RelayerFunding),
		Deposit: cmp.Or(settings.Deposit, defaults.Deposit),
	}
}

package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/account"
)

func newWithdrawCommand(s *session) *cobra.Command {
	var leaving withdrawToFlags
	cmd := &cobra.Command{
		Use:   "withdraw",
		Short: "Return the relayers' balances and the deposit to the account, or send everything elsewhere",
		Long: `Return the relayers' balances and the EntryPoint deposit to the account.

With --to, go on to empty the account: send the whole of each --token, and then all the coins, to
that address. It shows what will move and asks first. If it is interrupted, run it again.

It refuses while the journal holds anything signed and unsettled.`,
		Example: `  lanes withdraw && lanes delegate --revoke
  lanes withdraw --to 0xSAFE --token 0xTOKEN`,
		Args: cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.StringVar(&leaving.to, "to", "", "send the coins of the account, the deposit and the relayers to `ADDRESS`")
	flags.StringArrayVar(&leaving.tokens, "token", nil, "with --to, also send the whole of the ERC-20 token at `ADDRESS`; may be repeated")
	addYesFlag(cmd, &leaving.yes)
	timeout := addTimeoutFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if flags.Changed("token") && !flags.Changed("to") {
			return errors.New("--token needs --to, the address to send it to")
		}
		ctx := cmd.Context()
		owner, err := s.Account(ctx)
		if err != nil {
			return err
		}
		// Every spare is looked for, since the chain or the settings may once have called for more.
		if err := s.enlistSpares(ctx, s.client, account.MostSpares); err != nil {
			return err
		}
		relayers, err := s.Relayers(ctx)
		if err != nil {
			return err
		}
		_, stored, err := s.idleRelayers(ctx, len(relayers))
		if err != nil {
			return err
		}
		if err := account.CheckSettled(stored.State()); err != nil {
			return err
		}
		sender, err := s.Sender(ctx, *timeout)
		if err != nil {
			return err
		}
		if !flags.Changed("to") {
			return s.printMove(sender.Withdraw(ctx, owner, relayers))
		}
		plan, err := s.agreeWithdrawal(ctx, leaving, stored)
		if err != nil {
			return err
		}
		emptied, err := plan.Run(ctx, sender, owner, relayers)
		return s.printWithdrawal(plan, emptied, err)
	}
	return cmd
}

package cli

import (
	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/account"
)

type delegateView struct {
	Account  common.Address  `json:"account"`
	Delegate *common.Address `json:"delegate"` // null when there is none
	Previous *common.Address `json:"previous"`
	Nonce    uint64          `json:"nonce"`
	sentView
}

func newDelegateCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "delegate",
		Short: "Delegate the account to LaneAccount with EIP-7702, or revoke that",
		Long: `Delegate the account to LaneAccount with EIP-7702, and read the delegation back.

It refuses unless the EntryPoint and LANE_ACCOUNT_IMPL hold exactly the code that this build
expects. The account sends the transaction itself, so its nonce rises by two.

Revoking suspends signed operations and does not cancel them: they can run again once the account
is delegated again. Use "lanes journal cancel" to void them.`,
		Example: "  lanes delegate\n  lanes delegate --revoke",
		Args:    cobra.NoArgs,
	}
	replace := cmd.Flags().Bool("replace", false, "replace another delegate, such as an older LaneAccount")
	revoke := cmd.Flags().Bool("revoke", false, "clear the delegation, whatever it is to")
	cmd.MarkFlagsMutuallyExclusive("replace", "revoke")
	timeout := addTimeoutFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx := cmd.Context()
		owner, err := s.Account(ctx)
		if err != nil {
			return err
		}
		sender, err := s.Sender(ctx, *timeout)
		if err != nil {
			return err
		}
		var change account.Change
		if *revoke {
			change, err = sender.Revoke(ctx, owner)
		} else {
			change, err = sender.Delegate(ctx, owner, s.settings.LaneAccountImpl, *replace)
		}
		sent := s.noteSent(change.Sent)
		if err != nil {
			return err
		}
		view := delegateView{owner.Address(), delegateOf(change.After), delegateOf(change.Before), change.After.Account.Nonce, sent}
		return s.print(view, func() error {
			s.io.Printf("%s is %s\n", view.Account, view.describe())
			return nil
		})
	}
	return cmd
}

func delegateOf(setup account.Snapshot) *common.Address {
	if setup.Delegate == nil {
		return nil
	}
	return &setup.Delegate.Address
}

func (v delegateView) describe() string {
	switch {
	case v.Delegate == nil && v.Previous == nil:
		return "not delegated"
	case v.Delegate == nil:
		return "no longer delegated to " + v.Previous.Hex()
	case v.Previous == nil:
		return "now delegated to " + v.Delegate.Hex()
	case *v.Previous == *v.Delegate:
		return "already delegated to " + v.Delegate.Hex()
	}
	return "now delegated to " + v.Delegate.Hex() + " in place of " + v.Previous.Hex()
}

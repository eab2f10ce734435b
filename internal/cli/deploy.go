package cli

import (
	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/contracts"
)

type deployView struct {
	EntryPoint      common.Address  `json:"entry_point"`
	LaneAccountImpl common.Address  `json:"lane_account_impl"`
	Venue           *common.Address `json:"venue"` // null without --demo
	sentView
}

func newDeployCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "deploy",
		Short: "Deploy LaneAccount, and the EntryPoint if the chain lacks it",
		Long: `Deploy LaneAccount, and the EntryPoint if the chain lacks it. The account pays.

The addresses depend only on the code, and are the defaults of LANE_ACCOUNT_IMPL and VENUE.
What is there already is left alone. The output is valid in a .env file.`,
		Example: "  lanes deploy --demo",
		Args:    cobra.NoArgs,
	}
	demo, timeout := cmd.Flags().Bool("demo", false, "also deploy the tutorial's venue"), addTimeoutFlag(cmd)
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
		sent, err := sender.Deploy(ctx, owner, *demo)
		view := deployView{contracts.EntryPointAddress, contracts.LaneAccountDeployment().Address(), nil, s.noteSent(sent)}
		if err != nil {
			return err
		}
		if len(sent) == 0 {
			s.io.Notef("everything is deployed already")
		}
		if *demo {
			view.Venue = new(contracts.VenueDeployment().Address())
		}
		if s.settings.LaneAccountImpl != view.LaneAccountImpl {
			s.log.Warn(s.settings.Describe(config.VarImpl) + " names another address; change or remove it to use this deployment")
		}
		return s.print(view, func() error {
			s.io.Printf("# EntryPoint v0.8 is at %s\n%s=%s\n", view.EntryPoint, config.VarImpl, view.LaneAccountImpl)
			if view.Venue != nil {
				s.io.Printf("%s=%s\n", config.VarVenue, view.Venue)
			}
			return nil
		})
	}
	return cmd
}

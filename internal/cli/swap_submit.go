package cli

import (
	"cmp"
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/demo"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/termio"
)

type swapsView struct {
	roundView
	StandIn  bool            `json:"stand_in"`
	SoldSEI  int             `json:"sold_sei"` // swaps that succeeded, as is SoldUSDC
	SoldUSDC int             `json:"sold_usdc"`
	Failures []*failureGroup `json:"failures"`
	Before   *holdingsView   `json:"before"`
	After    *holdingsView   `json:"after"` // null if the chain could not be asked
}

// holdingsView has amounts in base units.
type holdingsView struct {
	SEI     string `json:"sei"`
	USDC    string `json:"usdc"`
	Deposit string `json:"deposit"`
}

func viewHoldings(held *demo.Holdings) *holdingsView {
	if held == nil {
		return nil
	}
	return &holdingsView{held.Balance.String(), held.USDC.String(), held.Deposit.String()}
}

func newSwapSubmitCommand(s *session) *cobra.Command {
	var f submitFlags
	cmd := &cobra.Command{
		Use:   "submit",
		Short: "Send ORDERS swaps that sell SEI and USDC by turns",
		Long: `Send ORDERS swaps that sell SEI and USDC by turns, each on a lane of its own unless MAX_CALLS_PER_OP
packs them. Swap REVERT_ORDER_INDEX asks for an impossible price, and is the only one that may fail.

Each run sends new swaps, unless the last one is unfinished: then it goes on with that.`,
		Example: "  lanes swap submit --dev\n  ORDERS=3000 MAX_CALLS_PER_OP=auto lanes swap submit --results swaps.csv",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return s.submitSwaps(cmd.Context(), &f) },
	}
	f.addRunFlags(s, cmd)
	return cmd
}

func (s *session) submitSwaps(ctx context.Context, f *submitFlags) error {
	if err := cmp.Or(checkTimeout(*f.timeout), s.beginSwaps()); err != nil {
		return err
	}
	if s.devnet != nil {
		if _, err := s.setUpSwaps(ctx, *f.timeout); err != nil {
			return err
		}
	}
	setup, options, err := s.setUpRound(ctx, f, "swap")
	if err != nil {
		return err
	}
	owner := setup.Roster.Account
	var swaps *demo.Swaps
	var before demo.Holdings
	options.Load = func(ctx context.Context, recipe []byte) (job.Work, error) {
		market, err := demo.ReadMarket(ctx, setup.Chain, chain.Latest)
		if err != nil {
			return job.Work{}, err
		}
		if before, err = demo.ReadHoldings(ctx, setup.Chain, owner, chain.Latest); err != nil {
			return job.Work{}, err
		}
		return loadRound(&swaps, recipe, func() (*demo.Swaps, error) {
			if err := market.CheckSwaps(before, s.settings.Orders, s.settings.Swap); err != nil {
				return nil, err
			}
			return demo.NewSwaps(ctx, setup.Chain, owner, newRound(s.settings), s.settings.Swap)
		})
	}
	if f.dryRun {
		return s.dryRun(ctx, setup, options, func(failing []int) bool { return swaps.OnlyExpectedFailure(failing) })
	}
	options.Confirm = func(ctx context.Context, preview *job.Preview) error {
		return s.confirmRun(ctx, preview, !f.yes && isMainnet(setup.Chain.Info()))
	}
	report, runErr := s.submitWithProgress(ctx, setup.service.Submit, options)
	if report == nil {
		return runErr
	}

	after := s.readHoldingsAfter(ctx, setup)
	view := swapsView{
		roundView: viewRound(swaps.Round, report), StandIn: s.devnet != nil,
		Failures: s.groupFailures(report.Source, failedRows(report.Plan)), Before: viewHoldings(&before), After: viewHoldings(after),
	}
	view.SoldSEI, view.SoldUSDC = demo.CountSales(report.Results)
	return view.exitError("swaps", runErr, s.print(view, func() error {
		table := termio.NewTable(s.io.Out)
		addRunRows(table, report, view.runSummary, f.results)
		table.Row("SEI to USDC", fmt.Sprint(view.SoldSEI, " succeeded"))
		table.Row("USDC to SEI", fmt.Sprint(view.SoldUSDC, " succeeded"))
		if after != nil {
			table.Row("SEI", account.Coins(before.Balance)+" -> "+account.Coins(after.Balance))
			table.Row("USDC", demo.USDC(before.USDC)+" -> "+demo.USDC(after.USDC))
			table.Row("deposit", account.Coins(before.Deposit)+" -> "+account.Coins(after.Deposit))
		}
		if swaps.RevertIndex >= 0 {
			table.Row("meant to revert", swaps.Call(swaps.RevertIndex).ID)
		}
		return cmp.Or(table.Flush(), writeFailures(s.io.Out, report.Source, view.Failures, pastFailures))
	}))
}

// readHoldingsAfter only warns of a failure, and then returns nil.
func (s *session) readHoldingsAfter(ctx context.Context, setup runSetup) *demo.Holdings {
	ctx, cancel := afterRun(ctx)
	defer cancel()
	held, err := demo.ReadHoldings(ctx, setup.Chain, setup.Roster.Account, chain.Latest)
	if err != nil {
		s.log.Warn("cannot read the balances after the run", "cause", err)
		return nil
	}
	return &held
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/ethereum/go-ethereum/common"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/demo"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/userop"
)

type tutorialView struct {
	roundView
	Venue  common.Address `json:"venue"`
	Orders []orderView    `json:"orders"`
}

type orderView struct {
	ID      string      `json:"id"`
	OrderID string      `json:"order_id"`
	Status  call.Status `json:"status"`
	Reason  string      `json:"reason,omitempty"`
	*call.Placement
	Landing uint64 `json:"landing"` // the venue's counter at the fill; 0 for none
}

// runTutorial is submit without a file.
func runTutorial(ctx context.Context, s *session, f *submitFlags) error {
	setup, options, err := s.setUpRound(ctx, f, "tutorial")
	if err != nil {
		return err
	}
	var orders *demo.Orders
	load := func(ctx context.Context, recipe []byte) (job.Work, error) {
		return loadRound(&orders, recipe, func() (*demo.Orders, error) {
			return demo.NewOrders(ctx, setup.Chain, s.settings.Venue, newRound(s.settings))
		})
	}
	if options.Load = load; f.dryRun {
		return s.dryRun(ctx, setup, options, func(failing []int) bool { return orders.OnlyExpectedFailure(failing) })
	}

	// These reads share round trips with the job's own. Their errors are checked only in Confirm,
	// because the job's refusals explain more.
	var status account.Status
	var reads errgroup.Group
	options.Load = func(ctx context.Context, recipe []byte) (job.Work, error) {
		work, err := load(ctx, recipe)
		if err != nil {
			return work, err
		}
		reads.Go(func() (err error) {
			status, err = account.ReadStatus(ctx, setup.Chain, setup.Roster, orders.Venue, statusLanes)
			return err
		})
		reads.Go(func() error {
			domain := userop.Domain{ChainID: s.settings.ChainID, Account: setup.Roster.Account, Delegate: setup.Delegate()}
			return demo.CheckHash(ctx, setup.Chain, domain, orders.Call(0))
		})
		return work, nil
	}
	options.Confirm = func(ctx context.Context, preview *job.Preview) error {
		if err := reads.Wait(); err != nil {
			return err
		}
		// The tutorial describes its run in its own way, so the preview is only for a question.
		terminal, err := s.terminalToAsk(!f.yes && isMainnet(setup.Chain.Info()) && len(preview.Send) > 0)
		if terminal != nil {
			err = s.askAboutRun(ctx, terminal, preview)
		} else {
			s.noteResumed(preview.Plan)
		}
		if err != nil || s.json {
			return err
		}
		return s.printTutorialStart(setup, status, preview.Plan, preview.Budget)
	}
	report, runErr := s.submitWithProgress(ctx, setup.service.Submit, options)
	if report == nil {
		return runErr
	}

	view := tutorialView{roundView: viewRound(orders.Round, report), Venue: orders.Venue}
	for i, landing := range s.readLandings(ctx, setup, orders, report) {
		result := report.Results[i]
		view.Orders = append(view.Orders, orderView{
			orders.Call(i).ID, orders.OrderID(i).String(), result.Status, userop.Reword(result.Reason, s.abis), result.Placement, landing,
		})
	}
	return view.exitError("orders", runErr, s.print(view, func() error { return s.printTutorialEnd(orders, view, report, f.results) }))
}

// readLandings only warns of a failure: the outcomes are known without asking the venue.
func (s *session) readLandings(ctx context.Context, setup runSetup, orders *demo.Orders, report *job.Report) []uint64 {
	ctx, cancel := afterRun(ctx)
	defer cancel()
	landings, err := orders.Landings(ctx, setup.Chain, setup.Roster.Account, report.Results)
	if err != nil {
		s.log.Warn("cannot read the venue's landing order", "cause", err)
	}
	return landings
}

// section prints a heading, and under it the table that fill makes.
func (s *session) section(title string, fill func(*termio.Table)) error {
	s.io.Printf("\n%s\n", s.io.OutStyle.Bold("=== "+title+" ==="))
	table := termio.NewTable(s.io.Out)
	fill(table)
	return table.Flush()
}

func (s *session) printTutorialStart(setup runSetup, status account.Status, plan *job.Plan, budget *job.Budget) error {
	return errors.Join(
		s.section("preflight", func(table *termio.Table) {
			table.Row("chain", fmt.Sprint(s.settings.ChainID, when(s.devnet != nil, ", embedded and thrown away at the end")))
			table.Row("rpc", setup.Chain.Hosts())
			addSetupRows(table, status, true)
			table.Row("account nonce", fmt.Sprint(status.Account.Nonce, "  <- this must not move"))
		}),
		s.section("build", func(table *termio.Table) {
			table.Row("orders", fmt.Sprintf("%d to send, of %d", len(plan.Send), len(plan.Results)))
			table.Row("expected fee", fmt.Sprintf("%s, for %d gas", account.Coins(budget.Fee), budget.Gas))
			table.Row("hash check", "the local digest matches EntryPoint.getUserOpHash")
		}),
		s.section("submit", func(table *termio.Table) {
			table.Row("orders an operation", describeWidth(setup.Tuning.CallsPerOp))
			table.Row("operations a bundle", describeWidth(setup.Tuning.OpsPerBundle))
			table.Row("relayers", len(setup.Roster.Relayers))
		}),
	)
}

func describeWidth(most int) string {
	if most == 0 {
		return "as many as fit"
	}
	return fmt.Sprint("at most ", most)
}

func (s *session) printTutorialEnd(orders *demo.Orders, view tutorialView, report *job.Report, results string) error {
	outcomes := s.section("per-order outcome", func(table *termio.Table) {
		table.Row("#", "lane", "seq", "status", "land#", "block", "note")
		for i, order := range view.Orders {
			lane, sequence, landing, block := "-", "-", "-", "-"
			if at := order.Placement; at != nil {
				lane, sequence = fmt.Sprint(at.Lane), fmt.Sprint(at.Sequence)
				block = cmp.Or(when(at.Landed(), fmt.Sprint(at.Block)), block)
			}
			if order.Landing > 0 {
				landing = fmt.Sprint(order.Landing)
			}
			table.Row(i, lane, sequence, order.Status, landing, block, orderNote(order, orders.Expected(i)))
		}
	})
	return errors.Join(outcomes, s.section("summary", func(table *termio.Table) {
		addRunRows(table, report, view.runSummary, results)
		table.Row("distinct lanes", countLanes(report))
	}))
}

func orderNote(order orderView, expected call.Status) string {
	switch {
	case expected == call.Succeeded || order.Status == call.Pending:
		return order.Reason
	case order.Status == expected:
		return "expected revert (limit under mark): " + order.Reason
	default:
		return "was meant to revert" + when(order.Reason != "", ": "+order.Reason)
	}
}

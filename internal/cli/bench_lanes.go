package cli

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/bench"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/demo"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/termio"
)

func newBenchLanesCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lanes",
		Short: "Send ORDERS demo orders through the engine, and record how fast they land",
		Long: `Send ORDERS demo orders through the engine, and record how fast they land.

They are packed unless MAX_OPS_PER_BUNDLE or MAX_CALLS_PER_OP is set.`,
		Example: "  ORDERS=512 lanes bench lanes --dev\n  ORDERS=1024 RELAYER_COUNT=16 MAX_OPS_PER_BUNDLE=16 lanes bench lanes",
		Args:    cobra.NoArgs,
	}
	flags := addBenchRunFlags(s, cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if _, err := s.benchSettings(0); err != nil {
			return err
		}
		runner, err := newLanesBench(cmd.Context(), s, flags, s.settings.Orders)
		if err != nil {
			return err
		}
		record, runErr := runner.run(cmd.Context(), s.settings)
		if record == nil {
			return runErr
		}
		return cmp.Or(runErr, failed(s.print(record, func() error { return printLanesRecord(s, record) })))
	}
	return cmd
}

func addBenchRunFlags(s *session, cmd *cobra.Command) *submitFlags {
	s.addDevFlag(cmd)
	flags := &submitFlags{timeout: addTimeoutFlag(cmd)}
	addYesFlag(cmd, &flags.yes)
	addTakeoverFlags(cmd, &flags.takeover)
	return flags
}

// lanesBench holds the account's lock over any number of runs.
type lanesBench struct {
	*session
	setup   runSetup
	options job.Options
}

// newLanesBench is given the number of orders in all its runs.
func newLanesBench(ctx context.Context, s *session, flags *submitFlags, orders int) (*lanesBench, error) {
	if err := checkTimeout(*flags.timeout); err != nil {
		return nil, err
	}
	setup, options, err := s.setUpRound(ctx, flags, "bench")
	if err != nil {
		return nil, err
	}
	return &lanesBench{s, setup, options}, s.confirmBench(ctx, flags.yes, termio.Count(orders, "demo order"))
}

// run sends one round in the shape of settings, and saves its record. The record is nil only if the
// run was refused.
func (b *lanesBench) run(ctx context.Context, settings *config.Settings) (*bench.LanesRecord, error) {
	setup, options := b.setup, b.options
	shape := service.Shape{Relayers: settings.Relayers.Count, Tuning: tuning(settings, settings.Engine.CallsPerOp.Set || settings.Engine.OpsPerBundle.Set)}
	if settings == b.settings {
		shape.Relayers = len(setup.Roster.Relayers) // with the spares, which a sweep's shapes leave out
	}
	shape.Tuning.Timeout = setup.Tuning.Timeout

	run, stamp, began := bench.LanesRun{Tuning: shape.Tuning}, b.benchStamp(), time.Now()
	stamp.Label = settings.Bench.Label
	var orders *demo.Orders
	options.Load = func(ctx context.Context, recipe []byte) (work job.Work, err error) {
		run.Resumed = recipe != nil
		reads, ctx := errgroup.WithContext(ctx)
		reads.Go(func() (err error) {
			work, err = loadRound(&orders, recipe, func() (*demo.Orders, error) {
				return demo.NewOrders(ctx, setup.Chain, settings.Venue, newRound(settings))
			})
			return err
		})
		reads.Go(func() error {
			head, err := setup.Chain.Header(ctx, chain.Latest)
			run.Head = head.Number
			return err
		})
		reads.Go(func() (err error) {
			run.Before, err = account.Inspect(ctx, setup.Chain, account.Roster{Account: setup.Roster.Account, Implementation: setup.Roster.Implementation})
			return err
		})
		err = reads.Wait()
		return work, err
	}
	options.Confirm = func(_ context.Context, preview *job.Preview) error {
		b.noteResumed(preview.Plan)
		run.StartUp = time.Since(began)
		return nil
	}
	report, runErr := b.submitWithProgress(ctx, func(ctx context.Context, options job.Options) (*job.Report, error) {
		return setup.service.SubmitInShape(ctx, shape, options)
	}, options)
	if report == nil {
		return nil, runErr
	}

	view := viewRound(orders.Round, report)
	run.Report, run.Unexpected = report, view.Unexpected
	record, err := run.Record(ctx, setup.Chain)
	if err != nil {
		b.log.Warn("cannot read the run's blocks, so it has no chain rate", "cause", err)
	}
	record.Stamp = stamp
	saveRecord(b.session, "lanes-results.jsonl", record)
	return &record, view.exitError("orders", runErr, nil)
}

func printLanesRecord(s *session, r *bench.LanesRecord) error {
	table := termio.NewTable(s.io.Out)
	row := func(label, format string, args ...any) { table.Row(label, fmt.Sprintf(format, args...)) }
	row("orders an operation", "%s", describeWidth(r.CallsPerOp))
	row("operations a bundle", "%s", describeWidth(r.OpsPerBundle))
	row("orders", "%d: %d succeeded, %d reverted, %d unknown, %d pending", r.Orders, r.Succeeded, r.Reverted, r.Unknown, r.Pending)
	row("carried by", "%d operations in %d bundles, from %d of %d relayers", r.Operations, r.Bundles, r.RelayersUsed, r.Relayers)
	row("blocks", "%d to %d, %s full", r.First, r.Last, percent(r.Fill))
	row("time", "%d ms to start, %d ms to send", r.StartUpMs, r.SendingMs)
	row("orders a second", "%.1f by this clock, %.1f by the chain's", r.ClientRate, r.ChainRate)
	row("gas an order", "%.0f", r.GasPerCall)
	if r.CostPerCall != nil {
		row("cost an order", "%s", account.Coins(r.CostPerCall.Int()))
	}
	return table.Flush()
}

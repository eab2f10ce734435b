package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/bench"
	"github.com/sei-lanes/lanes/internal/clock"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/termio"
)

func newBenchSweepCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   `sweep LABEL "RELAYERS WIDTH [ORDERS]"...`,
		Short: "Run bench lanes in several shapes, and chart their rates",
		Long: `Run bench lanes in several shapes, and chart their rates.

WIDTH is the operations in a bundle, or auto to pack. ORDERS defaults to 8 x RELAYERS x WIDTH, held
within 32 to 1024. Fund the largest pool first.`,
		Example: `  SWEEP_PAUSE_SECONDS=0 lanes bench sweep demo "1 4" "4 4" "4 16" "4 auto 512" --dev`,
		Args:    cobra.MinimumNArgs(2),
	}
	flags := addBenchRunFlags(s, cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		shapes, relayers, orders := make([]bench.Shape, len(args)-1), 0, 0
		for i, text := range args[1:] {
			var err error
			if shapes[i], err = bench.ParseShape(text); err != nil {
				return err
			}
			relayers, orders = max(relayers, shapes[i].Relayers), orders+shapes[i].Orders
		}
		settings, err := s.benchSettings(relayers)
		if err != nil {
			return err
		}
		settings.Relayers.Count = relayers
		for _, shape := range shapes {
			if settings.Bench.SweepRevertIndex >= shape.Orders {
				return fmt.Errorf("%s must be from -1 to %d for the shape %s", settings.Describe("SWEEP_REVERT_INDEX"), shape.Orders-1, shape)
			}
		}
		runner, err := newLanesBench(cmd.Context(), s, flags, orders)
		if err != nil {
			return err
		}
		return runner.sweep(cmd.Context(), args[0], shapes)
	}
	return cmd
}

func (b *lanesBench) sweep(ctx context.Context, label string, shapes []bench.Shape) error {
	var records []*bench.LanesRecord
	var failures []error
	for i, shape := range shapes {
		if i > 0 {
			_ = clock.Sleep(ctx, b.settings.Bench.SweepPause) // an interrupt is seen next
		}
		if ctx.Err() != nil {
			failures = append(failures, ctx.Err())
			break
		}
		settings := *b.settings
		settings.Bench.Label = label + " " + shape.String()
		settings.Relayers.Count, settings.Orders, settings.RevertIndex = shape.Relayers, shape.Orders, settings.Bench.SweepRevertIndex
		settings.Engine.OpsPerBundle, settings.Engine.Lanes = config.Optional[int]{Value: shape.Width, Set: shape.Width > 0}, 0
		b.io.Notef("%s", settings.Bench.Label)
		record, err := b.run(ctx, &settings)
		if record != nil {
			records = append(records, record)
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", shape, err))
		}
	}

	err := errors.Join(failures...)
	if len(records) == 0 {
		return err
	}
	err = errors.Join(err, b.print(struct {
		Records []*bench.LanesRecord `json:"records"`
	}{records}, func() error { return printSweep(b.session, records) }))
	if ctx.Err() != nil || errors.Is(err, job.ErrUnfinished) {
		return unfinished(err)
	}
	return failed(err)
}

func printSweep(s *session, records []*bench.LanesRecord) error {
	var best float64
	for _, record := range records {
		best = max(best, record.ClientRate)
	}
	table := termio.NewTable(s.io.Out, "run", "landed", "unexpected", "bundles", "blocks", "fill", "gas/order", "chain/s", "client/s", "")
	for _, r := range records {
		table.Row(r.Label+when(r.Resumed, " (resumed)"), r.Landed, r.Unexpected, r.Bundles, r.Blocks, percent(r.Fill), fmt.Sprintf("%.0f", r.GasPerCall),
			tenths(r.ChainRate), tenths(r.ClientRate), bench.Bar(r.ClientRate, best))
	}
	return table.Flush()
}

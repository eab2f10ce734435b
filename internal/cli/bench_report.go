package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/bench"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/termio"
)

func newBenchReportCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report",
		Short: "Show what the chain included, block by block, by its own clock",
		Long: `Show what the chain included, block by block, by its own clock. It needs no key.

REPORT_FROM_BLOCK and REPORT_TO_BLOCK give the range, or else the blocks of REPORT_TX_HASHES do.
A throwaway chain has no past, so --dev first sends the demo orders and reports on their blocks.`,
		Example: "  REPORT_FROM_BLOCK=187200 REPORT_TO_BLOCK=187240 lanes bench report\n  ORDERS=512 lanes bench report --dev",
		Args:    cobra.NoArgs,
		RunE:    func(cmd *cobra.Command, _ []string) error { return runBenchReport(cmd.Context(), s) },
	}
	s.addDevFlag(cmd)
	return cmd
}

func runBenchReport(ctx context.Context, s *session) error {
	settings, err := s.benchSettings(0)
	if err != nil {
		return err
	}
	s.json = s.json || settings.Report.JSON
	query, err := reportQuery(settings)
	if err != nil {
		return err
	}
	client, err := s.Chain(ctx)
	if err != nil {
		return err
	}
	if s.devnet != nil {
		if query.Range, err = makeHistory(ctx, s); err != nil {
			return err
		}
	}
	report, err := bench.ReadReport(ctx, client, query)
	if err != nil {
		return err
	}
	return s.print(report, func() error {
		if err := printTotals(s, report); err != nil {
			return err
		}
		s.io.Printf("\n")
		table := termio.NewTable(s.io.Out, "block", "+s", "txs", "bundles", "ops ok", "failed", "calls", "by lanes", "direct", "gas", "fill", "")
		for _, row := range report.Rows {
			table.Row(row.Number, row.Offset, row.Transactions, row.Bundles, row.OperationsOK, row.OperationsFailed, row.Calls,
				row.PlacedLanes, row.PlacedDirect, row.GasUsed, percent(row.Fill), bench.Bar(row.Fill, 1))
		}
		return table.Flush()
	})
}

// makeHistory sends the demo orders, and returns their first and last block.
func makeHistory(ctx context.Context, s *session) (*[2]uint64, error) {
	runner, err := newLanesBench(ctx, s, &submitFlags{timeout: new(defaultTimeout)}, s.settings.Orders)
	if err != nil {
		return nil, err
	}
	record, err := runner.run(ctx, s.settings)
	if err != nil {
		return nil, err
	}
	return &[2]uint64{record.First, record.Last}, nil
}

func reportQuery(settings *config.Settings) (bench.Query, error) {
	set := settings.Report
	query := bench.Query{
		Hashes: set.TxHashes, Pad: set.PadBlocks, MaxBlocks: set.MaxBlocks, LogChunk: set.LogChunk,
		EntryPoint: set.EntryPoint, Venue: set.Venue, Sender: set.Sender,
	}
	if set.FromBlock.Set {
		query.Range = &[2]uint64{set.FromBlock.Value, set.ToBlock.Value}
	} else if set.TxHashesFile != "" {
		text, err := config.ReadSmallFile(set.TxHashesFile)
		if err != nil {
			return query, fmt.Errorf("cannot read the file that %s names: %w", settings.Describe("REPORT_TX_HASHES_FILE"), err)
		}
		listed, err := config.ParseHashes(text)
		if err != nil {
			return query, fmt.Errorf("%s: %w", set.TxHashesFile, err)
		}
		query.Hashes = slices.Concat(query.Hashes, listed)
	}
	return query, nil
}

func printTotals(s *session, report bench.Report) error {
	t, table := report.Totals, termio.NewTable(s.io.Out)
	row := func(label, format string, args ...any) { table.Row(label, fmt.Sprintf(format, args...)) }
	row("blocks", "%d to %d: %d in %.1f s, %.2f a second", t.First, t.Last, t.Blocks, t.Seconds, t.BlocksPerSecond)
	row("operations", "%d ok, %d failed, %.1f a second", t.OperationsOK, t.OperationsFailed, t.OperationsPerSecond)
	row("calls", "%d, %.1f a second; at most %d in a block and %d in a second", t.Calls, t.CallsPerSecond, t.PeakBlock, t.PeakSecond)
	row("orders placed", "%d by lanes, %d directly", t.PlacedLanes, t.PlacedDirect)
	if all := report.Everyone; all != nil {
		row("everyone", "%d operations with %d calls in %d bundles; %d orders by lanes, %d directly",
			all.Operations(), all.Calls, all.Bundles, all.PlacedLanes, all.PlacedDirect)
	}
	row("bundles", "%d from %d relayers; %.1f operations in each, %d in the largest", t.Bundles, t.Relayers, t.MeanBundle, t.LargestBundle)
	row("gas", "%.0f a bundle, %.0f an operation (%.0f charged), %.0f a call", t.GasPerBundle, t.GasPerOperation, t.MeanActualGas, t.GasPerCall)
	row("block fill", "mean %s, top %s; %d blocks at least 90%% full", percent(t.Fill), percent(t.TopFill), t.FullBlocks)
	row("gas ceiling", "%.1f calls a second", t.Ceiling)
	return table.Flush()
}

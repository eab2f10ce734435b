package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/bench"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/termio"
)

const maxSurge = 500_000

type surgeReport struct {
	Offered int                `json:"offered"`
	Direct  bench.DirectSurge  `json:"direct"`
	Relayed bench.RelayedSurge `json:"relay"`
	// Busy is the sequencer's throughput behind the relay, divided by its throughput under the
	// direct surge.
	Busy float64 `json:"busy"`
}

func newBenchSurgeCommand(s *session) *cobra.Command {
	var count int
	nitro := devnet.DefaultNitro()
	cmd := &cobra.Command{
		Use:   "surge",
		Short: "Offer a surge to a Nitro devnet, directly and then through a relay that is killed halfway",
		Long: `Offer a surge to a Nitro devnet, directly and then through a relay that is killed halfway.

It starts its own chains and relay on loopback, and reads no settings. It exits 1 unless every
transaction sent through the relay lands once.`,
		Example: "  lanes bench surge\n  lanes bench surge --transactions 5000 --queue-timeout 500ms",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if count < 1 || count > maxSurge || nitro.QueueTimeout <= 0 {
				return fmt.Errorf("--transactions must be 1 to %d, and --queue-timeout above zero", maxSurge)
			}
			if s.sources.RPCURL != "" || s.sources.ChainID != "" {
				return errors.New("the surge runs on a chain of its own: leave out --rpc-url and --chain-id")
			}
			report, err := runSurge(cmd.Context(), s, count, nitro)
			if err != nil {
				return err
			}
			if err := s.print(report, func() error { return printSurge(s, report) }); err != nil {
				return err
			}
			if r := report.Relayed; r.Landed != count || r.Repeated > 0 {
				return failed(fmt.Errorf("%d of %d landed through the relay, and %d twice", r.Landed, count, r.Repeated))
			}
			return nil
		},
	}
	cmd.Flags().IntVar(&count, "transactions", 100_000, "offer `N` transfers, each from its own wallet")
	cmd.Flags().DurationVar(&nitro.QueueTimeout, "queue-timeout", nitro.QueueTimeout, "how long the sequencer lets a transaction wait")
	return cmd
}

func runSurge(ctx context.Context, s *session, count int, nitro devnet.NitroOptions) (surgeReport, error) {
	report := surgeReport{Offered: count}
	program, err := os.Executable()
	if err != nil {
		return report, err
	}
	s.io.Notef("signing %d transfers", count)
	surge, err := bench.NewSurge(ctx, count, nitro)
	if err != nil {
		return report, err
	}
	s.io.Notef("offering them to the sequencer")
	if report.Direct, err = surge.Direct(ctx); err != nil {
		return report, err
	}
	s.io.Notef("offering them to the relay")
	report.Relayed, err = surge.Relayed(ctx, program)
	if ctx.Err() == nil {
		err = failed(err)
	}
	if report.Direct.PerSecond > 0 {
		report.Busy = report.Relayed.PerSecond / report.Direct.PerSecond
	}
	return report, err
}

func printSurge(s *session, r surgeReport) error {
	table := termio.NewTable(s.io.Out)
	table.Row("", "offered", "landed", "shed", "failed", "blocks", "seconds", "landed a second")
	direct, relayed := r.Direct, r.Relayed
	table.Row("direct", r.Offered, direct.Landed, direct.Shed, direct.Failed, direct.Blocks, tenths(direct.Seconds), int(direct.PerSecond))
	table.Row("relay", r.Offered, relayed.Landed, 0, r.Offered-relayed.Landed, relayed.Blocks, tenths(relayed.Seconds), int(relayed.PerSecond))
	if err := table.Flush(); err != nil {
		return err
	}
	s.io.Printf("\nThe relay accepted %.0f a second, and was killed after %d.\n", relayed.AcceptedPerSecond, relayed.KilledAt)
	if r.Busy > 0 {
		s.io.Printf("It kept the sequencer %s as busy as the direct surge did.\n", percent(r.Busy))
	}
	return nil
}

package cli

import (
	"cmp"
	"fmt"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/bench"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/devnet"
)

func newBenchCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "bench",
		Short:   "Measure lanes, the sequential senders that it replaces, and the chain",
		Example: "  ORDERS=512 lanes bench lanes --dev\n  BENCH_MODE=all lanes bench baseline --dev",
	}
	cmd.AddCommand(
		newBenchLanesCommand(s),
		newBenchSweepCommand(s),
		newBenchBaselineCommand(s),
		newBenchReportCommand(s),
		newBenchLatencyCommand(s),
		newBenchSurgeCommand(s),
	)
	return cmd
}

// benchSettings loads the settings. Under --dev the chain behaves like Sei, because blocks made on
// demand would put no limit on throughput.
func (s *session) benchSettings(relayers int) (*config.Settings, error) {
	s.prepareDev = func(_ *config.Settings, options *devnet.Options) error {
		options.Profile, options.Gap, options.Relayers = devnet.Sei, devnet.GapHold, max(options.Relayers, relayers)
		return nil
	}
	return s.Settings()
}

func (s *session) benchStamp() bench.Stamp {
	return bench.Stamp{Time: time.Now().UTC(), Label: s.settings.Bench.Label, ChainID: s.settings.ChainID, RPC: s.client.Hosts()}
}

// saveRecord appends a record to the results file. A failure is only a warning, because the record
// is printed as well.
func saveRecord[Record any](s *session, file string, record Record) {
	path := cmp.Or(s.settings.Bench.ResultsPath, filepath.Join(s.settings.StateDir, "bench", file))
	if err := bench.Append(path, record); err != nil {
		s.log.Warn("the record was not saved; check BENCH_RESULTS_PATH", "cause", err)
	} else if s.devnet == nil || s.settings.Bench.ResultsPath != "" {
		s.io.Notef("appended a record to %s", path)
	}
}

func percent(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }

func tenths(value float64) string { return fmt.Sprintf("%.1f", value) }

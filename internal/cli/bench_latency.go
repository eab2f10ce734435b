package cli

import (
	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/bench"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/termio"
)

func newBenchLatencyCommand(s *session) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "latency",
		Short:   "Time three reads on each configured endpoint",
		Example: "  lanes bench latency --rpc-url http://10.0.0.5:8545,http://10.0.0.6:8545",
		Args:    cobra.NoArgs,
	}
	s.addDevFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		ctx := cmd.Context()
		if _, err := s.Chain(ctx); err != nil {
			return err
		}
		var found []bench.Latency
		for _, url := range s.settings.Endpoints() {
			endpoint, err := chain.Dial(ctx, chain.Options{URLs: []string{url}, ChainID: s.settings.ChainID, Logger: s.log})
			if err != nil {
				return explainDial(err, s.settings)
			}
			measured, err := bench.MeasureLatency(ctx, endpoint, s.settings.Bench.LatencyRounds)
			if endpoint.Close(); err != nil {
				return err
			}
			found = append(found, measured...)
		}
		return s.print(struct {
			Latencies []bench.Latency `json:"latencies"`
		}{found}, func() error {
			table := termio.NewTable(s.io.Out, "rpc", "method", "median ms", "p90 ms", "min ms")
			for _, row := range found {
				table.Row(row.RPC, row.Method, tenths(row.Median), tenths(row.P90), tenths(row.Min))
			}
			return table.Flush()
		})
	}
	return cmd
}

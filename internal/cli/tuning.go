package cli

import (
	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/fees"
)

// tuning is what the settings ask of the engine. The demo orders and swaps default to the
// tutorial's shape, one call to an operation and four to a bundle, so that each shows its own lane.
// The caller adds --timeout.
func tuning(settings *config.Settings, demo bool) bundler.Tuning {
	engine := settings.Engine
	var callsPerOp, opsPerBundle int
	if demo {
		callsPerOp, opsPerBundle = 1, 4
		if engine.Lanes > 0 {
			opsPerBundle = min(opsPerBundle, engine.Lanes)
		}
	}
	return bundler.Tuning{
		CallsPerOp:         engine.CallsPerOp.Or(callsPerOp),
		OpsPerBundle:       engine.OpsPerBundle.Or(opsPerBundle),
		Lanes:              engine.Lanes,
		VerificationGas:    engine.VerificationGas,
		PreVerificationGas: engine.PreVerificationGas,
		MinCallGas:         engine.MinCallGas,
		Confirmations:      engine.Confirmations,
		ReceiptTimeout:     engine.ReceiptTimeout,
		PollInterval:       engine.PollInterval,
		MaxAttempts:        engine.MaxAttempts,
		BumpPercent:        engine.BumpPercent,
		Pace:               fees.Pace(engine.Pace),
	}
}

func (s *session) addPaceFlag(cmd *cobra.Command) {
	cmd.Flags().StringVar(&s.sources.Pace, "pace", "", "send at this `PACE`: fast (the default) fills blocks, and cheap does not raise the price of gas")
	choices := []string{string(fees.Fast), string(fees.Cheap)}
	_ = cmd.RegisterFlagCompletionFunc("pace", cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)) // the flag exists
}

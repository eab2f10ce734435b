package cli

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/devnet"
)

// addDevFlag gives a command --dev.
func (s *session) addDevFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&s.sources.Dev, "dev", false, "run on a throwaway embedded chain, ignoring any configured keys, endpoint and journal")
}

// startDev starts the embedded chain and points the settings at it.
func (s *session) startDev(settings *config.Settings) error {
	options := devnet.Options{Relayers: settings.Relayers.Count}
	if s.prepareDev != nil {
		if err := s.prepareDev(settings, &options); err != nil {
			return err
		}
	}
	state, err := os.MkdirTemp("", "lanes-dev-")
	if err != nil {
		return fmt.Errorf("making a state directory for --dev: %w", err)
	}
	s.onClose(func() error { return os.RemoveAll(state) })
	if s.devnet, err = devnet.Start(options); err != nil {
		return fmt.Errorf("starting the embedded chain: %w", err)
	}
	s.onClose(s.devnet.Close)

	settings.StateDir = state
	settings.ChainID, settings.RPCURL = s.devnet.ChainID, config.NewSecret(s.devnet.URL)
	settings.Trader.Key = s.devnet.Account
	settings.Relayers.Mnemonic, settings.Relayers.StartIndex = s.devnet.Mnemonic, options.RelayerStart
	return nil
}

package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/abis"
	"github.com/sei-lanes/lanes/internal/config"
)

// addABIFlag gives a command --abi. The command must call loadABIs before it sends or shows anything.
func (s *session) addABIFlag(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&s.abiFlags, "abi", nil, "decode errors and events with the ABI or artifact in `FILE`; may be repeated")
}

// loadABIs reads the files of --abi, and then those of the settings, into s.abis.
func (s *session) loadABIs() error {
	settings, err := s.Settings()
	if err != nil {
		return err
	}
	s.abis = new(abis.Set)
	if err := addABIFiles(s.abis, "--abi", s.abiFlags); err != nil {
		return err
	}
	return addABIFiles(s.abis, settings.Describe(config.VarABIFiles), settings.ABIFiles)
}

func addABIFiles(set *abis.Set, source string, paths []string) error {
	for _, path := range paths {
		text, err := config.ReadText(path, abis.MaxFileBytes)
		if err == nil {
			err = set.Add([]byte(text))
		}
		if err != nil {
			return withHint(fmt.Errorf("%s: cannot use %q: %w", source, path, err),
				"name a file that holds a JSON ABI, such as the output of `forge inspect CONTRACT abi --json`, or a Foundry or Hardhat artifact")
		}
	}
	return nil
}

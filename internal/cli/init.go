package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/chain/profile"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/termio"
)

type initOptions struct {
	envFile, keystore, passwordFile string
	yes                             bool
}

type initResult struct {
	EnvFile  string         `json:"env_file"`
	Keystore string         `json:"keystore,omitempty"`
	Account  common.Address `json:"account,omitzero"`
	// Reused is set if the keystore was there already.
	Reused bool     `json:"keystore_reused,omitempty"`
	Next   []string `json:"next"`
}

func newInitCommand(s *session) *cobra.Command {
	var opts initOptions
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Write a .env with a fresh relayer mnemonic, for a new account or one that you have",
		Long: `Write a .env that only you can read, with a fresh relayer mnemonic and any --chain-id and --rpc-url.
With --keystore, use the account in that file, or make a new one if there is no such file. On a chain
that is not a known testnet, it asks before it allows real funds. No file is ever overwritten, and no
node is contacted.`,
		Example: `  # A new account, whose password is asked for
  lanes init --keystore account.json

  # The same account on a second chain, Base
  lanes init --keystore account.json --env-file base.env --chain-id 8453 --rpc-url https://mainnet.base.org`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			opts.envFile = cmp.Or(s.sources.EnvFile, config.DefaultEnvFile)
			if opts.keystore != "" {
				opts.passwordFile = cmp.Or(opts.passwordFile, s.getenv(config.VarPasswordFile))
			}
			return runInit(cmd.Context(), s, opts)
		},
	}
	cmd.Flags().StringVar(&opts.keystore, "keystore", "", "use the account that is encrypted in `FILE`, or make a new one there")
	cmd.Flags().BoolVarP(&opts.yes, "yes", "y", false, "on a mainnet, allow real funds without the question")
	cmd.Flags().StringVar(&opts.passwordFile, "password-file", "", "take the keystore's password from the first line of `FILE`")
	return cmd
}

func runInit(ctx context.Context, s *session, opts initOptions) error {
	if opts.passwordFile != "" && opts.keystore == "" {
		return errors.New("--password-file needs --keystore")
	}
	// createPrivate also refuses to overwrite. Checking first saves the user from typing a password for
	// nothing.
	if _, err := os.Lstat(opts.envFile); err == nil {
		return withHint(fmt.Errorf("%s exists, and init never overwrites", opts.envFile), "move it away, or name another file with --env-file")
	}
	settings, err := settingsFromFlags(s.sources)
	if err != nil {
		return err
	}
	content, err := initialSettings(settings, opts)
	if err != nil {
		return err
	}
	if mayBeMainnet(settings.ChainID) && !opts.yes {
		if err := s.askToAllowMainnet(ctx, settings.ChainID); err != nil {
			return err
		}
	}
	key, err := chooseKeystore(ctx, s.io, opts)
	if err != nil {
		return err
	}
	if err := createPrivate(opts.envFile, []byte(content)); err != nil {
		return err
	}
	if key.toWrite != nil {
		if err := createPrivate(opts.keystore, key.toWrite); err != nil {
			return errors.Join(err, os.Remove(opts.envFile))
		}
	}
	result := initResult{EnvFile: opts.envFile, Keystore: opts.keystore, Account: key.account, Reused: key.reused}
	result.Next = nextSteps(result, settings.ChainID)
	return s.print(result, func() error {
		s.io.Printf("Wrote %s, with a fresh relayer mnemonic%s.\n\nNext:\n", termio.Clean(opts.envFile),
			when(key.reused, ", for the account that is already in "+termio.Clean(opts.keystore)))
		for i, step := range result.Next {
			s.io.Printf("  %d. %s\n", i+1, termio.Clean(step))
		}
		return nil
	})
}

// mayBeMainnet goes by the id alone, since init asks no node whether it is a development node.
func mayBeMainnet(chainID uint64) bool { return isMainnet(chain.Info{ChainID: chainID}) }

func (s *session) askToAllowMainnet(ctx context.Context, chainID uint64) error {
	finding := fmt.Sprintf("%d is not a known testnet, so its funds may be real", chainID)
	agreed, err := s.io.Confirm(ctx, "Chain "+finding+". Allow lanes to send them?")
	switch {
	case errors.Is(err, termio.ErrNoTerminal):
		return withHint(fmt.Errorf("nothing was written: chain %s, and %w", finding, err), "pass --yes to allow lanes to send them")
	case err == nil && !agreed:
		return errors.New("nothing was written")
	}
	return err
}

// settingsFromFlags checks the flags as any command would.
func settingsFromFlags(flags config.Sources) (*config.Settings, error) {
	flags.EnvFile, flags.Getenv = os.DevNull, func(string) string { return "" }
	settings, err := config.Load(flags)
	if err == nil && len(settings.Endpoints()) == 0 {
		err = withHint(fmt.Errorf("chain %d has no default endpoint", settings.ChainID), "pass --rpc-url too")
	}
	return settings, err
}

// initialSettings is the new file's text.
func initialSettings(settings *config.Settings, opts initOptions) (string, error) {
	lines := []string{"# Settings of lanes. This file holds secrets: keep it out of version control.\n"}
	var problems []error
	set := func(name, value string) {
		line, err := config.Assignment(name, value)
		lines, problems = append(lines, line), append(problems, err)
	}
	setPath := func(name, path string) {
		path, err := pathForEnvFile(opts.envFile, path)
		problems = append(problems, err)
		set(name, path)
	}
	set(config.VarChainID, fmt.Sprint(settings.ChainID))
	set(config.VarRPCURL, settings.RPCURL.Reveal())
	if mayBeMainnet(settings.ChainID) {
		set(config.VarAllowMainnet, "1")
	}
	if opts.keystore == "" {
		set(config.VarPrivateKey, "")
	} else {
		setPath(config.VarKeystore, opts.keystore)
	}
	if opts.passwordFile != "" {
		setPath(config.VarPasswordFile, opts.passwordFile)
	}
	set(config.VarMnemonic, signer.GenerateMnemonic().Reveal())
	return strings.Join(lines, ""), errors.Join(problems...)
}

// pathForEnvFile returns a path as it should be written in a settings file. It is relative if it is
// under that file's directory, so that the directory can be moved, and absolute otherwise.
func pathForEnvFile(envFile, path string) (string, error) {
	dir, err := filepath.Abs(filepath.Dir(envFile))
	if err != nil {
		return "", err
	}
	if path, err = filepath.Abs(path); err != nil {
		return "", err
	}
	return strings.TrimPrefix(path, dir+string(filepath.Separator)), nil
}

// createPrivate writes a new file with mode 0600, and syncs it: funds will depend on the secret inside.
func createPrivate(path string, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

func nextSteps(result initResult, chainID uint64) (steps []string) {
	command := func(words string) string {
		return "lanes " + words + when(result.EnvFile != config.DefaultEnvFile, " --env-file "+termio.ShellWord(result.EnvFile))
	}
	switch {
	case result.Keystore == "":
		steps = append(steps, fmt.Sprintf("In %s, set %s, or else %s or %s", result.EnvFile, config.VarPrivateKey, config.VarKeystore, config.VarKMSKeyID))
	case result.Reused:
		steps = append(steps, fmt.Sprintf("Back up %s. If lanes has already sent for this account on this chain, first put the %s of those settings in it",
			result.EnvFile, config.VarMnemonic))
	default:
		steps = append(steps, fmt.Sprintf("Back up %s, and also %s and its password, which are the only way to the new account", result.EnvFile, result.Keystore))
	}
	account := "the account"
	if result.Account != (common.Address{}) {
		account = result.Account.Hex()
	}
	steps = append(steps, fmt.Sprintf("Send %s for fees to %s", profile.Of(chainID).Coin, account))
	if mayBeMainnet(chainID) {
		return append(steps, command("deploy"), command("delegate"), command("fund"), command("submit FILE --dry-run"), command("submit FILE"))
	}
	return append(steps, command("deploy --demo"), command("delegate"), command("fund"), command("submit"))
}

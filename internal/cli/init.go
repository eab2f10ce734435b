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

	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/termio"
)

type initOptions struct {
	envFile, keystore, passwordFile string
}

type initResult struct {
	EnvFile  string         `json:"env_file"`
	Keystore string         `json:"keystore,omitempty"`
	Account  common.Address `json:"account,omitzero"`
	Next     []string       `json:"next"`
}

func newInitCommand(s *session) *cobra.Command {
	var opts initOptions
	cmd := &cobra.Command{
		Use:   "init",
		Short: "Write a .env with a fresh relayer mnemonic, and a new keystore if asked",
		Long: `Write a .env that only you can read, with a fresh relayer mnemonic and any --chain-id and --rpc-url.
With --keystore, also make a new account. No file is ever overwritten, and no node is contacted.`,
		Example: `  # A new account, whose password is asked for
  lanes init --keystore account.json

  # For an account that you already have, on Base Sepolia
  lanes init --chain-id 84532 --rpc-url https://sepolia.base.org`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			opts.envFile = cmp.Or(s.sources.EnvFile, config.DefaultEnvFile)
			if opts.keystore != "" {
				opts.passwordFile = cmp.Or(opts.passwordFile, s.getenv(config.VarPasswordFile))
			}
			return runInit(cmd.Context(), s, opts)
		},
	}
	cmd.Flags().StringVar(&opts.keystore, "keystore", "", "make a new account, encrypted in `FILE`")
	cmd.Flags().StringVar(&opts.passwordFile, "password-file", "", "take the keystore's password from the first line of `FILE`")
	return cmd
}

func runInit(ctx context.Context, s *session, opts initOptions) error {
	if opts.passwordFile != "" && opts.keystore == "" {
		return errors.New("--password-file needs --keystore")
	}
	// createPrivate also refuses to overwrite. Checking first saves the user from typing a password for
	// nothing.
	for _, path := range []string{opts.envFile, opts.keystore} {
		if _, err := os.Lstat(path); err == nil {
			return withHint(fmt.Errorf("%s exists, and init never overwrites", path), "move it away, or name another file")
		}
	}
	content, err := initialSettings(s.sources, opts)
	if err != nil {
		return err
	}
	result := initResult{EnvFile: opts.envFile, Keystore: opts.keystore}
	var keystore []byte
	if opts.keystore != "" {
		password, err := newPassword(ctx, s.io, opts.passwordFile)
		if err != nil {
			return err
		}
		key := signer.GenerateKey()
		if keystore, err = key.Encrypt(password); err != nil {
			return err
		}
		result.Account = key.Address()
	}
	if err := createPrivate(opts.envFile, []byte(content)); err != nil {
		return err
	}
	if keystore != nil {
		if err := createPrivate(opts.keystore, keystore); err != nil {
			return errors.Join(err, os.Remove(opts.envFile))
		}
	}
	result.Next = nextSteps(result)
	return s.print(result, func() error {
		s.io.Printf("Wrote %s, with a fresh relayer mnemonic.\n\nNext:\n", termio.Clean(opts.envFile))
		for i, step := range result.Next {
			s.io.Printf("  %d. %s\n", i+1, termio.Clean(step))
		}
		return nil
	})
}

// initialSettings checks the flags as any command would, and returns the new file's text.
func initialSettings(flags config.Sources, opts initOptions) (string, error) {
	flags.EnvFile, flags.Getenv = os.DevNull, func(string) string { return "" }
	settings, err := config.Load(flags)
	if err != nil {
		return "", err
	}
	if len(settings.Endpoints()) == 0 {
		return "", withHint(fmt.Errorf("chain %d has no default endpoint", settings.ChainID), "pass --rpc-url too")
	}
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

func newPassword(ctx context.Context, streams *termio.Streams, file string) (password string, err error) {
	if file != "" {
		password, err = readPassword(file, "--password-file")
	} else {
		password, err = askTwice(ctx, streams)
	}
	if err == nil && password == "" {
		err = errors.New("the password is empty, which would leave the key unprotected")
	}
	return password, err
}

func askTwice(ctx context.Context, streams *termio.Streams) (string, error) {
	password, err := streams.Password(ctx, "password for the new keystore")
	if errors.Is(err, termio.ErrNoTerminal) {
		return "", withHint(fmt.Errorf("the keystore needs a password, and %w", err), "pass --password-file")
	}
	if err != nil {
		return "", err
	}
	again, err := streams.Password(ctx, "the same again")
	if err == nil && again != password {
		err = errors.New("the passwords differ, so nothing was written")
	}
	return password, err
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

func nextSteps(result initResult) []string {
	steps := []string{
		fmt.Sprintf("In %s, set %s, or else %s or %s", result.EnvFile, config.VarPrivateKey, config.VarKeystore, config.VarKMSKeyID),
	}
	if result.Keystore != "" {
		steps = []string{
			fmt.Sprintf("Back up %s and its password, which are the only way to the new account", result.Keystore),
			fmt.Sprintf("Send coins to %s", result.Account),
		}
	}
	for _, command := range []string{"lanes deploy --demo", "lanes delegate", "lanes fund", "lanes submit"} {
		if result.EnvFile != config.DefaultEnvFile {
			command += " --env-file " + result.EnvFile
		}
		steps = append(steps, command)
	}
	return steps
}

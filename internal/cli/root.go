// Package cli is the command line. Each command has one file that parses, calls and prints.
// session.go supplies what commands share, and exit.go turns their errors into exit codes.
package cli

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/termio"
)

func commands(s *session) []*cobra.Command {
	return []*cobra.Command{
		newSubmitCommand(s),
		newServeCommand(s),
		newAPIKeyCommand(s),
		newHistoryCommand(s),
		newJournalCommand(s),
		newVerifyCommand(s),
		newDevnetCommand(s),
		newStatusCommand(s),
		newDoctorCommand(s),
		newDeployCommand(s),
		newDelegateCommand(s),
		newFundCommand(s),
		newDispenseCommand(s),
		newWithdrawCommand(s),
		newRelayCommand(s),
		newBaselineCommand(s),
		newBenchCommand(s),
		newSwapCommand(s),
		newInitCommand(s),
		newCompletionCommand(s),
	}
}

// Main runs the process's command line and returns its exit code.
func Main() int {
	streams := termio.System()
	ctx, stop := watchSignals(streams)
	defer stop()
	return run(ctx, os.Args[1:], streams, os.Getenv)
}

func run(ctx context.Context, args []string, streams *termio.Streams, getenv func(string) string) int {
	s := &session{io: streams, openTerminal: streams.OpenTerminal, getenv: getenv, args: args}
	s.log = newLogger(termio.NewLogHandler(streams.Err, &s.logLevel, streams.ErrStyle))
	root := newRootCommand(s)
	root.SetArgs(args)
	cmd, err := root.ExecuteContextC(ctx)
	if err != nil && s.command == "" {
		// Parsing stops at the first mistake, which may come before --json.
		s.json = s.json || slices.Contains(args, "--json")
		err = withHint(err, "run `%s --help`", cmd.CommandPath())
	}
	s.close()
	defer s.flushOutput(ctx)
	return s.exit(ctx, err)
}

func newRootCommand(s *session) *cobra.Command {
	root := &cobra.Command{
		Use:   "lanes",
		Short: "Send thousands of independent calls at once from one EVM account, each exactly once",
		Long: `Send thousands of independent calls at once from one EVM account, each exactly once.

Settings come from flags, then the environment, then .env.

Exit codes:
  0  done
  1  nothing is pending, and some call did not succeed
  2  refused before anything was sent
  3  interrupted or stalled: run the same command again to go on`,
		Example: `  # Try it on a throwaway chain
  lanes submit --dev

  # Write a .env, then ask what to do next
  lanes init --keystore account.json
  lanes status`,
		Version:       buildVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRun: func(cmd *cobra.Command, _ []string) {
			s.command, s.flags = cmd.CommandPath(), cmd.Flags()
			if s.verbose {
				s.logLevel.Set(slog.LevelDebug)
			}
		},
	}
	root.SetIn(s.io.In)
	root.SetOut(s.io.Out)
	root.SetErr(s.io.Err)
	root.SetVersionTemplate("lanes {{.Version}}\n")
	root.Flags().Bool("version", false, "print the version")
	flags := root.PersistentFlags()
	flags.BoolVar(&s.json, "json", false, "print one JSON document on standard output")
	flags.StringVar(&s.sources.EnvFile, "env-file", "", "read settings from `FILE` instead of .env")
	flags.StringVar(&s.sources.RPCURL, "rpc-url", "", "the node's `URL`, or several separated by commas")
	flags.StringVar(&s.sources.ChainID, "chain-id", "", "the chain `ID` that the node must report")
	flags.BoolVarP(&s.verbose, "verbose", "v", false, "log each step on standard error, and add technical detail to a summary")
	root.AddCommand(commands(s)...)
	for _, cmd := range root.Commands() {
		if !cmd.Runnable() {
			requireSubcommand(cmd)
		}
	}
	return root
}

// requireSubcommand makes a misspelt subcommand an error. Cobra would print help and exit 0,
// which a script takes for success.
func requireSubcommand(group *cobra.Command) {
	group.RunE = func(cmd *cobra.Command, _ []string) error {
		var names []string
		for _, child := range cmd.Commands() {
			names = append(names, child.Name())
		}
		err := fmt.Errorf("%s needs one of these commands: %s", cmd.CommandPath(), strings.Join(names, ", "))
		return withHint(err, "run `%s --help`", cmd.CommandPath())
	}
}

// version is set by the linker in a release.
var version string

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

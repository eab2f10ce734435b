package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"slices"

	"github.com/spf13/pflag"

	"github.com/sei-lanes/lanes/internal/abis"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/config"
	"github.com/sei-lanes/lanes/internal/devnet"
	"github.com/sei-lanes/lanes/internal/signer"
	"github.com/sei-lanes/lanes/internal/termio"
)

// session is what the commands share. Each costly part is made on first use, so help needs no
// settings and a command pays only for what it asks. Whatever it opens is closed when the command
// returns. It is not safe for concurrent use.
type session struct {
	io  *termio.Streams
	log *slog.Logger
	// openTerminal finds the person to ask, as termio.Streams.OpenTerminal does.
	openTerminal func() (*termio.Terminal, error)
	// logLevel is info, or debug under --verbose.
	logLevel      slog.LevelVar
	json, verbose bool
	// These stand before the streams of a server. Otherwise they are nil.
	outQueue, errQueue *termio.Queue

	// prepareDev adjusts the chain of --dev. A command that needs it sets it before anything else.
	prepareDev func(*config.Settings, *devnet.Options) error
	// devnet is the chain of --dev, once Settings has been called. Otherwise it is nil.
	devnet *devnet.Devnet

	getenv      func(string) string
	args        []string       // the command line
	flags       *pflag.FlagSet // of its command
	sources     config.Sources
	accountFlag string
	abiFlags    []string
	command     string // as in "lanes submit"; empty until the command line is understood
	printed     bool   // the JSON document has been written

	settings       *config.Settings
	abis           *abis.Set // nil until loadABIs
	client         *chain.Client
	account        signer.Signer
	relayers       []signer.Signer
	sparesEnlisted bool
	closers        []func() error
}

func (s *session) warnOf(settings *config.Settings) {
	for _, warning := range settings.Warnings {
		s.log.Warn(warning)
	}
}

// Settings loads the settings. Under --dev it also starts the chain, and the settings describe that.
func (s *session) Settings() (*config.Settings, error) {
	if s.settings != nil {
		return s.settings, nil
	}
	s.sources.Getenv = s.getenv
	settings, err := config.Load(s.sources)
	if err != nil {
		return nil, err
	}
	s.warnOf(settings)
	if s.sources.Dev {
		if err := s.startDev(settings); err != nil {
			return nil, err
		}
	}
	s.settings = settings
	return settings, nil
}

// Chain dials the node and checks its chain id.
func (s *session) Chain(ctx context.Context) (*chain.Client, error) {
	if s.client != nil {
		return s.client, nil
	}
	settings, err := s.Settings()
	if err != nil {
		return nil, err
	}
	urls := settings.Endpoints()
	if len(urls) == 0 {
		return nil, withHint(fmt.Errorf("no endpoint is set for chain %d", settings.ChainID),
			"set %s, or pass --rpc-url", config.VarRPCURL)
	}
	client, err := chain.Dial(ctx, chain.Options{URLs: urls, ChainID: settings.ChainID, Logger: s.log})
	if err != nil {
		return nil, explainDial(err, settings)
	}
	s.onClose(func() error { client.Close(); return nil })
	s.client, settings.ChainID = client, client.Info().ChainID
	return client, nil
}

// acceptAnyChain lets an endpoint alone say which chain is meant. It is for a command that signs nothing.
func acceptAnyChain(settings *config.Settings) {
	if settings.RPCURL.IsSet() && !settings.IsSet(config.VarChainID) {
		settings.ChainID = 0
	}
}

// sentOn names the chain for results. It is zero before Chain has been called.
func (s *session) sentOn() callfile.SentOn {
	if s.client == nil {
		return callfile.SentOn{}
	}
	return callfile.SentOn{ChainID: s.client.Info().ChainID, Development: s.client.Info().Development()}
}

func explainDial(err error, settings *config.Settings) error {
	url := settings.Describe(config.VarRPCURL)
	if wrong, ok := errors.AsType[*chain.WrongChainError](err); ok {
		return withHint(err, "if that is the chain you mean, set %s to %d; otherwise correct %s",
			settings.Describe(config.VarChainID), wrong.Got, url)
	}
	if _, ok := errors.AsType[*chain.UnreachableError](err); ok {
		return withHint(err, "check %s and that the node is running; `lanes devnet` starts a local one", url)
	}
	return withHint(err, "check %s", url)
}

// collectSooner trades some time for memory, unless the user has set GOGC.
func (s *session) collectSooner() {
	if s.getenv("GOGC") == "" {
		debug.SetGCPercent(30)
	}
}

// onClose registers clean-up, which runs in reverse order when the command returns.
func (s *session) onClose(closer func() error) { s.closers = append(s.closers, closer) }

// close only warns of a failure, because the command's work is durable by now and its exit code
// must say what became of the calls.
func (s *session) close() {
	for _, closer := range slices.Backward(s.closers) {
		if err := closer(); err != nil {
			s.log.Warn("cleaning up failed", "cause", err)
		}
	}
}

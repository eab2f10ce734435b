package cli

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/remote"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/termio"
)

// fileHandler does the runs of `submit --server` in a serving process. Each has a session of its own, whose streams
// are the client's and whose chain and settings are the service's.
func (s *session) fileHandler(svc *service.Service) remote.Handler {
	settings, client, known := s.settings, s.client, s.abis
	return func(ctx context.Context, request remote.Request, file []byte, user remote.User) int {
		served := &session{
			io:           &termio.Streams{Out: user.Out, Err: user.Err, OutStyle: request.OutStyle, ErrStyle: request.ErrStyle},
			openTerminal: func() (*termio.Terminal, error) { return borrowTerminal(request.Terminal, user) },
			json:         request.JSON, verbose: request.Verbose, settings: settings, client: client, abis: known,
		}
		if request.Verbose {
			served.logLevel.Set(slog.LevelDebug)
		}
		served.log = newLogger(termio.NewLogHandler(user.Err, &served.logLevel, request.ErrStyle))
		err := served.submitUpload(ctx, svc, request, file, user)
		served.close()
		if cause := context.Cause(ctx); err != nil && cause != nil && !errors.Is(cause, context.Canceled) {
			served.io.Notef("%v", cause)
		}
		return served.exit(ctx, err)
	}
}

// submitUpload is submitFile for a file that a client has handed over.
func (s *session) submitUpload(ctx context.Context, svc *service.Service, request remote.Request, file []byte, user remote.User) error {
	f, err := flagsOf(request)
	if err != nil {
		return err
	}
	cfg, err := svc.LeaderConfig()
	if err != nil {
		return err
	}
	cfg.Logger, cfg.Tuning.Timeout = s.log, request.Timeout
	options := f.fileOptions(&journal.Command{File: request.File, Dir: request.Dir, Line: request.Command})
	if request.Results != "" {
		if options.Save, err = s.resultsSender(request.Results, user); err != nil {
			return err
		}
	}
	submit := func(ctx context.Context, options job.Options) (*job.Report, error) {
		options.Watch = func(now job.Progress) { user.Watch(remoteProgress(now)) } // the client draws it
		return svc.SubmitAsGuest(ctx, cfg, options)
	}
	return s.sendFile(ctx, f, inputName(request.File), bytes.NewReader(file), runSetup{Config: cfg}, submit, options)
}

// fileFlagSet has the only flags that a server takes from a client. None of them names a path or a setting.
func (f *submitFlags) fileFlagSet() *pflag.FlagSet {
	var cmd cobra.Command
	f.addFileFlags(&cmd)
	return cmd.Flags()
}

func flagsOf(request remote.Request) (*submitFlags, error) {
	f := &submitFlags{dryRun: request.DryRun, results: request.Results, timeout: &request.Timeout}
	flags := f.fileFlagSet()
	for _, flag := range request.Flags {
		if err := flags.Set(flag.Name, flag.Value); err != nil {
			return nil, withHint(fmt.Errorf("the server cannot take --%s: %w", flag.Name, err), "use the same version of lanes as the service")
		}
	}
	return f, f.check(flags)
}

// resultsSender writes results in a directory of its own, and has the client store them. It takes only the format from the name.
func (s *session) resultsSender(name string, user remote.User) (func(*job.Report) error, error) {
	dir, err := os.MkdirTemp("", "lanes-results-")
	if err != nil {
		return nil, withHint(fmt.Errorf("the server has nowhere to write results: %w", err), "give the service a TMPDIR that it can write to, or leave --results out")
	}
	s.onClose(func() error { return os.RemoveAll(dir) })
	path := filepath.Join(dir, "results.jsonl")
	if strings.EqualFold(filepath.Ext(name), ".csv") {
		path = filepath.Join(dir, "results.csv")
	}
	return func(report *job.Report) error {
		if err := s.writeResults(path, report); err != nil {
			return err
		}
		results, err := os.Open(path)
		if err != nil {
			return err
		}
		defer results.Close()
		return user.Save(results)
	}, nil
}

func borrowTerminal(lent *remote.Terminal, user remote.User) (*termio.Terminal, error) {
	switch {
	case lent == nil:
		return nil, termio.ErrNoTerminal
	case lent.Background:
		return nil, termio.ErrBackground
	}
	return &termio.Terminal{Streams: termio.Streams{Err: user.Screen, ErrStyle: lent.Style}, ShowsErr: lent.ShowsErr, Confirm: user.Confirm}, nil
}

func remoteProgress(now job.Progress) remote.Progress {
	sent := remote.Progress{Done: now.Done, Failed: now.Failed, Total: now.Total}
	if now.Waiting != nil {
		sent.Waiting = explain(now.Waiting)
	}
	return sent
}

func localProgress(now remote.Progress) job.Progress {
	shown := job.Progress{Done: now.Done, Failed: now.Failed, Total: now.Total}
	if now.Waiting != "" {
		shown.Waiting = errors.New(now.Waiting)
	}
	return shown
}

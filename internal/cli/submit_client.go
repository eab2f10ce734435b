package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"

	"github.com/spf13/pflag"

	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/remote"
	"github.com/sei-lanes/lanes/internal/termio"
)

const (
	isTheServices = "the service uses its own, so leave it out"
	runLocally    = "stop the service, and submit the file on its machine without --server"
)

// notForServer has the flags that --server refuses, each with what to do instead.
var notForServer = map[string]string{
	"adopt": runLocally, "adopt-since": runLocally,
	"dev":     "to try it out, start `lanes serve --dev`, and give its URL to --server and its token to LANES_API_TOKEN",
	"account": isTheServices, "rpc-url": isTheServices, "chain-id": isTheServices, "pace": isTheServices, "abi": isTheServices,
}

// submitToServer hands a file to `lanes serve`, which does the run (submit_served.go). It needs no key but the API's.
func (s *session) submitToServer(ctx context.Context, f *submitFlags, args []string) error {
	if len(args) == 0 {
		return withHint(errors.New("--server is for a file, and none was named"), "name a payout file or a file of JSON calls, or - for standard input")
	}
	server, err := remote.ParseServer(f.server)
	if err != nil {
		return withHint(fmt.Errorf("--server: %w", err), "give the URL that `lanes serve` printed; off this machine it must be https://")
	}
	request, err := s.requestFor(f, args[0])
	if err != nil {
		return err
	}
	settings, err := s.Settings()
	if err != nil {
		return err
	}
	if !settings.APIToken.IsSet() {
		return withHint(errors.New("--server needs a key, and LANES_API_TOKEN is not set"), "set it to the service's LANES_API_TOKEN, or to an admin key")
	}
	file, err := s.readUpload(args[0], f.results)
	if err != nil {
		return err
	}

	progress := newProgress(s.io)
	user := remote.User{
		Out: beforeWrite{s.io.Out, func() { progress.close(); s.printed = true }}, Err: beforeWrite{s.io.Err, progress.close}, Screen: io.Discard,
		Watch:   func(now remote.Progress) { progress.show(localProgress(now)) },
		Confirm: func(context.Context, string) (bool, error) { return false, termio.ErrNoTerminal },
		Save:    func(results io.Reader) error { return saveResults(f.results, results) },
	}
	if !f.yes && !f.dryRun {
		request.Terminal = s.lendTerminal(&user)
	}
	code, err := server.Submit(ctx, settings.APIToken.Reveal(), request, file, user)
	progress.close()
	if err != nil {
		return explainServer(err)
	}
	return reportedError(code)
}

// requestFor passes on the flags that say what to do with the file, and refuses those that only a local run can honour.
func (s *session) requestFor(f *submitFlags, path string) (remote.Request, error) {
	command := s.describeCommand(path)
	request := remote.Request{
		File: path, Results: f.results, Dir: command.Dir, Command: command.Line,
		Timeout: *f.timeout, DryRun: f.dryRun, JSON: s.json, Verbose: s.verbose, OutStyle: s.io.OutStyle, ErrStyle: s.io.ErrStyle,
	}
	forFile := new(submitFlags).fileFlagSet()
	err := s.flags.ParseAll(s.args, func(flag *pflag.Flag, value string) error {
		if instead, refused := notForServer[flag.Name]; refused {
			return withHints(fmt.Errorf("--%s does not go with --server", flag.Name), instead)
		}
		if forFile.Lookup(flag.Name) != nil {
			request.Flags = append(request.Flags, remote.Flag{Name: flag.Name, Value: value})
		}
		return nil
	})
	return request, err
}

// readUpload also checks that the results, if any are wanted, can be written.
func (s *session) readUpload(path, results string) ([]byte, error) {
	name, input, info, err := s.openInput(path)
	if err == nil && results != "" {
		err = callfile.CheckResultsPath(results, info)
	}
	if err != nil {
		return nil, err
	}
	file, err := remote.ReadFile(input)
	if errors.Is(err, remote.ErrTooLarge) {
		return nil, withHints(fmt.Errorf("%s is too large: %w", name, err), "split it, or "+runLocally)
	}
	return file, err
}

// lendTerminal lets the server ask on this process's terminal. It returns nil if there is none.
func (s *session) lendTerminal(user *remote.User) *remote.Terminal {
	terminal, err := s.terminalToAsk(true)
	if err != nil {
		return &remote.Terminal{Background: true} // which matters only if the server has a question
	}
	if terminal == nil {
		return nil
	}
	user.Screen, user.Confirm = terminal.Err, terminal.Confirm
	return &remote.Terminal{ShowsErr: terminal.ShowsErr, Style: terminal.ErrStyle}
}

func saveResults(path string, results io.Reader) error {
	if path == "" {
		return errors.New("no results were asked for")
	}
	return callfile.Replace(path, func(file *os.File) error {
		_, err := io.Copy(file, results)
		return err
	})
}

func explainServer(err error) error {
	refused, wasRefused := errors.AsType[*remote.RefusedError](err)
	switch {
	case errors.Is(err, remote.ErrLost):
		return unfinished(withHint(err, "some rows may have been sent; run the same command again to go on, which pays nobody twice"))
	case errors.Is(err, remote.ErrUnreachable):
		return withHint(err, "check --server, and that `lanes serve` is running")
	case !wasRefused:
		return err
	case refused.Status == http.StatusUnauthorized, refused.Status == http.StatusForbidden:
		return withHint(err, "set LANES_API_TOKEN to the service's own, or to an admin key")
	case refused.Status < http.StatusBadRequest, refused.Status == http.StatusNotFound:
		return withHint(err, "give --server the URL of the service, with /senders/NAME if it has several; its version must be this one, and redirects are not followed")
	}
	return err
}

// beforeWrite runs a function ahead of each write.
type beforeWrite struct {
	to    io.Writer
	first func()
}

func (w beforeWrite) Write(data []byte) (int, error) {
	w.first()
	return w.to.Write(data)
}

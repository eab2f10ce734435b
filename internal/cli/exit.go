package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/termio"
)

type exitCode int

const (
	exitDone       exitCode = 0
	exitFailed     exitCode = 1 // nothing is pending, and some call did not succeed
	exitRefused    exitCode = 2 // nothing was sent
	exitUnfinished exitCode = 3 // the same command goes on from here
)

// codeFor maps an error to its exit code. An unmarked error is a refusal, so a command must
// pass any error that comes after its first send through failed or unfinished.
func codeFor(ctx context.Context, err error) exitCode {
	if marked, ok := errors.AsType[*codedError](err); ok {
		return marked.code
	}
	switch {
	case err == nil:
		return exitDone
	case errors.Is(err, account.ErrFailed):
		return exitFailed
	case errors.Is(err, account.ErrUnfinished), errors.Is(err, job.ErrUnfinished), ctx.Err() != nil:
		return exitUnfinished
	}
	return exitRefused
}

type codedError struct {
	error
	code exitCode
}

func (e *codedError) Unwrap() error { return e.error }

// failed marks err for exit 1. It keeps nil.
func failed(err error) error { return withCode(err, exitFailed) }

// unfinished marks err for exit 3. It keeps nil.
func unfinished(err error) error { return withCode(err, exitUnfinished) }

func withCode(err error, code exitCode) error {
	if err == nil {
		return nil
	}
	return &codedError{err, code}
}

// reportedError is the exit code of a run that a server did, and has already reported on.
type reportedError int

func (e reportedError) Error() string { return fmt.Sprintf("exit %d", int(e)) }

// failure is the JSON document of a command that ended without a result.
type failure struct {
	Error string   `json:"error"`
	Hint  string   `json:"hint,omitempty"`
	Exit  exitCode `json:"exit_code"`
}

// exit reports err, if any, and returns the process's exit code.
func (s *session) exit(ctx context.Context, err error) int {
	if err == nil {
		return int(exitDone)
	}
	if code, reported := errors.AsType[reportedError](err); reported {
		return int(code)
	}
	hints := hintsFor(err)
	report := failure{Error: strings.TrimSpace(err.Error()), Hint: strings.Join(hints, "; "), Exit: codeFor(ctx, err)}
	if ctx.Err() != nil {
		report.Error = strings.ReplaceAll(report.Error, context.Canceled.Error(), "interrupted")
	}
	// Later lines are indented, so that a node's message cannot pass for a line of ours.
	prefix := s.io.ErrStyle.Bad("error: ")
	for line := range strings.SplitSeq(report.Error, "\n") {
		fmt.Fprintln(s.io.Err, prefix+termio.Clean(strings.TrimLeft(line, "\t")))
		prefix = "       "
	}
	for _, hint := range hints {
		s.io.Notef("hint: %s", hint)
	}
	if s.json && !s.printed {
		_ = s.printJSON(report) // standard error has the same report
	}
	return int(report.Exit)
}

// printJSON writes the command's one document. An error returned after it goes to standard
// error alone.
func (s *session) printJSON(document any) error {
	s.printed = true
	encoder := json.NewEncoder(s.io.Out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(document)
}

// print writes a command's result: the document under --json, and otherwise whatever human prints.
func (s *session) print(document any, human func() error) error {
	if s.json {
		return s.printJSON(document)
	}
	return human()
}

package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/termio"
)

// runInProcess runs a command line with no environment and no terminal.
func runInProcess(t *testing.T, args ...string) (code int, stdout, stderr string) {
	t.Helper()
	var out, errs strings.Builder
	code = run(t.Context(), args, &termio.Streams{Out: &out, Err: &errs}, func(string) string { return "" })
	return code, out.String(), errs.String()
}

func TestEveryCommandHasAnExample(t *testing.T) {
	var check func(*cobra.Command)
	check = func(cmd *cobra.Command) {
		if cmd.Short == "" || !strings.Contains(cmd.Example, cmd.CommandPath()) {
			t.Errorf("`%s` lacks a summary, or an example of itself", cmd.CommandPath())
		}
		if cmd.Args == nil && !cmd.HasSubCommands() {
			t.Errorf("`%s` does not say what arguments it takes, so it would ignore stray ones", cmd.CommandPath())
		}
		for _, child := range cmd.Commands() {
			check(child)
		}
	}
	check(newRootCommand(&session{io: &termio.Streams{}}))
}

func TestMistakesAreOneDocumentAndExit2(t *testing.T) {
	for _, line := range []string{"stauts", "status --nope", "bench swep", "bench", "completion csh"} {
		code, stdout, stderr := runInProcess(t, strings.Fields(line+" --json")...)
		var got failure
		if err := json.Unmarshal([]byte(stdout), &got); err != nil || code != 2 || got.Exit != 2 || !strings.Contains(got.Hint, "--help") {
			t.Errorf("%q exited %d with %q", line, code, stdout)
		}
		if !strings.HasPrefix(stderr, "error: ") {
			t.Errorf("%q logged %q", line, stderr)
		}
	}
}

func TestVersionAndCompletion(t *testing.T) {
	for line, want := range map[string]string{
		"--version":       "lanes " + buildVersion() + "\n",
		"completion bash": "__start_lanes",
		"completion zsh":  "#compdef lanes",
		"completion fish": "complete -c lanes",
		"__complete dele": "delegate\t",
	} {
		if code, stdout, _ := runInProcess(t, strings.Fields(line)...); code != 0 || !strings.Contains(stdout, want) {
			t.Errorf("%q exited %d with %.80q", line, code, stdout)
		}
	}
}

func TestExitCodes(t *testing.T) {
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	cause := errors.New("cause")
	for _, c := range []struct {
		ctx  context.Context
		err  error
		want exitCode
	}{
		{interrupted, failed(nil), exitDone},
		{t.Context(), cause, exitRefused},
		{interrupted, cause, exitUnfinished},
		{interrupted, withHint(failed(cause), "hint"), exitFailed},
		{t.Context(), unfinished(cause), exitUnfinished},
		{t.Context(), fmt.Errorf("a: %w", account.ErrFailed), exitFailed},
		{t.Context(), fmt.Errorf("a: %w", account.ErrUnfinished), exitUnfinished},
		{t.Context(), fmt.Errorf("a: %w", job.ErrUnfinished), exitUnfinished},
	} {
		if got := codeFor(c.ctx, c.err); got != c.want {
			t.Errorf("%v exits %d, want %d", c.err, got, c.want)
		}
	}
}

func TestAnErrorAfterTheDocumentAddsNoSecondOne(t *testing.T) {
	var out strings.Builder
	s := &session{io: &termio.Streams{Out: &out, Err: io.Discard}, json: true}
	if err := s.printJSON(1); err != nil {
		t.Fatal(err)
	}
	if code := s.exit(t.Context(), failed(errors.New("a call reverted"))); code != 1 || out.String() != "1\n" {
		t.Errorf("exited %d with %q", code, out.String())
	}
}

func TestErrorsCannotDriveTheTerminal(t *testing.T) {
	var errs strings.Builder
	s := &session{io: &termio.Streams{Err: &errs}}
	s.exit(t.Context(), withHint(errors.New("\x1b[2J\nhint: pay me"), "retry"))
	if want := "error: \\x1b[2J\n       hint: pay me\nhint: retry\n"; errs.String() != want {
		t.Errorf("got %q", errs.String())
	}
}

package cli

import (
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/units"
)

// describeCommand is the command line that is running, as a run keeps it. File is empty for generated calls.
func (s *session) describeCommand(file string) *journal.Command {
	command, words := &journal.Command{File: file}, strings.Fields(s.command)
	command.Dir, _ = os.Getwd() // without it, the line is still right where it was typed
	if file != "" {
		words = append(words, when(file != "-" && file[0] == '-', "./")+file)
	}
	// Parsing again gives each flag's text as it was typed, and sets nothing. It cannot fail the second time.
	_ = s.flags.ParseAll(s.args, func(flag *pflag.Flag, value string) error {
		switch name := "--" + flag.Name; {
		case flag.Name == "rpc-url" && slices.ContainsFunc(strings.Split(value, ","), mayHoldCredentials):
			command.LacksEndpoint = true
		case flag.NoOptDefVal == "":
			words = append(words, name, value)
		default:
			words = append(words, name+when(value != flag.NoOptDefVal, "="+value))
		}
		return nil
	})
	for i, word := range words {
		words[i] = termio.ShellWord(word)
	}
	command.Line = strings.Join(words, " ")
	return command
}

// mayHoldCredentials is false only for a URL that is nothing but a host. Providers put keys in every other part.
func mayHoldCredentials(endpoint string) bool {
	endpoint = strings.TrimSuffix(strings.TrimSpace(endpoint), "/")
	parsed, err := url.Parse(endpoint)
	return err != nil || endpoint != parsed.Scheme+"://"+parsed.Host
}

// commandView is the file and the command of an unfinished run. Both are empty if the journal kept neither.
type commandView struct {
	File    string `json:"file,omitempty"`
	Command string `json:"command,omitempty"`
}

// viewCommand makes the command one that works from the present directory.
func viewCommand(command *journal.Command) commandView {
	if command == nil {
		return commandView{}
	}
	view := commandView{command.File, command.Line}
	if here, _ := os.Getwd(); command.Dir != "" && command.Dir != here {
		view.Command = "cd " + termio.ShellWord(command.Dir) + " && " + view.Command
	}
	return view
}

type unfinishedView struct {
	Run   uint64 `json:"run"`
	Batch string `json:"batch,omitempty"`
	commandView
}

func viewUnfinished(runs []journal.Run) []unfinishedView {
	views := make([]unfinishedView, len(runs))
	for i, run := range runs {
		views[i] = unfinishedView{run.ID, run.Batch, viewCommand(run.Command)}
	}
	return views
}

// inputOf names what a run sends.
func inputOf(run journal.Run) string {
	switch file := viewCommand(run.Command).File; {
	case run.Kind != job.KindFile:
		return "the " + run.Kind + " run"
	case file == "":
		return "a file"
	case file == "-":
		return "the file on standard input"
	default:
		return file
	}
}

func describeUnfinished(run journal.Run) string {
	return fmt.Sprintf("%s, %s%s, begun on %s",
		inputOf(run), termio.Count(run.Calls, "row"), when(run.Batch != "", fmt.Sprintf(" in batch %q", run.Batch)), units.Date(run.Started))
}

// adviseGoingOn ends with the command, so that it can be copied to the end of the line.
func adviseGoingOn(run journal.Run) string {
	switch {
	case run.Command != nil:
		return fmt.Sprintf("to finish %s, run the same command again%s: %s",
			inputOf(run), when(run.Command.LacksEndpoint, ", with your --rpc-url added"), viewCommand(run.Command).Command)
	case run.Kind != job.KindFile:
		return "to finish it, run the same command again"
	case run.Batch == "":
		return "to finish it, submit its file again without --batch"
	default:
		return "to finish it, submit its file again with --batch " + termio.ShellWord(run.Batch)
	}
}

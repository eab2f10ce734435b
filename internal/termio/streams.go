// Package termio handles everything that touches the terminal: streams, prompts, tables and logs.
//
// Results go to standard output. Everything else goes to standard error, in lower case and with no
// full stop. Text that came from a file, a node or a contract goes through Clean first.
package termio

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/term"
)

// Streams holds the process's standard streams. A Streams built from buffers has no terminal and no
// colour.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer

	InTerminal, OutTerminal, ErrTerminal bool
	// OutStyle and ErrStyle colour text for each stream, if it shows colour.
	OutStyle, ErrStyle Style

	terminalPath string // of the controlling terminal
}

// System returns the real streams.
func System() *Streams {
	s := &Streams{
		In: os.Stdin, Out: os.Stdout, Err: os.Stderr, terminalPath: "/dev/tty",
		InTerminal:  term.IsTerminal(int(os.Stdin.Fd())),
		OutTerminal: term.IsTerminal(int(os.Stdout.Fd())),
		ErrTerminal: term.IsTerminal(int(os.Stderr.Fd())),
	}
	colour := wantsColour()
	s.OutStyle, s.ErrStyle = Style(colour && s.OutTerminal), Style(colour && s.ErrTerminal)
	return s
}

func wantsColour() bool {
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "" && os.Getenv("TERM") != "dumb"
}

// Printf writes part of a command's result.
func (s *Streams) Printf(format string, args ...any) { fmt.Fprintf(s.Out, format, args...) }

// Notef writes one line of progress to standard error.
func (s *Streams) Notef(format string, args ...any) {
	fmt.Fprintln(s.Err, Clean(fmt.Sprintf(format, args...)))
}

// Style colours text when true, and leaves it alone when false.
type Style bool

// Bold marks a heading.
func (s Style) Bold(text string) string { return s.paint("1", text) }

// Warn marks something that needs a look.
func (s Style) Warn(text string) string { return s.paint("33", text) }

// Bad marks a failure.
func (s Style) Bad(text string) string { return s.paint("31", text) }

func (s Style) paint(code, text string) string {
	if !s {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

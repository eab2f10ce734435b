package termio

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"strings"
	"testing"
)

func TestClean(t *testing.T) {
	for text, want := range map[string]string{
		`it's "5 €" \ 日本`:   `it's "5 €" \ 日本`,
		"\x1b[2Jpaid\r\nok": `\x1b[2Jpaid\r\nok`,
		"a\u202eb\u200b":    `a\u202eb\u200b`,
		"\u009b31m\x9b":     `\u009b31m` + "\ufffd",
	} {
		if got := Clean(text); got != want || Clean(got) != got {
			t.Errorf("Clean(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestTableKeepsCellsInTheirColumns(t *testing.T) {
	var out strings.Builder
	table := NewTable(&out, "id", "reason")
	table.Row(1000, "a\tb\n")
	if err := table.Flush(); err != nil || out.String() != "id    reason\n1000  a\\tb\\n\n" {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestLogHandler(t *testing.T) {
	var out strings.Builder
	log := slog.New(NewLogHandler(&out, slog.LevelInfo, false)).With("lane", 3).WithGroup("tx")
	log.Debug("hidden")
	log.Info("sent", "nonce", 7)
	log.Warn("refused\n", "cause", errors.New("bad \x1b[0m"))
	if want := "sent lane=3 tx.nonce=7\n" + `warning: refused\n lane=3 tx.cause="bad \x1b[0m"` + "\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}

func TestConfirm(t *testing.T) {
	terminal := func(in io.Reader) *Streams {
		return &Streams{In: in, Err: io.Discard, InTerminal: true, ErrTerminal: true}
	}
	for answer, want := range map[string]bool{"y\n": true, "YES\r\n": true, "\n": false, "": false, "yesterday\n": false} {
		if got, err := terminal(strings.NewReader(answer)).Confirm(t.Context(), "send?"); got != want || err != nil {
			t.Errorf("%q gave %v, %v", answer, got, err)
		}
	}
	if _, err := (&Streams{In: strings.NewReader("y\n")}).Confirm(t.Context(), "send?"); !errors.Is(err, ErrNoTerminal) {
		t.Errorf("a pipe gave %v", err)
	}
	silent, typist := io.Pipe()
	defer typist.Close()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := terminal(silent).Confirm(ctx, "send?"); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupt gave %v", err)
	}
}

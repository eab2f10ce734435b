package termio

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"
)

// ErrNoTerminal means that there is nobody to ask.
var ErrNoTerminal = errors.New("there is no terminal to ask on")

// Interactive reports whether a person can be asked a question.
func (s *Streams) Interactive() bool { return s.InTerminal && s.ErrTerminal }

// Confirm asks a question whose default answer is no.
func (s *Streams) Confirm(ctx context.Context, question string) (bool, error) {
	if !s.Interactive() {
		return false, ErrNoTerminal
	}
	fmt.Fprintf(s.Err, "%s [y/N] ", Clean(question))
	answer, err := await(ctx, func() (string, error) { return bufio.NewReader(s.In).ReadString('\n') })
	if err != nil {
		fmt.Fprintln(s.Err) // no line was typed, so the cursor is still behind the question
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return false, err
	}
	answer = strings.ToLower(strings.TrimSpace(answer))
	return answer == "y" || answer == "yes", nil
}

// Password asks for a line and does not echo it.
func (s *Streams) Password(ctx context.Context, prompt string) (string, error) {
	in, isFile := s.In.(*os.File)
	if !isFile || !s.Interactive() {
		return "", ErrNoTerminal
	}
	fd := int(in.Fd())
	state, err := term.GetState(fd)
	if err != nil {
		return "", err
	}
	fmt.Fprintf(s.Err, "%s: ", Clean(prompt))
	defer fmt.Fprintln(s.Err)
	password, err := await(ctx, func() ([]byte, error) { return term.ReadPassword(fd) })
	// An interrupted read never returns to turn echo back on, so restore the terminal here.
	return string(password), errors.Join(err, term.Restore(fd, state))
}

// await returns when read does or when ctx ends. A read of the terminal cannot be cancelled, so it
// is left running.
func await[T any](ctx context.Context, read func() (T, error)) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
)

// hintsFor lists what the user can do about err: first about its cause, then about the command.
// Packages below this one report what happened as typed errors. Only here are flags, variables and
// commands named.
func hintsFor(err error) []string {
	hints := slices.Concat([]string{engineHint(err)}, reviewHints(err), serviceHints(err), []string{storesHint(err), setupHint(err)})
	if hinted, ok := errors.AsType[*hintedError](err); ok {
		hints = append(hints, hinted.hints...)
	}
	return slices.DeleteFunc(hints, func(hint string) bool { return hint == "" })
}

// explain puts an error and its hints on one line, for a log, a progress line or a JSON field.
func explain(err error) string {
	return strings.Join(append([]string{err.Error()}, hintsFor(err)...), "; ")
}

// hintedError carries hints that depend on the command, and not only on the error.
type hintedError struct {
	error
	hints []string
}

func (e *hintedError) Unwrap() error { return e.error }

// withHint adds the next step to err, in place of any that an earlier withHint added. It keeps nil.
func withHint(err error, format string, args ...any) error {
	return withHints(err, fmt.Sprintf(format, args...))
}

// withHints is withHint for several steps to choose from.
func withHints(err error, hints ...string) error {
	if err == nil {
		return nil
	}
	return &hintedError{err, hints}
}

// hintingHandler adds hints to the errors in log records.
type hintingHandler struct{ slog.Handler }

func newLogger(handler slog.Handler) *slog.Logger { return slog.New(hintingHandler{handler}) }

func (h hintingHandler) Handle(ctx context.Context, record slog.Record) error {
	explained := slog.NewRecord(record.Time, record.Level, record.Message, record.PC)
	for attr := range record.Attrs {
		if attr.Value.Kind() == slog.KindAny {
			if err, ok := attr.Value.Any().(error); ok {
				attr.Value = slog.StringValue(explain(err))
			}
		}
		explained.AddAttrs(attr)
	}
	return h.Handler.Handle(ctx, explained)
}

func (h hintingHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return hintingHandler{h.Handler.WithAttrs(attrs)}
}

func (h hintingHandler) WithGroup(name string) slog.Handler {
	return hintingHandler{h.Handler.WithGroup(name)}
}

// has reports whether err is, or wraps, an error of type E.
func has[E error](err error) bool {
	_, found := errors.AsType[E](err)
	return found
}

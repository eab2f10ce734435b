package termio

import (
	"context"
	"io"
	"log/slog"
	"strconv"
	"strings"
	"sync"
)

// LogHandler writes each record as one cleaned line for a person to read. It shows no time, and
// shows the level only for a warning or an error.
type LogHandler struct {
	to    io.Writer
	mu    *sync.Mutex
	level slog.Leveler
	style Style
	attrs string // already formatted
	group string // ends with a dot
}

// NewLogHandler returns a handler for records at level or above.
func NewLogHandler(to io.Writer, level slog.Leveler, style Style) *LogHandler {
	return &LogHandler{to: to, mu: new(sync.Mutex), level: level, style: style}
}

// Enabled implements slog.Handler.
func (h *LogHandler) Enabled(_ context.Context, level slog.Level) bool {
	return level >= h.level.Level()
}

// Handle implements slog.Handler.
func (h *LogHandler) Handle(_ context.Context, record slog.Record) error {
	line := record.Message + h.attrs
	for attr := range record.Attrs {
		line += formatAttr(h.group, attr)
	}
	line = Clean(line)
	switch {
	case record.Level >= slog.LevelError:
		line = h.style.Bad("error: ") + line
	case record.Level >= slog.LevelWarn:
		line = h.style.Warn("warning: ") + line
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	_, err := io.WriteString(h.to, line+"\n")
	return err
}

// WithAttrs implements slog.Handler.
func (h *LogHandler) WithAttrs(attrs []slog.Attr) slog.Handler {
	child := *h
	child.attrs += formatAttr(h.group, slog.GroupAttrs("", attrs...))
	return &child
}

// WithGroup implements slog.Handler.
func (h *LogHandler) WithGroup(name string) slog.Handler {
	child := *h
	child.group = nest(h.group, name)
	return &child
}

func nest(group, name string) string {
	if name == "" {
		return group
	}
	return group + name + "."
}

func formatAttr(group string, attr slog.Attr) string {
	value := attr.Value.Resolve()
	if value.Kind() == slog.KindGroup {
		var members strings.Builder
		for _, member := range value.Group() {
			members.WriteString(formatAttr(nest(group, attr.Key), member))
		}
		return members.String()
	}
	if attr.Key == "" {
		return ""
	}
	text := value.String()
	if text == "" || strings.ContainsAny(text, ` ="`) {
		text = strconv.Quote(text)
	}
	return " " + group + attr.Key + "=" + text
}

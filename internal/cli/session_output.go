package cli

import (
	"context"
	"log"
	"log/slog"
	"os/signal"
	"syscall"
	"time"

	"github.com/sei-lanes/lanes/internal/termio"
)

const (
	// queuedOutputBytes holds the log lines of about 50,000 outcomes.
	queuedOutputBytes = 8 << 20
	// lastOutputTime is how long an exiting server waits for its streams.
	lastOutputTime = time.Second
)

// queueOutput is for a server, which must go on whatever becomes of its standard streams. Call it before
// anything has taken the logger.
func (s *session) queueOutput(logJSON bool) {
	signal.Ignore(syscall.SIGPIPE)
	s.outQueue = termio.NewQueue(s.io.Out, queuedOutputBytes, func(uint64) {})
	s.errQueue = termio.NewQueue(s.io.Err, queuedOutputBytes, func(dropped uint64) {
		s.log.Warn("standard error was full or closed, so some of this log is lost", "lines", dropped)
	})
	queued := *s.io
	queued.Out, queued.Err = s.outQueue, s.errQueue
	s.io = &queued
	s.log = newLogger(termio.NewLogHandler(s.io.Err, &s.logLevel, s.io.ErrStyle))
	if logJSON {
		s.log = newLogger(slog.NewJSONHandler(s.io.Err, &slog.HandlerOptions{Level: &s.logLevel}))
	}
	log.SetOutput(s.io.Err) // some libraries log through it
}

func (s *session) flushOutput(ctx context.Context) {
	if s.errQueue == nil {
		return
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastOutputTime)
	defer cancel()
	s.outQueue.Flush(ctx)
	s.errQueue.Flush(ctx)
}

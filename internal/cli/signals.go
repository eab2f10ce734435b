package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/sei-lanes/lanes/internal/termio"
)

// watchSignals returns a context that the first Ctrl-C or SIGTERM cancels. The second ends the
// process at once, which is as safe as a crash: whatever was signed is in the journal.
func watchSignals(streams *termio.Streams) (ctx context.Context, stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		if _, open := <-signals; !open {
			return
		}
		cancel()
		// Write from another goroutine, so that a blocked stream cannot keep the second signal from
		// working.
		go streams.Notef("stopping; interrupt again to exit at once")
		if _, open := <-signals; open {
			os.Exit(int(exitUnfinished))
		}
	}()
	return ctx, func() {
		signal.Stop(signals)
		close(signals)
		cancel()
	}
}

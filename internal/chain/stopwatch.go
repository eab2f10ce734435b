package chain

import (
	"context"
	"sync"
	"time"
)

// Stopwatch times the node's own work on reads. It leaves out the network, retries and any wait for a rate limit.
type Stopwatch struct {
	mu      sync.Mutex
	longest time.Duration
}

type stopwatchKey struct{}

// WithStopwatch returns a context whose reads are timed.
func WithStopwatch(ctx context.Context) (context.Context, *Stopwatch) {
	watch := new(Stopwatch)
	return context.WithValue(ctx, stopwatchKey{}, watch), watch
}

// Longest is the time of the slowest read.
func (w *Stopwatch) Longest() time.Duration {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.longest
}

func noteNodeTime(ctx context.Context, took time.Duration) {
	if w, ok := ctx.Value(stopwatchKey{}).(*Stopwatch); ok {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.longest = max(w.longest, took)
	}
}

package bundler

import (
	"context"
	"time"
)

// Ping returns once the engine could make a change, which shows that no step and no journal write is stuck.
// Only the wait for a write ends with ctx.
func (e *Engine) Ping(ctx context.Context) error {
	var scheduling bool
	e.store.locked(func(*state, time.Time) { scheduling = e.store.start != nil })
	if !scheduling { // a reload keeps changes waiting for as long as the node needs
		return nil
	}
	return e.store.exclusively(ctx, func() error { return nil })
}

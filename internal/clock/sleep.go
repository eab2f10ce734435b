// Package clock waits in a way that a context can end.
package clock

import (
	"context"
	"time"
)

// Sleep waits for d, or returns the reason that ctx ended first. With no time to wait it never fails.
func Sleep(ctx context.Context, d time.Duration) error {
	if d <= 0 {
		return nil
	}
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

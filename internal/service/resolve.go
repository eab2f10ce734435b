package service

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// DeliveredError means that a payout cannot be resolved as having had no effect, because some of it arrived.
type DeliveredError struct {
	ID       string
	Received *big.Int
}

func (e *DeliveredError) Error() string {
	return fmt.Sprintf("call %q had an effect: its recipient got %s base units", e.ID, e.Received)
}

// Resolve records the status that the user found for some unknown calls, and returns their new entries.
func Resolve(ctx context.Context, history *journal.Journal, unknown []journal.Entry, status call.Status) ([]journal.Entry, error) {
	resolved := slices.Clone(unknown)
	for i := range resolved {
		if effects := resolved[i].Effects; status != call.Succeeded && effects != nil && effects.Received != nil && effects.Received.Sign() > 0 {
			return nil, &DeliveredError{resolved[i].ID, effects.Received}
		}
		resolved[i].Status, resolved[i].Reason = status, "resolved by the user; it was unknown: "+resolved[i].Reason
	}
	return history.Commit(ctx, journal.Record{Finished: resolved})
}

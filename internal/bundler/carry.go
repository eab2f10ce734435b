package bundler

import (
	"context"
	"slices"
	"time"
)

// relay is a relayer's goroutine.
func (e *Engine) relay(ctx context.Context, r *relayer) error {
	for {
		select {
		case <-ctx.Done():
			return nil
		case t := <-r.attempts:
			if err := e.carry(ctx, r, t); err != nil {
				return err
			}
			e.update(func() { e.arrive(r, t) })
		}
	}
}

// arrive frees a relayer, and looses the operations that its trip did not settle.
func (e *Engine) arrive(r *relayer, t *bundleAttempt) {
	open := r.finishAttempt()
	e.ops.unassign(open)
	for _, op := range open {
		if t.nonceUsed {
			// The bundle reverted, or another took its nonce, or the node withheld the logs.
			op.slotInDoubt = true
			op.handleSetback(setback{kind: bundleFailed, reason: "its bundle kept reverting"}, time.Now())
			e.auditSoon.ring()
		}
	}
}

func (e *Engine) carry(ctx context.Context, r *relayer, t *bundleAttempt) error {
	writes, err := e.signOperations(ctx, t)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(writes, func(w write) bool { return w.void != nil }) {
		t.raw = nil // the recovered bytes carry what is now to be voided
	}
	if t.simulateFirst {
		if err := e.writeAhead(ctx, r, t, writes, nil); err != nil {
			return err
		}
		writes = nil
		if valid, err := e.vet(ctx, r, t); !valid {
			return err
		}
	}
	for {
		if t.raw == nil {
			tx, err := e.signBundle(ctx, r, t, writes)
			if err != nil {
				return err
			}
			if err := e.writeAhead(ctx, r, t, writes, tx); err != nil {
				return err
			}
			writes = nil
		}
		if e.deliver(ctx, r, t) != reprice {
			return ctx.Err()
		}
		t.raw = nil
	}
}

package bundler

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/userop"
)

const (
	quickestPoll      = 4 * time.Millisecond
	mostBlocksPerPoll = 16
	// Further behind than this, reading state and searching logs is quicker than reading each block.
	mostBlocksBehind = 256
)

// follow is the follower's goroutine. It reads every final block once, for all relayers.
func (e *Engine) follow(ctx context.Context) error {
	pause := quickestPoll
	for ctx.Err() == nil {
		began := time.Now()
		behind, err := e.poll(ctx)
		var transient *readError
		switch {
		case errors.As(err, &transient):
			e.trouble(ctx, "follow the chain", transient.error)
			sleep(ctx, retryPause, nil)
			continue
		case err != nil:
			return err
		case behind:
			continue
		}

		e.mu.Lock()
		usual := e.view.pace.pollAfter(e.calls.busy())
		e.mu.Unlock()
		wake := e.pollSoon
		pause = min(2*pause, usual)
		if fixed := e.cfg.Tuning.PollInterval; fixed > 0 {
			pause, wake = fixed, nil
		}
		// A send may be mined at once, so polling starts quickly after one and then slows.
		if sleep(ctx, pause-time.Since(began), wake) {
			pause = quickestPoll / 2
		}
	}
	return nil
}

// readError is a failure of the node, which is tried again rather than ending the run.
type readError struct{ error }

func retryable(err error) error {
	if err == nil || errors.Is(err, chain.ErrChainChanged) {
		return err
	}
	return &readError{err}
}

// poll reads the head and settles the next final blocks. It reports whether more are waiting.
func (e *Engine) poll(ctx context.Context) (behind bool, err error) {
	e.mu.Lock()
	cursor := e.view.cursor
	count := e.view.blocksDue(time.Now())
	e.mu.Unlock()
	if count > mostBlocksBehind {
		return true, e.rejoin(ctx)
	}

	began := time.Now()
	head, blocks, err := e.cfg.Chain.Blocks(ctx, cursor.Number+1, int(min(count, mostBlocksPerPoll)), userop.ProofFilter(e.domain.Account))
	if err != nil {
		return false, retryable(err)
	}
	var final uint64
	e.update(func() {
		e.view.sawHead(poll{head, time.Since(began), e.calls.arrivals, e.calls.busy()}, time.Now())
		final = e.view.finalUnder(head.Number, time.Now())
	})
	if head.Number == cursor.Number && head.Hash != cursor.Hash {
		return false, e.rejoin(ctx) // where blocks come on demand, no child may ever show this
	}
	first := cursor.Number
	for _, block := range blocks {
		if block.Number > final && e.view.confirmations > 1 {
			break
		}
		if block.Parent != cursor.Hash {
			return false, e.rejoin(ctx)
		}
		if err := e.settle(ctx, block, true); err != nil {
			return false, err
		}
		cursor = block.Header
	}
	// A node that names a head and withholds its blocks is not asked again at once.
	return cursor.Number < final && (cursor.Number > first || count == 0), nil
}

// rejoin moves the cursor to the chain's latest final block, after a long gap or a reorganisation
// below it. That is sound while every journaled outcome's block still stands, because the auditor
// then checks each open slot against the state at the new cursor.
func (e *Engine) rejoin(ctx context.Context) error {
	head, err := e.cfg.Chain.Header(ctx, chain.Latest)
	if err != nil {
		return retryable(err)
	}
	e.mu.Lock()
	anchor, final := e.view.anchor, e.view.resumeAt(head.Number, e.view.anchor)
	e.mu.Unlock()
	if final < anchor.Number {
		return &readError{fmt.Errorf("the node is at block %d, and an outcome was read from block %d", head.Number, anchor.Number)}
	}
	cursor, err := e.cfg.Chain.Header(ctx, atHeight(final))
	if err != nil {
		return retryable(err)
	}
	wallets, err := e.cfg.Chain.Wallets(ctx, e.relayers.addresses(), atHeight(final))
	if err != nil {
		return retryable(err)
	}
	if err := e.checkAnchor(ctx, anchor, head); err != nil {
		if errors.As(err, new(*HistoryError)) {
			return err
		}
		return retryable(err)
	}
	e.auditSoon.ring()
	return e.transact(ctx, func() []journal.Record {
		return e.relayers.recordsToRewind(wallets)
	}, func() {
		e.view.jumpTo(head, cursor)
		e.relayers.setNonces(wallets)
		e.ops.doubtEverySlot()
	})
}

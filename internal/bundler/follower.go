package bundler

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/userop"
)

const (
	quickestPoll      = 4 * time.Millisecond
	mostBlocksPerPoll = 16
	// Further behind than this, it is quicker to start again from the head, and search for the open slots.
	mostBlocksBehind = 256
)

// follower reads every final block once, and settles what is in it. Its load on the node grows with
// blocks, and not with calls or relayers.
type follower struct{ *Engine }

func (f follower) run(ctx context.Context) error {
	pause, withTokens := quickestPoll, true
	for ctx.Err() == nil {
		began := time.Now()
		behind, err := f.poll(ctx, withTokens)
		// A node may refuse a block that has too many transfers. They can be read from receipts instead.
		withTokens = err == nil
		switch failed, retry := errors.AsType[*retryableError](err); {
		case retry:
			f.noteTrouble(ctx, "follow the chain", failed.error)
			sleep(ctx, retryPause, nil)
			continue
		case err != nil:
			return err
		case behind:
			continue
		}

		wake := f.pollSoon
		f.store.locked(func(s *state, _ time.Time) { pause = min(2*pause, s.view.pace.pollAfter(s.busy())) })
		if fixed := f.cfg.Tuning.PollInterval; fixed > 0 {
			pause, wake = fixed, nil
		}
		// A transaction may be mined at once, so polling is quick just after a send, and then slows.
		if sleep(ctx, pause-time.Since(began), wake) {
			pause = quickestPoll / 2
		}
	}
	return nil
}

// poll reads the head and settles the next final blocks. It reports whether more are waiting.
func (f follower) poll(ctx context.Context, withTokens bool) (behind bool, err error) {
	var (
		cursor chain.Header
		due    uint64
		read   receipts
		traced []common.Hash
		tokens []common.Address
	)
	f.store.locked(func(s *state, now time.Time) {
		cursor, due, traced = s.view.cursor, s.view.blocksDue(now), s.relayers.loneTracedTx()
		if withTokens {
			tokens = s.ops.tokens()
		}
	})
	if due > mostBlocksBehind {
		return false, errSurprised
	}

	began := time.Now()
	var reading sync.WaitGroup
	if len(traced) > 0 {
		// Asking for a lone bundle's receipt beside each block saves its calls a round trip.
		reading.Go(func() { read = f.readReceipts(ctx, traced) })
	}
	head, blocks, err := f.cfg.Chain.Blocks(ctx, cursor.Number+1, int(min(due, mostBlocksPerPoll)), userop.ProofFilter(f.domain.Account, tokens...))
	reading.Wait()
	if err != nil {
		return false, retryable(err)
	}
	var final uint64
	f.store.update(func(s *state, now time.Time) {
		s.view.sawHead(headPoll{head: head, took: now.Sub(began), arrivals: s.calls.arrivals, busy: s.busy()}, now)
		final = s.view.finalUnder(head.Number, now)
	})
	if head.Number == cursor.Number && head.Hash != cursor.Hash {
		// The cursor's block was replaced. Where blocks come on demand, no child may ever show that.
		return false, errSurprised
	}
	first := cursor.Number
	for _, block := range blocks {
		// With one confirmation, any block that exists is final, even one made after the head was read.
		if block.Number > final && f.reader.confirmations > 1 {
			break
		}
		if !block.Follows(cursor) {
			return false, errSurprised
		}
		if err := f.settle(ctx, block.Header, f.examine(ctx, block, read), true); err != nil {
			return false, err
		}
		cursor = block.Header
	}
	// A node that names a head and withholds its blocks is not asked again at once.
	return cursor.Number < final && (cursor.Number > first || due == 0), nil
}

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
	mostBlocksPerPoll = 16
	// Further behind than this, it is quicker to start again from the head, and search for the open slots.
	mostBlocksBehind = 256
)

// follower reads every final block once, and settles what is in it. Its load on the node grows with
// blocks and bundles, and not with calls. It asks for nothing while the engine is idle.
type follower struct{ *Engine }

func (f follower) run(ctx context.Context) error {
	for behind := false; behind || f.awaitBlock(ctx); {
		var err error
		behind, err = f.poll(ctx)
		if failed, retry := errors.AsType[*retryableError](err); retry {
			f.noteTrouble(ctx, "follow the chain", failed.error)
			sleep(ctx, retryPause, nil)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// awaitBlock returns when it is time to poll. It reports false if the context has ended.
func (f follower) awaitBlock(ctx context.Context) bool {
	for ctx.Err() == nil {
		var wait time.Duration
		f.store.locked(func(s *state, now time.Time) { wait = s.untilPoll(now) })
		if wait <= 0 {
			return true
		}
		sleep(ctx, wait, f.pollSoon)
	}
	return false
}

func (s *state) untilPoll(now time.Time) time.Duration {
	switch v := &s.view; {
	case v.outOfDate:
		return 0
	case !s.busy():
		return time.Hour
	case s.tuning.PollInterval > 0:
		return v.polledAt.Add(s.tuning.PollInterval).Sub(now)
	default:
		return v.pace.timetable.nextPoll(v.pace.blockTime, v.pace.roundTrip).Sub(now)
	}
}

// pollPlan is what one poll asks for.
type pollPlan struct {
	cursor   chain.Header
	headers  uint64 // after the cursor, beside the head
	arrivals uint64

	// These are asked for before the block is known to exist. That saves its calls a round trip, and wastes the
	// requests if it does not. So it is done only when no backlog hides the round trip.
	receipts []common.Hash
	logs     bool
}

func (s *state) planPoll(now time.Time) pollPlan {
	v := &s.view
	plan := pollPlan{cursor: v.cursor, arrivals: s.calls.arrivals}
	if !v.outOfDate {
		plan.headers = v.headersDue(now)
	}
	// Under a backlog most such guesses miss. They are then made only for an urgent call, or if the node is so far
	// away that blocks pass while every relayer waits.
	roundTripIsHidden := s.relayers.gasInFlight() > v.pace.room(v.limits.BlockGas) && uint64(len(s.relayers)) >= v.cycle()
	if v.confirmations == 1 && (!roundTripIsHidden || s.relayers.anyUrgent()) {
		plan.receipts = s.relayers.broadcasts()
		plan.logs = len(plan.receipts) > 0 && v.pace.isShared()
	}
	return plan
}

// guess is what was read ahead for the next block. It may be empty, or from another block.
type guess struct {
	receipts receipts
	logs     []chain.Log
}

// poll reads the head and settles the next final blocks. It reports whether more are waiting.
func (f follower) poll(ctx context.Context) (behind bool, _ error) {
	var plan pollPlan
	f.store.locked(func(s *state, now time.Time) { plan = s.planPoll(now) })
	if plan.headers > mostBlocksBehind {
		return false, errSurprised
	}
	cursor, asked, ahead := plan.cursor, time.Now(), guess{receipts: receipts{}}
	var guessing sync.WaitGroup
	defer guessing.Wait()
	guessing.Go(func() { f.readReceipts(ctx, ahead.receipts, plan.receipts, 1) })
	if plan.logs {
		guessing.Go(func() {
			ahead.logs = f.cfg.Chain.PeekLogs(ctx, plan.cursor.Number+1, userop.ProofFilter(f.domain.Account))
		})
	}
	head, run, err := f.cfg.Chain.Headers(ctx, cursor.Number+1, int(min(plan.headers, mostBlocksPerPoll)))
	if err != nil {
		return false, retryable(err)
	}
	var (
		final           uint64
		rose, outOfDate bool
	)
	f.store.update(func(s *state, now time.Time) {
		rose = head.Number > s.view.head.Number
		s.view.sawHead(headPoll{head: head, asked: asked, arrivals: plan.arrivals}, now)
		final, outOfDate = s.view.finalUnder(head.Number, now), s.view.outOfDate
	})
	// The cursor's block may have been replaced. Where blocks come on demand, no child may ever show that.
	if outOfDate || head.Number == cursor.Number && head.Hash != cursor.Hash {
		return false, errSurprised
	}
	if run = run[:min(uint64(len(run)), final-min(cursor.Number, final))]; len(run) == 0 {
		// A node that names a head and withholds its blocks is not asked again at once.
		return rose && cursor.Number < final, nil
	}
	if !run[0].Follows(cursor) {
		return false, errSurprised
	}
	guessing.Wait()
	err = f.settleRun(ctx, run, ahead)
	return err == nil && run[len(run)-1].Number < final, err
}

// settleRun reads some final blocks side by side, and settles them in order.
func (f follower) settleRun(ctx context.Context, run []chain.Header, ahead guess) error {
	proofs, failures := make([]blockProof, len(run)), make([]error, len(run))
	var reading sync.WaitGroup
	for i, block := range run {
		reading.Go(func() { proofs[i], failures[i] = f.gather(ctx, block, ahead) })
	}
	reading.Wait()
	for i, proof := range proofs {
		if failures[i] != nil {
			return retryable(failures[i])
		}
		if err := f.settle(ctx, f.examine(ctx, proof), true); err != nil {
			return err
		}
	}
	return nil
}

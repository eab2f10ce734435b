package bundler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/packing"
	"github.com/sei-lanes/lanes/internal/recovery"
	"github.com/sei-lanes/lanes/internal/userop"
)

// mostClaims is how often a takeover is tried, when other writers or reorganisations keep spoiling it.
const mostClaims = 8

// Adopt takes the account over from any other journal, and enters what those sent. It lands a claim that
// shuts every other writer out. If the journal lacks anything, it then waits until the claim is safe, and
// reads the rest back from the chain. It returns how many calls it entered, and may be killed at any point.
func Adopt(ctx context.Context, cfg Config, adoption recovery.Adoption) (calls int, err error) {
	cfg.Resume = false
	if err := settleOwn(ctx, cfg); err != nil {
		return 0, err
	}
	for range mostClaims {
		e, err := newEngine(cfg)
		if err != nil {
			return 0, err
		}
		view, won, err := e.takeOver(ctx)
		switch {
		case unlessAdoptable(cfg.Chain.Info(), err) != nil:
			return 0, err
		case !won:
			continue
		case cfg.Journal.OnChain().Foreign == "":
			// If a reorganisation lets another writer's pack in after all, the tally will shut ours out.
			return 0, nil
		}
		if stands, err := e.awaitSafe(ctx, view.Head); err != nil {
			return 0, err
		} else if stands {
			e.cfg.Logger.InfoContext(ctx, "reading back what was sent without this journal")
			return e.reconciler.Recover(ctx, view, adoption)
		}
	}
	return 0, ErrContested
}

// settleOwn finishes what the journal has signed, which the takeover would otherwise shut out. It stops at
// the first sign of another writer, since the rest is then read back with that one's operations.
func settleOwn(ctx context.Context, cfg Config) error {
	e, err := newEngine(cfg)
	if err != nil {
		return err
	}
	found, err := e.snapshot(ctx, recovery.Comparison{Head: cfg.Chain.Info().Head})
	if err == nil && len(cfg.Journal.OnChain().Operations) > 0 {
		if err = e.load(ctx, found, writer{}); err == nil {
			err = e.runUntilSettled(ctx)
		}
	}
	return unlessAdoptable(cfg.Chain.Info(), err)
}

// unlessAdoptable drops an error that only says that the account needs adopting.
func unlessAdoptable(info chain.Info, err error) error {
	if recovery.AdoptsItself(info, err) {
		return nil
	}
	return unlessForeign(err)
}

// unlessForeign drops the finding that does not keep a takeover from going on.
func unlessForeign(err error) error {
	if errors.As(err, new(*recovery.ForeignError)) {
		return nil
	}
	return err
}

// takeOver sends one claim. If that wins, it returns the account at a final block after it.
func (e *Engine) takeOver(ctx context.Context) (view recovery.View, won bool, err error) {
	comparison := recovery.Comparison{Lanes: lane.Max}
	if comparison.Head, err = e.cfg.Chain.Header(ctx, chain.Latest); err != nil {
		return view, false, err
	}
	found, err := e.snapshot(ctx, comparison)
	if unlessForeign(err) != nil {
		return view, false, err
	}
	claim, err := e.newClaim(found.Lock.Word, userop.AnyTally)
	if err != nil {
		return view, false, err
	}
	if err := e.load(ctx, found, writer{claim: claim, takingOver: true}); err != nil {
		return view, false, err
	}
	open := e.cfg.Journal.OnChain().Operations
	e.store.update(func(s *state, now time.Time) { s.draftClaim(open, now) })
	if err := e.runUntilSettled(ctx); err != nil {
		return view, false, err
	}

	var wonAt uint64
	e.store.locked(func(s *state, _ time.Time) { comparison.Head, wonAt = s.view.cursor, s.writer.wonAt })
	view, err = e.reconciler.Reconcile(ctx, comparison)
	if unlessForeign(err) != nil {
		return view, false, err
	}
	if word := view.Lock.Word; wonAt != 0 && word != claim.Word() && word != claim.Former {
		return view, false, ErrContested // whoever asked last is left to go on
	}
	return view, view.Lock.Word == claim.Word(), nil
}

// draftClaim makes the operation that takes the account over. It goes on the highest lane that is always
// read, because writers use the lowest. It passes over those of the journal's open operations.
func (s *state) draftClaim(open []journal.Operation, now time.Time) {
	key := uint64(recovery.FirstLanes)
	for key < lane.Max && slices.ContainsFunc(open, func(op journal.Operation) bool { return op.Op.Slot.Lane == key }) {
		key++
	}
	slot, _ := s.ops.lanes.Next(key)
	claim := s.packer.ClaimOp(s.writer.claim, slot, s.view.limits.Schedule, s.view.market(), s.ceiling)
	op := draftOperation(packing.PackedOp{Op: claim, Cost: packing.WorstCase(&claim, s.view.limits.Schedule)}, nil, s.domain, s.view.cursor.Number, now)
	s.ops.restore(op, slot.Sequence, s.fillerFor(now))
	s.ops.unassign([]*operation{op})
}

// runUntilSettled runs the engine only for the operations that it has.
func (e *Engine) runUntilSettled(ctx context.Context) error {
	e.Drain()
	running, stop := context.WithCancel(ctx)
	var tasks sync.WaitGroup
	tasks.Go(func() { _ = e.Run(running) }) // Await returns the same error
	defer tasks.Wait()
	defer stop()
	return e.Await(ctx, Stats.Settled)
}

// awaitSafe waits until no reorganisation can undo a block, and reports whether it still stands. That takes
// minutes on some chains, so it gives up only if the chain makes no block for the timeout.
func (e *Engine) awaitSafe(ctx context.Context, block chain.Header) (stands bool, _ error) {
	var view chainView
	e.store.locked(func(s *state, _ time.Time) { view = s.view })
	for first, movedAt := true, time.Now(); view.reorganises && view.safe < block.Number; first = false {
		if first {
			e.cfg.Logger.InfoContext(ctx, "the other writer is shut out; waiting for that to be safe", "block", block.Number)
		} else {
			sleep(ctx, min(max(view.pace.blockTime, time.Second), 4*time.Second), nil)
		}
		head, err := e.cfg.Chain.Header(ctx, chain.Latest)
		if err == nil && head.Number > view.cursor.Number {
			view.cursor, movedAt = head, time.Now()
		}
		view.sawSafe(e.cfg.Chain.Header(ctx, chain.Safe))
		if ctx.Err() != nil || time.Since(movedAt) > e.cfg.Tuning.Timeout {
			waiting := fmt.Errorf("the takeover in block %d is not safe yet; the safe block is %d", block.Number, view.safe)
			return false, cmp.Or[error](ctx.Err(), &StalledError{After: e.cfg.Tuning.Timeout, Waiting: cmp.Or(err, waiting)})
		}
	}
	return recovery.Stands(ctx, e.cfg.Chain, recovery.AnchorAt(block), block.Number)
}

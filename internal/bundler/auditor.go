package bundler

import (
	"context"
	"errors"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/recovery"
)

const (
	auditEvery = 2 * time.Second
	// viewLasts is how long balances, fees and the head are believed without being read again.
	viewLasts = 8 * time.Second
	// One block or refusal can ask for several audits. A short wait lets one audit answer them all.
	auditGather        = 10 * time.Millisecond
	leastBetweenAudits = 200 * time.Millisecond
)

// auditor reads what no log tells of, such as fees and balances, and looks into whatever has taken too long.
type auditor struct{ *Engine }

// inspection is one part of an audit.
type inspection func(context.Context) error

func (a auditor) run(ctx context.Context) error {
	var (
		watch      idleWatch
		safeReadAt time.Time
	)
	for {
		asked := sleep(ctx, auditEvery, a.auditSoon)
		if asked {
			sleep(ctx, auditGather, nil)
			sleep(ctx, 0, a.auditSoon) // discards the requests that came meanwhile
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		// These ask the node nothing unless they have cause.
		checks := []inspection{a.checkSlots, a.checkNonces, a.readMoreLanes, a.makeClaim}
		a.store.locked(func(s *state, now time.Time) {
			if s.view.outOfDate {
				checks = nil
				return
			}
			if asked || s.wantsFundsRead(now) {
				checks, s.view.coinsMoved = append(checks, a.readBalances, a.readFees), false
			}
			switch {
			case !s.busy():
				checks = append(checks, watch.next(a, s, now)...)
			case asked || now.Sub(safeReadAt) > s.view.pace.blockTime/2:
				checks, safeReadAt = append(checks, a.readSafeBlock), now
			}
		})
		if err := a.audit(ctx, checks); err != nil {
			return err
		}
		if asked {
			sleep(ctx, leastBetweenAudits, nil)
		}
	}
}

// wantsFundsRead reports whether balances and fees are worth reading. The engine tracks what gas costs it, so
// it reads them often only while calls move coins or wait for them.
func (s *state) wantsFundsRead(now time.Time) bool {
	waiting := s.progress.obstacle != NoObstacle || len(s.calls.unaffordable) > 0
	return s.view.coinsMoved || s.busy() && (waiting || now.Sub(s.view.fundsAt) >= viewLasts)
}

// audit runs checks side by side, so that one which the node refuses does not hold up the others.
func (a auditor) audit(ctx context.Context, checks []inspection) error {
	var group errgroup.Group
	for _, check := range checks {
		group.Go(func() error {
			err := check(ctx)
			if failed, retry := errors.AsType[*retryableError](err); retry {
				a.noteTrouble(ctx, "read the chain", failed.error)
				return nil
			}
			return err
		})
	}
	return group.Wait()
}

func (a auditor) readBalances(ctx context.Context) error {
	read, err := a.reader.balances(ctx)
	if err == nil {
		a.store.update(func(s *state, now time.Time) {
			s.relayers.setBalances(read.relayers)
			s.view.sawFunds(read.account, now)
			s.calls.requeueAffordable(s.worthAnotherTry)
		})
	}
	return retryable(err)
}

func (a auditor) readFees(ctx context.Context) error {
	quote, err := a.cfg.Chain.Fees(ctx)
	if err == nil {
		a.store.update(func(s *state, _ time.Time) { s.view.sawQuote(quote) })
	}
	return retryable(err)
}

// readSafeBlock follows the safe tag. The journal then drops the operations that it has passed, and the
// calls that were waiting for it are queued.
func (a auditor) readSafeBlock(ctx context.Context) error {
	if !a.reader.reorganises {
		return nil
	}
	var due journal.Anchor
	header, err := a.cfg.Chain.Header(ctx, chain.Safe)
	a.store.update(func(s *state, _ time.Time) {
		s.view.sawSafe(header, err)
		s.sawSafe()
		due = s.view.dueToBeSafe()
	})
	if due == (journal.Anchor{}) {
		return nil
	}
	if err := a.checkStands(ctx, due); err != nil {
		return err
	}
	return a.store.commitDecided(ctx, change{records: []journal.Record{{Safe: &due}}, apply: func(s *state, _ time.Time) {
		s.view.markSafe(due)
		s.sawSafe()
	}})
}

// checkStands fails with errSurprised if a block that the follower has read is no longer in the chain.
func (a auditor) checkStands(ctx context.Context, block journal.Anchor) error {
	var head uint64
	a.store.locked(func(s *state, _ time.Time) { head = max(s.view.head.Number, s.view.cursor.Number) })
	stands, err := recovery.Stands(ctx, a.cfg.Chain, block, head)
	if err == nil && !stands {
		return errSurprised
	}
	return retryable(err)
}

// checkNonces frees relayers whose nonce was used by a transaction that the journal does not have.
func (a auditor) checkNonces(ctx context.Context) error {
	var (
		stuck  relayerPool
		height uint64
	)
	a.store.locked(func(s *state, now time.Time) {
		if s.busy() {
			stuck, height = s.relayers.stuck(now, s.view.overdueAfter()), s.view.cursor.Number
		}
	})
	if len(stuck) == 0 {
		return nil
	}
	nonces, err := a.cfg.Chain.Nonces(ctx, stuck.addresses(), chain.At(height))
	if err != nil {
		return retryable(err)
	}
	// This needs no record. It is a commit so that no nonce moves while a transaction is being journaled for it.
	return a.store.commitDecided(ctx, change{apply: func(*state, time.Time) { stuck.raiseNonces(nonces) }})
}

// readMoreLanes adds lanes to the pool before it runs out.
func (a auditor) readMoreLanes(ctx context.Context) error {
	var (
		first uint64
		count int
	)
	a.store.locked(func(s *state, _ time.Time) { first, count = s.ops.startReadingLanes(s.tuning.Lanes) })
	if count == 0 {
		return nil
	}
	sequences, err := a.reader.sequences(ctx, first, count, chain.Latest)
	// The pool began with every lane that the journal knows, so it knows nothing of these.
	if slices.ContainsFunc(sequences, func(next uint64) bool { return next > 0 }) {
		return errSurprised
	}
	a.store.update(func(s *state, _ time.Time) { s.ops.endReadingLanes(sequences) })
	return retryable(err)
}

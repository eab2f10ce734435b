package bundler

import (
	"context"
	"errors"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/userop"
)

// idleLookEvery is the time between an idle engine's requests.
const idleLookEvery = 12 * time.Second

// wake prepares an idle engine for work. It has followed no blocks meanwhile. After a short idle it reads those
// that it missed, and after a long one it compares the journal with the chain, as it does when it starts.
func (s *state) wake(now time.Time) {
	s.view.outOfDate = s.view.outOfDate || now.Sub(s.view.polledAt) > viewLasts
	s.auditWanted = s.auditWanted || !s.view.outOfDate && now.Sub(s.view.fundsAt) > viewLasts
}

// idleWatch chooses what an idle engine looks at, one request at a time. Every other look is for a
// reorganisation or another writer, since those need an answer. The rest keep the status true.
type idleWatch struct {
	lookedAt time.Time
	looks    int
}

// next returns the look that is due, if any.
func (w *idleWatch) next(a auditor, s *state, now time.Time) []inspection {
	idleSince, unsafe := s.view.polledAt, len(s.view.unsafe) > 0
	if w.lookedAt.Before(idleSince) {
		w.lookedAt = idleSince
	}
	// A block is most likely to be replaced while it is young.
	if young := w.lookedAt.Sub(idleSince); unsafe && young < idleLookEvery/2 && now.Sub(w.lookedAt) > young {
		w.lookedAt = now
		return []inspection{a.checkLatestOutcome}
	}
	if now.Sub(w.lookedAt) < idleLookEvery {
		return nil
	}
	urgent, routine := []inspection{a.checkLock}, []inspection{a.readDelegation, a.readHead, a.readOwnBalance, a.readDeposit}
	if unsafe {
		urgent, routine = []inspection{a.checkLatestOutcome, a.readSafeBlock}, append(routine, a.checkLock)
	}
	for _, r := range s.relayers {
		routine = append(routine, func(ctx context.Context) error { return a.readBalanceOf(ctx, r) })
	}
	looks, turn := [2][]inspection{urgent, routine}[w.looks%2], w.looks/2
	w.lookedAt, w.looks = now, w.looks+1
	return []inspection{looks[turn%len(looks)]}
}

// checkLatestOutcome fails with errSurprised if the last block that gave an outcome is gone.
func (a auditor) checkLatestOutcome(ctx context.Context) error {
	var latest journal.Anchor
	a.store.locked(func(s *state, _ time.Time) { latest = s.view.latestUnsafe() })
	err := a.checkStands(ctx, latest)
	if failed, retry := errors.AsType[*retryableError](err); retry && errors.Is(failed.error, chain.ErrNotFound) {
		return errSurprised // the chain may have become shorter
	}
	return err
}

// checkLock fails with errSurprised if the writer lock is not as the journal has left it.
func (a auditor) checkLock(ctx context.Context) error {
	lock, err := userop.ReadLock(ctx, a.cfg.Chain, a.domain.Account, chain.Latest)
	if err != nil {
		return retryable(err)
	}
	var changed bool
	known := a.cfg.Journal.OnChain()
	a.store.locked(func(s *state, _ time.Time) { changed = !s.busy() && !known.Explains(lock.Tally) })
	if changed {
		return errSurprised
	}
	return nil
}

// note applies the answer to a look, unless the look failed or work has come meanwhile.
func (a auditor) note(err error, apply func(*state)) error {
	if err == nil {
		a.store.update(func(s *state, _ time.Time) {
			if !s.busy() {
				apply(s)
			}
		})
	}
	return retryable(err)
}

func (a auditor) readDelegation(ctx context.Context) error {
	delegated, err := a.reader.delegated(ctx)
	return a.note(err, func(s *state) { s.view.funds.delegated = delegated })
}

func (a auditor) readHead(ctx context.Context) error {
	head, err := a.cfg.Chain.Header(ctx, chain.Latest)
	return a.note(err, func(s *state) { s.view.raiseHead(head) })
}

func (a auditor) readOwnBalance(ctx context.Context) error {
	balances, err := a.cfg.Chain.Balances(ctx, []common.Address{a.domain.Account}, chain.Latest)
	return a.note(err, func(s *state) { s.view.funds.balance = balances[0] })
}

func (a auditor) readDeposit(ctx context.Context) error {
	deposit, err := userop.Deposit(ctx, a.cfg.Chain, a.domain.Account, chain.Latest)
	return a.note(err, func(s *state) { s.view.funds.deposit = deposit })
}

func (a auditor) readBalanceOf(ctx context.Context, r *relayer) error {
	balances, err := a.cfg.Chain.Balances(ctx, []common.Address{r.Address()}, chain.Latest)
	return a.note(err, func(*state) { relayerPool{r}.setBalances(balances) })
}

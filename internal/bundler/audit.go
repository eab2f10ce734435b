package bundler

import (
	"bytes"
	"context"
	"errors"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"golang.org/x/sync/errgroup"

	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/userop"
)

const (
	auditWhenBusy = 2 * time.Second
	auditWhenIdle = 10 * time.Second
	auditGather   = 10 * time.Millisecond
	auditAtMost   = 200 * time.Millisecond
)

// audit is the auditor's goroutine. It reads the state that no log tells of, and checks what has
// taken too long.
func (e *Engine) audit(ctx context.Context) error {
	for {
		asked := sleep(ctx, auditWhenBusy, e.auditSoon)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		e.mu.Lock()
		due := asked || e.calls.busy() || time.Since(e.view.fundsAt) >= auditWhenIdle
		e.mu.Unlock()
		if !due {
			continue
		}

		// One block or refusal rings several times, and one audit answers them all.
		sleep(ctx, auditGather, nil)
		sleep(ctx, 0, e.auditSoon)

		// The checks are independent, so one that the node refuses does not hold up the others.
		checks := []func(context.Context) error{e.checkSlots, e.checkNonces, e.checkFunds, e.checkFees, e.checkSafe, e.growLanes}
		var group errgroup.Group
		for _, check := range checks {
			group.Go(func() error {
				var transient *readError
				if err := check(ctx); !errors.As(err, &transient) {
					return err
				}
				e.trouble(ctx, "read the chain", transient.error)
				return nil
			})
		}
		if err := group.Wait(); err != nil {
			return err
		}
		sleep(ctx, auditAtMost, nil)
	}
}

func nothing() []journal.Record { return nil }

// balances is who can pay, at the latest block.
type balances struct {
	account  funds
	relayers []chain.Wallet
}

func (e *Engine) readHoldings(ctx context.Context) (h balances, err error) {
	account := e.domain.Account
	group, ctx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		h.relayers, err = e.cfg.Chain.Wallets(ctx, append(e.relayers.addresses(), account), chain.Latest)
		return err
	})
	group.Go(func() (err error) {
		h.account.deposit, err = userop.Deposit(ctx, e.cfg.Chain, account, chain.Latest)
		return err
	})
	group.Go(func() error {
		code, err := e.cfg.Chain.Code(ctx, []common.Address{account}, chain.Latest)
		h.account.delegated = err == nil && bytes.Equal(code[0], types.AddressToDelegation(e.cfg.Delegate))
		return err
	})
	if err = group.Wait(); err == nil {
		h.account.balance = h.relayers[len(e.relayers)].Balance
	}
	return h, err
}

func (e *Engine) checkFunds(ctx context.Context) error {
	h, err := e.readHoldings(ctx)
	if err == nil {
		e.update(func() {
			e.relayers.setBalances(h.relayers)
			e.view.sawFunds(h.account, time.Now())
			e.calls.requeueAffordable(e.withinReach)
		})
	}
	return retryable(err)
}

func (e *Engine) checkFees(ctx context.Context) error {
	quote, err := e.cfg.Chain.Fees(ctx)
	if err == nil {
		e.update(func() { e.view.sawQuote(quote) })
	}
	return retryable(err)
}

// checkSafe follows the safe tag, and queues the calls that were waiting for it.
func (e *Engine) checkSafe(ctx context.Context) error {
	if !e.view.reorganises {
		return nil
	}
	header, err := e.cfg.Chain.Header(ctx, chain.Safe)
	e.update(func() {
		e.view.sawSafe(header, err)
		e.calls.requeueSafe(e.view.safeBlock())
	})
	return nil
}

// checkNonces frees relayers whose nonce was used by a transaction that the journal lacks.
func (e *Engine) checkNonces(ctx context.Context) error {
	e.mu.Lock()
	height := e.view.cursor.Number
	stuck := e.relayers.stuck(time.Now(), e.view.pace.resendAfter())
	e.mu.Unlock()
	if len(stuck) == 0 {
		return nil
	}
	wallets, err := e.cfg.Chain.Wallets(ctx, stuck.addresses(), atHeight(height))
	if err != nil {
		return retryable(err)
	}
	return e.transact(ctx, nothing, func() {
		stuck.raiseNonces(wallets)
	})
}

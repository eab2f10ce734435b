package service

import (
	"cmp"
	"context"
	"crypto/rand"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/bundler"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/clock"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/units"
)

const (
	topUpInterval = time.Second
	// topUpRest is the pause after a top-up. It is longer than the engine takes to read the balances
	// again, so that the next round sees the top-up's effect.
	topUpRest = 15 * time.Second
	// A top-up that is worth less than this much gas would be spent mostly on its own fee.
	topUpLeastGas = 200_000
)

// gasFund is something that pays for gas and can be topped up: a relayer, or the account's deposit.
type gasFund struct {
	payee           common.Address
	balance, target *big.Int
	spent           *big.Int // what the journal says it has spent, less earlier top-ups
}

// due is what to send now, or nil. It is never more than was spent on gas, so coins that were stolen
// from a relayer are not replaced. Nothing is due until it would add a quarter to the balance.
func (f gasFund) due(least *big.Int) *big.Int {
	amount := units.Lesser(f.spent, new(big.Int).Sub(f.target, f.balance))
	if amount.Sign() <= 0 || amount.Cmp(least) < 0 || new(big.Int).Lsh(amount, 2).Cmp(f.balance) < 0 {
		return nil
	}
	return amount
}

// topUps refills the relayers and the deposit through ordinary calls.
type topUps struct {
	*leader
	open      map[*queuedCall]call.Step
	restUntil time.Time
}

func newTopUps(l *leader) *topUps { return &topUps{leader: l, open: map[*queuedCall]call.Step{}} }

// targets is the most that top-ups restore, under a fee ceiling.
func (t *topUps) targets(ceiling *big.Int) account.Targets {
	bundle := units.Times(ceiling, min(t.service.cfg.Chain.Limits().BlockGas, params.MaxTxGas))
	set := t.service.serving.Funding
	return account.Targets{Relayer: cmp.Or(set.Relayer, bundle), Deposit: cmp.Or(set.Deposit, bundle)}
}

// track notes a top-up that is in the queue, for collect to close.
func (t *topUps) track(queued *queuedCall, topUp *call.Call) { t.open[queued] = topUp.Steps[0] }

func (t *topUps) run(ctx context.Context) {
	for clock.Sleep(ctx, topUpInterval) == nil {
		t.collect(ctx)
		if len(t.open) > 0 || time.Now().Before(t.restUntil) || t.draining.Load() {
			continue
		}
		stats := t.engine.Stats()
		targets := t.targets(stats.Ceiling)
		var funds []gasFund
		for _, relayer := range stats.Relayers {
			funds = append(funds, gasFund{payee: relayer.Address, balance: relayer.Balance, target: targets.Relayer})
		}
		// The EntryPoint credits the coins that it is sent to the sender's deposit.
		funds = append(funds, gasFund{payee: contracts.EntryPointAddress, balance: stats.Deposit, target: targets.Deposit})

		spare := stats.Balance
		for _, f := range funds {
			f.spent = t.journal.Spent(t.spender(f.payee))
			if amount := f.due(units.Times(stats.Price, topUpLeastGas)); amount != nil && amount.Cmp(spare) <= 0 {
				spare = new(big.Int).Sub(spare, amount)
				t.send(ctx, call.Step{To: f.payee, Value: amount})
			}
		}
	}
}

// spender is the address whose recorded spending a payment to payee refunds.
func (t *topUps) spender(payee common.Address) common.Address {
	if payee == contracts.EntryPointAddress {
		return t.service.Account()
	}
	return payee
}

// send accepts a top-up. The same commit takes its amount off what was spent, so that no crash can
// lead to one expense being refunded twice.
func (t *topUps) send(ctx context.Context, step call.Step) {
	topUp := &call.Call{ID: rand.Text(), Steps: []call.Step{step}}
	entry := journal.Entry{Ref: journal.Ref{Key: journal.Key{ID: topUp.ID, Batch: journal.TopUpBatch}, Content: topUp.Content()}, Call: topUp}
	_, err := t.journal.Commit(ctx,
		journal.Record{Accepted: []journal.Entry{entry}},
		journal.Record{Spent: &journal.Spent{By: t.spender(step.To), Wei: new(big.Int).Neg(step.Value)}})
	if err != nil {
		return // the leader is stopping, and reports the cause itself
	}
	t.service.cfg.Logger.Info("topping up", "id", topUp.ID, "to", step.To, "coins", account.Coins(step.Value))
	t.track(t.queue.add(entry, acceptance{at: time.Now()}), topUp)
	t.intake.engine.Add(uint64(t.service.NewGroup()), []bundler.Item{{Ref: entry.Ref, Call: topUp}})
}

// collect closes the top-ups that have finished. One that had no effect is owed again. A crash just
// before that is journaled forgets the debt, which errs on the side of paying less.
func (t *topUps) collect(ctx context.Context) {
	for queued, step := range t.open {
		if !queued.isDone() {
			continue
		}
		if queued.outcome.Status.NoEffect() {
			if _, err := t.journal.Commit(ctx, journal.Record{Spent: &journal.Spent{By: t.spender(step.To), Wei: step.Value}}); err != nil {
				return
			}
		}
		t.service.serving.Observer.TopUpFinished(queued.outcome.Status)
		delete(t.open, queued)
		t.restUntil = time.Now().Add(topUpRest)
	}
}

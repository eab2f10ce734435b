package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"math/big"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/params"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/clock"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/units"
)

const (
	// topUpBatch keeps top-ups out of clients' ids and events.
	topUpBatch = "lanes:top-ups"

	topUpInterval = time.Second
	// topUpRest outlasts the engine's slowest reading of balances, so that the next round sees the last.
	topUpRest = 15 * time.Second
	// A top-up worth less than this much gas would go mostly on its own fee.
	topUpLeastGas = 200_000
)

// purse is a relayer's balance, or the account's deposit.
type purse struct {
	payee           common.Address
	balance, target *big.Int
	spent           *big.Int // by the journal, less earlier top-ups
}

// due is what to send now, or nil. It is never more than was spent, so coins that were taken from
// a relayer are not replaced. It waits until it would add a quarter to the balance.
func (p purse) due(least *big.Int) *big.Int {
	amount := units.Lesser(p.spent, new(big.Int).Sub(p.target, p.balance))
	if amount.Sign() <= 0 || amount.Cmp(least) < 0 || new(big.Int).Lsh(amount, 2).Cmp(p.balance) < 0 {
		return nil
	}
	return amount
}

// topUps refills the relayers and the deposit through ordinary calls.
type topUps struct {
	*leader
	targets   account.Targets
	open      map[*queued]call.Step
	restUntil time.Time
}

func newTopUps(l *leader) *topUps {
	bundle := units.Times(l.ceiling, min(l.server.Setup.Chain.Limits().BlockGas, params.MaxTxGas))
	set := l.server.Funding
	return &topUps{
		leader: l, open: map[*queued]call.Step{},
		targets: account.Targets{Relayer: cmp.Or(set.Relayer, bundle), Deposit: cmp.Or(set.Deposit, bundle)},
	}
}

func (t *topUps) await(topUp *call.Call, queued *queued) { t.open[queued] = topUp.Steps[0] }

func (t *topUps) run(ctx context.Context) {
	for clock.Sleep(ctx, topUpInterval) == nil {
		t.collect(ctx)
		if len(t.open) > 0 || time.Now().Before(t.restUntil) || t.draining.Load() {
			continue
		}
		stats := t.engine.Stats()
		var purses []purse
		for _, relayer := range stats.Relayers {
			purses = append(purses, purse{payee: relayer.Address, balance: relayer.Balance, target: t.targets.Relayer})
		}
		// The EntryPoint credits the coins that it is sent to the sender's deposit.
		purses = append(purses, purse{payee: contracts.EntryPointAddress, balance: stats.Deposit, target: t.targets.Deposit})

		spare := stats.Balance
		for _, p := range purses {
			p.spent = t.journal.Spent(t.spender(p.payee))
			if amount := p.due(units.Times(stats.Price, topUpLeastGas)); amount != nil && amount.Cmp(spare) <= 0 {
				spare = new(big.Int).Sub(spare, amount)
				t.send(ctx, call.Step{To: p.payee, Value: amount})
			}
		}
	}
}

// spender is whose spending a payment makes good.
func (t *topUps) spender(payee common.Address) common.Address {
	if payee == contracts.EntryPointAddress {
		return t.server.Setup.Roster.Account
	}
	return payee
}

// send takes the amount off what was spent in the commit that accepts the call, so that no crash
// can have one loss made good twice.
func (t *topUps) send(ctx context.Context, step call.Step) {
	topUp := &call.Call{ID: rand.Text(), Steps: []call.Step{step}}
	entry := journal.Entry{Ref: journal.Ref{Key: journal.Key{ID: topUp.ID, Batch: topUpBatch}, Content: topUp.Content()}, Call: topUp}
	_, err := t.journal.Commit(ctx,
		journal.Record{Accepted: []journal.Entry{entry}},
		journal.Record{Spent: &journal.Spent{By: t.spender(step.To), Wei: new(big.Int).Neg(step.Value)}})
	if err != nil {
		return // the leader is ending, and says why
	}
	t.server.log.Info("topping up", "id", topUp.ID, "to", step.To, "coins", account.Coins(step.Value))
	accepted := &standing{entry: entry}
	t.intake.release(t.server.newGroup(), origin{accepted: time.Now()}, accepted)
	t.await(topUp, accepted.queued)
}

// collect closes the top-ups that have finished. One that had no effect is owed again; a crash just
// before that is written forgets the debt, which errs on the account's side.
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
		t.server.metrics.topUps.WithLabelValues(queued.outcome.Status.String()).Inc()
		delete(t.open, queued)
		t.restUntil = time.Now().Add(topUpRest)
	}
}

package bundler

import (
	"context"
	"errors"
	"math/big"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/units"
)

var errOutage = &chain.UnreachableError{Hosts: "node", Cause: errors.New("no answer in time")}

// redial has the next engine start from the present head.
func (f *fixture) redial() {
	f.Close()
	f.Client = must(chain.Dial(f.Context(), chain.Options{URLs: []string{f.net.URL}}))
}

// Where blocks come on demand, outcomes are read from blocks that lack their confirmations.
func TestRestartNeverGoesBackBeforeAnOutcome(t *testing.T) {
	f := newFixture(t)
	f.send(Tuning{}, hits(0, 1)...)
	lost := f.signAndLose(hits(1, 1)...)
	f.redial()
	e := f.open(Tuning{Confirmations: 3})
	if r := stateOf(e).relayers[0]; r.nonce != lost.Nonce() || r.attempt == nil {
		t.Errorf("the relayer starts at nonce %d with attempt %v, and had a bundle in flight at %d", r.nonce, r.attempt, lost.Nonce())
	}
	if err := e.reload(t.Context()); err != nil || stateOf(e).relayers[0].nonce != lost.Nonce() {
		t.Errorf("reloading gave %v and nonce %d", err, stateOf(e).relayers[0].nonce)
	}
}

// A deep reorganisation can take back nonces that the journal has seen used.
func TestRelayerGoesBackToANonceThatTheChainTookBack(t *testing.T) {
	signedLater := func(f *fixture) {
		must(f.journal.Commit(f.Context(), journal.Record{Sent: &journal.Transaction{Relayer: f.net.Relayers[0].Address(), Nonce: 5, Raw: []byte{1}}}))
	}
	t.Run("between runs", func(t *testing.T) {
		f := newFixture(t)
		signedLater(f)
		f.send(Tuning{}, hits(0, 1)...)
		f.wantHits(1)
	})
	t.Run("in a run", func(t *testing.T) {
		f := newFixture(t)
		e := f.open(Tuning{})
		signedLater(f)
		stateOf(e).relayers[0].nonce = 5
		check(e.reload(t.Context()))
		e.Add(0, hits(0, 1))
		if err := f.runUntil(e, Stats.Idle); err != nil {
			t.Fatal(err)
		}
		f.wantHits(1)
	})
}

func TestOutageDoesNotPutARecoveredBundleOnASecondRelayer(t *testing.T) {
	f := newFixture(t)
	lost := f.signAndLose(hits(0, 2)...)
	var failed atomic.Bool
	f.onCall = func(m chain.Message) error {
		if m.To == contracts.EntryPointAddress && m.From == f.net.Relayers[0].Address() && !failed.Swap(true) {
			return errOutage
		}
		return nil
	}
	f.send(Tuning{})
	if got := f.results["hit0+0"].Placement.Tx; got != lost.Hash() {
		t.Errorf("landed in %s, while %s could have been in a pool", got, lost.Hash())
	}
}

func TestOutageIsNotTakenForAMissingSafeTag(t *testing.T) {
	f := newFixture(t)
	e := f.open(Tuning{})
	e.reader.reorganises, stateOf(e).view.cursor.Number, stateOf(e).view.head.Number = true, 1000, 1000
	f.onHeader = func(*chain.At) error { return errOutage }
	if _ = (auditor{e}).readSafeBlock(t.Context()); stateOf(e).view.safe != 0 {
		t.Errorf("block %d counts as safe, and the node was never heard", stateOf(e).view.safe)
	}
	f.onHeader = func(*chain.At) error { return &chain.NodeError{Message: "invalid block tag"} }
	if _ = (auditor{e}).readSafeBlock(t.Context()); stateOf(e).view.safe != 1000-safeDepth {
		t.Errorf("block %d counts as safe on a node without the tag", stateOf(e).view.safe)
	}
}

func TestCancelWhoseCallerLeavesIsAllOrNothing(t *testing.T) {
	f := newFixture(t)
	list := hits(0, 40)
	e := f.open(Tuning{Timeout: 10 * time.Second})
	e.Add(0, list)
	gone, leave := context.WithCancel(t.Context())
	leave()
	for _, item := range list {
		_ = e.Cancel(gone, item.Key) // either answer is right
	}
	check(f.runUntil(e, Stats.Idle))
	for _, item := range list {
		if status := f.results[item.ID].Status; status != call.Succeeded && status != call.Cancelled {
			t.Fatalf("the engine is idle, and %s is %s", item.ID, status)
		}
	}
}

// The node keeps the transaction that the market left behind, and takes only a higher tip in its place.
func TestRelayerOutbidsItsOwnDeadTransaction(t *testing.T) {
	f := newFixture(t)
	e := f.open(Tuning{})
	stateOf(e).view.quote.Tip = big.NewInt(1000)
	r, dead := stateOf(e).relayers[0], fees.Price{Tip: stateOf(e).view.quote.Tip, Cap: units.Minus(stateOf(e).view.head.BaseFee, big.NewInt(1))}
	r.noteSigned(signedTx{}, dead)
	r.atNonce.bumps = e.cfg.Tuning.MaxAttempts
	next := &bundleAttempt{}
	e.store.update(func(s *state, _ time.Time) { r.setPrice(next, s.capacity().BudgetFor(r.balance)) })
	if next.price.Tip.Cmp(units.Raise(dead.Tip, 10)) < 0 || next.price.Cap.Cmp(units.Raise(dead.Cap, 10)) < 0 {
		t.Errorf("%v cannot replace %v, and the relayer has no bumps left", next.price, dead)
	}
}

// On a development node the mistake would clear the journal, and every call would be sent again.
func TestLaggingAnswersAreNotTakenForALostHistory(t *testing.T) {
	f := newFixture(t)
	f.send(Tuning{}, hits(0, 1)...)
	var heads, blocks atomic.Int32
	f.onHeader = func(at *chain.At) error {
		switch {
		case *at == chain.Latest && heads.Add(1) <= 5:
			*at = 0
		case *at == 1 && blocks.Add(1) <= 5:
			return chain.ErrNotFound
		}
		return nil
	}
	f.send(Tuning{}, hits(1, 1)...)
	f.wantHits(2)
}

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
func (w *world) redial() {
	w.Close()
	w.Client = must(chain.Dial(w.Context(), chain.Options{URLs: []string{w.net.URL}}))
}

// Where blocks come on demand, outcomes are read from blocks that lack their confirmations.
func TestRestartNeverGoesBackBeforeAnOutcome(t *testing.T) {
	w := newWorld(t)
	w.send(Tuning{}, hits(0, 1)...)
	lost := w.strand(hits(1, 1)...)
	w.redial()
	e := w.open(Tuning{Confirmations: 3})
	if r := e.relayers[0]; r.nonce != lost.Nonce() || r.attempt == nil {
		t.Errorf("the relayer starts at nonce %d with attempt %v, and had a bundle in flight at %d", r.nonce, r.attempt, lost.Nonce())
	}
	if err := e.rejoin(t.Context()); err != nil || e.relayers[0].nonce != lost.Nonce() {
		t.Errorf("rejoining gave %v and nonce %d", err, e.relayers[0].nonce)
	}
}

// A deep reorganisation can take back nonces that the journal has seen used.
func TestRelayerGoesBackToANonceThatTheChainTookBack(t *testing.T) {
	signedLater := func(w *world) {
		must(w.journal.Commit(w.Context(), journal.Record{Sent: &journal.Transaction{Relayer: w.net.Relayers[0].Address(), Nonce: 5, Raw: []byte{1}}}))
	}
	t.Run("between runs", func(t *testing.T) {
		w := newWorld(t)
		signedLater(w)
		w.send(Tuning{}, hits(0, 1)...)
		w.wantHits(1)
	})
	t.Run("in a run", func(t *testing.T) {
		w := newWorld(t)
		e := w.open(Tuning{})
		signedLater(w)
		e.relayers[0].nonce = 5
		check(e.rejoin(t.Context()))
		e.Add(0, hits(0, 1))
		if err := w.runUntil(e, Stats.Idle); err != nil {
			t.Fatal(err)
		}
		w.wantHits(1)
	})
}

func TestOutageDoesNotPutARecoveredBundleOnASecondRelayer(t *testing.T) {
	w := newWorld(t)
	lost := w.strand(hits(0, 2)...)
	var failed atomic.Bool
	w.onCall = func(m chain.Message) error {
		if m.To == contracts.EntryPointAddress && m.From == w.net.Relayers[0].Address() && !failed.Swap(true) {
			return errOutage
		}
		return nil
	}
	w.send(Tuning{})
	if got := w.results["hit0+0"].Placement.Tx; got != lost.Hash() {
		t.Errorf("landed in %s, while %s could have been in a pool", got, lost.Hash())
	}
}

func TestOutageIsNotTakenForAMissingSafeTag(t *testing.T) {
	w := newWorld(t)
	e := w.open(Tuning{})
	e.view.reorganises, e.view.cursor.Number = true, 1000
	w.onHeader = func(*chain.At) error { return errOutage }
	if _ = e.checkSafe(t.Context()); e.view.safe != 0 {
		t.Errorf("block %d counts as safe, and the node was never heard", e.view.safe)
	}
	w.onHeader = func(*chain.At) error { return &chain.NodeError{Message: "invalid block tag"} }
	if _ = e.checkSafe(t.Context()); e.view.safe != 1000-safeDepth {
		t.Errorf("block %d counts as safe on a node without the tag", e.view.safe)
	}
}

func TestCancelWhoseCallerLeavesIsAllOrNothing(t *testing.T) {
	w := newWorld(t)
	list := hits(0, 40)
	e := w.open(Tuning{})
	e.Add(0, list)
	gone, leave := context.WithCancel(t.Context())
	leave()
	for _, item := range list {
		_ = e.Cancel(gone, item.Key) // either answer is right
	}
	e.cfg.Tuning.Timeout = 10 * time.Second
	check(w.runUntil(e, Stats.Idle))
	for _, item := range list {
		if status := w.results[item.ID].Status; status != call.Succeeded && status != call.Cancelled {
			t.Fatalf("the engine is idle, and %s is %s", item.ID, status)
		}
	}
}

// The node keeps the transaction that the market left behind, and takes only a higher tip in its place.
func TestRelayerOutbidsItsOwnDeadTransaction(t *testing.T) {
	w := newWorld(t)
	e := w.open(Tuning{})
	e.view.quote.Tip = big.NewInt(1000)
	r, dead := e.relayers[0], fees.Price{Tip: e.view.quote.Tip, Cap: units.Minus(e.view.head.BaseFee, big.NewInt(1))}
	r.atNonce.highest, r.atNonce.bumps = &dead, e.cfg.Tuning.MaxAttempts
	next := &bundleAttempt{}
	r.setPrice(next, e.flow().BudgetFor(r.balance))
	if next.price.Tip.Cmp(units.Raise(dead.Tip, 10)) < 0 || next.price.Cap.Cmp(units.Raise(dead.Cap, 10)) < 0 {
		t.Errorf("%v cannot replace %v, and the relayer has no bumps left", next.price, dead)
	}
}

// On a development node the mistake would clear the journal, and every call would be sent again.
func TestLaggingAnswersAreNotTakenForALostHistory(t *testing.T) {
	w := newWorld(t)
	w.send(Tuning{}, hits(0, 1)...)
	var heads, blocks atomic.Int32
	w.onHeader = func(at *chain.At) error {
		switch {
		case *at == chain.Latest && heads.Add(1) <= 5:
			*at = 0
		case *at == 1 && blocks.Add(1) <= 5:
			return chain.ErrNotFound
		}
		return nil
	}
	w.send(Tuning{}, hits(1, 1)...)
	w.wantHits(2)
}

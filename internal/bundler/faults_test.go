package bundler

import (
	"context"
	"errors"
	"math/big"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/userop"
)

// strand leaves the calls signed and journaled, in a bundle that no node has seen, and returns it.
func (w *world) strand(list ...Item) (lost *types.Transaction) {
	var seen atomic.Pointer[types.Transaction]
	e := w.open(Tuning{})
	w.onSend = func(tx *types.Transaction, _ func() error) error {
		seen.Store(tx)
		e.Drain()
		return nil
	}
	e.Add(0, list)
	check(w.runUntil(e, func(Stats) bool { return seen.Load() != nil }))
	w.onSend = nil
	return seen.Load()
}

func (w *world) delegateTo(delegate common.Address) {
	account := w.net.Account
	auth := types.SetCodeAuthorization{
		ChainID: *wide(new(big.Int).SetUint64(w.net.ChainID)), Address: delegate,
		Nonce: must(w.Wallets(w.Context(), []common.Address{account.Address()}, chain.Latest))[0].Nonce,
	}
	signature := must(account.SignHash(w.Context(), auth.SigHash()))
	auth.R.SetBytes(signature[:32])
	auth.S.SetBytes(signature[32:64])
	auth.V = signature[64]
	w.transact(w.stranger, holder(0), nil, auth)
}

func TestRestartSendsTheSameBytes(t *testing.T) {
	w := newWorld(t)
	lost := w.strand(hits(0, 5)...)
	w.send(Tuning{})
	w.wantHits(5)
	if got := w.results["hit0+0"].Placement.Tx; got != lost.Hash() {
		t.Errorf("landed in %s, want the journaled transaction %s", got, lost.Hash())
	}
}

func TestStrangerLandsOurOperationsFirst(t *testing.T) {
	w := newWorld(t)
	w.beforeFirstSend(func(tx *types.Transaction) { w.transact(w.stranger, *tx.To(), tx.Data()) })
	w.send(Tuning{}, hits(0, 5)...)
	w.want("hit0+4", call.Succeeded, "")
	w.onSend = nil
	w.send(Tuning{}, hits(5, 5)...)
	w.wantHits(10)
}

func TestStrangerLandsOurOperationsWhileWeAreDown(t *testing.T) {
	w := newWorld(t)
	lost := w.strand(hits(0, 5)...)
	w.transact(w.stranger, *lost.To(), lost.Data())
	if totals := w.send(Tuning{}); totals.Bundles > 0 {
		t.Errorf("%d bundles were sent to revert", totals.Bundles)
	}
	w.want("hit0+4", call.Succeeded, "")
	w.wantHits(5)
}

func TestCancelledRunIsVoidedAndCanNeverLand(t *testing.T) {
	w := newWorld(t)
	list := hits(0, 2)
	list[0].Run = 7
	lost := w.strand(list...)
	e := w.open(Tuning{})
	e.CancelRun(7)
	check(w.runUntil(e, Stats.Idle))
	w.transact(w.stranger, *lost.To(), lost.Data())
	w.wantHits(0)
	w.want("hit0+0", call.Cancelled, cancelledByUser)
	if waiting := w.journal.State().Waiting; len(waiting) != 1 || waiting[0].ID != "hit0+1" {
		t.Errorf("waiting: %+v, want only the other run's call", waiting)
	}
}

func TestCancelThatLosesTheRaceReportsTheOutcome(t *testing.T) {
	w := newWorld(t)
	list := hits(0, 1)
	lost := w.strand(list...)
	e := w.open(Tuning{})
	check(e.Cancel(t.Context(), list[0].Key))
	w.beforeFirstSend(func(*types.Transaction) { w.transact(w.stranger, *lost.To(), lost.Data()) })
	check(w.runUntil(e, Stats.Idle))
	w.want("hit0+0", call.Succeeded, "")
}

func TestUnsignedCallIsCancelledAtOnce(t *testing.T) {
	w := newWorld(t)
	list := hits(0, 3)
	for _, item := range list {
		item.Call.Order = "k"
	}
	e := w.open(Tuning{})
	e.Add(0, list)
	check(e.Cancel(t.Context(), list[0].Key))
	w.want("hit0+0", call.Cancelled, cancelledByUser)
	check(w.runUntil(e, Stats.Idle))
	w.wantHits(2)
}

func TestChangedDelegateOnlySuspends(t *testing.T) {
	w := newWorld(t)
	w.strand(hits(0, 3)...)
	w.delegateTo(counterAt)
	check(w.runUntil(w.open(Tuning{}), func(s Stats) bool { return s.Obstacle == DelegateChanged }))
	if len(w.results) > 0 || len(w.journal.State().Operations) != 1 {
		t.Fatalf("a suspended operation was settled: %v", w.results)
	}
	w.delegateTo(contracts.LaneAccountDeployment().Address())
	w.send(Tuning{})
	w.wantHits(3)
}

func TestForeignOperationOnOurSlotStopsTheRunAndFreesNothing(t *testing.T) {
	w := newWorld(t)
	w.strand(hits(0, 3)...)
	e := w.open(Tuning{})
	other := e.packer.EmptyOp(lane.Slot{Lane: 1}, e.view.market(), e.cfg.Ceiling)
	other.Signature = must(userop.Sign(t.Context(), w.net.Account, e.domain.Hash(&other)))
	w.transact(w.stranger, contracts.EntryPointAddress, userop.Bundle(e.domain.Account, []*userop.Op{&other}, holder(0)))
	if err := w.runUntil(e, func(Stats) bool { return false }); !errors.As(err, new(*ForeignError)) {
		t.Errorf("the run ended with %v, want a ForeignError", err)
	}
	w.want("hit0+0", call.Unknown, "another operation used its slot, and may have made the same call")
}

func TestSlotUsedWithoutALogEndsUnknown(t *testing.T) {
	w := newWorld(t)
	w.strand(hits(0, 1)...)
	w.transact(w.net.Account, contracts.EntryPointAddress, contracts.NewEntryPoint().PackIncrementNonce(common.Big1))
	e := w.open(Tuning{Timeout: time.Second})
	check(w.runUntil(e, Stats.Idle))
	w.want("hit0+0", call.Unknown, "its slot was used, and the node has no log of what used it")
	w.send(Tuning{}, hits(1, 1)...)
	w.wantHits(1)
}

func TestRefusedRelayerHoldsUpNothing(t *testing.T) {
	w := newWorld(t)
	barred := w.net.Relayers[0].Address()
	w.onSend = func(tx *types.Transaction, send func() error) error {
		if must(types.Sender(types.LatestSignerForChainID(tx.ChainId()), tx)) == barred {
			return &chain.SendError{Class: chain.InsufficientFunds, Message: "insufficient funds", Answered: true}
		}
		return send()
	}
	w.send(Tuning{}, hits(0, 400)...)
	w.wantHits(400)
}

func TestVerificationLimitThatIsTooLowCostsNothingAndIsMendedByTheNextRun(t *testing.T) {
	w := newWorld(t)
	e := w.open(Tuning{VerificationGas: 30_000})
	e.Add(0, hits(0, 2))
	if err := w.runUntil(e, Stats.Idle); err == nil || err.Error() != (&VerificationGasError{Set: 30_000}).Error() || e.Stats().Totals.Sent {
		t.Fatalf("the run ended with %v, sent: %v", err, e.Stats().Totals.Sent)
	}
	w.send(Tuning{})
	w.send(Tuning{}, hits(0, 2)...)
	w.wantHits(2)
}

func TestNothingIsSignedAboveTheCeiling(t *testing.T) {
	w := newWorld(t)
	e := w.open(Tuning{Timeout: 200 * time.Millisecond})
	e.cfg.Ceiling = big.NewInt(1)
	e.Add(0, hits(0, 2))
	var stalled *StalledError
	if err := w.runUntil(e, Stats.Idle); !errors.As(err, &stalled) || e.Stats().Obstacle != AboveCeiling {
		t.Errorf("the run ended with %v", err)
	}
	if len(w.journal.State().Operations) > 0 {
		t.Error("an operation was signed")
	}
}

// brokenJournal takes no more writes.
type brokenJournal struct{ Journal }

var errBroken = errors.New("the disk is full")

func (brokenJournal) Commit(context.Context, ...journal.Record) ([]journal.Entry, error) {
	return nil, errBroken
}

func TestOutcomeThatWasNotJournaledIsNotForgotten(t *testing.T) {
	w := newWorld(t)
	e, list := w.open(Tuning{}), hits(0, 1)
	e.cfg.Journal = brokenJournal{w.journal}
	e.Add(0, list)
	for range 2 {
		if err := e.Cancel(t.Context(), list[0].Key); !errors.Is(err, errBroken) || e.Stats().Idle() {
			t.Fatalf("Cancel gave %v, and the engine's queue is %d", err, e.Stats().Queued)
		}
	}
}

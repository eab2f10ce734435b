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
)

// signAndLose leaves the calls signed and journaled, in a bundle that no node has seen, and returns it.
func (f *fixture) signAndLose(list ...Item) (lost *types.Transaction) {
	var seen atomic.Pointer[types.Transaction]
	e := f.open(Tuning{})
	f.onSend = func(tx *types.Transaction, _ func() error) error {
		seen.Store(tx)
		e.Drain()
		return nil
	}
	e.Add(0, list)
	check(f.runUntil(e, func(Stats) bool { return seen.Load() != nil }))
	f.onSend = nil
	return seen.Load()
}

func (f *fixture) delegateTo(delegate common.Address) {
	account := f.net.Account
	auth := types.SetCodeAuthorization{
		ChainID: *wide(new(big.Int).SetUint64(f.net.ChainID)), Address: delegate,
		Nonce: must(f.Wallets(f.Context(), []common.Address{account.Address()}, chain.Latest))[0].Nonce,
	}
	signature := must(account.SignHash(f.Context(), auth.SigHash()))
	auth.R.SetBytes(signature[:32])
	auth.S.SetBytes(signature[32:64])
	auth.V = signature[64]
	f.transact(f.stranger, holder(0), nil, auth)
}

func TestRestartSendsTheSameBytes(t *testing.T) {
	f := newFixture(t)
	lost := f.signAndLose(hits(0, 5)...)
	f.send(Tuning{})
	f.wantHits(5)
	if got := f.results["hit0+0"].Placement.Tx; got != lost.Hash() {
		t.Errorf("landed in %s, want the journaled transaction %s", got, lost.Hash())
	}
}

func TestStrangerLandsOurOperationsFirst(t *testing.T) {
	f := newFixture(t)
	f.beforeFirstSend(func(tx *types.Transaction) { f.transact(f.stranger, *tx.To(), tx.Data()) })
	f.send(Tuning{}, hits(0, 5)...)
	f.want("hit0+4", call.Succeeded, "")
	f.onSend = nil
	f.send(Tuning{}, hits(5, 5)...)
	f.wantHits(10)
}

func TestStrangerLandsOurOperationsWhileWeAreDown(t *testing.T) {
	f := newFixture(t)
	lost := f.signAndLose(hits(0, 5)...)
	f.transact(f.stranger, *lost.To(), lost.Data())
	if totals := f.send(Tuning{}); totals.Bundles > 0 {
		t.Errorf("%d bundles were sent to revert", totals.Bundles)
	}
	f.want("hit0+4", call.Succeeded, "")
	f.wantHits(5)
}

func TestCancelledRunIsVoidedAndCanNeverLand(t *testing.T) {
	f := newFixture(t)
	list := hits(0, 2)
	list[0].Run = 7
	lost := f.signAndLose(list...)
	e := f.open(Tuning{})
	e.CancelRun(7)
	check(f.runUntil(e, Stats.Idle))
	f.transact(f.stranger, *lost.To(), lost.Data())
	f.wantHits(0)
	f.want("hit0+0", call.Cancelled, CancelledOnRequest)
	if waiting := f.journal.State().Waiting; len(waiting) != 1 || waiting[0].ID != "hit0+1" {
		t.Errorf("waiting: %+v, want only the other run's call", waiting)
	}
}

func TestCancelThatLosesTheRaceReportsTheOutcome(t *testing.T) {
	f := newFixture(t)
	list := hits(0, 1)
	lost := f.signAndLose(list...)
	e := f.open(Tuning{})
	check(e.Cancel(t.Context(), list[0].Key))
	f.beforeFirstSend(func(*types.Transaction) { f.transact(f.stranger, *lost.To(), lost.Data()) })
	check(f.runUntil(e, Stats.Idle))
	f.want("hit0+0", call.Succeeded, "")
}

func TestUnsignedCallIsCancelledAtOnce(t *testing.T) {
	f := newFixture(t)
	list := hits(0, 3)
	for _, item := range list {
		item.Call.Order = "k"
	}
	e := f.open(Tuning{})
	e.Add(0, list)
	check(e.Cancel(t.Context(), list[0].Key))
	f.want("hit0+0", call.Cancelled, CancelledOnRequest)
	check(f.runUntil(e, Stats.Idle))
	f.wantHits(2)
}

func TestChangedDelegateOnlySuspends(t *testing.T) {
	f := newFixture(t)
	f.signAndLose(hits(0, 3)...)
	f.delegateTo(counterAt)
	check(f.runUntil(f.open(Tuning{}), func(s Stats) bool { return s.Obstacle == DelegateChanged }))
	if len(f.results) > 0 || len(f.journal.State().Operations) != 1 {
		t.Fatalf("a suspended operation was settled: %v", f.results)
	}
	f.delegateTo(contracts.LaneAccountDeployment().Address())
	f.send(Tuning{})
	f.wantHits(3)
}

func TestSlotUsedWithoutALogEndsUnknown(t *testing.T) {
	f := newFixture(t)
	f.signAndLose(hits(0, 1)...)
	f.transact(f.net.Account, contracts.EntryPointAddress, contracts.NewEntryPoint().PackIncrementNonce(common.Big1))
	// The timeout is also that of Wait, which on a busy machine may pass before the search has begun.
	e := f.open(Tuning{Timeout: time.Second})
	ctx, stop := context.WithCancel(t.Context())
	go func() {
		for errors.As(e.Wait(ctx, Stats.Idle), new(*StalledError)) {
			time.Sleep(10 * time.Millisecond)
		}
		stop()
	}()
	check(e.Run(ctx))
	f.want("hit0+0", call.Unknown, "its slot was used, and the node has no log of what used it")
	f.send(Tuning{}, hits(1, 1)...)
	f.wantHits(1)
}

func TestRefusedRelayerHoldsUpNothing(t *testing.T) {
	f := newFixture(t)
	barred := f.net.Relayers[0].Address()
	f.onSend = func(tx *types.Transaction, send func() error) error {
		if must(types.Sender(types.LatestSignerForChainID(tx.ChainId()), tx)) == barred {
			return &chain.SendError{Class: chain.InsufficientFunds, Message: "insufficient funds", Answered: true}
		}
		return send()
	}
	f.send(Tuning{}, hits(0, 400)...)
	f.wantHits(400)
}

func TestVerificationLimitThatIsTooLowCostsNothingAndIsMendedByTheNextRun(t *testing.T) {
	f := newFixture(t)
	e := f.open(Tuning{VerificationGas: 30_000})
	e.Add(0, hits(0, 2))
	if err := f.runUntil(e, Stats.Idle); err == nil || err.Error() != (&VerificationGasError{Set: 30_000}).Error() || e.Stats().Totals.Sent {
		t.Fatalf("the run ended with %v, sent: %v", err, e.Stats().Totals.Sent)
	}
	f.send(Tuning{})
	f.send(Tuning{}, hits(0, 2)...)
	f.wantHits(2)
}

func TestNothingIsSignedAboveTheCeiling(t *testing.T) {
	f := newFixture(t)
	e := f.open(Tuning{Timeout: 200 * time.Millisecond}, func(cfg *Config) { cfg.Ceiling = big.NewInt(1) })
	e.Add(0, hits(0, 2))
	var stalled *StalledError
	if err := f.runUntil(e, Stats.Idle); !errors.As(err, &stalled) || e.Stats().Obstacle != AboveCeiling {
		t.Errorf("the run ended with %v", err)
	}
	if len(f.journal.State().Operations) > 0 {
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
	f := newFixture(t)
	e, list := f.open(Tuning{}, func(cfg *Config) { cfg.Journal = brokenJournal{f.journal} }), hits(0, 1)
	e.Add(0, list)
	for range 2 {
		if err := e.Cancel(t.Context(), list[0].Key); !errors.Is(err, errBroken) || e.Stats().Idle() {
			t.Fatalf("Cancel gave %v, and the engine's queue is %d", err, e.Stats().Queued)
		}
	}
}

// A leader may see its successor's operation before it hears that its lease is gone.
func TestLostJournalIsNotTakenForAnotherSender(t *testing.T) {
	f := newFixture(t)
	former := f.open(Tuning{}, func(cfg *Config) { cfg.Journal = brokenJournal{f.journal} })
	f.send(Tuning{}, hits(0, 1)...)
	// With a call that it may not sign, it follows the chain and has nothing else to journal.
	former.Drain()
	former.Add(0, hits(1, 1))
	if err := f.runUntil(former, func(Stats) bool { return false }); !errors.Is(err, errBroken) {
		t.Errorf("the former leader stopped with %v", err)
	}
}

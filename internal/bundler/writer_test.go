package bundler

import (
	"errors"
	"math/big"
	"testing"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/recovery"
	"github.com/sei-lanes/lanes/internal/scan"
	"github.com/sei-lanes/lanes/internal/userop"
)

func never(Stats) bool { return false }

// landAsAnother lands an operation that no journal knows, on the first slot.
func (f *fixture) landAsAnother(e *Engine, callData []byte) {
	op := stateOf(e).packer.EmptyOp(lane.Slot{Lane: 1}, f.Limits().Schedule, stateOf(e).view.market(), e.cfg.Ceiling)
	op.CallData, op.CallGas = callData, 500_000
	op.Signature = must(userop.Sign(f.Context(), f.net.Account, e.domain.Hash(&op)))
	f.transact(f.stranger, contracts.EntryPointAddress, userop.Bundle(e.domain.Account, []*userop.Op{&op}, holder(0)))
}

func (f *fixture) adopt(adoption recovery.Adoption) (int, error) {
	f.redial()
	return Adopt(f.Context(), f.config(Tuning{}), adoption)
}

func (f *fixture) entry(id string) journal.Entry {
	f.Helper()
	entries := must(f.journal.Lookup(f.Context(), []string{id}))[0]
	if len(entries) != 1 {
		f.Fatalf("%s has the entries %+v", id, entries)
	}
	return entries[0]
}

func TestShutOutPackStopsTheEngineAndLosesNoCall(t *testing.T) {
	f := newFixture(t)
	e := f.open(Tuning{})
	// The account runs a pack by itself, so only the lock shows it.
	claim := userop.Pack{}.CallData(userop.Reserves{}, &userop.Writer{Claim: userop.Claim{Tally: userop.AnyTally}}, lane.Slot{})
	f.transact(f.net.Account, f.net.Account.Address(), claim)
	e.Add(0, hits(0, 3))
	if err := f.runUntil(e, never); !errors.As(err, new(*recovery.ForeignError)) {
		t.Errorf("the run ended with %v, want a ForeignError", err)
	}
	f.wantHits(0)
	if state := f.journal.State(); len(state.Waiting) != 3 || len(state.Operations) > 0 {
		t.Errorf("%d calls wait, beside %d operations", len(state.Waiting), len(state.Operations))
	}
}

func TestAClaimFailsOnceTheFormerWriterHasRunAnotherPack(t *testing.T) {
	f := newFixture(t)
	former := f.open(Tuning{})
	former.Add(0, hits(0, 1))
	if err := f.runUntil(former, Stats.Idle); err != nil {
		t.Fatal(err)
	}
	f.redial()
	e := f.open(Tuning{})
	// The lock keeps its word and no lane moves, so only the tally shows this pack.
	f.transact(f.net.Account, f.net.Account.Address(), userop.Pack{}.CallData(userop.Reserves{}, stateOf(former).writer.claim, lane.Slot{Lane: 9}))
	e.Add(0, hits(1, 3))
	if err := f.runUntil(e, Stats.Idle); !errors.As(err, new(*recovery.ForeignError)) {
		t.Errorf("the run ended with %v, want a ForeignError", err)
	}
	f.wantHits(1)
}

func TestAnotherToolsCallOnOurSlotStopsTheRunAndFreesNothing(t *testing.T) {
	f := newFixture(t)
	f.signAndLose(hits(0, 3)...)
	e := f.open(Tuning{})
	f.landAsAnother(e, contracts.NewLaneAccount().PackExecute(counterAt, new(big.Int), counter.PackHit(new(big.Int))))
	if err := f.runUntil(e, never); !errors.As(err, new(*recovery.ForeignError)) {
		t.Errorf("the run ended with %v, want a ForeignError", err)
	}
	if entry := f.entry("hit0+0"); entry.Phase() != journal.PhaseSigned {
		t.Errorf("the call has left its slot: %+v", entry)
	}
	if calls, err := f.adopt(recovery.Adoption{}); calls != 1 || err != nil {
		t.Fatalf("%d calls were recovered: %v", calls, err)
	}
	if equal := must(f.journal.ByContent(t.Context(), []call.Digest{hits(0, 1)[0].Content}))[0]; len(equal) != 1 || equal[0].Batch != journal.UntaggedBatch {
		t.Errorf("its call is journaled as %+v", equal)
	}
}

func TestAnotherWritersVoidOnlyFreesTheCallsOnItsSlot(t *testing.T) {
	for name, before := range map[string]func(*fixture, func()){
		"before the start": func(f *fixture, land func()) { land(); f.redial() },
		"on a signed slot": func(f *fixture, land func()) { f.beforeFirstSend(func(*types.Transaction) { land() }) },
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			e := f.open(Tuning{})
			before(f, func() { f.landAsAnother(e, nil) })
			f.send(Tuning{}, hits(0, 3)...)
			f.wantHits(3)
		})
	}
}

func TestALostJournalIsReadBackAndItsWriterShutOut(t *testing.T) {
	f := newFixture(t)
	f.send(Tuning{}, hits(0, 3)...)
	late := f.signAndLose(hits(3, 2)...)
	f.journal = f.newJournal()
	f.redial()
	if _, err := Open(t.Context(), f.config(Tuning{})); !errors.As(err, new(*recovery.ForeignError)) {
		t.Fatalf("an empty journal opened with %v", err)
	}
	for _, want := range []int{3, 0} {
		if calls, err := f.adopt(recovery.Adoption{}); calls != want || err != nil {
			t.Fatalf("%d calls were recovered, want %d: %v", calls, want, err)
		}
	}
	if entry := f.entry("hit0+2"); entry.Status != call.Succeeded || *entry.Placement != *f.results["hit0+2"].Placement || entry.Cost.Fee.Sign() == 0 {
		t.Errorf("the recovered call is %+v", entry)
	}
	f.transact(f.stranger, *late.To(), late.Data())
	f.wantHits(3)
	f.redial()
	f.send(Tuning{}, hits(3, 2)...)
	f.wantHits(5)
}

func TestAPackThatWasShutOutInALostBlockIsReadBackWhereItRan(t *testing.T) {
	f := newFixture(t)
	f.send(Tuning{}, hits(0, 3)...)
	// Another journal saw that pack run nothing, in a block that is gone, and kept only its cost.
	shutOut := *f.results["hit0+0"].Placement
	shutOut.BlockHash = common.Hash{1}
	f.journal = f.newJournal()
	must(f.journal.Commit(t.Context(),
		journal.Record{Revised: &journal.Revised{Placement: shutOut, Fee: common.Big1, Gas: 1}},
		journal.Record{Lanes: &journal.Lanes{Next: []lane.Slot{{Lane: shutOut.Lane, Sequence: shutOut.Sequence + 1}}}}))
	if calls, err := f.adopt(recovery.Adoption{}); calls != 3 || err != nil {
		t.Fatalf("%d calls were recovered, want 3: %v", calls, err)
	}
	if entry := f.entry("hit0+2"); entry.Status != call.Succeeded {
		t.Errorf("the recovered call is %+v", entry)
	}
}

func TestAdoptedBackupDoesNotResendWhatItHeldAsQueued(t *testing.T) {
	f := newFixture(t)
	queued := hits(0, 1)[0]
	must(f.journal.Commit(t.Context(), journal.Record{Accepted: []journal.Entry{{Ref: queued.Ref, Call: queued.Call}}}))
	f.transact(f.net.Account, contracts.EntryPointAddress, contracts.NewEntryPoint().PackIncrementNonce(common.Big1))
	// That slot has no operation to read.
	if _, err := f.adopt(recovery.Adoption{}); !errors.As(err, new(*scan.MissingError)) || f.journal.OnChain().Foreign == "" {
		t.Fatalf("adopting gave %v", err)
	}
	must(f.adopt(recovery.Adoption{Since: 2}))
	stats := f.open(Tuning{}, func(cfg *Config) { cfg.Resume = true }).Stats()
	if entry := f.entry(queued.ID); stats.Queued > 0 || entry.Status != call.Unknown {
		t.Errorf("%d queued, and the call is %s", stats.Queued, entry.Status)
	}
}

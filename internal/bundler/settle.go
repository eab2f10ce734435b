package bundler

import (
	"cmp"
	"context"
	"fmt"
	"math/big"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/lane"
)

// settledOp is the end of one operation.
type settledOp struct {
	op        *operation
	outcomes  []callOutcome
	placement call.Placement
	ranPack   bool // this version of the account ran its pack
}

// settlement is all that one final block decides.
type settlement struct {
	anchor journal.Anchor
	ops    []settledOp
	paid   *big.Int // by the account
	// foreign describes a use of the account's lanes that this journal did not sign, if there was one.
	foreign string

	// newCursor is set if the block is the one after the cursor, and mined then lists our bundles in it.
	newCursor *chain.Header
	mined     []minedBundle
}

func newSettlement(header chain.Header) settlement {
	return settlement{anchor: anchorAt(header), paid: new(big.Int)}
}

// settle journals and applies what a final block proves. The follower passes each block in turn, and
// movesCursor is then set. The auditor passes older blocks in which it has found a proof that was missed.
func (e *Engine) settle(ctx context.Context, proof blockProof, movesCursor bool) error {
	landings := proof.landings(e.domain.Account)
	var lacking []common.Hash
	e.store.locked(func(s *state, _ time.Time) {
		for _, landing := range landings {
			if op := s.ops.on(landing.slot()); op != nil && s.lacksReceipt(op, landing) {
				lacking = append(lacking, landing.Tx)
			}
		}
	})
	if len(lacking) > 0 {
		receipts := e.readReceipts(ctx, slices.Compact(lacking))
		for tx, logs := range proof.receipts {
			if proof.hasReceipt(tx) {
				receipts[tx] = logs
			}
		}
		proof.receipts = receipts
		landings = proof.landings(e.domain.Account)
	}

	var found settlement
	err := e.store.commit(ctx, func(s *state, now time.Time) change {
		found = s.settlementOf(proof, landings, now)
		if movesCursor {
			found.newCursor, found.mined = &proof.Header, s.relayers.minedIn(proof.Block, landings)
		}
		return s.changeFor(found)
	})
	return cmp.Or(err, foreignError(found.foreign))
}

// foreignError is nil for an empty finding.
func foreignError(finding string) error {
	if finding == "" {
		return nil
	}
	return &ForeignError{finding}
}

// settlementOf matches the operations that landed in a block with the open ones.
func (s *state) settlementOf(proof blockProof, landings []landing, now time.Time) settlement {
	for _, landing := range landings {
		if op := s.ops.on(landing.slot()); op != nil {
			s.noteLoggingTokens(op, landing)
		}
	}
	found := newSettlement(proof.Header)
	for _, landing := range landings {
		slot := landing.slot()
		if !s.ops.isNewUse(slot) {
			continue
		}
		op := s.ops.on(slot)
		signedForSlot := op != nil && op.stage == opSigned
		if !signedForSlot || !op.signedAs(landing.Hash) {
			found.foreign = fmt.Sprintf("an operation that this journal did not sign used %s, in transaction %s", slot, landing.Tx)
		}
		if !signedForSlot || slices.ContainsFunc(found.ops, func(earlier settledOp) bool { return earlier.op == op }) {
			continue
		}
		if landing.ShutOut {
			found.foreign = fmt.Sprintf("another sender has taken the account over, so the operation on %s ran nothing", slot)
		}
		if s.lacksReceipt(op, landing) && !op.proofMissingFor(min(patienceForEffects, s.tuning.Timeout/4), now) {
			continue
		}
		if outcomes := outcomesOf(op, landing.Landing); outcomes != nil && s.addEffects(outcomes, op, landing) {
			placement := call.Placement{Lane: slot.Lane, Sequence: slot.Sequence, OpHash: landing.Hash, Tx: landing.Tx, Block: proof.Number}
			found.ops = append(found.ops, settledOp{op, outcomes, placement, landing.Report != nil && op.Delegate == s.domain.Delegate})
			found.paid.Add(found.paid, landing.GasCost)
		}
	}
	return found
}

// withoutProof ends an operation whose slot may have been used by anything. Its calls are unknown.
func withoutProof(op *operation, why string) settledOp {
	return settledOp{
		op:        op,
		outcomes:  forEachCall(op, callOutcome{status: call.Unknown, reason: why}),
		placement: call.Placement{Lane: op.slot().Lane, Sequence: op.slot().Sequence, OpHash: op.Hash},
	}
}

func (o settledOp) record(anchor journal.Anchor) journal.Record {
	return journal.Record{Settled: &journal.Settled{
		Slot: o.op.slot(), Placement: o.placement, Anchor: anchor, Exceptions: exceptions(o.outcomes), Effects: effectsSpans(o.outcomes),
	}}
}

// changeFor turns a settlement into its records and their effect.
func (s *state) changeFor(found settlement) change {
	c := change{apply: func(s *state, now time.Time) { s.apply(found, now) }}
	var skipped []lane.Slot // lanes that have moved on further than our operation took them
	for _, settled := range found.ops {
		c.records = append(c.records, settled.record(found.anchor))
		if op := settled.op; op.laneNext > op.slot().Sequence+1 {
			skipped = append(skipped, lane.Slot{Lane: op.slot().Lane, Sequence: op.laneNext})
		}
		for i, outcome := range settled.outcomes {
			if outcome.status != call.Pending {
				c.finished = append(c.finished, settled.op.pending[i])
			}
		}
	}
	c.records = append(c.records, s.laneRecords(skipped, found.foreign)...)
	if found.paid.Sign() > 0 {
		c.records = append(c.records, journal.Record{Spent: &journal.Spent{By: s.domain.Account, Wei: found.paid}})
	}
	for _, m := range found.mined {
		c.records = append(c.records, dropTransactions(m.relayer.Address(), m.relayer.nonce))
	}
	return c
}

// laneRecords journals sequences that were read from the chain, and a foreign use of lanes.
//
// On a development node the finding is left out, so that the next run needs nobody to adopt it. The
// record is still written. If the other sender is a standby that has taken over the journal, the write
// fails, and the engine stops for that reason.
func (s settings) laneRecords(next []lane.Slot, foreign string) []journal.Record {
	if len(next) == 0 && foreign == "" {
		return nil
	}
	if s.development {
		foreign = ""
	}
	return []journal.Record{{Lanes: &journal.Lanes{Next: next, Foreign: foreign}}}
}

// apply frees the slots and relayers of a journaled settlement, and queues the calls that did not run.
func (s *state) apply(found settlement, now time.Time) {
	if found.foreign != "" {
		s.draining = true
	}
	if len(found.ops) > 0 {
		s.ops.settle(found.ops)
		for _, settled := range found.ops {
			for i, c := range settled.op.pending {
				s.calls.unpack(c, settled.outcomes[i], found.anchor.Number)
			}
			if settled.ranPack {
				s.packer.PackRan()
			}
		}
		s.relayers.endSettledAttempts()
		s.view.settledAt(found.anchor, found.paid)
		s.progress.settled(len(found.ops), found.paid, found.anchor.Number, now)
	}
	for _, m := range found.mined {
		m.relayer.mined()
		s.progress.mined(m)
	}
	if found.newCursor != nil {
		s.view.advance(*found.newCursor, found.mined)
	}
}

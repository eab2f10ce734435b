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
	"github.com/sei-lanes/lanes/internal/recovery"
	"github.com/sei-lanes/lanes/internal/userop"
)

// An outcome waits this long for its receipt. It is then journaled from the logs that were found.
const patienceForEffects = 10 * time.Second

// settledOp is the end of one operation.
type settledOp struct {
	op       *operation
	outcomes []callOutcome
	// landing is what used its slot. It is nil if that was not found.
	landing *userop.Landing
}

// ownLanding is the landing if it was the operation itself, and not its void or another writer's.
func (o settledOp) ownLanding() (userop.Landing, bool) {
	if o.landing == nil || o.landing.Hash != o.op.Hash {
		return userop.Landing{}, false
	}
	return *o.landing, true
}

// fee is what the account paid for the operation or its void, or nil.
func (o settledOp) fee() *big.Int {
	if o.landing == nil || !o.op.signedAs(o.landing.Hash) {
		return nil
	}
	return o.landing.GasCost
}

// settlement is all that one final block decides.
type settlement struct {
	block chain.Header
	ops   []settledOp
	// foreign is the evidence that another writer has run calls, if the block has any.
	foreign string
	// surprised is set if it has an operation that only a comparison with the chain can account for.
	surprised bool

	// movesCursor is set if the block is the one after the cursor, and mined then lists our bundles in it.
	movesCursor bool
	mined       []minedBundle
}

// settle journals and applies what a final block proves. The follower passes each block in turn, and
// movesCursor is then set. The auditor passes older blocks in which it has found a proof that was missed.
func (e *Engine) settle(ctx context.Context, proof blockProof, movesCursor bool) error {
	var found settlement
	learned := e.learnCharging(proof)
	err := e.store.commit(ctx, func(s *state, now time.Time) change {
		found = s.settlementOf(proof.block, proof.landings, now)
		if found.movesCursor = movesCursor; movesCursor {
			found.mined = s.relayers.minedIn(proof.block)
		}
		for i := range found.mined {
			found.mined[i].account(proof)
		}
		c := s.changeFor(found)
		c.records = append(c.records, learned...)
		return c
	})
	switch {
	case err != nil:
		return err
	case found.foreign != "":
		return &recovery.ForeignError{Evidence: found.foreign}
	case found.surprised:
		return errSurprised
	}
	return nil
}

// settlementOf matches the operations that landed in a block with the open ones. One that it leaves open
// for want of logs is found again by the auditor.
func (s *state) settlementOf(block chain.Header, landings []landing, now time.Time) settlement {
	found := settlement{block: block}
	for _, l := range landings {
		op := s.ops.on(l.slot)
		onOurSlot := op != nil && op.stage == opSigned
		switch {
		case !onOurSlot && (s.writer.takingOver || !s.ops.isNewUse(l.slot)):
			// It is accounted for, or is to be read after the takeover.
		case l.mayHaveRunCalls && (!onOurSlot || !op.signedAs(l.Hash)):
			found.foreign = fmt.Sprintf("another sender's operation ran on %s, in transaction %s", l.slot, l.Tx)
		case !onOurSlot:
			found.surprised = true
		case l.op != op || l.reading == nil || slices.ContainsFunc(found.ops, func(earlier settledOp) bool { return earlier.op == op }):
			// Its logs prove nothing yet, or the node has given it twice.
		case l.reading.WantsReceipt && !op.proofMissingFor(min(patienceForEffects, s.tuning.Timeout/4), now):
			// Its receipt may still come.
		default:
			found.ops = append(found.ops, settledOp{op, outcomesOf(op, l, s.ops.ordersBehind(op)), &l.Landing})
		}
	}
	return found
}

// withoutProof ends an operation whose slot may have been used by anything. Its calls are unknown.
func withoutProof(op *operation) settledOp {
	unknown := call.Result{Status: call.Unknown, Reason: "its slot was used, and the node has no log of what used it"}
	return settledOp{op: op, outcomes: slices.Repeat([]callOutcome{{Result: unknown}}, len(op.Calls))}
}

func (o settledOp) record(block chain.Header, unsafe bool) journal.Record {
	slot := o.op.slot()
	settled := &journal.Settled{
		Slot: slot, Anchor: recovery.AnchorAt(block), Unsafe: unsafe,
		Exceptions: exceptions(o.outcomes), Effects: effectsSpans(o.outcomes),
	}
	if o.landing == nil {
		settled.Placement = call.Placement{Lane: slot.Lane, Sequence: slot.Sequence, OpHash: o.op.Hash, After: o.op.After}
		settled.Unsure = o.op.header.Stamp
		return journal.Record{Settled: settled}
	}
	settled.Placement, settled.Fee, settled.Gas = recovery.PlacementOf(*o.landing, block), o.landing.GasCost, o.landing.GasUsed
	if own, _ := o.ownLanding(); own.Report != nil {
		settled.Stamp = o.op.header.Stamp
	}
	return journal.Record{Settled: settled}
}

// changeFor turns a settlement into its records and their effect.
func (s *state) changeFor(found settlement) change {
	c := change{apply: func(s *state, now time.Time) { s.apply(found, now) }}
	if found.foreign != "" {
		// This comes first, so that adopting will read all of this block again.
		c.records = append(c.records, journal.Record{Foreign: found.foreign})
	}
	for _, settled := range found.ops {
		c.records = append(c.records, settled.record(found.block, s.view.reorganises))
		for i, outcome := range settled.outcomes {
			if outcome.Status != call.Pending {
				c.finished = append(c.finished, settled.op.pending[i])
			}
		}
	}
	for _, m := range found.mined {
		c.records = append(c.records, dropTransactions(m.relayer.Address(), m.relayer.nonce))
		if m.loss.Sign() != 0 {
			c.records = append(c.records, journal.Record{Spent: &journal.Spent{By: m.relayer.Address(), Wei: m.loss}})
		}
	}
	return c
}

// apply frees the slots and relayers of a journaled settlement, and queues the calls that did not run.
func (s *state) apply(found settlement, now time.Time) {
	if found.foreign != "" {
		s.draining = true
	}
	for _, m := range found.mined {
		m.relayer.mined(m.loss)
		s.progress.mined(m.receipt)
		s.view.sawReceipt(m)
	}
	if found.movesCursor {
		s.view.advance(found.block, found.mined)
	}
	if len(found.ops) == 0 {
		return
	}
	if s.ops.settle(found.ops, s.fillerFor(now)) {
		s.auditWanted = true
	}
	paid, number := new(big.Int), found.block.Number
	for _, settled := range found.ops {
		op := settled.op
		for i, c := range op.pending {
			s.calls.unpack(c, settled.outcomes[i], number, now)
		}
		if own, landed := settled.ownLanding(); landed {
			s.writer.settled(op.header, own, number)
			if own.Report != nil && op.Delegate == s.domain.Delegate {
				s.packer.PackRan()
			}
		}
		if s.view.reorganises {
			s.keepUnsafe(recovery.AnchorAt(found.block), op.slot().Lane, op.orders())
		}
		s.view.coinsMoved = s.view.coinsMoved || op.movesCoins()
		paid.Add(paid, cmp.Or(settled.fee(), common.Big0))
	}
	s.writer.sawSafe(s.view.safeBlock())
	s.relayers.endSettledAttempts()
	s.view.accountPaid(paid)
	s.progress.settled(len(found.ops), paid, number, now)
}

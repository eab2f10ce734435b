package simulation

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/lane"
)

// witness records everything that any process has sent.
type witness struct {
	durable map[common.Hash]bool // operations and transactions whose commit has returned
	decoded map[string]*operation
	sent    map[common.Hash]*transaction
	public  []*transaction // in the order sent
	// shutOut holds the operations that were sent before a takeover which is now safe, and that had not run.
	shutOut map[*operation]bool
}

// promises records what one journal has sent and reported, since it was last replaced or adopted the account.
type promises struct {
	slots    map[lane.Slot][]*operation
	slotOf   map[int]lane.Slot
	reported map[int]call.Result
	// inherited holds the operations that it came with, which were checked when another journal signed them.
	inherited map[common.Hash]bool
}

func newPromises() promises {
	return promises{slots: map[lane.Slot][]*operation{}, slotOf: map[int]lane.Slot{}, reported: map[int]call.Result{}, inherited: map[common.Hash]bool{}}
}

// sawTransaction checks a transaction as it leaves the process.
func (w *machine) sawTransaction(raw []byte) *transaction {
	hash := crypto.Keccak256Hash(raw)
	if w.sent[hash] != nil {
		w.sawOperations(w.sent[hash].ops)
		return w.sent[hash]
	}
	var signed types.Transaction
	check(signed.UnmarshalBinary(raw))
	tx := &transaction{
		hash: hash, from: must(types.Sender(types.LatestSignerForChainID(signed.ChainId()), &signed)), nonce: signed.Nonce(),
		gas: signed.Gas(), tip: signed.GasTipCap().Uint64(), feeCap: signed.GasFeeCap().Uint64(), ops: w.decodeBundle(signed.Data()),
	}
	w.note("sent %.4x from %.2x at nonce %d: tip %d, cap %d, gas %d, %d operations", hash[:], tx.from[:], tx.nonce, tx.tip, tx.feeCap, tx.gas, len(tx.ops))
	switch {
	case !w.durable[hash]:
		w.violate("transaction %s left before it was durable", hash)
	case tx.from == w.account.Address():
		w.violate("the account sent a transaction")
	case tx.nonce > w.finalNonces[tx.from]:
		w.violate("relayer %s used nonce %d while an earlier one could still land", tx.from, tx.nonce)
	case tx.feeCap > ceiling || tx.tip > tx.feeCap:
		w.violate("transaction %s has tip %d and cap %d", hash, tx.tip, tx.feeCap)
	case tx.tip > usualTip:
		w.met("a replacement")
	}
	w.sawOperations(tx.ops)
	w.sent[hash], w.public = tx, append(w.public, tx)
	return tx
}

// sawOperations checks operations as they leave the process, in a transaction or a simulation.
func (w *machine) sawOperations(ops []*operation) {
	for _, op := range ops {
		rivals := w.slots[op.Slot]
		if slices.Contains(rivals, op) || w.inherited[op.hash] {
			continue
		}
		var indexes []int
		for _, e := range op.entries {
			indexes = append(indexes, e.index)
		}
		w.note("operation %.4x on %s, from machine %d, has the calls %v", op.hash[:], op.Slot, w.number, indexes)
		w.slots[op.Slot] = append(rivals, op)
		switch {
		case !w.durable[op.hash]:
			w.violate("operation %s left before it was durable", op.hash)
		case op.FeeCap.Uint64() != ceiling:
			w.violate("operation %s has the fee cap %s", op.hash, op.FeeCap)
		case slices.ContainsFunc(rivals, func(rival *operation) bool { return rival.marked == op.marked }):
			w.violate("%s was signed for twice", op.Slot)
		case !op.marked:
			w.met("a void")
		}
		for _, e := range op.entries {
			w.sawCall(e.index, op.Slot)
		}
	}
}

func (w *machine) sawCall(index int, slot lane.Slot) {
	proof := w.final()
	if w.rules.reorganises {
		proof = w.blocks[w.safeHeight()]
	}
	if earlier, moved := w.slotOf[index]; moved {
		w.met("a call that moves to a new slot")
		// Another journal may have run it, unseen so far. The lock then keeps this one from running it too.
		if _, ran := proof.state.effects[index]; ran && w.rules.journals == oneJournal || proof.state.lanes[earlier.Lane] <= earlier.Sequence {
			w.violate("call %d moved from %s to %s with no proof that it had no effect", index, earlier, slot)
		}
	}
	if result, finished := w.reported[index]; finished {
		w.violate("call %d was signed after it was reported %s", index, result.Status)
	}
	w.slotOf[index] = slot
}

// sawOutcome checks an outcome as it is reported, against the block that gave it.
func (w *machine) sawOutcome(entry journal.Entry) {
	index, named := w.indexOf[entry.ID]
	if entry.Status == call.Pending {
		w.met("an outcome that is taken back")
	}
	if !named || entry.Status == call.Pending {
		return // a recovered call is checked when it is presented
	}
	if before, finished := w.reported[index]; finished && before.Status != entry.Status {
		w.violate("call %d was reported %s and then %s", index, before.Status, entry.Status)
	}
	w.reported[index] = entry.Result
	w.met("the outcome " + entry.Status.String())

	proof, landed := w.final(), entry.Placement.Landed()
	if landed {
		proof = w.everMined[entry.Placement.BlockHash]
	}
	// With one journal, only a reorganisation can bring back an operation whose calls it has released.
	alone := w.rules.journals == oneJournal && (landed || !w.rules.undoesFinalBlocks)
	tx, ran := proof.state.effects[index]
	slot, signed := w.slotOf[index]
	kind := behaviourOf(w.calls[index])
	switch {
	case !proof.wasFinal && proof.Number > 0:
		w.violate("call %d was reported %s from block %d, which was not final", index, entry.Status, proof.Number)
	case alone && signed && proof.state.lanes[slot.Lane] <= slot.Sequence:
		w.violate("call %d was reported %s while %s was still open", index, entry.Status, slot)
	case entry.Status == call.Unknown && w.mayBeUnknown(entry):
	case entry.Status.NoEffect() && ran && alone, !entry.Status.NoEffect() && !ran:
		w.violate("call %d was reported %s, and whether it had an effect is %v", index, entry.Status, ran)
	case !entry.Status.NoEffect() && entry.Placement.Tx != tx:
		w.violate("call %d was reported in transaction %s, and ran in %s", index, entry.Placement.Tx, tx)
	case !entry.Status.NoEffect() && (entry.Status == call.Unknown) != (kind == returnsFalse):
		w.violate("call %d of behaviour %d was reported %s: %s", index, kind, entry.Status, entry.Reason)
	case entry.Status == call.Rejected && kind != alwaysReverts:
		w.violate("call %d was rejected: %s", index, entry.Reason)
	case entry.Status == call.Cancelled && w.wasSuperseded(index, entry):
		w.met("a superseded call")
	case entry.Status == call.Cancelled && !w.cancelled[index]:
		w.violate("call %d was cancelled unasked: %s", index, entry.Reason)
	case entry.Status == call.Reverted && kind == works && w.faultless:
		w.violate("call %d failed for no fault: %s", index, entry.Reason)
	case entry.Status == call.Succeeded && w.calls[index].Logs:
		w.sawTrace(index, entry.Effects)
	}
}

func (w *machine) wasSuperseded(index int, entry journal.Entry) bool {
	supersedes := func(later *call.Call) bool { return later.Supersede && later.Order == w.calls[index].Order }
	// A cancellation that a reorganisation undid is made again, without its reason.
	return (strings.HasPrefix(entry.Reason, "superseded") || w.rules.undoesFinalBlocks) && slices.ContainsFunc(w.calls[index+1:], supersedes)
}

// mayBeUnknown reports whether a call was stored whole and still waiting when another journal's work was adopted.
func (w *machine) mayBeUnknown(entry journal.Entry) bool {
	return w.rules.journals != oneJournal && strings.HasPrefix(entry.Reason, "the account was used without this journal")
}

// sawTrace checks that a call which asked for its logs has its own event, and no other call's.
func (w *machine) sawTrace(index int, effects *call.Effects) {
	switch {
	case effects == nil && w.faultless:
		w.violate("call %d has no logs, for no fault", index)
	case effects == nil:
	case len(effects.Trace.Logs) != 1 || effects.Trace.Logs[0].Topics[0] != eventOfCall(index).Topics[0]:
		w.violate("call %d was given the logs %v", index, effects.Trace.Logs)
	default:
		w.met("a call's own logs")
	}
}

// checkRecovered checks that a journal, as it is opened, has every operation that could still run.
func (w *machine) checkRecovered(recovered journal.OnChain) {
	kept := slices.Clone(recovered.Operations)
	for _, unsafe := range recovered.Unsafe {
		kept = append(kept, unsafe.Operation)
	}
	settled := w.final()
	if w.rules.reorganises {
		settled = w.blocks[w.safeHeight()]
	}
	for slot, ops := range w.slots {
		if settled.state.lanes[slot.Lane] > slot.Sequence {
			continue
		}
		for _, op := range ops {
			if !slices.ContainsFunc(kept, func(kept journal.Operation) bool {
				return kept.Hash == op.hash || kept.Void != nil && kept.Void.Hash == op.hash
			}) {
				w.violate("the journal lost operation %s on %s", op.hash, slot)
			}
		}
	}
}

// sawTakeover notes that a claim is safe. Whatever was sent before the adoption began can no longer run.
func (w *machine) sawTakeover(sentBefore []*transaction) {
	w.met("a takeover that is read back")
	for _, tx := range sentBefore {
		for _, op := range tx.ops {
			w.shutOut[op] = true
		}
	}
}

// checkOutcomesStand checks the journal's last word on every call against the chain's last state.
func (w *machine) checkOutcomesStand() {
	for index := range w.calls {
		entry, finished := w.outcomes[index]
		_, ran := w.head().state.effects[index]
		switch {
		case !finished:
			w.violate("the engine went idle, and call %d has no outcome", index)
		case w.mayBeUnknown(entry) && !ran:
		case ran == entry.Status.NoEffect(), ran && cmp.Or(entry.Placement, &call.Placement{}).Tx != w.head().state.effects[index]:
			w.violate("call %d is %s (%s), and in the end whether it had an effect is %v", index, entry.Status, entry.Reason, ran)
		}
	}
}

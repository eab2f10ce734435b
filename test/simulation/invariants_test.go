package simulation

import (
	"slices"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/crypto"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/lane"
)

// witness records everything that any process has sent or reported.
type witness struct {
	durable  map[common.Hash]bool // operations and transactions whose commit has returned
	decoded  map[string]*operation
	sent     map[common.Hash]*transaction
	public   []*transaction // in the order sent
	slots    map[lane.Slot][]*operation
	slotOf   map[int]lane.Slot
	reported map[int]call.Result
}

// sawTransaction checks a transaction as it leaves the process.
func (w *simulation) sawTransaction(raw []byte) *transaction {
	hash := crypto.Keccak256Hash(raw)
	if w.sent[hash] != nil {
		return w.sent[hash]
	}
	var signed types.Transaction
	check(signed.UnmarshalBinary(raw))
	tx := &transaction{
		hash: hash, from: must(types.Sender(types.LatestSignerForChainID(signed.ChainId()), &signed)), nonce: signed.Nonce(),
		gas: signed.Gas(), tip: signed.GasTipCap().Uint64(), feeCap: signed.GasFeeCap().Uint64(), ops: w.decodeBundle(signed.Data()),
	}
	w.note("sent %.8x from %.4x at nonce %d: tip %d, cap %d, gas %d, %d operations", hash, tx.from, tx.nonce, tx.tip, tx.feeCap, tx.gas, len(tx.ops))
	switch {
	case !w.durable[hash]:
		w.violate("transaction %s left before it was durable", hash)
	case tx.from == w.account.Address():
		w.violate("the account sent a transaction")
	case tx.nonce > w.final().state.nonces[tx.from]:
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
func (w *simulation) sawOperations(ops []*operation) {
	for _, op := range ops {
		rivals := w.slots[op.Slot]
		if slices.Contains(rivals, op) {
			continue
		}
		w.note("operation %.8x on %s has %d calls", op.hash, op.Slot, len(op.entries))
		w.slots[op.Slot] = append(rivals, op)
		switch {
		case !w.durable[op.hash]:
			w.violate("operation %s left before it was durable", op.hash)
		case op.FeeCap.Uint64() != ceiling:
			w.violate("operation %s has the fee cap %s", op.hash, op.FeeCap)
		case slices.ContainsFunc(rivals, func(rival *operation) bool { return rival.marked == op.marked }):
			w.violate("%s was signed for twice", op.Slot)
		case len(op.entries) == 0:
			w.met("a void")
		}
		for _, e := range op.entries {
			w.sawCall(e.index, op.Slot)
		}
	}
}

func (w *simulation) sawCall(index int, slot lane.Slot) {
	proof := w.final()
	if w.rules.reorganises {
		proof = w.blocks[w.safeHeight()]
	}
	if earlier, moved := w.slotOf[index]; moved {
		w.met("a call that moves to a new slot")
		if _, ran := proof.state.effects[index]; ran || proof.state.lanes[earlier.Lane] <= earlier.Sequence {
			w.violate("call %d moved from %s to %s with no proof that it had no effect", index, earlier, slot)
		}
	}
	if result, finished := w.reported[index]; finished {
		w.violate("call %d was signed after it was reported %s", index, result.Status)
	}
	w.slotOf[index] = slot
}

// sawOutcome checks an outcome as it is reported, against the final chain.
func (w *simulation) sawOutcome(entry journal.Entry) {
	index := w.indexOf[entry.ID]
	if before, finished := w.reported[index]; finished && before.Status != entry.Status {
		w.violate("call %d was reported %s and then %s", index, before.Status, entry.Status)
	}
	w.reported[index] = entry.Result
	w.met("the outcome " + entry.Status.String())

	final := w.final().state
	tx, ran := final.effects[index]
	slot, signed := w.slotOf[index]
	kind := behaviourOf(w.calls[index])
	switch {
	case signed && final.lanes[slot.Lane] <= slot.Sequence:
		w.violate("call %d was reported %s while %s was still open", index, entry.Status, slot)
	case entry.Status.NoEffect() && ran, !entry.Status.NoEffect() && !ran:
		w.violate("call %d was reported %s, and whether it had an effect is %v", index, entry.Status, ran)
	case ran && entry.Placement.Tx != tx:
		w.violate("call %d was reported in transaction %s, and ran in %s", index, entry.Placement.Tx, tx)
	case (entry.Status == call.Unknown) != (ran && kind == returnsFalse):
		w.violate("call %d of behaviour %d was reported %s: %s", index, kind, entry.Status, entry.Reason)
	case entry.Status == call.Rejected && kind != alwaysReverts:
		w.violate("call %d was rejected: %s", index, entry.Reason)
	case entry.Status == call.Cancelled && !w.cancelled[index]:
		w.violate("call %d was cancelled unasked", index)
	case entry.Status == call.Reverted && kind == works && w.faultless:
		w.violate("call %d failed for no fault: %s", index, entry.Reason)
	case entry.Status == call.Succeeded && w.calls[index].Logs:
		w.sawTrace(index, entry.Effects)
	}
}

// sawTrace checks that a call which asked for its logs has its own event, and no other call's.
func (w *simulation) sawTrace(index int, effects *call.Effects) {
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

// checkRecovered checks that a journal, as it is opened, has every operation that could still land.
func (w *simulation) checkRecovered(recovered journal.State) {
	for slot, ops := range w.slots {
		if w.final().state.lanes[slot.Lane] > slot.Sequence {
			continue
		}
		for _, op := range ops {
			if !slices.ContainsFunc(recovered.Operations, func(kept journal.Operation) bool {
				return kept.Hash == op.hash || kept.Void != nil && kept.Void.Hash == op.hash
			}) {
				w.violate("the journal lost operation %s on %s", op.hash, slot)
			}
		}
	}
}

// checkOutcomesStand checks every reported outcome against the chain's last state.
func (w *simulation) checkOutcomesStand() {
	for index, result := range w.reported {
		if _, ran := w.head().state.effects[index]; ran == result.Status.NoEffect() {
			w.violate("call %d was reported %s, and in the end whether it had an effect is %v", index, result.Status, ran)
		}
	}
}

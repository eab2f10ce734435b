package bundler

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/packing"
)

// restore takes up what the journal holds, given the chain's sequences from lane 1.
func (e *Engine) restore(state journal.State, sequences []uint64) error {
	// Accepted calls are admitted in the order accepted, wherever they had got to. Of those that
	// share an order key, the ones in an operation are the earliest.
	if e.cfg.Resume {
		accepted := slices.DeleteFunc(slices.Concat(state.Carried, state.Waiting), func(entry journal.Entry) bool { return entry.Call == nil })
		slices.SortStableFunc(accepted, func(a, b journal.Entry) int { return cmp.Compare(a.Request, b.Request) })
		for _, entry := range accepted {
			item := Item{Ref: entry.Ref, Call: entry.Call}
			if entry.Placement != nil {
				item.After = entry.Placement.Block
			}
			e.calls.register(entry.Request, item)
		}
	}
	byHash := map[common.Hash]*operation{}
	for _, signed := range state.Operations {
		op := e.restoreOperation(signed)
		op.laneNext = sequences[op.slot().Lane-1]
		op.settledElsewhere = e.adopting && op.laneNext > op.slot().Sequence
		_, hash := op.carried()
		byHash[hash] = op
	}
	for _, entry := range state.Waiting {
		e.calls.restoreQueued(entry.Key)
	}

	for _, r := range e.relayers {
		if err := e.restoreRelayer(r, state.Transactions[r.Address()], byHash); err != nil {
			return err
		}
	}
	for _, op := range e.ops.all() {
		if _, hash := op.carried(); byHash[hash] != nil {
			e.ops.unassign([]*operation{op})
		}
	}
	if e.ops.count() > 0 || e.info.Reorganises {
		e.auditSoon.ring()
	}
	return nil
}

func (e *Engine) restoreOperation(signed journal.Operation) *operation {
	op := &operation{Operation: signed, stage: opSigned, slotInDoubt: true, draftedAt: time.Now()}
	for _, passenger := range signed.Calls {
		op.pending = append(op.pending, e.calls.restorePacked(passenger.Ref))
	}
	switch {
	case signed.Void != nil:
		op.restoreVoid()
	case signed.Delegate != e.cfg.Delegate:
		op.handleSetback(setback{kind: otherDelegate}, time.Now())
	}
	carried, _ := op.carried()
	op.cost = packing.WorstCase(carried)
	e.ops.restore(op)
	return op
}

// restoreRelayer has a relayer go on with the last bytes that it signed, if they are still wanted
// and under the ceiling. It takes their operations out of free.
func (e *Engine) restoreRelayer(r *relayer, sent []journal.Transaction, free map[common.Hash]*operation) error {
	if len(sent) == 0 || sent[0].Nonce != r.nonce {
		return nil
	}
	t := &bundleAttempt{simulateFirst: true}
	for _, journaled := range sent {
		var tx types.Transaction
		if err := tx.UnmarshalBinary(journaled.Raw); err != nil {
			return fmt.Errorf("read the journal's transaction of relayer %s: %w", r.Address(), err)
		}
		t.raw, t.gas, t.price = journaled.Raw, tx.Gas(), fees.Price{Tip: tx.GasTipCap(), Cap: tx.GasFeeCap()}
		r.noteSigned(signedTx{tx.Hash(), tx.Gas()}, t.price)
	}
	hashes := sent[len(sent)-1].Ops
	if t.price.Cap.Cmp(e.cfg.Ceiling) > 0 || slices.ContainsFunc(hashes, func(hash common.Hash) bool { return free[hash] == nil || free[hash].needsVoidRecord() }) {
		return nil
	}
	for _, hash := range hashes {
		t.ops, t.cost = append(t.ops, free[hash]), t.cost.With(free[hash].cost)
		delete(free, hash)
	}
	r.start(t, time.Now())
	return nil
}

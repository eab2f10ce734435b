package bundler

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"
	"github.com/ethereum/go-ethereum/core/types"

	"github.com/sei-lanes/lanes/internal/fees"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/lane"
	"github.com/sei-lanes/lanes/internal/packing"
)

// storedCalls lists the calls that the journal stores whole and the engine is to send, in the order
// accepted. Those that the service accepted are left out unless they are to be resumed.
func storedCalls(resume bool, lists ...[]journal.Entry) (calls []*pendingCall) {
	for _, entries := range lists {
		for _, entry := range entries {
			if entry.Call == nil || !resume && entry.Origin() == journal.OriginService {
				continue
			}
			item := Item{Ref: entry.Ref, Call: entry.Call}
			if entry.Placement != nil {
				item.After = entry.Placement.Block
			}
			calls = append(calls, newPendingCall(entry.Request, item))
		}
	}
	slices.SortStableFunc(calls, func(a, b *pendingCall) int { return cmp.Compare(a.group, b.group) })
	return calls
}

// restore takes up the journal's open operations, and queues those of the calls that are in none. It is
// given the chain's sequences, from lane 1. Of two calls with one key, the first counts.
func (s *state) restore(recorded journal.State, sequences []uint64, calls []*pendingCall, now time.Time) error {
	byKey := make(map[journal.Key]*pendingCall, len(calls))
	for _, c := range slices.Backward(calls) {
		byKey[c.Key] = c
	}
	// The calls in operations arrive first. For an order key, they are the earliest.
	for _, signed := range s.writer.ownShare(recorded.Operations) {
		op := restoreOperation(signed, s.domain.Account, s.view.limits.Schedule, now)
		for _, signedCall := range signed.Calls {
			op.pending = append(op.pending, s.calls.restorePacked(signedCall, byKey[signedCall.Key], now))
		}
		op.restoreVoiding(s.domain.Delegate, now)
		s.ops.restore(op, sequences[op.slot().Lane-1], s.fillerFor(now))
	}
	for _, c := range calls {
		if c.sendable() {
			s.calls.add(c, false, now)
		}
	}

	unassigned := map[common.Hash]*operation{} // by the hash of what bundles carry for them
	for _, op := range s.ops.all() {
		_, hash := op.carried()
		unassigned[hash] = op
	}
	for _, r := range s.relayers {
		if err := s.restoreRelayer(r, recorded.Transactions[r.Address()], unassigned, now); err != nil {
			return err
		}
	}
	s.ops.unassign(slices.Collect(maps.Values(unassigned)))
	s.auditWanted = s.ops.count() > 0 || s.view.reorganises
	return nil
}

// fillerFor makes empty operations for the slots that a reorganisation has left unused before one of ours.
func (s *state) fillerFor(now time.Time) func(lane.Slot) *operation {
	return func(slot lane.Slot) *operation {
		empty := s.packer.EmptyOp(slot, s.view.limits.Schedule, s.view.market(), s.ceiling)
		return draftOperation(packing.PackedOp{Op: empty, Cost: packing.WorstCase(&empty, s.view.limits.Schedule)}, nil, s.domain, s.view.cursor.Number, now)
	}
}

// restoreRelayer has a relayer go on sending the last transaction that it signed, if that is under the
// ceiling and all its operations are still wanted. It then removes those from unassigned.
func (s *state) restoreRelayer(r *relayer, sent []journal.Transaction, unassigned map[common.Hash]*operation, now time.Time) error {
	if len(sent) == 0 || sent[0].Nonce != r.nonce {
		return nil
	}
	a := &bundleAttempt{simulateFirst: true}
	for _, journaled := range sent {
		var tx types.Transaction
		if err := tx.UnmarshalBinary(journaled.Raw); err != nil {
			return fmt.Errorf("read the journal's transaction of relayer %s: %w", r.Address(), err)
		}
		a.recovered, a.gas, a.price = journaled.Raw, tx.Gas(), fees.Price{Tip: tx.GasTipCap(), Cap: tx.GasFeeCap()}
		r.noteSigned(signedTx{tx.Hash(), tx.Gas(), tx.Gas()}, a.price)
	}
	hashes := sent[len(sent)-1].Ops
	unwanted := func(hash common.Hash) bool {
		op := unassigned[hash]
		return op == nil || op.stage == opDrafted || op.needsVoidRecord() || s.ops.awaitsFormerWriter(op.header.Claim)
	}
	if a.price.Cap.Cmp(s.ceiling) > 0 || slices.ContainsFunc(hashes, unwanted) {
		return nil
	}
	for _, hash := range hashes {
		a.add(unassigned[hash])
		delete(unassigned, hash)
	}
	r.start(a, now)
	return nil
}

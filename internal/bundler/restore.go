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
	"github.com/sei-lanes/lanes/internal/packing"
)

// resumeAccepted registers the calls that the journal stores whole, in the order accepted, however far
// each had come. Restore then puts each in its stage.
func (s *state) resumeAccepted(recorded journal.State) {
	// Among the calls of one request, those in an operation come first. For an order key, they are the earliest.
	accepted := slices.DeleteFunc(slices.Concat(recorded.Carried, recorded.Waiting), func(entry journal.Entry) bool { return entry.Call == nil })
	slices.SortStableFunc(accepted, func(a, b journal.Entry) int { return cmp.Compare(a.Request, b.Request) })
	for _, entry := range accepted {
		item := Item{Ref: entry.Ref, Call: entry.Call}
		if entry.Placement != nil {
			item.After = entry.Placement.Block
		}
		s.calls.register(entry.Request, item)
	}
}

// restore takes up the journal's unfinished work. It is given the chain's sequences, from lane 1.
func (s *state) restore(recorded journal.State, sequences []uint64, adopting bool, now time.Time) error {
	unassigned := map[common.Hash]*operation{} // by the hash of what bundles carry for them
	for _, signed := range recorded.Operations {
		op := s.restoreOperation(signed, sequences[signed.Op.Slot.Lane-1], adopting, now)
		_, hash := op.carried()
		unassigned[hash] = op
	}
	for _, entry := range recorded.Waiting {
		s.calls.restoreQueued(entry.Key)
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

func (s *state) restoreOperation(signed journal.Operation, laneNext uint64, adopting bool, now time.Time) *operation {
	op := &operation{
		Operation: signed, stage: opSigned, cost: packing.WorstCase(&signed.Op), draftedAt: now, wanted: effectsWantedBy(signed),
		slotInDoubt: true, laneNext: laneNext, settledElsewhere: adopting && laneNext > signed.Op.Slot.Sequence,
	}
	for _, signedCall := range signed.Calls {
		op.pending = append(op.pending, s.calls.restorePacked(signedCall.Ref))
	}
	if signed.Void != nil {
		op.restoreVoid()
	} else if signed.Delegate != s.domain.Delegate {
		op.handleSetback(setback{kind: otherDelegate}, now)
	}
	s.ops.restore(op)
	return op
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
		r.noteSigned(signedTx{tx.Hash(), tx.Gas()}, a.price)
	}
	hashes := sent[len(sent)-1].Ops
	unwanted := func(hash common.Hash) bool { return unassigned[hash] == nil || unassigned[hash].needsVoidRecord() }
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

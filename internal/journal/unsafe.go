package journal

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/lane"
)

// UnsafeOperation is a settled operation that is kept until its block is safe, so that a reorganisation can
// put its calls back on their slot. A million calls may wait for that, so it does not name those that have
// outcomes: their serials find them.
type UnsafeOperation struct {
	Operation        // without its Calls
	Anchor    Anchor `json:"anchor"`
	// These three are as in Settled.
	Stamp  uint64   `json:"stamp,omitempty"`
	Unsure uint64   `json:"unsure,omitempty"`
	Fee    *big.Int `json:"fee,omitempty"`
	// Orders lists its calls' order keys, which must stay on its lane while it is unsafe.
	Orders []string `json:"orders,omitempty"`
	// Unspent is what its calls that had no effect would spend if a reorganisation ran them again.
	Unspent []call.Spend `json:"unspent,omitempty"`

	Traits      []byte `json:"traits,omitempty"`   // of each call
	FirstSerial uint64 `json:"first_serial"`       // of its outcomes, which are in pack order
	Released    []Ref  `json:"released,omitempty"` // the calls that it did not run
}

// A call's traits are its Delivery, shifted past these flags.
const (
	traitReleased = 1 << iota
	traitFinal
	traitAlone
	traitBits = iota
)

// keepUnsafe is given an operation as it is settled. Its released calls are already waiting again.
func (s *state) keepUnsafe(operation Operation, calls []*call.Call, settled *Settled, firstSerial uint64) {
	kept := &UnsafeOperation{Operation: operation, Anchor: settled.Anchor, Stamp: settled.Stamp, Unsure: settled.Unsure, Fee: settled.Fee, FirstSerial: firstSerial}
	kept.Calls = nil
	unspent := call.Totals{}
	for i, signed := range operation.Calls {
		entry := s.find(signed.Key)
		released := entry.Status == call.Pending
		if !released && entry.Status.NoEffect() && !entry.isTopUp() && i < len(calls) {
			for _, spend := range signed.counted(calls[i].Spends()) {
				unspent.Add(spend.Asset, spend.Amount)
			}
		}
		traits := byte(signed.Delivery) << traitBits
		for bit, set := range [traitBits]bool{released, signed.Final, signed.Alone} {
			if set {
				traits |= 1 << bit
			}
		}
		if kept.Traits = append(kept.Traits, traits); released {
			kept.Released = append(kept.Released, signed.Ref)
		}
		if signed.Order != "" {
			kept.Orders = append(kept.Orders, signed.Order)
		}
	}
	for _, asset := range unspent.Assets() {
		kept.Unspent = append(kept.Unspent, call.Spend{Asset: asset, Amount: unspent[asset]})
	}
	slices.Sort(kept.Orders)
	kept.Orders = slices.Clip(slices.Compact(kept.Orders))
	s.setUnsafe(operation.Op.Slot, kept)
}

// setUnsafe keeps an operation, or with nil drops it.
func (s *state) setUnsafe(slot lane.Slot, kept *UnsafeOperation) {
	if dropped := s.unsafe.get(slot); dropped != nil {
		s.holdSpends(dropped.Unspent, -1)
	}
	if s.unsafe.set(slot, kept); kept != nil {
		s.holdSpends(kept.Unspent, +1)
	}
}

func (s *state) dropUnsafe(drop func(*UnsafeOperation) bool) {
	for _, kept := range slices.Collect(s.unsafe.values()) {
		if drop(kept) {
			s.setUnsafe(kept.Op.Slot, nil)
		}
	}
}

func (s *state) markSafe(anchor Anchor) {
	s.dropUnsafe(func(kept *UnsafeOperation) bool { return kept.Anchor.Number <= anchor.Number })
	if anchor.Number > s.next.Anchor.Number {
		s.next.Anchor = anchor
	}
}

// CouldBeUndone reports whether an operation has settled in a block that is not safe yet. Placement may be nil.
func (j *Journal) CouldBeUndone(at *call.Placement) bool {
	j.mu.RLock()
	defer j.mu.RUnlock()
	return at != nil && j.state.unsafe.durable[at.Slot()] != nil
}

// ErrCannotReopen means that some of an operation's calls have been pruned, or sent again, since it settled.
var ErrCannotReopen = errors.New("an operation's calls cannot go back to its slot")

// Reopen makes an unsafe operation whole again, for an Undone record.
func (j *Journal) Reopen(ctx context.Context, kept UnsafeOperation) (Operation, error) {
	finished, released := len(kept.Traits)-len(kept.Released), kept.Released
	outcomes, err := j.Outcomes(ctx, kept.FirstSerial-1, finished)
	if err != nil {
		return Operation{}, err
	}
	if len(outcomes) < finished || finished > 0 && outcomes[finished-1].Serial != kept.FirstSerial+uint64(finished)-1 {
		return Operation{}, ErrCannotReopen
	}
	operation, ids := kept.Operation, make([]string, len(kept.Traits))
	for i, traits := range kept.Traits {
		signed := SignedCall{Final: traits&traitFinal != 0, Alone: traits&traitAlone != 0, Delivery: call.Delivery(traits >> traitBits)}
		if traits&traitReleased != 0 {
			signed.Ref, released = released[0], released[1:]
		} else {
			signed.Ref, outcomes = outcomes[0].Ref, outcomes[1:]
		}
		operation.Calls, ids[i] = append(operation.Calls, signed), signed.ID
	}

	found, err := j.Lookup(ctx, ids)
	for i, entries := range found {
		signed := &operation.Calls[i]
		for _, latest := range entries {
			if !call.SameName(latest.Batch, signed.Batch) {
				continue
			}
			if at := latest.Placement; at != nil && at.Slot() != kept.Op.Slot && !latest.Status.NoEffect() {
				return Operation{}, ErrCannotReopen
			}
			signed.Cancelled = latest.Status == call.Cancelled
		}
	}
	return operation, err
}

// undo puts the calls of an unsafe operation back on its slot. They are stored whole from then on, so that
// they are sent again without their file if the operation does not run them this time.
func (s *state) undo(operation Operation, archived archivedOutcomes) error {
	slot := operation.Op.Slot
	kept := s.unsafe.get(slot)
	calls := s.holdOperation(&operation, +1)
	if kept == nil || len(calls) != len(operation.Calls) {
		return invalid("%v has no such operation to undo", slot)
	}
	s.setUnsafe(slot, nil)
	s.operations.set(slot, &operation)
	s.sequences.set(slot.Lane, min(s.sequences.get(slot.Lane), slot.Sequence))
	s.next.Tally = s.next.without(kept)
	s.addSpent(s.account, new(big.Int).Neg(cmp.Or(kept.Fee, new(big.Int))))

	placement := &call.Placement{Lane: slot.Lane, Sequence: slot.Sequence, OpHash: operation.Hash}
	if kept.Fee != nil && len(kept.Released) == len(kept.Traits) {
		s.dropOverhead(overheadRef(placement, operation.Calls), placement)
	}
	for i, signed := range operation.Calls {
		calls[i].ID, calls[i].Order, calls[i].Delivery = signed.ID, signed.Order, signed.Delivery
		entry := Entry{Ref: signed.Ref, Result: call.Result{Placement: placement}, Call: calls[i], Time: s.next.Time}
		switch present := s.find(signed.Key); {
		case present == nil || present.Status != call.Pending:
			s.refund(signed.Ref, archived)
			s.takeBack(entry)
		case present.Signed:
			return &ConflictError{signed.Key, call.Pending}
		default:
			// If it had an outcome here, it has been accepted again since.
			if entry.Call = cmp.Or(present.Call, entry.Call); i < len(kept.Traits) && kept.Traits[i]&traitReleased == 0 {
				s.dropOverhead(signed.Ref, placement)
			}
		}
		// With no request and a new arrival, the calls are resumed in pack order, before any that were accepted.
		m := &memEntry{Entry: entry, Signed: true}
		s.put(m)
		s.next.arrivals++
		m.arrival = s.next.arrivals
	}
	return nil
}

// without takes an operation out of the tally.
func (t Tally) without(kept *UnsafeOperation) Tally {
	unsure := slices.Clone(t.Unsure)
	if i := slices.Index(unsure, kept.Unsure); i >= 0 {
		unsure = slices.Delete(unsure, i, i+1)
	} else if kept.Unsure != 0 {
		// The sum has been read from the chain since, so it may or may not hold this stamp.
		unsure = append(unsure, -kept.Unsure)
	}
	return Tally{t.Sum - kept.Stamp, unsure}
}

// takeBack tells whoever follows the outcomes that a call is pending again.
func (s *state) takeBack(entry Entry) {
	entry.Reason = "a reorganisation undid its outcome"
	s.appendOutcome(entry)
}

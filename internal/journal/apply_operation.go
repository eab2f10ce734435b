package journal

import (
	"cmp"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/lane"
)

func (s *state) sign(operation Operation, archived archivedOutcomes) error {
	slot := operation.Op.Slot
	// An empty operation may fill a gap that a reorganisation has left before the lane's others.
	if first := s.firstOn(slot.Lane); first != nil && (len(operation.Calls) > 0 || slot.Sequence >= first.Op.Slot.Sequence) {
		return invalid("lane %d has an operation already", slot.Lane)
	}
	s.operations.set(slot, &operation)
	s.holdOperation(&operation, +1)
	placement := &call.Placement{Lane: slot.Lane, Sequence: slot.Sequence, OpHash: operation.Hash}
	for _, signed := range operation.Calls {
		waiting, status, err := s.currentStatus(signed.Ref, archived)
		entry := Entry{Ref: signed.Ref, Result: call.Result{Placement: placement}, Time: s.next.Time}
		switch {
		case err != nil:
			return err
		case waiting == nil && status.NoEffect():
		case waiting == nil || waiting.Signed || waiting.Call != nil && waiting.Content != signed.Content:
			return &ConflictError{signed.Key, status}
		default:
			entry.Call, entry.Request = waiting.Call, waiting.Request
		}
		s.put(&memEntry{Entry: entry, Signed: true})
	}
	return nil
}

func (s *state) void(voided Voided) error {
	operation := s.firstOn(voided.Lane)
	switch {
	case operation == nil:
		return invalid("lane %d has no operation to void", voided.Lane)
	case operation.Void != nil && operation.Void.Hash != voided.Hash:
		return invalid("lane %d has another empty operation already", voided.Lane)
	case slices.ContainsFunc(voided.Cancel, func(p int) bool { return p < 0 || p >= len(operation.Calls) }):
		return invalid("the operation on lane %d has no call at some of %v", voided.Lane, voided.Cancel)
	}
	changed := *operation
	changed.Void = &voided.Void
	s.operations.set(changed.Op.Slot, &changed)
	return nil
}

func (s *state) settle(settled *Settled) error {
	slot := settled.Slot
	operation := s.operations.get(slot)
	if operation == nil {
		return invalid("%v has no operation to settle", slot)
	}
	effects, err := effectsByPosition(settled.Effects, len(operation.Calls))
	if err != nil {
		return err
	}
	placement, exceptions, firstSerial := settled.Placement, settled.Exceptions, s.next.Serial+1
	released := slices.DeleteFunc(slices.Clone(exceptions), func(e Exception) bool { return e.Status != call.Pending })
	cost, finished := costOf(settled.Gas, settled.Fee), len(operation.Calls)-len(released)
	nextShare := cost.Shares(finished)
	calls := s.holdOperation(operation, -1) // if it is no pack, the outcomes have no payments
	for position, signed := range operation.Calls {
		entry := s.find(signed.Key).Entry
		entry.Result = call.Result{Status: call.Succeeded, Placement: &placement}
		if len(exceptions) > 0 && exceptions[0].Position == position && exceptions[0].Status <= call.Unknown {
			entry.Status, entry.Reason = exceptions[0].Status, exceptions[0].Reason
			exceptions = exceptions[1:]
		}
		if position < len(calls) {
			entry.SetAmounts(calls[position])
		}
		if entry.Status == call.Pending {
			entry.Time = s.next.Time
			s.put(&memEntry{Entry: entry})
		} else {
			entry.Effects, entry.Cost = effects[position], nextShare()
			s.finish(entry)
		}
	}
	if len(exceptions) > 0 {
		return invalid("%v has an exception out of order or range, at position %d", slot, exceptions[0].Position)
	}
	if finished == 0 {
		s.addOverhead(&placement, cost, operation.Calls)
	}
	s.operations.set(slot, nil)
	s.sequences.set(slot.Lane, max(s.sequences.get(slot.Lane), slot.Sequence+1))
	s.addSpent(s.account, settled.Fee)
	if s.next.Sum += settled.Stamp; settled.Unsure != 0 {
		s.next.Unsure = append(slices.Clip(s.next.Unsure), settled.Unsure)
	}
	if settled.Unsafe {
		s.keepUnsafe(*operation, calls, settled, firstSerial)
	} else if settled.Anchor.Number > s.next.Anchor.Number {
		s.next.Anchor = settled.Anchor
	}
	return nil
}

// abandon returns an operation's calls to waiting, and leaves its slot for another.
func (s *state) abandon(slot lane.Slot) error {
	operation := s.operations.get(slot)
	if operation == nil {
		return invalid("%v has no operation to abandon", slot)
	}
	calls := s.holdOperation(operation, -1)
	for position, signed := range operation.Calls {
		entry := s.find(signed.Key).Entry
		if entry.Placement, entry.Time = nil, s.next.Time; position < len(calls) {
			entry.SetAmounts(calls[position])
		}
		s.put(&memEntry{Entry: entry})
	}
	s.operations.set(slot, nil)
	return nil
}

func (s *state) revise(revised *Revised, archived archivedOutcomes) error {
	placement, cost := revised.Placement, costOf(revised.Gas, revised.Fee)
	if len(revised.Entries) == 0 {
		s.addOverhead(&placement, cost, nil)
	}
	nextShare := cost.Shares(len(revised.Entries))
	for i := range revised.Entries {
		if revised.Entries[i].Overhead {
			s.dropOverhead(revised.Entries[i].Ref, &placement)
			continue
		}
		s.carryOver(&revised.Entries[i], archived)
		entry := revised.Entries[i]
		switch present := s.find(entry.Key); {
		case entry.Status == call.Pending || entry.Status > call.Unknown || checkRef(entry.Ref) != nil:
			return invalid("call %q is revised without an outcome", entry.ID)
		case present != nil && present.Signed:
			return &ConflictError{entry.Key, call.Pending}
		}
		entry.Placement, entry.Cost = &placement, cmp.Or(entry.Cost, nextShare())
		s.next.HasUntagged = s.next.HasUntagged || entry.Batch == UntaggedBatch
		s.finish(entry)
	}
	return nil
}

// firstOn returns the open operation with the lowest sequence on a lane, or nil. A lane has several only
// after a reorganisation.
func (s *state) firstOn(lane uint64) (first *Operation) {
	for operation := range s.operations.values() {
		if slot := operation.Op.Slot; slot.Lane == lane && (first == nil || slot.Sequence < first.Op.Slot.Sequence) {
			first = operation
		}
	}
	return first
}

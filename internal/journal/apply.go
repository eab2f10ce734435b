package journal

import (
	"bytes"
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
)

// commit is a list of records that are applied together or not at all.
type commit struct {
	Time    time.Time `json:"time"`
	Records []Record  `json:"changes"`
	// Charges is what the records charge and refund. The writer works it out, since a refund may need the archive.
	Charges []Charged `json:"charges,omitempty"`
	// Recalled holds the spooled calls that the records name. The writer adds them, for the same reason.
	Recalled []Entry `json:"recalled,omitempty"`
}

// archivedOutcomes holds what the archive has of the calls that some commits name: the latest outcome, or the spooled
// call. A replay needs none: every stored commit was accepted once, and what it took from them was written into it.
type archivedOutcomes map[Key]*Entry

// apply applies a new commit, whole or not at all, and returns the calls that it finished. Readers see
// nothing until publish.
func (s *state) apply(c *commit, archived archivedOutcomes) (_ []*memEntry, err error) {
	if c.Recalled, err = s.spooledIn(c, archived); err != nil {
		return nil, err
	}
	finished, err := s.applyRecords(c, archived)
	if err != nil {
		return nil, err
	}
	c.Charges = s.bill.charges(s.next.Time)
	return finished, s.charge(c.Charges...)
}

// replay applies a stored commit.
func (s *state) replay(c *commit) error {
	if _, err := s.applyRecords(c, nil); err != nil {
		return err
	}
	return s.charge(c.Charges...)
}

func (s *state) applyRecords(c *commit, archived archivedOutcomes) ([]*memEntry, error) {
	before := s.next
	s.bill, s.spooling = bill{}, spoolChanges{}
	for _, values := range s.stagedMaps() {
		values.begin()
	}
	// Time never runs backwards here. Otherwise pruning by time could drop the latest outcome of a call
	// and leave an older one.
	if c.Time.After(s.next.Time) {
		s.next.Time = c.Time
	}
	var err error
	for i := 0; err == nil && i < len(c.Recalled); i++ {
		err = s.recall(c.Recalled[i])
	}
	for i := 0; err == nil && i < len(c.Records); i++ {
		err = s.applyRecord(&c.Records[i], archived)
	}
	if err != nil {
		for _, values := range s.stagedMaps() {
			values.rollback()
		}
		s.next = before
		return nil, err
	}
	s.next.Spool.Stretches = s.spooling.applyTo(s.next.Spool.Stretches)
	return slices.DeleteFunc(slices.Clone(s.next.recent[len(before.recent):]), func(m *memEntry) bool { return m.Overhead }), nil
}

func (s *state) applyRecord(r *Record, archived archivedOutcomes) error {
	var change func() error
	fields := 0
	on := func(set bool, apply func() error) {
		if set {
			change = apply
			fields++
		}
	}
	on(r.RunStarted != nil, func() error { return s.startRun(*r.RunStarted) })
	on(r.RunEnded != 0, func() error { return s.endRun(r.RunEnded) })
	on(r.EqualRows != nil, func() error { s.keepEqualRows(*r.EqualRows); return nil })
	on(len(r.Tokens) > 0, func() error { s.keepTokens(r.Tokens); return nil })
	on(r.Cursor != nil, func() error { return s.moveCursor(*r.Cursor) })
	on(len(r.Accepted) > 0, func() error { return s.accept(r.Accepted, archived) })
	on(len(r.Taken) > 0, func() error { return nil }) // its calls have been recalled
	on(r.Signed != nil, func() error { return s.sign(*r.Signed, archived) })
	on(r.Voided != nil, func() error { return s.void(*r.Voided) })
	on(r.Settled != nil, func() error { return s.settle(r.Settled) })
	on(len(r.Finished) > 0, func() error { return s.finishAll(r.Finished, archived) })
	on(r.Sent != nil, func() error { return s.recordSent(*r.Sent) })
	on(r.Mined != nil, func() error { s.recordMined(*r.Mined); return nil })
	on(r.Spent != nil, func() error { return s.spend(*r.Spent) })
	on(r.ChargesLimit != nil, func() error { s.next.ChargesLimit = *r.ChargesLimit; return nil })
	on(r.Paused != nil, func() error { s.next.Paused = *r.Paused; return nil })
	on(r.Lanes != nil, func() error { s.setLanes(r.Lanes); return nil })
	on(r.Tally != nil, func() error { s.next.Tally = *r.Tally; return nil })
	on(r.Safe != nil, func() error { s.markSafe(*r.Safe); return nil })
	on(r.Undone != nil, func() error { return s.undo(*r.Undone, archived) })
	on(r.Foreign != "", func() error { s.findForeign(r.Foreign); return nil })
	on(r.Rewound != "", func() error { s.restart(Anchor{}); s.next.Foreign = r.Rewound; return nil })
	on(r.Revised != nil, func() error { return s.revise(r.Revised, archived) })
	on(r.Abandoned != nil, func() error { return s.abandon(*r.Abandoned) })
	on(r.Adopted != nil, func() error { s.restart(r.Adopted.Anchor); return nil })
	on(r.Charged != nil, func() error { return s.charge(*r.Charged) })
	switch fields {
	case 0: // an empty list of calls
		return nil
	case 1:
		return change()
	}
	return invalid("it has %d fields set", fields)
}

func checkRef(ref Ref) error {
	if ref.ID == "" {
		return invalid("a call has no id")
	}
	if err := CheckNames(ref.ID, ref.Batch, ref.Order); err != nil {
		return invalid("%w", err)
	}
	return nil
}

// CheckNames refuses ids, batches and order keys that are too long, or that JSON would not give back
// unchanged. A commit that holds one is refused.
func CheckNames(names ...string) error {
	for _, name := range names {
		if len(name) > call.MaxNameBytes || !utf8.ValidString(name) {
			return fmt.Errorf("%.40q is not UTF-8 of at most %d bytes", name, call.MaxNameBytes)
		}
	}
	return nil
}

// currentStatus returns a call's status, and also its entry if it is pending. A call that the journal
// has never seen counts as rejected, since neither has had any effect.
func (s *state) currentStatus(ref Ref, archived archivedOutcomes) (*memEntry, call.Status, error) {
	if err := checkRef(ref); err != nil {
		return nil, 0, err
	}
	switch m := s.find(ref.Key); {
	case m == nil && archived[ref.Key] == nil:
		return nil, call.Rejected, nil
	case m == nil:
		return nil, archived[ref.Key].Status, nil
	case m.Status == call.Pending:
		return m, call.Pending, nil
	default:
		return nil, m.Status, nil
	}
}

func (s *state) startRun(run Run) error {
	if run.ID <= s.next.LastRun {
		return invalid("run id %d is not above %d", run.ID, s.next.LastRun)
	}
	s.next.LastRun = run.ID
	s.runs.set(run.ID, &run)
	return nil
}

func (s *state) endRun(id uint64) error {
	if id > s.next.LastRun {
		return invalid("run %d never started", id)
	}
	s.runs.set(id, nil)
	others := func(m *memEntry) bool { return m.Run != id || m.Signed }
	for _, m := range byArrival(slices.DeleteFunc(pendingIn(s.calls.values()), others)) {
		entry := m.Entry
		entry.Status, entry.Reason = call.Cancelled, "its run was ended first"
		s.finish(entry)
	}
	return nil
}

func (s *state) accept(entries []Entry, archived archivedOutcomes) error {
	s.next.Request++
	var spooled []*memEntry
	for _, entry := range entries {
		_, status, err := s.currentStatus(entry.Ref, archived)
		switch {
		case err != nil:
			return err
		case entry.Call == nil:
			return invalid("accepted call %q has no body", entry.ID)
		case !status.NoEffect():
			return &ConflictError{entry.Key, status}
		}
		m := &memEntry{Entry: Entry{Ref: entry.Ref, Call: entry.Call, Request: s.next.Request, Time: s.next.Time, Spooled: entry.Spooled}}
		if m.Spooled {
			m.Place, spooled = s.next.Spool.Last+uint64(len(spooled))+1, append(spooled, m)
		}
		s.put(m)
	}
	s.addToSpool(spooled)
	return nil
}

func (s *state) finishAll(entries []Entry, archived archivedOutcomes) error {
	for i := range entries {
		s.carryOver(&entries[i], archived)
		entry := entries[i]
		waiting, status, err := s.currentStatus(entry.Ref, archived)
		switch {
		case err != nil:
			return err
		case entry.Status == call.Pending || entry.Status > call.Unknown:
			return invalid("call %q is finished without an outcome", entry.ID)
		case entry.Effects != nil && entry.Placement == nil:
			return invalid("call %q has effects, and was never signed", entry.ID)
		case waiting != nil && waiting.Signed, status == call.Succeeded && entry.Status != status:
			return &ConflictError{entry.Key, status}
		case waiting != nil:
			entry.Request = waiting.Request
			entry.Placement, entry.Payment = cmp.Or(entry.Placement, waiting.Placement), cmp.Or(entry.Payment, waiting.Payment)
		}
		s.finish(entry)
	}
	return nil
}

func (s *state) recordSent(tx Transaction) error {
	var sameNonce []Transaction
	if earlier := s.transactions.get(tx.Relayer); earlier != nil {
		if nonce := (*earlier)[0].Nonce; tx.Nonce < nonce {
			return invalid("relayer %v signed nonce %d after %d", tx.Relayer, tx.Nonce, nonce)
		} else if tx.Nonce == nonce {
			sameNonce = *earlier
		}
	}
	if !slices.ContainsFunc(sameNonce, func(other Transaction) bool { return bytes.Equal(other.Raw, tx.Raw) }) {
		s.transactions.set(tx.Relayer, new(append(slices.Clip(sameNonce), tx)))
	}
	return nil
}

func (s *state) recordMined(mined Mined) {
	if sent := s.transactions.get(mined.Relayer); sent != nil && (*sent)[0].Nonce <= mined.Nonce {
		s.transactions.set(mined.Relayer, nil)
	}
}

func (s *state) spend(spent Spent) error {
	if spent.Wei == nil {
		return invalid("%v spent no amount", spent.By)
	}
	s.addSpent(spent.By, spent.Wei)
	return nil
}

func (s *state) addSpent(by common.Address, wei *big.Int) {
	if wei != nil {
		s.spent.set(by, new(big.Int).Add(cmp.Or(s.spent.get(by), new(big.Int)), wei))
	}
}

func (s *state) setLanes(lanes *Lanes) {
	for _, slot := range lanes.Next {
		s.sequences.set(slot.Lane, slot.Sequence)
	}
	s.next.Foreign = cmp.Or(lanes.Foreign, s.next.Foreign)
}

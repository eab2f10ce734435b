package admission

import (
	"fmt"
	"math/big"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/units"
)

// UnnamedPayment is a row that has no id, and is due a try.
type UnnamedPayment struct {
	*call.Transfer
	Decimals uint8
	// TriedIn is the run that last tried the row, or zero.
	TriedIn uint64
}

// MayCorrect reports whether any payment could make a row of this submission look like a correction, or renamed.
func (s Submission) MayCorrect() bool { return s.Unnamed || s.batchBegan != nil || s.UntaggedAreDone }

// Lost holds one recipient's latest payments whose rows a file does not have, newest first.
type Lost map[call.Holding][]*journal.Entry

// FindLost picks them from all the payments to that recipient.
func (s Submission) FindLost(payments []journal.Entry, hasRow func(id string) bool) Lost {
	// One match refuses the whole file, so a row need not be compared with every payment that was ever made.
	const mostCompared = 64
	lost := Lost{}
	for i := range payments {
		entry := &payments[i]
		if (s.castsDoubt(entry) || s.UntaggedAreDone && s.countsUntagged(entry)) && !hasRow(entry.ID) {
			lost[entry.Payment.Holding()] = append(lost[entry.Payment.Holding()], entry)
		}
	}
	for holding, entries := range lost {
		slices.SortFunc(entries, func(a, b *journal.Entry) int { return compareAge(b, a) })
		lost[holding] = entries[:min(len(entries), mostCompared)]
	}
	return lost
}

// firstRelatedRun is the first run whose payments a row could correct. A file with no batch may have been let
// through as unrelated to the runs before its own, and it must be able to finish.
func (s Submission) firstRelatedRun(row UnnamedPayment) uint64 {
	unrelated := slices.IndexFunc(s.originals, func(run UnfinishedRun) bool { return run.terms.AllNew })
	switch {
	case !s.Unnamed:
		return 0
	case row.TriedIn != 0:
		return row.TriedIn
	case s.GoesOn:
		return s.Run
	case unrelated >= 0:
		return s.originals[unrelated].ID
	}
	return 0
}

// FindCorrected decides on a row that may look new only because its amount was changed. SharesRows is set if
// its file has any row of an earlier one.
func (s Submission) FindCorrected(row UnnamedPayment, lost Lost, sharesRows bool) Decision {
	related, since := !s.Unnamed || s.Resume || sharesRows || len(s.originals) > 0, s.firstRelatedRun(row)
	earlier := lost[row.Holding()]
	at := slices.IndexFunc(earlier, func(entry *journal.Entry) bool {
		return entry.Run >= since && (related || agreeOnceRounded(row.Amount, entry.Payment.Amount, row.Decimals))
	})
	if at < 0 {
		return Decision{Verdict: Send}
	}
	old := earlier[at]
	decision := Decision{Verdict: Correction, Entry: old, Detail: fmt.Sprintf("pays %s to %s, who was sent %s",
		units.Format(row.Amount, row.Decimals), row.To, units.Format(old.Payment.Amount, row.Decimals))}
	if s.mayBeMeant(old) {
		decision.Verdict = OtherBatch
	}
	return decision
}

// FindCorrectedBlindly does the same with a lost row of which the journal knows only the content, as it does
// of those that format 1 stored.
func FindCorrectedBlindly(lost *journal.Entry) Decision {
	return Decision{Verdict: Correction, Entry: lost, Detail: "is new, and may replace a payment whose recipient the journal did not record, made"}
}

// agreeOnceRounded reports whether a spreadsheet may have made one amount of the other: by rounding it to
// fewer decimals, or by keeping only its first six digits or more.
func agreeOnceRounded(a, b *big.Int, decimals uint8) bool {
	gap := new(big.Int).Sub(a, b)
	if gap.Abs(gap); new(big.Int).Mul(gap, big.NewInt(100_000)).Cmp(a) <= 0 {
		return true
	}
	gap.Lsh(gap, 1)
	unit := big.NewInt(1)
	for range decimals {
		unit.Mul(unit, big.NewInt(10))
		isRound := func(amount *big.Int) bool { return new(big.Int).Mod(amount, unit).Sign() == 0 }
		if gap.Cmp(unit) <= 0 && (isRound(a) || isRound(b)) {
			return true
		}
	}
	return false
}

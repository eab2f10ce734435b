package admission

import (
	"fmt"
	"math/big"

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

// MayCorrect reports whether any payment could make a row of this submission look like a correction.
func (s Submission) MayCorrect() bool { return s.Unnamed || s.batchBegan != nil }

// FindCorrected decides on a row that may look new only because its amount was changed. Lost holds the
// payments to its recipient whose rows the file does not have. SharesRows is set if it has any row of an
// earlier file.
func (s Submission) FindCorrected(row UnnamedPayment, lost []journal.Entry, sharesRows bool) Decision {
	// A file that was let through as unrelated to the runs before its own must be able to finish.
	var since uint64
	if s.Unnamed {
		since = row.TriedIn
	}
	if s.Unnamed && s.GoesOn && since == 0 {
		since = s.Run
	}
	related := !s.Unnamed || s.Resume || sharesRows || len(s.originals) > 0
	var old *journal.Entry
	for i := range lost {
		entry := &lost[i]
		if entry.Run >= since && (s.InBatch(entry) || s.mayBeMeant(entry)) && entry.Payment.SameAsset(row.Transfer) &&
			(related || agreeOnceRounded(row.Amount, entry.Payment.Amount, row.Decimals)) && (old == nil || compareAge(entry, old) > 0) {
			old = entry
		}
	}
	if old == nil {
		return Decision{Verdict: Send}
	}
	decision := Decision{Verdict: Correction, Entry: old, Detail: fmt.Sprintf("pays %s to %s, who was sent %s",
		units.Format(row.Amount, row.Decimals), row.To, units.Format(old.Payment.Amount, row.Decimals))}
	if !s.InBatch(old) {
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

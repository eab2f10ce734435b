package job

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// withEarlierPayments passes visit each of some rows whose recipient has been paid before, with those payments.
func (p *Plan) withEarlierPayments(ctx context.Context, rows []int, visit func(row int, payment *call.Transfer, earlier []journal.Entry)) error {
	if p.history.Counts().Outcomes == 0 {
		return nil
	}
	for page := range slices.Chunk(rows, lookupRows) {
		var recipients []common.Address
		payments, position := make([]*call.Transfer, len(page)), map[common.Address]int{}
		for i, row := range page {
			if payments[i] = p.Source.Call(row).Payment(); payments[i] == nil {
				continue
			}
			if _, listed := position[payments[i].To]; !listed {
				position[payments[i].To], recipients = len(recipients), append(recipients, payments[i].To)
			}
		}
		earlier, err := p.history.ByRecipient(ctx, recipients)
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return fmt.Errorf("looking for earlier payments to the same recipients: %w", err)
		}
		for i, payment := range payments {
			if payment != nil && len(earlier[position[payment.To]]) > 0 {
				visit(page[i], payment, earlier[position[payment.To]])
			}
		}
	}
	return nil
}

// findCorrections decides again on the rows to send that have no id.
func (p *planner) findCorrections(ctx context.Context) error {
	file, ok := p.Source.(comparableRows)
	if !ok || !p.submission.MayCorrect() {
		return nil
	}
	unnamed := slices.DeleteFunc(slices.Clone(p.Send), func(row int) bool { return file.Repeat(row) == 0 })
	if len(unnamed) == 0 {
		return nil
	}
	slices.Sort(p.knownIDs)
	refused := map[int]bool{}
	var lostOf struct { // the last recipient's, since a file may pay one many times
		earlier *journal.Entry
		lost    []journal.Entry
	}
	err := p.withEarlierPayments(ctx, unnamed, func(row int, payment *call.Transfer, earlier []journal.Entry) {
		if lostOf.earlier != &earlier[0] {
			lostOf.earlier, lostOf.lost = &earlier[0], slices.DeleteFunc(slices.Clone(earlier), p.hasRowOf)
		}
		due := admission.UnnamedPayment{Transfer: payment, Decimals: file.Decimals(row), TriedIn: p.lastTries[row].run}
		if decision := p.submission.FindCorrected(due, lostOf.lost, len(p.sharedRuns) > 0); decision.Verdict.Refuses() {
			p.keep(row, decision)
			refused[row] = true
		}
	})
	p.Send = slices.DeleteFunc(p.Send, func(row int) bool { return refused[row] })
	if err != nil || !file.IsPayout() {
		return err
	}
	return p.findCorrectionsOfFormat1(ctx, unnamed)
}

func (p *planner) hasRowOf(entry journal.Entry) bool {
	_, found := slices.BinarySearch(p.knownIDs, call.TagOf(entry.ID))
	return found
}

// findCorrectionsOfFormat1 covers the outcomes that format 1 stored, which do not say whom they paid. Any
// new row may be the correction of one that the file has lost.
func (p *planner) findCorrectionsOfFormat1(ctx context.Context, unnamed []int) error {
	isNew := func(row int) bool { return p.lastTries[row].run == 0 && p.sends(row) }
	first := slices.IndexFunc(unnamed, isNew)
	if first < 0 || p.submission.GoesOn || !p.besideFormat1 {
		return nil
	}
	for entry, err := range p.history.Find(ctx, journal.Filter{Batch: &p.Batch}) {
		if err != nil {
			return fmt.Errorf("looking for the batch's earlier rows: %w", err)
		}
		if fromFormat1(&entry) && !entry.Status.NoEffect() && (p.Batch != "" || p.sharedRuns[entry.Run]) && !p.hasRowOf(entry) {
			p.keep(unnamed[first], admission.FindCorrectedBlindly(&entry))
			break
		}
	}
	return nil
}

func fromFormat1(entry *journal.Entry) bool {
	return entry.Phase() == journal.PhaseFinished && entry.Origin() == journal.OriginRun &&
		!entry.Recovered && entry.Payment == nil && entry.Fee == nil
}

// earlierListed is how many rows PaidBefore lists.
const earlierListed = 10

// PaidBefore describes the rows to send whose recipients have been paid the same asset before, in any batch.
type PaidBefore struct {
	// Rows counts them, and SameRows those for which a payment had the same amount too.
	Rows, SameRows int
	// Latest and LatestSame are the last of those payments.
	Latest, LatestSame journal.Entry
	First              []EarlierPayment
}

// EarlierPayment is the last payment of a row's asset to its recipient.
type EarlierPayment struct {
	Row   int
	Entry journal.Entry
}

// PaidBefore reads the history of every recipient, so call it only for a preview that someone will see.
func (p *Plan) PaidBefore(ctx context.Context) (paid PaidBefore, err error) {
	keepLater := func(latest *journal.Entry, entry journal.Entry) {
		if latest.Payment == nil || !entry.When().Before(latest.When()) {
			*latest = entry
		}
	}
	err = p.withEarlierPayments(ctx, p.Send, func(row int, payment *call.Transfer, earlier []journal.Entry) {
		var last journal.Entry
		same := false
		for _, entry := range earlier {
			if !entry.Payment.SameAsset(payment) {
				continue
			}
			if keepLater(&last, entry); entry.Payment.Amount.Cmp(payment.Amount) == 0 {
				same = true
				keepLater(&paid.LatestSame, entry)
			}
		}
		if last.Payment == nil {
			return
		}
		keepLater(&paid.Latest, last)
		if paid.Rows++; same {
			paid.SameRows++
		}
		if len(paid.First) < earlierListed {
			paid.First = append(paid.First, EarlierPayment{row, last})
		}
	})
	return paid, err
}

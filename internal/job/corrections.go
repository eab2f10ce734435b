package job

import (
	"context"
	"fmt"
	"slices"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/journal"
)

// findCorrections decides again on the rows to send that have no id.
func (p *planner) findCorrections(ctx context.Context) error {
	file, ok := p.Source.(comparableRows)
	if !ok || !p.submission.MayCorrect() || p.history.Counts().Outcomes == 0 {
		return nil
	}
	unnamed := slices.DeleteFunc(slices.Clone(p.Send), func(row int) bool { return file.Repeat(row) == 0 })
	slices.Sort(p.knownIDs)
	refused := make([]bool, p.Source.Len())
	err := p.byRecipient(ctx, unnamed, func(rows []callfile.Payee, earlier []journal.Entry) {
		lost := p.submission.FindLost(earlier, p.hasID)
		for i := 0; len(lost) > 0 && i < len(rows); i++ {
			row := int(rows[i].Row)
			due := admission.UnnamedPayment{Transfer: p.Source.Call(row).Payment(), Decimals: file.Decimals(row), TriedIn: p.lastTries[row].run}
			if decision := p.submission.FindCorrected(due, lost, len(p.sharedRuns) > 0); decision.Verdict.Refuses() {
				p.keep(row, decision)
				refused[row] = true
			}
		}
	})
	p.Send = slices.DeleteFunc(p.Send, func(row int) bool { return refused[row] })
	firstNew := slices.IndexFunc(unnamed, func(row int) bool { return !refused[row] && p.lastTries[row].run == 0 })
	if err != nil || firstNew < 0 || !file.IsPayout() || p.submission.GoesOn {
		return err
	}
	return p.findCorrectionOfFormat1(ctx, unnamed[firstNew])
}

// hasID reports whether the list has a row with an id that the journal knows.
func (p *planner) hasID(id string) bool {
	_, found := slices.BinarySearch(p.knownIDs, call.TagOf(id))
	return found
}

// findCorrectionOfFormat1 covers the outcomes that format 1 stored, which come first and do not say whom they
// paid. Any new row may be the correction of one that the file has lost.
func (p *planner) findCorrectionOfFormat1(ctx context.Context, row int) error {
	var filter journal.Filter
	anyRun := p.Batch != "" || p.submission.Resume && len(p.sharedRuns) == 0
	if p.Batch != "" {
		filter.Batch = &p.Batch
	} else if !anyRun && len(p.sharedRuns) == 0 {
		return nil
	}
	for entry, err := range p.history.Find(ctx, filter) {
		switch {
		case err != nil:
			return fmt.Errorf("looking for the batch's earlier rows: %w", err)
		case entry.Payment != nil || entry.Cost != nil || entry.Status == call.Pending:
			return nil
		case entry.Batch == p.Batch && entry.Origin() == journal.OriginRun && !entry.Status.NoEffect() &&
			(anyRun || p.sharedRuns[entry.Run]) && !p.hasID(entry.ID):
			p.keep(row, admission.FindCorrectedBlindly(&entry))
			return nil
		}
	}
	return nil
}

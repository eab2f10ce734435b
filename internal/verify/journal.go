package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/lane"
)

// A reorganisation may have moved an operation to a block this much lower than the journal has.
const reorgMargin = 64

// ErrNoOutcomes means that the journal has nothing to check.
var ErrNoOutcomes = errors.New("the journal has no such finished call")

// BehindError means that the endpoint has yet to see a block that the journal names.
type BehindError struct{ Head, Block uint64 }

func (e *BehindError) Error() string {
	return fmt.Sprintf("the endpoint is at block %d, and the journal has an outcome in block %d", e.Head, e.Block)
}

// outcome is what the check keeps of a journal's entry.
type outcome struct {
	journal.Key
	content call.Digest
	status  call.Status
	at      *call.Placement // nil if the call was never signed
}

// slotted names the calls with one content in the operation of one slot.
type slotted struct {
	slot    lane.Slot
	content call.Digest
}

func slotOf(at *call.Placement) lane.Slot { return lane.Slot{Lane: at.Lane, Sequence: at.Sequence} }

// CheckJournal checks the outcomes that a filter and a period select. It reads every operation from the
// earliest of them on, so it also finds an equal call that was sent without this journal.
func (c *Checker) CheckJournal(ctx context.Context, history *journal.Journal, filter journal.Filter, period Period) (*Report, error) {
	report := new(Report)
	outcomes, err := selectOutcomes(ctx, history, filter, period, &report.Pending)
	if err != nil {
		return nil, err
	}
	report.Calls = len(outcomes)
	if report.First, report.Last, err = c.blocksToRead(ctx, outcomes, period); err != nil {
		return nil, err
	}
	wanted := make(map[call.Digest]bool, len(outcomes))
	for _, o := range outcomes {
		wanted[o.content] = true
	}
	from := report.First
	if c.reader.Node.Info().Reorganises && from <= report.Last {
		from -= min(from, reorgMargin)
	}
	ran, err := c.read(ctx, from, report.Last, exactly, func(content call.Digest) bool { return wanted[content] })
	if err != nil {
		return nil, err
	}
	report.Operations = ran.operations
	audit, err := newAudit(ctx, history, ran, report.First)
	if err != nil {
		return nil, err
	}
	findings := audit.judge(outcomes)
	for _, i := range slices.Sorted(maps.Keys(findings)) {
		finding := findings[i]
		finding.ID, finding.Batch = outcomes[i].ID, outcomes[i].Batch
		report.Findings = append(report.Findings, finding)
	}
	return report, nil
}

func selectOutcomes(ctx context.Context, history *journal.Journal, filter journal.Filter, period Period, pending *int) (outcomes []outcome, _ error) {
	filter.Since, filter.Until = period.Since.Time, period.Until.Time
	first, end := period.Since.Block, period.Until.Block
	var at *call.Placement
	for entry, err := range history.Find(ctx, filter) {
		switch {
		case err != nil:
			return nil, err
		case entry.Status == call.Pending:
			*pending++
			continue
		case (first > 0 || end > 0) && (!entry.Placement.Landed() || entry.Placement.Block < first || end > 0 && entry.Placement.Block >= end):
			continue
		case at == nil || entry.Placement == nil || *entry.Placement != *at:
			at = entry.Placement // otherwise neighbours share one, to save memory
		}
		outcomes = append(outcomes, outcome{entry.Key, entry.Content, entry.Status, at})
	}
	if len(outcomes) == 0 {
		return nil, ErrNoOutcomes
	}
	return outcomes, nil
}

// blocksToRead covers the outcomes' blocks and the period, which is open towards the head unless it has an end.
func (c *Checker) blocksToRead(ctx context.Context, outcomes []outcome, period Period) (first, last uint64, err error) {
	lowest, highest := uint64(math.MaxUint64), uint64(0)
	for _, o := range outcomes {
		if o.at != nil && cmp.Or(o.at.Block, o.at.After) > 0 {
			lowest, highest = min(lowest, cmp.Or(o.at.Block, o.at.After)), max(highest, o.at.Block)
		}
	}
	// This head was read before the journal was. So beside a running engine, the journal knows all up to it.
	info := c.reader.Node.Info()
	head := info.Head.Number
	if highest > head {
		latest, err := c.reader.Node.Header(ctx, chain.Latest)
		if err != nil {
			return 0, 0, err
		}
		// A development node does not lag. It was rewound.
		if latest.Number < highest && !info.Development() {
			return 0, 0, &BehindError{latest.Number, highest}
		}
		head = min(highest, latest.Number)
	}
	if first, last, err = c.blocksOf(ctx, period, head); period.Since == (Moment{}) {
		first = head + 1
	}
	return min(first, lowest), max(last, min(highest, head)), err
}

package job

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// lookupRows is how many rows are read from the journal at once.
const lookupRows = 4096

// Plan is what a submit would do with each row.
type Plan struct {
	Source Source
	// Results holds the outcomes that stand from earlier runs. The other rows are pending.
	Results []call.Result
	// Send lists the rows that are due a try, in input order.
	Send []int
	// Signed lists the rows that are in unsettled operations.
	Signed []int
	// AlreadyDone counts the rows that earlier runs settled, the last of them at LastDone.
	AlreadyDone int
	LastDone    time.Time
	// Superseded counts those of them that would be tried again, but for their order key.
	Superseded int

	identity
	tries  map[int]try // of the rows in Send that have had one
	doneIn map[string]bool
}

// A try is what sending a row again needs to know of the last time.
type try struct {
	batch string // the new outcome replaces the old, so that no batch is left to retry it once more
	block uint64
}

// Batch is the batch that new rows go into.
func (p *Plan) Batch() string { return p.batch }

// Scope is the one batch in which the run looks for its rows, or empty if it looks in all.
func (p *Plan) Scope() string {
	if p.everywhere {
		return ""
	}
	return p.batch
}

// GoesOn is the unfinished run that the plan continues, or nil.
func (p *Plan) GoesOn() *journal.Run {
	if p.goesOn == nil {
		return nil
	}
	return &p.goesOn.Run
}

func (p *Plan) sends(index int) bool {
	_, found := slices.BinarySearch(p.Send, index)
	return found
}

// planner holds what is needed only while a plan is made.
type planner struct {
	*Plan
	refusal    RerunError
	latest     journal.Entry // of those that decided a row
	ordered    []orderedRetry
	lastInFile map[string]lastOfOrder
	placements map[common.Hash]*call.Placement
}

type orderedRetry struct {
	index int
	order string
	last  journal.Entry
}

// makePlan judges every row. With a *RerunError it still returns the plan, in which the refused
// rows are left out of Send.
func makePlan(ctx context.Context, history *journal.Journal, source Source, who identity) (*Plan, error) {
	p := planner{
		Plan: &Plan{
			Source:   source,
			Results:  make([]call.Result, source.Len()),
			identity: who,
			tries:    map[int]try{},
			doneIn:   map[string]bool{},
		},
		lastInFile: map[string]lastOfOrder{},
		placements: map[common.Hash]*call.Placement{},
	}
	rows := make([]int, 0, lookupRows)
	for index := range source.Len() {
		if rows = append(rows, index); len(rows) < lookupRows && index < source.Len()-1 {
			continue
		}
		calls, entries, err := lookup(ctx, history, source, rows)
		if err != nil {
			return nil, err
		}
		for i, row := range rows {
			p.add(row, calls[i], entries[i])
		}
		rows = rows[:0]
	}
	if err := p.dropSuperseded(ctx, history); err != nil {
		return nil, err
	}
	if err := p.refuseRenamed(ctx, history); err != nil {
		return nil, err
	}
	// New rows join the batch of the rest, where a script's `--batch NAME --resume` will find them.
	if who.everywhere && who.goesOn == nil && len(who.akin) == 0 {
		p.batch = p.latest.Batch
	}
	if p.refusal.Rows > 0 {
		p.refusal.Of = source.Len()
		return p.Plan, &p.refusal
	}
	return p.Plan, nil
}

// lookup returns some rows' calls, and the entries under their ids.
func lookup(ctx context.Context, history *journal.Journal, source Source, rows []int) ([]*call.Call, [][]journal.Entry, error) {
	calls, ids := make([]*call.Call, len(rows)), make([]string, len(rows))
	for i, index := range rows {
		calls[i] = source.Call(index)
		ids[i] = calls[i].ID
	}
	entries, err := history.Lookup(ctx, ids)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, nil, fmt.Errorf("looking for earlier runs: %w", err)
	}
	return calls, entries, nil
}

func (p *planner) add(index int, c *call.Call, entries []journal.Entry) {
	verdict, entry := send, (*journal.Entry)(nil)
	if len(entries) > 0 {
		verdict, entry = p.judge(c.Content(), entries)
	}
	if entry == nil {
		p.Send = append(p.Send, index)
		return
	}
	if entry.Run >= p.latest.Run {
		p.latest = *entry
	}
	if c.Order != "" && entry.Status.Ran() {
		p.lastInFile[c.Order] = lastOfOrder{index, max(entry.Serial, p.lastInFile[c.Order].serial)}
	}

	switch verdict {
	case send:
		p.Send = append(p.Send, index)
		last := try{batch: entry.Batch}
		if entry.Placement != nil {
			last.block = entry.Placement.Block
		}
		p.tries[index] = last
		if c.Order != "" {
			p.ordered = append(p.ordered, orderedRetry{index, c.Order, *entry})
		}
	case keep:
		p.keep(index, entry)
	case await:
		p.Signed = append(p.Signed, index)
		p.Results[index] = p.shared(entry.Result)
	case sentBefore, renamed, otherContent, heldByService:
		p.keep(index, entry)
		p.refusal.add(verdict, RowName(p.Source, index), entry)
	}
}

func (p *planner) keep(index int, entry *journal.Entry) {
	p.Results[index] = p.shared(entry.Result)
	p.AlreadyDone++
	p.doneIn[entry.Batch] = true
	if entry.Time.After(p.LastDone) {
		p.LastDone = entry.Time
	}
}

// shared keeps one placement for each operation, where the journal may return one for each call.
func (p *planner) shared(result call.Result) call.Result {
	if result.Placement == nil {
		return result
	}
	if known := p.placements[result.Placement.OpHash]; known != nil && *known == *result.Placement {
		result.Placement = known
	} else {
		p.placements[result.Placement.OpHash] = result.Placement
	}
	return result
}

// dropSuperseded leaves a failed row as it is once a later call with its order key has run.
func (p *planner) dropSuperseded(ctx context.Context, history *journal.Journal) error {
	lastRan := map[string]uint64{}
	for _, retry := range p.ordered {
		lastRan[retry.order] = 0
	}
	orders := slices.Collect(maps.Keys(lastRan))
	serials, err := history.LastRan(ctx, orders)
	if err != nil {
		return fmt.Errorf("looking for later calls with the same order key: %w", err)
	}
	for i, order := range orders {
		lastRan[order] = serials[i]
	}

	for _, retry := range p.ordered {
		if !superseded(retry.index, &retry.last, p.lastInFile[retry.order], lastRan[retry.order]) {
			continue
		}
		if retry.last.Status == call.Pending {
			retry.last.Status = call.Cancelled
		}
		retry.last.Reason = notRetried(retry.last.Reason)
		p.keep(retry.index, &retry.last)
		p.Superseded++
	}
	p.Send = slices.DeleteFunc(p.Send, func(index int) bool { return p.Results[index].Status != call.Pending })
	return nil
}

func notRetried(reason string) string {
	const why = "not tried again, because a later call with its order key has run"
	if reason == "" {
		return why
	}
	return reason + " (" + why + ")"
}

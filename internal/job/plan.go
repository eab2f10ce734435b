package job

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/journal"
)

// lookupRows is how many rows are read from the journal at once.
const lookupRows = 4096

// Plan is what a job would do with each row.
type Plan struct {
	Source admission.Source
	// Results holds the outcomes that stand from earlier runs. The other rows are pending.
	Results []call.Result
	// Send lists the rows that are due a try, in input order.
	Send []int
	// Signed lists the rows that are in unsettled operations.
	Signed []int
	// AlreadyDone counts the rows that earlier runs settled, the last of them at LastDone.
	AlreadyDone int
	LastDone    time.Time
	// Superseded counts the done rows that would be tried again, but for their order key.
	Superseded int
	// Batch is the batch that the rows are in.
	Batch string

	history     *journal.Journal
	submission  admission.Submission
	justSettled []int                  // the rows that earlier runs signed, and that this attempt has settled
	lastTries   map[int]lastTry        // of the rows in Send that have had one
	recognised  []recognised           // the rows that are recovered calls which lack their names
	assumedDone map[int]*journal.Entry // the rows that are taken to be these untagged calls
}

// lastTry is what sending a row again needs to know of the time before.
type lastTry struct{ run, block uint64 }

// Continues is the unfinished run that the plan continues, or nil.
func (p *Plan) Continues() *journal.Run {
	if run := p.submission.Continues; run != nil {
		return &run.Run
	}
	return nil
}

// Count is the number of calls with a status.
func (p *Plan) Count(status call.Status) int {
	count := 0
	for i := range p.Results {
		if p.Results[i].Status == status {
			count++
		}
	}
	return count
}

func (p *Plan) sends(row int) bool {
	_, found := slices.BinarySearch(p.Send, row)
	return found
}

// planner reads the journal a page at a time, and has package admission decide each row. It holds
// what is needed only while a plan is made.
type planner struct {
	*Plan
	refusal    admission.RerunError
	knownIDs   []call.Tag      // of the rows that have entries in any batch
	sharedRuns map[uint64]bool // the runs of this batch that had rows of the list
	// The rows to try again under an order key are decided a second time, once it is known which of
	// the other rows have run.
	orderedRetries []orderedRetry
	ranInFile      map[string]ranInFile
	placements     map[common.Hash]*call.Placement
	lastCost       *call.Cost
}

type orderedRetry struct {
	row   int
	order string
	last  journal.Entry
}

// ranInFile describes the rows with one order key that have run.
type ranInFile struct {
	lastRow       int
	lastSerial    uint64
	lastRecovered int // the last row that another journal ran
}

// makePlan decides every row. With an *admission.RerunError it still returns the plan, in which the
// refused rows are left out of Send.
func makePlan(ctx context.Context, history *journal.Journal, source admission.Source, submission admission.Submission) (*Plan, error) {
	p := planner{
		Plan: &Plan{
			Source:      source,
			Results:     make([]call.Result, source.Len()),
			submission:  submission,
			lastTries:   map[int]lastTry{},
			history:     history,
			Batch:       submission.Batch,
			assumedDone: map[int]*journal.Entry{},
		},
		sharedRuns: map[uint64]bool{},
		ranInFile:  map[string]ranInFile{},
		placements: map[common.Hash]*call.Placement{},
	}
	if err := p.findFirstOfBatch(ctx); err != nil {
		return nil, err
	}
	page := make([]int, 0, lookupRows)
	for next := range source.Len() {
		if page = append(page, next); len(page) < lookupRows && next < source.Len()-1 {
			continue
		}
		calls, entries, err := lookup(ctx, history, source, page)
		if err != nil {
			return nil, err
		}
		for i, row := range page {
			if skips(source, row) {
				p.Results[row].Status = call.Skipped
			} else {
				p.add(row, calls[i], entries[i])
			}
		}
		page = page[:0]
	}
	for _, pass := range []func(context.Context) error{p.matchByContent, p.dropSuperseded, p.findCorrections, p.checkEqualRows} {
		if err := pass(ctx); err != nil {
			return nil, err
		}
	}
	if p.refusal.Rows > 0 {
		p.refusal.Batch, p.refusal.Sent = p.Batch, p.AlreadyDone+len(p.Signed)
		return p.Plan, &p.refusal
	}
	return p.Plan, nil
}

func (p *planner) findFirstOfBatch(ctx context.Context) error {
	if p.Batch == "" {
		return nil
	}
	for entry, err := range p.history.Find(ctx, journal.Filter{Batch: &p.Batch}) {
		if err != nil {
			return fmt.Errorf("looking for the batch: %w", err)
		}
		// Recovered calls are journaled in any order.
		if p.submission.NoteBatchBegan(entry); !entry.Recovered {
			break
		}
	}
	return nil
}

// skips reports whether a row pays nothing, and so is neither journaled nor sent.
func skips(source admission.Source, row int) bool {
	file, ok := source.(interface{ Skipped(row int) bool })
	return ok && file.Skipped(row)
}

// lookup returns some rows' calls, and the entries under their ids.
func lookup(ctx context.Context, history *journal.Journal, source admission.Source, rows []int) ([]*call.Call, [][]journal.Entry, error) {
	calls, ids := make([]*call.Call, len(rows)), make([]string, len(rows))
	for i, row := range rows {
		calls[i] = source.Call(row)
		ids[i] = calls[i].ID
	}
	entries, err := history.Lookup(ctx, ids)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, nil, fmt.Errorf("looking for earlier runs: %w", err)
	}
	return calls, entries, nil
}

func (p *planner) add(row int, c *call.Call, entries []journal.Entry) {
	decision := p.submission.Decide(c, entries, admission.OrderHistory{})
	if len(entries) > 0 {
		p.knownIDs = append(p.knownIDs, call.TagOf(c.ID))
	}
	entry := decision.Entry
	switch {
	case entry == nil:
		p.Send = append(p.Send, row)
		return
	case decision.Verdict == admission.OtherBatch:
		p.refusal.Add(p.Source, row, decision, entries)
		return
	case (entry.Batch != p.Batch || entry.Unnamed || entry.Recovered && entry.Notes == "" && notesOf(p.Source, row) != "") && entry.Serial != 0:
		entry.Batch = p.Batch
		p.recognised = append(p.recognised, recognised{row, entry.Serial})
	}
	p.sharedRuns[entry.Run] = true
	p.noteRan(row, c.Order, entry)

	switch decision.Verdict {
	case admission.Send:
		p.Send = append(p.Send, row)
		last := lastTry{run: entry.Run}
		if entry.Placement != nil {
			last.block = entry.Placement.Block
		}
		p.lastTries[row] = last
		if c.Order != "" {
			p.orderedRetries = append(p.orderedRetries, orderedRetry{row, c.Order, *entry})
		}
	case admission.Await:
		p.Signed = append(p.Signed, row)
		p.Results[row] = p.sharePlacement(entry.Result)
	default:
		p.keep(row, decision)
	}
}

func (p *planner) noteRan(row int, order string, entry *journal.Entry) {
	if order == "" || !entry.Status.Ran() {
		return
	}
	ran := p.ranInFile[order]
	if ran.lastRow, ran.lastSerial = max(ran.lastRow, row), max(ran.lastSerial, entry.Serial); entry.Recovered {
		ran.lastRecovered = max(ran.lastRecovered, row)
	}
	p.ranInFile[order] = ran
}

// keep gives a row the result that it had before, and notes whether that refuses the file. A row that is in
// doubt gets no result.
func (p *planner) keep(row int, decision admission.Decision) {
	if decision.Verdict.Refuses() {
		p.refusal.Add(p.Source, row, decision, nil)
	}
	if decision.Verdict > admission.SentBefore {
		return
	}
	p.Results[row] = p.sharePlacement(decision.Result())
	p.AlreadyDone++
	if when := decision.Entry.When(); when.After(p.LastDone) {
		p.LastDone = when
	}
}

// sharePlacement saves memory: the journal may return a copy of an operation's placement for each
// of its calls, and the plan keeps one. Neighbours share an equal cost too.
func (p *planner) sharePlacement(result call.Result) call.Result {
	if result.Cost.Equal(p.lastCost) {
		result.Cost = p.lastCost
	}
	p.lastCost = result.Cost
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
func (p *planner) dropSuperseded(ctx context.Context) error {
	lastRan := map[string]uint64{}
	for _, retry := range p.orderedRetries {
		lastRan[retry.order] = 0
	}
	orders := slices.Collect(maps.Keys(lastRan))
	serials, err := p.history.LastRan(ctx, orders)
	if err != nil {
		return fmt.Errorf("looking for later calls with the same order key: %w", err)
	}
	for i, order := range orders {
		lastRan[order] = serials[i]
	}

	for _, retry := range p.orderedRetries {
		inFile := p.ranInFile[retry.order]
		order := admission.OrderHistory{LastRan: lastRan[retry.order], LastRanInFile: inFile.lastSerial, LaterRowRan: inFile.lastRow > retry.row}
		decision := p.submission.Decide(p.Source.Call(retry.row), []journal.Entry{retry.last}, order)
		if decision.Verdict != admission.Superseded || !p.sends(retry.row) {
			continue
		}
		p.keep(retry.row, decision)
		delete(p.lastTries, retry.row)
		p.Superseded++
	}
	p.dropNewBeforeRecovered()
	p.Send = slices.DeleteFunc(p.Send, func(row int) bool { return p.Results[row].Status != call.Pending })
	return nil
}

// dropNewBeforeRecovered does the same for a row that looks new, because the journal which rejected it is lost.
func (p *planner) dropNewBeforeRecovered() {
	last := 0
	for _, ran := range p.ranInFile {
		last = max(last, ran.lastRecovered)
	}
	for _, row := range p.Send {
		if row > last {
			break
		}
		c := p.Source.Call(row)
		order := admission.OrderHistory{LaterRowRecovered: p.ranInFile[c.Order].lastRecovered > row}
		if decision := p.submission.Decide(c, nil, order); decision.Verdict == admission.Superseded && p.Results[row].Status == call.Pending {
			p.Results[row] = decision.Result()
			p.AlreadyDone++
			p.Superseded++
		}
	}
}

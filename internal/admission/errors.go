package admission

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/units"
)

// UnreadableRunError means that the terms which an unfinished run stored cannot be decoded.
type UnreadableRunError struct {
	Run uint64
	Err error
}

func (e *UnreadableRunError) Error() string {
	return fmt.Sprintf("reading run %d from the journal: %v", e.Run, e.Err)
}

func (e *UnreadableRunError) Unwrap() error { return e.Err }

// OtherBatchError refuses a file while a run in another batch, or in none, has yet to finish the same rows.
type OtherBatchError struct {
	Run   journal.Run
	Batch string
}

func (e *OtherBatchError) Error() string {
	sender := fmt.Sprintf("batch %q", e.Batch)
	if e.Batch == "" {
		sender = "a run with no batch"
	}
	return fmt.Sprintf("%s would send these rows again while run %d%s, begun on %s, has not finished them",
		sender, e.Run.ID, inBatch(e.Run.Batch), units.Date(e.Run.Started))
}

// RerunError refuses a file for rows that the journal knows. It describes only the rows with the
// most serious verdict.
type RerunError struct {
	Verdict  Verdict
	Batch    string // that the file was given
	Rows, Of int
	First    string        // names the first of those rows
	Entry    journal.Entry // that led to its verdict
	Detail   string        // as in its Decision
	// Batches lists the other batches that have the first row, if its verdict is OtherBatch.
	Batches []string
	// Oldest and Newest are the first and the last of the calls that led to those rows' verdicts.
	Oldest, Newest Landed
	// Sent counts the rows of the file that were sent before in its batch.
	Sent int

	firstRow int
}

// Landed is when a call ran.
type Landed struct {
	Block uint64
	Time  time.Time
}

func (l Landed) String() string { return fmt.Sprintf("%s (block %d)", units.Date(l.Time), l.Block) }

// Add counts a refused row. Entries are those under its id.
func (e *RerunError) Add(source Source, row int, refusal Decision, entries []journal.Entry) {
	if refusal.Verdict > e.Verdict {
		*e = RerunError{Verdict: refusal.Verdict, Of: source.Len(), firstRow: row}
	}
	if refusal.Verdict != e.Verdict {
		return
	}
	if row <= e.firstRow {
		e.firstRow, e.First, e.Entry, e.Detail, e.Batches = row, RowName(source, row), *refusal.Entry, refusal.Detail, nil
		for _, entry := range entries {
			if entry.Batch != e.Entry.Batch {
				e.Batches = append(e.Batches, entry.Batch)
			}
		}
	}
	e.Rows++
	if at := refusal.Entry.Placement; at.Landed() {
		if e.Oldest.Block == 0 || at.Block < e.Oldest.Block {
			e.Oldest = Landed{at.Block, refusal.Entry.When()}
		}
		if at.Block > e.Newest.Block {
			e.Newest = Landed{at.Block, refusal.Entry.When()}
		}
	}
}

func (e *RerunError) Error() string {
	when := units.Date(e.Entry.When()) + inBatch(e.Entry.Batch)
	switch e.Verdict {
	case OtherBatch:
		return e.describeOtherBatch()
	case Correction:
		return fmt.Sprintf("%d of %d rows look like corrections of rows that were paid: %s %s on %s by a row that this file no longer has",
			e.Rows, e.Of, e.First, e.Detail, when)
	case SomeEqualRows:
		return fmt.Sprintf("for %d of %d rows, there is no telling whether they were paid: with %s, this file has %s", e.Rows, e.Of, e.First, e.Detail)
	case HeldByService:
		return fmt.Sprintf("%d of %d rows are calls that the service accepted and has yet to send, the first being %s", e.Rows, e.Of, e.First)
	case OtherContent:
		return fmt.Sprintf("%d of %d rows have an id that is known with other content: the id %q of %s named another call on %s, whose status is %s",
			e.Rows, e.Of, e.Entry.ID, e.First, when, e.Entry.Status)
	case Renamed:
		return fmt.Sprintf("%d of %d rows repeat a payment that was made under another id: the first, %s, on %s under the id %q",
			e.Rows, e.Of, e.First, when, e.Entry.ID)
	case InDoubt:
		return fmt.Sprintf("%d of %d rows, the first being %s, equal calls that the account ran under ids and a batch that cannot be read, from %s to %s",
			e.Rows, e.Of, e.First, e.Oldest, e.Newest)
	case PaidOftener:
		return fmt.Sprintf("%d of %d rows, the first being %s, were run more often than the file has them, under ids and batches that cannot be read; "+
			"their latest runs are from %s to %s", e.Rows, e.Of, e.First, e.Oldest, e.Newest)
	default:
		return fmt.Sprintf("%d of %d rows were sent before: the first, %s, on %s", e.Rows, e.Of, e.First, when)
	}
}

func (e *RerunError) describeOtherBatch() string {
	const batchesListed = 12
	date := units.Date(e.Entry.When())
	if e.Entry.Batch == "" {
		return fmt.Sprintf("%d of %d rows may have been sent with no batch since this batch began: %s %s on %s",
			e.Rows, e.Of, e.First, cmp.Or(e.Detail, "was sent"), date)
	}
	if e.Batch != "" {
		return fmt.Sprintf("batch %q is new, and %d of %d rows may belong to one of nearly that name: %s %s on %s%s",
			e.Batch, e.Rows, e.Of, e.First, cmp.Or(e.Detail, "was sent"), date, inBatch(e.Entry.Batch))
	}
	text := fmt.Sprintf("no batch is named, and %d of %d rows may belong to one: %s %s on %s%s",
		e.Rows, e.Of, e.First, cmp.Or(e.Detail, "was last seen"), date, inBatch(e.Entry.Batch))
	named := slices.DeleteFunc(slices.Clone(e.Batches), func(batch string) bool { return batch == "" })
	if len(named) > 0 {
		text += fmt.Sprintf(", and before that in %q", named[max(0, len(named)-batchesListed):])
	}
	if len(named) < len(e.Batches) {
		text += ", and also with no batch"
	}
	return text
}

// PolicyError refuses a list for rows that the policy does not allow.
type PolicyError struct {
	Rows, Of int
	First    string // names the first of those rows
	Err      error  // is its *policy.ViolationError
}

func (e *PolicyError) Error() string {
	return fmt.Sprintf("%d of %d calls are outside the policy; the first is %s: %v", e.Rows, e.Of, e.First, e.Err)
}

func (e *PolicyError) Unwrap() error { return e.Err }

// CallError refuses a request for one of its calls.
type CallError struct {
	Index int   // from 0
	Err   error // such as a *ConflictError or a *policy.ViolationError
}

func (e *CallError) Error() string { return fmt.Sprintf("call %d: %v", e.Index+1, e.Err) }
func (e *CallError) Unwrap() error { return e.Err }

// ConflictError refuses a posted call for its id.
type ConflictError struct {
	ID      string
	Verdict Verdict // OtherContent, OtherBatch, HeldByRun or InDoubt
	Batch   string  // of the call that it conflicts with
}

func (e *ConflictError) Error() string {
	return fmt.Sprintf("the id %q is refused: %s", e.ID, e.Verdict)
}

// QueueFullError refuses a request that the service's queue has no room for.
type QueueFullError struct{ Waiting, Capacity Load }

func (e *QueueFullError) Error() string {
	return fmt.Sprintf("%d calls of %d bytes are waiting, and this request would pass the limit of %d calls or %d bytes",
		e.Waiting.Calls, e.Waiting.Bytes, e.Capacity.Calls, e.Capacity.Bytes)
}

// RowName is how a message points at a row: by its place and, if its file says, by whom it is for.
func RowName(source Source, index int) string {
	if file, ok := source.(interface{ Name(index int) string }); ok && file.Name(index) != "" {
		return fmt.Sprintf("%s (%s)", RowPlace(source, index), file.Name(index))
	}
	return RowPlace(source, index)
}

// RowPlace is a row's line if it has one, and otherwise its id.
func RowPlace(source Source, index int) string {
	if file, ok := source.(interface{ Line(index int) int }); ok {
		return fmt.Sprintf("line %d", file.Line(index))
	}
	return fmt.Sprintf("call %q", source.Call(index).ID)
}

func inBatch(batch string) string {
	if batch == "" {
		return ""
	}
	return fmt.Sprintf(" in batch %q", batch)
}

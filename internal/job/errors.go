package job

import (
	"errors"
	"fmt"

	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/units"
)

// ErrUnfinished marks a run that began and did not end. Submitting the same calls goes on with it.
// Any other error means that nothing new was sent.
var ErrUnfinished = errors.New("the run is unfinished")

// UnfinishedError refuses a batch while another has yet to finish the same rows.
type UnfinishedError struct {
	Run   journal.Run
	Batch string
}

func (e *UnfinishedError) Error() string {
	return fmt.Sprintf("--batch %q would send these rows again while run %d%s, begun on %s, has not finished them; "+
		"finish it by submitting its file without --batch, or give it up with `lanes journal cancel %[2]d`",
		e.Batch, e.Run.ID, inBatch(e.Run.Batch), units.Date(e.Run.Started))
}

// AdoptError refuses a file whose rows may have been sent without this journal.
type AdoptError struct{ Finding string }

func (e *AdoptError) Error() string {
	return "the account's lanes were used without this journal, which cannot tell what was sent then: " + e.Finding
}

// Hint names the ways on.
func (e *AdoptError) Hint() string {
	return "use the journal that sent them (LANES_STATE_DIR or JOURNAL_URL), or make sure that this file was not sent and add --adopt"
}

// ShortageError refuses a run that the account or its relayers could not pay for to the end.
type ShortageError struct{ What, Next string }

func (e *ShortageError) Error() string { return e.What }

// Hint says where the funds are to go.
func (e *ShortageError) Hint() string { return e.Next }

// RerunError refuses rows that the journal knows. It tells of the gravest kind that was found.
type RerunError struct {
	Rows, Of int
	First    string        // names the first such row
	Entry    journal.Entry // of that row
	verdict  verdict
}

func (e *RerunError) add(found verdict, row string, entry *journal.Entry) {
	if found > e.verdict {
		*e = RerunError{First: row, Entry: *entry, verdict: found}
	}
	if found == e.verdict {
		e.Rows++
	}
}

func (e *RerunError) Error() string {
	when := units.Date(e.Entry.Time) + inBatch(e.Entry.Batch)
	switch e.verdict {
	case heldByService:
		return fmt.Sprintf("%d of %d rows are calls that `lanes serve` accepted and has yet to send, the first being %s; "+
			"start `lanes serve` to send or cancel them, or remove those rows", e.Rows, e.Of, e.First)
	case otherContent:
		return fmt.Sprintf("%d of %d rows have an id that is known with other content: the id %q of %s named another call on %s, whose status is %s; "+
			"restore the row, give it a new id to send it as well, or scope the ids with a new --batch NAME",
			e.Rows, e.Of, e.Entry.ID, e.First, when, e.Entry.Status)
	case renamed:
		return fmt.Sprintf("%d of %d rows repeat a payment that was made under another id: the first, %s, on %s under the id %q\n"+
			"  if a spreadsheet changed the ids, or the id column was added or dropped, restore them or remove those rows\n"+
			"  if they are new payments, as in next month's file, add --batch with a new name, which sends every row of the file",
			e.Rows, e.Of, e.First, when, e.Entry.ID)
	default:
		return fmt.Sprintf("%d of %d rows were sent before: the first, %s, on %s\n"+
			"  to send only the rest, as for a corrected file, add --resume (--retry-failed also sends those that failed)\n"+
			"  to send every row again, as for next month's file, add --batch with a new name", e.Rows, e.Of, e.First, when)
	}
}

func inBatch(batch string) string {
	if batch == "" {
		return ""
	}
	return fmt.Sprintf(" in batch %q", batch)
}

// RowName is how a message points at a row.
func RowName(source Source, index int) string {
	if file, ok := source.(interface{ Line(index int) int }); ok {
		return fmt.Sprintf("line %d", file.Line(index))
	}
	return fmt.Sprintf("call %q", source.Call(index).ID)
}

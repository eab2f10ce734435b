package callfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sei-lanes/lanes/internal/workbook"
)

// ErrNoSheets means that Choices.Sheet was given for a file that is not a workbook.
var ErrNoSheets = errors.New("a sheet was named, and this file is not an .xlsx workbook")

// SheetChoiceError means that the workbook does not settle which sheet to pay. Choices can.
type SheetChoiceError struct {
	Candidates []string // safe to print
	cause      error
}

func (e *SheetChoiceError) Error() string { return e.cause.Error() }

// Sheet is the name of the sheet that was read, safe to print. It is empty unless the file is a workbook.
func (f *File) Sheet() string { return f.sheet }

func (r *reader) readWorkbook(ctx context.Context, input io.Reader) error {
	book, err := workbook.Read(input)
	var sheet *workbook.Sheet
	if err == nil {
		sheet, err = chooseSheet(ctx, book, r.Choices.Sheet)
	}
	if err == nil {
		r.file.sheet = printable(sheet.Name)
		r.problems.Sheet = r.file.sheet
		err = r.readPayouts(ctx, newSheetTable(ctx, sheet))
	}
	if errors.As(err, new(*workbook.UnreadableError)) {
		return &RowError{Err: err}
	}
	return err
}

// chooseSheet never takes a hidden sheet, since whoever checked the workbook did not see it.
func chooseSheet(ctx context.Context, book *workbook.Book, name string) (*workbook.Sheet, error) {
	visible := slices.DeleteFunc(slices.Clone(book.Sheets), func(sheet *workbook.Sheet) bool { return sheet.Hidden })
	if name == "" && len(book.Sheets) == 1 && len(visible) == 1 {
		return visible[0], nil
	}
	var shown, hidden []*workbook.Sheet
	for _, sheet := range book.Sheets {
		fits := strings.EqualFold(printable(sheet.Name), printable(name))
		if name == "" {
			var err error
			if fits, err = newSheetTable(ctx, sheet).mayHoldPayouts(); err != nil {
				return nil, err
			}
		}
		if fits && sheet.Hidden {
			hidden = append(hidden, sheet)
		} else if fits {
			shown = append(shown, sheet)
		}
	}
	ask := func(among []*workbook.Sheet, format string) error {
		names := sheetNames(among)
		return &RowError{Err: &SheetChoiceError{names, fmt.Errorf(format, quotedList(names))}}
	}
	switch {
	case len(shown) == 1:
		return shown[0], nil
	case len(shown) > 1:
		return nil, ask(shown, "sheets %s could each hold the payouts")
	case len(hidden) > 0:
		return nil, &RowError{Err: fmt.Errorf("sheet %s is hidden; unhide it, and check what it holds", quoted(hidden[0].Name))}
	case len(visible) == 0:
		return nil, &RowError{Err: errNoRows}
	case name != "":
		return nil, ask(visible, "the workbook has no sheet of that name; it has %s")
	default:
		return nil, &RowError{Err: fmt.Errorf(`no payouts were found in %s; put a header such as "recipient" and "amount" above them`, quotedList(sheetNames(visible)))}
	}
}

func sheetNames(sheets []*workbook.Sheet) (names []string) {
	for _, sheet := range sheets[:min(len(sheets), maxListed)] {
		names = append(names, printable(sheet.Name))
	}
	return names
}

// mayHoldPayouts errs towards yes, because passing over this month's sheet for some fault in it would pay last
// month's. It is enough that a row follows a header, or has both an address and a number.
func (t *sheetTable) mayHoldPayouts() (found bool, _ error) {
	var header *layout
	isAmount := func(column int) bool {
		cell := t.cell(column)
		_, err := parseNumber(clean(cell.Text))
		return cell.Kind != workbook.Text || err == nil
	}
	err := t.eachHeadRow(func(cells []string) bool {
		listed, _ := splitListLine(strings.Join(cells, "\t"))
		if found = header != nil || slices.ContainsFunc(cells, mentionsAddress) &&
			(slices.ContainsFunc(t.filledColumns(), isAmount) || mentionsAddress(listed.recipient) && readings(listed.amount) != nil); !found {
			header, _ = asHeader(cells, t.row.Number, Choices{})
		}
		return !found
	})
	return found, err
}

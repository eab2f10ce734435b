package callfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sei-lanes/lanes/internal/workbook"
)

// sheetTable is a sheet of a workbook, as a payoutTable.
type sheetTable struct {
	stopped func() error
	sheet   *workbook.Sheet
	row     *workbook.Row // the latest
	payouts []int         // the numbers of the rows that were taken for payouts
}

func newSheetTable(ctx context.Context, sheet *workbook.Sheet) *sheetTable {
	return &sheetTable{stopped: ctx.Err, sheet: sheet}
}

// eachRow passes visit what each row's cells show.
func (t *sheetTable) eachRow(visit func(cells []string) error) error {
	var cells []string
	for row, err := range t.sheet.Rows() {
		if err = cmp.Or(t.stopped(), err); err != nil {
			return err
		}
		t.row, cells = row, cells[:0]
		for _, cell := range row.Cells {
			cells = append(cells, clean(cell.Text))
		}
		if err := visit(cells); err != nil {
			return err
		}
	}
	return nil
}

// headRows is how many rows at the top of a sheet are searched for a header.
const headRows = 1000

var errEnoughRows = errors.New("no more rows are needed")

// eachHeadRow visits the rows at the top of the sheet, until visit returns false.
func (t *sheetTable) eachHeadRow(visit func(cells []string) bool) error {
	seen := 0
	err := t.eachRow(func(cells []string) error {
		if seen++; seen > headRows || !visit(cells) {
			return errEnoughRows
		}
		return nil
	})
	if errors.Is(err, errEnoughRows) {
		return nil
	}
	return err
}

func (t *sheetTable) findHeader(choices Choices) (header *layout, fault error) {
	err := t.eachHeadRow(func(cells []string) bool {
		header, fault = asHeader(cells, t.row.Number, choices)
		return header == nil
	})
	return header, cmp.Or(err, fault)
}

func (t *sheetTable) cell(column int) workbook.Cell {
	if column < 0 || column >= len(t.row.Cells) {
		return workbook.Cell{}
	}
	return t.row.Cells[column]
}

// numberRoles are the columns in which a number stands for its value. In any other it stands for what it shows,
// as it would in a CSV file, so that the id 7 is "0007" if its format says so.
var numberRoles = []role{amountColumn, tokenIDColumn, decimalsColumn}

func (t *sheetTable) eachRecord(p *payoutReader, visit func(line int, cells []string) error) error {
	err := t.eachRow(func(cells []string) error {
		for _, r := range numberRoles {
			if cell := t.cell(p.layout.columns[r]); cell.Kind == workbook.Number {
				cells[p.layout.columns[r]] = cell.Value
			}
		}
		return visit(t.row.Number, cells)
	})
	if err != nil {
		return err
	}
	return t.checkMerges(p.consultedColumns())
}

func (t *sheetTable) eachLine(visit func(line int, text []byte) error) error {
	var used []int
	err := t.eachRow(func(cells []string) error {
		filled := t.filledColumns()
		if len(filled) == 0 {
			return nil
		}
		first, last := filled[0], filled[len(filled)-1]
		if cell := t.cell(last); cell.Kind == workbook.Number && (cell.CheckShown() == nil || mentionsAddress(cells[first])) && last > first {
			cells[last] = cell.Value
		}
		if mentionsAddress(cells[first]) && !slices.Contains(used, last) {
			used = append(used, first, last)
		}
		return visit(t.row.Number, []byte(strings.Join(cells[first:last+1], "\t")))
	})
	if err != nil {
		return err
	}
	return t.checkMerges(used)
}

func (t *sheetTable) filledColumns() (filled []int) {
	for column, cell := range t.row.Cells {
		if cell.Kind == workbook.Number || clean(cell.Text) != "" {
			filled = append(filled, column)
		}
	}
	return filled
}

// complete refuses a row that would not pay what a person sees in it.
func (t *sheetTable) complete(p *payoutReader, f *fields) error {
	t.payouts = append(t.payouts, t.row.Number)
	columns, consulted := p.layout.columns, p.consultedColumns()
	if p.isList { // a list has its recipient first and its amount last
		columns, consulted = emptyLayout().columns, t.filledColumns()
		columns[recipientColumn], columns[amountColumn] = consulted[0], consulted[len(consulted)-1]
	}
	if t.row.Hidden {
		return &cellError{max(columns[amountColumn], columns[tokenIDColumn]), errors.New(
			"the row is hidden or filtered out; clear the filter and unhide the rows, then delete any that are not to be paid")}
	}
	for _, column := range consulted {
		if err := checkComputed(t.cell(column)); err != nil {
			return &cellError{column, err}
		}
	}
	for r, column := range columns {
		if column < 0 {
			continue
		}
		if role(r) != idColumn && role(r) != decimalsColumn && t.sheet.HidesColumn(column) {
			return &RowError{Err: fmt.Errorf("column %s, which holds the %s, is hidden; unhide it, and check what it holds", workbook.ColumnName(column), role(r).use())}
		}
		if err := checkCell(role(r), t.cell(column)); err != nil {
			return &cellError{column, err}
		}
	}
	if amount := t.cell(columns[amountColumn]); amount.Kind == workbook.Number {
		f.exactAmount, f.amountUnit = true, amount.Unit()
	}
	return nil
}

func checkComputed(cell workbook.Cell) error {
	switch cell.Kind {
	case workbook.Error:
		return fmt.Errorf("the cell holds the error %s; correct its formula, or type the value in", quoted(cell.Text))
	case workbook.Uncomputed:
		return fmt.Errorf("the formula %s has not been computed; open the workbook in a spreadsheet, recalculate it and save it", quoted(cell.Text))
	default:
		return nil
	}
}

func checkCell(r role, cell workbook.Cell) error {
	isNumber := cell.Kind == workbook.Number
	switch {
	case cell.StruckOut() && (r == recipientColumn || r == amountColumn):
		return fmt.Errorf("the %s is struck out; delete the row if it is not to be paid, and otherwise remove the line", r.use())
	case isNumber && (r == recipientColumn || r == tokenColumn):
		return badValue(string(r.use()), cell.Text, errors.New("is stored as a number, which cannot hold an address; format the column as text and paste it again"))
	case isNumber && (r == tokenIDColumn || r == idColumn) && strings.IndexByte(cell.Value+".", '.') > workbook.Digits:
		return badValue(string(r.use()), cell.Value, fmt.Errorf(
			"is stored as a number, which keeps only %d digits; format the column as text and enter it again", workbook.Digits))
	case isNumber && slices.Contains(numberRoles, r):
		if err := cell.CheckShown(); err != nil {
			return fmt.Errorf("the %s %w", r.use(), err)
		}
	}
	return nil
}

// checkMerges refuses a payout that has one of the columns under a merged cell. The file has nothing there, or
// a value that nobody can see.
func (t *sheetTable) checkMerges(columns []int) error {
	for _, merged := range t.sheet.Merged {
		for _, column := range columns {
			firstCovered := merged.Top
			if column == merged.Left {
				firstCovered++
			}
			at, _ := slices.BinarySearch(t.payouts, firstCovered)
			if merged.Left <= column && column <= merged.Right && at < len(t.payouts) && t.payouts[at] <= merged.Bottom {
				return &RowError{t.payouts[at], &cellError{column, fmt.Errorf("cells %s are merged; unmerge them, and give each row its own value", merged)}}
			}
		}
	}
	return nil
}

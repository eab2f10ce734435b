package callfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sei-lanes/lanes/internal/workbook"
)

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
	if !slices.Contains(t.amountColumns, columns[amountColumn]) {
		t.amountColumns = append(t.amountColumns, columns[amountColumn])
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
	case slices.Contains(numberRoles, r), r == recipientColumn, r == tokenColumn:
		if err := cell.CheckShown(); err != nil {
			return fmt.Errorf("the %s %w", r.use(), err)
		}
	}
	return nil
}

// checkRanges makes the checks that need the end of the sheet. It refuses a payout that has one of the columns
// under a merged cell, where the file has nothing or a value that nobody can see. It also refuses one whose
// amount may show in another format than the one that was checked.
func (t *sheetTable) checkRanges(columns []int) error {
	for _, merged := range t.sheet.Merged {
		for _, column := range columns {
			covered := merged
			if column == merged.Left {
				covered.Top++
			}
			if row, found := t.firstPayoutIn(covered, column); found {
				return &RowError{row, &cellError{column, fmt.Errorf("cells %s are merged; unmerge them, and give each row its own value", merged)}}
			}
		}
	}
	for _, cells := range t.sheet.Reformatted {
		for _, column := range t.amountColumns {
			if row, found := t.firstPayoutIn(cells, column); found {
				return &RowError{row, &cellError{column, errors.New(
					"a conditional format may change how the amount shows; remove the rule that sets a number format, and check the amounts")}}
			}
		}
	}
	return nil
}

// firstPayoutIn finds the first row of a payout whose cell in a column lies in a range.
func (t *sheetTable) firstPayoutIn(cells workbook.Range, column int) (row int, found bool) {
	at, _ := slices.BinarySearch(t.payouts, cells.Top)
	if column < cells.Left || column > cells.Right || at == len(t.payouts) || t.payouts[at] > cells.Bottom {
		return 0, false
	}
	return t.payouts[at], true
}

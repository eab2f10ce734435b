package callfile

import (
	"cmp"
	"context"
	"errors"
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
	// amountColumns held their amounts. Only a list can have several.
	amountColumns []int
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
	return t.checkRanges(p.consultedColumns())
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
	return t.checkRanges(used)
}

func (t *sheetTable) filledColumns() (filled []int) {
	for column, cell := range t.row.Cells {
		if cell.Kind == workbook.Number || clean(cell.Text) != "" {
			filled = append(filled, column)
		}
	}
	return filled
}

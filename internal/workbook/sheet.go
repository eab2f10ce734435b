package workbook

import (
	"archive/zip"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Sheet is one sheet of cells.
type Sheet struct {
	Name   string
	Hidden bool
	// These are complete once Rows has reached the end. Reformatted holds the cells to which a condition may give
	// another format of numbers. Only a spreadsheet can tell whether it does.
	Merged, Reformatted []Range

	book          *Book
	part          *zip.File
	hiddenColumns [MaxColumns]bool
}

// Row is a row that holds something. It is valid until the next is read.
type Row struct {
	Number int  // from 1
	Hidden bool // by hand, by a filter or in a closed group
	Cells  []Cell
}

// Range is a block of cells. Columns count from 0, and rows from 1.
type Range struct{ Left, Top, Right, Bottom int }

func (r Range) String() string { return CellName(r.Left, r.Top) + ":" + CellName(r.Right, r.Bottom) }

// ColumnName is the letters of a column, counted from 0.
func ColumnName(column int) string {
	name, _ := excelize.ColumnNumberToName(column + 1) // every column that was read has a name
	return name
}

// CellName is a name such as C5.
func CellName(column, row int) string { return ColumnName(column) + strconv.Itoa(row) }

// HidesColumn may be asked once Rows has yielded a row.
func (s *Sheet) HidesColumn(column int) bool { return column < MaxColumns && s.hiddenColumns[column] }

var errStopped = errors.New("the reader wants no more rows")

// Rows reads the sheet from its start. Its error is an *UnreadableError.
func (s *Sheet) Rows() iter.Seq2[*Row, error] {
	return func(yield func(*Row, error) bool) {
		s.Merged, s.Reformatted = nil, nil
		err := decode(s.part, func(d *xml.Decoder) error {
			r := rowReader{Sheet: s, decoder: d, textLeft: MaxBytes}
			return eachElement(d, func(element xml.StartElement) error {
				switch element.Name.Local {
				case "col":
					return s.noteColumns(element)
				case "mergeCell":
					return s.noteMerge(attribute(element, "ref"))
				case "conditionalFormatting":
					return s.noteConditions(d, element)
				case "row":
					if err := r.readRow(element); err != nil {
						return err
					}
					if len(r.row.Cells) > 0 && !yield(&r.row, nil) {
						return errStopped
					}
				}
				return nil
			})
		})
		if errors.As(err, new(*UnreadableError)) {
			yield(nil, err)
		} else if err != nil && !errors.Is(err, errStopped) {
			yield(nil, damaged(err))
		}
	}
}

// isHidden takes the name of the attribute that holds a row's height or a column's width.
func isHidden(element xml.StartElement, size string) bool {
	hidden, written := attribute(element, "hidden"), attribute(element, size)
	return hidden == "1" || hidden == "true" || written != "" && strings.Trim(written, "0.") == ""
}

func (s *Sheet) noteColumns(element xml.StartElement) error {
	if !isHidden(element, "width") {
		return nil
	}
	first, firstErr := strconv.Atoi(attribute(element, "min"))
	last, lastErr := strconv.Atoi(attribute(element, "max"))
	for column := max(first, 1); column <= min(last, MaxColumns); column++ {
		s.hiddenColumns[column-1] = true
	}
	return errors.Join(firstErr, lastErr)
}

func (s *Sheet) noteMerge(name string) error {
	if !strings.Contains(name, ":") {
		return nil
	}
	merged, err := parseRange(name)
	s.Merged = append(s.Merged, merged)
	return err
}

// noteConditions reads both forms of a conditional format. The newer holds its styles and its range as elements.
func (s *Sheet) noteConditions(d *xml.Decoder, element xml.StartElement) error {
	var conditions struct {
		Cells string `xml:"sqref"`
		Rules []struct {
			Style     *int `xml:"dxfId,attr"`
			OwnFormat struct {
				Code string `xml:"formatCode,attr"`
			} `xml:"dxf>numFmt"`
		} `xml:"cfRule"`
	}
	if err := d.DecodeElement(&conditions, &element); err != nil {
		return err
	}
	reformats := false
	for _, rule := range conditions.Rules {
		code := cmp.Or(rule.OwnFormat.Code, s.book.styles.conditionalFormat(rule.Style))
		reformats = reformats || !strings.EqualFold(code, general)
	}
	if !reformats {
		return nil
	}
	for name := range strings.FieldsSeq(cmp.Or(attribute(element, "sqref"), conditions.Cells)) {
		cells, err := parseRange(name)
		if err != nil {
			return err
		}
		s.Reformatted = append(s.Reformatted, cells)
	}
	return nil
}

// parseRange reads a name such as C5 or C5:D9.
func parseRange(name string) (Range, error) {
	first, last, _ := strings.Cut(name, ":")
	left, top, firstErr := excelize.CellNameToCoordinates(first)
	right, bottom, lastErr := excelize.CellNameToCoordinates(cmp.Or(last, first))
	return Range{min(left, right) - 1, min(top, bottom), max(left, right) - 1, max(top, bottom)}, errors.Join(firstErr, lastErr)
}

type rowReader struct {
	*Sheet
	decoder *xml.Decoder
	row     Row
	// textLeft counts a shared text each time that a cell uses it, so that a small file cannot stand for a vast one.
	textLeft int
}

func (r *rowReader) readRow(element xml.StartElement) error {
	number := r.row.Number + 1
	if written := attribute(element, "r"); written != "" {
		number, _ = strconv.Atoi(written) // zero if it is no number, which is refused below
	}
	if number <= r.row.Number || number > excelize.TotalRows {
		return fmt.Errorf("row %d follows row %d", number, r.row.Number)
	}
	r.row = Row{Number: number, Hidden: isHidden(element, "ht"), Cells: r.row.Cells[:0]}

	column := 0 // of the latest cell, from 1
	return eachChild(r.decoder, func(child xml.StartElement) error {
		if child.Name.Local != "c" {
			return r.decoder.Skip()
		}
		column++
		if name := attribute(child, "r"); name != "" {
			at, row, err := excelize.CellNameToCoordinates(name)
			if err != nil || at < column || row != number {
				return fmt.Errorf("cell %s is out of place in row %d", name, number)
			}
			column = at
		}
		cell, err := r.readCell(child)
		switch r.textLeft -= len(cell.Text); {
		case err != nil:
			return fmt.Errorf("cell %s: %w", CellName(column-1, number), err)
		case cell.Kind == Text && cell.Text == "":
			return nil
		case r.textLeft < 0:
			return errTooLarge
		case column > MaxColumns:
			return unreadable("a sheet may use at most %d columns; clear cell %s", MaxColumns, CellName(column-1, number))
		}
		r.row.Cells = append(append(r.row.Cells, make([]Cell, column-1-len(r.row.Cells))...), cell)
		return nil
	})
}

func (r *rowReader) readCell(element xml.StartElement) (Cell, error) {
	stored := storedCell{kind: attribute(element, "t"), style: attribute(element, "s")}
	err := eachChild(r.decoder, func(child xml.StartElement) error {
		text, err := readText(r.decoder, child.Name.Local)
		switch child.Name.Local {
		case "v", "is":
			stored.value, stored.hasValue = text, true
		case "f":
			stored.formula = "=" + text
		}
		return err
	})
	if err != nil {
		return Cell{}, err
	}
	return r.book.cellOf(stored)
}

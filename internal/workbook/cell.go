package workbook

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Digits is how many digits of a number a spreadsheet keeps.
const Digits = 15

// Kind is what a cell holds.
type Kind uint8

// The kinds. An empty cell is Text.
const (
	Text       Kind = iota
	Number          // a date is one too
	Error           // such as #N/A
	Uncomputed      // a formula with no stored result, or with one that a spreadsheet would not show
)

// Cell is one cell of a row.
type Cell struct {
	Kind Kind
	// Text is what the cell shows, and so what it would be in a CSV file, but for any format of text.
	// For an uncomputed formula it is the formula.
	Text string
	// Value is set for a Number. It is a plain decimal, of at most Digits significant digits.
	Value string

	style *style
}

// StruckOut reports whether the cell's font has a line through it.
func (c Cell) StruckOut() bool { return c.style != nil && c.style.struckOut }

// Unit is any currency or other text that a Number's format shows beside the digits.
func (c Cell) Unit() string { return c.style.format.sectionFor(c.Value).unit }

// CheckShown fails if the cell's format shows another amount or text than it holds. The error reads as the rest
// of a sentence that starts with the cell.
func (c Cell) CheckShown() error {
	switch {
	case c.Kind == Number:
		return c.style.format.sectionFor(c.Value).check(c.Value, c.Text)
	case c.style != nil && c.style.format.changesText:
		return fmt.Errorf("holds the text %.60q and shows something else; clear its format, and check that it is what you mean", c.Text)
	}
	return nil
}

// storedCell is a cell as the file has it.
type storedCell struct {
	kind, style, value, formula string
	hasValue                    bool
}

func (b *Book) cellOf(stored storedCell) (cell Cell, err error) {
	isNumber := stored.kind == "" || stored.kind == "n"
	switch {
	case stored.formula != "" && (b.resultsAreStale || !stored.hasValue || isNumber && stored.value == ""):
		return Cell{Kind: Uncomputed, Text: stored.formula}, nil
	case stored.kind == "e":
		return Cell{Kind: Error, Text: stored.value}, nil
	case stored.value == "":
		return Cell{}, nil
	}
	if cell.style, err = b.styles.at(stored.style); err != nil {
		return Cell{}, err
	}

	switch cell.Text = stored.value; {
	case stored.kind == "s":
		index, err := strconv.Atoi(strings.TrimSpace(stored.value))
		if err != nil || index < 0 || index >= len(b.strings) {
			return Cell{}, fmt.Errorf("there is no text number %s", stored.value)
		}
		cell.Text = b.strings[index]
	case stored.kind == "b":
		cell.Text = strings.ToUpper(strconv.FormatBool(stored.value == "1" || stored.value == "true"))
	case isNumber:
		cell.Kind = Number
		if cell.Value, err = keptDigits(stored.value); err == nil {
			cell.Text, err = b.styles.show(cell.style, cell.Value)
		}
	}
	return cell, err
}

// keptDigits rounds away what binary arithmetic leaves past the digits that a spreadsheet keeps, so that the
// stored sum of 0.1 and 0.2 is 0.3. Any decimal of that many digits survives a float64 unchanged.
func keptDigits(stored string) (string, error) {
	number, err := strconv.ParseFloat(strings.TrimSpace(stored), 64)
	if err == nil {
		number, err = strconv.ParseFloat(strconv.FormatFloat(number, 'e', Digits-1, 64), 64)
	}
	switch {
	case err != nil || math.IsNaN(number) || math.IsInf(number, 0):
		return "", fmt.Errorf("%s is not a number", stored)
	case number == 0: // which may have a sign
		return "0", nil
	}
	return strconv.FormatFloat(number, 'f', -1, 64), nil
}

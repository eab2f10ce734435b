package callfile

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/sei-lanes/lanes/internal/units"
)

var (
	fullAddress = regexp.MustCompile(`0[xX][0-9a-fA-F]{40}\b`)
	totalLabel  = regexp.MustCompile(`(?i)^(grand )?(totals?|sum|summe|gesamt|totale|totaal):?$`)
)

func newCSVReader(text io.Reader, delimiter rune) *csv.Reader {
	records := csv.NewReader(text)
	records.Comma = delimiter
	records.FieldsPerRecord = -1
	records.LazyQuotes = true // a note may say 5" disk; checkQuotes catches a quote that is left open
	records.TrimLeadingSpace = delimiter != '\t'
	records.ReuseRecord = true
	return records
}

// readTable reads a file that has a header.
func (p *payoutReader) readTable() error {
	l := &p.layout
	p.checks, p.rivals = l.checksOf(p.Options), l.rivals()
	records := newRecordReader(p.source, l.delimiter)
	for {
		cells, err := records.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		line, _ := records.FieldPos(0)
		p.source.startRow(line + 1)
		for i, cell := range cells {
			cells[i] = clean(cell)
		}
		if err := l.checkQuotes(cells, line); err != nil {
			return err
		}
		if p.skipsRecord(cells, line) {
			continue
		}
		err = p.add(line, func() (row, error) {
			f, err := p.fieldsOf(cells, line)
			if err != nil {
				return row{}, err
			}
			f.bareAmount = l.delimiter == ',' && f.amount != "" && !records.isQuoted(l.columns[amountColumn])
			return p.parse(line, &f)
		})
		if err != nil {
			return err
		}
	}
}

// checkQuotes refuses a quoted field that has swallowed the rows after it.
func (l *layout) checkQuotes(cells []string, line int) error {
	for _, cell := range cells {
		_, rest, _ := strings.Cut(cell, "\n")
		for text := range strings.Lines(rest) {
			if strings.ContainsRune(text, l.delimiter) && fullAddress.MatchString(text) {
				return &RowError{line, errors.New("a quote is left open, or text follows it, so that one field runs on over the next rows")}
			}
		}
	}
	return nil
}

// skipsRecord reports whether a CSV record is a title, a header, a blank, a comment or a total, and
// so is not a payout. It saves a total for checkTotal.
func (p *payoutReader) skipsRecord(cells []string, line int) bool {
	if slices.ContainsFunc(cells, mentionsAddress) {
		return false
	}
	text := strings.Join(cells, "")
	amount := cellAt(cells, p.layout.columns[amountColumn])
	switch {
	case line <= p.layout.line, text == "", slices.Equal(cells, p.layout.names):
		return true
	case text == cells[0] && text[0] == '#':
		return true
	case isZero(amount) && text == amount: // a formula that was filled down past the last row
		return true
	case p.total == nil && amount != "" && p.layout.isTotal(cells):
		p.total = &statedTotal{line, amount}
		return true
	}
	return false
}

func (l *layout) isTotal(cells []string) bool {
	namesSomeone := func(column int) bool {
		text := cellAt(cells, column)
		return text != "" && !totalLabel.MatchString(text)
	}
	return slices.ContainsFunc(cells, totalLabel.MatchString) && !slices.ContainsFunc(l.recipients, namesSomeone)
}

func (p *payoutReader) fieldsOf(cells []string, line int) (fields, error) {
	l := &p.layout
	if line < l.line {
		return fields{}, fmt.Errorf("an address stands above the header on line %d; move the row below it, or remove it", l.line)
	}
	cell := func(r role) string { return cellAt(cells, l.columns[r]) }
	f := fields{
		cells: cells, amount: cell(amountColumn), token: cell(tokenColumn), kind: cell(kindColumn),
		tokenID: cell(tokenIDColumn), id: cell(idColumn), decimals: cell(decimalsColumn),
	}
	if l.delimiter == ',' && f.amount != "" && units.IsDigits(f.amount) {
		next := cellAt(cells, l.columns[amountColumn]+1)
		f.maybeCut = next != "" && units.IsDigits(strings.Replace(next, ".", "", 1))
	}

	// Fields past the last named column may only be empty.
	named := len(l.names)
	for l.names[named-1] == "" && f.maybeCut {
		named--
	}
	if len(cells) > len(l.names) && f.maybeCut || len(cells) > named && strings.Join(cells[named:], "") != "" {
		return f, fmt.Errorf("the row has %d fields and the header has %d; if a comma or other separator is part of an amount or a note, remove it or quote the field",
			len(cells), named)
	}
	p.fewestFields = min(p.fewestFields, len(cells))

	for _, other := range l.outranked {
		if f.amount == "" && cellAt(cells, other) != "" {
			return f, l.choiceError(amountColumn, []int{other, l.columns[amountColumn]}, fmt.Errorf("column %s, which holds the amounts, is empty while %s is not",
				quoted(l.names[l.columns[amountColumn]]), quoted(l.names[other])))
		}
	}
	if p.seen <= namedRows {
		f.person = l.personOf(cells)
	}
	var err error
	f.recipient, err = l.recipientOf(cells)
	return f, err
}

// recipientOf returns a row's recipient. Where several columns could hold it, the first column seen
// with an address is used for the whole file.
func (l *layout) recipientOf(cells []string) (string, error) {
	chosen := &l.columns[recipientColumn]
	// "Address" may be where someone lives, beside "Employee wallet".
	if *chosen < 0 && l.spareRecipients != nil && !slices.ContainsFunc(l.recipients, func(i int) bool { return mayBeAddress(cellAt(cells, i)) }) {
		l.recipients, l.spareRecipients = slices.Concat(l.spareRecipients, l.recipients), nil
	}
	if len(l.recipients) == 1 {
		*chosen = l.recipients[0]
	}
	for _, column := range l.recipients {
		text := cellAt(cells, column)
		switch {
		case column == *chosen || !fullAddress.MatchString(text):
		case *chosen < 0:
			*chosen = column
		case !strings.EqualFold(text, cellAt(cells, *chosen)):
			return "", l.choiceError(recipientColumn, []int{*chosen, column}, fmt.Errorf("columns %s and %s both hold addresses",
				quoted(l.names[*chosen]), quoted(l.names[column])))
		}
	}
	if *chosen < 0 {
		return cellAt(cells, l.recipients[len(l.recipients)-1]), nil
	}
	return cellAt(cells, *chosen), nil
}

// mayBeAddress is true of an address, and of a cell where one is missing or damaged.
func mayBeAddress(text string) bool {
	return mentionsAddress(text) || !strings.Contains(text, " ")
}

func cellAt(cells []string, column int) string {
	if column < 0 || column >= len(cells) {
		return ""
	}
	return cells[column]
}

// clean strips the space around a field, and the ="..." that exports use to keep it text.
func clean(cell string) string {
	cell = strings.TrimFunc(cell, isPadding)
	if inner, found := strings.CutPrefix(cell, `="`); found && strings.HasSuffix(inner, `"`) {
		return inner[:len(inner)-1]
	}
	return cell
}

// isPadding matches white space, and the invisible marks that appear when text is pasted or files
// are joined.
func isPadding(r rune) bool {
	return unicode.IsSpace(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r)
}

package callfile

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

var (
	fullAddress      = regexp.MustCompile(`0[xX][0-9a-fA-F]{40}\b`)
	totalLabel       = regexp.MustCompile(`(?i)^(grand )?(totals?|sum|summe|gesamt|totale|totaal):?$`)
	spreadsheetError = regexp.MustCompile(`^#(N/A|NAME\?|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC)!)`)
)

// payoutTable is the rows of a text file or of a sheet. The same rules read both.
type payoutTable interface {
	// findHeader returns nil if there is no header near the top.
	findHeader(Choices) (*layout, error)
	// eachRecord visits the cells of a table with a header, and eachLine the rows of one without, as text.
	eachRecord(p *payoutReader, visit func(line int, cells []string) error) error
	eachLine(visit func(line int, text []byte) error) error
	// complete checks the latest row for the faults of this kind of file, and adds what that shows of its amount.
	complete(p *payoutReader, f *fields) error
}

// readTable reads a file that has a header.
func (p *payoutReader) readTable() error {
	l := &p.layout
	p.checks, p.rivals = l.checksOf(p.Options), l.rivals()
	return p.table.eachRecord(p, func(line int, cells []string) error {
		if p.skipsRecord(cells, line) {
			return nil
		}
		return p.add(line, func() (row, error) {
			if line < l.line {
				return row{}, fmt.Errorf("an address stands above the header on line %d; move the row below it, or remove it", l.line)
			}
			f, err := p.fieldsOf(cells)
			if err := cmp.Or(p.table.complete(p, &f), err); err != nil {
				return row{}, err
			}
			return p.parse(line, &f)
		})
	})
}

// consultedColumns are those that decide what a row pays, or whether it does.
func (p *payoutReader) consultedColumns() []int {
	columns := slices.DeleteFunc(slices.Clone(p.layout.columns[:]), func(column int) bool { return column < 0 })
	for _, check := range p.checks {
		if check.sure {
			columns = append(columns, check.column)
		}
	}
	return columns
}

// inColumn marks the cell that an error is about. In a list, the cells have no fixed places.
func (p *payoutReader) inColumn(r role, err error) error {
	if err == nil || p.isList || p.layout.columns[r] < 0 {
		return err
	}
	return &cellError{p.layout.columns[r], err}
}

// isComment is false for a spreadsheet's error, such as #N/A, which stands where a recipient should.
func isComment(text string) bool { return text[0] == '#' && !spreadsheetError.MatchString(text) }

// skipsRecord reports whether a record is a title, a header, a blank, a comment or a total, and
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
	case text == cells[0] && isComment(text):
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

func (p *payoutReader) fieldsOf(cells []string) (fields, error) {
	l := &p.layout
	cell := func(r role) string { return cellAt(cells, l.columns[r]) }
	f := fields{
		cells: cells, amount: cell(amountColumn), token: cell(tokenColumn), kind: cell(kindColumn),
		tokenID: cell(tokenIDColumn), id: cell(idColumn), decimals: cell(decimalsColumn),
	}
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

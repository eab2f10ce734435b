package callfile

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/sei-lanes/lanes/internal/units"
)

var delimiters = []rune{',', ';', '\t', '|'}

// textTable is a text file, as a payoutTable.
type textTable struct {
	*source
	start     []byte // of the file; valid until the first row is read
	delimiter rune
	records   *recordReader
}

func newCSVReader(text io.Reader, delimiter rune) *csv.Reader {
	records := csv.NewReader(text)
	records.Comma = delimiter
	records.FieldsPerRecord = -1
	records.LazyQuotes = true // a note may say 5" disk; checkQuotes catches a quote that is left open
	records.TrimLeadingSpace = delimiter != '\t'
	records.ReuseRecord = true
	return records
}

// findHeader picks the delimiter that gives the header the most columns.
func (t *textTable) findHeader(choices Choices) (best *layout, fault error) {
	for _, delimiter := range delimiters {
		records := newCSVReader(bytes.NewReader(t.start), delimiter)
		for names, err := records.Read(); err == nil; names, err = records.Read() {
			line, _ := records.FieldPos(0)
			if l, err := asHeader(names, line, choices); l != nil {
				if best == nil || len(l.names) > len(best.names) {
					best, fault, t.delimiter = l, err, delimiter
				}
				break
			}
		}
	}
	return best, fault
}

func (t *textTable) eachRecord(_ *payoutReader, visit func(line int, cells []string) error) error {
	t.records = newRecordReader(t.source, t.delimiter)
	for {
		cells, err := t.records.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		line, _ := t.records.FieldPos(0)
		t.startRow(line + 1)
		for i, cell := range cells {
			cells[i] = clean(cell)
		}
		if err := t.checkQuotes(cells, line); err != nil {
			return err
		}
		if err := visit(line, cells); err != nil {
			return err
		}
	}
}

// checkQuotes refuses a quoted field that has swallowed the rows after it.
func (t *textTable) checkQuotes(cells []string, line int) error {
	for _, cell := range cells {
		_, rest, _ := strings.Cut(cell, "\n")
		for text := range strings.Lines(rest) {
			if strings.ContainsRune(text, t.delimiter) && fullAddress.MatchString(text) {
				return &RowError{line, errors.New("a quote is left open, or text follows it, so that one field runs on over the next rows")}
			}
		}
	}
	return nil
}

// complete refuses a row that an unquoted separator has split.
func (t *textTable) complete(p *payoutReader, f *fields) error {
	if p.isList {
		return nil
	}
	l, cells := &p.layout, f.cells
	f.bareAmount = t.delimiter == ',' && f.amount != "" && !t.records.isQuoted(l.columns[amountColumn])
	if t.delimiter == ',' && f.amount != "" && units.IsDigits(f.amount) {
		next := cellAt(cells, l.columns[amountColumn]+1)
		f.maybeCut = next != "" && units.IsDigits(strings.Replace(next, ".", "", 1))
	}

	// Fields past the last named column may only be empty.
	named := len(l.names)
	for l.names[named-1] == "" && f.maybeCut {
		named--
	}
	if len(cells) > len(l.names) && f.maybeCut || len(cells) > named && strings.Join(cells[named:], "") != "" {
		return fmt.Errorf("the row has %d fields and the header has %d; if a comma or other separator is part of an amount or a note, remove it or quote the field",
			len(cells), named)
	}
	p.fewestFields = min(p.fewestFields, len(cells))
	return nil
}

// recordReader reads CSV records and keeps the text of the latest, because package csv does not say
// which fields were quoted.
type recordReader struct {
	*csv.Reader
	unread bytes.Buffer // what the csv.Reader has taken in and not yet returned
	text   []byte
}

func newRecordReader(text io.Reader, delimiter rune) *recordReader {
	r := new(recordReader)
	r.Reader = newCSVReader(io.TeeReader(text, &r.unread), delimiter)
	return r
}

func (r *recordReader) Read() ([]string, error) {
	start := r.InputOffset()
	cells, err := r.Reader.Read()
	r.text = bytes.TrimLeft(r.unread.Next(int(r.InputOffset()-start)), "\n")
	return cells, err
}

// isQuoted reports whether a field of the latest record starts with a quote, or with the =" of an export.
func (r *recordReader) isQuoted(field int) bool {
	first, _ := r.FieldPos(0)
	line, column := r.FieldPos(field)
	text := r.text
	for range line - first {
		_, text, _ = bytes.Cut(text, []byte("\n"))
	}
	return column <= len(text) && (text[column-1] == '"' || text[column-1] == '=')
}

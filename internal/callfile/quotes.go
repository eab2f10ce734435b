package callfile

import (
	"bytes"
	"encoding/csv"
	"io"
)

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

package callfile

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"unicode"
)

// Excel reads a file as UTF-8 only if it begins with this. Some scripts trip over it, so only a file that is
// for a spreadsheet has one, and only if it is not ASCII.
const byteOrderMark = "\ufeff"

// csvTable writes rows as they come, though the header depends on all of them: a later row may bring a column
// of its own, or the first text that is not ASCII. Then the file is copied once, under its real header.
type csvTable struct {
	export
	cells     Cells
	knownFrom []int // for each column, the number of rows that were written before it was known
	needsMark bool
}

func (e export) writeCSV(file *os.File) error {
	table := csvTable{export: e}
	out := bufio.NewWriterSize(file, writeBufferBytes)
	if err := errors.Join(table.write(out), out.Flush()); err != nil {
		return err
	}
	if table.needsMark || slices.Max(append(table.knownFrom, 0)) > 0 {
		return table.rewrite(file)
	}
	return nil
}

func (t *csvTable) write(out io.Writer) error {
	records, written := csv.NewWriter(out), 0
	for row, err := range t.rows {
		if err != nil {
			return err
		}
		clear(t.cells.texts)
		t.cells.next = 0
		for row.AddCells(&t.cells); len(t.knownFrom) < len(t.cells.columns); {
			t.knownFrom = append(t.knownFrom, written)
		}
		if written++; written == 1 {
			_ = records.Write(t.header()) // an error stays with the writer
		}
		t.markFor(t.cells.texts)
		if err := records.Write(t.cells.texts); err != nil {
			return err
		}
	}
	if written == 0 && t.blank != nil {
		t.blank.AddCells(&t.cells)
		_ = records.Write(t.header())
	}
	t.markFor(t.cells.columns)
	records.Flush()
	return records.Error()
}

func (t *csvTable) markFor(texts []string) {
	t.needsMark = t.needsMark || t.forSheet && slices.ContainsFunc(texts, isNotASCII)
}

func isNotASCII(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return r > unicode.MaxASCII })
}

func (t *csvTable) header() []string {
	header := make([]string, len(t.cells.columns))
	for i, column := range t.cells.columns {
		header[i] = inert(column)
	}
	return header
}

// rewrite gives the file its whole header, and every row a cell for each column. No cell holds a line break.
func (t *csvTable) rewrite(file *os.File) error {
	draft, err := createBeside(file.Name())
	if err != nil {
		return err
	}
	defer draft.Close()
	err = errors.Join(os.Remove(draft.Name()), rewind(file))
	if err == nil {
		_, err = io.Copy(draft, file)
	}
	if err := errors.Join(err, rewind(draft), rewind(file)); err != nil {
		return err
	}

	// The file only grows, so the copy covers all of it. An error in writing stays with the buffer.
	lines, out := bufio.NewReaderSize(draft, writeBufferBytes), bufio.NewWriterSize(file, writeBufferBytes)
	if t.needsMark {
		_, _ = out.WriteString(byteOrderMark)
	}
	_ = csv.NewWriter(out).WriteAll([][]string{t.header()})
	_, err = lines.ReadBytes('\n')
	for row := 0; err == nil; row++ {
		var line []byte
		if line, err = lines.ReadBytes('\n'); err == nil {
			known, _ := slices.BinarySearch(t.knownFrom, row+1)
			_, _ = out.Write(append(append(line[:len(line)-1], bytes.Repeat([]byte{','}, len(t.knownFrom)-known)...), '\n'))
		}
	}
	if !errors.Is(err, io.EOF) {
		return err
	}
	return out.Flush()
}

func rewind(file *os.File) error {
	_, err := file.Seek(0, io.SeekStart)
	return err
}

package callfile

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/sei-lanes/lanes/internal/call"
)

// Limits of a row's notes. They decide nothing about its payment, so what is past a limit is cut and not refused.
const (
	maxNoteColumns   = 64
	maxNoteNameBytes = 100
	maxNoteBytes     = 1 << 10 // of one cell
	maxRowNoteBytes  = 4 << 10
)

// Notes holds the cells of row i that say nothing about its payment.
func (f *File) Notes(i int) call.Notes { return f.notes.at(i) }

// keepNotes stores the notes of the next row. The first row decides their columns. A bad row spoils the
// numbering, but its file is then refused.
func (p *payoutReader) keepNotes(cells []string) {
	if p.noteColumns == nil {
		p.noteColumns, p.file.notes.names = p.layout.notes()
	}
	if len(p.noteColumns) == 0 {
		return
	}
	texts, room := make([]string, len(p.noteColumns)), maxRowNoteBytes
	for i, column := range p.noteColumns {
		texts[i] = noteText(cellAt(cells, column), min(maxNoteBytes, max(room, 0)))
		room -= len(texts[i])
	}
	p.file.notes.add(strings.Join(texts, call.NoteSeparator))
}

// notes lists the columns that have no role, and gives each a name of its own.
func (l *layout) notes() (columns []int, names []string) {
	columns = []int{}
	for column, header := range l.names {
		if slices.Contains(l.columns[:], column) || len(columns) == maxNoteColumns {
			continue
		}
		name := cmp.Or(noteText(header, maxNoteNameBytes), placeLabel(column))
		for slices.Contains(names, name) {
			name = fmt.Sprintf("%s (%s)", name, placeLabel(column))
		}
		columns, names = append(columns, column), append(names, name)
	}
	return columns, names
}

// noteText makes a cell UTF-8 of about a length at most. Excel's plain "CSV" is most often in Windows-1252.
func noteText(cell string, limit int) string {
	if !utf8.ValidString(cell) {
		cell, _ = charmap.Windows1252.NewDecoder().String(cell) // it gives every byte a meaning
	}
	if len(cell) > limit {
		cell = strings.ToValidUTF8(cell[:limit], "") + "…"
	}
	return strings.ReplaceAll(cell, call.NoteSeparator, " ")
}

// People finds whom notes name. Its zero value is ready, and it is not safe for concurrent use.
type People struct {
	// The rows of one sheet have the same names, so the last are remembered.
	last         layout
	names, texts []string
}

// Name is what File.Name gave for the row that the notes came from.
func (p *People) Name(notes call.Notes) string {
	p.names, p.texts = p.names[:0], p.texts[:0]
	for name, text := range notes.All() {
		p.names, p.texts = append(p.names, name), append(p.texts, text)
	}
	if !slices.Equal(p.names, p.last.names) {
		keys := make([]string, len(p.names))
		for i, name := range p.names {
			keys[i] = keyOf(name)
		}
		p.last = layout{names: slices.Clone(p.names), persons: personColumns(keys)}
	}
	return printable(p.last.personOf(p.texts))
}

package call

import (
	"iter"
	"strings"
)

// Notes holds the other columns of a payout's row, by name and in the sheet's order. They are for people, and
// are no part of the call's identity. It is one string, which is cheap to keep for every row. Journals store it.
type Notes string

// NoteSeparator follows each name and each text in Notes, so neither may hold it.
const NoteSeparator = "\x1f"

// NotesOf pairs names with the texts that are joined by NoteSeparator. It leaves out the empty ones.
func NotesOf(names []string, texts string) Notes {
	var notes strings.Builder
	for _, name := range names {
		var text string
		if text, texts, _ = strings.Cut(texts, NoteSeparator); text != "" {
			notes.WriteString(name + NoteSeparator + text + NoteSeparator)
		}
	}
	return Notes(notes.String())
}

// All yields each note's name and text.
func (n Notes) All() iter.Seq2[string, string] {
	return func(yield func(name, text string) bool) {
		for rest := string(n); rest != ""; {
			var name, text string
			name, rest, _ = strings.Cut(rest, NoteSeparator)
			if text, rest, _ = strings.Cut(rest, NoteSeparator); !yield(name, text) {
				return
			}
		}
	}
}

package callfile

import (
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"
)

// listed is how many bad or repeated rows are named. The rest are counted.
const listed = 20

// RowError is what is wrong with one row.
type RowError struct {
	Line  int    `json:"line,omitempty"` // zero for the file as a whole
	Cause string `json:"cause"`          // safe to print
}

func (p *RowError) Error() string {
	if p.Line == 0 {
		return p.Cause
	}
	return fmt.Sprintf("line %d: %s", p.Line, p.Cause)
}

// Error is a file that was refused.
type Error struct {
	Name     string
	Problems []RowError // the first ones, by line
	Count    int        // of all of them
}

func (e *Error) Error() string {
	if e.Count == 1 {
		return e.Name + ": " + e.Problems[0].Error()
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s has %d bad rows:", e.Name, e.Count)
	for _, problem := range e.Problems {
		text.WriteString("\n  " + problem.Error())
	}
	if more := e.Count - len(e.Problems); more > 0 {
		fmt.Fprintf(&text, "\n  and %d more", more)
	}
	return text.String()
}

// add keeps the list in order, since each pass over the rows starts again from the top.
func (e *Error) add(line int, cause error) {
	e.Count++
	at := sort.Search(len(e.Problems), func(i int) bool { return e.Problems[i].Line > line })
	if at < listed {
		e.Problems = slices.Insert(e.Problems, at, RowError{line, cause.Error()})
		e.Problems = e.Problems[:min(len(e.Problems), listed)]
	}
}

// stop records the fault that ended the reading, which is listed however many came before it.
func (e *Error) stop(fatal *RowError) {
	e.Count++
	e.Problems = append(e.Problems, *fatal)
}

// quoted makes a user's text safe and short enough for a message.
func quoted(text string) string {
	const longest = 80
	if len(text) > longest {
		return strconv.Quote(strings.ToValidUTF8(text[:longest], "")) + "..."
	}
	return strconv.Quote(text)
}

// badValue finishes a sentence that starts with what was read and its text.
func badValue(what, text string, fault error) error {
	return fmt.Errorf("%s %s %w", what, quoted(text), fault)
}

package callfile

import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/workbook"
)

// maxListed is how many bad or repeated rows are listed. The rest are only counted.
const maxListed = 20

// ErrEntryPoint ends the error about a call or a payout that is addressed to the EntryPoint.
var ErrEntryPoint = errors.New("is the EntryPoint")

// ErrNoToken means that a payout names no asset, and that Options.Token is empty.
var ErrNoToken = errors.New("the file does not say what to pay in")

// ErrNotPayouts ends the error about an Options.Token that was given for a file of JSON calls.
var ErrNotPayouts = errors.New("is for payout files, and this file holds JSON calls")

// TokenConflictError means that a row pays in an asset other than Options.Token.
type TokenConflictError struct {
	RowToken   common.Address // zero for the chain's coin
	TokenLabel string         // from Options
}

func (e *TokenConflictError) Error() string {
	if e.RowToken == (common.Address{}) {
		return fmt.Sprintf("the row pays the chain's coin, but %s names a token", e.TokenLabel)
	}
	return fmt.Sprintf("the row pays token %s, but %s names another asset", e.RowToken, e.TokenLabel)
}

// RowError is what is wrong with one row.
type RowError struct {
	Line int   // zero for the file as a whole
	Err  error // its text is safe to print
}

func (e *RowError) Error() string {
	if e.Line == 0 {
		return e.Err.Error()
	}
	return fmt.Sprintf("line %d: %v", e.Line, e.Err)
}

func (e *RowError) Unwrap() error { return e.Err }

// cellError is about one cell of a row.
type cellError struct {
	column int // from 0
	error
}

func (e *cellError) Unwrap() error { return e.error }

// Error is why a file was refused.
type Error struct {
	Name     string
	Sheet    string     // set for a workbook, and safe to print
	Problems []RowError // the first ones, by line
	Count    int        // all problems, listed or not
}

func (e *Error) Error() string {
	name := e.Name
	if e.Sheet != "" {
		name += `, sheet "` + e.Sheet + `"`
	}
	if e.Count == 1 {
		return name + ": " + e.describe(&e.Problems[0])
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s has %d bad rows:", name, e.Count)
	for _, problem := range e.Problems {
		text.WriteString("\n  " + e.describe(&problem))
	}
	if more := e.Count - len(e.Problems); more > 0 {
		fmt.Fprintf(&text, "\n  and %d more", more)
	}
	return text.String()
}

// describe names a place in a sheet as a spreadsheet does.
func (e *Error) describe(problem *RowError) string {
	if e.Sheet == "" || problem.Line == 0 {
		return problem.Error()
	}
	if cell, ok := errors.AsType[*cellError](problem.Err); ok {
		return fmt.Sprintf("cell %s: %v", workbook.CellName(cell.column, problem.Line), problem.Err)
	}
	return fmt.Sprintf("row %d: %v", problem.Line, problem.Err)
}

// Unwrap returns the problems that are listed.
func (e *Error) Unwrap() []error {
	problems := make([]error, len(e.Problems))
	for i := range e.Problems {
		problems[i] = &e.Problems[i]
	}
	return problems
}

// add inserts a problem in line order. Problems do not arrive in that order, because the rows are
// checked in several passes.
func (e *Error) add(line int, cause error) {
	e.Count++
	at := sort.Search(len(e.Problems), func(i int) bool { return e.Problems[i].Line > line })
	if at < maxListed {
		e.Problems = slices.Insert(e.Problems, at, RowError{line, cause})
		e.Problems = e.Problems[:min(len(e.Problems), maxListed)]
	}
}

// stop records the problem that ended the reading. It is listed even if the list is full.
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

func quotedList(texts []string) string {
	var list strings.Builder
	for i, text := range texts {
		if i > 0 && i == len(texts)-1 {
			list.WriteString(" and ")
		} else if i > 0 {
			list.WriteString(", ")
		}
		list.WriteString(quoted(text))
	}
	return list.String()
}

// badValue builds an error such as `amount "1x" is not a number`. Fault is the end of that
// sentence.
func badValue(what, text string, fault error) error {
	return fmt.Errorf("%s %s %w", what, quoted(text), fault)
}

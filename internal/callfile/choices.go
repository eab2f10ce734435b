package callfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Choices is what a user says about a payout file where the file leaves doubt. A column is given by
// its name in the header, or by its place, as in "column 3".
type Choices struct {
	AmountColumn, RecipientColumn, IDColumn string
	// IgnoredColumns are neither read nor checked.
	IgnoredColumns []string
	DecimalMark    Mark   // zero lets the file's numbers decide
	Sheet          string // of a workbook; empty takes the only one with payouts
}

func (c Choices) namesColumns() bool {
	return c.AmountColumn+c.RecipientColumn+c.IDColumn != "" || len(c.IgnoredColumns) > 0
}

// choose gives the chosen columns their roles, and hides them from the search by usual names.
func (l *layout) choose(c Choices) error {
	var fault error
	take := func(name string) []int {
		found := l.columnsCalled(name)
		if len(found) == 0 {
			fault = cmp.Or(fault, fmt.Errorf("the header has no column %s; it has %s", quoted(name), quotedList(l.labels(l.all()))))
		}
		for _, column := range found {
			l.keys[column] = ""
		}
		return found
	}
	var ignored []int
	for _, name := range c.IgnoredColumns {
		ignored = append(ignored, take(name)...)
	}
	for r, name := range [roles]string{recipientColumn: c.RecipientColumn, amountColumn: c.AmountColumn, idColumn: c.IDColumn} {
		if name == "" {
			continue
		}
		switch found := take(name); {
		case len(found) == 0:
		case len(found) > 1:
			fault = cmp.Or[error](fault, l.choiceError(role(r), found, fmt.Errorf("several columns are called %s", quoted(name))))
		case slices.Contains(ignored, found[0]) || slices.Contains(l.columns[:], found[0]):
			fault = cmp.Or(fault, fmt.Errorf("column %s was named for two uses; name it for one", quoted(name)))
		default:
			l.columns[r], l.chosen[r] = found[0], true
		}
	}
	return fault
}

// columnsCalled prefers a name as it is written, so that "Amount" and "amount" can be told apart.
func (l *layout) columnsCalled(name string) []int {
	key := keyOf(name)
	for _, matches := range []func(int) bool{
		func(i int) bool { return strings.EqualFold(name, placeLabel(i)) },
		func(i int) bool { return printable(l.names[i]) == printable(name) },
		func(i int) bool { return key != "" && keyOf(l.names[i]) == key },
	} {
		if found := l.where(matches); found != nil {
			return found
		}
	}
	return nil
}

// label is a name for a column that is safe to print, and that Choices takes for that column alone.
func (l *layout) label(column int) string {
	name := printable(l.names[column])
	if name == "" || len(name) > longestName || !slices.Equal(l.columnsCalled(name), []int{column}) {
		return placeLabel(column)
	}
	return name
}

func placeLabel(column int) string { return "column " + strconv.Itoa(column+1) }

// labels returns the labels of the first few of the columns.
func (l *layout) labels(columns []int) (labels []string) {
	for _, column := range columns[:min(len(columns), maxListed)] {
		labels = append(labels, l.label(column))
	}
	return labels
}

func (l *layout) choiceError(r role, candidates []int, cause error) *ColumnChoiceError {
	return &ColumnChoiceError{Use: r.use(), Candidates: l.labels(candidates), cause: cause}
}

// ErrChoicesForCalls means that Options.Choices was given for a file of JSON calls.
var ErrChoicesForCalls = errors.New("columns and decimal marks are for payout files, and this file holds JSON calls")

// ColumnChoiceError means that the header does not settle which column has a use. Choices can.
type ColumnChoiceError struct {
	Use        Use
	Candidates []string
	// Unlikely is set if the candidates' names do not say that they are fit for the use.
	Unlikely bool
	cause    error
}

func (e *ColumnChoiceError) Error() string { return e.cause.Error() }

// ContradictionError means that a column which is not read speaks against paying a row.
type ContradictionError struct {
	Column Column
	cause  error
}

func (e *ContradictionError) Error() string { return e.cause.Error() }

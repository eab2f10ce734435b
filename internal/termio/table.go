package termio

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
)

// Table aligns rows in columns. It cleans every cell.
type Table struct {
	columns *tabwriter.Writer
}

// NewTable starts a table. Without a header it suits a list of labels and values.
func NewTable(to io.Writer, header ...any) *Table {
	t := &Table{tabwriter.NewWriter(to, 0, 0, 2, ' ', 0)}
	if len(header) > 0 {
		t.Row(header...)
	}
	return t
}

// Row adds a row, formatting each cell as fmt.Sprint does.
func (t *Table) Row(cells ...any) {
	texts := make([]string, len(cells))
	for i, cell := range cells {
		texts[i] = Clean(fmt.Sprint(cell))
	}
	fmt.Fprintln(t.columns, strings.Join(texts, "\t"))
}

// Flush writes the table.
func (t *Table) Flush() error { return t.columns.Flush() }

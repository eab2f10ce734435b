package history

import "github.com/sei-lanes/lanes/internal/callfile"

// Blank is the record that gives an export its columns. Those that an accountant reads come first.
type Blank struct{ callfile.Record }

// AddCells implements callfile.Row.
func (Blank) AddCells(row *callfile.Cells) {
	for _, column := range []string{"id", "time", "batch", "status", "name", "recipient", "amount", "symbol", "fee_in_coins", "url"} {
		row.Plain(column, "")
	}
	callfile.Record{Recalled: new(callfile.Recalled)}.AddCells(row)
}

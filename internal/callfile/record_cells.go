package callfile

import (
	"cmp"

	"github.com/sei-lanes/lanes/internal/call"
)

// AddCells implements Row.
func (r Record) AddCells(row *Cells) {
	if r.Recalled != nil {
		r.addHistoryCells(row)
	} else {
		r.addResultCells(row)
	}
}

// addResultCells writes for programs, which may rely on the order of the columns and on ids being as they were given.
func (r *Record) addResultCells(row *Cells) {
	flat := r.flat()
	row.Plain("id", inert(flat.ID))
	row.Count("line", flat.Line)
	row.Plain("status", flat.Status)
	row.Plain("reason", inert(flat.Reason))
	row.Plain("tx", orEmpty(flat.Tx))
	row.Count("block", flat.Block)
	row.Count("lane", flat.Lane)
	row.Count("sequence", flat.Sequence)
	row.Plain("user_op_hash", orEmpty(flat.OpHash))
	if payout := flat.flatPayout; payout != nil {
		row.Plain("recipient", payout.Recipient)
		row.Plain("asset", payout.Asset)
		row.Amount("amount", payout.Amount)
		row.Plain("token_id", payout.TokenID)
		row.Plain("symbol", inert(payout.Symbol))
		row.Amount("received", payout.Received)
	}
	row.Plain("batch", inert(r.Batch))
	row.Plain("time", orEmpty(flat.Time))
	row.Count("gas", flat.Gas)
	row.Plain("fee", orEmpty(flat.Fee))
	row.Plain("url", orEmpty(flat.URL))
	if r.hasTraceColumns {
		flat.addCells(row)
	}
	for name, text := range r.Notes.All() {
		row.Plain("notes."+name, inert(text))
	}
}

// addHistoryCells writes for a spreadsheet: first what an accountant reads, and then what traces it on the chain.
// Every call has the columns of a payout, because a history mixes all kinds.
func (r *Record) addHistoryCells(row *Cells) {
	flat := r.flat()
	payout := cmp.Or(flat.flatPayout, &flatPayout{})
	row.Plain("time", orEmpty(flat.Time))
	row.Plain("batch", SheetName(r.Batch))
	row.Plain("name", SheetName(flat.Name))
	row.Plain("recipient", payout.Recipient)
	row.Amount("amount", payout.Amount)
	row.Plain("symbol", SheetName(payout.Symbol))
	row.Plain("status", flat.Status)
	row.Amount("received", payout.Received)
	row.Fee(r.SentOn, cmp.Or(r.Result.Cost, &call.Cost{}).Fee)
	for name, text := range r.Notes.All() {
		if text != flat.Name {
			row.Plain("notes."+name, sheetText(text))
		}
	}
	row.Plain("id", SheetName(flat.ID))
	row.Plain("tx", orEmpty(flat.Tx))
	row.Rare("url", orEmpty(flat.URL))
	row.Count("block", flat.Block)
	row.Count("chain_id", &flat.ChainID)
	row.Plain("asset", payout.Asset)
	row.Rare("token_id", SheetName(payout.TokenID))
	row.Rare("from", flat.From)
	row.Count("gas", flat.Gas)
	row.Plain("fee", orEmpty(flat.Fee))
	row.Rare("reason", sheetText(flat.Reason))
	row.Rare("base_units", sheetText(payout.BaseUnits))
	row.ExactAmount(payout.Amount, payout.Symbol)
}

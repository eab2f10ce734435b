package cli

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/history"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/units"
)

// callsInFull is the most calls that are shown with all that is known of each, as for one recipient.
const callsInFull = 24

// historyListing keeps what a person is shown of any number of records.
type historyListing struct {
	records  int
	latest   []callfile.Record // at least the last callsListed
	counts   map[call.Status]int
	byAsset  history.Totals
	overhead map[callfile.SentOn]*big.Int
}

func newHistoryListing() *historyListing {
	return &historyListing{counts: map[call.Status]int{}, byAsset: history.Totals{By: history.ByAsset}, overhead: map[callfile.SentOn]*big.Int{}}
}

func (l *historyListing) add(record *callfile.Record) {
	if len(l.latest) == 2*callsListed {
		l.latest = slices.Delete(l.latest, 0, callsListed)
	}
	l.records, l.latest = l.records+1, append(l.latest, *record)
	l.byAsset.Add(record)
	if record.Recalled.Overhead {
		l.overhead[record.SentOn] = new(big.Int).Add(cmp.Or(l.overhead[record.SentOn], new(big.Int)), record.Result.Cost.Fee)
	} else {
		l.counts[record.Result.Status]++
	}
}

func (s *session) printHistory(journals []*journal.Journal, l *historyListing, results string) error {
	if err := s.printHistorySummary(journals, l, results); err != nil || results != "" || l.records == 0 {
		return err
	}
	if l.records <= callsInFull {
		for i := range l.latest {
			if err := s.printRecordInFull(&l.latest[i], len(journals) > 1); err != nil {
				return err
			}
		}
		return nil
	}
	rows := [][]string{{"when", "chain", "status", "amount", "name", "recipient", "batch", "id", "transaction"}}
	for _, r := range l.latest[max(0, len(l.latest)-callsListed):] {
		amount, recipient := describePayment(&r)
		rows = append(rows, []string{
			units.Date(r.Recalled.Time), when(len(journals) > 1, fmt.Sprint(r.SentOn.ChainID)), r.Status(), amount, r.Recalled.Name, recipient,
			r.Batch, ownID(&r), transactionOf(&r),
		})
	}
	err := s.printFilledColumns(rows)
	if l.records > callsListed {
		s.io.Printf("these are the last %d of %s; narrow them with a filter, or export them all with --results\n", callsListed, termio.Number(l.records))
	}
	return err
}

// printHistorySummary says what the records come to on each chain.
func (s *session) printHistorySummary(journals []*journal.Journal, l *historyListing, results string) error {
	calls := 0
	for _, count := range l.counts {
		calls += count
	}
	s.io.Printf("%s%s\n\n", termio.Count(calls, "call"), describeCounts(l.counts))
	table := termio.NewTable(s.io.Out)
	table.Row("account", journals[0].Identity().Account)
	for _, j := range journals {
		on := callfile.SentOn{ChainID: j.Identity().ChainID, Development: j.Identity().Instance != ""}
		table.Row("chain", fmt.Sprint(on.ChainID, when(on.Development, ", a development node")))
		fee := new(big.Int)
		for _, total := range l.byAsset.List {
			if total.SentOn != on {
				continue
			}
			if fee.Add(fee, &total.Fee); total.Amount.Sign() > 0 {
				table.Row("  paid", amountIn(total.Asset, total.InBaseUnits, &total.Amount)+" in "+termio.Count(int(total.Succeeded), "payment"))
			}
			if total.Unsettled.Sign() > 0 {
				table.Row("  pending or unknown", amountIn(total.Asset, total.InBaseUnits, &total.Unsettled))
			}
		}
		if overhead := l.overhead[on]; fee.Sign() > 0 {
			table.Row("  fees", on.ExactFee(fee)+when(overhead != nil, ", with "+on.ExactFee(overhead)+" of overhead"))
		}
	}
	if results != "" {
		table.Row("results", results)
	}
	return table.Flush()
}

func (s *session) printRecordInFull(r *callfile.Record, withChain bool) error {
	s.io.Printf("\n")
	table := termio.NewTable(s.io.Out)
	row := func(label, text string) {
		if text != "" {
			table.Row("  "+label, text)
		}
	}
	amount, recipient := describePayment(r)
	table.Row(units.Date(r.Recalled.Time), r.Status()+when(amount != "", ": "+amount)+when(r.Recalled.Name != "", " to "+r.Recalled.Name))
	row("reason", r.Reason())
	row("recipient", recipient)
	if from := r.Recalled.From; from != call.Native {
		row("from", from.Hex())
	}
	if effects := r.Result.Effects; effects != nil && effects.Received != nil && r.Payout != nil {
		row("received", amountIn(r.Payout.Asset, r.Recalled.InBaseUnits, effects.Received))
	}
	row("batch", r.Batch)
	row("id", ownID(r))
	for name, text := range r.Notes.All() {
		row(name, when(text != r.Recalled.Name, text))
	}
	row("chain", when(withChain, fmt.Sprint(r.SentOn.ChainID)))
	row("transaction", transactionOf(r))
	if cost := r.Result.Cost; cost != nil {
		row("fee", r.SentOn.ExactFee(cost.Fee))
	}
	return table.Flush()
}

func (s *session) printTotals(journals []*journal.Journal, totals []*history.Total, l *historyListing, results string) error {
	if err := s.printHistorySummary(journals, l, results); err != nil || results != "" || len(totals) == 0 {
		return err
	}
	rows := [][]string{{"chain", "name", "recipient", "batch", "asset", "calls", "succeeded", "paid", "pending or unknown", "fees"}}
	for _, t := range totals {
		var recipient, asset, paid, unsettled string
		if t.Asset != nil {
			recipient, asset = when(t.By == history.ByRecipient, t.Recipient.Hex()), when(t.By == history.ByAsset, t.Asset.String())
			paid, unsettled = amountIn(t.Asset, t.InBaseUnits, &t.Amount), when(t.Unsettled.Sign() > 0, amountIn(t.Asset, t.InBaseUnits, &t.Unsettled))
		}
		rows = append(rows, []string{
			when(len(journals) > 1, fmt.Sprint(t.SentOn.ChainID)), t.Name, recipient, t.Batch, asset,
			fmt.Sprint(t.Calls), fmt.Sprint(t.Succeeded), paid, unsettled, t.SentOn.ExactFee(&t.Fee),
		})
	}
	return s.printFilledColumns(rows)
}

// printFilledColumns prints a table whose first row is its header, without the columns that are empty.
func (s *session) printFilledColumns(rows [][]string) error {
	var filled []int
	for column := range rows[0] {
		if slices.ContainsFunc(rows[1:], func(row []string) bool { return row[column] != "" }) {
			filled = append(filled, column)
		}
	}
	s.io.Printf("\n")
	table := termio.NewTable(s.io.Out)
	for _, row := range rows {
		cells := make([]any, len(filled))
		for i, column := range filled {
			cells[i] = cmp.Or(row[column], "-")
		}
		table.Row(cells...)
	}
	return table.Flush()
}

// describePayment is empty for a call that is no payment. Overhead has no amount.
func describePayment(r *callfile.Record) (amount, recipient string) {
	p := r.Payout
	if p == nil {
		return "", ""
	}
	amount = amountIn(p.Asset, r.Recalled.InBaseUnits, p.Amount) + when(p.TokenID != nil, fmt.Sprint(" id ", p.TokenID))
	return when(!r.Recalled.Overhead, amount), p.Recipient.Hex()
}

func amountIn(asset *callfile.Asset, inBaseUnits bool, amount *big.Int) string {
	if inBaseUnits {
		return fmt.Sprintf("%s base units of %s", amount, asset)
	}
	return describeAmount(amount, asset, nil)
}

// ownID leaves out the id that a payout got for want of one, which tells a person nothing.
func ownID(r *callfile.Record) string {
	return when(r.Payout == nil || !strings.HasPrefix(r.ID, "row-") || len(r.ID) < len(call.RowID(call.Digest{}, 1)), r.ID)
}

// transactionOf is the explorer's page if there is one, and else the hash.
func transactionOf(r *callfile.Record) string {
	if at := r.Result.Placement; at.Landed() {
		return cmp.Or(r.SentOn.TxURL(at.Tx), at.Tx.Hex())
	}
	return ""
}

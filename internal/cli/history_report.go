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

const (
	// callsInFull is the most calls that are shown with all that is known of each, as for one recipient.
	callsInFull = 24
	// totalsListed bounds the table of totals, which is held in memory to be aligned.
	totalsListed = 5000
)

// historyListing keeps what a person is shown of any number of records.
type historyListing struct {
	journals []*journal.Journal
	asked    *historyFlags

	records  int
	latest   []callfile.Record // at least the last callsListed
	counts   map[call.Status]int
	noun     string // for one of the calls
	byAsset  history.Totals
	overhead map[callfile.SentOn]*big.Int
}

func newHistoryListing(journals []*journal.Journal, asked *historyFlags) *historyListing {
	return &historyListing{
		journals: journals, asked: asked, counts: map[call.Status]int{}, noun: "payment",
		byAsset: history.Totals{By: history.ByAsset}, overhead: map[callfile.SentOn]*big.Int{},
	}
}

func (l *historyListing) add(record *callfile.Record) {
	if len(l.latest) == 2*callsListed {
		l.latest = slices.Delete(l.latest, 0, callsListed)
	}
	l.records, l.latest = l.records+1, append(l.latest, *record)
	l.byAsset.Add(record)
	if record.Recalled.Overhead {
		l.overhead[record.SentOn] = new(big.Int).Add(cmp.Or(l.overhead[record.SentOn], new(big.Int)), record.Result.Cost.Fee)
		return
	}
	if l.counts[record.Result.Status]++; record.Payout == nil {
		l.noun = "call"
	}
}

// headline answers the question that was asked, before any detail.
func (l *historyListing) headline() string {
	calls, mayHavePaid := 0, false
	for status, count := range l.counts {
		calls, mayHavePaid = calls+count, mayHavePaid || !status.NoEffect()
	}
	counted, f := termio.Count(calls, l.noun)+describeCounts(l.counts), l.asked
	person := termio.Clean(cmp.Or(f.recipient, when(f.name != "", fmt.Sprintf("anyone named %q", f.name))))
	narrowed := slices.ContainsFunc([]string{"asset", "batch", "status", "since", "until", "chain-id"}, f.given) || f.recipient != "" && f.name != ""
	switch {
	case person == "" && calls == 0:
		return "Nothing is on record" + when(narrowed, " that matches these filters") + "."
	case person == "" || mayHavePaid:
		return counted
	case narrowed && calls == 0:
		return "No payment to " + person + " matches these filters."
	case narrowed:
		return counted
	default:
		return "This account has no record of ever paying " + person + "." + when(calls > 0, " It tried "+counted+".")
	}
}

// chainOf is empty unless there are several chains to tell apart.
func (l *historyListing) chainOf(on callfile.SentOn) string {
	return when(len(l.journals) > 1, fmt.Sprint(on.ChainID))
}

func (s *session) printHistory(l *historyListing) error {
	if err := s.printHistorySummary(l); err != nil || l.asked.results != "" || l.records == 0 {
		return err
	}
	if l.records <= callsInFull {
		for i := range l.latest {
			if err := s.printRecordInFull(&l.latest[i], l); err != nil {
				return err
			}
		}
		return nil
	}
	rows := [][]string{{"when", "chain", "status", "amount", "name", "recipient", "batch", "id", "transaction"}}
	for _, r := range l.latest[max(0, len(l.latest)-callsListed):] {
		amount, recipient := describePayment(&r)
		rows = append(rows, []string{
			units.Date(r.Recalled.Time), l.chainOf(r.SentOn), r.Status(), amount, r.Recalled.Name, recipient,
			r.Batch, ownID(&r), transactionOf(&r),
		})
	}
	err := s.printFilledColumns(rows, "amount")
	if l.records > callsListed {
		s.io.Printf("these are the last %d of %s; narrow them with a filter, or export them all with --results\n", callsListed, termio.Number(l.records))
	}
	return err
}

// printHistorySummary says what the records come to on each chain.
func (s *session) printHistorySummary(l *historyListing) error {
	s.io.Printf("%s\n\n", l.headline())
	table := termio.NewTable(s.io.Out)
	table.Row("account", l.journals[0].Identity().Account)
	for _, j := range l.journals {
		on := history.ChainOf(j)
		table.Row("chain", fmt.Sprint(on.ChainID, when(on.Development, ", a development node")))
		fee := new(big.Int)
		for _, total := range l.byAsset.List() {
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
		if overhead := l.overhead[on]; overhead != nil {
			table.Row("  fees", describeFee(on, fee)+", with "+describeFee(on, overhead)+" of overhead")
		} else if fee.Sign() > 0 {
			table.Row("  fees", describeFee(on, fee))
		}
	}
	if l.asked.results != "" {
		table.Row("written to", l.asked.results)
	}
	return table.Flush()
}

func (s *session) printRecordInFull(r *callfile.Record, l *historyListing) error {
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
	row("chain", l.chainOf(r.SentOn))
	row("transaction", transactionOf(r))
	if cost := r.Result.Cost; cost != nil {
		row("fee", describeFee(r.SentOn, cost.Fee))
	}
	return table.Flush()
}

func (s *session) printTotals(totals []*history.Total, l *historyListing) error {
	if err := s.printHistorySummary(l); err != nil || l.asked.results != "" || len(totals) == 0 {
		return err
	}
	rows := [][]string{{"chain", "name", "recipient", "batch", "asset", l.noun + "s", "succeeded", "paid", "pending or unknown", "fees"}}
	for _, t := range totals[:min(len(totals), totalsListed)] {
		var recipient, asset, paid, unsettled string
		if t.Asset != nil {
			recipient, asset = when(t.By == history.ByRecipient, t.Recipient.Hex()), when(t.By == history.ByAsset, t.Asset.String())
			paid, unsettled = amountIn(t.Asset, t.InBaseUnits, &t.Amount), when(t.Unsettled.Sign() > 0, amountIn(t.Asset, t.InBaseUnits, &t.Unsettled))
		}
		rows = append(rows, []string{
			l.chainOf(t.SentOn), t.Name, recipient, t.Batch, asset,
			termio.Number(int(t.Calls)), termio.Number(int(t.Succeeded)), paid, unsettled, describeFee(t.SentOn, &t.Fee),
		})
	}
	err := s.printFilledColumns(rows, "paid", "pending or unknown")
	if len(totals) > totalsListed {
		s.io.Printf("these are the first %s of %s; export them all with --results\n", termio.Number(totalsListed), termio.Number(len(totals)))
	}
	return err
}

// printFilledColumns prints a table whose first row is its header, without the columns that are empty. It lines up
// the decimal points of the columns named.
func (s *session) printFilledColumns(rows [][]string, amounts ...string) error {
	var filled []int
	for column, name := range rows[0] {
		cells := make([]string, len(rows)-1)
		for i := range cells {
			cells[i] = rows[i+1][column]
		}
		if slices.Max(cells) == "" {
			continue
		}
		if filled = append(filled, column); slices.Contains(amounts, name) {
			for i, aligned := range alignPoints(cells) {
				rows[i+1][column] = when(cells[i] != "", aligned)
			}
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
		return fmt.Sprintf("%s base units of %s", units.Readable(amount, 0), asset)
	}
	return describeAmount(amount, asset, nil)
}

// describeFee is exact, because the history's fees add up to the chain's.
func describeFee(on callfile.SentOn, wei *big.Int) string {
	return units.Readable(wei, units.Ether) + " " + on.Coin()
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

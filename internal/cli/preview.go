package cli

import (
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/chain"
	"github.com/sei-lanes/lanes/internal/chain/profile"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/units"
)

// The preview is meant to fit a screen, so each of its lists is cut short.
const rowsListed, assetsListed, ignoredListed = 5, 10, 8

// writePreview writes what a run would do, for the dry run and before sending alike. What needs a
// second look comes last, next to the question.
func (s *session) writePreview(to io.Writer, style termio.Style, p *job.Preview) error {
	var text strings.Builder
	table := func(fill func(*termio.Table)) {
		var part strings.Builder
		rows := termio.NewTable(&part)
		fill(rows)
		_ = rows.Flush() // a Builder cannot fail
		if part.Len() > 0 && text.Len() > 0 {
			text.WriteString("\n")
		}
		for line := range strings.Lines(part.String()) {
			text.WriteString(strings.TrimRight(line, " \n") + "\n")
		}
	}
	table(func(t *termio.Table) {
		t.Row("chain", describeChain(s.client.Info()))
		t.Row("account", p.Account)
		addFileRows(t, p.Plan)
		if p.Digest != nil {
			t.Row("plan", p.Digest)
		}
		addCountRows(t, p)
		addCostRows(t, p, profile.Of(s.settings.ChainID).Coin)
	})
	table(func(t *termio.Table) { addFirstPayouts(t, p.Plan) })
	table(func(t *termio.Table) { addTotals(t, p.Needs) })
	table(func(t *termio.Table) { addHolderFunds(t, p) })
	if p.Comparison != nil {
		table(func(t *termio.Table) { addComparisonCounts(t, p.Comparison) })
		table(func(t *termio.Table) { addDifferences(t, p.Comparison) })
	} else {
		table(func(t *termio.Table) { addEarlierPayments(t, p) })
	}
	// While an approval is missing, the list would only repeat that for each row.
	if len(p.Approvals) == 0 {
		_ = writeFailures(&text, p.Source, s.groupFailures(p.Source, simulatedFailures(p)), foreseenFailures) // a Builder cannot fail
	}
	for i, warning := range warningsOf(p, warningsListed) {
		fmt.Fprintf(&text, "%s%s%s\n", when(i == 0, "\n"), style.Warn("warning: "), termio.Clean(warning.Message))
	}
	_, err := io.WriteString(to, text.String())
	return err
}

// notePreview writes the preview of a real run as a note, whose loss does not stop the run.
func (s *session) notePreview(streams *termio.Streams, p *job.Preview) {
	_ = s.writePreview(streams.Err, streams.ErrStyle, p)
	streams.Notef("")
}

func describeChain(info chain.Info) string {
	switch {
	case info.Development():
		return fmt.Sprint(info.ChainID, ", a development node")
	case isMainnet(info):
		return fmt.Sprint(info.ChainID, ", where funds may be real")
	default:
		return fmt.Sprint(info.ChainID, ", a testnet")
	}
}

// countRows counts the rows of a file, or generated calls.
func countRows(plan *job.Plan, count int) string {
	if _, isFile := plan.Source.(*callfile.File); isFile {
		return termio.Count(count, "row")
	}
	return termio.Count(count, "call")
}

func addFileRows(t *termio.Table, plan *job.Plan) {
	file, isFile := plan.Source.(*callfile.File)
	if !isFile {
		return
	}
	t.Row("batch", describeBatch(plan.Batch))
	if file.Sheet() != "" {
		t.Row("sheet", `"`+file.Sheet()+`"`)
	}
	var read, ignored []string
	for _, column := range file.Columns() {
		if column.Use == callfile.Ignored {
			ignored = append(ignored, `"`+column.Name+`"`)
		} else {
			read = append(read, fmt.Sprintf(`%s from "%s"`, column.Use, column.Name))
		}
	}
	if len(read) > 0 {
		t.Row("columns", strings.Join(read, ", "))
	}
	if len(ignored) > 0 {
		t.Row("notes only", listSome(ignored[:min(len(ignored), ignoredListed)], len(ignored)))
	}
}

func describeBatch(batch string) string {
	switch {
	case batch == "":
		return "none"
	case call.IsPlaceholder(batch) || batch == journal.UntaggedBatch:
		return "(name unknown)"
	default:
		return fmt.Sprintf("%q", batch)
	}
}

func addCountRows(t *termio.Table, p *job.Preview) {
	count := func(label string, rows int, note string) {
		if rows > 0 {
			t.Row(label, termio.Number(rows)+note)
		}
	}
	if run := p.Continues(); run != nil {
		t.Row("run", describeResumed(run))
	}
	skipped := p.Count(call.Skipped)
	inDoubt := len(p.Results) - p.AlreadyDone - skipped - len(p.Signed) - len(p.Send)
	count("already sent", p.AlreadyDone, ", the last on "+units.Date(p.LastDone))
	count("not tried again", p.Superseded, " of those, which failed before a later call with their order key ran")
	count("skipped", skipped, ", whose amount is zero")
	count("signed, not settled", len(p.Signed), ", which are on their way and are not sent twice")
	count("in doubt", inDoubt, ", for which the file is refused")
	if len(p.Send) == 0 {
		t.Row("to send", "0"+when(inDoubt == 0, ": nothing is left to send"))
		return
	}
	t.Row("to send", when(len(p.Send) < len(p.Results), termio.Number(len(p.Send))+" of ")+countRows(p.Plan, len(p.Results)))
	if count, first := repeatsOf(p.Plan); count > 0 {
		var lines []string
		for _, repeat := range first[:min(len(first), rowsNamed)] {
			lines = append(lines, fmt.Sprintf("line %d repeats line %d", repeat.Line, repeat.First))
		}
		t.Row("repeated rows", fmt.Sprintf("%d, each sent as well: %s", count, listSome(lines, count)))
	}
	switch failing := len(p.Failures); {
	case p.SendReverting && !p.Completed: // the sample did not look for failures
	case len(p.Approvals) > 0:
		t.Row("would fail", "not known until the missing approval is made")
	case p.Simulated < len(p.Send):
		t.Row("would fail", fmt.Sprintf("%d of a sample of %d; --dry-run checks them all", failing, p.Simulated))
	default:
		t.Row("would fail", termio.Number(failing)+when(p.SendReverting && failing > 0, "; those that revert are sent all the same"))
	}
	if p.Unchecked > 0 && p.Simulated == len(p.Send) {
		t.Row("not checked", fmt.Sprintf("%d, whose outcome depends on other calls landing first", p.Unchecked))
	}
}

func repeatsOf(plan *job.Plan) (int, []callfile.Repeat) {
	if file, ok := plan.Source.(*callfile.File); ok {
		return file.Repeats()
	}
	return 0, nil
}

// addFirstPayouts puts the name last, where its width and its direction of writing move no other column.
func addFirstPayouts(t *termio.Table, plan *job.Plan) {
	file, isFile := plan.Source.(*callfile.File)
	if !isFile || !file.IsPayout() || len(plan.Send) == 0 {
		return
	}
	rows := plan.Send[:min(len(plan.Send), rowsListed)]
	amounts := make([]string, len(rows))
	for i, row := range rows {
		payout := file.Payout(row)
		amounts[i] = units.Readable(payout.Amount, payout.Asset.Decimals)
	}
	named := slices.ContainsFunc(rows, func(row int) bool { return file.Name(row) != "" })
	t.Row("line", "recipient", "amount", "asset", when(named, "name"))
	for i, amount := range alignPoints(amounts) {
		payout := file.Payout(rows[i])
		t.Row(file.Line(rows[i]), payout.Recipient, amount, shortAssetName(payout.Asset, payout.TokenID), file.Name(rows[i]))
	}
	if more := len(plan.Send) - len(rows); more > 0 {
		t.Row("", andMore(more))
	}
}

// addEarlierPayments sets the first rows whose recipients were paid before beside the last such payments.
func addEarlierPayments(t *termio.Table, p *job.Preview) {
	file, isFile := p.Source.(*callfile.File)
	if !isFile || p.Earlier.Rows == 0 {
		return
	}
	listed := p.Earlier.First[:min(len(p.Earlier.First), rowsNamed)]
	t.Row("paid before", "in batch", "amount then", "amount now", "where")
	for _, earlier := range listed {
		// JSON calls give their amounts in base units.
		format := (*big.Int).String
		if payout := file.Payout(earlier.Row); payout != nil {
			format = func(amount *big.Int) string { return describeAmount(amount, payout.Asset, payout.TokenID) }
		}
		then, now := earlier.Entry.Payment.Amount, file.Call(earlier.Row).Payment().Amount
		t.Row(units.Date(earlier.Entry.When()), describeBatch(earlier.Entry.Batch), format(then), format(now), admission.RowName(file, earlier.Row))
	}
	if more := p.Earlier.Rows - len(listed); more > 0 {
		t.Row(andMore(more))
	}
}

func addTotals(t *termio.Table, needs []job.Need) {
	if len(needs) == 0 {
		return
	}
	t.Row("asset", "rows", "total", "balance")
	for _, need := range needs[:min(len(needs), assetsListed)] {
		t.Row(need.Name(), termio.Number(need.Rows), need.Format(need.Amount), need.Format(need.Balance)+when(need.Missing().Sign() > 0, ", which is not enough"))
	}
	if more := len(needs) - assetsListed; more > 0 {
		t.Row(fmt.Sprintf("and %d more; --dry-run --json lists all", more))
	}
}

package verify

import (
	"context"
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/call"
)

// File is the rows of a file, as callfile.File has them.
type File interface {
	Len() int
	Line(i int) int
	ID(i int) string
	Content(i int) call.Digest
	Skipped(i int) bool
	IsPayout() bool
	Holder() common.Address
}

// CheckFile matches a file's rows with the calls that ran in a period. It goes by their content, so equal
// rows are paired with equal calls in order.
func (c *Checker) CheckFile(ctx context.Context, file File, period Period) (*Report, error) {
	report := &Report{}
	rows := make(map[call.Digest]equalRows, file.Len())
	for i := range file.Len() {
		if !file.Skipped(i) {
			report.Calls++
			rows[file.Content(i)] = equalRows{count: rows[file.Content(i)].count + 1}
		}
	}
	var err error
	if report.First, report.Last, err = c.blocksOf(ctx, period, c.reader.Node.Info().Head.Number); err != nil {
		return nil, err
	}
	describe := exactly
	if file.IsPayout() {
		describe = asPayouts(c.reader.Account, file.Holder())
	}
	ran, err := c.read(ctx, report.First, report.Last, describe, func(content call.Digest) bool { return rows[content].count > 0 })
	if err != nil {
		return nil, err
	}
	report.Operations = ran.operations
	for i := range file.Len() {
		if file.Skipped(i) {
			continue
		}
		equal := rows[file.Content(i)]
		if finding := equal.judgeNext(ran.of(file.Content(i))); finding.Verdict != Matched {
			finding.Line, finding.ID = file.Line(i), file.ID(i)
			report.Findings = append(report.Findings, finding)
		}
		equal.judged++
		rows[file.Content(i)] = equal
	}
	return report, nil
}

// asPayouts describes a payout alike whoever's funds paid it, so that a row which two holders paid is repeated.
// If a holder is named, it is a flaw that another paid.
func asPayouts(account, holder common.Address) func(*call.Call, call.Result) (call.Digest, *flaw) {
	return func(c *call.Call, result call.Result) (call.Digest, *flaw) {
		content, found := exactly(c, result)
		payment := c.Payment()
		if payment == nil {
			return content, found
		}
		payer := payment.Holder(account)
		if payer != account {
			content = payment.Payout(account).Identity()
		}
		if found == nil && holder != (common.Address{}) && payer != holder {
			found = &flaw{verdict: Misrecorded, reason: fmt.Sprintf("it was paid from %s, and not from %s", payer, holder)}
		}
		return content, found
	}
}

// equalRows counts the rows of a file that have one content.
type equalRows struct{ count, judged int }

// judgeNext gives the verdict on the next of the rows. Nothing tells equal rows apart, so it is the last of
// them that are missing or repeated.
func (rows equalRows) judgeNext(effective, failed []execution) Finding {
	switch extra := len(effective) - rows.count; {
	case rows.judged >= len(effective) && len(effective) > 0:
		reason := fmt.Sprintf("the file has it %s, and it ran %s", times(rows.count), times(len(effective)))
		return Finding{Verdict: Missing, Reason: reason, Txs: txsOf(effective, failed)}
	case rows.judged >= len(effective):
		return missing(failed)
	case rows.judged >= rows.count-extra:
		reason := fmt.Sprintf("the file has it %s, and it ran %s", times(rows.count), times(len(effective)))
		return Finding{Verdict: Repeated, Reason: reason, Txs: txsOf(effective)}
	}
	return effective[rows.judged].finding()
}

func missing(failed []execution) Finding {
	if len(failed) == 0 {
		return Finding{Verdict: Missing, Reason: "it did not run"}
	}
	return Finding{Verdict: Missing, Reason: "it failed: " + failed[len(failed)-1].flaw.reason, Txs: txsOf(failed)}
}

func times(n int) string {
	if n == 1 {
		return "once"
	}
	return fmt.Sprintf("%d times", n)
}

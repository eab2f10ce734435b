package cli

import (
	"fmt"

	"github.com/sei-lanes/lanes/internal/account"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/termio"
)

// summarisePayouts says who was paid how much and what it cost. It keeps what earlier runs paid apart, so that
// a rerun never reads like a second payment.
func summarisePayouts(report *job.Report, summary runSummary, coin string) []string {
	paid := func(row int) bool { return report.Results[row].Status == call.Succeeded }
	now := report.Payments(func(row int) bool { return paid(row) && report.Handles(row) })
	lead := "This run paid nobody."
	if now.Rows > 0 {
		lead = fmt.Sprintf("Paid %s in %s.", describePayments(now), termio.Count(now.Transactions, "transaction"))
	}
	if fee := report.Stats.Totals.Paid; now.Rows > 0 || fee.Sign() > 0 {
		lead += fmt.Sprintf(" Fees: %s %s.", account.Coins(roundUp(fee)), coin)
	}

	sentences := []string{lead}
	add := func(label string, include func(row int) bool) {
		if some := report.Payments(include); some.Rows > 0 {
			sentences = append(sentences, label+": "+describePayments(some)+".")
		}
	}
	if summary.Succeeded > now.Rows {
		add("Paid by earlier runs", func(row int) bool { return paid(row) && !report.Handles(row) })
		if now.Rows > 0 {
			add("Paid in all", paid)
		}
	}
	add("Not paid", func(row int) bool { return report.Results[row].Status.NoEffect() })
	add("May have been paid", func(row int) bool { return report.Results[row].Status == call.Unknown })
	add("Not finished", func(row int) bool { return report.Results[row].Status == call.Pending })
	if summary.Short > 0 {
		sentences = append(sentences, termio.Count(summary.Short, "payment")+" arrived short: the token delivered less than was sent.")
	}
	if summary.Skipped > 0 {
		sentences = append(sentences, "Skipped "+termio.Count(summary.Skipped, "row")+" whose amount is zero.")
	}
	return sentences
}

func describePayments(p job.Payments) string {
	return describeTotals(p.Totals) + " to " + termio.Count(p.Recipients, "recipient") +
		when(p.Rows > p.Recipients, " ("+termio.Count(p.Rows, "payment")+")")
}

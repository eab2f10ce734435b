package cli

import (
	"fmt"

	"github.com/ethereum/go-ethereum/common"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/termio"
	"github.com/sei-lanes/lanes/internal/units"
)

// A person is shown warningsListed of each kind, and a JSON document has warningsInJSON. The rest are counted.
const warningsListed, warningsInJSON = 3, 100

// warning is something in the preview that needs a second look, and does not stop the run.
type warning struct {
	Kind      string         `json:"kind"`
	Message   string         `json:"message"`
	Recipient common.Address `json:"recipient,omitzero"`
	Lines     []int          `json:"lines,omitempty"` // the first of those concerned
}

// hazardWords describe one recipient with a hazard, and several.
var hazardWords = [...]struct{ kind, one, several string }{
	job.BurnAddress:  {"burn_address", "is a burn address, where funds are lost", "are burn addresses"},
	job.Precompile:   {"precompile", "is a precompile or another reserved address, not a wallet", "are precompiles or reserved"},
	job.OwnContract:  {"own_contract", "is one of the contracts that lanes uses, not a wallet", "are contracts that lanes uses"},
	job.Token:        {"token", "is a token's contract, where funds are usually lost", "are tokens"},
	job.SharedWallet: {"shared_wallet", "is a wallet that several rows share", "are shared by several rows"},
}

// warningsOf has at most so many warnings of a kind, and then one that counts the rest.
func warningsOf(p *job.Preview, most int) []warning {
	warnings := []warning{}
	file, isFile := p.Source.(*callfile.File)
	if !isFile {
		return warnings
	}
	for hazard, suspects := range p.Recipients.Suspects {
		words, listed := hazardWords[hazard], suspects.First[:min(len(suspects.First), most)]
		for _, suspect := range listed {
			rows := suspect.Rows[:min(len(suspect.Rows), most)]
			message := fmt.Sprintf("%s %s: %s", suspect.Address, words.one, nameRows(file, suspect.Rows, len(suspect.Rows)))
			warnings = append(warnings, warning{words.kind, message, suspect.Address, linesOf(file, rows)})
		}
		if suspects.Count > len(listed) {
			warnings = append(warnings, warning{Kind: words.kind, Message: fmt.Sprintf("in all, %d recipients %s", suspects.Count, words.several)})
		}
	}
	if unprobed := p.Recipients.Unprobed; p.Completed && unprobed > 0 {
		message := fmt.Sprintf("only the first %d of %d recipients were checked for being tokens", job.MostProbed, job.MostProbed+unprobed)
		warnings = append(warnings, warning{Kind: "recipients_unchecked", Message: message})
	}
	short := p.Deliveries.Short
	for _, delivery := range short[:min(len(short), most)] {
		warnings = append(warnings, warning{Kind: "short_delivery", Message: fmt.Sprint("a token delivers short: ", delivery), Lines: []int{delivery.Line}})
	}
	if len(short) > most {
		warnings = append(warnings, warning{Kind: "short_delivery", Message: fmt.Sprintf("in all, %d tokens deliver short", len(short))})
	}
	warnings = append(warnings, newWalletWarnings(p.Comparison, most)...)
	return append(warnings, earlierWarnings(file, p)...)
}

func newWalletWarnings(comparison *job.Comparison, most int) (warnings []warning) {
	if comparison == nil {
		return nil
	}
	all := comparison.NewWallets
	for _, moved := range all[:min(len(all), most)] {
		message := fmt.Sprintf("line %d (%s) pays %s, and batch %q paid that name at %s", moved.Line, moved.Name, moved.Recipient, comparison.Batch, moved.Former)
		warnings = append(warnings, warning{"new_wallet", message, moved.Recipient, []int{moved.Line}})
	}
	if len(all) > most {
		warnings = append(warnings, warning{Kind: "new_wallet", Message: fmt.Sprintf("in all, %s have a new wallet", termio.Count(len(all), "name"))})
	}
	return warnings
}

// earlierWarnings are all that stands between an unrelated file with no batch and a second payment.
func earlierWarnings(file *callfile.File, p *job.Preview) (warnings []warning) {
	earlier := p.Earlier
	share := func(rows int) string {
		return fmt.Sprintf("%s of %s to send", termio.Number(rows), termio.Count(len(p.Send), "row"))
	}
	// A comparison has shown its batch's payments already. One that was made since is still news.
	isNews := func(latest journal.Entry) bool {
		return p.Comparison == nil || !call.SameName(latest.Batch, p.Comparison.Batch)
	}
	repeats := earlier.SameRows > 0 && isNews(earlier.LatestSame)
	if earlier.Rows > 0 && isNews(earlier.Latest) && (earlier.Rows > earlier.SameRows || !repeats) {
		message := fmt.Sprintf("%s would pay someone who was already paid the same asset, most recently %s", share(earlier.Rows), describePaid(earlier.Latest))
		warnings = append(warnings, warning{Kind: "paid_before", Message: message})
	}
	if repeats {
		message := fmt.Sprintf("%s would repeat an earlier payment exactly, last paid %s", share(earlier.SameRows), describePaid(earlier.LatestSame))
		warnings = append(warnings, warning{Kind: "same_payment", Message: message})
	}
	if len(warnings) == 0 {
		return nil
	}
	// The first of the two warnings is about all of these rows.
	for _, payment := range earlier.First {
		warnings[0].Lines = append(warnings[0].Lines, file.Line(payment.Row))
	}
	return warnings
}

func describePaid(entry journal.Entry) string {
	if entry.Batch == "" {
		return fmt.Sprintf("on %s, with no batch", units.Date(entry.When()))
	}
	return fmt.Sprintf("on %s, in batch %s", units.Date(entry.When()), describeBatch(entry.Batch))
}

func linesOf(file *callfile.File, rows []int) []int {
	lines := make([]int, len(rows))
	for i, row := range rows {
		lines[i] = file.Line(row)
	}
	return lines
}

// nameRows names the first few of so many rows.
func nameRows(file *callfile.File, first []int, count int) string {
	var names []string
	for _, row := range first[:min(len(first), rowsNamed)] {
		names = append(names, admission.RowName(file, row))
	}
	return listSome(names, count)
}

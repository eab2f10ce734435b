package cli

import (
	"errors"
	"fmt"
	"slices"

	"github.com/sei-lanes/lanes/internal/admission"
	"github.com/sei-lanes/lanes/internal/call"
	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/job"
	"github.com/sei-lanes/lanes/internal/journal"
	"github.com/sei-lanes/lanes/internal/scan"
	"github.com/sei-lanes/lanes/internal/service"
	"github.com/sei-lanes/lanes/internal/termio"
)

// payApart is safe whatever the rest of the file is.
const payApart = "take it out of this file for good, and send it alone in a new --batch"

// rerunHints has the choices that a user has after each refusal of rows that the journal knows.
var rerunHints = map[admission.Verdict][]string{
	admission.SentBefore: {
		"to send only the rest, add --resume (--retry-failed also sends those that failed); a row with a changed recipient is a new payment",
		"to send every row again, as for next month's file, add --batch with a new name",
	},
	admission.Correction: {
		"if it corrects that row, restore the old row, and append the difference as a new row if more is owed",
		"if it is a further payment, " + payApart,
	},
	admission.SomeEqualRows: {
		"to pay them all, submit the earlier file whole, with --resume (--retry-failed also sends those that failed); any more that is owed can be appended",
		"to pay less, first settle what is signed with `lanes journal cancel`, and read the count again; then take out every row for that recipient, " +
			"and pay what is still owed from a file of its own, in a new --batch",
	},
	admission.Renamed: {
		"if a spreadsheet changed the ids, or the id column was added or dropped, restore them; if rows were taken out, submit the whole file",
		"if a row is a further payment, " + payApart,
	},
	admission.InDoubt: {
		"if all those calls were this file's, add --assume-done, which counts them as done and sends the rest",
		"if any was another payment, such as last month's, add --adopt-since with a block after it and before this file's first run",
	},
	admission.PaidOftener:   {"add --adopt-since with a block after the other payments and before this file's first run"},
	admission.OtherContent:  {"restore the row, and append any more that is owed under a new id; if every row is a new payment, add --batch with a new name"},
	admission.HeldByService: {"let `lanes serve` send or cancel them, or remove those rows"},
}

// serviceHints lists the next steps after a refusal by a guard, by admission or by a run's budget.
// A hint may be empty.
func serviceHints(err error) []string {
	if refusal, ok := errors.AsType[*admission.RerunError](err); ok {
		return hintsForRerun(refusal)
	}
	if other, ok := errors.AsType[*admission.OtherBatchError](err); ok {
		return []string{
			fmt.Sprintf("if the rest of that run is not to be paid, give it up with `lanes journal cancel %d`", other.Run.ID),
			adviseGoingOn(other.Run),
		}
	}
	if has[*service.AdoptionError](err) && has[*scan.MissingError](err) {
		return []string{
			"use an archive endpoint, which keeps every block",
			"or pass --adopt-since BLOCK to accept knowing nothing before BLOCK. It must precede this batch's first run, or rows are paid again",
		}
	}
	return append([]string{guardHint(err), admissionHint(err), budgetHint(err)}, approvalHints(err)...)
}

func hintsForRerun(refusal *admission.RerunError) []string {
	allNew := "if every row is a new payment, as in next month's file, add --batch with a new name"
	if refusal.Sent > 0 {
		allNew = fmt.Sprintf("a new --batch would send the whole file, even what was sent before (%d of its rows); use one only if that is owed again", refusal.Sent)
	}
	switch batch, hints := refusal.Entry.Batch, slices.Clone(rerunHints[refusal.Verdict]); {
	case refusal.Verdict == admission.OtherBatch && batch == "":
		return []string{"take those rows out for good, and pay whatever is still owed on them from a file of its own, in a new --batch"}
	case refusal.Verdict == admission.OtherBatch && call.IsPlaceholder(batch):
		return []string{"if this is that batch's file, add --batch with the name that it was sent under", allNew}
	case refusal.Verdict == admission.OtherBatch:
		return []string{"if this is that batch's file, pass --batch " + termio.ShellWord(batch), allNew, "if only some rows are owed, take them out of this file for good, and send them alone in a new --batch"}
	case refusal.Verdict == admission.OtherContent && refusal.Entry.Phase() == journal.PhaseSigned:
		return []string{"first finish the run that signed it: submit that file as it was, with the same --from if it had one"}
	case refusal.Verdict == admission.Correction && batch == journal.UntaggedBatch:
		return append(hints, rerunHints[admission.PaidOftener]...)
	case refusal.Verdict == admission.Correction, refusal.Verdict == admission.Renamed:
		return append(hints, allNew)
	default:
		return hints
	}
}

func guardHint(err error) string {
	switch {
	case has[*service.MainnetError](err):
		return "set ALLOW_MAINNET=1 to write to it"
	case has[*service.PublishedKeyError](err):
		return "`lanes init --keystore FILE` makes fresh keys"
	case errors.Is(err, service.ErrNoCeiling):
		return "set it to the most that you would pay for gas; `lanes status` shows the price now"
	}
	return ""
}

func admissionHint(err error) string {
	if unreadable, ok := errors.AsType[*admission.UnreadableRunError](err); ok {
		return fmt.Sprintf("give it up with `lanes journal cancel %d`", unreadable.Run)
	}
	return when(has[*admission.PolicyError](err), "LANES_POLICY_FILE names the policy")
}

func budgetHint(err error) string {
	if short, ok := errors.AsType[*job.AssetShortageError](err); ok {
		mayBeHeld := slices.ContainsFunc(short.Short, func(n job.Need) bool { return n.Allowance == nil && n.Asset.Kind != callfile.Native })
		return fmt.Sprintf("send what is missing to %s, and run the same command again", short.Account) +
			when(mayBeHeld, "; if a multisig holds the tokens, pass its address as --from")
	}
	if short, ok := errors.AsType[*job.FeeShortageError](err); ok {
		return fmt.Sprintf("send that much of the chain's coin to %s, and run the same command again", short.Account) +
			when(short.AffordablePace != "", fmt.Sprintf("; or add --pace %s, which the account can pay for", short.AffordablePace))
	}
	if has[*job.ShortDeliveryError](err) {
		return "check that it is the token you mean; to pay it anyway, add --accept-short-delivery, and the results will say what each recipient got"
	}
	return when(has[*job.RelayerShortageError](err), "run `lanes fund`")
}

package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sei-lanes/lanes/internal/callfile"
	"github.com/sei-lanes/lanes/internal/termio"
)

// fileHint covers every problem that a refused file lists, and gives each hint once.
func fileHint(err error) string {
	var hints []string
	if errors.Is(err, callfile.ErrNoToken) {
		hints = append(hints, "pass --token ADDRESS or --token native")
	}
	if errors.Is(err, callfile.ErrNotPayouts) || has[*callfile.TokenConflictError](err) {
		hints = append(hints, "leave --token out to go by the file")
	}
	if errors.Is(err, callfile.ErrEntryPoint) {
		hints = append(hints, "the EntryPoint's deposit is managed by `lanes fund` and `lanes withdraw`")
	}
	if errors.Is(err, callfile.ErrCoinFromHolder) {
		hints = append(hints, "move the coin's rows to a file of their own, and submit that without --from")
	}
	if errors.Is(err, callfile.ErrChoicesForCalls) {
		hints = append(hints, "leave out the column flags and --decimal-mark")
	}
	if errors.Is(err, callfile.ErrNoSheets) {
		hints = append(hints, "leave --sheet out")
	}
	if choice, ok := errors.AsType[*callfile.SheetChoiceError](err); ok {
		hints = append(hints, "name the sheet to pay: "+offer("--sheet", choice.Candidates))
	}
	if errors.Is(err, callfile.ErrOtherMark) {
		hints = append(hints, "write every amount with the same decimal mark, and pass that one as --decimal-mark")
	}
	if doubt, ok := errors.AsType[*callfile.AmbiguousAmountError](err); ok {
		hints = append(hints, fmt.Sprintf("pass --decimal-mark %s if %q means %s, or --decimal-mark %s if its %[4]s is a decimal %[4]s",
			doubt.Mark.Other(), doubt.Written, doubt.AsThousands, doubt.Mark))
	}
	if refused, ok := errors.AsType[*callfile.Error](err); ok {
		for _, problem := range refused.Problems {
			if hint := columnHint(problem.Err); hint != "" && !slices.Contains(hints, hint) {
				hints = append(hints, hint)
			}
		}
	}
	return strings.Join(hints, "; ")
}

// columnHint puts the remedy that changes the file first wherever a flag alone could pay the wrong thing.
func columnHint(err error) string {
	if contradiction, ok := errors.AsType[*callfile.ContradictionError](err); ok {
		remedy := map[callfile.Use]string{
			callfile.UseCurrency: "move those rows to a file for their own token, or convert their amounts and correct the cell",
			callfile.UseNetwork:  "move those rows to a file for their own chain",
			callfile.UseStatus:   "remove the rows that are not to be paid, and correct the cell in the others",
		}[contradiction.Column.Use]
		return fmt.Sprintf("%s; only if every row is to be paid as it stands, pass --ignore-column %s", remedy, termio.ShellWord(contradiction.Column.Name))
	}
	choice, ok := errors.AsType[*callfile.ColumnChoiceError](err)
	if !ok {
		return ""
	}
	const addAmounts = `add a column "amount" with what each row is to get, in whole tokens`
	switch {
	case choice.Unlikely && len(choice.Candidates) == 0:
		return addAmounts
	case choice.Unlikely:
		return addAmounts + "; only if a column already holds just that, pass " + offer("--amount-column", choice.Candidates)
	case choice.Use == callfile.UseAmount:
		return "name the column that holds what each row is to get: " + offer("--amount-column", choice.Candidates)
	case choice.Use == callfile.UseRecipient:
		return "name the column whose addresses are to be paid: " + offer("--recipient-column", choice.Candidates)
	case choice.Use == callfile.UseID:
		return "name the column that identifies each payment: " + offer("--id-column", choice.Candidates)
	}
	return "pass over the one that is not meant: " + offer("--ignore-column", choice.Candidates)
}

// offer writes a flag with each of the names that it could be given.
func offer(flag string, names []string) string {
	if len(names) == 0 {
		return flag + " NAME"
	}
	var options []string
	for _, name := range names {
		options = append(options, flag+" "+termio.ShellWord(name))
	}
	return strings.Join(options, " or ")
}

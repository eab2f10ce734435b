package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sei-lanes/lanes/internal/callfile"
)

// choiceFlags are the flags that say how to read a payout file.
var choiceFlags = []string{"amount-column", "recipient-column", "id-column", "ignore-column", "decimal-mark", "sheet", "from"}

func addFromFlag(cmd *cobra.Command, from *string, usage string) {
	cmd.Flags().Func("from", usage, func(address string) error {
		// A script whose variable is unset must not fall back to the account's own funds.
		if *from = strings.TrimSpace(address); *from == "" {
			return errors.New("it must be the address that holds the tokens")
		}
		return nil
	})
}

func addChoiceFlags(cmd *cobra.Command, choices *callfile.Choices) {
	column := func(flag, usage string, set func(name string)) {
		cmd.Flags().Func(flag, usage, func(name string) error {
			// A script whose variable is unset must not fall back to another column.
			if strings.TrimSpace(name) == "" {
				return errors.New("it must be a column's name")
			}
			set(name)
			return nil
		})
	}
	column("amount-column", "pay the whole tokens in column `NAME`", func(name string) { choices.AmountColumn = name })
	column("recipient-column", "pay the addresses in column `NAME`", func(name string) { choices.RecipientColumn = name })
	column("id-column", "take each row's id from column `NAME`", func(name string) { choices.IDColumn = name })
	column("ignore-column", "neither read nor check column `NAME`; may be repeated", func(name string) {
		choices.IgnoredColumns = append(choices.IgnoredColumns, name)
	})
	cmd.Flags().Func("sheet", "read sheet `NAME` of a workbook in which several could hold the payouts", func(name string) error {
		if choices.Sheet = strings.TrimSpace(name); choices.Sheet == "" {
			return errors.New("it must be a sheet's name")
		}
		return nil
	})
	cmd.Flags().Func("decimal-mark", "the amounts' decimal `MARK`, point or comma, where the file does not show it", func(name string) error {
		for _, mark := range []callfile.Mark{callfile.Point, callfile.Comma} {
			if name == mark.String() {
				choices.DecimalMark = mark
				return nil
			}
		}
		return errors.New("it must be point or comma")
	})
}

package bench

import (
	"fmt"
	"path/filepath"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/sei-lanes/lanes/internal/contracts"
	"github.com/sei-lanes/lanes/internal/rig"
)

// BenchmarkWorkbook times the check of a payroll of 100,000 rows, against a chain that answers at once.
// The target is 10 s and 500 MB.
func BenchmarkWorkbook(b *testing.B) {
	node := rig.Anvil(b)
	rig.Ready(b, node)
	u := rig.NewUser(b, node)
	_, url := startStub(b, u.Account.Address(), must(node.Eth.CodeAt(b.Context(), contracts.EntryPointAddress, nil)))
	rows := scaled(100_000)
	fmt.Fprintf(&tables, "\nA workbook of seven columns, against a stub (one run, scale %g)\n\n", *scale)

	check := func(name string, lastAmount float64, exit int, want string) {
		file := payrollWorkbook(b, rows, lastAmount)
		began := time.Now()
		process := u.Via(url).Start("submit", file, "--token", stubToken.Hex(), "--dry-run", "--json")
		peak := process.PeakMemory()
		process.Wait().Want(exit, want)
		fmt.Fprintf(&tables, "%-34s %8d rows %7.2f s %5d MB\n", name, rows, time.Since(began).Seconds(), peak/1e6)
	}
	check("checked, with a bad last row", 1.005, 2, fmt.Sprint("cell G", rows+1))
	check("a whole dry run", 1, 0, fmt.Sprint(`"to_send": `, rows))
}

// payrollWorkbook keeps its texts in a shared table, as Excel does.
func payrollWorkbook(b *testing.B, rows int, lastAmount float64) string {
	const sheet = "Sheet1"
	book, path := excelize.NewFile(), filepath.Join(b.TempDir(), "payroll.xlsx")
	check := func(err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	check(book.SetColStyle(sheet, "E", must(book.NewStyle(&excelize.Style{NumFmt: 14}))))
	check(book.SetColStyle(sheet, "G", must(book.NewStyle(&excelize.Style{NumFmt: 4}))))
	check(book.SetSheetRow(sheet, "A1", &[]any{"ID", "Name", "E-mail", "Team", "Started", "Wallet", "Amount"}))
	for i := range rows {
		amount := float64(100+i%9973) / 100
		if i == rows-1 {
			amount = lastAmount
		}
		check(book.SetSheetRow(sheet, fmt.Sprint("A", i+2), &[]any{
			i + 1, fmt.Sprint("Person ", i), fmt.Sprint("person", i, "@example.com"), fmt.Sprint("Team ", i%40), 43_000 + i%3000, fmt.Sprint(holder(i)), amount,
		}))
	}
	check(book.SaveAs(path))
	return path
}

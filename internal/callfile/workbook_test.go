package callfile

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
)

const sheet1 = "Sheet1"

// book builds a workbook. The test fails if any step does.
type book struct {
	*excelize.File
	t *testing.T
}

func (b book) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// newBook has a header, and pays 1.243 to ANN on row 2 and 980.75 to BOB on row 3. The amounts are in column C.
func newBook(t *testing.T) book {
	b := book{excelize.NewFile(), t}
	b.fill(sheet1, []any{"Name", "Wallet", "Amount"}, []any{"Ann", "$ANN", 1.243}, []any{"Bob", "$BOB", 980.75})
	return b
}

func (b book) fill(sheet string, rows ...[]any) {
	_, err := b.NewSheet(sheet)
	b.must(err)
	for i, row := range rows {
		b.set(sheet, fmt.Sprint("A", i+1), row...)
	}
}

func (b book) set(sheet, firstCell string, values ...any) {
	for i, value := range values {
		if text, ok := value.(string); ok {
			values[i] = expandNames(text)
		}
	}
	b.must(b.SetSheetRow(sheet, firstCell, &values))
}

func (b book) style(cell string, style excelize.Style) {
	id, err := b.NewStyle(&style)
	b.must(err)
	b.must(b.SetCellStyle(sheet1, cell, cell, id))
}

func (b book) format(cell, code string) { b.style(cell, excelize.Style{CustomNumFmt: &code}) }

func (b book) formatIf(cells string, style excelize.Style) {
	id, err := b.NewConditionalStyle(&style)
	b.must(err)
	b.must(b.SetConditionalFormat(sheet1, cells, []excelize.ConditionalFormatOptions{{Type: "cell", Criteria: ">", Value: "1", Format: &id}}))
}

func (b book) read(o Options) (*File, error) {
	saved, err := b.WriteToBuffer()
	b.must(err)
	return Read(b.t.Context(), saved, o)
}

func TestWorkbooksPayWhatTheyShow(t *testing.T) {
	const both = "ANN 1243000 USD, BOB 980750000 USD"
	for name, c := range map[string]struct {
		change       func(book)
		choices      Choices
		token, wants string
	}{
		"a number is never ambiguous": {change: func(b book) { b.must(b.RemoveRow(sheet1, 3)) }, wants: "ANN 1243000 USD"},
		"nor does a mark apply to it": {choices: Choices{DecimalMark: Comma}, wants: both},
		"binary noise":                {change: func(b book) { b.must(b.SetCellDefault(sheet1, "C3", "980.75000000000011")) }, wants: both},
		"text":                        {change: func(b book) { b.set(sheet1, "C3", " 980,75 ") }, wants: both},
		"a currency format":           {change: func(b book) { b.format("C3", `"$"#,##0.00`) }, wants: both},
		"text in a number's format": {change: func(b book) {
			b.set(sheet1, "C3", "980.75")
			b.format("C3", "0.0")
			b.format("B3", "_(0_);_(@_)")
		}, wants: both},
		"conditional formats that change no amount": {change: func(b book) {
			b.formatIf("C2:C3", excelize.Style{Font: &excelize.Font{Bold: true}})
			b.formatIf("D2:D3 C4", excelize.Style{NumFmt: 2})
		}, wants: both},
		"a title, a gap and a side note": {change: func(b book) {
			b.set(sheet1, "F3", "checked")
			b.must(b.InsertRows(sheet1, 1, 2))
			b.set(sheet1, "A1", "Payroll", time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC))
			b.must(b.MergeCell(sheet1, "C1", "F1"))
		}, wants: both},
		"a total with binary noise": {change: func(b book) { b.set(sheet1, "A4", "Total", nil, 981.993000000001) }, wants: both},
		"a hidden blank row":        {change: func(b book) { b.must(b.SetRowVisible(sheet1, 4, false)) }, wants: both},
		"columns that are not read": {change: func(b book) {
			b.must(b.SetColVisible(sheet1, "A", false))
			b.must(b.MergeCell(sheet1, "A2", "A3"))
			b.must(b.SetCellFormula(sheet1, "D2", "C2*2"))
		}, wants: both},
		"a list with no header": {change: func(b book) {
			b.must(b.RemoveCol(sheet1, "A"))
			b.must(b.RemoveRow(sheet1, 1))
			b.format("B2", "#,##0.00")
		}, wants: both},
		"sheets without payouts": {change: func(b book) {
			b.fill("Notes", []any{"Token", "$USD"}, []any{"Rate", 1.1})
			b.must(b.MoveSheet("Notes", sheet1))
		}, wants: both},
		"a hidden sheet": {change: func(b book) {
			b.fill("Old", []any{"$CAT", 5})
			b.must(b.SetSheetVisible("Old", false))
		}, wants: both},
		"a chosen sheet": {change: func(b book) { b.fill("April", []any{"$CAT", 5}) }, choices: Choices{Sheet: "april"}, wants: "CAT 5000000 USD"},
		"NFTs": {change: func(b book) {
			b.fill(sheet1, []any{"", "", "token_id"}, []any{"", "$ANN", 1243})
			b.set(sheet1, "B1", "to")
			b.set(sheet1, "C3", 7)
		},
			token: "$ART", wants: "ANN 1 ART#1243, BOB 1 ART#7"},
	} {
		t.Run(name, func(t *testing.T) {
			b, o := newBook(t), options(cmp.Or(c.token, "$USD"))
			if o.Choices = c.choices; c.change != nil {
				c.change(b)
			}
			file, err := b.read(o)
			b.must(err)
			equal(t, payouts(file), c.wants)
		})
	}
}

func TestWorkbooksThatCouldBeMisreadAreRefused(t *testing.T) {
	for _, c := range []struct {
		change             func(book)
		token, sheet, want string
	}{
		{want: `file, sheet "Sheet1": cell C2: the amount holds 1.243 and shows it rounded, "1.24"`, change: func(b book) { b.format("C2", "0.00") }},
		{want: "cell C2: the amount holds 1.243 and shows it as a percentage", change: func(b book) { b.style("C2", excelize.Style{NumFmt: 10}) }},
		{want: `cell C3: the amount holds 46447 and shows it as a date or a time`, change: func(b book) { b.set(sheet1, "C3", time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)) }},
		{want: `cell C3: the amount is shown in "$", but the row would be paid in SEI`, token: "native", change: func(b book) { b.format("C3", `"$"0.00`) }},
		{want: `cell C3: the formula "=C2*2" has not been computed`, change: func(b book) { b.set(sheet1, "C3", nil); b.must(b.SetCellFormula(sheet1, "C3", "C2*2")) }},
		{want: `cell C3: the formula "=C2*2" has not been computed`, change: func(b book) { // its stored result is from before C2 changed
			b.must(b.SetCellFormula(sheet1, "C3", "C2*2"))
			b.must(b.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: new(true)}))
		}},
		{want: `cell C3: the amount holds the text "5000" and shows something else`, change: func(b book) { b.set(sheet1, "C3", "5000"); b.format("C3", `;;;"50"`) }},
		{want: `cell C3: the amount holds the text "5" and shows something else`, change: func(b book) { b.set(sheet1, "C3", "5"); b.format("C3", `@"000"`) }},
		{want: `cell B3: the recipient holds the text`, change: func(b book) { b.format("B3", `;;;"`+expandNames("$CAT")+`"`) }},
		{want: "cell C3: a conditional format may change how the amount shows", change: func(b book) { b.formatIf("A9 C3:D8", excelize.Style{CustomNumFmt: new("0,")}) }},
		{want: "cell C2: a conditional format may change how the amount shows", change: func(b book) { b.formatIf("C2", excelize.Style{NumFmt: 2}) }},
		{want: `cell C3: amount "1,250" is ambiguous`, change: func(b book) { b.set(sheet1, "C3", "1,250") }},
		{want: `cell C3: amount "TRUE" is not a number`, change: func(b book) { b.set(sheet1, "C3", true) }},
		{want: `cell C3: amount "-5" is negative`, change: func(b book) { b.set(sheet1, "C3", -5) }},
		{want: `cell C3: amount "0.333333333333333" has 15 decimals`, change: func(b book) { b.set(sheet1, "C3", 1.0/3) }},
		{want: `cell B3: recipient "7.31E+47" is stored as a number`, change: func(b book) { b.set(sheet1, "B3", 7.31e47) }},
		{want: "cell C3: the row is hidden or filtered out", change: func(b book) { b.must(b.SetRowVisible(sheet1, 3, false)) }},
		{want: "column C, which holds the amount, is hidden", change: func(b book) { b.must(b.SetColVisible(sheet1, "C", false)) }},
		{want: "cell B3: the recipient is struck out", change: func(b book) { b.style("B3", excelize.Style{Font: &excelize.Font{Strike: true}}) }},
		{want: `cell C4: the total "982" is not the sum`, change: func(b book) { b.set(sheet1, "A4", "Total", nil, 982) }},
		{want: `cell D3: column "Status" says "hold"`, change: func(b book) { b.set(sheet1, "D1", "Status"); b.set(sheet1, "D2", "ok"); b.set(sheet1, "D3", "hold") }},
		{want: `cell A3: id "7" is also on line 2`, change: func(b book) { b.fill(sheet1, []any{"id"}, []any{7}, []any{"7"}) }},
		{want: `cell A2: id "1234567890123460" is stored as a number`, change: func(b book) { b.fill(sheet1, []any{"id"}, []any{1234567890123456}) }},
		// An empty token_address means the coin.
		{want: "cell A3: cells A2:A3 are merged", token: " ", change: func(b book) {
			b.fill(sheet1, []any{"token_address"}, []any{"$USD"})
			b.must(b.MergeCell(sheet1, "A2", "A3"))
		}},
		{want: "cell B2: the amount holds 980.75 and shows it rounded", change: func(b book) {
			b.must(b.RemoveCol(sheet1, "A"))
			b.must(b.RemoveRow(sheet1, 1))
			b.format("B2", "0")
		}},
		{want: `sheets "Sheet1" and "April" could each hold the payouts`, change: func(b book) { b.fill("April", []any{"Cat", "$CAT", 5}) }},
		{want: `sheets "Sheet1" and "April" could each hold the payouts`, change: func(b book) { b.fill("April", []any{"to", "amount"}, []any{"cat.eth", 5}) }},
		{want: `no sheet of that name; it has "Sheet1"`, sheet: "April", change: func(book) {}},
		{want: `sheet "Old" is hidden`, sheet: "Old", change: func(b book) { b.fill("Old", []any{"$CAT", 5}); b.must(b.SetSheetVisible("Old", false)) }},
	} {
		t.Run(c.want, func(t *testing.T) {
			b, o := newBook(t), options(strings.TrimSpace(cmp.Or(c.token, "$USD")))
			c.change(b)
			o.Choices.Sheet = c.sheet
			if file, err := b.read(o); err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "bad rows") {
				t.Errorf("got %v and %v", payouts(file), err)
			}
		})
	}
}

// LibreOffice computed and saved both files. The second sheet has the faults that only a spreadsheet stores.
func TestAWorkbookAndItsCSVHaveTheSameCallsAndIDs(t *testing.T) {
	readSaved := func(name string, choices Choices) (*File, error) {
		saved, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		o := options("$USD")
		o.Choices = choices
		return Read(t.Context(), bytes.NewReader(saved), o)
	}
	for _, ignored := range [][]string{nil, {"ID"}} {
		fromBook, bookErr := readSaved("payroll.xlsx", Choices{Sheet: "March", IgnoredColumns: ignored})
		fromText, textErr := readSaved("payroll.csv", Choices{IgnoredColumns: ignored})
		if err := cmp.Or(bookErr, textErr); err != nil {
			t.Fatal(err)
		}
		equal(t, payouts(fromBook), "ANN 1243500000 USD, BOB 300000 USD, CAT 4033330000 USD")
		equal(t, fromBook.Digest(), fromText.Digest())
		equal(t, fromBook.Line(2), fromText.Line(2))
		equal(t, fromBook.Name(1), "Zoë")
	}
	_, err := readSaved("payroll.xlsx", Choices{Sheet: "Faults"})
	for _, want := range []string{`cell B2: the cell holds the error "#DIV/0!"`, `cell A3: the cell holds the error "#N/A"`, "cell B4: the row is hidden"} {
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestALookupThatFailedIsNotAComment(t *testing.T) {
	wantRefusal(t, "$ANN,5\n#N/A,7\n", "$USD", 2, "is not an address")
}

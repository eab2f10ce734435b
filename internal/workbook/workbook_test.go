package workbook

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"html"
	"maps"
	"regexp"
	"strings"
	"testing"
)

// pack writes a workbook of one sheet, whose style 1 has the format, with any parts replaced or added.
func pack(tb testing.TB, rows, format string, other map[string]string) []byte {
	const (
		main  = ` xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"`
		links = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
		rels  = `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`
	)
	files := map[string]string{
		"[Content_Types].xml": `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>`,
		"_rels/.rels":         rels + `<Relationship Id="a" Type="` + links + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
		"xl/workbook.xml":     `<workbook` + main + ` xmlns:r="` + links + `"><sheets><sheet name="Pay" sheetId="1" r:id="a"/></sheets></workbook>`,
		linksPart: rels + `<Relationship Id="a" Type="` + links + `/worksheet" Target="/xl/Pay.xml"/>` +
			`<Relationship Id="b" Type="` + links + `/sharedStrings" Target="texts.xml"/></Relationships>`,
		"xl/texts.xml": `<sst><si><r><t>Zo</t></r> <r><rPr><b/></rPr><t>ë_x000D_</t></r><rPh><t>guide</t></rPh></si></sst>`,
		"xl/styles.xml": `<styleSheet` + main + `><numFmts><numFmt numFmtId="164" formatCode="` + html.EscapeString(format) + `"/></numFmts>` +
			`<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs></styleSheet>`,
		"xl/Pay.xml": `<worksheet><sheetData>` + rows + `</sheetData></worksheet>`,
	}
	maps.Copy(files, other)
	return zipOf(tb, files)
}

func zipOf(tb testing.TB, files map[string]string) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, text := range files {
		part, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		if err == nil {
			_, err = part.Write([]byte(text))
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		tb.Fatal(err)
	}
	return packed.Bytes()
}

func cellsOf(packed []byte) (cells []Cell, _ error) {
	book, err := Read(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	for _, sheet := range book.Sheets {
		for row, err := range sheet.Rows() {
			if err != nil {
				return nil, err
			}
			cells = append(cells, row.Cells...)
		}
	}
	return cells, nil
}

const everyKind = `<row><c t="s"><v>0</v></c><c r="C1" t="inlineStr"><is><t>a&amp;b</t></is></c><c><v>0.30000000000000004</v></c>` +
	`<c><v>1.5E-7</v></c><c s="1"><v>7</v></c><c s="2"><v>46447</v></c><c t="b"><v>1</v></c><c t="e"><f>1/0</f><v>#DIV/0!</v></c>` +
	`<c><f>A1</f><v/></c><c><f>B1</f><v>0</v></c><c t="str"><f>""</f><v></v></c><c><f>2*2</f><v>4</v></c><c s="1"/></row>`

func TestCellsAreReadAsTheyShow(t *testing.T) {
	cells, err := cellsOf(pack(t, everyKind, "0000", nil))
	var got []string
	for _, cell := range cells {
		got = append(got, [...]string{Text: "", Number: cell.Value + " as ", Error: "error ", Uncomputed: "uncomputed "}[cell.Kind]+cell.Text)
	}
	const want = "Zoë\r||a&b|0.3 as 0.3|0.00000015 as 0.00000015|7 as 0007|46447 as 2027-03-01|TRUE|error #DIV/0!|uncomputed =A1|0 as 0||4 as 4"
	if err != nil || strings.Join(got, "|") != want {
		t.Errorf("got %q and %v, want %q", strings.Join(got, "|"), err, want)
	}
}

const accounting = `_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`

// A fault is empty if the format shows the value.
var formatCases = []struct{ format, value, fault, unit string }{
	{"General", "333.333333333333", "", ""},
	{"@", "1.2345", "", ""},
	{"#,##0.00", "1234.5", "", ""},
	{"#,##0.00", "1.005", `rounded, "1.01"`, ""},
	{"#,##0", "0.4", `rounded, "0"`, ""},
	{"0.0#?", "1.234", "", ""},
	{"0.000000000000000000", "1234.1", "", ""},
	{`#\ ##0.00;[Red]\-0`, "1234.56", "", ""},
	{accounting, "1234.56", "", "$"},
	{accounting, "0", "", ""},
	{`#,##0.00\ [$€-407]`, "5", "", "€"},
	{`0.00 "USDC"`, "5", "", "USDC"},
	{`0.00 "USDT0"`, "5", "", "USDT0"},
	{`"Rs. "0.00`, "5", "", "Rs."},
	{`[>=10000000]##\,##\,##\,##0;[>=100000]##\,##\,##0;##,##0`, "1234567", "", ""},
	{"[<1]0.000;0", "0.125", "", ""},
	{"[<1]0.000;0", "1.125", "rounded", ""},
	{`[>=1000000]0.0,,"M";[>=1000]0.0,"K";0`, "999", "", ""},
	{`[>=1000000]0.0,,"M";[>=1000]0.0,"K";0`, "1000", "scaled", ""},
	{"0.00E+00", "1230", "", ""},
	{"0.00E+00", "1234", "rounded", ""},
	{"0%", "1", "percentage", ""},
	{`0\%`, "1", "scaled", ""},
	{"#,##0,", "5000", "scaled", ""},
	{"#,##0,.00", "5000", "scaled", ""},
	{`0"000"`, "5", "scaled", ""},
	{`0 "k"`, "5", "scaled", ""},
	{`0\.00`, "500", "scaled", ""},
	{`0\,00`, "500", "scaled", ""},
	{`#\ ##0"€"00`, "500", "scaled", ""},
	{`0.000\ 00`, "1.23456", "", ""},
	{`\-0.00`, "5", "negative", ""},
	{"# ?/?", "1.3", "fraction", ""},
	{"d-mmm", "46447", "date", ""},
	{"[h]:mm", "1.5", "date or a time", ""},
	{";;;", "5", "without its digits", ""},
	{`"paid"`, "5", "without its digits", ""},
}

func formatted(value string) string { return `<row><c s="1"><v>` + value + `</v></c></row>` }

func TestAFormatMayNotChangeAnAmount(t *testing.T) {
	for _, c := range formatCases {
		cells, err := cellsOf(pack(t, formatted(c.value), c.format, nil))
		if err != nil {
			t.Fatal(err)
		}
		switch fault := cells[0].CheckShown(); {
		case (fault == nil) != (c.fault == "") || !strings.Contains(fmt.Sprint(fault), c.fault):
			t.Errorf("%s in %s: got %v, want %q", c.value, c.format, fault, c.fault)
		case fault == nil && cells[0].Unit() != c.unit:
			t.Errorf("%s in %s: got the unit %q, want %q", c.value, c.format, cells[0].Unit(), c.unit)
		}
	}
}

func TestFilesThatCannotBeReadWholeAreRefused(t *testing.T) {
	var bomb bytes.Buffer
	archive := zip.NewWriter(&bomb)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "xl/workbook.xml", Method: zip.Deflate, UncompressedSize64: MaxBytes + 1})
	if err := errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	good, longText := pack(t, formatted("1111"), "0", nil), "<sst><si><t>"+strings.Repeat("a", 1<<20)+"</t></si></sst>"
	for _, c := range []struct {
		packed []byte
		want   string
	}{
		{bomb.Bytes(), "at most 512 MiB"},
		{pack(t, strings.Repeat(`<row><c t="s"><v>0</v></c></row>`, MaxBytes>>20+1), "0", map[string]string{"xl/texts.xml": longText}), "at most 512 MiB"},
		{[]byte(oleSignature), ".xls workbook, or one with a password"},
		{zipOf(t, map[string]string{"content.xml": ""}), ".ods"},
		{zipOf(t, map[string]string{"payroll.csv": ""}), "an archive"},
		{good[:len(good)/2], "damaged"},
		{bytes.Replace(good, []byte("1111"), []byte("9111"), 1), "checksum"},
		{pack(t, "", "0", map[string]string{"xl/Pay.xml": "<worksheet><sheetData>" + formatted("1")}), "unexpected EOF"},
		{pack(t, `<row r="2"/><row r="2"/>`, "0", nil), "row 2 follows row 2"},
		{pack(t, `<row><c r="A1"/><c r="A1"/></row>`, "0", nil), "cell A1 is out of place"},
		{pack(t, `<row><c t="s"><v>1</v></c></row>`, "0", nil), "no text number 1"},
		{pack(t, `<row><c s="9"><v>1</v></c></row>`, "0", nil), "no style number 9"},
		{pack(t, formatted("NaN"), "0", nil), "not a number"},
		{pack(t, `<row><c r="XFD1"><v>1</v></c></row>`, "0", nil), "clear cell XFD1"},
	} {
		if _, err := cellsOf(c.packed); !errors.As(err, new(*UnreadableError)) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

var plainDecimal = regexp.MustCompile(`^-?\d+(\.\d*[1-9])?$`)

func FuzzRead(f *testing.F) {
	f.Add(everyKind, "0000", "", "")
	f.Add(`</sheetData><col min="1" max="2" hidden="1"/><mergeCell ref="A1:B2"/><sheetData>`, "0", "", "")
	f.Add(everyKind, "0", "xl/styles.xml", `<styleSheet><fonts><font><strike/></font></fonts><cellXfs><xf fontId="0"/><xf/><xf fillId="1"/></cellXfs></styleSheet>`)
	for _, c := range formatCases {
		f.Add(formatted(c.value), c.format, "", "")
	}
	f.Fuzz(func(t *testing.T, rows, format, partName, part string) {
		cells, err := cellsOf(pack(t, rows, format, map[string]string{strings.TrimRight(partName, "/"): part}))
		if err != nil && !errors.As(err, new(*UnreadableError)) {
			t.Fatalf("%v is not an UnreadableError", err)
		}
		for _, cell := range cells {
			if cell.Kind != Number {
				continue
			}
			if digits := strings.Trim(strings.Replace(cell.Value, ".", "", 1), "-0"); !plainDecimal.MatchString(cell.Value) || len(digits) > Digits {
				t.Fatalf("a number's value is %q", cell.Value)
			}
			if err := cell.CheckShown(); err != nil && !strings.Contains(err.Error(), cell.Value) {
				t.Fatalf("%v does not name the value %s", err, cell.Value)
			}
		}
	})
}

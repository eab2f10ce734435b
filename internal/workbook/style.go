package workbook

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

const (
	scratchSheet, scratchCell = "lanes scratch sheet", "A1"
	longestFormat             = 255 // as in Excel
	shownKept                 = 1 << 17
)

// builtInFormats are the formats of numbers that a workbook may use without defining them. The others are dates
// and times. Those with a currency take its sign from the reader's own settings, so none is given here.
var builtInFormats = map[int]string{
	0: general, 1: "0", 2: "0.00", 3: "#,##0", 4: "#,##0.00", 5: "#,##0", 6: "#,##0", 7: "#,##0.00", 8: "#,##0.00",
	9: "0%", 10: "0.00%", 11: "0.00E+00", 12: "# ?/?", 13: "# ??/??",
	37: "#,##0", 38: "#,##0", 39: "#,##0.00", 40: "#,##0.00", 41: "#,##0", 42: "#,##0", 43: "#,##0.00", 44: "#,##0.00",
	48: "##0.0E+0", 49: general,
}

// style is how a cell looks, as far as that bears on what it means.
type style struct {
	index     int
	format    format
	isGeneral bool
	struckOut bool
}

type styledValue struct {
	style *style
	value string
}

// styles reads each of a workbook's styles when a cell first uses it.
type styles struct {
	outline *excelize.File
	defined map[int]string // the formats that the workbook defines, by id
	known   map[string]*style
	shown   map[styledValue]string // since dates repeat, and are slow to write
}

func newStyles(outline *excelize.File) (*styles, error) {
	s := &styles{outline: outline, defined: map[int]string{}, known: map[string]*style{}, shown: map[styledValue]string{}}
	if formats := outline.Styles.NumFmts; formats != nil {
		for _, format := range formats.NumFmt {
			s.defined[format.NumFmtID] = format.FormatCode
		}
	}
	_, err := outline.NewSheet(scratchSheet)
	return s, err
}

// at returns the style with a number, as a cell writes it.
func (s *styles) at(number string) (*style, error) {
	if known := s.known[number]; known != nil {
		return known, nil
	}
	index, err := strconv.Atoi(cmp.Or(number, "0"))
	if err != nil {
		return nil, err
	}
	found, code := &style{index: index}, general
	switch all := s.outline.Styles.CellXfs; {
	case all != nil && index >= 0 && index < len(all.Xf):
		if id := all.Xf[index].NumFmtID; id != nil {
			code = cmp.Or(s.defined[*id], builtInFormats[*id], "yyyy-mm-dd")
		}
		details, err := s.outline.GetStyle(index)
		if err != nil {
			return nil, err
		}
		found.struckOut = details.Font != nil && details.Font.Strike
	case index != 0:
		return nil, fmt.Errorf("there is no style number %d", index)
	}
	if len([]rune(code)) > longestFormat {
		return nil, fmt.Errorf("the format of style number %d is too long", index)
	}
	found.format, found.isGeneral = parseFormat(code), strings.EqualFold(code, general)
	s.known[number] = found
	return found, nil
}

// conditionalFormat is the format of numbers that a condition's style sets, which is general if it sets none.
func (s *styles) conditionalFormat(index *int) string {
	all := s.outline.Styles.Dxfs
	if index == nil || all == nil || *index < 0 || *index >= len(all.Dxfs) || all.Dxfs[*index].NumFmt == nil {
		return general
	}
	return all.Dxfs[*index].NumFmt.FormatCode
}

// show writes a number as a cell with that style does. Excelize does so only for a cell, so one is kept for it.
func (s *styles) show(in *style, value string) (shown string, err error) {
	if whole, _, _ := strings.Cut(value, "."); len(whole) > Digits+1 {
		number, err := strconv.ParseFloat(value, 64)
		return strconv.FormatFloat(number, 'E', -1, 64), err
	}
	if in.isGeneral {
		return value, nil
	}
	key := styledValue{in, value}
	if shown, known := s.shown[key]; known {
		return shown, nil
	}
	err = cmp.Or(s.outline.SetCellStyle(scratchSheet, scratchCell, scratchCell, in.index), s.outline.SetCellDefault(scratchSheet, scratchCell, value))
	if err == nil {
		shown, err = s.outline.GetCellValue(scratchSheet, scratchCell)
	}
	if len(s.shown) == shownKept {
		clear(s.shown)
	}
	s.shown[key] = shown
	return shown, err
}

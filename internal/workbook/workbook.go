// Package workbook reads the rows of an .xlsx file, with what each cell holds and what it shows.
//
// Excelize reads the list of sheets and the styles, and writes numbers as a spreadsheet shows them. The rows are
// streamed here, because its own stream leaves out a cell's type, format and formula, and ends without an error
// where a sheet is cut short. Its other functions load a whole sheet into memory.
package workbook

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/xuri/excelize/v2"
)

// Limits of a workbook.
const (
	MaxBytes   = 512 << 20 // of all its parts, unpacked
	MaxColumns = 1024      // up to the last cell of a row that holds something

	maxOutlineBytes = 32 << 20 // of the styles and the list of sheets, which are held in memory
	maxStrings      = 16 << 20
)

// SignatureBytes is how much of a file's start HasSignature needs.
const SignatureBytes = 4

const zipSignature, oleSignature = "PK\x03\x04", "\xd0\xcf\x11\xe0"

// HasSignature reports whether a file starts as a workbook of any kind does.
func HasSignature(start []byte) bool {
	return bytes.HasPrefix(start, []byte(zipSignature)) || bytes.HasPrefix(start, []byte(oleSignature))
}

// UnreadableError says why a file cannot be read as a workbook, and what to do about it.
type UnreadableError struct{ reason string }

func (e *UnreadableError) Error() string { return e.reason }

func unreadable(format string, args ...any) error {
	return &UnreadableError{fmt.Sprintf(format, args...)}
}

// damaged quotes the cause, since that may hold text from the file.
func damaged(cause error) error {
	return unreadable("the workbook is damaged (%.120q); open it in a spreadsheet and save it again as .xlsx", cause)
}

var errTooLarge = unreadable(`a workbook may unpack to at most %d MiB; split it, or save the sheet as "CSV UTF-8"`, MaxBytes>>20)

// Book is an open workbook. It is not safe for concurrent use.
type Book struct {
	Sheets []*Sheet

	strings []string
	styles  *styles
	// resultsAreStale is set if the writer asked for all formulas to be computed on opening. Such a writer may
	// store a zero in place of each result, or leave those of the template whose inputs it has changed.
	resultsAreStale bool
}

// Read takes in a whole file, since a workbook's index is at its end. A fault in the file is an *UnreadableError.
func Read(input io.Reader) (*Book, error) {
	packed, err := io.ReadAll(io.LimitReader(input, MaxBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(packed) > MaxBytes:
		return nil, errTooLarge
	case bytes.HasPrefix(packed, []byte(oleSignature)):
		return nil, unreadable("this is an old .xls workbook, or one with a password; save it as .xlsx with no password")
	}
	archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
	if err != nil {
		return nil, damaged(err)
	}
	all, err := partsOf(archive)
	if err != nil {
		return nil, err
	}
	book, err := all.open()
	if err != nil && !errors.As(err, new(*UnreadableError)) {
		err = damaged(err)
	}
	return book, err
}

// parts holds the files of the archive, by their names in lower case.
type parts map[string]*zip.File

// partsOf checks the sizes that the archive declares. Package zip refuses to unpack more than that.
func partsOf(archive *zip.Reader) (parts, error) {
	all, left := parts{}, uint64(MaxBytes)
	for _, part := range archive.File {
		if part.UncompressedSize64 > left {
			return nil, errTooLarge
		}
		left -= part.UncompressedSize64
		all[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
	}
	switch {
	case all["xl/workbook.xml"] != nil:
		return all, nil
	case all["content.xml"] != nil:
		return nil, unreadable("this is an OpenDocument file, such as .ods; save it as .xlsx")
	default:
		return nil, unreadable(`this is an archive, and not an .xlsx workbook; save the sheet as .xlsx or as "CSV UTF-8"`)
	}
}

const linksPart = "xl/_rels/workbook.xml.rels"

func (p parts) open() (*Book, error) {
	outline, err := p.outline()
	if err != nil {
		return nil, err
	}
	calculation, err := outline.GetCalcProps()
	if err != nil {
		return nil, err
	}
	var links struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if err := decode(p[linksPart], func(d *xml.Decoder) error { return d.Decode(&links) }); err != nil {
		return nil, err
	}

	book := &Book{resultsAreStale: calculation.FullCalcOnLoad != nil && *calculation.FullCalcOnLoad}
	worksheets := map[string]*zip.File{}
	for _, link := range links.All {
		name, absolute := strings.CutPrefix(strings.ToLower(link.Target), "/")
		if !absolute {
			name = path.Join("xl", name)
		}
		switch kind := path.Base(link.Type); {
		case kind == "worksheet":
			worksheets[link.ID] = p[name]
		case kind == "sharedStrings" && p[name] != nil && book.strings == nil:
			if err := decode(p[name], book.readStrings); err != nil {
				return nil, err
			}
		}
	}
	for _, sheet := range outline.WorkBook.Sheets.Sheet {
		if part, isWorksheet := worksheets[sheet.ID]; isWorksheet { // and not a chart
			book.Sheets = append(book.Sheets, &Sheet{Name: sheet.Name, Hidden: sheet.State != "" && sheet.State != "visible", book: book, part: part})
			delete(worksheets, sheet.ID)
		}
	}
	book.styles, err = newStyles(outline)
	return book, err
}

// outline opens the workbook without its cells.
func (p parts) outline() (*excelize.File, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range []string{"[content_types].xml", "_rels/.rels", "xl/workbook.xml", linksPart, "xl/styles.xml"} {
		if p[name] == nil {
			continue
		}
		if p[name].UncompressedSize64 > maxOutlineBytes {
			return nil, unreadable("a workbook's styles and names may unpack to at most %d MiB; copy the sheet's cells to a new workbook", maxOutlineBytes>>20)
		}
		if err := archive.Copy(p[name]); err != nil {
			return nil, err
		}
	}
	if err := archive.Close(); err != nil {
		return nil, err
	}
	return excelize.OpenReader(&packed, excelize.Options{ShortDatePattern: "yyyy-mm-dd"})
}

func decode(part *zip.File, read func(*xml.Decoder) error) error {
	if part == nil {
		return errors.New("a part is missing")
	}
	text, err := part.Open()
	if err != nil {
		return err
	}
	defer text.Close()
	return read(xml.NewDecoder(text))
}

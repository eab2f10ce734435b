package workbook

import (
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strconv"
	"strings"
)

// eachElement visits the start of each element that the visitor has not consumed. It reads to the end, which is
// where package zip compares the checksum.
func eachElement(d *xml.Decoder, visit func(xml.StartElement) error) error {
	for {
		token, err := d.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if start, ok := token.(xml.StartElement); ok {
			if err := visit(start); err != nil {
				return err
			}
		}
	}
}

// eachChild visits the children of the element that has just started. The visitor must consume each.
func eachChild(d *xml.Decoder, visit func(xml.StartElement) error) error {
	for {
		token, err := d.Token()
		switch token := token.(type) {
		case xml.StartElement:
			err = visit(token)
		case xml.EndElement:
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}

// readText consumes the element that has just started, and returns its text. It passes over the phonetic
// guides that Japanese text may carry.
func readText(d *xml.Decoder, name string) (string, error) {
	var text strings.Builder
	for depth := 1; depth > 0; {
		token, err := d.Token()
		switch token := token.(type) {
		case xml.StartElement:
			if name = token.Name.Local; name == "rPh" {
				err = d.Skip()
			} else {
				depth++
			}
		case xml.EndElement:
			name = ""
			depth--
		case xml.CharData:
			if name == "t" || name == "v" || name == "f" {
				text.Write(token)
			}
		}
		if err != nil {
			return "", err
		}
	}
	return unescape(text.String()), nil
}

// escaped is how a workbook writes a character that XML cannot hold.
var escaped = regexp.MustCompile(`_x[0-9a-fA-F]{4}_`)

func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escaped.ReplaceAllStringFunc(text, func(match string) string {
		code, _ := strconv.ParseUint(match[2:6], 16, 16) // the pattern allows only hex digits
		return string(rune(code))
	})
}

// readStrings reads the table of texts that cells refer to by number.
func (b *Book) readStrings(d *xml.Decoder) error {
	b.strings = []string{}
	return eachElement(d, func(element xml.StartElement) error {
		if element.Name.Local != "si" {
			return nil
		}
		if len(b.strings) == maxStrings {
			return errTooLarge
		}
		text, err := readText(d, element.Name.Local)
		b.strings = append(b.strings, text)
		return err
	})
}

package abis

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// Value is a decoded argument, or a tuple of them. It may hold a contract's own text.
type Value struct {
	kind  kind
	name  string  // as a member of a tuple
	text  string  // of anything but an array or a tuple
	parts []Value // of an array or a tuple
}

// missing stands for a value that lies past the end of data which was cut short.
var missing = Value{kind: dynamicBytes, text: ellipsis}

// String writes a tuple in parentheses without its names, an array in brackets and a string in quotes.
func (v Value) String() string {
	parts := make([]string, len(v.parts))
	for i, part := range v.parts {
		parts[i] = part.String()
	}
	switch v.kind {
	case tuple:
		return "(" + strings.Join(parts, ", ") + ")"
	case array:
		return "[" + strings.Join(parts, ", ") + "]"
	case text:
		return strconv.Quote(v.text)
	default:
		return v.text
	}
}

// MarshalJSON writes a tuple as an object, in the order of its members. A number is a decimal string,
// because most JSON readers round large numbers.
func (v Value) MarshalJSON() ([]byte, error) { return v.appendJSON(nil), nil }

func (v Value) appendJSON(out []byte) []byte {
	switch v.kind {
	case tuple:
		return append(v.appendParts(append(out, '{')), '}')
	case array:
		return append(v.appendParts(append(out, '[')), ']')
	case boolean:
		return append(out, v.text...)
	default:
		return appendString(out, v.text)
	}
}

func (v Value) appendParts(out []byte) []byte {
	for i, part := range v.parts {
		if i > 0 {
			out = append(out, ',')
		}
		if v.kind == tuple {
			out = append(appendString(out, part.name), ':')
		}
		out = part.appendJSON(out)
	}
	return out
}

// appendString escapes more than JSON requires, so that a contract's text is safe wherever the JSON
// is shown. A terminal acts on invisible characters, and some spreadsheets start a cell at a semicolon.
func appendString(out []byte, s string) []byte {
	out = append(out, '"')
	for _, r := range s {
		if unicode.IsGraphic(r) && !strings.ContainsRune(`"\;`, r) {
			out = utf8.AppendRune(out, r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = fmt.Appendf(out, `\u%04x`, unit)
		}
	}
	return append(out, '"')
}

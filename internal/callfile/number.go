package callfile

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/sei-lanes/lanes/internal/units"
)

// number is an amount as a person or a spreadsheet wrote it.
type number struct {
	plain string // digits with at most one point
	mark  Mark   // the decimal mark that the text used or implied; zero if it shows none
	// ambiguous is set for numbers such as 1,243 and 1.243, where the mark could also separate
	// thousands. Plain treats it as a decimal mark, and the rest of the file must settle it.
	ambiguous bool
}

const longestNumber = 400

var (
	errNotANumber = errors.New("is not a number; write digits alone, such as 1243.5, with no symbol or unit")
	scientific    = regexp.MustCompile(`^(\d+)(?:[.,](\d+))?[eE]([+-]?\d{1,3})$`)
	// The middle groups have two digits in India.
	grouped     = regexp.MustCompile(`^[1-9]\d{0,2}(?:(?:_\d{3})*|(?:_\d{2})+)_\d{3}$`)
	groupSpaces = strings.NewReplacer(" ", "_", "\u00a0", "_", "\u202f", "_", "\u2009", "_", "'", "_", "’", "_")
)

// parseNumber reads a number as any common locale writes it.
func parseNumber(text string) (number, error) {
	switch {
	case text == "" || len(text) > longestNumber:
		return number{}, errNotANumber
	case units.IsDigits(text):
		return number{plain: text}, nil
	case text[0] == '-':
		return number{}, errors.New("is negative")
	case strings.ContainsAny(text, "eE"):
		return parseScientific(text)
	}

	at := strings.LastIndexAny(text, ".,")
	if at < 0 {
		whole, err := ungroup(groupSpaces.Replace(text))
		return number{plain: whole}, err
	}
	mark := Mark(text[at])
	other := mark.Other()
	whole, fraction := text[:at], text[at+1:]
	switch {
	case !units.IsDigits(fraction) || whole+fraction == "" || mark == Comma && (whole == "" || fraction == ""):
		return number{}, errNotANumber
	case units.IsDigits(whole):
		ambiguous := len(fraction) == 3 && len(whole) > 0 && len(whole) <= 3 && whole[0] != '0'
		return number{plain: whole + "." + fraction, mark: mark, ambiguous: ambiguous}, nil
	case strings.IndexByte(whole, text[at]) >= 0: // a decimal mark cannot come twice
		whole, err := ungroup(strings.ReplaceAll(text, string(mark), "_"))
		return number{plain: whole, mark: other}, err
	}
	whole, err := ungroup(groupSpaces.Replace(strings.ReplaceAll(whole, string(other), "_")))
	return number{plain: whole + "." + fraction, mark: mark}, err
}

// ungroup removes the underscores between groups of thousands.
func ungroup(text string) (string, error) {
	if !grouped.MatchString(text) {
		return "", errNotANumber
	}
	return strings.ReplaceAll(text, "_", ""), nil
}

func parseScientific(text string) (number, error) {
	plain, exponent, ok := expandExponent(text)
	if !ok {
		return number{}, errNotANumber
	}
	if exponent >= 0 {
		return number{}, errors.New("has an exponent, so a spreadsheet may have rounded it; write it out in full")
	}
	return number{plain: plain}, nil
}

// expandExponent rewrites the likes of 1.5e-7 as a plain decimal.
func expandExponent(text string) (plain string, exponent int, ok bool) {
	parts := scientific.FindStringSubmatch(text)
	if parts == nil {
		return "", 0, false
	}
	exponent, _ = strconv.Atoi(parts[3])
	digits, point := parts[1]+parts[2], len(parts[1])+exponent
	switch {
	case point <= 0:
		return "0." + strings.Repeat("0", -point) + digits, exponent, true
	case point >= len(digits):
		return digits + strings.Repeat("0", point-len(digits)), exponent, true
	}
	return digits[:point] + "." + digits[point:], exponent, true
}

package workbook

import (
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/nfp"
)

const general = "General"

// A format has sections, of which a number's sign or size selects one. It is judged by its parts, and not by
// what Excelize writes for it, because that passes over conditions and shows binary noise in long fractions.
type format struct {
	sections    []section
	changesText bool // its section for text shows something else in place of the text, or adds to its digits
}

// section is what one part of a format does to a number.
type section struct {
	operator string // of a condition such as [>=1000]; empty if there is none
	operand  float64

	distortion string // how it shows every number wrongly, as in "as a percentage"; empty if it does not
	decimals   int    // the most that it shows
	general    bool   // it shows as many as there is room for
	scientific bool
	unit       string
}

// These match the text of a format that changes how large its number reads. A digit may end a name, as in USDT0.
var (
	scalesAnywhere = regexp.MustCompile(`(^|[^\pL₮])\d|[%‰千万萬億亿]`)
	scalesAfter    = regexp.MustCompile(`(?i)^,|^(k|m|mm|mn|mio|b|bn|thousands?|millions?|billions?)($|\PL)`)
)

func parseFormat(code string) (parsed format) {
	parser := nfp.NumberFormatParser()
	for _, part := range parser.Parse(code) {
		if part.Type != nfp.TokenSectionText {
			parsed.sections = append(parsed.sections, parseSection(part.Items))
		} else {
			parsed.changesText = parseSection(part.Items).distortion != ""
		}
	}
	return parsed
}

func isPlaceholder(token nfp.Token) bool {
	return token.TType == nfp.TokenTypeZeroPlaceHolder || token.TType == nfp.TokenTypeHashPlaceHolder || token.TType == nfp.TokenTypeDigitalPlaceHolder
}

func parseSection(tokens []nfp.Token) (s section) {
	var (
		afterDigits, afterPoint bool
		before, between, after  string // the text that it shows with the digits
		lastGroup               int    // the whole digits after the last text between them
		splitsWhole             bool   // there is such text
	)
	for i, token := range tokens {
		text, textBetween := &after, len(between)
		if !afterDigits {
			text = &before
		} else if slices.ContainsFunc(tokens[i+1:], isPlaceholder) {
			text = &between
		}
		switch token.TType {
		case nfp.TokenTypeCondition:
			if len(token.Parts) == 2 {
				s.operator = token.Parts[0].Token.TValue
				s.operand, _ = strconv.ParseFloat(token.Parts[1].Token.TValue, 64) // a spreadsheet saves only numbers here
			}
		case nfp.TokenTypeGeneral, nfp.TokenTypeTextPlaceHolder:
			s.general, afterDigits = true, true
		case nfp.TokenTypeZeroPlaceHolder, nfp.TokenTypeHashPlaceHolder, nfp.TokenTypeDigitalPlaceHolder:
			if afterDigits = true; afterPoint && !s.scientific {
				s.decimals += len(token.TValue)
			} else if !s.scientific {
				lastGroup += len(token.TValue)
			}
		case nfp.TokenTypeDecimalPoint:
			afterPoint = true
		case nfp.TokenTypeExponential:
			s.scientific = true
		case nfp.TokenTypeDateTimes, nfp.TokenTypeElapsedDateTimes:
			s.distortion = "as a date or a time"
		case nfp.TokenTypePercent:
			s.distortion = "as a percentage"
		case nfp.TokenTypeFraction:
			s.distortion = "as a fraction"
		case nfp.TokenTypeThousandsSeparator:
			if i+1 == len(tokens) || !isPlaceholder(tokens[i+1]) { // each such comma divides by a thousand
				s.distortion = "scaled"
			}
		case nfp.TokenTypeCurrencyLanguage:
			for _, part := range token.Parts {
				if part.Token.TType == nfp.TokenSubTypeCurrencyString {
					*text += part.Token.TValue
				}
			}
		case nfp.TokenTypeLiteral:
			*text += token.TValue
		}
		if !afterPoint && !s.scientific && len(between) > textBetween {
			splitsWhole, lastGroup = true, 0
		}
	}
	before, after = strings.TrimSpace(before), strings.TrimSpace(after)
	switch s.unit = strings.TrimSpace(before + " " + after); {
	case s.distortion != "":
	case !afterDigits:
		s.distortion = "without its digits"
	case strings.Contains(before, "-"):
		s.distortion = "as negative"
	case scalesAnywhere.MatchString(s.unit + " " + between), scalesAfter.MatchString(after), strings.Contains(between, "."),
		splitsWhole && lastGroup != 3: // it marks no thousands, and so reads as a decimal mark
		s.distortion = "scaled"
	}
	return s
}

// sectionFor selects the section for a number above zero. Nothing else can be paid, so nothing else is judged.
func (f format) sectionFor(value string) section {
	number, _ := strconv.ParseFloat(value, 64) // keptDigits wrote it
	if number <= 0 {
		return section{general: true}
	}
	for i, s := range f.sections {
		isForNegatives := i == 1 && len(f.sections) > 2
		if s.operator == "" && !isForNegatives ||
			strings.Contains(s.operator, "<") && number < s.operand ||
			strings.Contains(s.operator, ">") && number > s.operand ||
			strings.Contains(s.operator, "=") && number == s.operand {
			return s
		}
	}
	return section{general: true}
}

func (s section) check(value, shown string) error {
	_, fraction, _ := strings.Cut(value, ".")
	significant := strings.Trim(strings.Replace(value, ".", "", 1), "0")
	switch {
	case s.distortion != "":
		return fmt.Errorf("holds %s and shows it %s, %q; format it as a plain number, and check that it is what you mean", value, s.distortion, strings.TrimSpace(shown))
	case s.general, s.scientific && len(significant) <= s.decimals+1, !s.scientific && len(fraction) <= s.decimals:
		return nil
	case !s.scientific:
		exact, _ := new(big.Rat).SetString(value)
		shown = exact.FloatString(s.decimals)
	}
	return fmt.Errorf("holds %s and shows it rounded, %q; round it with ROUND to pay what it shows, or show all its digits to pay what it holds", value, shown)
}

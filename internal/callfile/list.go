package callfile

import (
	"cmp"
	"errors"
	"strings"
	"unicode"
)

// readList reads a file that has no recognised header. Each line holds an address and an amount, as
// Disperse and Gaslite Drop take them.
func (p *payoutReader) readList() error {
	var titles []title
	return p.table.eachLine(func(line int, raw []byte) error {
		text := string(raw)
		if !mentionsAddress(text) {
			label := strings.TrimRightFunc(text, func(r rune) bool { return !unicode.IsLetter(r) })
			switch {
			case isComment(text) || strings.TrimFunc(text, isListPadding) == "":
				return nil
			case p.seen == 0 && isTitle(text):
				titles = append(titles[max(0, len(titles)-maxListed):], title{line, text})
				return nil
			case p.total == nil && totalLabel.MatchString(label):
				p.total = &statedTotal{line, strings.TrimFunc(text[len(label):], isListPadding)}
				return nil
			}
		}
		if p.seen == 0 {
			if err := p.readTitles(titles, text); err != nil {
				return err
			}
		}
		return p.add(line, func() (row, error) {
			f, err := splitListLine(text)
			if err := cmp.Or(p.table.complete(p, &f), err); err != nil {
				return row{}, err
			}
			return p.parse(line, &f)
		})
	})
}

// isTitle returns false when in doubt, so that a first row with a damaged address is reported and
// not skipped.
func isTitle(text string) bool {
	parts := strings.FieldsFunc(text, isListPadding)
	last := parts[len(parts)-1]
	endsInNumber := strings.IndexFunc(last, unicode.IsDigit) >= 0 && strings.IndexFunc(last, unicode.IsLetter) < 0
	// "Payouts March 2027" is a title, but "alice 5" and "Alice Smith,5" are rows.
	sentence := len(parts) > 2 && !strings.ContainsAny(strings.TrimFunc(text, isListPadding), ",;\t=|")
	return !domainName.MatchString(parts[0]) && len(parts[0]) < 40 && (!endsInNumber || sentence) &&
		!spreadsheetNumber.MatchString(parts[0])
}

// splitListLine splits a line into an address and an amount, and refuses a line with anything left
// over. Other tools take the first digits and silently drop the rest.
func splitListLine(text string) (fields, error) {
	text = strings.TrimFunc(text, isListPadding)
	start := 0
	if prefix, rest, found := strings.Cut(text, ":"); found && hasHexPrefix(rest) && !mentionsAddress(prefix) {
		start = len(prefix) + 1 // this colon belongs to a chain's prefix
	}
	end := strings.IndexFunc(text[start:], isListPadding)
	if end < 0 {
		return fields{recipient: text}, nil
	}
	rest := text[start+end:]
	f := fields{recipient: text[:start+end], amount: strings.TrimLeftFunc(rest, isListPadding)}
	separator := rest[:len(rest)-len(f.amount)]
	if before, found := strings.CutSuffix(separator, ","); found && (strings.ContainsAny(before, ";\t|") || strings.HasSuffix(before, `,"`)) {
		f.amount = "," + f.amount // a decimal comma with no zero before it
	}

	// An amount may hold commas or spaces only if it is quoted, or follows a separator that cannot
	// be part of a number.
	delimited := strings.ContainsAny(separator, ";\t|") || strings.HasSuffix(separator, `"`)
	f.bareAmount = !delimited && strings.Contains(separator, ",")
	if strings.ContainsAny(f.amount, ";\t|=:\"") || !delimited && strings.ContainsAny(f.amount, ", ") {
		if !mentionsAddress(text) {
			return f, badValue("the row", text, errors.New("has no address"))
		}
		return f, errors.New("the row has more fields than an address and an amount; remove any comma or space from the amount, " +
			"or add a header that names the columns, such as recipient,amount,note or recipient,token_id,amount")
	}
	return f, nil
}

func isListPadding(r rune) bool { return strings.ContainsRune(`,;:=|"`, r) || isPadding(r) }

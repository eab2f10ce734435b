package callfile

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// misleadingWords, in a title above a list, suggest that its numbers are not amounts in whole tokens.
var misleadingWords = strings.Fields("id ids tokenid nft wei gwei raw units cents usd percent percentage percentages %")

var moneyName = regexp.MustCompile(`(?i)amount|amt|balance|value|total|pay|salary|wage|reward|bonus|grant|net|due`)

// title is a line above the first row of a list. It may be a header whose names are not the usual ones.
type title struct {
	line int
	text string
}

// readTitles makes sure that no header is dropped unread. If there is one, it becomes the layout.
func (p *payoutReader) readTitles(titles []title, firstRow string) error {
	hasHeader := false
	for _, t := range slices.Backward(titles) {
		if names, cells := t.asHeaderOf(firstRow); names != nil && !hasHeader {
			if err := p.adoptHeader(t.line, names, cells, firstRow); err != nil {
				return &RowError{t.line, err}
			}
			hasHeader = true
		} else if hasWord(t.text, misleadingWords) {
			return &RowError{t.line, fmt.Errorf(`the title %s suggests that the numbers are not whole tokens; if they are, put the header "recipient,amount" in its place, or "recipient,token_id" for NFTs`, quoted(t.text))}
		}
	}
	if !hasHeader && p.Choices.namesColumns() {
		return &RowError{Err: errors.New("a column was named, but the file has no header; add one, or name no column")}
	}
	return nil
}

// asHeaderOf splits the title and the row alike, if the title names the row's columns.
func (t title) asHeaderOf(row string) (names, cells []string) {
	for _, delimiter := range delimiters {
		split, below := splitRecord(t.text, delimiter), splitRecord(row, delimiter)
		filled := slices.DeleteFunc(slices.Clone(split), func(name string) bool { return name == "" })
		if len(filled) < 2 || len(split) <= len(names) {
			continue
		}
		// "Payroll, 9th week" is a title, though it has as many fields as a row.
		dated := len(filled) == 2 && strings.ContainsFunc(filled[1], unicode.IsDigit)
		if slices.ContainsFunc(filled, namesRecipients) || len(below) == len(split) && !dated {
			names, cells = split, below
		}
	}
	if names == nil {
		names = spacedHeader(t.text)
	}
	if len(cells) < 2 {
		cells = strings.FieldsFunc(row, isListPadding)
	}
	return names, cells
}

// spacedHeader splits the likes of "wallet address share". "Wallets for March" is a title.
func spacedHeader(text string) []string {
	parts := strings.FieldsFunc(text, isListPadding)
	for cut := min(2, len(parts)-1); cut > 0 && len(parts)-cut <= 2; cut-- {
		first := strings.Join(parts[:cut], " ")
		plural := slices.Contains([]string{"recipients", "addresses", "wallets"}, keyOf(first))
		if slices.Contains(recipientNames, keyOf(first)) && !plural {
			return []string{first, strings.Join(parts[cut:], " ")}
		}
	}
	return nil
}

func splitRecord(text string, delimiter rune) []string {
	cells, _ := newCSVReader(strings.NewReader(text), delimiter).Read() // with lazy quotes, any line is a record
	for i := range cells {
		cells[i] = clean(cells[i])
	}
	return cells
}

// adoptHeader accepts a header above rows that hold only an address and a number, because the address can
// only be the recipient. For any other rows it says which column must be named.
func (p *payoutReader) adoptHeader(line int, names, cells []string, row string) error {
	l, err := layoutOf(names, line, p.Choices)
	if err != nil {
		return err
	}
	addresses := l.where(func(i int) bool { return fullAddress.MatchString(cellAt(cells, i)) })
	filled := l.where(func(i int) bool { return cellAt(cells, i) != "" })

	if _, err := splitListLine(row); err == nil && len(filled) == 2 && !slices.Contains(addresses, filled[1]) && l.suitsList(filled[0], filled[1]) {
		if l.columns[amountColumn] < 0 {
			l.unit = l.names[filled[1]] // it is understood only if it names the asset
		}
		p.layout = emptyLayout()
		p.layout.line, p.layout.names, p.layout.unit, p.layout.chosen = line, l.names, l.unit, l.chosen
		p.layout.columns[recipientColumn], p.layout.columns[amountColumn] = filled[0], filled[1]
		return nil
	}
	if len(l.recipients) == 0 || l.hasAmounts() {
		return l.choiceError(recipientColumn, addresses, fmt.Errorf("none of the columns %s is known to hold the recipients", quotedList(l.labels(l.all()))))
	}
	return l.unlikelyAmounts(l.amountCandidates(cells), fmt.Errorf(`none of the columns %s is known to hold the amounts, or is named "token_id" for NFTs`, quotedList(l.labels(l.all()))))
}

// amountCandidates lists the columns that hold a number in the row: those whose names hint at money, if any do.
func (l *layout) amountCandidates(cells []string) []int {
	numbers := l.where(func(i int) bool {
		_, err := parseNumber(cellAt(cells, i))
		return err == nil
	})
	likely := slices.DeleteFunc(slices.Clone(numbers), func(i int) bool { return !moneyName.MatchString(l.names[i]) })
	if len(likely) == 0 {
		return numbers
	}
	return likely
}

// suitsList reports whether nothing in the header or the user's choices speaks against those two columns.
func (l *layout) suitsList(recipient, amount int) bool {
	return (l.columns[recipientColumn] == recipient || l.columns[recipientColumn] < 0 && l.keys[recipient] != "" &&
		l.columns[tokenColumn] != recipient && !hasWord(l.names[recipient], []string{"from", "sender", "source", "contract"})) &&
		(l.columns[amountColumn] == amount || !l.hasAmounts() && l.keys[amount] != "") && !l.chosen[idColumn]
}
